#include "core/demo/Worker.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "core/locks/inspect/Groups.h"
#include "core/locks/release/PlanFormatting.h"
#include "core/locks/report/HolderLookupResult.h"
#include "core/locks/report/IncidentReport.h"
#include "core/locks/report/TraceReport.h"
#include "core/locks/trace/Tracer.h"
#include "core/locks/trace/live/LoadGuard.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/InspectorFixture.h"
#include "tests/support/JournalEntries.h"
#include "tests/support/MonitorCaptureBuilder.h"
#include "tests/support/Paths.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTcpSocket>

#include <array>
#include <csignal>

namespace lockscope::test {

/// Tests traces of real servers: their results, and the guards that protect the server from MONITOR load.
class LiveTraceTest : public QObject {
    Q_OBJECT

    using Cause = trace::TraceError::Cause;
    using Stage = trace::TraceSession::Stage;

    struct LiveTraceFixture {
        explicit LiveTraceFixture(const Endpoint& endpoint, bool overridesGuards = true, Millis duration = 1min)
            : deployment({.endpoints = {endpoint}})
            , session(deployment, deployment.profile(), {duration, overridesGuards})
        {
        }

        bool waitForStart() const
        {
            return waitUntil([this] { return session.stage() != Stage::Preparing; }) && session.hasStarted();
        }
        std::optional<Cause> waitForErrorCause() const
        {
            const bool hasEnded = waitUntil([this] { return session.stage() == Stage::Ended; });
            return hasEnded && !session.errors().isEmpty() ? std::optional(session.errors().first().cause)
                                                           : std::nullopt;
        }

        Deployment deployment;
        trace::LiveTraceSession session;
    };

    static bool isMonitored(TestServer& server)
    {
        return server.runCommand({"CLIENT", "LIST"}).bytes.contains("cmd=monitor");
    }

    static Endpoint createAclUser(TestServer& server, const QByteArray& rules)
    {
        runCommands(server, "ACL SETUSER u on >p ~* allchannels +@all " + rules);
        Endpoint endpoint = server.endpoint();
        endpoint.user = "u";
        endpoint.password = "p";
        return endpoint;
    }

    static void startDeadlockedWorkers(const Endpoint& endpoint, QObject* parent)
    {
        const MasterConnections masters = connectToMasters({endpoint}, parent);
        for (const auto& [outerKey, innerKey] : {std::pair("x", "y"), {"y", "x"}}) {
            WorkerConfig config = makeRedissonConfig(outerKey, 3s, 1s, QByteArray("holds-") + outerKey);
            config.innerKey = innerKey;
            new Worker(masters, config, parent);
        }
    }

    static bool waitForBothWaiters(TestServer& server)
    {
        return waitUntil([&] { return server.runCommand({"PUBSUB", "CHANNELS", "redisson*"}).elements.size() == 2; });
    }

private slots:
    void identifiesHolderAndTracksItsConnection()
    {
        TestServer server;
        auto clientParent = std::make_unique<QObject>();
        WorkerConfig config = makeRedissonConfig("order:42", 3s, 1h, "billing-2");
        new Worker(connectToMasters({server.endpoint()}, clientParent.get()), config, clientParent.get());
        const QByteArray otherThread = config.owner.left(37) + "999";
        runCommands(server, "HSET silent " + otherThread + " 1");
        InspectorFixture inspectorFixture(server);
        QVERIFY(waitUntil([&] { return inspectorFixture.isHeld("order:42"); }));
        trace::Tracer tracer;
        tracer.setInspector(&inspectorFixture.inspector());
        QCOMPARE(server.getCallCount("monitor"), 0);

        tracer.start({}, {.duration = 1h, .skipsLoadCheck = true}, LockId{"order:42"});
        QVERIFY(waitUntil([&] { return !tracer.isBusy(); }));
        VERIFY_STARTS_WITH(lookUpHolder(inspectorFixture.findRecord("order:42").get(), tracer.session()).headline,
                           "Held by billing-2 at 127.0.0.1:");
        QVERIFY(waitUntil([&] { return !isMonitored(server); }));

        // The process id in the owner token links the lock "silent" to the same client.
        const auto getHolderPresence = [&] {
            return getPresence(inspectorFixture.findRecord("silent")->lock.findClients(otherThread));
        };
        TRY_COMPARE(getHolderPresence(), Client::Presence::Connected);
        QCOMPARE(computeGroups(inspectorFixture->getStore(), Grouping::Host).value("127.0.0.1").heldCount, 2);
        QCOMPARE(computeGroups(inspectorFixture->getStore(), Grouping::Process).value(config.owner.left(36)).heldCount,
                 2);
        VERIFY_CONTAINS(IncidentReport(inspectorFixture.inspector(), *inspectorFixture.findRecord("silent"))
                            .formatMarkdown(JournalContents()),
                        "billing-2 at");

        ReleaseFixture releaseFixture({server.endpoint()});
        const auto createPlan = [&] {
            return planRemedy(releaseFixture.deployment(), inspectorFixture.findRecord("silent")->lock,
                              {.owner = otherThread})
                .value();
        };
        VERIFY_CONTAINS(buildPlanWarnings(createPlan()).first(), "still connected");
        clientParent.reset();
        TRY_COMPARE(getHolderPresence(), Client::Presence::Disconnected);
        VERIFY_CONTAINS(buildPlanWarnings(createPlan()).first(), "does not mean that it is dead");
        QCOMPARE(releaseFixture.executePlan(createPlan()).getOutcome(), WriteOutcome::Done);
        const Client journalledClient = readJournalEntries("silent")->last().clients.value(0);
        QCOMPARE_EQ(journalledClient.name, "billing-2");
        QCOMPARE_GT(journalledClient.discoveredEpochMs, 0);
        QCOMPARE_EQ(journalledClient.presence, Client::Presence::Disconnected);
    }

