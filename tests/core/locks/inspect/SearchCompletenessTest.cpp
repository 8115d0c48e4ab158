#include "core/base/Bytes.h"
#include "core/keys/Serialised.h"
#include "core/locks/alert/Metrics.h"
#include "core/locks/inspect/LockFilter.h"
#include "core/locks/inspect/discovery/KeySelector.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/InspectorFixture.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QUuid>

namespace lockscope::test {

/// Checks that a search with default options either finds every lock or reports that it is incomplete.
class SearchCompletenessTest : public QObject {
    Q_OBJECT

    static constexpr auto shedLockOwner = "ADDED:2026-01-05T03:00:00.000Z@billing-2";
    static constexpr auto redisPyToken = "0f8fad5bd9cb469fa16570867728950e";

    /// Disables CLIENT, so that NO-TOUCH is unavailable and reads update the eviction metadata on every server version.
    static QByteArrayList configureEviction(const QByteArray& policy)
    {
        return {"maxmemory 200mb", "maxmemory-policy " + policy, "rename-command CLIENT \"\""};
    }

    /// Adds `count` expiring strings whose keys are `prefix` followed by an index. If `value` is empty, each gets a
    /// distinct UUID token.
    static void addStrings(TestServer& server, const QByteArray& prefix, int count, const QByteArray& value = {})
    {
        QList<Command> commands;
        for (int index = 0; index < count; ++index) {
            const QByteArray name = prefix + QByteArray::number(index);
            const QByteArray token = QUuid::createUuidV5({}, name).toByteArray(QUuid::Id128);
            commands.append({"SET", name, value.isEmpty() ? token : value, "EX", "3600"});
        }
        server.runPipeline(commands);
    }

    static QStringList listKeys(const CliResult& run)
    {
        QStringList keys;
        for (const QJsonValue lock : run.parseJson().value("locks").toArray())
            keys += QString::fromUtf8(unwrapKey(bytesFromJson(lock["key"])));
        keys.sort();
        return keys;
    }

private slots:
    void checkFailsOnStuckLockInAnotherDatabase()
    {
        TestServer server;
        runCommands(server, "SET page x\nSELECT 3\nSET lock:report worker-1");
        const CliResult defaultRun = runCli({"locks", server.getUrl(), "--check", "--json"});
        QCOMPARE(defaultRun.exitCode, 1);
        QCOMPARE(defaultRun.parseJson().value("locks")[0]["database"], 3);

        const CliResult singleDatabaseRun = runCli({"locks", server.getUrl() + "/0", "--check"});
        QCOMPARE(singleDatabaseRun.exitCode, 0);
        VERIFY_CONTAINS(singleDatabaseRun.stdoutData, "Could be missed: the keys in database 3.");
    }

    void searchFindsEachLockTypeUnderArbitraryName_data()
    {
        QTest::addColumn<QByteArrayList>("configuration");
        QTest::newRow("sampled") << QByteArrayList();
        QTest::newRow("without sampling commands")
            << QByteArrayList{"rename-command HRANDFIELD \"\"", "rename-command GETRANGE \"\""};
        QTest::newRow("volatile-lru") << configureEviction("volatile-lru");
    }

