#include "core/locks/inspect/discovery/KeySelector.h"
#include "core/locks/report/CoverageWarnings.h"
#include "core/locks/report/LockFormatting.h"
#include "core/locks/report/SearchSummary.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/InspectorFixture.h"
#include "tests/support/Paths.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace lockscope::test {

/// Checks that a lock that could not be observed is never reported as absent.
class IncompleteCoverageTest : public QObject {
    Q_OBJECT

    static Profile createRestrictedProfile(TestServer& server, const QByteArray& aclRules)
    {
        runCommands(server, "ACL SETUSER watcher on >secret +@all allchannels " + aclRules);
        Endpoint endpoint = server.endpoint();
        endpoint.user = "watcher";
        endpoint.password = "secret";
        return {.endpoints = {endpoint}};
    }

    /// Returns a command that writes a value just above the size limit to `key`. `commandName` is SET, HSET or ZADD.
    static Command makeOversizedWrite(const QByteArray& commandName, const QByteArray& key)
    {
        if (commandName == "SET")
            return {commandName, key, QByteArray(KeySnapshot::maxValueSize + 1, 'x')};
        Command command{commandName, key};
        for (int i = 0; i <= KeySnapshot::maxMembers; ++i)
            command << QByteArray::number(i) << QByteArray::number(i);
        return command;
    }

private slots:
    void otherDatabasesAreReportedAndSearchedOnRequest()
    {
        TestServer server;
        runCommands(server, "SET page x\nSELECT 3\nHSET order:42 $A 1\nPEXPIRE order:42 600000\n"
                            "SELECT 5\nHSET order:42 $B 1\nPEXPIRE order:42 600000");
        const CliResult singleDatabaseRun = runCli({"locks", server.getUrl() + "/0"});
        QCOMPARE(singleDatabaseRun.exitCode, 0);
        QVERIFY2(singleDatabaseRun.stdoutData.startsWith("0 locks; every key examined, database 0, as of "),
                 singleDatabaseRun.stdoutData);
        VERIFY_ENDS_WITH(singleDatabaseRun.stdoutData, "Could be missed: the keys in databases 3, 5.\n");
        VERIFY_CONTAINS(singleDatabaseRun.stderrData, "--all-databases");
        QCOMPARE(runCli({"locks", server.getUrl() + "/0", "--json"}).parseJson()["nodes"][0]["other_databases"],
                 QJsonArray({3, 5}));

        const QJsonValue allDatabasesJson =
            runCli({"locks", server.getUrl() + "/0", "--all-databases", "--json"}).parseJson();
        QCOMPARE(allDatabasesJson["complete"], true);
        QCOMPARE(allDatabasesJson["nodes"][0]["other_databases"], QJsonArray());
        QCOMPARE(allDatabasesJson["locks"].toArray().size(), 2);
        QCOMPARE(allDatabasesJson["locks"][0]["database"], 3);
        QCOMPARE(allDatabasesJson["locks"][1]["database"], 5);
        QCOMPARE(allDatabasesJson["locks"][1]["holders"][0]["owner"], QString(threadB));

        const QByteArray table = runCli({"locks", server.getUrl()}).stdoutData;
        QVERIFY2(table.contains("order:42  3 ") && table.contains("2 locks; every key examined, databases 0, 3, 5,"),
                 table);
        const QByteArray watchOutput = runCli({"watch", server.getUrl(), "--for", "0.1"}).stdoutData;
        QVERIFY2(watchOutput.contains("order:42 (database 5)"), watchOutput);
    }

    void databasePopulatedAfterStartIsSearched()
    {
        TestServer server;
        InspectorFixture inspection(server);
        QCOMPARE(buildSearchSummary(inspection.inspector()).headline, "0 locks");
        runCommands(server, "SELECT 9\nHSET order:42 $A 1");
        TRY_COMPARE(inspection->getStore().counts().certainCount, 1);
    }

    void searchIsIncompleteWhenSelectOrInfoIsDenied()
    {
        TestServer server;
        runCommands(server, "SELECT 3\nHSET order:42 $A 1");
        for (const char* denyRule : {"-select", "-info"}) {
            const Profile profile = createRestrictedProfile(server, QByteArray("~* ") + denyRule);
            const CliResult run = runCli({"locks", profile.endpoints.first().toUrlWithPassword()});
            QCOMPARE(run.exitCode, 3);
            QVERIFY2(!run.stdoutData.contains("0 locks") && run.stderrData.contains(denyRule + 1),
                     run.stdoutData + run.stderrData);
        }
    }

