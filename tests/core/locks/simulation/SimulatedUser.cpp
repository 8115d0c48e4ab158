#include "tests/core/locks/simulation/SimulatedUser.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/locks/inspect/LockReader.h"
#include "tests/core/locks/simulation/TestDeployment.h"
#include "tests/support/Paths.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lockscope::test::simulation {

SimulatedUser::SimulatedUser(const TestDeployment& deployment, const SimulatedWorkers& workers, GroundTruthLog& log,
                             Oracle& oracle)
    : m_workers(workers)
    , m_log(log)
    , m_oracle(oracle)
    , m_connectionArguments(deployment.getCliArguments())
    , m_fixture({deployment.getEndpoint()})
    , m_inspector(Profile{.endpoints = {deployment.getEndpoint()}})
{
    connect(&m_inspector->getStore(), &LockStore::eventAdded, this, &SimulatedUser::onEvent);
}

bool SimulatedUser::isCoverageComplete()
{
    return m_inspector->isComplete();
}

bool SimulatedUser::isListedAsHeld(const WorkloadKey& workloadKey)
{
    return std::ranges::any_of(
        m_inspector->getStore().records(), [&workloadKey, key = workloadKey.getStoredKey()](const RecordPtr& record) {
            return !record->goneAt && record->lock.id.key == key && record->lock.getDatabase() == workloadKey.database;
        });
}

QHash<QByteArray, double> SimulatedUser::readMetrics() const
{
    QHash<QByteArray, double> values;
    for (const QByteArray& line : m_metrics.formatMetrics(true, std::nullopt).split('\n')) {
        if (const qsizetype separator = line.lastIndexOf(' '); separator > 0 && !line.startsWith('#'))
            values.insert(line.first(separator), line.sliced(separator + 1).toDouble());
    }
    return values;
}

void SimulatedUser::listLocksWithCli()
{
    m_log.recordStep("operator: locks");
    runCommand({"locks", "--possible", "--check"}, getCheckStatuses,
               [this](const QJsonObject& json, int, TimeInterval interval) {
                   ReportedState state{ReportedState::Kind::Complete, "locks", interval};
                   for (const QJsonValue lock : json["locks"].toArray()) {
                       const QByteArray key = decodeText(bytesFromJson(lock["key"]));
                       const auto workloadKey = std::ranges::find(m_workers.workloadKeys(), key, &WorkloadKey::key);
                       if (workloadKey == m_workers.workloadKeys().end() || lock["database"] != workloadKey->database)
                           continue;
                       for (const QJsonValue holder : lock["holders"].toArray())
                           state.listedOwners[key] += decodeText(bytesFromJson(holder["owner"]));
                       if (!lock["findings"].toArray().isEmpty())
                           state.keysWithFindings += key;
                   }
                   const bool isComplete = json["complete"].toBool();
                   m_log.recordStep(QStringLiteral("locks: %1, %2")
                                        .arg(state.listedOwners.size())
                                        .arg(isComplete ? "complete" : "partial"));
                   if (isComplete)
                       m_oracle.addReportedState(state);
               });
}

void SimulatedUser::releaseWithCli(const WorkloadKey& workloadKey, const QByteArray& owner)
{
    m_log.recordStep("operator: release --key " + workloadKey.key + " --owner " + owner);
    m_log.allowRelease(workloadKey.key, owner, Clock::now());
    runCommand({"release", "--key", workloadKey.key, "--owner", owner, "--yes", "--verify", "0"}, getReleaseStatuses,
               [=, this](const QJsonObject& json, int, TimeInterval interval) {
                   onOutcome({.source = "release", .interval = interval, .key = workloadKey.key, .owner = owner},
                             json["outcome"].toString());
               });
}

void SimulatedUser::releaseAllWithCli(const WorkloadKey& workloadKey, const QByteArray& owner)
{
    m_log.recordStep("operator: release --all-of " + owner + ", who may hold " + workloadKey.key + " only");
    m_log.allowRelease(workloadKey.key, owner, Clock::now());
    runCommand({"release", "--all-of", owner, "--yes", "--verify", "0"}, getReleaseAllStatuses,
               [=, this](const QJsonObject& json, int exitCode, TimeInterval interval) {
                   onOutcome(
                       {.source = "release --all-of", .interval = interval, .key = workloadKey.key, .owner = owner},
                       json["locks"][0]["outcome"].toString(exitCode == 0 ? "absent" : "unknown"));
               });
}

void SimulatedUser::requestRead(const WorkloadKey& workloadKey)
{
    readLock(workloadKey, [](const Lock&) { });
}

void SimulatedUser::releaseWithApi(const WorkloadKey& workloadKey, const QByteArray& owner)
{
    const SteadyTimePoint startTime = Clock::now();
    const QByteArray key = workloadKey.key;
    m_log.recordStep("operator: ReleaseJob for " + key + " " + owner);
    m_log.allowRelease(key, owner, startTime);
    readLock(workloadKey, [=, this, storedOwner = workloadKey.layout->encodeText(owner)](const Lock& lock) {
        const Result<RemedyPlan> plan = planRemedy(m_fixture.deployment(), lock, {.owner = storedOwner});
        if (!plan)
            return m_log.recordStep("planRemedy: " + plan.error().message);
        const auto onReport = [=, this](const ReleaseResult& result) {
            --m_pendingRequestCount;
            onOutcome({.source = "ReleaseJob", .interval = {startTime, Clock::now()}, .key = key, .owner = owner},
                      getStableId(result.getOutcome(), Remedy::Kind::Release));
        };
        ++m_pendingRequestCount;
        new ReleaseJob(m_fixture.deployment(), *plan, {}, {}, {this, onReport});
    });
}

