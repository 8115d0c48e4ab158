#pragma once

#include "tests/support/TestNode.h"

#include <vector>

namespace lockscope::test {

/// A real Redis Cluster, with the slots divided evenly between the masters. It is ready when the constructor returns.
class TestCluster {
public:
    explicit TestCluster(int masterCount = 3, const QByteArrayList& configuration = {}, TlsOptions tls = {});

    /// The initial masters have the lowest indices, followed by the nodes added later.
    TestNode& getNode(int index) { return *m_nodes.at(index); }
    int size() const { return int(m_nodes.size()); }
    const Endpoint& endpoint() const { return m_nodes.front()->endpoint(); }
    QString getUrl() const { return m_nodes.front()->getUrl(); }

    /// Returns the index of the master that initially owned the slot of `key`.
    int getMasterIndex(const QByteArray& key) const;
    /// Returns `prefix` followed by a number, such that the key's slot is initially on `masterIndex`.
    QByteArray makeKeyOnMaster(int masterIndex, const QByteArray& prefix = "lock:") const;
    /// Runs `command` on the master that initially owned the slot of `key`.
    Reply runCommand(const QByteArray& key, const Command& command)
    {
        return getNode(getMasterIndex(key)).runCommand(command);
    }

    /// Adds a master without slots, and waits until every node knows it.
    TestNode& addNode();
    TestNode& addReplica(int masterIndex);

    /// Migrates `key` to `targetIndex` and leaves its slot in the migrating state, so that the source master replies
    /// with ASK.
    void startSlotMigration(const QByteArray& key, int targetIndex);
    void finishSlotMigration(const QByteArray& key, int targetIndex);

private:
    void meetAllNodes();
    void waitForAllNodes(const Command& command, const std::function<bool(const QByteArray&)>& condition);
    QByteArray getNodeId(int index) { return getNode(index).runCommand({"CLUSTER", "MYID"}).bytes; }

    int m_masterCount;
    QByteArrayList m_configuration;
    TlsOptions m_tls;
    std::vector<std::unique_ptr<TestNode>> m_nodes;
};

} // namespace lockscope::test
