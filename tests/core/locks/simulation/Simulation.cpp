#include "tests/core/locks/simulation/Simulation.h"

#include "core/base/KeyValuePairs.h"

#include <utility>

namespace lockscope::test::simulation {
namespace {

/// Runs the event loop for `duration`. Unlike QTest::qWait(), this never sleeps, so the proxies keep forwarding.
void runEventLoopFor(Millis duration)
{
    awaitCallback<bool>(
        [=](const auto& callback) { QTimer::singleShot(duration, Qt::PreciseTimer, [callback] { callback(true); }); });
}

bool meetsRequirement(TestDeployment::TopologyKind topology, FaultDefinition::Requirement requirement)
{
    switch (requirement) {
    case FaultDefinition::Requirement::None:
        return true;
    case FaultDefinition::Requirement::Cluster:
        return topology == TestDeployment::TopologyKind::Cluster;
    case FaultDefinition::Requirement::Databases:
        return topology != TestDeployment::TopologyKind::Cluster;
    case FaultDefinition::Requirement::Eviction:
        return topology == TestDeployment::TopologyKind::EvictingServer;
    }
    std::unreachable();
}

} // namespace

Simulation::Simulation(const SimulationOptions& options)
    : m_options(options)
    , m_random(options.seed)
    , m_deployment(options.topology)
    , m_workers(m_deployment, m_log, m_random.createChild())
    , m_user(m_deployment, m_workers, m_log, m_oracle)
{
    for (const FaultDefinition& fault : getAllFaults()) {
        const bool isSelected = options.faultNames.isEmpty() || options.faultNames.contains(fault.name);
        if (isSelected && meetsRequirement(options.topology, fault.requirement)) {
            m_faults += fault;
            m_effectCounts[fault.name] = 0;
        }
    }
}

QStringList Simulation::run()
{
    for (int passIndex = 0; passIndex < m_options.passCount; ++passIndex) {
        for (const FaultDefinition& fault : m_random.shuffleList(m_faults)) {
            const FaultDefinition secondFault = m_random.pickElement(m_faults);
            const bool hasTwoFaults = passIndex > 0 && secondFault.layer != fault.layer;
            if (QStringList violations = runFaultRound(hasTwoFaults ? QList{fault, secondFault} : QList{fault});
                !violations.isEmpty())
                return violations;
        }
        if (QStringList violations = runFaultFreeRound(passIndex); !violations.isEmpty())
            return violations;
    }
    return {};
}

QStringList Simulation::getRelevantSteps(const QStringList& violations, qsizetype count) const
{
    QByteArrayList keys = m_log.getKeys();
    keys.removeIf([&](const QByteArray& key) { return violations.filter(key + ' ').isEmpty(); });
    const auto isUnrelated = [&keys](const QString& step) {
        return std::ranges::none_of(keys, [&](const QByteArray& key) { return step.contains(key + ' '); });
    };
    const QStringList& allSteps = m_log.steps();
    const qsizetype splitIndex = std::max<qsizetype>(allSteps.size() - count, 0);
    QStringList earlierSteps = allSteps.first(splitIndex);
    earlierSteps.removeIf([&](const QString& step) { return isUnrelated(step) && !step.contains("fault: "); });
    return earlierSteps + allSteps.sliced(splitIndex);
}

QMap<QString, int> Simulation::getCoverageCounts() const
{
    QMap<QString, int> counts;
    for (const auto& [kind, name] : getKeyValuePairs(getStateKindNames()))
        counts.insert("claim: " + name, m_oracle.getValidatedCount(kind));
    if (m_options.topology == TestDeployment::TopologyKind::EvictingServer) // With eviction enabled, a release is
                                                                            // indistinguishable from an eviction.
        counts.remove("claim: " + getStateKindNames().value(ReportedState::Kind::ReleaseObserved));
    for (const auto& [name, count] : getKeyValuePairs(m_effectCounts))
        counts.insert("fault: " + name, count);
    return counts;
}

QStringList Simulation::runFaultRound(QList<FaultDefinition> faults)
{
    // The fault starts during the first search and is active for the whole second search.
    m_user.listLocksWithCli();
    runRandomSteps(m_random.nextInt(10));

    std::ranges::sort(faults, {}, &FaultDefinition::layer);
    QList<std::pair<QString, InjectedFault>> injectedFaults;
    for (const FaultDefinition& fault : std::as_const(faults)) {
        m_log.recordStep("fault: " + fault.name);
        injectedFaults.emplaceFront(fault.name, fault.inject({m_deployment, m_workers, m_user, m_random}));
        m_log.recordStep("fault: " + fault.name + " is in force " + injectedFaults.first().second.detail);
    }
    m_user.listLocksWithCli();
    runRandomSteps(30);
    releaseInvalidOwners();
    waitForPendingRequests();

    for (const auto& [name, injectedFault] : std::as_const(injectedFaults)) {
        m_effectCounts[name] += injectedFault.revert() ? 1 : 0;
        m_log.recordStep("fault: " + name + " is healed");
    }
    runRandomSteps(10);
    return validateRound();
}

/// Without a fault Lockscope must give definite results, so this round waits for a reported state of each kind.
QStringList Simulation::runFaultFreeRound(int passIndex)
{
    m_log.recordStep("calm");
    const WorkloadKey workerReleasedKey = m_workers.addKey(getRedissonLayout());
    const int emptyDatabase = 8 + passIndex % 8;
    const WorkloadKey forceReleasedKey = m_workers.addKey(getSerializedLockLayout(), emptyDatabase);
    m_workers.transferLock(workerReleasedKey);
    const QByteArray owner = m_workers.transferLock(forceReleasedKey, {}, noExpiry);
    m_user.listLocksWithCli();

    // Without a restart, the inspector takes a minute to scan a large server, and never discards a large key family.
    if (m_options.topology == TestDeployment::TopologyKind::LargeServer
        || m_options.topology == TestDeployment::TopologyKind::EvictingServer)
        m_user.restartSearch();
    const SteadyTimePoint since = Clock::now();
    const auto isListed = [this](const WorkloadKey& workloadKey) { return m_user.isListedAsHeld(workloadKey); };
    const auto isCounted = [this] {
        return m_user.readMetrics().value(R"(lockscope_findings{finding="no-expiry",muted="false"})") > 0;
    };
    if (!waitUntil([&] {
            return m_user.isCoverageComplete() && isListed(workerReleasedKey) && isListed(forceReleasedKey)
                   && isCounted();
        })) {
        m_user.reportInspectorState(since);
        return validateRound()
               + QStringList("The watcher did not become complete, with both new locks and a no-expiry finding");
    }
    if (QStringList violations = validateRound(); !violations.isEmpty())
        return violations;

    m_workers.releaseLock(workerReleasedKey, m_workers.getTemporaryOwners(workerReleasedKey).first());
    // Retries, because a connection may still be in its reconnect delay.
    const bool isReleased = waitUntil([&] {
        m_user.releaseWithApi(forceReleasedKey, owner);
        waitForPendingRequests();
        return !isListed(forceReleasedKey) && !isListed(workerReleasedKey);
    });
    m_user.releaseWithCli(forceReleasedKey, owner);
    m_user.requestRead(workerReleasedKey);
    return validateRound()
           + (isReleased ? QStringList() : QStringList("The watcher still shows locks that were released"));
}

QStringList Simulation::validateRound()
{
    waitForPendingRequests();
    m_user.reportInspectorState(m_watchStartTime);
    for (TestProxy* proxy : m_deployment.getProxies())
        proxy->clearRequests();
    return m_oracle.validateStates(m_workers.auditKeys());
}

void Simulation::runRandomSteps(int count)
{
    for (int step = 0; step < count; ++step) {
        const WorkloadKey workloadKey = m_random.pickElement(m_workers.workloadKeys());
        if (const int choice = m_random.nextInt(10); choice < 5)
            m_workers.runRandomOperation();
        else if (choice < 7)
            raceReleaseWithHandover();
        else if (choice < 9)
            m_user.requestRead(workloadKey);
        else
            m_user.reportInspectorState(m_watchStartTime);
        runEventLoopFor(m_random.nextDuration(10ms));
    }
}

/// Starts a release. The holder may hand the lock over while the release is in flight.
void Simulation::raceReleaseWithHandover()
{
    const WorkloadKey workloadKey = m_random.pickElement(m_workers.activeKeys());
    QByteArray owner = m_random.pickElement(m_workers.getTemporaryOwners(workloadKey));
    if (owner.isEmpty())
        owner = m_workers.transferLock(workloadKey);
    if (const int choice = m_random.nextInt(16); choice == 0)
        m_user.releaseAllWithCli(workloadKey, owner);
    else if (choice < 4)
        m_user.releaseWithCli(workloadKey, owner);
    else
        m_user.releaseWithApi(workloadKey, owner);
    runEventLoopFor(m_random.nextDuration(20ms));
    if (!m_random.isOneIn(3))
        m_workers.transferLock(workloadKey, owner);
}

/// Requests releases with values that are not owners: a semaphore's free permit count, a hash field and a string's
/// content.
void Simulation::releaseInvalidOwners()
{
    const auto pickKeyWithLayout = [this](const KeyLayout& layout) {
        QList<WorkloadKey> workloadKeys = m_workers.workloadKeys();
        workloadKeys.removeIf([&](const WorkloadKey& workloadKey) { return workloadKey.layout != &layout; });
        return m_random.pickElement(workloadKeys);
    };
    const WorkloadKey counterKey = pickKeyWithLayout(getSemaphoreLayout());
    m_user.releaseWithCli(counterKey, m_deployment.runCommand(counterKey.key, {"GET", counterKey.key}).bytes);
    m_user.releaseWithApi(pickKeyWithLayout(getHashDataLayout()), "address");
    const WorkloadKey invoiceKey = pickKeyWithLayout(getStringDataLayout());
    m_user.releaseWithApi(invoiceKey, invoiceKey.permanentOwner);
}

void Simulation::waitForPendingRequests()
{
    for (const QDeadlineTimer deadline(5min); !m_user.isIdle(); runEventLoopFor(10ms)) {
        if (deadline.hasExpired())
            qFatal("Lockscope never answered:\n%s", qPrintable(getRelevantSteps({}, 100).join(u'\n')));
    }
}

} // namespace lockscope::test::simulation
