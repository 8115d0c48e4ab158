#include "core/lab/LabFormatting.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/base/Unprintable.h"
#include "core/script/run/ReplyFormatting.h"

#include <QJsonArray>

namespace lockscope::lab {
namespace {

QString formatFencingToken(const ScheduleStep& step, int client)
{
    return QString::number(step.clients.value(client).fencingToken.value_or(0), 'g', 17);
}

QString describeKey(const ModelKey& key)
{
    QStringList fieldTexts;
    for (const auto& [name, value] : getKeyValuePairs(key.fields))
        fieldTexts.append(key.type == "string" ? toQuotedText(value, 40)
                                               : toDisplayText(name, 30)
                                                     + (value.isEmpty() ? QString() : ": " + toDisplayText(value, 30)));
    const QString text = key.type == "string"
                             ? fieldTexts.value(0)
                             : u'{' + fieldTexts.mid(0, 8).join(", ") + (fieldTexts.size() > 8 ? ", …}" : "}");
    return key.leaseMs > 0 ? Tr::tr("%1, TTL %2").arg(text, formatDuration(Millis(key.leaseMs)))
                           : Tr::tr("%1, no TTL").arg(text);
}

QJsonArray stepsToJson(const QList<ScheduleStep>& steps)
{
    QJsonArray array;
    for (const ScheduleStep& step : steps) {
        const bool isSent = !step.command.isEmpty();
        array.append(
            QJsonObject{{"move", actionIds.at(qsizetype(step.action.kind))},
                        {"client", step.action.client == noClient ? QJsonValue() : getClientName(step.action.client)},
                        {"line", step.line > 0 ? step.line : QJsonValue()},
                        {"command", isSent ? bytesToJson(step.command) : QJsonValue()},
                        {"reply", replyToJson(step.reply)},
                        {"text", QString(formatStepLabel(step) + (formatStepOutcome(step).isEmpty() ? "" : ": ")
                                         + formatStepOutcome(step))},
                        {"keys", describeKeys(step.keys)}});
    }
    return array;
}

QJsonArray counterexamplesToJson(const QList<Counterexample>& counterexamples)
{
    QJsonArray array;
    for (const Counterexample& counterexample : counterexamples) {
        array.append(QJsonObject{{"id", getId(counterexample.violationKind)},
                                 {"faults", QJsonArray::fromStringList(getIds(counterexample.getUsedFaults()))},
                                 {"message", describeCounterexample(counterexample)},
                                 {"steps", stepsToJson(counterexample.trace.steps)}});
    }
    return array;
}

} // namespace

QString getTitle(ViolationKind violationKind)
{
    return QStringList{Tr::tr("Both hold it"),
                       Tr::tr("Overlap"),
                       Tr::tr("Removed another's lock"),
                       Tr::tr("Renewed another's lock"),
                       Tr::tr("Waits for itself"),
                       Tr::tr("Gives up its own lock"),
                       Tr::tr("Not renewed"),
                       Tr::tr("Not released"),
                       Tr::tr("Stuck for ever"),
                       Tr::tr("Never acquired")}
        .at(qsizetype(violationKind));
}

QString getPuzzleGoal(ViolationKind violationKind)
{
    return QStringList{Tr::tr("Make both hold it, with no lease expiring"),
                       Tr::tr("Make both hold it"),
                       Tr::tr("Make one remove another's lock"),
                       Tr::tr("Make one renew another's lock"),
                       Tr::tr("Make one wait for itself"),
                       Tr::tr("Make one give up its own lock"),
                       Tr::tr("Show that a renewal does not extend the lease"),
                       Tr::tr("Show that a release leaves it locked"),
                       Tr::tr("Make it stuck for ever"),
                       Tr::tr("Show that nobody gets it")}
        .at(qsizetype(violationKind));
}

QString getTitle(Fault fault)
{
    return QStringList{Tr::tr("Crash"), Tr::tr("Slow client"), Tr::tr("Long job"), Tr::tr("Failover")}.at(
        qsizetype(fault));
}

QString describeFault(Fault fault)
{
    return QStringList{Tr::tr("A client stops permanently, at any step."),
                       Tr::tr("A lease expires at any step, as when a process is paused."),
                       Tr::tr("The job outlasts the lease, unless renew extends it."),
                       Tr::tr("A replica is promoted, and the latest writes are lost.")}
        .at(qsizetype(fault));
}

QString getTitle(const ScheduleAction& action)
{
    const QString title = QStringList{Tr::tr("%1 steps"),
                                      Tr::tr("%1 acquires again"),
                                      Tr::tr("%1 renews"),
                                      Tr::tr("%1's WAIT times out"),
                                      Tr::tr("%1 crashes"),
                                      Tr::tr("%1 expires"),
                                      Tr::tr("The replica catches up"),
                                      Tr::tr("Fail over")}
                              .at(qsizetype(action.kind));
    return action.kind > ScheduleAction::Kind::Expire
               ? title
               : title.arg(action.kind == ScheduleAction::Kind::Expire ? toDisplayText(action.key, 20)
                                                                       : getClientName(action.client));
}

QString formatStepLabel(const ScheduleStep& step)
{
    using enum ScheduleAction::Kind;
    if (step.action.kind == Crash)
        return Tr::tr("crashes");
    if (step.action.kind == Expire)
        return Tr::tr("The lease of %1 expires").arg(toDisplayText(step.expiredKeys.join(", "), 60));
    if (step.action.kind == Replicate || step.action.kind == FailOver)
        return step.action.kind == Replicate ? getTitle(step.action) : Tr::tr("Failover: the latest writes are lost");
    if (step.function.isEmpty())
        return Tr::tr("writes to the resource with token %1").arg(formatFencingToken(step, step.action.client));
    if (step.command.isEmpty())
        return Tr::tr("runs %1, with no command sent").arg(step.function);
    const QByteArray name = step.command.first().toUpper();
    return name == "EVAL" || name == "EVAL_RO"
               ? QString(name + " … " + formatBrief(Command{"_"} + step.command.mid(2), 60).mid(2))
               : formatBrief(step.command, 70);
}

QString formatStepOutcome(const ScheduleStep& step)
{
    if (step.outcome == ScheduleStep::Outcome::Acquired && step.clients.value(step.action.client).fencingToken)
        return Tr::tr("is in the critical section, with token %1").arg(formatFencingToken(step, step.action.client));
    return QStringList{{},
                       Tr::tr("is in the critical section"),
                       Tr::tr("is refused"),
                       Tr::tr("holds it twice"),
                       Tr::tr("is refused by its own lock"),
                       Tr::tr("has one hold left"),
                       Tr::tr("is done"),
                       Tr::tr("continues working"),
                       Tr::tr("detects that it lost the lock"),
                       Tr::tr("accepted"),
                       Tr::tr("rejected: stale token")}
        .at(qsizetype(step.outcome));
}

QString describeKeys(const ModelKeyspace& keys)
{
    QStringList keyTexts;
    for (const auto& [name, key] : getKeyValuePairs(keys))
        keyTexts.insert(name == lockKey ? 0 : keyTexts.size(), toDisplayText(name, 30) + " = " + describeKey(key));
    return keyTexts.isEmpty() ? Tr::tr("no keys") : keyTexts.join("; ");
}

QString describeViolation(const ScheduleStep& step, const ScheduleStep::InvariantViolation& violation)
{
    const QString actingClient = getClientName(std::max(step.action.client, 0));
    const QString affectedClient = getClientName(std::max(violation.affectedClient, 0));
    switch (violation.violationKind) {
    case ViolationKind::BothHold:
        return Tr::tr("%1 acquired the lock while %2 was still in the critical section, though no lease had expired.")
            .arg(actingClient, affectedClient);
    case ViolationKind::Overlap:
        if (step.clients.value(step.action.client).fencingToken
            && step.clients.value(violation.affectedClient).fencingToken) {
            return Tr::tr("A lease expired, and %1 acquired the lock while %2 was still in the critical section. Its "
                          "token %3 is not above %4, so the resource cannot refuse %2.")
                .arg(actingClient, affectedClient, formatFencingToken(step, step.action.client),
                     formatFencingToken(step, violation.affectedClient));
        }
        return (violation.isDueToMissingRenewal
                    ? Tr::tr("The job of %2 outlasted its lease, and %1 acquired the lock. A "
                             "renew that extends the lease prevents that.")
                    : Tr::tr("A lease expired, and %1 acquired the lock while %2 was still in "
                             "the critical section. No lease can prevent that: only a fencing "
                             "token, as acquire's second return value, makes it harmless."))
            .arg(actingClient, affectedClient);
    case ViolationKind::RemovedForeignLock:
        return Tr::tr("%1's %3 removed the lock of %2, which is in the critical section and now unprotected.")
            .arg(actingClient, affectedClient, QString::fromLatin1(step.function));
    case ViolationKind::RenewedForeignLock:
        return Tr::tr("%1's renewal changed the lock of %2.").arg(actingClient, affectedClient);
    case ViolationKind::SelfDeadlock:
        return Tr::tr("%1 holds the lock and was refused it, so it would wait for itself.").arg(actingClient);
    case ViolationKind::RenewalRefused:
        return Tr::tr("renew reported to %1 that it had lost the lock, which it still holds.").arg(actingClient);
    case ViolationKind::NotRenewed:
        return Tr::tr("renew reported to %1 that it still holds the lock, but did not extend the lease. A long job "
                      "outlasts it.")
            .arg(actingClient);
    case ViolationKind::NotReleased:
        return Tr::tr("The lock was released, but %1 cannot acquire it, even without contention. It stays locked until "
                      "its lease expires.")
            .arg(actingClient);
    case ViolationKind::Stuck:
        return Tr::tr(
            "No live client holds the lock, and no client can ever acquire it: no lease expiry will free it.");
    case ViolationKind::NeverAcquired:
        break;
    }
    return Tr::tr("acquire fails even without contention, on an empty server. It must return its result, and OK "
                  "reaches Lua as the table {ok = 'OK'}.");
}

QString describeCounterexample(const Counterexample& counterexample)
{
    const ScheduleStep step =
        counterexample.trace.steps.value(counterexample.trace.findViolationStep(counterexample.violationKind));
    const auto violation = std::ranges::find(step.violations, counterexample.violationKind,
                                             &ScheduleStep::InvariantViolation::violationKind);
    return describeViolation(step, violation == step.violations.end()
                                       ? ScheduleStep::InvariantViolation{counterexample.violationKind}
                                       : *violation);
}

QString describeError(const LabError& error)
{
    const QString message = escapeUnprintable(error.message); // The message may contain the argument of Lua's error().
    return error.line > 0 ? Tr::tr("Line %1: %2").arg(QString::number(error.line), message) : message;
}

QString describeScenario(const Scenario& scenario)
{
    QStringList faults;
    for (const Fault fault : scenario.faults)
        faults.append(getTitle(fault).toLower());
    QStringList sentences{(scenario.allowsReentry ? Tr::tr("%1 clients try once each, and may acquire the lock twice.")
                                                  : Tr::tr("%1 clients try once each."))
                              .arg(scenario.clientCount),
                          faults.isEmpty() ? Tr::tr("No faults.") : Tr::tr("Faults: %1.").arg(faults.join(", "))};
    QStringList ignoredTitles;
    for (const ViolationKind violationKind : scenario.ignoredViolations)
        ignoredTitles.append(getTitle(violationKind).toLower());
    if (!ignoredTitles.isEmpty())
        sentences.append(Tr::tr("Not checked: %1.").arg(ignoredTitles.join(", ")));
    return sentences.join(u' ');
}

QString describeCoverage(const ModelCheckResult& result)
{
    const QLocale locale(QLocale::English);
    QStringList sentences{describeScenario(result.scenario)};
    if (result.hasRenew)
        sentences.append(Tr::tr("Each may renew once."));
    if (result.hasFencingTokens)
        sentences.append(Tr::tr("The resource is assumed to check the fencing token."));
    sentences.append((result.isExhaustive
                          ? Tr::tr("Every interleaving was covered, by %1 schedules. More clients, retries and other "
                                   "faults were not tried.")
                          : Tr::tr("The search did not finish: only the %1 shortest schedules were run."))
                         .arg(locale.toString(result.scheduleCount)));
    return sentences.join(u' ');
}

QString describePass(const ModelCheckResult& result)
{
    return result.limitations.isEmpty() ? Tr::tr("No violation was found.")
                                        : Tr::tr("Only a failover breaks this lock.");
}

QString describeFailure(const ModelCheckResult& result)
{
    if (result.failureTrace.error)
        return describeError(*result.failureTrace.error);
    if (!result.violations.isEmpty())
        return getId(result.violations.first().violationKind) + ": "
               + describeCounterexample(result.violations.first());
    return result.isExhaustive ? QString() : describeCoverage(result);
}

QJsonObject checkResultToJson(const ModelCheckResult& result)
{
    QJsonObject json{{"exhaustive", result.isExhaustive},
                     {"schedules", result.scheduleCount},
                     {"states", result.stateCount},
                     {"clients", result.scenario.clientCount},
                     {"faults", QJsonArray::fromStringList(getIds(result.scenario.faults))},
                     {"coverage", describeCoverage(result)},
                     {"violations", counterexamplesToJson(result.violations)},
                     {"limitations", counterexamplesToJson(result.limitations)}};
    if (const std::optional<LabError>& error = result.failureTrace.error) {
        const QStringList errorKindIds{"invalid", "error", "endless", "not-deterministic", "no-server", "stopped"};
        json["error"] = QJsonObject{{"kind", errorKindIds.at(qsizetype(error->kind))},
                                    {"line", error->line > 0 ? error->line : QJsonValue()},
                                    {"message", describeError(*error)},
                                    {"steps", stepsToJson(result.failureTrace.steps)}};
    }
    return json;
}

} // namespace lockscope::lab
