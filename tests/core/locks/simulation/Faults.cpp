#include "tests/core/locks/simulation/Faults.h"

#include "tests/core/locks/simulation/SimulatedUser.h"
#include "tests/core/locks/simulation/SimulatedWorkers.h"
#include "tests/core/locks/simulation/TestDeployment.h"

namespace lockscope::test::simulation {
namespace {

/// Returns a predicate that is true once the sum of `counter` over all proxies has increased since this call.
std::function<bool()> createIncreaseCheck(const TestDeployment& deployment, int TestProxy::Statistics::* counter)
{
    const auto computeTotal = [&deployment, counter] {
        int sum = 0;
        for (const TestProxy* proxy : deployment.getProxies())
            sum += proxy->statistics().*counter;
        return sum;
    };
    return [computeTotal, initialTotal = computeTotal()] { return computeTotal() > initialTotal; };
}

/// Overwrites a lock with data after the watcher has listed the lock.
InjectedFault injectOverwrite(const FaultDefinition::Target& target)
{
    const WorkloadKey workloadKey = target.workers.addKey(getStringLockLayout());
    target.workers.transferLock(workloadKey);
    const bool wasListed = waitUntil([&] { return target.user.isListedAsHeld(workloadKey); });
    target.workers.overwriteWithData(workloadKey);
    return {workloadKey.key, [wasListed] { return wasListed; }};
}

InjectedFault injectReplyDelay(const FaultDefinition::Target& target)
{
    QStringList delayTexts;
    for (TestProxy* proxy : target.deployment.getProxies()) {
        const Millis replyDelay = 2ms + target.random.nextDuration(30ms);
        proxy->delayReplies(replyDelay);
        delayTexts += formatDuration(replyDelay);
    }
    return {delayTexts.join(", "),
            [&deployment = target.deployment,
             hasTakenEffect = createIncreaseCheck(target.deployment, &TestProxy::Statistics::delayedCount)] {
                for (TestProxy* proxy : deployment.getProxies())
                    proxy->delayReplies(0ms);
                return hasTakenEffect();
            }};
}

/// Closes all connections to the entry proxy once, then repeatedly drops the reply to a random command after the server
/// has executed the command.
InjectedFault injectDroppedReplies(const FaultDefinition::Target& target)
{
    const auto hasTakenEffect = createIncreaseCheck(target.deployment, &TestProxy::Statistics::disconnectedCount);
    const auto dropNextReply = [&deployment = target.deployment](const QByteArray& command) {
        for (TestProxy* proxy : deployment.getProxies())
            proxy->truncateReplyTo(command);
    };
    const auto timer = std::make_shared<QTimer>();
    timer->callOnTimeout([dropNextReply, random = target.random.createChild()]() mutable {
        dropNextReply(random.pickElement(QByteArrayList{"EVAL", "EVAL", "SCAN", "PTTL", "HGETALL", "ZRANGE"}));
    });
    timer->start(100ms);
    dropNextReply("EVAL");
    target.deployment.getEntryProxy().disconnectAll();
    return {{}, [=] {
                timer->stop();
                dropNextReply({});
                return hasTakenEffect();
            }};
}

InjectedFault injectPartition(const FaultDefinition::Target& target)
{
    const auto hasDisconnected = createIncreaseCheck(target.deployment, &TestProxy::Statistics::disconnectedCount);
    const auto hasRefused = createIncreaseCheck(target.deployment, &TestProxy::Statistics::refusedCount);
    QList<TestProxy*> activeProxies = target.deployment.getProxies();
    activeProxies.removeIf(
        [&](TestProxy* proxy) { return proxy != &target.deployment.getEntryProxy() && !proxy->hasClients(); });
    TestProxy* proxy = target.random.pickElement(activeProxies);
    target.deployment.disconnectProxy(*proxy);
    return {proxy->endpoint().formatAddress(), [=, &deployment = target.deployment] {
                deployment.reconnectProxy(*proxy);
                return hasDisconnected() || hasRefused();
            }};
}

InjectedFault injectRoundRobin(const FaultDefinition::Target& target)
{
    TestDeployment& deployment = target.deployment;
    QList<Endpoint> servers;
    std::ranges::transform(target.random.shuffleList(deployment.masters()), std::back_inserter(servers),
                           &TestNode::endpoint);
    deployment.getEntryProxy().setRoutes(servers);
    deployment.getEntryProxy().disconnectAll();
    return {{}, [&deployment, hasTakenEffect = createIncreaseCheck(deployment, &TestProxy::Statistics::reroutedCount)] {
                deployment.reconnectProxy(deployment.getEntryProxy());
                deployment.getEntryProxy().disconnectAll();
                return hasTakenEffect();
            }};
}

void setAclRules(const TestDeployment& deployment, const QByteArray& rules)
{
    for (TestNode* node : deployment.getRunningNodes())
        node->runCommand(Command{"ACL", "SETUSER", TestDeployment::aclUser} + rules.split(' '));
}

/// Returns an injector that applies one of the ACL rule sets in `ruleSets` to Lockscope's user.
auto createAclInjector(const QByteArrayList& ruleSets)
{
    return [ruleSets](const FaultDefinition::Target& target) -> InjectedFault {
        const QByteArray rules = target.random.pickElement(ruleSets);
        for (TestNode* node : target.deployment.getRunningNodes())
            node->runCommand({"ACL", "LOG", "RESET"});
        setAclRules(target.deployment, rules);
        return {rules, [&deployment = target.deployment] {
                    setAclRules(deployment, TestDeployment::allPermissions);
                    return std::ranges::any_of(deployment.getRunningNodes(), [](TestNode* node) {
                        return !node->runCommand({"ACL", "LOG"}).elements.isEmpty();
                    });
                }};
    };
}

InjectedFault injectFailover(const FaultDefinition::Target& target)
{
    const TestNode* previousMaster = target.deployment.masters().first();
    target.deployment.failOver();
    return {previousMaster->getAddress(), [previousMaster, &deployment = target.deployment] {
                return deployment.masters().first() != previousMaster;
            }};
}

InjectedFault injectMasterCrash(const FaultDefinition::Target& target)
{
    const TestNode* previousMaster = target.deployment.masters().first();
    target.deployment.crashMaster();
    return {previousMaster->getAddress(), [previousMaster, &deployment = target.deployment] {
                deployment.restartCrashedNode();
                return deployment.masters().first() != previousMaster;
            }};
}

InjectedFault injectSlotMigration(const FaultDefinition::Target& target)
{
    QList<WorkloadKey> workloadKeys = target.workers.workloadKeys();
    workloadKeys.removeIf([](const WorkloadKey& workloadKey) {
        return workloadKey.permanentOwner.isEmpty() || workloadKey.permanentOwner.startsWith('{');
    });
    const WorkloadKey workloadKey = target.random.pickElement(workloadKeys);
    const QByteArray key = workloadKey.getStoredKey();
    target.deployment.startMigration(key, 1 + target.random.nextInt(2));
    return {workloadKey.key, [key, &deployment = target.deployment] {
                deployment.finishMigration();
                return deployment.runCommand(key, {"EXISTS", key}).integer == 1;
            }};
}

/// Adds small keys with a TTL to a key family that contains locks. Their number exceeds the number of keys that
/// Lockscope reads on a server with eviction enabled.
InjectedFault floodCache(const FaultDefinition::Target& target)
{
    constexpr int keyCount = 1200;
    const auto runOnEachKey = [server = target.deployment.masters().first()](const QByteArray& call) {
        const QByteArray script = "local count = 0 for i = 1, ARGV[2] do local key = ARGV[1] .. (100000 + i) "
                                  "if "
                                  + call + " then count = count + 1 end end return count";
        return server->runCommand({"EVAL", script, "0", getShedLockLayout().keyPrefix, QByteArray::number(keyCount)})
            .integer;
    };
    const qint64 addedCount = runOnEachKey("redis.call('set', key, 'cached', 'ex', 86400)");
    return {{}, [=] { return runOnEachKey("redis.call('del', key) == 1") == addedCount && addedCount == keyCount; }};
}

InjectedFault evictLocks(const FaultDefinition::Target& target)
{
    const qint64 evictedCount = target.workers.evictLocks();
    return {QStringLiteral("%1 keys").arg(evictedCount), [evictedCount] { return evictedCount > 0; }};
}

} // namespace

const QList<FaultDefinition>& getAllFaults()
{
    using enum FaultDefinition::Layer;
    using enum FaultDefinition::Requirement;
    static const QList<FaultDefinition> faults{
        {"overwrite", Application, injectOverwrite},
        {"cache-flood", Application, floodCache, Eviction},
        {"evict", Application, evictLocks, Eviction},
        {"delay", Network, injectReplyDelay},
        {"drop", Network, injectDroppedReplies},
        {"partition", Network, injectPartition},
        {"round-robin", Network, injectRoundRobin, Cluster},
        {"deny-companions", Permissions, createAclInjector({"resetkeys ~[^{]*"})},
        {"deny-keys", Permissions, createAclInjector({"resetkeys ~*lock:*", "resetkeys ~order:*"})},
        {"deny-command", Permissions, createAclInjector({"-scan", "-pttl", "-get", "-hgetall", "-zrange"})},
        {"deny-pushes", Permissions, createAclInjector({"-client -subscribe"})},
        {"deny-info", Permissions, createAclInjector({"-info"}), Databases},
        {"deny-select", Permissions, createAclInjector({"-select"}), Databases},
        {"failover", Topology, injectFailover, Cluster},
        {"crash", Topology, injectMasterCrash, Cluster},
        {"move-slot", Topology, injectSlotMigration, Cluster},
    };
    return faults;
}

} // namespace lockscope::test::simulation
