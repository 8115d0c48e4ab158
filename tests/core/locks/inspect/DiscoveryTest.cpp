#include "core/locks/inspect/discovery/KeySelector.h"
#include "core/locks/inspect/discovery/Prefixes.h"
#include "core/locks/inspect/discovery/ScanCursors.h"
#include "core/locks/report/CoverageWarnings.h"
#include "core/locks/report/SearchSummary.h"
#include "tests/support/Assertions.h"
#include "tests/support/InspectorFixture.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

class DiscoveryTest : public QObject {
    Q_OBJECT

    static constexpr auto owner = "11111111-1111-4111-8111-111111111111:41";
    static constexpr auto token = "ADDED:2026-01-05T03:00:00.000Z@billing-2"; // The value format of ShedLock.

private slots:
    void searchFindsLocksByStructureAndByName()
    {
        TestServer server;
        const QByteArray binaryKey("lock:\xff\0\n", 8);
        server.runPipeline({{"HSET", "order:42", owner, "3"},
                            {"SET", "lock:report", "1"},
                            {"SET", "주문:락", "a", "PX", "600000"},
                            {"SET", "库存锁", "b", "PX", "600000"},
                            {"SET", binaryKey, "c", "PX", "600000"},
                            {"SET", "clock", "12"},
                            {"SET", "blocklist:7", "1"},
                            {"XADD", "lock:stream", "*", "a", "b"}});
        InspectorFixture inspection(server);
        for (const QByteArray& key : QByteArrayList{"order:42", "lock:report", "주문:락", "库存锁", binaryKey})
            QVERIFY2(inspection.isHeld(key), key);
        QCOMPARE(inspection->getStore().records().size(), 5);
        QCOMPARE(inspection.findRecord("order:42")->getState().holders.first().count, 3);
        QCOMPARE(inspection.getFindingIds("lock:report"), {"no-expiry"});
        QCOMPARE(inspection->getNodeStatuses().first().coverage, Coverage::All);
        QVERIFY(inspection->isComplete());
    }

    void searchDoesNotReadOversizedKeys_data()
    {
        QTest::addColumn<QByteArrayList>("configuration");
        QTest::newRow("by MEMORY USAGE") << QByteArrayList();
        QTest::newRow("without MEMORY") << QByteArrayList{"rename-command MEMORY \"\""};
    }

    void searchDoesNotReadOversizedKeys()
    {
        QFETCH(QByteArrayList, configuration);
        TestServer server(configuration);
        Command largeHashCommand{"HSET", "lock:crowd"};
        for (int i = 0; i <= KeySnapshot::maxMembers; ++i)
            largeHashCommand << QByteArray::number(i) << "1";
        server.runPipeline({largeHashCommand, {"SET", "lock:blob", QByteArray(KeySnapshot::maxValueSize + 1, 'x')}});
        const InspectorFixture inspection(server, {.isLive = false});
        QVERIFY(!inspection.findRecord("lock:crowd"));
        QVERIFY(!inspection.findRecord("lock:blob"));
        QCOMPARE(server.getCallCount("get") + server.getCallCount("hgetall"), 0);
    }

    void searchUsesNamesOnlyWhenReadsAffectEviction()
    {
        TestServer server({"maxmemory 100mb", "maxmemory-policy allkeys-lru", "rename-command CLIENT \"\""});
        server.runPipeline(
            {{"HSET", "order:42", owner, "1"}, {"SET", "lock:a", "t", "PX", "600000"}, {"SET", "page", "x"}});
        for (int i = 0; i < KeySelector::defaultSampleLimit; ++i)
            server.runCommand({"HSET", "order:data" + QByteArray::number(i), "total", "3"});
        InspectorFixture inspection(server, {.isLive = false});
        QVERIFY(inspection.isHeld("lock:a"));
        QVERIFY(!inspection.isHeld("order:42"));
        QCOMPARE(server.getCallCount("get") + server.getCallCount("hgetall"), 1);
        VERIFY_CONTAINS(listCoverageWarnings(inspection.inspector()).join(' '), "not every key was examined");

        inspection->setSearch({.isDeep = true});
        TRY_COMPARE(inspection->getNodeStatuses().first().coverage, Coverage::All);
        QVERIFY(inspection.isHeld("order:42"));
    }