    void nameMatchIsInferredAndIdleHolderIsExplained()
    {
        TestServer server;
        const Connection matchingClient(server.endpoint(), {.name = "worker-1"});
        const Connection otherClient(server.endpoint(), {.name = "worker-12"});
        QVERIFY(waitUntil([&] { return matchingClient.isReady() && otherClient.isReady(); }));
        runCommands(server, "SET lock:a worker-1:77");
        InspectorFixture inspectorFixture(server);
        trace::Tracer tracer;
        tracer.setInspector(&inspectorFixture.inspector());
        awaitCallback<trace::ClientList>([&](const auto& callback) { tracer.guessHolders({"lock:a"}, callback); });
        const QList<Client> clients = inspectorFixture.findRecord("lock:a")->lock.findClients("worker-1:77");
        QCOMPARE(clients.size(), 1);
        QCOMPARE(formatClientLabel(clients), "worker-1?");

        tracer.start({}, {1s, true}, LockId{"lock:a"});
        QVERIFY(waitUntil([&] { return !tracer.isBusy(); }));
        const HolderLookupResult lookupResult =
            lookUpHolder(inspectorFixture.findRecord("lock:a").get(), tracer.session());
        QVERIFY(!lookupResult.isKnown);
        VERIFY_CONTAINS(lookupResult.details.last(), "no expiry");
    }

    void deadlockFindingClearsAfterRelease()
    {
        TestServer server;
        QObject clientParent;
        startDeadlockedWorkers(server.endpoint(), &clientParent);
        QVERIFY(waitForBothWaiters(server));
        InspectorFixture inspectorFixture(server);
        trace::Tracer tracer;
        tracer.setInspector(&inspectorFixture.inspector());
        tracer.start({}, {.duration = 1h, .skipsLoadCheck = true}, LockId{"x"});
        QVERIFY(waitUntil([&] { return !tracer.isBusy(); }));
        VERIFY_CONTAINS(inspectorFixture.getFindingIds("x"), "deadlock");
        VERIFY_CONTAINS(inspectorFixture.getFindingIds("y"), "deadlock");

        ReleaseFixture releaseFixture({server.endpoint()});
        const trace::HeldLock victim = tracer.session()->result()->diagnostics.first().deadlockVictims.first();
        QCOMPARE(releaseFixture.releaseLock(victim.key.name, victim.holder.owner).getOutcome(), WriteOutcome::Done);
        QVERIFY(waitUntil([&] {
            return !inspectorFixture.getFindingIds("x").contains("deadlock")
                   && !inspectorFixture.getFindingIds("y").contains("deadlock");
        }));
    }

