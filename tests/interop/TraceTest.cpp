#include "core/base/Platform.h"
#include "core/deployment/Deployment.h"
#include "core/locks/trace/live/LiveTraceSession.h"
#include "tests/interop/LibraryClient.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/MonitorCaptureBuilder.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QJsonArray>
#include <QRandomGenerator>

namespace lockscope::test {

/// Compares the trace with the operations that real clients report.
class TraceTest : public QObject {
    Q_OBJECT

    using Clients = std::vector<std::unique_ptr<LibraryClient>>;

    /// A live trace that has started when the constructor returns.
    struct LiveTraceFixture {
        explicit LiveTraceFixture(const Endpoint& endpoint)
            : deployment({.endpoints = {endpoint}})
            , session(deployment, deployment.profile(), {1h, true})
        {
            if (!waitUntil([this] { return session.hasStarted(); }))
                qFatal("The trace did not start");
        }

        bool waitForResult(const std::function<bool(const trace::TraceResult&)>& condition) const
        {
            return waitUntil([&] { return condition(*session.result()); }, 90s);
        }

        Deployment deployment;
        trace::LiveTraceSession session;
    };

    static QByteArray makeClientName(size_t index) { return "client-" + QByteArray::number(index); }

    /// Returns clients that have connected and completed their startup.
    static Clients startClients(const QString& driver, int clientCount, const Endpoint& endpoint,
                                const QStringList& arguments = {})
    {
        Clients clients;
        for (int i = 0; i < clientCount; ++i) {
            qputenv("CLIENT_NAME", makeClientName(i));
            clients.push_back(std::make_unique<LibraryClient>(driver, QList{endpoint}, arguments));
        }
        qunsetenv("CLIENT_NAME");
        for (const auto& client : clients) {
            if (const QByteArray response = client->sendRequest("work - 1"); response != "worked")
                qFatal("%s", response.constData());
        }
        return clients;
    }

    static QByteArray parseOwner(const QByteArray& response)
    {
        return response.startsWith("locked ") ? response.sliced(7) : "none: " + response;
    }

    static void sendLockCycle(LibraryClient& client, const QByteArray& lock, QRandomGenerator& random)
    {
        client.sendLine("lock " + lock + "\nwork - " + QByteArray::number(random.bounded(5, 60)) + "\nunlock " + lock
                        + "\nwork - " + QByteArray::number(random.bounded(20, 250)));
    }

    static qint64 countScriptRuns(TestServer& server)
    {
        static const QRegularExpression failedCallsPattern(R"(cmdstat_evalsha:.*failed_calls=(\d+))");
        return server.getCallCount("eval") + server.getCallCount("evalsha")
               - failedCallsPattern.match(server.runCommand({"INFO", "commandstats"}).bytes).captured(1).toLongLong();
    }