    void truncatedScanReportsNoCoverage()
    {
        TestServer server;
        server.populateKeys(20'000);
        for (const char* aclRules : {"~*", "~* -dbsize"}) {
            TestProxy proxy(createRestrictedProfile(server, aclRules).endpoints.first());
            proxy.truncateScans();
            const CliResult run = runCli({"locks", proxy.getUrl(), "--json"});
            QCOMPARE(run.exitCode, 3);
            QCOMPARE(run.parseJson()["complete"], false);
            QVERIFY(run.parseJson()["nodes"][0]["coverage"].isNull());
            QVERIFY2(run.stderrData.contains("the server counts 20000"), run.stderrData);
        }
    }

    void searchOfDisconnectedReplicaIsIncomplete()
    {
        TestNode master;
        const auto replica = startReplica(master.endpoint());
        QCOMPARE(runCli({"locks", replica->getUrl()}).exitCode, 0);
        master.kill();
        TRY_VERIFY_CONTAINS(replica->runCommand({"INFO"}).bytes, "master_link_status:down");
        const CliResult run = runCli({"locks", replica->getUrl()});
        QCOMPARE(run.exitCode, 3);
        QVERIFY2(run.stdoutData.startsWith("None found, but") && run.stderrData.contains("may be stale"),
                 run.stdoutData + run.stderrData);
    }

    void releaseReportsAbsentOnlyFromAuthoritativeMaster()
    {
        TestNode firstServer;
        TestNode secondServer;
        const auto runRelease = [](const QString& url) {
            return runCli({"release", url, "--key", "lock:a", "--owner", "tok", "--yes"});
        };
        const auto replica = startReplica(firstServer.endpoint());
        const TestProxy balancer({firstServer.endpoint(), secondServer.endpoint()});
        for (const QString& url : {replica->getUrl(), balancer.getUrl()}) {
            const CliResult run = runRelease(url);
            QCOMPARE(run.exitCode, 3);
            QVERIFY2(run.stdoutData.contains("may still be held"), run.stdoutData);
        }

        QCOMPARE(runRelease(secondServer.getUrl()).stdoutData, "No such key holds a lock in database 0.\n");
        secondServer.runCommand({"EVAL", "redis.call('select', 3) redis.call('set', 'lock:a', 'tok')", "0"});
        QCOMPARE(runRelease(secondServer.getUrl() + "/0").stdoutData,
                 "No such key holds a lock in database 0. Not read, although there are keys: database 3.\n");
    }

    void patternOptionIsSuggestedOnlyForSupportedType()
    {
        TestServer server;
        runCommands(server, "SET job tok\nRPUSH lock:list tok");
        const auto getExitCodeAndHint = [&](const char* key) {
            const CliResult run = runCli({"release", server.getUrl(), "--key", key, "--owner", "tok", "--yes"});
            return std::pair(run.exitCode, run.stdoutData.contains("--pattern"));
        };
        QCOMPARE(getExitCodeAndHint("job"), std::pair(1, true));
        QCOMPARE(getExitCodeAndHint("lock:list"), std::pair(1, false));
    }

    void emptyMatchPatternIsRejected()
    {
        QVERIFY(SearchSettings{.matchPatterns = {""}}.isFiltered());
        TestServer server;
        for (const char* command : {"locks", "watch"}) {
            const CliResult run = runCli({command, server.getUrl(), "--match", ""});
            QCOMPARE(run.exitCode, 2);
            VERIFY_CONTAINS(run.stderrData, "--match is empty");
        }
    }

    void deniedLockWithWaiterIsReported()
    {
        TestServer server({"maxmemory 1gb", "maxmemory-policy allkeys-lru", "rename-command CLIENT \"\""});
        runCommands(server, "HSET account:1 $A 1\nHSET {order:1} $A 1");
        for (int i = 0; i <= KeySelector::defaultSampleLimit;
             ++i) // Exceeds the number of keys that may be sampled on an evicting server.
            server.runCommand({"SET", "{order}:" + QByteArray::number(i), "x"});
        const ChannelListener readableLockWaiter(server.endpoint(), "redisson_lock__channel:{order:1}");
        const ChannelListener deniedLockWaiter(server.endpoint(), "redisson_lock__channel:{account:1}");
        InspectorFixture inspection(createRestrictedProfile(server, "~{order*"));
        const auto getWaiterWarnings = [&] {
            return listCoverageWarnings(inspection.inspector()).filter("A client waits for");
        };
        QVERIFY(inspection.isHeld("{order:1}"));
        VERIFY_CONTAINS(getWaiterWarnings().value(0), "account:1");
        VERIFY_CONTAINS(buildSearchSummary(inspection.inspector()).formatLine(), "keys that this user may not read");
        runCommands(server, "ACL SETUSER watcher ~account:*");
        QVERIFY(waitUntil([&] { return inspection.isHeld("account:1") && getWaiterWarnings().isEmpty(); }));
    }

    void previouslySkippedLockIsNotReportedAsAcquired()
    {
        TestServer server;
        runCommands(server, "HSET lock:denied $A 1");
        InspectorFixture inspection(createRestrictedProfile(server, "~other:*"));
        runCommands(server, "ACL SETUSER watcher ~*");
        QVERIFY(waitUntil([&] { return inspection.isHeld("lock:denied"); }));
        VERIFY_EMPTY(inspection.getEvents(Event::Kind::Acquired));

        InspectionState state(1, {}, {});
        const ObservationSource source{0, 0, "run", server.getAddress()};
        const Timestamp timestamp = Timestamp::now();
        state.applyObservation(
            {source, timestamp,
             PassEnded{ScanPassKind::AllKeys, timestamp, timestamp.withInstant(timestamp.monotonic - 1min)}});
        state.applyObservation({source, timestamp, SearchEnded()});
        for (const bool wasData : {true, false}) {
            const QByteArray key = "job:" + QByteArray::number(int(wasData));
            const KeySnapshot lock{.key = key, .type = KeyType::Hash, .members = {{threadA, "1"}}};
            state.applyObservation({source, timestamp, KeyObservation{.mainKey = {key, lock}, .wasData = wasData}});
            QCOMPARE(state.locks().findRecord({key})->history.holdPeriod->isStartObserved, !wasData);
        }
    }

    void watchReportsOverwrittenAndUnreadableLocks()
    {
        TestServer server;
        runCommands(server, "SET order:lock t PX 600000\nSET lock:a tok PX 600000");
        QProcess cli;
        cli.setProcessChannelMode(QProcess::MergedChannels);
        cli.start(getProgramPath("lockscope-cli"),
                  {"watch", createRestrictedProfile(server, "~*").endpoints.first().toUrlWithPassword()});
        QByteArray output;
        const auto waitForOutput = [&](const char* text) {
            return waitUntil([&] { return (output += cli.readAll()).contains(text); });
        };
        QVERIFY(waitForOutput("ready"));
        runCommands(server, "SET order:lock '{\"total\":3}' KEEPTTL");
        QVERIFY2(waitForOutput("Overwritten"), output);
        runCommands(server, "ACL SETUSER watcher resetkeys");
        QVERIFY2(waitForOutput("Some keys cannot be read"), output);
        cli.terminate();
        TRY_COMPARE(cli.state(), QProcess::NotRunning);
    }

    void waiterCountIsLowerBoundWhileNodeIsDown()
    {
        TestCluster cluster(3, {"cluster-require-full-coverage no"});
        const QByteArray key = cluster.makeKeyOnMaster(0, "order:");
        cluster.runCommand(key, {"HSET", key, threadA, "1"});
        const ChannelListener waiter(cluster.getNode(1).endpoint(), "redisson_lock__channel:{" + key + '}');
        const InspectorFixture inspection(Profile{.endpoints = {cluster.endpoint()}});
        QCOMPARE(formatWaiterCount(*inspection.findRecord(key)), "1");
        cluster.getNode(2).kill();
        TRY_COMPARE(formatWaiterCount(*inspection.findRecord(key)), "≥1");
    }

    void waiterForRemoteLockDoesNotHideLocalLocks()
    {
        TestCluster cluster(3);
        const QByteArray localKey = cluster.makeKeyOnMaster(0, "lock:");
        cluster.runCommand(localKey, {"SET", localKey, "tok", "EX", "600"});
        Endpoint endpoint = cluster.getNode(0).endpoint();
        const ChannelListener waiter(endpoint, "redisson_lock__channel:{" + cluster.makeKeyOnMaster(1, "order:") + '}');
        endpoint.isThisNodeOnly = true;
        InspectorFixture inspection(Profile{.endpoints = {endpoint}});
        QVERIFY(inspection.isHeld(localKey));
        QCOMPARE_EQ(inspection->getNodeStatuses().first().getVerdict().gaps, SearchVerdict::ServersNotSearched);
        VERIFY_EMPTY(inspection.getEvents(Event::Kind::NodeDown));
    }

    void deletedLockIsRemovedWhenServerHasTwoUrls()
    {
        TestServer server;
        runCommands(server, "SET lock:a tok PX 600000");
        const TestProxy alias(server.endpoint());
        for (const Endpoint& secondEndpoint :
             {alias.endpoint(), createRestrictedProfile(server, "~*").endpoints.first()}) {
            runCommands(server, "SET lock:a tok PX 600000");
            InspectorFixture inspection(Profile{.endpoints = {server.endpoint(), secondEndpoint}});
            QCOMPARE(inspection->getStore().counts().certainCount, 1);
            runCommands(server, "DEL lock:a");
            TRY_COMPARE(inspection->getStore().counts().certainCount, 0);
        }
    }

    void coverageWarningClearsWhenAccessIsGranted()
    {
        TestServer server;
        runCommands(server, "SET lock:a tok PX 600000");
        InspectorFixture inspection(createRestrictedProfile(server, "~other:*"));
        QVERIFY(!inspection->isComplete());
        QCOMPARE(buildSearchSummary(inspection.inspector()).coverageGaps, {"keys that this user may not read"});
        runCommands(server, "ACL SETUSER watcher ~*");
        QVERIFY(waitUntil([&] { return inspection->isComplete() && inspection.isHeld("lock:a"); }));
        QCOMPARE(listCoverageWarnings(inspection.inspector()), QStringList());
    }

    void deniedKeyCostsOneCommand_data()
    {
        QTest::addColumn<QByteArray>("evictionPolicy");
        QTest::newRow("sample") << QByteArray("noeviction");
        QTest::newRow("metadata") << QByteArray("allkeys-lru");
        QTest::newRow("metadata and TTL") << QByteArray("volatile-lru");
    }

    void deniedKeyCostsOneCommand()
    {
        QFETCH(QByteArray, evictionPolicy);
        constexpr int deniedKeyCount = 2000;
        TestServer server({"maxmemory 100mb", "maxmemory-policy " + evictionPolicy});
        QList<Command> commands{{"SET", "lock:a", "tok", "PX", "600000"}};
        for (int i = 0; i < deniedKeyCount; ++i)
            commands.append({"SET", "page:" + QByteArray::number(i), "x"});
        server.runPipeline(commands);
        // Without CLIENT NO-TOUCH, the eviction policy selects the prefilter's method.
        const Profile profile = createRestrictedProfile(server, "~lock:* -client");

        const CliResult run = runCli({"locks", profile.endpoints.first().toUrlWithPassword(), "--check"});
        QCOMPARE(run.exitCode, 3);
        VERIFY_CONTAINS(run.stdoutData, "lock:a");
        VERIFY_CONTAINS(run.stderrData, "Some keys cannot be read, and may be locks.");
        VERIFY_CONTAINS(run.stderrData, "NOPERM");
        qint64 denialCount = 0;
        const QByteArray statistics = server.runCommand({"INFO", "commandstats"}).bytes;
        for (const QByteArray& line : statistics.split('\n')) {
            if (const qsizetype index = line.indexOf("rejected_calls=");
                index >= 0 && !line.startsWith("cmdstat_client"))
                denialCount += line.sliced(index).split(',').first().split('=').last().toLongLong();
        }
        QCOMPARE(denialCount, deniedKeyCount);
    }

    void oversizedKeyIsReportedOnlyUnderLockName_data()
    {
        QTest::addColumn<QByteArray>("commandName");
        QTest::addColumn<QByteArray>("key");
        QTest::addColumn<bool>("isReported");
        const auto addRow = [](const QByteArray& commandName, const QByteArray& key, bool isReported) {
            QTest::newRow(key.constData()) << commandName << key << isReported;
        };
        addRow("SET", "lock:blob", true);
        addRow("HSET", "lock:readers", true);
        addRow("ZADD", "semaphore:import", true);
        addRow("SET", "declared:1", true);
        addRow("SET", "page:1", false);
        addRow("SET", "cache:door-lock", false);
        addRow("HSET", "orders", false);
        addRow("ZADD", "users:locked", false);
    }

    void oversizedKeyIsReportedOnlyUnderLockName()
    {
        QFETCH(QByteArray, commandName);
        QFETCH(QByteArray, key);
        QFETCH(bool, isReported);
        TestServer server;
        server.runCommand(makeOversizedWrite(commandName, key));
        const CliResult run = runCli({"locks", server.getUrl(), "--check", "--pattern", "declared:*"});
        QCOMPARE(run.exitCode, isReported ? 3 : 0);
        QCOMPARE(run.stderrData.contains(key), isReported);
        QCOMPARE(run.stdoutData.contains("keys that are too large to examine"), isReported);
    }

    void oversizedKeyWarningClearsWhenKeyIsDeleted()
    {
        TestServer server;
        server.runCommand(makeOversizedWrite("SET", "report:lock"));
        InspectorFixture inspection(server);
        QVERIFY(!inspection->isComplete());
        VERIFY_CONTAINS(listCoverageWarnings(inspection.inspector()).join(' '), "report:lock");
        runCommands(server, "DEL report:lock");
        QVERIFY(waitUntil([&] { return inspection->isComplete(); }));
        QCOMPARE(listCoverageWarnings(inspection.inspector()), QStringList());
    }

    void oversizedKeyIsReportedInRecording()
    {
        TestServer server;
        server.runCommand(makeOversizedWrite("SET", "lock:blob"));
        const QTemporaryDir directory;
        const QString path = directory.filePath("oversized.lockscope");
        runCli({"watch", server.getUrl(), "--record", path, "--for", "3"});
        const CliResult run = runCli({"locks", "--recording", path, "--check"});
        VERIFY_CONTAINS(run.stderrData, "lock:blob");
        QCOMPARE(run.exitCode, 3);
    }

    void lockBecomesStaleWhenCompanionIsDenied()
    {
        TestServer server;
        runCommands(server,
                    "SET lock:parking 2\nZADD {lock:parking}:timeout 4102444800000 c47a90e3b1f85d26ae73000000000011");
        InspectorFixture inspection(createRestrictedProfile(server, "~*"));
        runCommands(server, "ACL SETUSER watcher resetkeys ~lock:*");
        QVERIFY(waitUntil([&] { return inspection.findRecord("lock:parking")->lock.isStale(); }));
        QVERIFY(!inspection->isComplete());
        VERIFY_EMPTY(inspection.getEvents(Event::Kind::Gone));
        VERIFY_EMPTY(inspection.getEvents(Event::Kind::OwnerChanged));
    }

    void overwrittenLockIsNotReportedAsReleased_data()
    {
        QTest::addColumn<QByteArray>("writeCommand");
        QTest::newRow("a document") << QByteArray("SET order:lock '{\"total\":3}'");
        QTest::newRow("a list") << QByteArray(
            "EVAL \"redis.call('del', KEYS[1]) redis.call('rpush', KEYS[1], 1)\" 1 order:lock");
    }

    void overwrittenLockIsNotReportedAsReleased()
    {
        QFETCH(QByteArray, writeCommand);
        TestServer server;
        runCommands(server, "SET order:lock t PX 60000");
        InspectorFixture inspection(server);
        runCommands(server, writeCommand);
        const auto getEndEvents = [&] {
            return inspection.getEvents(Event::Kind::Gone) + inspection.getEvents(Event::Kind::OwnerChanged);
        };
        QVERIFY(waitUntil([&] { return !getEndEvents().isEmpty(); }));
        QVERIFY2(describeEvent(getEndEvents().first()).startsWith("Overwritten"),
                 qPrintable(describeEvent(getEndEvents().first())));
    }

    void invalidHoldCountRaisesFinding()
    {
        TestServer server;
        runCommands(server, "HSET lock:a $A -1\nHSET lock:b $A 0\nHSET lock:c $A many\n"
                            "HSET lock:d $A 1 note hi\nHSET lock:e mode write");
        const InspectorFixture inspection(server, {.isLive = false});
        for (const char* key : {"lock:a", "lock:b", "lock:c", "lock:d", "lock:e"})
            QVERIFY2(inspection.getFindingIds(key).contains("broken-count"), key);
    }

    void veryLongLeaseIsExactAndNotReportedAsRenewed()
    {
        constexpr Millis lease(9'007'199'254'740'992);
        TestServer server({"rename-command CLIENT \"\""});
        runCommands(server, "SET lock:a tok PX " + QByteArray::number(qint64(lease.count())));
        const InspectorFixture inspection(server);
        const qint64 initialReadCount = server.getCallCount("pttl");
        QVERIFY(waitUntil([&] { return server.getCallCount("pttl") > initialReadCount + 4; }));
        QCOMPARE_LT(lease - *inspection.findRecord("lock:a")->computeTtlAt(now()), 10min);
        VERIFY_EMPTY(inspection.getEvents(Event::Kind::Renewed));
    }

    void holdDurationExtendsToLastServerResponse()
    {
        TestServer server;
        runCommands(server, "SET lock:a tok PX 600000");
        InspectorFixture inspection(server);
        const Instant firstReadTime = inspection.findRecord("lock:a")->getOldestReadTime();
        QVERIFY(
            waitUntil([&] { return inspection->getNodeStatuses().first().listedAt->monotonic > firstReadTime + 1s; }));
        server.kill();
        QVERIFY(waitUntil([&] { return inspection.findRecord("lock:a")->lock.isStale(); }));
        server.restart();
        QVERIFY(waitUntil([&] { return !inspection.isHeld("lock:a"); }));
        const Event goneEvent = inspection.getEvents(Event::Kind::Gone).first();
        QVERIFY(goneEvent.isLowerBound);
        QCOMPARE_GT(goneEvent.duration, 500ms);
        QCOMPARE_NE(goneEvent.code, std::string_view(HoldEnd::released));
    }

    void commandFailsWhenStdoutWriteFails()
    {
        TestServer server;
        runCommands(server, "SET lock:a tok PX 600000");
        for (const QStringList& arguments : {QStringList{"locks", server.getUrl(), "--json"},
                                             {"locks", server.getUrl()},
                                             {"watch", server.getUrl()},
                                             {"test", server.getUrl()},
                                             {"--help"}}) {
            QProcess cli;
            cli.setStandardOutputFile("/dev/full");
            cli.start(getProgramPath("lockscope-cli"), arguments);
            TRY_COMPARE(cli.state(), QProcess::NotRunning);
            QCOMPARE(cli.exitCode(), 3);
            VERIFY_CONTAINS(cli.readAllStandardError(), "No space left");
        }
    }

    void cancelledSearchPrintsPartialResult()
    {
        TestServer server;
        runCommands(server, "HSET account:1 $A 1");
        const ChannelListener waiter(server.endpoint(), "redisson_lock__channel:{account:1}");
        TestProxy proxy(server.endpoint());
        proxy.dropRequests("SCAN");
        for (const char* command : {"locks", "watch"}) {
            server.runCommand({"CONFIG", "RESETSTAT"});
            QProcess cli;
            cli.start(getProgramPath("lockscope-cli"), {command, proxy.getUrl(), "--timeout", "600", "--json"});
            // A lock without a TTL is read a second time, well after the first reply has been processed.
            QVERIFY(waitUntil([&] { return server.getCallCount("hgetall") >= 2; }));
            cli.terminate();
            TRY_COMPARE(cli.state(), QProcess::NotRunning);
            QCOMPARE(cli.exitCode(), 3);
            VERIFY_CONTAINS(cli.readAllStandardOutput(), "account:1");
            VERIFY_CONTAINS(cli.readAllStandardError(), "cancelled");
        }
    }
};

LOCKSCOPE_TEST(IncompleteCoverageTest)

} // namespace lockscope::test

#include "IncompleteCoverageTest.moc"
