#include "tests/core/locks/simulation/TestDeployment.h"

#include "core/base/KeyValuePairs.h"
#include "core/redis/Slot.h"

#include <QRegularExpression>

namespace lockscope::test::simulation {
namespace {

constexpr auto userPassword = "simulated-secret";
constexpr auto memoryLimit = "200mb";

void waitOrAbort(const char* failureMessage, const std::function<bool()>& condition)
{
    if (!waitUntil(condition, 2min))
        qFatal("The simulation's servers are stuck: %s", failureMessage);
}

QByteArray fetchNodeId(TestNode* node)
{
    return node->runCommand({"CLUSTER", "MYID"}).bytes;
}

bool isMaster(TestNode* node)
{
    return node->runCommand({"ROLE"})[0].bytes == "master";
}

/// Returns a map from the first slot of each range to the port of its master.
QMap<qint64, qint64> fetchSlotMap(TestNode* node)
{
    QMap<qint64, qint64> slotMap;
    for (const Reply& range : node->runCommand({"CLUSTER", "SLOTS"}).elements)
        slotMap.insert(range[0].integer, range[2][1].integer);
    return slotMap;
}

} // namespace

TestDeployment::TestDeployment(TopologyKind topology)
{
    const QByteArray aclDirective =
        QByteArrayList{"user", aclUser, "on", QByteArray(">") + userPassword, allPermissions}.join(' ');
    if (topology == TopologyKind::Cluster) {
        // Disables automatic failover, which CPU starvation could otherwise trigger.
        m_cluster = std::make_unique<TestCluster>(3, QByteArrayList{aclDirective, "cluster-replica-no-failover yes"});
        m_masters = {&m_cluster->getNode(0), &m_cluster->getNode(1), &m_cluster->getNode(2)};
        m_replica = &m_cluster->addReplica(0);
        m_nodes = m_masters + QList{m_replica};
        for (const TestNode* node : std::as_const(m_nodes))
            m_proxies.push_back(std::make_unique<TestProxy>(node->endpoint()));
    } else {
        m_server = std::make_unique<TestNode>(QByteArrayList{aclDirective});
        m_nodes = m_masters = {m_server.get()};
    }
    m_proxies.push_back(std::make_unique<TestProxy>(m_nodes.first()->endpoint()));
    if (topology == TopologyKind::EvictingServer) {
        m_server->runCommand({"CONFIG", "SET", "maxmemory", memoryLimit});
        m_server->runCommand({"CONFIG", "SET", "maxmemory-policy", "volatile-lru"});
    }
    if (topology == TopologyKind::LargeServer)
        m_server->runCommand({"EVAL", "for i = 1, 20000 do redis.call('set', 'page:' .. i, '<p>') end", "0"});
}

Endpoint TestDeployment::getEndpoint() const
{
    Endpoint endpoint = getEntryProxy().endpoint();
    endpoint.user = aclUser;
    endpoint.password = userPassword;
    for (const TestNode* node : isCluster() ? m_nodes : QList<TestNode*>()) {
        const Endpoint proxy = getProxy(node).endpoint();
        endpoint.addressMap.insert(node->getAddress(), {proxy.host, proxy.port});
    }
    return endpoint;
}

QStringList TestDeployment::getCliArguments() const
{
    const Endpoint target = getEndpoint();
    QStringList arguments{target.toUrlWithPassword()};
    for (const auto& [announcedAddress, reachableAddress] : getKeyValuePairs(target.addressMap))
        arguments += {"--map", announcedAddress + u'=' + reachableAddress.toString()};
    return arguments;
}

QList<TestProxy*> TestDeployment::getProxies() const
{
    QList<TestProxy*> proxies;
    std::ranges::transform(m_proxies, std::back_inserter(proxies), [](const auto& proxy) { return proxy.get(); });
    return proxies;
}

void TestDeployment::disconnectProxy(TestProxy& proxy)
{
    proxy.setRoutes({});
    proxy.disconnectAll();
}

void TestDeployment::reconnectProxy(TestProxy& proxy)
{
    const TestNode* node = &proxy == &getEntryProxy() ? m_masters.first() : m_nodes.at(getProxies().indexOf(&proxy));
    proxy.setRoutes({node->endpoint()});
}

QList<TestNode*> TestDeployment::getRunningNodes() const
{
    return m_replica && !m_isReplicaDown ? m_masters + QList{m_replica} : m_masters;
}

Reply TestDeployment::runCommand(const QByteArray& key, const Command& command)
{
    TestNode* master = m_masters.at(getShardIndex(key));
    Reply reply;
    bool hasRun = false;
    waitOrAbort("no master takes the key", [&] {
        if (hasRun) // qWaitFor() may evaluate the predicate again after it returned true.
            return true;
        if (m_migratingSlot == computeKeySlot(key))
            master->runCommand({"ASKING"});
        reply = master->runCommand(command);
        hasRun = !reply.isError("CLUSTERDOWN") && !reply.isError("MOVED");
        return hasRun;
    });
    if (reply.isError())
        qFatal("A worker was refused: %s", reply.bytes.constData());
    return reply;
}

void TestDeployment::failOver()
{
    waitForReplica();
    promoteReplica({"CLUSTER", "FAILOVER"});
}

void TestDeployment::crashMaster()
{
    waitForReplica();
    TestNode* master = m_masters.first();
    master->runCommand({"CLIENT", "PAUSE", "600000", "WRITE"});
    const qint64 offset = master->runCommand({"ROLE"})[1].integer;
    waitOrAbort("the replica lags", [&] { return m_replica->runCommand({"ROLE"})[4].integer >= offset; });
    master->kill();
    m_isReplicaDown = true;
    promoteReplica({"CLUSTER", "FAILOVER", "TAKEOVER"});
}

void TestDeployment::restartCrashedNode()
{
    // The restarted node is an empty master until it contacts the other nodes. No client could detect that data loss,
    // so its proxy stays disconnected meanwhile.
    disconnectProxy(getProxy(m_replica));
    reconnectProxy(getEntryProxy());
    m_replica->restart();
    m_isReplicaDown = false;
    waitForReplica();
    waitForSlotAgreement();
    reconnectProxy(getProxy(m_replica));
}

void TestDeployment::startMigration(const QByteArray& key, int masterOffset)
{
    const int shardIndex = int((getShardIndex(key) + masterOffset) % m_masters.size());
    TestNode* source = m_masters.at(getShardIndex(key));
    TestNode* target = m_masters.at(shardIndex);
    const QByteArray slot = QByteArray::number(computeKeySlot(key));
    target->runCommand({"CLUSTER", "SETSLOT", slot, "IMPORTING", fetchNodeId(source)});
    source->runCommand({"CLUSTER", "SETSLOT", slot, "MIGRATING", fetchNodeId(target)});
    waitOrAbort("the keys do not move", [&] {
        Command migrateCommand{"MIGRATE", "127.0.0.1", target->getPort(),  "",    "0",
                               "60000",   "AUTH",      TestNode::password, "KEYS"};
        const Reply keys = source->runCommand({"CLUSTER", "GETKEYSINSLOT", slot, "1000"});
        std::ranges::transform(keys.elements, std::back_inserter(migrateCommand), &Reply::bytes);
        return keys.elements.isEmpty() || !source->runCommand(migrateCommand).isError();
    });
    m_migratingSlot = computeKeySlot(key);
    m_migratedSlots.insert(computeKeySlot(key), shardIndex);
}

void TestDeployment::finishMigration()
{
    TestNode* target = m_masters.at(m_migratedSlots.value(*m_migratingSlot));
    const Command assignSlotCommand{"CLUSTER", "SETSLOT", QByteArray::number(*m_migratingSlot), "NODE",
                                    fetchNodeId(target)};
    for (TestNode* master : QList{target} + m_masters)
        master->runCommand(assignSlotCommand);
    m_migratingSlot.reset();
    waitForSlotAgreement();
}

qint64 TestDeployment::evictVolatileKeys()
{
    const auto getInfo = [this](const char* section) {
        return QString::fromLatin1(m_server->runCommand({"INFO", section}).bytes);
    };
    m_server->runCommand({"CONFIG", "RESETSTAT"});
    m_server->runCommand({"CONFIG", "SET", "maxmemory", "1"});
    waitOrAbort("keys with a TTL are not evicted",
                [&] { return !getInfo("keyspace").contains(QRegularExpression(",expires=[1-9]")); });
    m_server->runCommand({"CONFIG", "SET", "maxmemory", memoryLimit});
    return QRegularExpression(R"(evicted_keys:(\d+))").match(getInfo("stats")).captured(1).toLongLong();
}

int TestDeployment::getShardIndex(const QByteArray& key) const
{
    return isCluster() ? m_migratedSlots.value(computeKeySlot(key), m_cluster->getMasterIndex(key)) : 0;
}

void TestDeployment::promoteReplica(const Command& command)
{
    waitOrAbort("the replica is not promoted", [&] {
        if (!isMaster(m_replica))
            m_replica->runCommand(command);
        return waitUntil([this] { return isMaster(m_replica); },
                         6s); // The server's timeout for a failover attempt is 5 s.
    });
    std::swap(m_masters.first(), m_replica);
    waitForSlotAgreement();
}

void TestDeployment::waitForReplica()
{
    waitOrAbort("the replica does not follow",
                [this] { return m_replica->runCommand({"ROLE"})[3].bytes == "connected"; });
}

void TestDeployment::waitForSlotAgreement()
{
    waitOrAbort("the nodes disagree on the slots", [this] {
        const auto slotMap = fetchSlotMap(m_masters.first());
        return std::ranges::all_of(getRunningNodes(),
                                   [&slotMap](TestNode* node) { return fetchSlotMap(node) == slotMap; });
    });
}

} // namespace lockscope::test::simulation