    static void addLibraryRows()
    {
        QTest::addColumn<QString>("driver");
        QTest::addColumn<QByteArray>("kind");
        QTest::addColumn<QByteArray>("key");
        for (const auto& [driver, kind, key] : {std::tuple("redisson3", "lock", "job"),
                                                {"redisson4", "lock", "job"},
                                                {"redisson4", "fair", "job"},
                                                {"python", "redis-py", "job"},
                                                {"python", "python-redis-lock", "lock:job"},
                                                {"go", "redsync", "job"},
                                                {"spring", "spin", "app:locks:job"},
                                                {"spring", "pub-sub", "app:locks:job"}})
            QTest::addRow("%s %s", driver, kind) << QString(driver) << QByteArray(kind) << QByteArray(key);
    }

private slots:
    void traceMatchesClientsUnderContention_data() { addLibraryRows(); }
    void traceMatchesClientsUnderContention()
    {
        QFETCH(QString, driver);
        QFETCH(QByteArray, kind);
        QFETCH(QByteArray, key);
        TestServer server;
        const Clients clients = startClients(driver, 3, server.endpoint());
        const LiveTraceFixture liveTrace(server.endpoint());
        server.runCommand({"CONFIG", "RESETSTAT"});

        QRandomGenerator random(1);
        QMap<QByteArray, qint64> expectedAcquisitions;
        const auto getRoundCount = [](size_t client) { return 6 + 2 * int(client); };
        for (size_t i = 0; i < clients.size(); ++i) {
            for (int iteration = 0; iteration < getRoundCount(i); ++iteration)
                sendLockCycle(*clients[i], kind + " job", random);
        }
        QByteArrayList owners;
        for (size_t i = 0; i < clients.size(); ++i) {
            for (int line = 0; line < 4 * getRoundCount(i); ++line) {
                const QByteArray response = clients[i]->readResponse();
                QVERIFY2(!response.startsWith("failed") && !response.startsWith("no answer"), response);
                if (response.startsWith("locked")) {
                    ++expectedAcquisitions[makeClientName(i)];
                    owners += parseOwner(response);
                }
            }
        }
        // The clients do not report their failed attempts, but the server counts every attempt.
        const bool isAcquiredByScript = driver.startsWith("redisson") || driver == "spring";
        const qint64 failedAttemptCount = isAcquiredByScript ? countScriptRuns(server) - 2 * owners.size()
                                                             : server.getCallCount("set") - owners.size();
        QCOMPARE_GT(failedAttemptCount, 0);
        const Micros endTime = Millis(QDateTime::currentMSecsSinceEpoch());
        QVERIFY(
            liveTrace.waitForResult([endTime](const trace::TraceResult& result) { return result.endTime > endTime; }));

        const trace::TraceResult result = *liveTrace.session.result();
        QCOMPARE(result.locks.size(), 1);
        const trace::LockResult lock = getLockResult(result, key);
        QCOMPARE(lock.contention.failedAttemptCount, failedAttemptCount);
        QByteArrayList tracedOwners;
        for (const trace::TimelineSpan& span : result.spans) {
            if (span.request.heldSince)
                tracedOwners += span.request.owner;
        }
        QVERIFY(std::ranges::is_permutation(tracedOwners, owners));
        QMap<QByteArray, qint64> tracedAcquisitions;
        for (const trace::Contention::ClientStatistics& clientStatistics : lock.contention.byClient)
            tracedAcquisitions[result.getClient(clientStatistics.client).name] += clientStatistics.acquisitionCount;
        QCOMPARE(tracedAcquisitions, expectedAcquisitions);
        QCOMPARE(getFindingIds(result), QByteArrayList());

        const QByteArray holder = parseOwner(clients[0]->sendRequest("lock " + kind + " job"));
        clients[1]->sendLine("lock " + kind + " job");
        QVERIFY(liveTrace.waitForResult([&](const trace::TraceResult& currentResult) {
            const trace::LockResult currentLock = getLockResult(currentResult, key);
            return getContenderOwners(currentLock.holders) == QByteArrayList{holder}
                   && formatClientLabel(currentLock.holders.first().participant.clients) == makeClientName(0)
                   && currentLock.waiters.size() == 1
                   && formatClientLabel(currentLock.waiters.first().participant.clients) == makeClientName(1);
        }));
    }

    void traceDetectsRedissonDeadlock_data()
    {
        QTest::addColumn<int>("cycleLength");
        QTest::addColumn<bool>("isCluster");
        QTest::addColumn<QByteArray>("kind");
        for (const bool isCluster : {false, true}) {
            for (const int cycleLength : {2, 3})
                QTest::addRow("%d on %s", cycleLength, isCluster ? "a Cluster" : "one server")
                    << cycleLength << isCluster << QByteArray("lock");
        }
        QTest::newRow("fair locks") << 2 << false << QByteArray("fair");
    }

    void traceDetectsRedissonDeadlock()
    {
        QFETCH(int, cycleLength);
        QFETCH(bool, isCluster);
        QFETCH(QByteArray, kind);
        const TestServer server;
        const auto cluster = isCluster ? std::make_unique<TestCluster>() : nullptr;
        const Endpoint endpoint = cluster ? cluster->endpoint() : server.endpoint();
        const Clients clients =
            startClients("redisson4", cycleLength, endpoint, isCluster ? QStringList{"cluster"} : QStringList());
        QByteArrayList keys;
        QByteArrayList owners;
        // The first lock is acquired with a fixed lease before the trace starts, so only its key identifies the holder.
        std::unique_ptr<LiveTraceFixture> liveTrace;
        for (int i = 0; i < cycleLength; ++i) {
            keys += cluster ? cluster->makeKeyOnMaster(i, "account:") : "account:" + QByteArray::number(i);
            owners += parseOwner(clients[i]->sendRequest("lock " + kind + ' ' + keys.last()));
            liveTrace = liveTrace ? std::move(liveTrace) : std::make_unique<LiveTraceFixture>(endpoint);
        }
        for (int i = 0; i < cycleLength; ++i)
            clients[i]->sendLine("lock " + kind + ' ' + keys.at((i + 1) % cycleLength));

        QVERIFY(liveTrace->waitForResult(
            [](const trace::TraceResult& result) { return getFindingIds(result) == QByteArrayList{"deadlock"}; }));
        const TraceFinding finding = liveTrace->session.result()->diagnostics.first().finding;
        QVERIFY(std::ranges::is_permutation(finding.getKeys(), keys));
        QVERIFY(std::ranges::is_permutation(finding.getOwners(), owners));
        for (const TraceFinding::Step& step : finding.steps) {
            QCOMPARE(step.otherParticipant.owner, owners.at(keys.indexOf(step.key)));
            QCOMPARE(formatClientLabel(step.otherParticipant.clients), makeClientName(keys.indexOf(step.key)));
        }
    }