void SimulatedUser::reportInspectorState(SteadyTimePoint since)
{
    const TimeInterval interval{since, Clock::now()};
    checkMetrics(interval);
    if (!isCoverageComplete())
        return;
    ReportedState state{ReportedState::Kind::Complete, "The watcher", interval};
    for (const WorkloadKey& workloadKey : m_workers.workloadKeys()) {
        // The owners and findings of a row may be outdated, so only a missing row counts as a report that the lock is
        // free.
        for (const OwnershipInterval& ownership :
             isListedAsHeld(workloadKey) ? m_log.getOwnerships(workloadKey.key) : QList<OwnershipInterval>())
            state.listedOwners[workloadKey.key] += ownership.owner;
        state.keysWithFindings += workloadKey.key;
    }
    m_oracle.addReportedState(state);
}

void SimulatedUser::checkMetrics(TimeInterval interval)
{
    const QHash<QByteArray, double> metrics = readMetrics();
    const bool isComplete = metrics.value("lockscope_complete") == 1;
    if (isComplete != isCoverageComplete())
        m_oracle.addObjection(QStringLiteral("lockscope_complete is %1, unlike the verdict").arg(int(isComplete)));
    if (!isComplete) {
        for (const auto& [series, value] : getKeyValuePairs(metrics)) {
            const QByteArrayList countMetricNames{"lockscope_locks", "lockscope_waiters", "lockscope_findings",
                                                  "lockscope_longest_hold_seconds"};
            if (value == 0 && countMetricNames.contains(series.split('{').first()))
                m_oracle.addObjection(series + " is 0, although lockscope_complete is 0");
        }
        return;
    }
    QMap<QByteArray, QByteArrayList> keysByFormat;
    for (const WorkloadKey& workloadKey : m_workers.workloadKeys()) {
        if (!workloadKey.layout->format.isEmpty())
            keysByFormat[workloadKey.layout->format] += workloadKey.key;
    }
    for (const auto& [format, keys] : getKeyValuePairs(keysByFormat)) {
        const QByteArray series = "lockscope_locks{format=\"" + format + "\"}";
        m_oracle.addReportedState({.kind = ReportedState::Kind::LockCount,
                                   .source = series,
                                   .interval = interval,
                                   .keys = keys,
                                   .count = qint64(metrics.value(series))});
    }
}

void SimulatedUser::runCommand(const QStringList& arguments, StatusRule getAllowedStatuses,
                               const std::function<void(const QJsonObject&, int, TimeInterval)>& callback)
{
    auto* process = new QProcess(this);
    connect(process, &QProcess::finished, this, [=, this, startTime = Clock::now()] {
        const QJsonObject json = QJsonDocument::fromJson(process->readAllStandardOutput()).object();
        const int exitCode = process->exitCode();
        if (process->exitStatus() != QProcess::NormalExit || json.isEmpty()
            || !getAllowedStatuses(json).contains(exitCode)) {
            m_oracle.addObjection(QStringLiteral("`%1` exited with %2, which disagrees with its output: %3 %4")
                                      .arg(arguments.join(u' '), QString::number(exitCode),
                                           QJsonDocument(json).toJson(QJsonDocument::Compact),
                                           process->readAllStandardError()));
        }
        --m_pendingRequestCount;
        process->deleteLater();
        callback(json, exitCode, {startTime, Clock::now()});
    });
    ++m_pendingRequestCount;
    process->start(getProgramPath("lockscope-cli"), arguments + m_connectionArguments + QStringList("--json"));
}

void SimulatedUser::readLock(const WorkloadKey& workloadKey, const std::function<void(const Lock&)>& callback)
{
    const auto onLock = [=, this, key = workloadKey.key, startTime = Clock::now()](const Lock& lock) {
        --m_pendingRequestCount;
        if (lock.nodeLocks.first().state == NodeLockState::State::Free) {
            m_log.recordStep("readLock: " + key + " is free");
            m_oracle.addReportedState({ReportedState::Kind::Free, "readLock", {startTime, Clock::now()}, key});
        }
        callback(lock);
    };
    ++m_pendingRequestCount;
    Deployment& deployment = m_fixture.deployment();
    deployment.addDatabase(0, workloadKey.database);
    const QList<Keyspace*>& keyspaces = deployment.keyspaces();
    const auto keyspace = std::ranges::find(keyspaces, workloadKey.database,
                                            [](const Keyspace* candidate) { return candidate->endpoint().database; });
    lockscope::readLock(deployment, {workloadKey.getStoredKey(), int(keyspace - keyspaces.begin())}, {},
                        {this, onLock});
}

void SimulatedUser::onOutcome(ReportedState state, const QString& outcome)
{
    m_log.recordStep(QStringLiteral("%1: %2 for %3 %4").arg(state.source, outcome, state.key, state.owner));
    state.kind = outcome == "released" ? ReportedState::Kind::Released : ReportedState::Kind::OwnerAbsent;
    if (outcome != "refused" && outcome != "unknown")
        m_oracle.addReportedState(state);
}

void SimulatedUser::onEvent(const Event& event)
{
    if (event.kind != Event::Kind::Gone && event.kind != Event::Kind::OwnerChanged)
        return;
    const QByteArray key = decodeText(event.lock.key);
    m_log.recordStep(QStringLiteral("watcher: %1 %2 %3").arg(key, getEventName(event.kind), event.code));
    // `event.time` is no later than the read that caused the event.
    const TimeInterval interval{event.time, Clock::now()};
    if (event.kind == Event::Kind::Gone)
        m_oracle.addReportedState({ReportedState::Kind::Gone, "The watcher", interval, key});
    if (QLatin1String(event.code) == u"released")
        m_oracle.addReportedState({ReportedState::Kind::ReleaseObserved, "The watcher", interval, key});
}

} // namespace lockscope::test::simulation