    void searchFindsEachLockTypeUnderArbitraryName()
    {
        QFETCH(QByteArrayList, configuration);
        TestServer server(configuration);
        server.populateKeys(12'000);
        // These keys are in the same key family as the 12,000 strings.
        runCommands(server, "HSET user:a $A 1\nPEXPIRE user:a 600000\nRPUSH user:list x\nZADD user:scores 1 x\n"
                            "ZADD user:c 4102444800000 __write__ 4102444800000 "
                                + QByteArray(43, 'A') + "=\nPEXPIREAT user:c 4102444800000");
        server.runCommand({"SET", "user:b", shedLockOwner, "PX", "600000"});
        const CliResult run = runCli({"locks", server.getUrl(), "--possible", "--json"});
        QCOMPARE(listKeys(run), QStringList({"user:a", "user:b", "user:c"}));
        QCOMPARE(run.parseJson().value("complete"), true);
        QCOMPARE(run.exitCode, 0);
    }

    void searchSamplesNonLockKeysWithOneCommandEach()
    {
        constexpr int keyCount = 30'000;
        TestServer server;
        server.populateKeys(keyCount);
        const InspectorFixture inspection(server, {.isLive = false, .isUnthrottled = true});
        QCOMPARE_GE(server.getCallCount("getrange"), keyCount);
        QCOMPARE_LT(server.getCallCount("getrange"), keyCount * 3 / 2); // SCAN may return a key more than once.
        QCOMPARE(server.getCallCount("get"), 0);
        QCOMPARE_LT(server.getCallCount("type"), keyCount / 2);
    }

    void evictingServerDoesNotReadLargeValues()
    {
        TestServer server(configureEviction("allkeys-lru"));
        addStrings(server, "page:", 3000, QByteArray(2000, 'x'));
        runCommands(server, "HSET order:42 $A 1\nPEXPIRE order:42 600000");
        const CliResult run = runCli({"locks", server.getUrl(), "--json"});
        QCOMPARE(listKeys(run), QStringList{"order:42"});
        QCOMPARE(run.exitCode, 0);
        QCOMPARE(server.getCallCount("getrange") + server.getCallCount("get"), 0);
    }

    void evictingServerWithManySmallKeysIsIncomplete()
    {
        TestServer server(configureEviction("volatile-lru"));
        addStrings(server, "order:", KeySelector::defaultSampleLimit + 1, "small");
        runCommands(server, "HSET order:big $A 1\nPEXPIRE order:big 600000");
        const CliResult run = runCli({"locks", server.getUrl(), "--json"});
        QCOMPARE(listKeys(run), QStringList{"order:big"});
        QCOMPARE(run.parseJson().value("complete"), false);
        QCOMPARE(run.exitCode, 3);
        QCOMPARE(runCli({"release", server.getUrl(), "--all-of", threadB, "--yes"}).exitCode, 3);

        InspectorFixture inspection(server);
        const Timestamp firstPassTime = *inspection->getNodeStatuses().first().listedAt;
        QVERIFY(waitUntil(
            [&] { return inspection->getNodeStatuses().first().listedAt->monotonic > firstPassTime.monotonic + 2s; }));
        QCOMPARE(server.getCallCount("getrange") + server.getCallCount("get"), 0);
        const QByteArray metrics = Metrics(inspection.inspector()).formatMetrics(true, {});
        VERIFY_CONTAINS(metrics, "\nlockscope_complete 0\n");
        VERIFY_CONTAINS(metrics, "lockscope_locks{format=\"redisson\"} 1\n");
        QCOMPARE(metrics.count("lockscope_locks{"), 1);
        QCOMPARE(metrics.count("finding=\"no-expiry\""), 0);

        QCOMPARE(runCli({"locks", server.getUrl(), "--match", "order:*"}).exitCode, 0);
        QCOMPARE(runCli({"locks", server.getUrl(), "--deep"}).exitCode, 0);
    }

    void rareTokenIsPossibleLockAndSessionsAreNot_data()
    {
        QTest::addColumn<QByteArrayList>("configuration");
        QTest::newRow("by GETRANGE") << QByteArrayList();
        QTest::newRow("by STRLEN and GET") << QByteArrayList{"rename-command GETRANGE \"\""};
    }

    void rareTokenIsPossibleLockAndSessionsAreNot()
    {
        QFETCH(QByteArrayList, configuration);
        TestServer server(configuration);
        addStrings(server, "login:", 3000);
        server.runPipeline({{"SET", "send-invoices", redisPyToken, "EX", "3600"},
                            {"SET", "sync-crm", redisPyToken},
                            {"SET", "github:secret", redisPyToken}});
        QCOMPARE(listKeys(runCli({"locks", server.getUrl(), "--possible", "--json"})),
                 QStringList({"send-invoices", "sync-crm"}));
        QCOMPARE(listKeys(runCli({"locks", server.getUrl(), "--match", "send-invoices", "--json"})),
                 QStringList{"send-invoices"});

        const CliResult unclassifiedRun = runCli({"locks", server.getUrl(), "--check"});
        QCOMPARE(unclassifiedRun.exitCode, 3);
        VERIFY_CONTAINS(unclassifiedRun.stderrData, "Possible locks that never expire: sync-crm.");
        QCOMPARE(runCli({"locks", server.getUrl(), "--check", "--pattern", "sync-crm"}).exitCode, 1);
        QCOMPARE(runCli({"locks", server.getUrl(), "--check", "--mute", "sync-crm"}).exitCode, 0);
        QCOMPARE(runCli({"release", server.getUrl(), "--key", "sync-crm", "--owner", redisPyToken, "--yes"}).exitCode,
                 0);
        QCOMPARE(server.runCommand({"EXISTS", "sync-crm"}).integer, 0);
    }

    void watchDoesNotClassifyNewSessionsAsRareTokens()
    {
        TestServer server;
        addStrings(server, "login:", 500);
        QCOMPARE(listKeys(runCli({"locks", server.getUrl(), "--match", "login:*", "--possible", "--json"})).size(),
                 500);
        InspectorFixture inspection(server);
        addStrings(server, "login:new", 5);
        server.runCommand({"SET", "send-invoices", redisPyToken, "EX", "3600"});
        QVERIFY(waitUntil([&] { return inspection.isHeld("send-invoices"); }));
        QCOMPARE(inspection->getStore().counts().possibleCount, 1);
        QVERIFY(LockFilter{.terms = FilterTerm::parseTerms("send-invoices")}.isInScope(
            *inspection.findRecord("send-invoices")));
    }

    void keyFamilyExcludesVariableSuffix_data()
    {
        QTest::addColumn<QByteArray>("expected");
        QTest::newRow("shop:session:9f2c") << QByteArray("shop:session:");
        QTest::newRow("v2:17:cart") << QByteArray("v2:");
        QTest::newRow("job-17") << QByteArray("job-");
        QTest::newRow("ab12cd") << QByteArray("");
        QTest::newRow("nightly") << QByteArray("nightly");
    }

    void keyFamilyExcludesVariableSuffix()
    {
        const QByteArray key = QTest::currentDataTag();
        QTEST(lockscope::getKeyFamily(key).toByteArray(), "expected");
        QTEST(lockscope::getKeyFamily(wrapJdkString(key)).toByteArray(), "expected");
    }

    void familyCounterAppliesKeyWeight()
    {
        KeyFamilyCounter counter(1000);
        for (int index = 0; index < 30; ++index)
            counter.addKey("page:" + QByteArray::number(index), 0, 50);
        QCOMPARE(counter.takeSelection(), QByteArrayList());
        QVERIFY(counter.hasExcludedKeys());
    }

    void familyCounterTreatsManyFamiliesUnderPrefixAsCommon()
    {
        KeyFamilyCounter counter;
        for (char firstLetter = 'a'; firstLetter <= 'z'; ++firstLetter) {
            for (char secondLetter = 'a'; secondLetter <= 'z'; ++secondLetter)
                counter.addKey(QByteArray("user:") + firstLetter + secondLetter + ":login");
        }
        counter.addKey("nightly");
        QCOMPARE(counter.takeSelection(), QByteArrayList{"nightly"});
        QVERIFY(counter.hasExcludedKeys());
    }
};

LOCKSCOPE_TEST(SearchCompletenessTest)

} // namespace lockscope::test

#include "SearchCompletenessTest.moc"
