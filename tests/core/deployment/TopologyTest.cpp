#include "core/deployment/topology/Topology.h"

#include "core/redis/Endpoint.h"
#include "core/redis/Slot.h"
#include "tests/support/TestRunner.h"

#include <QRandomGenerator>

namespace lockscope::test {

class TopologyTest : public QObject {
    Q_OBJECT

    const QByteArray m_clusterNodesReply =
        "b 10.0.0.2:7002@17002,two.example.test master - 0 0 2 connected 9-16383 [8-<-a]\n"
        "r fd00::3:7003@17003 slave b 0 0 2 connected\n"
        "a 10.0.0.1:7001@17001,,shard-id=x myself,master - 0 0 1 connected 0-7 8\n"
        "d 10.0.0.4:7004@17004 master,fail - 0 0 0 disconnected\n"
        "h 10.0.0.5:7005@17005 handshake - 0 0 0 connected\n"
        "n :0@0 master,noaddr - 0 0 0 disconnected\n";

private slots:
    void parseClusterNodesReturnsActiveMembers()
    {
        const QList<Topology::Member> expected{
            {.address = {"10.0.0.1", 7001}, .isSeed = true, .slotRanges = {{0, 7}, {8, 8}}, .nodeId = "a"},
            {.address = {"two.example.test", 7002},
             .alias = {"10.0.0.2", 7002},
             .slotRanges = {{9, 16383}},
             .nodeId = "b"},
            {.address = {"fd00::3", 7003}, .masterIndex = 1, .nodeId = "r"}};
        QCOMPARE_EQ(parseClusterNodes(m_clusterNodesReply, true).members, expected);
        QCOMPARE(parseClusterNodes(m_clusterNodesReply, false).members.at(1).address.host, "10.0.0.2");
    }

    void parseOfMutatedReplyReturnsValidTopology()
    {
        QRandomGenerator random(1);
        for (int iteration = 0; iteration < 2000; ++iteration) {
            QByteArray text = m_clusterNodesReply;
            for (int i = 0; i < 6; ++i)
                text.insert(random.bounded(int(text.size())), " -9:@,\nb"[random.bounded(8)]);
            const Topology topology = parseClusterNodes(text, iteration % 2 == 0);
            for (const Topology::Member& member : topology.members) {
                QVERIFY(member.masterIndex < 0 || topology.members.at(member.masterIndex).masterIndex < 0);
                for (const auto& [firstSlot, lastSlot] : member.slotRanges) {
                    QCOMPARE_GE(firstSlot, 0);
                    QCOMPARE_LE(firstSlot, lastSlot);
                    QCOMPARE_LT(lastSlot, slotCount);
                }
            }
        }
    }

    void announcedEndpointFallsBackToSeedHostAndTlsName()
    {
        const Endpoint seed{.host = "cache.example.test", .tls = {.isEnabled = true}};
        QCOMPARE(seed.deriveNodeEndpoint({"10.0.0.1", 1}).tls.serverName, "cache.example.test");
        QCOMPARE(seed.deriveNodeEndpoint({"two.example.test", 1}).tls.serverName, "two.example.test");
        QCOMPARE(seed.deriveNodeEndpoint({"127.0.0.1", 1}).formatAddress(), "cache.example.test:1");
        QCOMPARE(seed.deriveNodeEndpoint({"", 1}).formatAddress(), "cache.example.test:1");
    }
};

LOCKSCOPE_TEST(TopologyTest)

} // namespace lockscope::test

#include "TopologyTest.moc"
