#include "tests/support/Assertions.h"
#include "tests/support/MalformedReplyServer.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestSentinel.h"
#include "tests/ui/connections/ConnectedWindow.h"
#include "ui/common/Banner.h"

#include <QPlainTextEdit>
#include <QPushButton>

namespace lockscope::test {

/// Tests the lock table of the main window during failovers and faults.
class DeployedWindowTest : public QObject {
    Q_OBJECT

private slots:
    void rowsBecomeStaleAndRecover()
    {
        TestNode healthyNode;
        TestNode faultyNode({"lua-time-limit 10"});
        TestProxy proxy(faultyNode.endpoint());
        const MalformedReplyServer malformedServer("HTTP/1.1 200 OK\r\n", "x");
        healthyNode.runCommand({"SET", "lock:healthy", "worker-1"});
        faultyNode.runCommand({"SET", "lock:sick", "worker-1"});
        faultyNode.runCommand({"SAVE"});
        Endpoint shortTimeoutEndpoint = proxy.endpoint();
        shortTimeoutEndpoint.replyTimeout = 1s;
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {healthyNode.endpoint(), shortTimeoutEndpoint, malformedServer.endpoint()}});
        QVERIFY(fixture.waitForLiveRow("lock:healthy"));
        QVERIFY(fixture.waitForLiveRow("lock:sick"));

        faultyNode.suspendProcess();
        QVERIFY(fixture.waitForStaleRow("lock:sick"));
        healthyNode.runCommand({"SET", "lock:meanwhile", "worker-2"});
        QVERIFY(fixture.waitForLiveRow("lock:meanwhile"));
        faultyNode.resumeProcess();
        QVERIFY(fixture.waitForLiveRow("lock:sick"));

        faultyNode.kill();
        QVERIFY(fixture.waitForStaleRow("lock:sick"));
        faultyNode.restart();
        QVERIFY(fixture.waitForLiveRow("lock:sick"));

        Connection loopingClient(faultyNode.endpoint(), {.access = Access::ReadWrite});
        loopingClient.send({"EVAL", "while true do end", "0"}, {}, Connection::noTimeout);
        QVERIFY(fixture.waitForStaleRow("lock:sick"));
        Connection scriptKillClient(faultyNode.endpoint(), {.access = Access::ReadWrite});
        scriptKillClient.send({"SCRIPT", "KILL"}, {});
        QVERIFY(fixture.waitForLiveRow("lock:sick"));

        proxy.truncateReplyTo("PTTL", 1);
        faultyNode.runCommand({"SET", "lock:later", "worker-3"});
        QVERIFY(fixture.waitForLiveRow("lock:later"));
        QVERIFY(fixture.waitForLiveRow("lock:sick"));
        QVERIFY(fixture.waitForLiveRow("lock:healthy"));
    }

    void tableTracksClusterReshardingFailoverAndOutage()
    {
        TestCluster cluster;
        TestNode& replica = cluster.addReplica(1);
        const QByteArray migratedKey = cluster.makeKeyOnMaster(0);
        const QByteArray failoverKey = cluster.makeKeyOnMaster(1);
        for (const QByteArray& key : {migratedKey, failoverKey})
            cluster.runCommand(key, {"SET", key, "worker-1"});
        cluster.getNode(1).runCommand({"WAIT", "1", "20000"});
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {cluster.endpoint()}});
        QVERIFY(fixture.waitForLiveRow(migratedKey));
        QVERIFY(fixture.waitForLiveRow(failoverKey));

        cluster.startSlotMigration(migratedKey, 2);
        cluster.finishSlotMigration(migratedKey, 2);
        QVERIFY(fixture.waitForLiveRow(migratedKey, cluster.getNode(2).getAddress()));

        cluster.getNode(1).kill();
        QVERIFY(fixture.waitForLiveRow(failoverKey, replica.getAddress()));

        replica.suspendProcess(); // The remaining nodes now reply with CLUSTERDOWN.
        QVERIFY(fixture.waitForStaleRow(failoverKey));
        QVERIFY(fixture.waitForStaleRow(migratedKey));
        replica.resumeProcess();
        QVERIFY(fixture.waitForLiveRow(failoverKey));
        QVERIFY(fixture.waitForLiveRow(migratedKey));
    }

    void tableTracksSentinelFailover()
    {
        TestSentinel sentinelGroup;
        sentinelGroup.master.runCommand({"SET", "lock:a", "worker-1"});
        sentinelGroup.master.runCommand({"WAIT", "1", "20000"});
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {sentinelGroup.endpoint()}});
        QVERIFY(fixture.waitForLiveRow("lock:a", sentinelGroup.master.getAddress()));
        sentinelGroup.master.kill();
        QVERIFY(fixture.waitForLiveRow("lock:a", sentinelGroup.replica->getAddress()));
    }

    void unreachableAnnouncedAddressIsReportedAndMapped()
    {
        TestCluster cluster(2, {"cluster-node-timeout 30000"});
        const QByteArray key = cluster.makeKeyOnMaster(1);
        cluster.runCommand(key, {"SET", key, "worker-1"});
        const QByteArray port = QByteArray::number(findUnusedPort());
        cluster.getNode(1).runCommand({"CONFIG", "SET", "cluster-announce-port", port});
        cluster.getNode(1).runCommand({"CLUSTER", "MEET", "127.0.0.1", cluster.getNode(0).getPort()});
        TRY_VERIFY_CONTAINS(cluster.getNode(0).runCommand({"CLUSTER", "NODES"}).bytes, ':' + port + '@');
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {cluster.endpoint()}});
        const QString announcedAddress = "127.0.0.1:" + port;
        TRY_VERIFY_CONTAINS(fixture.findWidget<Banner>("warnings")->getText(), announcedAddress);

        fixture.findWidget<QAction>("editConnection")->trigger();
        const QDialog* dialog = fixture.waitForDialog("connectionsDialog");
        auto* addressMapEdit = dialog->findChild<QPlainTextEdit*>("addressMap");
        QVERIFY(addressMapEdit->isVisible());
        VERIFY_STARTS_WITH(addressMapEdit->toPlainText(), announcedAddress + u'=');
        addressMapEdit->setPlainText(announcedAddress + u'=' + cluster.getNode(1).getAddress());
        dialog->findChild<QPushButton*>("connectButton")->click();
        QVERIFY(fixture.waitForLiveRow(key));
    }
};

LOCKSCOPE_TEST(DeployedWindowTest)

} // namespace lockscope::test

#include "DeployedWindowTest.moc"
