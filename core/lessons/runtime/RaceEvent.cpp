#include "core/lessons/runtime/RaceEvent.h"

#include "core/base/BundledScript.h"
#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/lab/LabFormatting.h"
#include "core/script/run/ReplyFormatting.h"

namespace lockscope {
namespace {

QString getScriptDisplayName(const QByteArray& script, const Race& race)
{
    for (const QString name : {"release", "renew"}) {
        if (script == loadBundledScript("engine/" + name))
            return name + ".lua";
    }
    return race.scriptNames.value(script, QStringLiteral("\"…\""));
}

} // namespace

RaceEvent createCommandEvent(int clientIndex, const Command& command, const Race& race)
{
    constexpr qsizetype tokenLength = 32;
    RaceEvent event{.clientIndex = clientIndex};
    QStringList formattedArguments;
    for (const QByteArray& argument : command)
        formattedArguments.append(argument.size() >= tokenLength ? toDisplayText(argument, 7)
                                                                 : formatCliArgument(argument));
    if (command.size() > 1 && command.first().toUpper() == "EVAL") {
        event.script = command[1];
        formattedArguments[1] = getScriptDisplayName(event.script, race);
    }
    event.label = formattedArguments.join(u' ');
    return event;
}

QString describeAttempt(const QuorumResult& quorumResult, const LockSpec& spec)
{
    const QString voteSummary = Tr::tr("%1 of %2").arg(quorumResult.countGranted()).arg(quorumResult.replies.size());
    if (!quorumResult.hasMajority())
        return Tr::tr("%1: no majority").arg(voteSummary);
    return Tr::tr("%1: valid for %2 ms (lease %3 − elapsed %4 − drift %5)")
        .arg(voteSummary)
        .arg((spec.lease - quorumResult.elapsed - spec.getClockDrift()).count())
        .arg(spec.lease.count())
        .arg(quorumResult.elapsed.count())
        .arg(spec.getClockDrift().count());
}

QList<RaceEvent> convertToRaceEvents(const QList<lab::ScheduleStep>& steps)
{
    QList<RaceEvent> events;
    for (const lab::ScheduleStep& step : steps) {
        QStringList annotations{step.line > 0 ? Tr::tr("line %1").arg(step.line) : QString(), formatStepOutcome(step)};
        annotations.removeAll(QString());
        RaceEvent event{.clientIndex = step.action.client,
                        .label = formatStepLabel(step),
                        .annotation = annotations.join(" · "),
                        .keysDescription = describeKeys(step.keys),
                        .isViolation = !step.violations.isEmpty()};
        if (!step.command.isEmpty())
            event.replies.insert(0, step.reply);
        for (const lab::ScheduleStep::ClientSummary& clientSummary : step.clients) {
            event.laneStates.isHolding.append(clientSummary.isInCriticalSection);
            event.laneStates.hasCrashed.append(clientSummary.hasCrashed);
        }
        events.append(event);
    }
    return events;
}

QString describeRaceEvent(const RaceEvent& event, const QStringList& nodeNames)
{
    QStringList lines{event.clientIndex == RaceStep::noClient ? event.label
                                                              : getClientName(event.clientIndex) + ": " + event.label};
    for (const auto& [nodeIndex, reply] : getKeyValuePairs(event.replies))
        lines.append(nodeNames.at(nodeIndex) + ": " + (reply ? formatBrief(*reply) : Tr::tr("no answer")));
    lines += {event.annotation, event.keysDescription};
    lines.removeAll(QString());
    return lines.join(u'\n');
}

} // namespace lockscope
