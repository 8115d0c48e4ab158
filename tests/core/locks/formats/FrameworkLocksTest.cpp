#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/discovery/JobQueueScanner.h"
#include "core/locks/inspect/discovery/Prefixes.h"
#include "core/locks/release/PlanFormatting.h"
#include "core/locks/report/IncidentReport.h"
#include "core/locks/report/Reports.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/InspectorFixture.h"
#include "tests/support/MonitorLog.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QRandomGenerator>

namespace lockscope::test {

/// Tests the lock formats of frameworks with keys written directly in their layouts. tests/interop runs the libraries
/// that can be installed.
class FrameworkLocksTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_server.runCommand({"FLUSHALL"}); }

    void frameworkLockIsListedIdentifiedAndReleased_data()
    {
        QTest::addColumn<QByteArray>("commands"); // The first command creates the lock key.
        QTest::addColumn<QByteArray>("format");
        QTest::addColumn<QString>("library");
        QTest::addColumn<QString>("label");
        QTest::addColumn<QByteArray>("left");
        const auto addRow = [](const char* library, const char* format, const char* commands, const char* label,
                               const char* remainingKeys = "") {
            QTest::addRow("%s: %s", library, QByteArray(commands).split('\n').first().constData())
                << expandPlaceholders(commands) << QByteArray(format) << QString(library) << QString(label)
                << expandPlaceholders(remainingKeys);
        };
        addRow("sidekiq-unique-jobs", "sidekiq-unique-jobs",
               "HSET uniquejobs:$H:LOCKED $J 1767323045.25\nSET uniquejobs:$H $J\nSET uniquejobs:$H:INFO {}\n"
               "RPUSH uniquejobs:$H:QUEUED 1\nZADD uniquejobs:digests 1 uniquejobs:$H 2 other\n"
               "ZADD uniquejobs:changelog 1 $U\nSET uniquejobs:reaper 1767323045",
               "job 0123456789ab…", "uniquejobs:changelog uniquejobs:digests uniquejobs:reaper");
        addRow("sidekiq-unique-jobs", "sidekiq-unique-jobs",
               R"(HSET mine:$H:RUN:LOCKED $J '{"type":"while_executing"}')", "job 0123456789ab…");
        addRow("activejob-uniqueness", "activejob-uniqueness",
               "SET activejob_uniqueness:mail_job:no_arguments $U EX 86400", "11111111…");
        addRow("redlock-rb", "plain", "SET report-lock $U EX 60", "11111111…");
        addRow("aioredlock", "uuid", "SET lock:report $U EX 60", "11111111…");
        addRow("GitLab ExclusiveLease", "gitlab-lease", "SET gitlab:exclusive_lease:project_import:7 $U EX 60",
               "11111111…");
        addRow("Nextcloud", "nextcloud", R"(SET 7f/lockfiles/$H '"exclusive"' EX 3600)", "no owner stored");
        addRow("Nextcloud", "nextcloud", "SET 7f/lockfiles/$H 1 EX 3600\nSET 7f/files/$H 3", "1 unnamed holder",
               "7f/files/$H");
        addRow("Cm_RedisSession", "magento-session", "HSET sess_$H data cart lock 4 pid web-1|88 wait 2",
               "web-1 pid 88", "sess_$H");
        addRow("phpredis", "phpredis-session", "SET PHPREDIS_SESSION:$H_LOCK web-1|88\nSET PHPREDIS_SESSION:$H cart",
               "web-1 pid 88", "PHPREDIS_SESSION:$H");
        addRow("Moodle", "moodle-session",
               "SET m_session_$H.lock 's:25:\"[pid 88] web-1:/my/a.php?\";' EX 60\nSET m_session_$H cart",
               "web-1 pid 88", "m_session_$H");
        addRow("celery-singleton", "celery-singleton", "SET SINGLETONLOCK_$H $U", "job 11111111…");
        addRow("celery-once", "celery-once", "SET qo_mail_id-1 $H EX 3600", "0c44e1b7aaaa…");
        addRow("RedBeat", "redbeat", "SET redbeat::lock $H EX 1500", "0c44e1b7aaaa…");
        addRow("kombu", "redis-py", "SET unacked_mutex $H EX 300\nHSET unacked $U {}", "0c44e1b7aaaa…", "unacked");
        addRow("django-redis", "redis-py", "SET :1:import-lock $H", "0c44e1b7aaaa…");
        addRow("RQ", "rq", "SET rq:scheduler-lock:mail $H EX 61\nHSET rq:scheduler:$H hostname web-1 pid 88",
               "0c44e1b7aaaa…", "rq:scheduler:$H");
        addRow("RQ", "rq", "SET rq:scheduler-lock:mail 88 EX 61", "pid 88");
        addRow("RQ", "rq-maintenance", "SET rq:clean_registries:mail 1 EX 899", "no owner stored");
        addRow("rq-scheduler", "rq-scheduler", "SET rq:scheduler_lock 1767323045.25 EX 70", "no owner stored");
        addRow("Sentry", "sentry", "SET l:digests:7 $H EX 60", "0c44e1b7aaaa…");
        addRow("Dramatiq", "plain", "SET distributed-mutex 1 EX 900", "1");
        addRow("Huey", "huey", R"(HSET huey.results.shop shop.lock.backup "\x80\x04K\x01." $U result)",
               "field shop.lock.backup", "huey.results.shop");
        addRow("Huey", "huey-expire", R"(SET huey.r.shop.shop.lock.backup "\x80\x04K\x01.")", "no owner stored");
        addRow("Asynq", "asynq", "SET asynq:{mail}:unique:send:$H $U EX 60\nZADD asynq:{mail}:lease 4102444800 $U",
               "job 11111111…", "asynq:{mail}:lease");
        addRow("rueidislock", "rueidislock", "SET rueidislock:0:a abcdefghijklmnopqrstuvwx EX 5", "616263646566…");
        addRow("valkeylock", "valkeylock", "SET valkeylock:0:a abcdefghijklmnopqrstuvwx EX 5", "616263646566…");
        addRow("bsm/redislock", "bsm-redislock", "SET lock:a q83vEjRWeJCrze8SNFZ4kA EX 5", "q83vEjRWeJCrze8SNFZ4kA");
        addRow("Laravel", "laravel", "SET a_cache:framework/schedule-$H01234567 b:1; EX 60", "no owner stored");
        addRow("Laravel", "laravel", "SET a_database_laravel_unique_job:Sync Zx81KqLm02PbTt7a", "Zx81KqLm02PbTt7a");
        addRow("Laravel", "laravel", "SET a_database_framework/command-mail:send Zx81KqLm02PbTt7a EX 60",
               "Zx81KqLm02PbTt7a");
        addRow("Hangfire.Redis.StackExchange", "hangfire",
               "SET {hangfire}:Mailer.Send $U EX 30\nSET {hangfire}:stats:succeeded 7", "11111111…",
               "{hangfire}:stats:succeeded");
        addRow("Redisson", "redisson-group",
               "HSET rooms $I $A $I:$A:lock_count 1 $I:$A:expire_time 4102444800000\nEXPIRE rooms 30",
               "11111111… thread 41");
        addRow("BullMQ for Python", "bullmq", "SET bull:mail:7:lock $H:3 EX 30", "worker 0c44e1b7…");
        addRow("BullMQ for Python", "bullmq", "SET q:mail:7:lock $H:3 EX 30\nHSET q:mail:7 processedOn 1 data {}",
               "worker 0c44e1b7…", "q:mail:7");
        addRow("BullMQ for Elixir", "bull", "SET bull:mail:7:lock $U EX 30", "worker 11111111…");
        addRow("Bull", "bull", "SET q:mail:7:lock $U EX 30\nHSET q:mail:7 processedOn 1 data {}", "worker 11111111…",
               "q:mail:7");
    }

    void frameworkLockIsListedIdentifiedAndReleased()
    {
        QFETCH(QByteArray, commands);
        QFETCH(QString, library);
        runCommands(m_server, commands);
        const QByteArray key = commands.split(' ').at(1);
        const QJsonArray locks = runCli({"locks", m_server.getUrl(), "--possible", "--json", "--show-secrets"})
                                     .parseJson()["locks"]
                                     .toArray();
        QCOMPARE(locks.size(), 1);
        QCOMPARE(locks.first()["key"].toString(), key);
        QCOMPARE(locks.first()["confidence"].toString(), "sure");
        QTEST(locks.first()["format"].toString().toUtf8(), "format");
        VERIFY_CONTAINS(locks.first()["libraries"].toArray(), library);

        const Holder holder = m_fixture.fetchLock(key).getHolders().first();
        QTEST(formatLabel(holder), "label");
        const RemedyPlan plan = m_fixture.makePlan(key, {.owner = holder.owner});
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Done);
        QVERIFY(!m_fixture.fetchLock(key).exists());
        QTEST(listAllKeys(), "left");
    }

    void sessionDataIsNeverReadOrDeleted()
    {
        runCommands(m_server,
                    expandPlaceholders("HSET sess_$H data cart lock 4 pid web-1|88 wait 2\nEXPIRE sess_$H 21600\n"
                                       "HSET sess_free data cart lock 0 pid web-1|7"));
        const QByteArray key = expandPlaceholders("sess_$H");
        MonitorLog log(m_server);
        InspectorFixture inspection(m_server);
        QVERIFY(!inspection.findRecord("sess_free"));
        QCOMPARE(inspection.findRecord(key)->getState().waiterCount, 2);
        QVERIFY(
            !inspection.findRecord(key)->getState().ttl); // The TTL of the key belongs to the session, not to the lock.

        const RemedyPlan plan = m_fixture.makePlan(key, {.owner = "web-1|88"});
        m_server.runCommand({"HINCRBY", key, "lock", "3"}); // Each poll by a waiter increments this field.
        QCOMPARE(m_fixture.releaseLock(key, "web-1|89").getOutcome(), WriteOutcome::OwnerChanged);
        QCOMPARE(m_fixture.executePlan(plan).getOutcome(), WriteOutcome::Done);
        for (const Command& command : log.takeCommands())
            QVERIFY2(!command.contains("data") && command.first() != "HGETALL" && command.first() != "DUMP",
                     command.join(' '));
        QCOMPARE(m_server.runCommand({"HGET", key, "lock"}).bytes, "0");
        QCOMPARE(m_server.runCommand({"HGET", key, "data"}).bytes, "cart");
        QCOMPARE_GT(m_server.runCommand({"TTL", key}).integer, 21'000);
        QVERIFY(waitUntil([&] { return !inspection.isHeld(key); }));
    }

    void lockFieldIsFoundInLargeHash()
    {
        Command hsetCommand{"HSET", "huey.results.shop", "shop.lock.backup", "1", "shop.lock.mail", "1"};
        for (int i = 0; i < 30'000; ++i)
            hsetCommand << QByteArray::number(i) << "result";
        m_server.runCommand(hsetCommand);
        m_server.runCommand({"CONFIG", "RESETSTAT"});
        InspectorFixture inspection(m_server);
        QCOMPARE(inspection.findRecord("huey.results.shop")->lock.getHolders().size(), 2);
        inspection->setThresholds({.longHeld = 1s});
        TRY_VERIFY_CONTAINS(inspection.getFindingIds("huey.results.shop"), "no-expiry");
        QCOMPARE(m_fixture.releaseLock("huey.results.shop", "shop.lock.mail").getOutcome(), WriteOutcome::Done);
        QCOMPARE(m_server.runCommand({"HLEN", "huey.results.shop"}).integer, 30'001);
        QCOMPARE(m_server.getCallCount("hgetall"), 0);
        QVERIFY(!planRemedy(m_fixture.deployment(), m_fixture.fetchLock("huey.results.shop"),
                            {Remedy::Kind::SetExpiry, "shop.lock.backup", 60s}));
    }

    void releaseDecrementsCounterLockByOne()
    {
        const QByteArray key = expandPlaceholders("7f/lockfiles/$H");
        runCommands(m_server, "SET " + key + " 3 EX 3600\nSET distributed-mutex 0 EX 900\nSET 7e/lockfiles/"
                                  + QByteArray(32, 'a') + " 0");
        InspectorFixture inspection(m_server);
        QCOMPARE(inspection->getStore().records().size(), 1);
        QCOMPARE(computeTotalCount(inspection.findRecord(key)->lock.getHolders()), 3);
        const RemedyPlan stalePlan = m_fixture.makePlan(key, {.owner = "3"});
        QCOMPARE(m_fixture.executePlan(stalePlan).getOutcome(), WriteOutcome::Done);
        QCOMPARE(m_fixture.executePlan(stalePlan).getOutcome(), WriteOutcome::OwnerChanged);
        QCOMPARE(m_server.runCommand({"GET", key}).bytes, "2");
        QCOMPARE_GT(m_server.runCommand({"TTL", key}).integer, 0);
        m_server.runCommand({"SET", key, "0"});
        QVERIFY(waitUntil([&] { return !inspection.isHeld(key); }));
        QCOMPARE(inspection.getEvents(Event::Kind::Gone).size(), 1);
    }

    void queuedJobOrRateLimitIsNotReportedAsStuck_data()
    {
        QTest::addColumn<QByteArray>("commands");
        QTest::addColumn<QString>("exemptionReason");
        const auto addRow = [](const char* name, const QByteArray& commands, const char* exemptionReason) {
            QTest::newRow(name) << expandPlaceholders(commands) << QString(exemptionReason);
        };
        const QByteArray sidekiqLockCommand = "HSET uniquejobs:$H:LOCKED $J 1767323045.25\n";
        addRow("orphan", sidekiqLockCommand + R"(ZADD retry 1 '{"jid":"another"}')", "");
        addRow("queued", sidekiqLockCommand + "SADD queues mail\n" + R"(LPUSH queue:mail '{"jid":"$J"}')", "job");
        addRow("to be retried", sidekiqLockCommand + R"(ZADD retry 1 '{"class":"A","jid":"$J"}')", "job");
        addRow("running",
               sidekiqLockCommand + "SADD processes w:1\nHSET w:1:work t '{\"payload\":\"{\\\"jid\\\":\\\"$J\\\"}\"}'",
               "job");
        addRow("until expired",
               sidekiqLockCommand + "EXPIRE uniquejobs:$H:LOCKED 60\n"
                   + R"(SET uniquejobs:$H:INFO '{"type":"until_expired"}')",
               "rate-limit");
        addRow("until expired, in version 9",
               R"(HSET uniquejobs:$H:LOCKED $J '{"type":"until_expired"}')"
                   + QByteArray("\nEXPIRE uniquejobs:$H:LOCKED 60"),
               "rate-limit");
        addRow("celery",
               "SET SINGLETONLOCK_$H $U\n"
               R"(LPUSH celery '{"headers": {"id": "$U"}}')",
               "job");
        addRow("celery orphan", "SET SINGLETONLOCK_$H $U", "");
        addRow("throttle", "SET gitlab:exclusive_lease:el:throttle:a $U EX 60", "rate-limit");
    }

    void queuedJobOrRateLimitIsNotReportedAsStuck()
    {
        QFETCH(QByteArray, commands);
        QFETCH(QString, exemptionReason);
        runCommands(m_server, commands);
        const CliResult run = runCli({"locks", m_server.getUrl(), "--check", "--json"});
        const QJsonValue lock = run.parseJson().value("locks")[0];
        QCOMPARE(lock["not_stuck"].toString(), exemptionReason);
        QCOMPARE(lock["findings"][0]["id"].toString(), exemptionReason.isEmpty() ? "no-expiry" : "");
        QCOMPARE(run.exitCode != 0, exemptionReason.isEmpty());
    }

    void longJobQueueIsPaginatedUpToLimit()
    {
        runCommands(m_server, expandPlaceholders("HSET uniquejobs:$H:LOCKED $J 1767323045.25"));
        const auto readExemption = [this] {
            return m_fixture.fetchLock(expandPlaceholders("uniquejobs:$H:LOCKED")).getExemption();
        };
        Command zaddCommand{"ZADD", "schedule"};
        for (int i = 1; i < 11'000; ++i)
            zaddCommand << QByteArray::number(i) << QByteArray::number(i);
        m_server.runCommand(zaddCommand);
        QCOMPARE(readExemption(), FindingExemption::JobMissing);
        m_server.runCommand({"ZADD", "schedule", "0", expandPlaceholders(R"({"jid":"$J"})")});
        QCOMPARE(readExemption(), FindingExemption::JobFound);
        runCommands(m_server, "DEL schedule\nSADD queues mail");
        m_server.runCommand(Command{"LPUSH", "queue:mail"} + Command(JobQueueScanner::maxJobCount + 1, "{}"));
        QCOMPARE(readExemption(), FindingExemption::JobUnknown);
    }

    void noExpiryFindingIsDelayedForFormatWithoutTtl()
    {
        runCommands(m_server, "HSET huey.results.a a.lock.old 1");
        InspectorFixture inspection(m_server);
        QCOMPARE(inspection.getFindingIds("huey.results.a"), QByteArrayList());
        runCommands(m_server, "HSET huey.results.a a.lock.new 1\nHDEL huey.results.a a.lock.old");
        const auto getHoldDuration = [&] {
            const RecordPtr record = inspection.findRecord("huey.results.a");
            return record->history.holdPeriod && record->history.holdPeriod->isStartObserved
                       ? record->history.holdPeriod->getDuration()
                       : 0ms;
        };
        QVERIFY(waitUntil([&] { return getHoldDuration() > 1500ms; }));
        QCOMPARE(inspection.getFindingIds("huey.results.a"), QByteArrayList());
        inspection->setThresholds({.longHeld = 1s});
        TRY_VERIFY_CONTAINS(inspection.getFindingIds("huey.results.a"), "no-expiry");
    }

    void similarKeyIsNotAttributedToFramework_data()
    {
        QTest::addColumn<QByteArray>("command");
        for (const char* command : {"HSET course:42:LOCKED $J 1767323045", "HSET sess_other user 5 lock 1",
                                    "SET l:short $H", "SET order:1_LOCK web-1|77", "SET user_session_cleanup.lock 1"})
            QTest::newRow(command) << expandPlaceholders(command);
    }

    void similarKeyIsNotAttributedToFramework()
    {
        QFETCH(QByteArray, command);
        runCommands(m_server, command);
        const QByteArray key = command.split(' ').at(1);
        const std::optional<LockState> state = m_fixture.fetchLock(key).nodeLocks.first().lock;
        const QByteArray format = state && state->confidence != Confidence::Possible ? state->format : "plain";
        QVERIFY2(format == "plain" || format == "hash-counter", format);
    }

    void secretInKeyIsMaskedRegardlessOfFormat()
    {
        const QByteArray key = expandPlaceholders("m_session_$H.lock");
        VERIFY_NOT_CONTAINS(SecretMask("plain", key)(key), expandPlaceholders("$H"));
        QCOMPARE(SecretMask("plain", "sess_1")(QByteArray("sess_1 10.0.0.1")), "sess_masked-6b86b2 10.0.0.1");
        QCOMPARE(getGroupPrefix("sess_kqhvtbnrueoa7"), "sess_");
        VERIFY_EMPTY(SecretMask("plain", "report.lock"));
    }

    void releaseRemovesEntriesAcquiredTogether()
    {
        runCommands(m_server, "MSET valkeylock:0:a abcdefghijklmnopqrstuvwx valkeylock:1:a abcdefghijklmnopqrstuvwx "
                              "valkeylock:2:a ABCDEFGHIJKLMNOPQRSTUVWX");
        QCOMPARE(m_fixture.releaseLock("valkeylock:1:a", "abcdefghijklmnopqrstuvwx").getOutcome(), WriteOutcome::Done);
        QCOMPARE(listAllKeys(), "valkeylock:2:a");

        runCommands(m_server,
                    expandPlaceholders("HSET rooms $I $A $I:$A:lock_count 1 $I:$A:expire_time 4102444800000\n"
                                       "HSET rooms AAAAAAAAAAAAAAAAAAAAAA $B AAAAAAAAAAAAAAAAAAAAAA:$B:lock_count 1"));
        QCOMPARE(m_fixture.releaseLock("rooms", threadA).getOutcome(), WriteOutcome::Done);
        QCOMPARE(m_server.runCommand({"HLEN", "rooms"}).integer, 2);
    }

    void waiterChannelIdentifiesSemaphoreOrLatch()
    {
        runCommands(m_server, "MSET parking 0 start 2 visits 0");
        ChannelListener semaphoreWaiter(m_server.endpoint(), "redisson_sc:{parking}");
        ChannelListener latchWaiter(m_server.endpoint(), "redisson_countdownlatch__channel__{start}");
        InspectorFixture inspection(m_server);
        QCOMPARE(inspection->getStore().records().size(), 2);
        QCOMPARE(inspection.findRecord("parking")->getState().format, "redisson-plain-semaphore");
        QCOMPARE(inspection.findRecord("start")->getState().format, "redisson-latch");
        QCOMPARE(m_fixture.releaseLock("parking", "0").getOutcome(), WriteOutcome::Done);
        QCOMPARE(m_fixture.releaseLock("start", "2").getOutcome(), WriteOutcome::Done);
        QCOMPARE(semaphoreWaiter.collectMessages(), QByteArrayList{"1"});
        QCOMPARE(latchWaiter.collectMessages(), QByteArrayList{"0"});
        QCOMPARE(m_server.runCommand({"GET", "parking"}).bytes, "1");
        QCOMPARE(listAllKeys(), "parking visits");
    }

    void sessionIdIsMaskedInExports_data()
    {
        QTest::addColumn<QByteArray>("command");
        for (const char* command : {"HSET sess_$H lock 1 pid web-1|88", "SET PHPREDIS_SESSION:$H_LOCK web-1|88",
                                    "SET m_session_$H.lock '[pid 88] web-1:/my'"})
            QTest::newRow(command) << expandPlaceholders(command);
    }

    void sessionIdIsMaskedInExports()
    {
        QFETCH(QByteArray, command);
        runCommands(m_server, command);
        const QByteArray key = command.split(' ').at(1);
        InspectorFixture inspection(m_server);
        const RecordPtr record = inspection.findRecord(key);
        m_fixture.releaseLock(key, record->lock.getHolders().first().owner);
        const auto journal =
            awaitCallback<Result<JournalContents>>([](const auto& callback) { readJournal(callback); });

        QList<JournalEntry> entries = journal->entries;
        entries.removeIf([&key](const JournalEntry& entry) { return entry.key != key; });
        QByteArray json;
        writeLocksJson(
            inspection.inspector(), {record}, [&json](const QByteArray& chunk) { json += chunk; },
            RedactionMode::Redacted);
        for (const QByteArray& text :
             {json, locksToCsv({record}, now()), exportJournalCsv(entries), exportJournalJson(entries),
              IncidentReport(inspection.inspector(), *record).formatMarkdown(journal).toUtf8()})
            QVERIFY2(text.contains("masked") && !text.contains(expandPlaceholders("$H")), text);
    }

    void numberedWorkersAreSeparateHolders()
    {
        runCommands(m_server, "ZADD semaphore:a 1 worker_0 1 worker_1 1 worker_2");
        ReleaseFixture fixture({m_server.endpoint()}, {.locks = {{"semaphore:*"}}});
        QCOMPARE(fixture.fetchLock("semaphore:a").getHolders().size(), 3);
        QCOMPARE(fixture.releaseLock("semaphore:a", "worker_1").getOutcome(), WriteOutcome::Done);
        QCOMPARE(m_server.runCommand({"ZCARD", "semaphore:a"}).integer, 2);
    }

    void releaseAcceptsOwnerAsDisplayed()
    {
        runCommands(m_server, R"(SET lock:a '"tokA"')");
        QCOMPARE(runCli({"release", m_server.getUrl(), "--key", "lock:a", "--owner", "tokB", "--yes"}).exitCode != 0,
                 true);
        QCOMPARE(runCli({"release", m_server.getUrl(), "--key", "lock:a", "--owner", "tokA", "--yes"}).exitCode, 0);
        QCOMPARE(listAllKeys(), "");
    }

    /// Alibaba's proxy rejects a script whose command names are not string literals.
    void releaseScriptsUseLiteralCommandNames()
    {
        static const QRegularExpression dynamicCallPattern(R"(redis\.p?call\b(?!\(\s*'\w+'\s*[,)]))");
        int scriptCount = 0;
        for (QDirIterator files(":/lua/release", QDir::Files, QDirIterator::Subdirectories); files.hasNext();
             ++scriptCount) {
            QFile file(files.next());
            QVERIFY(file.open(QIODevice::ReadOnly));
            QVERIFY2(!QString::fromUtf8(file.readAll()).contains(dynamicCallPattern), qPrintable(file.fileName()));
        }
        QCOMPARE_GT(scriptCount, 15);
    }

    void randomLibraryTokensAreAlwaysRecognised_data()
    {
        QTest::addColumn<QByteArray>("key");
        QTest::addColumn<QByteArray>("generator");
        QTest::addColumn<QByteArray>("format");
        const auto addRow = [](const char* format, const char* key, const char* generator) {
            QTest::addRow("%s", format) << QByteArray(key) << QByteArray(generator) << QByteArray(format);
        };
        addRow("python-redis-lock", "lock:a", "base64 of 18");
        addRow("redsync", "a-lock", "base64 of 16");
        addRow("bsm-redislock", "a-lock", "base64url of 16");
        addRow("valkeylock", "valkeylock:0:a", "24 bytes");
        addRow("redis-py", ":1:a-lock", "uuid4 in hex");
        addRow("sentry", "l:a", "uuid4 in hex");
        addRow("bull", "bull:a:1:lock", "uuid4");
        addRow("laravel-cache", "a_database_a-lock", "16 letters and digits");
    }

    void randomLibraryTokensAreAlwaysRecognised()
    {
        QFETCH(QByteArray, key);
        QFETCH(QByteArray, generator);
        QFETCH(QByteArray, format);
        QRandomGenerator random(1);
        for (int i = 0; i < 5000; ++i) {
            QByteArray bytes(24, 0);
            std::ranges::generate(bytes, [&random] { return char(random.generate()); });
            QByteArray uuid = bytes.first(16);
            uuid[6] = char((uuid.at(6) & 0x0f) | 0x40);
            uuid[8] = char((uuid.at(8) & 0x3f) | 0x80);
            const QHash<QByteArray, QByteArray> tokens{
                {"base64 of 18", bytes.first(18).toBase64()},
                {"base64 of 16", bytes.first(16).toBase64()},
                {"base64url of 16",
                 bytes.first(16).toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals)},
                {"24 bytes", bytes},
                {"uuid4 in hex", uuid.toHex()},
                {"uuid4", QUuid::fromRfc4122(uuid).toByteArray(QUuid::WithoutBraces)},
                {"16 letters and digits", bytes.toBase64().replace('+', "").replace('/', "").first(16)}};
            const auto state =
                recogniseLock({{.key = key, .type = KeyType::String, .ttl = 5s, .value = tokens[generator]}}, {});
            QVERIFY2(state && state->format == format && state->confidence == Confidence::Certain,
                     tokens[generator].toPercentEncoding());
        }
    }

private:
    static QByteArray expandPlaceholders(QByteArray text)
    {
        return text.replace("$H", "0c44e1b7aaaa4aaa8aaaaaaaaaaaaaaa")
            .replace("$U", "11111111-1111-4111-8111-111111111111")
            .replace("$J", "0123456789abcdef01234567")
            .replace("$I", "q83vEjRWeJCrze8SNFZ4kA");
    }

    QByteArray listAllKeys()
    {
        QByteArrayList keys;
        std::ranges::transform(m_server.runCommand({"KEYS", "*"}).elements, std::back_inserter(keys), &Reply::bytes);
        std::ranges::sort(keys);
        return keys.join(' ');
    }

    TestServer m_server;
    ReleaseFixture m_fixture{{m_server.endpoint()}};
};

LOCKSCOPE_TEST(FrameworkLocksTest)

} // namespace lockscope::test

#include "FrameworkLocksTest.moc"
