#include "core/lessons/format/RaceFormat.h"

#include "core/base/Tr.h"

namespace lockscope {
namespace {

using Action = RaceStep::Action;

constexpr int maxRaceNodeCount = 9;

QString getOtherVersion(const QString& version)
{
    return version == "broken" ? "fixed" : "broken";
}

QList<int> findNodeIndices(LessonObjectReader& reader, const QString& fieldName, const Race& race,
                           const QStringList& names)
{
    QList<int> nodeIndices;
    for (const QString& name : names) {
        nodeIndices.append(int(race.nodeNames.indexOf(name)));
        if (nodeIndices.last() < 0)
            reader.reportError(fieldName, Tr::tr("\"%1\" is not one of the nodes.").arg(name));
    }
    return nodeIndices;
}

/// Returns the index of the node named in `fieldName`, or 0 if the field is missing.
int findNodeIndex(LessonObjectReader& reader, const QString& fieldName, const Race& race)
{
    return reader.hasField(fieldName) ? findNodeIndices(reader, fieldName, race, {reader.readString(fieldName)}).first()
                                      : 0;
}

/// Reads the field "do", such as "lock", "stop r4 r5" or "skip 660".
void readAction(LessonObjectReader& reader, const Race& race, RaceStep& step)
{
    static const QMap<QString, Action> actionsByName{
        {"lock", Action::Lock},     {"unlock", Action::Unlock}, {"enter", Action::Enter}, {"leave", Action::Leave},
        {"crash", Action::Crash},   {"stop", Action::Stop},     {"start", Action::Start}, {"follow", Action::Replicate},
        {"skip", Action::SkipTime}, {"wait", Action::Wait},
    };
    QStringList arguments = reader.readString("do").simplified().split(u' ');
    const QString actionName = arguments.takeFirst().toLower();
    step.action = actionsByName.value(actionName, Action::Narrate);
    const bool hasClient = step.clientIndex != RaceStep::noClient;

    bool isValid = false;
    switch (step.action) {
    case Action::Lock:
    case Action::Unlock:
        isValid = hasClient && arguments.isEmpty() && !race.lock.key.isEmpty();
        break;
    case Action::Crash:
        isValid = hasClient && arguments.isEmpty();
        break;
    case Action::Enter:
    case Action::Leave:
        step.mutexName = arguments.join(u' ').toUtf8();
        isValid = hasClient && !arguments.isEmpty();
        break;
    case Action::Stop:
    case Action::Start:
    case Action::Replicate:
        step.nodeIndices = findNodeIndices(reader, "do", race, arguments);
        isValid = step.action == Action::Replicate ? arguments.size() == 2 : !arguments.isEmpty();
        break;
    case Action::SkipTime:
    case Action::Wait:
        step.duration = 1s * arguments.join(u' ').toInt();
        isValid = step.duration > 0s && (step.action == Action::SkipTime || step.duration <= 1min);
        break;
    case Action::Narrate:
    case Action::Send:
        return reader.reportError("do",
                                  Tr::tr("\"%1\" is none of: %2.").arg(actionName, actionsByName.keys().join(", ")));
    }
    if (!isValid)
        reader.reportError(
            "do",
            Tr::tr("The action \"%1\" has a missing or extra client, lock, nodes or seconds field.").arg(actionName));
}

/// Unless the field "move" overrides it, a step that accesses the lock maps to a lab step of its client.
std::optional<lab::ScheduleAction> readLabAction(LessonObjectReader& reader, const RaceStep& step)
{
    const auto isLockArgument = [](const QByteArray& argument) {
        return argument.startsWith("lock:") || argument.toUpper() == "WAIT";
    };
    QString actionId = reader.readString("move", LessonObjectReader::Requirement::Optional).toLower();
    if (actionId.isEmpty()
        && (step.action == Action::SkipTime || step.action == Action::Wait || step.action == Action::Crash))
        actionId = step.action == Action::Crash ? "crash" : "expire";
    else if (actionId.isEmpty() && step.clientIndex != RaceStep::noClient && step.action != Action::Narrate
             && (step.action != Action::Send || std::ranges::any_of(step.command, isLockArgument)))
        actionId = "step";
    if (lab::actionIds.contains(actionId))
        return lab::ScheduleAction{lab::ScheduleAction::Kind(lab::actionIds.indexOf(actionId)), step.clientIndex};
    if (!actionId.isEmpty() && actionId != u"none")
        reader.reportError("move",
                           Tr::tr("\"%1\" is none of: %2.").arg(actionId, lab::actionIds.join(", ") + ", none"));
    return {};
}

std::optional<RaceStep> readRaceStep(LessonObjectReader& reader, const Race& race, const QString& version)
{
    constexpr auto optional = LessonObjectReader::Requirement::Optional;
    reader.applyOverrides(version, getOtherVersion(version));
    const QString onlyVersion = reader.readString("only", optional).toLower();
    if (onlyVersion == getOtherVersion(version)) {
        reader.discardFields();
        return {};
    }
    if (!onlyVersion.isEmpty() && onlyVersion != version)
        reader.reportError("only", Tr::tr("The value must be \"%1\" or \"%2\".").arg("broken", "fixed"));

    const QString clientLetter = reader.readString("who", optional).toUpper();
    RaceStep step{.clientIndex = int(QStringList{"A", "B", "C"}.indexOf(clientLetter)),
                  .narration = reader.readText("say", optional),
                  .conditions = reader.readString("if", optional).simplified().toUtf8().split(' '),
                  .replyVariable = reader.readString("as", optional).toUtf8(),
                  .expectedReply = reader.readString("equals", optional).toUtf8(),
                  .variableToClear = reader.readString("forget", optional).toUtf8(),
                  .isIncrement = reader.readBool("counts")};
    step.conditions.removeAll(QByteArray());
    if (step.clientIndex == RaceStep::noClient
        && (!clientLetter.isEmpty() || reader.hasField("if") || reader.hasField("as") || step.isIncrement))
        reader.reportError("who", Tr::tr("\"%1\" is none of: %2.").arg(clientLetter, "A, B, C"));

    if (reader.hasField("send")) {
        step.action = Action::Send;
        step.command = reader.readCommand("send");
        step.nodeIndices = {findNodeIndex(reader, "to", race)};
    } else if (reader.hasField("do")) {
        readAction(reader, race, step);
    }
    step.labAction = readLabAction(reader, step);
    return step;
}

QList<RaceStep> readRaceSteps(LessonObjectReader& reader, const QString& name, LessonObjectReader::Requirement presence,
                              const Race& race, const QString& version)
{
    QList<RaceStep> steps;
    const auto readStep = [&](LessonObjectReader& step) { return readRaceStep(step, race, version); };
    for (const std::optional<RaceStep>& step : reader.readObjects(name, readStep, presence)) {
        if (step)
            steps.append(*step);
    }
    return steps;
}

} // namespace

Race readRace(LessonObjectReader& reader, const QString& version)
{
    reader.applyOverrides(version, getOtherVersion(version));
    Race race{.nodeNames = reader.readStringList("nodes")};
    if (race.nodeNames.isEmpty() || race.nodeNames.size() > maxRaceNodeCount || race.nodeNames.removeDuplicates() > 0)
        reader.reportError("nodes", Tr::tr("The list must have 1 to %1 distinct names.").arg(maxRaceNodeCount));
    race.lockNodes = findNodeIndices(reader, "lockNodes", race, reader.readStringList("lockNodes"));
    if (race.lockNodes.isEmpty())
        race.lockNodes = {0};
    race.isRedlock = reader.readBool("redlock");
    race.counterNode = findNodeIndex(reader, "counterNode", race);
    race.hasWatchdog = reader.readBool("watchdog");
    if (reader.hasField("lock")) {
        race.lock = reader.readObject("lock", [](LessonObjectReader& lockReader) {
            return LockSpec{.key = lockReader.readString("key").toUtf8(),
                            .lease = 1s * lockReader.readInteger("seconds", 1, 86400),
                            .nodeTimeout = 3s};
        });
    }

    race.setup = readRaceSteps(reader, "setup", LessonObjectReader::Requirement::Optional, race, version);
    race.steps = readRaceSteps(reader, "steps", LessonObjectReader::Requirement::Required, race, version);
    for (const RaceStep& step : race.setup + race.steps)
        race.clientCount = std::max(race.clientCount, step.clientIndex + 1);
    if (reader.hasField("lab")) {
        race.experiment = reader.readObject("lab", std::mem_fn(&LessonObjectReader::readExperiment));
        race.experiment->scenario.clientCount = race.clientCount;
    }
    race.question = reader.readQuestion("question");
    race.expectedJobCount = reader.readInteger("jobs", 0, 1000);
    race.assertions = reader.readAssertions("state");
    race.outcome = reader.readText("outcome");
    race.freePlayHint = reader.readText("freePlay", LessonObjectReader::Requirement::Optional);
    if (!race.freePlayHint.isEmpty() && race.lock.key.isEmpty())
        reader.reportError("freePlay", Tr::tr("Free play requires the field \"lock\"."));
    return race;
}

} // namespace lockscope
