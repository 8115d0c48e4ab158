#include "core/locks/inspect/discovery/KeySelector.h"
#include "core/locks/inspect/discovery/ScanThrottle.h"
#include "core/locks/report/CoverageWarnings.h"
#include "core/locks/report/LockFormatting.h"
#include "core/locks/report/SearchSummary.h"
#include "tests/support/Assertions.h"
#include "tests/support/InspectorFixture.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

/// Tests the discovery of locks whose key names do not suggest a lock, with default options and in databases of any
/// size.
class ArbitraryKeyNameTest : public QObject {
    Q_OBJECT

    const QByteArrayList m_evictionConfiguration{"maxmemory 100mb", "maxmemory-policy allkeys-lru",
                                                 "rename-command CLIENT \"\""};

    /// Adds enough hashes to the key family of the locks to exceed the sampling limit of an evicting server.
    static void addSmallHashes(TestServer& server)
    {
        QList<Command> commands;
        for (int i = 0; i < KeySelector::defaultSampleLimit; ++i) {
            const QByteArray key = "account:data" + QByteArray::number(i);
            commands << Command{"HSET", key, "name", "Ada"} << Command{"EXPIRE", key, "3600"};
        }
        server.runPipeline(commands);
    }

private slots:
    void searchExaminesEveryKeyOfLargeDatabase()
    {
        TestServer server;
        server.populateKeys(200'001);
        runCommands(server, "HSET account:1 $A 1\nHSET catalogue mode read $A 1 $B 1\nHSET job:7 pod-3:12 2\n"
                            "HSET customer:1 name Ada\nSET nightly ADDED:2026-01-05T03:00:00.000Z@billing-2 EX 600");
        InspectorFixture inspection(server, {.isLive = false, .isUnthrottled = true});
        for (const char* key : {"account:1", "catalogue", "nightly"})
            QVERIFY2(inspection.isHeld(key), key);
        QCOMPARE(inspection.isHeld("job:7"),
                 InspectorFixture(server, {.matchPatterns = {"job:7"}, .isLive = false}).isHeld("job:7"));
        QVERIFY(!inspection.findRecord("customer:1"));
        QCOMPARE(inspection->getNodeStatuses().first().coverage, Coverage::All);
        QVERIFY(inspection->isComplete());
    }

    void lockWithWaiterIsFoundWithoutScan_data()
    {
        QTest::addColumn<QByteArray>("key");
        QTest::addColumn<QByteArray>("fields");
        QTest::addColumn<QByteArray>("channel");
        const auto addRow = [](const char* name, const char* key, const char* fields, const char* channel) {
            QTest::newRow(name) << QByteArray(key) << QByteArray(fields) << QByteArray(channel);
        };
        addRow("plain", "account:1", "$A 1", "redisson_lock__channel:{account:1}");
        addRow("with a hash tag", "{shop}:cart", "$A 1", "redisson_lock__channel:{shop}:cart");
        addRow("read and write", "catalogue", "mode read $A 1", "redisson_rwlock:{catalogue}");
    }

    void lockWithWaiterIsFoundWithoutScan()
    {
        QFETCH(QByteArray, key);
        QFETCH(QByteArray, fields);
        QFETCH(QByteArray, channel);
        TestServer server;
        runCommands(server, "HSET " + key + ' ' + fields);
        const ChannelListener waiter(server.endpoint(), channel);
        TestProxy proxy(server.endpoint());
        proxy.dropRequests("SCAN");

        Deployment deployment({.endpoints = {proxy.endpoint()}});
        const Inspector inspector(deployment);
        QVERIFY(waitUntil([&] { return inspector.getStore().findRecord({key}) != nullptr; }));
        QCOMPARE(inspector.getStore().findRecord({key})->getState().waiterCount, 1);
        QCOMPARE(server.getCallCount("scan"), 0);
        QVERIFY(!inspector.isComplete());
    }

    void lruServerReadsOnlyKeysWithWaiters()
    {
        TestServer server(m_evictionConfiguration);
        runCommands(server, "HSET account:1 $A 1\nHSET account:2 $B 1");
        addSmallHashes(server);
        InspectorFixture inspection(server);
        const SearchSummary summary = buildSearchSummary(inspection.inspector());
        QCOMPARE(summary.headline, "None found, but the search was partial");
        QCOMPARE(summary.coverageGaps, {"locks under other names"});

        const ChannelListener waiter(server.endpoint(), "redisson_lock__channel:{account:1}");
        QVERIFY(waitUntil([&] { return inspection.isHeld("account:1"); }));
        QVERIFY(!inspection.findRecord("account:2"));
        QCOMPARE(server.getCallCount("hrandfield"), 0);
        QCOMPARE(describeEvent(inspection.getEvents(Event::Kind::Present).value(0)).section(" by ", 0, 0),
                 "Already held");
    }

    void keysAreReadWhenEvictionPolicyIgnoresAccess_data()
    {
        QTest::addColumn<bool>("isHarmless");
        for (const char* policy : {"noeviction", "volatile-ttl", "volatile-random", "allkeys-random"})
            QTest::newRow(policy) << true;
        for (const char* policy : {"volatile-lru", "allkeys-lfu"})
            QTest::newRow(policy) << false;
    }

    void keysAreReadWhenEvictionPolicyIgnoresAccess()
    {
        TestServer server(m_evictionConfiguration);
        server.runCommand({"CONFIG", "SET", "maxmemory-policy", QTest::currentDataTag()});
        runCommands(server, "HSET account:1 $A 1\nPEXPIRE account:1 600000");
        addSmallHashes(server);
        QTEST(InspectorFixture(server, {.isLive = false}).isHeld("account:1"), "isHarmless");
    }

    void laterPassReadsOnlyNewKeysAndFindsNewPrefix()
    {
        constexpr int keyCount = 10'000;
        TestServer server;
        server.populateKeys(keyCount);
        InspectorFixture inspection(server);
        server.runCommand({"CONFIG", "RESETSTAT"});
        for (int i = 0; i < 20; ++i)
            runCommands(server, "HSET refund:" + QByteArray::number(i) + " $A 1");
        TRY_COMPARE(inspection->getStore().counts().certainCount, 20);
        QCOMPARE_LT(server.getCallCount("type") + server.getCallCount("getrange"), keyCount / 2);
    }

    void restartedSearchExaminesEveryKey()
    {
        TestServer server;
        server.populateKeys(10'000);
        InspectorFixture inspection(server);
        runCommands(server, "DEL user:7\nHSET user:7 $A 1");
        inspection->restartSearch();
        QVERIFY(!inspection->isInitialScanDone());
        QVERIFY(waitUntil([&] { return inspection->isInitialScanDone(); }));
        QVERIFY(inspection.isHeld("user:7"));
    }

    void throttledPassUsesHalfOfServerIdleTime()
    {
        QCOMPARE(computeThrottledDelay(10ms, 10ms, 0), 10ms);
        QCOMPARE(computeThrottledDelay(10ms, 10ms, 0.5), 30ms);
        QCOMPARE(computeThrottledDelay(10ms, 50ms, 0.5),
                 0ms); // The network latency already exceeds the required delay.
        QCOMPARE(computeThrottledDelay(10ms, 10ms, 1), 490ms);
    }
};

LOCKSCOPE_TEST(ArbitraryKeyNameTest)

} // namespace lockscope::test

#include "ArbitraryKeyNameTest.moc"