    void exactKeySkipsScanAndSearchIsCancellable()
    {
        TestServer server;
        server.populateKeys(20'000);
        server.runCommand({"SET", "sync:42", token, "PX", "600000"});

        const InspectorFixture exactKeyInspection(server, {.matchPatterns = {"sync:42"}, .isLive = false});
        QVERIFY(exactKeyInspection.isHeld("sync:42"));
        QCOMPARE(server.getCallCount("scan"), 0);

        InspectorFixture inspection(server);
        inspection->restartSearch();
        QVERIFY(waitUntil([&] { return inspection->getNodeStatuses().first().progress.has_value(); }));
        inspection->cancelSearch();
        QVERIFY(!inspection->isComplete());
        VERIFY_CONTAINS(listCoverageWarnings(inspection.inspector()).first(), "cancelled");
    }

    void multipleGlobsRestrictSearch()
    {
        TestServer server;
        server.runPipeline(
            {{"HSET", "order:1", owner, "1"}, {"HSET", "cart:1", owner, "1"}, {"HSET", "mail:1", owner, "1"}});
        InspectorFixture inspection(server, {.matchPatterns = {"order:*", "c?rt:*"}});
        QVERIFY(inspection.isHeld("order:1"));
        QVERIFY(inspection.isHeld("cart:1"));
        QVERIFY(!inspection.isHeld("mail:1"));
        QCOMPARE(inspection->getNodeStatuses().first().coverage, Coverage::Match);
    }

    void globFindsFairQueueWithoutLockKey()
    {
        TestServer server;
        server.runPipeline({{"RPUSH", "redisson_lock_queue:{lock:job}", owner},
                            {"ZADD", "redisson_lock_timeout:{lock:job}", "4102444800000", owner}});
        QVERIFY(InspectorFixture(server, {.matchPatterns = {"lock:*"}}).isHeld("lock:job"));
    }

    void lockRelatedSettingsAreNotCertainLocks()
    {
        TestServer server;
        server.runPipeline({{"SET", "config:lock_timeout", "30s"},
                            {"SET", "user:7:lock_reason", "fraud"},
                            {"HSET", "smart_lock:9", "battery", "87"}});
        QCOMPARE(InspectorFixture(server)->getStore().counts().certainCount, 0);
    }

    void singleSearchFinishesWhileLeasesKeepExpiring()
    {
        TestServer server;
        QList<Command> commands;
        for (int i = 1; i <= 6000; ++i)
            commands.append({"SET", "lock:" + QByteArray::number(i), "tok", "PX", QByteArray::number(i * 15)});
        server.runPipeline(commands);
        TestProxy proxy(server.endpoint());
        proxy.delayReplies(20ms);
        InspectorFixture inspection(Profile{.endpoints = {proxy.endpoint()}}, {.isLive = false});
        QVERIFY(inspection.isHeld("lock:6000"));
    }

    void serverListedTwiceIsSearchedOnce()
    {
        TestServer server;
        server.runCommand({"SET", "lock:a", "tok"});
        const TestProxy alias(server.endpoint());
        InspectorFixture inspection(Profile{.endpoints = {server.endpoint(), alias.endpoint()}}, {.isLive = false});
        QCOMPARE(inspection->getStore().counts().certainCount, 1);
        QVERIFY(inspection->isComplete());
    }

    void trackingReportsNewLockUnderKnownPrefix()
    {
        TestServer server;
        server.runCommand({"HSET", "order:1", owner, "1"});
        InspectorFixture inspection(server);
        // With SCAN denied, only a client-tracking invalidation can reveal a new key.
        server.runCommand({"ACL", "SETUSER", "default", "-scan"});
        int orderNumber = 1;
        QVERIFY(waitUntil([&] {
            server.runCommand({"HSET", "order:" + QByteArray::number(++orderNumber), owner, "1"});
            return waitUntil([&] { return inspection.isHeld("order:" + QByteArray::number(orderNumber)); }, 500ms);
        }));
        QVERIFY(inspection->getNodeStatuses().first().hasKeyTracking());
        QCOMPARE(server.getCallCount("config|set") + server.getCallCount("config"), 0);
    }

    void inspectorPollsWhenTrackingIsDenied()
    {
        TestServer server({"rename-command CLIENT \"\""});
        InspectorFixture inspection(server);
        server.runCommand({"SET", "lock:a", "t", "PX", "600000"});
        QVERIFY(waitUntil([&] { return inspection.isHeld("lock:a"); }));
        server.runCommand({"DEL", "lock:a"});
        QVERIFY(waitUntil([&] { return !inspection.isHeld("lock:a"); }));
        VERIFY_CONTAINS(formatTrafficStatus(inspection.inspector()), "changes are polled");
        VERIFY_CONTAINS(listCoverageWarnings(inspection.inspector()).first(), "+client|tracking");
    }

    void flushAllEndsEveryLock()
    {
        TestServer server;
        server.runCommand({"SET", "lock:a", "t", "PX", "600000"});
        const InspectorFixture inspection(server);
        server.runCommand({"FLUSHALL"});
        QVERIFY(waitUntil([&] { return !inspection.isHeld("lock:a"); }));
    }

    void inspectorSendsNoWriteOrExpensiveCommand()
    {
        TestServer server;
        server.runPipeline({{"HSET", "order:42", owner, "1"}, {"SET", "lock:a", "t", "PX", "600000"}});
        const TestProxy proxy(server.endpoint());
        const InspectorFixture inspection(Profile{.endpoints = {proxy.endpoint()}});
        QVERIFY(inspection.isHeld("order:42"));
        for (const char* commandName : {"KEYS", "MONITOR", "SET", "DEBUG", "EVAL", "EVAL_RO", "SCRIPT"})
            QVERIFY2(!proxy.requests().contains("\r\n" + QByteArray(commandName) + "\r\n"), commandName);
    }

    void twoCursorsCoverAllBucketsForAnyCursorScheme()
    {
        // Each shard has 64 buckets. A proxy stores the shard index in the low or high bits of the cursor. Some servers
        // use sequential cursors.
        const auto reverseBits = [](int index) {
            int result = 0;
            for (int bit = 0; bit < 6; ++bit)
                result = result * 2 + (index >> bit & 1);
            return result;
        };
        const QList<std::pair<int, std::function<int(int)>>> schemes{
            {64, reverseBits},
            {64, [](int index) { return index; }},
            {64, [](int index) { return 2 * index; }},
            {256, [&](int index) { return reverseBits(index % 64) * 4 + index / 64; }},
            {192, [&](int index) { return reverseBits(index % 64) * 3 + index / 64; }},
            {256, [&](int index) { return reverseBits(index % 64) + index / 64 * 1024; }},
        };
        for (int schemeIndex = 0; const auto& [bucketCount, getCursor] : schemes) {
            QList<int> cursorOrder;
            for (int index = 0; index < bucketCount; ++index)
                cursorOrder += getCursor(index);
            ScanCursors cursors(true);
            QSet<int> visitedCursors;
            int iterationCount = 0;
            for (; !cursors.isFinished() && iterationCount < 2 * bucketCount; ++iterationCount) {
                for (const ScanCursors::Traversal traversal : {ScanCursors::First, ScanCursors::Second}) {
                    if (const auto cursor = cursors.takeCursor(traversal)) {
                        visitedCursors += cursor->toInt();
                        cursors.advanceCursor(
                            traversal, QByteArray::number(cursorOrder.value(cursorOrder.indexOf(cursor->toInt()) + 1)));
                    }
                }
            }
            QVERIFY2(cursors.isFinished() && visitedCursors.contains(QSet(cursorOrder.begin(), cursorOrder.end())),
                     QByteArray::number(schemeIndex));
            QVERIFY(schemeIndex++ > 0 || iterationCount < 45);
        }
    }

    void scanOfLargeDatabaseFindsEveryLock()
    {
        TestServer server;
        server.populateKeys(200'001);
        QList<Command> commands;
        for (int i = 0; i < 3000; ++i)
            commands.append({"SET", "lock:" + QByteArray::number(i), "tok", "PX", "600000"});
        server.runPipeline(commands);
        QCOMPARE(
            InspectorFixture(server, {.matchPatterns = {"lock:*"}, .isLive = false})->getStore().counts().certainCount,
            3000);
    }

    void keyPrefixesAreDerivedMergedAndLimited()
    {
        QCOMPARE(getGroupPrefix("lock:invoice:8812"), "lock:invoice:");
        QCOMPARE(getGroupPrefix("bull:mail:17:lock"), "bull:mail:");
        QCOMPARE(getGroupPrefix("order-17"), "order-");
        QCOMPARE(getGroupPrefix("job"), "job");
        QCOMPARE(getTrackingPrefix("lock:invoice:8812"), "lock:");
        QCOMPARE(getTrackingPrefix("shop:order:42"), "shop:order:");

        QByteArrayList selectedPrefixes;
        for (const char* prefix : {"", "a:b:", "a:c:", "a:", "a:d:"})
            addPrefix(selectedPrefixes, prefix);
        QCOMPARE(selectedPrefixes, {"a:"});
        for (int i = 0; i < 40; ++i)
            addPrefix(selectedPrefixes, QByteArray::number(i) + ':');
        QCOMPARE(selectedPrefixes.size(), 16);
    }
};

LOCKSCOPE_TEST(DiscoveryTest)

} // namespace lockscope::test

#include "DiscoveryTest.moc"
