#include "tests/support/TestCluster.h"

#include "core/redis/Slot.h"

namespace lockscope::test {

TestCluster::TestCluster(int masterCount, const QByteArrayList& configuration, TlsOptions tls)
    : m_masterCount(masterCount)
    , m_configuration(QByteArrayList{"cluster-enabled yes", "cluster-node-timeout 2000", "hz 50"} + configuration)
    , m_tls(std::move(tls))
{
    QList<Command> addSlotsCommands(masterCount, {"CLUSTER", "ADDSLOTS"});
    for (int slot = 0; slot < slotCount; ++slot)
        addSlotsCommands[slot * masterCount / slotCount].append(QByteArray::number(slot));
    for (int i = 0; i < masterCount; ++i) {
        m_nodes.push_back(std::make_unique<TestNode>(m_configuration, TestNode::Mode::Server, m_tls));
        getNode(i).runCommand({"CLUSTER", "SET-CONFIG-EPOCH", QByteArray::number(i + 1)});
        getNode(i).runCommand(addSlotsCommands.at(i));
    }
    meetAllNodes();
}

int TestCluster::getMasterIndex(const QByteArray& key) const
{
    return computeKeySlot(key) * m_masterCount / slotCount;
}

QByteArray TestCluster::makeKeyOnMaster(int masterIndex, const QByteArray& prefix) const
{
    for (int number = 0;; ++number) {
        if (QByteArray key = prefix + QByteArray::number(number); getMasterIndex(key) == masterIndex)
            return key;
    }
}

TestNode& TestCluster::addNode()
{
    m_nodes.push_back(std::make_unique<TestNode>(m_configuration, TestNode::Mode::Server, m_tls));
    meetAllNodes();
    return *m_nodes.back();
}

TestNode& TestCluster::addReplica(int masterIndex)
{
    TestNode& replica = addNode();
    const QByteArray id = getNodeId(masterIndex);
    replica.runCommand({"CLUSTER", "REPLICATE", id});
    // In CLUSTER NODES, a master's id starts its own line, and follows the flags in the line of its replica.
    waitForAllNodes({"CLUSTER", "NODES"},
                    [&id](const QByteArray& nodeListing) { return nodeListing.contains(' ' + id); });
    if (!waitUntil([&replica] { return replica.runCommand({"ROLE"})[3].bytes == "connected"; }))
        qFatal("The replica did not catch up");
    return replica;
}

void TestCluster::startSlotMigration(const QByteArray& key, int targetIndex)
{
    const int sourceIndex = getMasterIndex(key);
    const QByteArray slot = QByteArray::number(computeKeySlot(key));
    getNode(targetIndex).runCommand({"CLUSTER", "SETSLOT", slot, "IMPORTING", getNodeId(sourceIndex)});
    getNode(sourceIndex).runCommand({"CLUSTER", "SETSLOT", slot, "MIGRATING", getNodeId(targetIndex)});
    getNode(sourceIndex)
        .runCommand(
            {"MIGRATE", "127.0.0.1", getNode(targetIndex).getPort(), key, "0", "20000", "AUTH", TestNode::password});
}

void TestCluster::finishSlotMigration(const QByteArray& key, int targetIndex)
{
    const Command assignCommand{"CLUSTER", "SETSLOT", QByteArray::number(computeKeySlot(key)), "NODE",
                                getNodeId(targetIndex)};
    getNode(targetIndex).runCommand(assignCommand);
    getNode(getMasterIndex(key)).runCommand(assignCommand);
}

/// Sends CLUSTER MEET for every pair of nodes, because discovery by gossip alone takes seconds.
void TestCluster::meetAllNodes()
{
    for (int i = 0; i < size(); ++i) {
        for (int j = 0; j < i; ++j)
            getNode(i).runCommand({"CLUSTER", "MEET", "127.0.0.1", getNode(j).getPort()});
    }
    waitForAllNodes({"CLUSTER", "NODES"}, [this](const QByteArray& nodeListing) {
        return nodeListing.count('\n') == size() && !nodeListing.contains("handshake");
    });
    waitForAllNodes({"CLUSTER", "INFO"}, [](const QByteArray& info) { return info.contains("cluster_state:ok"); });
}

void TestCluster::waitForAllNodes(const Command& command, const std::function<bool(const QByteArray&)>& condition)
{
    for (const auto& clusterNode : m_nodes) {
        if (!waitUntil([&] { return condition(clusterNode->runCommand(command).bytes); }))
            qFatal("The Cluster did not agree: %s", clusterNode->runCommand(command).bytes.constData());
    }
}

} // namespace lockscope::test
