#include "core/demo/Sandbox.h"

#include "core/demo/Worker.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QSignalSpy>

namespace lockscope::test {

class SandboxTest : public QObject {
    Q_OBJECT

    static Reply sendCommand(const Sandbox& sandbox, int nodeIndex, const Command& command)
    {
        Connection connection(sandbox.getProfile().endpoints.at(nodeIndex), {.access = Access::ReadWrite});
        return awaitCallback<Result<Reply>>([&](const auto& callback) { connection.send(command, callback); })
            .value_or(Reply());
    }

private slots:
    void waiterSubscribesAndAcquiresAfterRelease()
    {
        Sandbox sandbox;
        QVERIFY(waitUntil([&] { return sandbox.isReady(); }));
        const QByteArray key = "lock:invoice:8812";
        const QByteArray channel = "redisson_lock__channel:{" + key + '}';
        const auto countWaiters = [&] { return sendCommand(sandbox, 4, {"PUBSUB", "NUMSUB", channel})[1].integer; };
        TRY_COMPARE(countWaiters(), 2);
        QCOMPARE(sendCommand(sandbox, 0, {"PTTL", "lock:nightly-report"}).integer, -1);

        const QByteArray leakedOwner = sendCommand(sandbox, 0, {"HKEYS", key})[0].bytes;
        for (int nodeIndex = 0; nodeIndex < Sandbox::nodeCount; ++nodeIndex)
            sendCommand(sandbox, nodeIndex, {"DEL", key});
        sendCommand(sandbox, 0, {"PUBLISH", channel, "0"});
        TRY_COMPARE(countWaiters(), 1);
        QCOMPARE_NE(sendCommand(sandbox, 0, {"HKEYS", key})[0].bytes, leakedOwner);
    }

    void restartedNodeIsUsedAgain()
    {
        Sandbox sandbox;
        const QSignalSpy readySpy(&sandbox, &Sandbox::ready);
        const QSignalSpy failedSpy(&sandbox, &Sandbox::failed);
        QVERIFY(waitUntil([&] { return sandbox.isReady(); }));
        sandbox.stopNode(2);
        QVERIFY(!sandbox.isNodeRunning(2));
        QVERIFY(sendCommand(sandbox, 2, {"PING"}).isNil());

        sandbox.startNode(2);
        TRY_COMPARE(sendCommand(sandbox, 2, {"EXISTS", "lock:stock:sku-551"}).integer, 1);
        QCOMPARE(readySpy.size(), 1);
        QCOMPARE(failedSpy.size(), 0);
    }

    void healthyWorkersAllAcquireLock()
    {
        TestServer server;
        QObject clientParent;
        QList<Worker*> workers;
        for (int i = 0; i < 3; ++i) {
            WorkerConfig config = makeRedissonConfig("job", 3s, 10ms);
            config.idleDuration = 50ms;
            config.reentrancyDepth = 2;
            workers.append(new Worker(connectToMasters({server.endpoint()}, &clientParent), config, &clientParent));
        }
        QVERIFY(waitUntil([&] {
            return std::ranges::all_of(workers, [](Worker* worker) { return worker->completedCycleCount() >= 3; });
        }));
    }

    void serverRequiresPassword()
    {
        TestServer server;
        Endpoint anonymousEndpoint = server.endpoint();
        anonymousEndpoint.password.clear();
        Connection connection(anonymousEndpoint);
        TRY_COMPARE(connection.state(), Connection::State::Denied);
    }

    void missingServerExecutableIsReported()
    {
        const QByteArray previousServerPath = qgetenv("LOCKSCOPE_REDIS_SERVER");
        qputenv("LOCKSCOPE_REDIS_SERVER", "/nonexistent/redis-server");
        Sandbox sandbox;
        previousServerPath.isEmpty() ? qunsetenv("LOCKSCOPE_REDIS_SERVER")
                                     : qputenv("LOCKSCOPE_REDIS_SERVER", previousServerPath);
        const QSignalSpy failedSpy(&sandbox, &Sandbox::failed);
        QVERIFY(waitUntil([&] { return !failedSpy.isEmpty(); }));
        VERIFY_CONTAINS(failedSpy.first().first().toString(), "install it");
    }
};

LOCKSCOPE_TEST(SandboxTest)

} // namespace lockscope::test

#include "SandboxTest.moc"