    void traceDetectsReadToWriteUpgradeDeadlock()
    {
        const TestServer server;
        const Clients clients = startClients("redisson4", 1, server.endpoint());
        const LiveTraceFixture liveTrace(server.endpoint());
        const QByteArray readerOwner = parseOwner(clients[0]->sendRequest("lock read doc"));
        clients[0]->sendLine("lock write doc");
        QVERIFY(liveTrace.waitForResult(
            [](const trace::TraceResult& result) { return getFindingIds(result) == QByteArrayList{"deadlock"}; }));
        QCOMPARE(liveTrace.session.result()->diagnostics.first().finding.getOwners(), QByteArrayList{readerOwner});
    }

    /// Uses Redisson's default watchdog, and only the output of `redis-cli monitor`.
    void captureOf35SecondsDetectsExistingDeadlock()
    {
        TestServer server;
        const Clients clients = startClients("redisson4", 2, server.endpoint());
        const QByteArray firstOwner = parseOwner(clients[0]->sendRequest("lock watched x"));
        const QByteArray secondOwner = parseOwner(clients[1]->sendRequest("lock watched y"));
        clients[0]->sendLine("lock watched y");
        clients[1]->sendLine("lock watched x");
        TRY_COMPARE(server.runCommand({"PUBSUB", "CHANNELS"}).elements.size(), 2);
        QTest::qWait(2000);

        QProcess monitor;
        platform::killOnParentExit(monitor);
        monitor.start("redis-cli", {"--no-auth-warning", "-p", QString::number(server.endpoint().port), "-a",
                                    server.endpoint().password, "monitor"});
        QTest::qWait(35'000);
        monitor.kill();
        QVERIFY(monitor.waitForFinished());
        const QByteArray capture = monitor.readAllStandardOutput();
        VERIFY_NOT_CONTAINS(capture, "SUBSCRIBE");
        const QJsonValue findings = runCli({"trace", "--file", "-", "--json"}, capture).parseJson()["findings"];
        QVERIFY2(findings[0]["id"] == "deadlock" && findings[1].isUndefined(), capture);
        VERIFY_CONTAINS(findings[0]["owners"].toArray(), QString(firstOwner));
        VERIFY_CONTAINS(findings[0]["owners"].toArray(), QString(secondOwner));
    }

    /// Runs for LOCKSCOPE_SOAK_MINUTES, and for at least ten seconds.
    void healthyTrafficProducesNoFindings()
    {
        const Millis duration = std::max<Millis>(1min * qEnvironmentVariableIntValue("LOCKSCOPE_SOAK_MINUTES"), 10s);
        const TestServer server;
        std::vector<std::pair<std::unique_ptr<LibraryClient>, QByteArray>> pollers;
        for (const auto& [driver, kind] : {std::pair("python", "redis-py"),
                                           {"python", "python-redis-lock"},
                                           {"go", "redsync"},
                                           {"spring", "spin"}}) {
            for (auto& client : startClients(driver, 2, server.endpoint()))
                pollers.emplace_back(std::move(client), kind + QByteArray(" job-") + kind);
        }
        LibraryClient redisson("redisson4", {server.endpoint()}, {"traffic", QString::number(duration / 1s)});
        QCOMPARE(redisson.readResponse(), "started");
        const LiveTraceFixture liveTrace(server.endpoint());

        QRandomGenerator random(2);
        for (const QDeadlineTimer endTime(duration); !endTime.hasExpired();) {
            for (const auto& [client, lock] : pollers)
                sendLockCycle(*client, lock, random);
            for (int line = 0; line < 4; ++line) {
                for (const auto& [client, lock] : pollers)
                    QVERIFY(!client->readResponse().startsWith("failed"));
            }
            const trace::TraceResult& result = *liveTrace.session.result();
            QVERIFY2(result.diagnostics.isEmpty(),
                     qPrintable(result.diagnostics.value(0).finding.steps.isEmpty()
                                    ? ""
                                    : result.diagnostics.first().finding.buildText().joinSentences()));
        }
        qint64 acquisitionCount = 0;
        qint64 failedAttemptCount = 0;
        for (const trace::LockResult& lock : liveTrace.session.result()->locks) {
            acquisitionCount += lock.contention.acquisitionCount;
            failedAttemptCount += lock.contention.failedAttemptCount;
        }
        QCOMPARE(liveTrace.session.stage(), trace::TraceSession::Stage::Running);
        QCOMPARE(liveTrace.session.result()->locks.size(), 8);
        qInfo() << acquisitionCount << "acquisitions and" << failedAttemptCount << "failed attempts";
    }
};

LOCKSCOPE_TEST(TraceTest)

} // namespace lockscope::test

#include "TraceTest.moc"