    void deniedMonitorReportsPermissionAndPossibleDeadlock()
    {
        TestServer server;
        QObject clientParent;
        startDeadlockedWorkers(server.endpoint(), &clientParent);
        QVERIFY(waitForBothWaiters(server));
        const CliResult cliRun =
            runCli({"trace", createAclUser(server, "-monitor").toUrlWithPassword(), "--json", "--force"});
        QCOMPARE(cliRun.exitCode, 3);
        VERIFY_CONTAINS(cliRun.stderrData, "+monitor");
        QCOMPARE(cliRun.parseJson()["complete"], false);
        const QJsonValue finding = cliRun.parseJson()["findings"].toArray().at(0);
        QCOMPARE(finding["id"], "possible-deadlock");
        QCOMPARE(finding["keys"], (QJsonArray{"x", "y"}));

        const TestServer serverWithoutMonitor({"rename-command MONITOR \"\""});
        QCOMPARE(LiveTraceFixture(serverWithoutMonitor.endpoint()).waitForErrorCause(), Cause::MonitorUnavailable);
    }

    void documentedPermissionsAreSufficient()
    {
        TestServer server;
        QObject clientParent;
        new Worker(connectToMasters({server.endpoint()}, &clientParent), makeRedissonConfig("job", 1s, 1h, "billing-2"),
                   &clientParent);
        const Endpoint userEndpoint =
            createAclUser(server, "-@all +ping +info +client|id +client|setname +client|list +monitor");
        const CliResult cliRun = runCli({"trace", userEndpoint.toUrlWithPassword(), "--for", "2", "--json", "--force"});
        QCOMPARE(cliRun.exitCode, 0);
        QCOMPARE(QJsonValue(cliRun.parseJson())["locks"][0]["holders"][0]["clients"][0]["name"], "billing-2");
    }

    void lockInSetIsReportedAsUntraced_data()
    {
        QTest::addColumn<QList<Command>>("commands");
        QTest::addColumn<QString>("expectedName"); // Empty if the trace must be complete.
        const auto addRow = [](const char* title, const QList<Command>& commands, const QString& expectedName = {}) {
            QTest::newRow(title) << commands << expectedName;
        };
        const auto wrapInScript = [](const Command& command) {
            return Command{"EVAL", "return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))", "1", command.at(1),
                           command.at(0)}
                   + command.mid(2);
        };
        const QByteArray deadline = "4102444800000";
        const QByteArray permitId = "c47a90e3b1f85d26ae73000000000011";
        const QByteArray uuid = "11111111-1111-4111-8111-111111111111";
        const QByteArray symfonyToken = QByteArray("0123456789abcdefghijklmnopqrstuv").toBase64();
        const Command acquireCommand{"SET", "lock:a", uuid, "NX", "PX", "600000"};
        addRow("Redisson acquire", {wrapInScript({"zadd", "{parking}:timeout", deadline, permitId})}, "parking");
        addRow("Redisson release", {wrapInScript({"zrem", "{parking}:timeout", permitId})}, "parking");
        addRow("redis-semaphore", {wrapInScript({"zadd", "semaphore:import", "1", uuid})}, "semaphore:import");
        addRow("Symfony reader", {wrapInScript({"ZADD", "pdf", deadline, symfonyToken})}, "pdf");
        addRow("DistributedLock reader", {wrapInScript({"sadd", "doc.readers", "WEB-1_4242_" + permitId})}, "doc");
        addRow("lock name", {{"SADD", "lock:readers", "worker-1"}, acquireCommand}, "lock:readers");
        addRow("fair lock", {wrapInScript({"zadd", "redisson_lock_timeout:{job}", deadline, uuid + ":1"})});
        addRow("waiter queue", {{"ZADD", "lock:a:waiters", "1", "worker-2"}, acquireCommand});
        addRow("lock index", {acquireCommand, {"SADD", "locks", "lock:a"}});
        addRow("application data", {{"ZADD", "scores", "1", uuid},
                                    {"SADD", "users:locked", "7"},
                                    {"ZADD", "{jobs}:timeout", deadline, "job-7"},
                                    wrapInScript({"ZADD", "uploads", "1", symfonyToken}),
                                    wrapInScript({"ZADD", "asynq:{default}:lease", deadline, uuid})});
    }

    void lockInSetIsReportedAsUntraced()
    {
        QFETCH(QList<Command>, commands);
        QFETCH(QString, expectedName);
        TestServer server;
        LiveTraceFixture fixture(server.endpoint());
        QVERIFY(fixture.waitForStart());
        server.runPipeline(commands);
        server.runCommand({"SET", "lock:end-marker", "worker-1", "NX", "PX", "600000"});
        const auto isEndMarker = [](const trace::LockResult& lock) { return lock.key.name == "lock:end-marker"; };
        QVERIFY(waitUntil([&] { return std::ranges::any_of(fixture.session.result()->locks, isEndMarker); }));
        fixture.session.stop();
        QVERIFY(waitUntil([&] { return fixture.session.stage() == Stage::Ended; }));

        QStringList actualNames;
        for (const trace::TraceError& error : fixture.session.errors())
            actualNames += error.cause == Cause::UntracedLocks ? error.detail : error.formatMessage();
        QCOMPARE(actualNames.join(' '), expectedName);
        QCOMPARE(fixture.session.getVerdict().isComplete(), expectedName.isEmpty());
    }

    void profileCanForbidTrace()
    {
        TestServer server;
        QVERIFY(ProfileStore::openSaved().save(
            {.name = "pay", .endpoints = {server.endpoint()}, .isTraceForbidden = true}));
        qputenv("REDISCLI_AUTH", server.endpoint().password);
        const CliResult cliRun = runCli({"trace", "--profile", "pay", "--force"});
        qunsetenv("REDISCLI_AUTH");
        QCOMPARE(cliRun.exitCode, 1);
        VERIFY_CONTAINS(cliRun.stderrData, "forbid");
        QCOMPARE(server.getCallCount("monitor"), 0);
    }

    void onlyTraceConnectionMaySendMonitor()
    {
        const TestServer server;
        Connection readOnlyConnection(server.endpoint());
        Connection traceConnection(server.endpoint(), {.isMonitorAllowed = true});
        QVERIFY(!awaitCallback<Result<Reply>>(
            [&](const auto& callback) { readOnlyConnection.send({"MONITOR"}, callback); }));
        QVERIFY(
            !awaitCallback<Result<Reply>>([&](const auto& callback) { traceConnection.send({"DEL", "a"}, callback); }));
    }

    void traceEndsAfterDuration()
    {
        TestServer server;
        const LiveTraceFixture fixture(server.endpoint(), true, 300ms);
        QVERIFY(fixture.waitForStart());
        QCOMPARE(fixture.waitForErrorCause(), std::nullopt);
        QCOMPARE(fixture.session.stage(), Stage::Ended);
        QVERIFY(waitUntil([&] { return !isMonitored(server); }));
    }

    void traceIsRefusedWithLowOrUnknownMemory()
    {
        TestServer lowMemoryServer({"maxmemory 4mb"});
        QCOMPARE(LiveTraceFixture(lowMemoryServer.endpoint(), false).waitForErrorCause(), Cause::LowMemory);
        QCOMPARE(LiveTraceFixture(createAclUser(lowMemoryServer, "-info"), false).waitForErrorCause(),
                 Cause::InfoDenied);
        QCOMPARE(lowMemoryServer.getCallCount("monitor"), 0);
        QVERIFY(LiveTraceFixture(lowMemoryServer.endpoint()).waitForStart());
    }

    void evictionDuringTraceIsReported()
    {
        TestServer server({"maxmemory 13mb", "maxmemory-policy volatile-lru"});
        QCOMPARE(LiveTraceFixture(server.endpoint(), false).waitForErrorCause(), Cause::LowMemory);

        LiveTraceFixture fixture(server.endpoint());
        QVERIFY(fixture.waitForStart());
        runCommands(server, "SET lock:a t NX EX 600\nCONFIG SET maxmemory 1");
        QTRY_COMPARE_WITH_TIMEOUT(server.runCommand({"EXISTS", "lock:a"}).integer, 0, 30'000);
        fixture.session.stop();
        QVERIFY(fixture.waitForErrorCause().has_value());
        QCOMPARE(fixture.session.errors().last().cause, Cause::Evicted);
        QCOMPARE(fixture.session.errors().last().value, 1);

        trace::LoadGuard guard;
        guard.addSample({.headroomBytes = trace::LoadGuard::minHeadroomBytes, .evictedKeyCount = 5});
        guard.setBaseline();
        guard.addSample({.headroomBytes = trace::LoadGuard::minHeadroomBytes, .evictedKeyCount = 6});
        QCOMPARE(guard.checkRunningLimits().value_or(trace::TraceError()).cause, Cause::Evicted);
    }

    void replicaIsNotTraced()
    {
        const TestServer master;
        TestServer replica;
        replica.runCommand({"REPLICAOF", "127.0.0.1", QByteArray::number(master.endpoint().port)});
        Endpoint endpoint = replica.endpoint();
        endpoint.isThisNodeOnly = true;
        QCOMPARE(LiveTraceFixture(endpoint).waitForErrorCause(), Cause::Replica);
        QCOMPARE(replica.getCallCount("monitor"), 0);
    }

    void keyReadDistinguishesClientsWithSameValue()
    {
        TestServer server;
        runCommands(server, "SET lock:cron nightly NX EX 600");
        const LiveTraceFixture fixture(server.endpoint());
        QVERIFY(fixture.waitForStart());
        const auto waitForResult = [&](const auto& condition) {
            return waitUntil([&] { return condition(*fixture.session.result()); });
        };
        QVERIFY(waitForResult([](const trace::TraceResult& result) { return result.endTime - result.startTime > 1s; }));
        Connection client(server.endpoint(), {.access = Access::ReadWrite, .name = "worker"});
        for (const char* key : {"lock:cron", "lock:free"})
            client.send({"SET", key, "nightly", "NX", "EX", "600"}, {});

        QVERIFY(waitForResult([](const trace::TraceResult& result) {
            return result.locks.size() == 2 && std::ranges::all_of(result.locks, [](const trace::LockResult& lock) {
                       return std::ranges::none_of(lock.holders, &trace::Contender::isInferred);
                   });
        }));
        const trace::LockResult contendedLock = getLockResult(*fixture.session.result(), "lock:cron");
        QCOMPARE(getContenderOwners(contendedLock.holders), QByteArrayList());
        QVERIFY(contendedLock.hasUnknownHolder);
        QCOMPARE(contendedLock.contention.failedAttemptCount, 1);
        QCOMPARE(formatClientLabel(
                     getLockResult(*fixture.session.result(), "lock:free").holders.value(0).participant.clients),
                 "worker");
    }

    void keyReadKeepsHolderOfDeadlineLock()
    {
        TestServer server;
        const LiveTraceFixture fixture(server.endpoint());
        QVERIFY(fixture.waitForStart());
        const auto getHolder = [&](const QByteArray& key) {
            const QList<trace::LockResult> locks = fixture.session.result()->locks;
            const auto lock =
                std::ranges::find(locks, key, [](const trace::LockResult& result) { return result.key.name; });
            return lock == locks.end() ? trace::Contender() : lock->holders.value(0);
        };
        const qint64 deadlineMs = QDateTime::currentMSecsSinceEpoch() + 600'000;
        Connection holder(server.endpoint(), {.access = Access::ReadWrite, .name = "holder"});
        holder.send({"SETNX", "lock:sku", QByteArray::number(deadlineMs)}, {});
        TRY_COMPARE(server.runCommand({"EXISTS", "lock:sku"}).integer, 1);
        server.runCommand({"SETNX", "lock:sku", QByteArray::number(deadlineMs + 1)});

        // Only a key read confirms the holder of this later lock, so it shows that lock:sku has been read too.
        holder.send({"SET", "lock:later", "0f8fad5b-d9cb-469f-a165-70867728950e", "NX", "EX", "600"}, {});
        QVERIFY(waitUntil([&] {
            const trace::Contender contender = getHolder("lock:later");
            return !contender.participant.owner.isEmpty() && !contender.isInferred;
        }));
        QCOMPARE(formatClientLabel(getHolder("lock:sku").participant.clients), "holder");
    }

    void disconnectionEndsDeadlock()
    {
        TestServer server;
        const LiveTraceFixture fixture(server.endpoint());
        QVERIFY(fixture.waitForStart());
        std::array<std::unique_ptr<QObject>, 2> processes;
        for (size_t i = 0; const auto& [outerKey, innerKey] : {std::pair("x", "y"), {"y", "x"}}) {
            QObject* process = (processes.at(i++) = std::make_unique<QObject>()).get();
            WorkerConfig config = makeRedissonConfig(outerKey, 10min, 1s, QByteArray("holds-") + outerKey);
            config.innerKey = innerKey;
            new Worker(connectToMasters({server.endpoint()}, process), config, process);
        }
        const auto getFinding = [&] { return fixture.session.result()->diagnostics.value(0).finding; };
        QVERIFY(waitUntil([&] { return !getFinding().steps.isEmpty() && getFinding().isOngoing(); }));

        processes.front().reset();
        QVERIFY(waitUntil([&] { return getFinding().hasEnded; }));
        const trace::TraceResult result = *fixture.session.result();
        QCOMPARE(getFindingIds(result), QByteArrayList{"deadlock"});
        QCOMPARE(result.diagnostics.first().deadlockVictims.size(), 0);
        QCOMPARE(getPresence(getLockResult(result, "x").holders.value(0).participant.clients),
                 Client::Presence::Disconnected);
        QCOMPARE(getContenderOwners(getLockResult(result, "y").waiters), QByteArrayList());
        QCOMPARE(getPresence(getLockResult(result, "y").holders.value(0).participant.clients),
                 Client::Presence::Connected);
    }

    void jsonIsCompleteOnlyAfterTraceHasRunAndEnded()
    {
        const auto getCompleteField = [](const trace::TraceSession& cliRun) {
            QByteArray json;
            writeTraceJson(cliRun, [&json](const QByteArray& chunk) { json += chunk; });
            return QJsonDocument::fromJson(json).object().value("complete");
        };
        const TestServer server;
        LiveTraceFixture cancelled(server.endpoint());
        cancelled.session.stop();
        QCOMPARE(cancelled.session.stage(), Stage::Ended);
        QCOMPARE(getCompleteField(cancelled.session), false);
        VERIFY_CONTAINS(listTraceWarnings(cancelled.session).join(u' '), "stopped before MONITOR began");

        LiveTraceFixture fixture(server.endpoint());
        QVERIFY(fixture.waitForStart());
        QCOMPARE(getCompleteField(fixture.session), false);
        fixture.session.stop();
        QCOMPARE(fixture.waitForErrorCause(), std::nullopt);
        QCOMPARE(getCompleteField(fixture.session), true);
    }

    /// A kernel assigns one source port to several connections if their destinations differ.
    void namesClientsThatShareSourceAddressAcrossMasters()
    {
        constexpr int masterCount = 2;
        TestCluster cluster(masterCount);
        const LiveTraceFixture fixture(cluster.endpoint());
        QVERIFY(fixture.waitForStart());

        const auto getName = [](int index) -> QByteArray { return "client-" + QByteArray::number(index); };
        const quint16 sourcePort = findUnusedPort();
        std::array<QTcpSocket, masterCount> sockets;
        for (int index = 0; QTcpSocket& socket : sockets) {
            QVERIFY2(socket.bind(QHostAddress::LocalHost, sourcePort, QTcpSocket::ShareAddress),
                     qPrintable(socket.errorString()));
            socket.connectToHost(QHostAddress::LocalHost, cluster.getNode(index).endpoint().port);
            socket.write(QByteArray("AUTH ") + TestNode::password + "\r\nCLIENT SETNAME " + getName(index) + "\r\nSET "
                         + cluster.makeKeyOnMaster(index) + ' ' + (index == 0 ? threadA : threadB).left(36)
                         + " NX PX 600000\r\n");
            ++index;
        }
        // A client ID comes only from CLIENT LIST, whose reply also contains both connections.
        const auto getClient = [&](int index) {
            for (const trace::LockResult& lock : fixture.session.result()->locks) {
                if (lock.key.name == cluster.makeKeyOnMaster(index))
                    return lock.holders.value(0).participant.clients.value(0);
            }
            return Client();
        };
        QVERIFY(waitUntil([&] { return getClient(0).id != 0 && getClient(1).id != 0; }));
        for (int index = 0; index < masterCount; ++index) {
            QCOMPARE(getClient(index).name, getName(index));
            QCOMPARE(getClient(index).address, "127.0.0.1:" + QString::number(sourcePort));
            QCOMPARE(getClient(index).presence, Client::Presence::Connected);
        }
    }

    void traceStopsOnOutputBufferBacklog()
    {
        TestServer server;
        TestProxy proxy(server.endpoint());
        proxy.stallAfter("MONITOR");
        const LiveTraceFixture fixture(proxy.endpoint());
        QVERIFY(fixture.waitForStart());
        // The delay between writes keeps the CPU limit from stopping the trace before the backlog limit does.
        for (int i = 0; i < 200 && fixture.session.stage() != Stage::Ended; ++i) {
            server.runCommand({"SET", "big", QByteArray(300'000, 'v')});
            QTest::qWait(100);
        }
        QCOMPARE(fixture.waitForErrorCause(), Cause::Backlog);
        QCOMPARE_GE(fixture.session.errors().first().value, trace::LoadGuard::maxBacklogBytes);
    }

    void traceStopsWhenServerHangsOrExits()
    {
        TestServer server;
        const LiveTraceFixture fixture(server.endpoint());
        QVERIFY(fixture.waitForStart());
        server.suspendProcess();
        QCOMPARE(fixture.waitForErrorCause(), Cause::LoadPollFailed);
        server.resumeProcess();

        const LiveTraceFixture secondFixture(server.endpoint());
        QVERIFY(secondFixture.waitForStart());
        server.kill();
        QVERIFY(secondFixture.waitForErrorCause().has_value());
        QCOMPARE(runCli({"trace", server.getUrl()}).exitCode, 3);
    }

    void sigtstpDoesNotSuspendAndSigstopFailsTrace()
    {
        TestServer server;
        QProcess cli;
        cli.start(getProgramPath("lockscope-cli"), {"trace", server.getUrl(), "--for", "2", "--force", "--json"});
        QVERIFY(waitUntil([&] { return isMonitored(server); }));
        ::kill(pid_t(cli.processId()), SIGTSTP);
        TRY_COMPARE(cli.state(), QProcess::NotRunning);
        QCOMPARE(cli.exitCode(), 0);

        // The trace polls for waiters only after its suspension detection has started.
        server.runCommand({"CONFIG", "RESETSTAT"});
        cli.start(cli.program(), {"trace", server.getUrl(), "--for", "3600", "--force", "--json"});
        TRY_VERIFY_CONTAINS(server.runCommand({"INFO", "commandstats"}).bytes, "cmdstat_pubsub");
        ::kill(pid_t(cli.processId()), SIGSTOP);
        QTest::qWait(3500);
        ::kill(pid_t(cli.processId()), SIGCONT);
        TRY_COMPARE(cli.state(), QProcess::NotRunning);
        QCOMPARE(cli.exitCode(), 3);
        VERIFY_CONTAINS(cli.readAllStandardError(), "was suspended");
    }

    void idleWaitersReportPossibleDeadlock()
    {
        TestServer server;
        runCommands(server, "HSET x $A 1\nHSET y $B 1\nPEXPIRE x 600000\nPEXPIRE y 600000");
        const ChannelListener firstWaiter(server.endpoint(), "redisson_lock__channel:{x}");
        const ChannelListener secondWaiter(server.endpoint(), "redisson_lock__channel:{y}");
        const QJsonValue json = runCli({"trace", server.getUrl(), "--for", "3", "--force", "--json"}).parseJson();
        QCOMPARE(json["findings"][0]["id"], "possible-deadlock");
        QCOMPARE(json["locks"][0]["waiters_unseen"], 1);
        QCOMPARE(json["locks"][0]["holders"][0]["owner"], QString(threadA));
    }

    void loadGuardAppliesThresholds()
    {
        const auto createGuard = [](int cpuPercent, std::optional<qint64> headroomBytes = {}, qint64 backlogBytes = 0) {
            trace::LoadGuard guard;
            for (int i = 0; i < 5; ++i)
                guard.addSample({i * 250ms, i * 2500us * cpuPercent, headroomBytes, backlogBytes});
            return guard;
        };
        QVERIFY(!createGuard(25).checkStartLimits());
        QCOMPARE(createGuard(26).checkStartLimits()->cause, Cause::Busy);
        QVERIFY(!createGuard(79).checkRunningLimits());
        QCOMPARE(createGuard(80).checkRunningLimits()->cause, Cause::Overloaded);
        QVERIFY(!createGuard(0, {}, 7'999'999).checkRunningLimits());
        QCOMPARE(createGuard(0, 1'000'000, 2'000'000).checkRunningLimits()->cause, Cause::Backlog);

        const trace::ServerLoad load =
            trace::parseServerLoad({.bytes = "#\r\nserver_time_usec:5\r\nused_memory:70\r\nmaxmemory:"
                                             "100\r\nused_cpu_user:9\r\nused_cpu_user_main_thread:1.5\r\n"},
                                   {.bytes = "id=3 omem=42 x=1"}, {});
        QCOMPARE_EQ(load.time, 5us);
        QCOMPARE_EQ(load.cpuTime, 1500ms);
        QCOMPARE_EQ(load.headroomBytes, 30);
        QCOMPARE_EQ(load.backlogBytes, 42);
    }
};

LOCKSCOPE_TEST(LiveTraceTest)

} // namespace lockscope::test

#include "LiveTraceTest.moc"
