#include "core/locks/formats/Formats.h"

#include "core/keys/Serialised.h"
#include "tests/support/Assertions.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_server.runCommand({"FLUSHALL"}); }

    void nameHeuristicMatchesOnlyLockWords()
    {
        for (const char* name :
             {"lock:a", "orderLock", "ORDER_LOCK_7", "HTTPLock", "a.mutex", "lock4j:x", "주문:락:1", "订单锁:9",
              "mylock", "qo_task", "app_database_laravel_unique_job:Sync", "job-lock:default:x"})
            QVERIFY2(nameSuggestsLock(name, {}), name);
        for (const char* name : {"blocklist:7", "clock", "unlock:1", "Sherlock", "lockout", "연락처:1", "하락",
                                 "连锁:1", "", "s:QxZ7RTLock9YUbnMwEK"})
            QVERIFY2(!nameSuggestsLock(name, {}), name);
        QVERIFY(nameSuggestsLock("order:1", {.locks = {{"order:*"}}}));
        QVERIFY(!nameSuggestsLock("lock:1", {.excludedPatterns = {"lock:?"}}));
    }

    void eachFormatIsRecognisedAndReleased_data()
    {
        QTest::addColumn<QByteArray>("commands");
        QTest::addColumn<QByteArray>("format");
        QTest::addColumn<QString>("label");
        const auto addRow = [](const char* format, const char* commands, const char* label) {
            QTest::newRow(commands) << QByteArray(commands) << QByteArray(format) << label;
        };
        addRow("plain", "SET lock:report 1", "1");
        addRow("plain", "SET 주문:락:1 tokA PX 60000", "tokA");
        addRow("plain", R"(SET "lock:\xff\x00" "\x01\xfe")", R"(\x01\xfe)");
        addRow("plain", R"(SET lock:j '{"owner":"w1"}')", R"({"owner":"w1"})");
        addRow("hash-counter", "HSET lock:h worker-1 2", "worker-1");
        addRow("hash-counter", "HSET stock 0c44e1b7aaaaaaaaaaaaaaaaaaaaaaaa:3 2", "0c44e1b7… thread 3");
        addRow("hash-record", "HSET lock:r owner worker-1 count 2", "worker-1");
        addRow("laravel-cache", "SET app-database-app-cache-import-lock Zx81KqLm02PbTt7a", "Zx81KqLm02PbTt7a");
        addRow("redisson", "HSET order:42 $A 3", "11111111… thread 41");
        addRow("redisson-rw", "HSET doc mode write $A:write 1 $A 1", "11111111… thread 41");
        addRow("id-thread", "SET lock:order 0c44e1b7aaaaaaaaaaaaaaaaaaaaaaaa-3", "0c44e1b7… thread 3");
        addRow("id-thread", R"(SET "\xac\xed\x00\x05t\x00\x06lock:a" "\xac\xed\x00\x05t\x00\x27$A")",
               "11111111… thread 41");
        addRow("plain", R"(SET lock:json '"tokA"')", "tokA");
        addRow("flag", "SET lock:7 lock", "lock");
        addRow("uuid", "SET locks:job 11111111-1111-4111-8111-111111111111", "11111111…");
        addRow("shedlock", "SET custom:x ADDED:2026-01-02T03:04:05.678Z@batch-02:11111111-1111-4111-8111-111111111111",
               "batch-02");
        addRow("lock4j", "SET lock4j:Job#1 0c44e1b7aaaa4aaaaaaaaaaaaaaaaaaa", "0c44e1b7aaaa…");
        addRow("redis-py", "SET :1:lock 5a0c7d3ee1a611f0a1b20242ac110002", "5a0c7d3e… on MAC 02:42:ac:11:00:02");
        addRow("redis-py", "SET unacked_mutex 5a0c7d3ee1a611f0a1b20342ac110002", "5a0c7d3ee1a6…");
        addRow("redbeat", "SET redbeat::lock 5a0c7d3ee1a611f0a1b20342ac110002", "5a0c7d3ee1a6…");
        addRow("celery-once", "SET qo_mail_id-1 5a0c7d3ee1a611f0a1b20342ac110002", "5a0c7d3ee1a6…");
        addRow("redlock-uuid", "SET redlock:a 11111111-1111-4111-8111-111111111111", "11111111…");
        addRow("redis-semaphore-mutex", "SET mutex:a 11111111-1111-4111-8111-111111111111-web1", "11111111…-web1");
        addRow("redis-semaphore", "ZADD semaphore:a 1 11111111-1111-4111-8111-111111111111", "11111111…");
        addRow("bullmq", "SET bull:mail:7:lock $A", "worker 11111111…");
        addRow("redsync", "SET lock:go q83vEjRWeJCrze8SNFZ4kA==", "q83vEjRWeJCrze8SNFZ4kA==");
        addRow("rueidislock", "SET rueidislock:0:a abcdefghijklmnopqrstuvwx", "616263646566…");
        addRow("laravel", R"(SET shop_database_laravel_unique_job:Sync 's:4:"tokA";')", "tokA");
        addRow("distributedlock", "SET report web_01_4410_0c44e1b7aaaaaaaaaaaaaaaaaaaaaaaa", "web_01 pid 4410");
        addRow("distributedlock-semaphore", "ZADD pool 4102444800000 web_7_0c44e1b7aaaaaaaaaaaaaaaaaaaaaaaa",
               "web pid 7");
        addRow("symfony", "ZADD pdf 4102444800000 __write__ 4102444800000 q83vEjRWeJCrze8SNFZ4kAq83vEjRWeJCrze8SNFZ4k=",
               "q83vEjRWeJCrze8SNFZ4kAq83vEjRWeJCrze8SNFZ4k=");
        addRow("symfony", "ZADD pdf 4102444800000 __write__", "write marker");
    }

    void eachFormatIsRecognisedAndReleased()
    {
        QFETCH(QByteArray, commands);
        runCommands(m_server, commands);
        const QByteArray key = m_server.runCommand({"RANDOMKEY"}).bytes;
        const NodeLockState nodeLock = m_fixture.fetchLock(key).nodeLocks.first();
        QVERIFY(nodeLock.lock);
        QTEST(nodeLock.lock->format, "format");
        QCOMPARE(nodeLock.lock->confidence, Confidence::Certain);
        QTEST(formatLabel(nodeLock.lock->holders.first()), "label");
        QCOMPARE(nodeLock.lock->holders.first().count.has_value(), nodeLock.snapshot.mainKey.type == KeyType::Hash);
        QVERIFY(nameSuggestsLock(key, {}) || !formatKey(key).contains("lock"));
        QVERIFY(!explainRecognition(nodeLock.snapshot, {}).isEmpty());

        QCOMPARE(m_fixture.releaseLock(key, "somebody else").getOutcome(), WriteOutcome::OwnerChanged);
        QCOMPARE(m_fixture.releaseLock(key, nodeLock.lock->holders.first().owner).getOutcome(), WriteOutcome::Done);
        QCOMPARE(m_server.runCommand({"DBSIZE"}).integer, 0);
    }

    void weakEvidenceGivesAtMostPossibleConfidence_data()
    {
        QTest::addColumn<QByteArray>("commands");
        QTest::addColumn<bool>("isPossible");
        const auto addRow = [](const char* commands, bool isPossible) {
            QTest::newRow(commands) << QByteArray(commands) << isPossible;
        };
        addRow("SET user:1:locked 1", true);
        addRow("SET lock:order:fence 42", true);
        addRow("SET 1042 lock", true);
        addRow("SET nightly 5a0c7d3ee1a611f0a1b20242ac110002", true);
        addRow("SET app-database-app-cache-import Zx81KqLm02PbTt7a", true);
        addRow("HSET lock:stats acquired 7 released 6", true);
        addRow(R"(SET product:door-lock '{"price":3}')", true);
        addRow("SET session:1 11111111-1111-4111-8111-111111111111 EX 60", false);
        addRow("SET session:2 5a0c7d3ee1a611f0a1b20242ac110002 EX 60", false);
        addRow("SET reset q83vEjRWeJCrze8SNFZ4kA== EX 60", false);
        addRow("HSET views home 1", false);
        addRow("HSET lock:stats failures 0", false);
        addRow("HSET session:1 $A online", false);
        addRow(R"(HSET jobs $A '{"total":3}')", false);
        addRow("HSET uploads 0c44e1b7aaaaaaaaaaaaaaaaaaaaaaaa-3 done", false);
        addRow("RPUSH lock-signal:a 1", false);
        addRow("SET redisson_lock_token:{a} 1", false);
        addRow("SET redisson_unlock_latch:{a}:0c44 1 EX 9", false);
        addRow("SET {lock:a}:$A:rwlock_timeout:1 1 EX 9", false);
        addRow("SET a_database_framework/schedule-0c44e1b7aaaaaaaaaaaaaaaaaaaaaaaa0c44e1b70300 Zx81KqLm02PbTt7a",
               false);
        addRow("SETRANGE lock:big 70000 x", false);
    }

    void weakEvidenceGivesAtMostPossibleConfidence()
    {
        QFETCH(QByteArray, commands);
        runCommands(m_server, commands);
        const auto lock = m_fixture.fetchLock(m_server.runCommand({"RANDOMKEY"}).bytes).nodeLocks.first().lock;
        QTEST(lock.has_value(), "isPossible");
        QVERIFY(!lock || lock->confidence == Confidence::Possible);
    }

    void hashWithInvalidCountIsRecognisedAsLock_data()
    {
        QTest::addColumn<QByteArray>("commands");
        QTest::addColumn<QByteArray>("format");
        QTest::addColumn<QByteArray>("count");
        const std::pair<QByteArray, QByteArray> layouts[]{
            {"HSET lock:c $A ", "redisson"},
            {"HSET order:42 $A ", "redisson"},
            {"HSET doc mode read $A ", "redisson-rw"},
            {"HSET doc mode write $A:write ", "redisson-rw"},
            {"HSET lock:c " + QByteArray(32, 'a') + "-3 ", "hash-counter"},
            {"HSET lock:c owner worker-1 count ", "hash-record"}};
        for (const auto& [commandPrefix, format] : layouts) {
            for (const char* count : {"-1", "0", "many", "''", "1.5", "01", "9223372036854775808"})
                QTest::newRow(commandPrefix + count) << commandPrefix + count << format << QByteArray(count);
        }
    }

    void hashWithInvalidCountIsRecognisedAsLock()
    {
        QFETCH(QByteArray, commands);
        QFETCH(QByteArray, count);
        runCommands(m_server, commands);
        const QByteArray key = m_server.runCommand({"RANDOMKEY"}).bytes;
        const Lock lock = m_fixture.fetchLock(key);
        QVERIFY(lock.exists());
        QTEST(lock.getLeadingNode().lock->format, "format");
        QCOMPARE(lock.getLeadingNode().lock->confidence, Confidence::Certain);
        const Holder holder = lock.getHolders().first();
        QVERIFY(holder.hasInvalidCount);
        QCOMPARE(holder.count, count == "-1" || count == "0" ? std::optional(count.toLongLong()) : std::nullopt);
        VERIFY_EMPTY(listApplicableRemedies(lock, Remedy::Kind::DropHold));
        QCOMPARE(m_fixture.releaseLock(key, holder.owner).getOutcome(), WriteOutcome::Done);
        QCOMPARE(m_server.runCommand({"DBSIZE"}).integer, 0);
    }

    void wildcardRuleDoesNotClassifyDataHashAsLock()
    {
        ReleaseFixture fixture({m_server.endpoint()}, {.locks = {{"*"}}});
        runCommands(m_server, "HSET a worker-1 -1\nHSET b name Alice\nHSET c won 3 lost 0");
        QVERIFY(fixture.fetchLock("a").getHolders().value(0).hasInvalidCount);
        QVERIFY(!fixture.fetchLock("b").exists());
        QVERIFY(!fixture.fetchLock("c").exists());
    }

    void hashFieldTtlIsUsedAsLease()
    {
        using Lease = std::optional<Millis>;
        const auto computeLeases = [](const QList<KeySnapshot::Member>& fields, Lease ttl = {}) {
            const KeySnapshot hash{.key = "lock:a", .type = KeyType::Hash, .ttl = ttl, .members = fields};
            const LockState state = recogniseLock({hash}, {}).value();
            return QList<Lease>{state.holders.first().ttl, state.ttl};
        };
        QCOMPARE(computeLeases({{threadA, "1", 9s}}), QList<Lease>({9s, 9s}));
        QCOMPARE(computeLeases({{threadA, "1", 9s}}, 30s), QList<Lease>({9s, 9s}));
        QCOMPARE(computeLeases({{threadA, "1", 9s}}, 4s), QList<Lease>({4s, 4s}));
        QCOMPARE(computeLeases({{threadA, "1", 9s}, {threadB, "1", 12s}}), QList<Lease>({9s, 12s}));
        QCOMPARE(computeLeases({{threadA, "1", 9s}, {threadB, "1"}}), QList<Lease>({9s, std::nullopt}));
        QCOMPARE(computeLeases({{"owner", "w1", 9s}, {"count", "1"}}), QList<Lease>({9s, 9s}));
        QCOMPARE(computeLeases({{"mode", "read", 12s}, {threadA, "1", 9s}}), QList<Lease>({9s, 12s}));
        QCOMPARE(computeLeases({{"mode", "write"}, {threadA + ":write", "1", 9s}}), QList<Lease>({9s, std::nullopt}));
    }

    void waiterChannelMapsToLockKeys()
    {
        QCOMPARE(getWaiterChannelGlobs(), QByteArrayList{"redisson_*"});
        QCOMPARE(getAwaitedLockKeys("redisson_rwlock:{doc}"), QByteArrayList({"doc", "{doc}"}));
        QCOMPARE(getAwaitedLockKeys("redisson_lock__channel:{job}:" + threadA).first(), "job");
        QCOMPARE(getAwaitedLockKeys("news"), QByteArrayList());
    }

    void recognitionAppliesUserRules()
    {
        const LockRules rules{{{"reg:*", "spring"}, {"*"}}, {"lock:not"}};
        const auto detectFormat = [&](const QByteArray& key) {
            const auto lock = recogniseLock({.mainKey = {.key = key, .type = KeyType::String, .value = "7"}}, rules);
            return lock ? lock->format : "none";
        };
        QCOMPARE(detectFormat("order:7"), "plain");
        QCOMPARE(detectFormat("reg:a"), "spring");
        QCOMPARE(detectFormat(jdkStringHeader.toByteArray() + QByteArray("\0\5reg:a", 7)), "spring");
        QCOMPARE(detectFormat("lock:not"), "none");
        QCOMPARE(detectFormat("redisson_lock_token:{a}"), "none");
    }

    void releaseSupportsFormatAssignedOnlyByRule()
    {
        for (const char* format : {"spring", "pottery", "redlock-net", "npm-redlock"}) {
            ReleaseFixture fixture({m_server.endpoint()}, {.locks = {{"app:*", format}}});
            runCommands(m_server, "SET app:job tokA");
            const ReleaseResult result = fixture.releaseLock("app:job", "tokA");
            QCOMPARE(result.entry.format, format);
            QCOMPARE(result.getOutcome(), WriteOutcome::Done);
        }
    }

    void semaphoreKeysAreNotRecognisedAsSeparateLocks()
    {
        ReleaseFixture fixture({m_server.endpoint()}, {.locks = {{"*"}}});
        runCommands(m_server, "SET lock:pool 1 EX 600\nZADD {lock:pool}:timeout 4102444800000 0123456789abcdef");
        QVERIFY(!fixture.fetchLock("{lock:pool}:timeout").exists());
        QCOMPARE(fixture.releaseLock("lock:pool", "1").getOutcome(), WriteOutcome::Absent);
        QCOMPARE(runCommands(m_server, "GET lock:pool").bytes, "1");
    }

    void shedLockValueProvidesAcquisitionTime()
    {
        runCommands(m_server, "SET job-lock:default:a ADDED:2026-01-02T03:04:05.678Z@host");
        QCOMPARE(m_fixture.fetchLock("job-lock:default:a").getHolders().first().acquiredEpochMs, 1'767'323'045'678);
    }

    void companionKeyMapsToLockKeys()
    {
        QCOMPARE(getParentLockKeys("redisson_lock_queue:{job}"), QByteArrayList({"job", "{job}"}));
        QCOMPARE(getParentLockKeys("redisson_lock_token:a{b}"), QByteArrayList{"a{b}"});
        QCOMPARE(getParentLockKeys("{doc}:" + threadA + ":rwlock_timeout:1").first(), "doc");
        QCOMPARE(getParentLockKeys("{pool}:timeout").first(), "pool");
        QCOMPARE(getParentLockKeys("doc.readers"), QByteArrayList{"doc"});
        QCOMPARE(getParentLockKeys("{}:rwlock_timeout:") + getParentLockKeys("order:1"), QByteArrayList());
    }

    void readWriteLockListsReadersAndFlagsExpiredReader()
    {
        runCommands(m_server, "HSET doc mode read $A 1 $B 1\nSET {doc}:$A:rwlock_timeout:1 1 PX 300000");
        const QList<Holder> holders = m_fixture.fetchLock("doc").getHolders();
        QCOMPARE(holders.size(), 2);
        QCOMPARE_EQ(holders[0].role, Holder::Role::Reader);
        QCOMPARE_GT(holders[0].ttl, 200s);
        QVERIFY(!holders[0].hasExpired);
        QCOMPARE_EQ(holders[1].owner, threadB);
        QVERIFY(holders[1].hasExpired);
    }

    void fairQueueWithoutLockKeyIsListedOnce()
    {
        runCommands(m_server, "RPUSH redisson_lock_queue:{job} $B\nZADD redisson_lock_timeout:{job} 4102444800000 $B");
        const LockState state = m_fixture.fetchLock("job").nodeLocks.first().lock.value();
        QCOMPARE(state.format, "redisson-fair");
        VERIFY_EMPTY(state.holders);
        QCOMPARE(state.waiterCount, 1);
        QCOMPARE(state.queue.first().deadlineEpochMs, 4'102'444'800'000);
        QVERIFY(!m_fixture.fetchLock("{job}").exists());

        runCommands(m_server, "HSET {job} $A 1");
        QVERIFY(m_fixture.fetchLock("{job}").exists());
        QVERIFY(!m_fixture.fetchLock("job").exists());
    }

private:
    TestServer m_server;
    ReleaseFixture m_fixture{{m_server.endpoint()}};
};

LOCKSCOPE_TEST(FormatsTest)

} // namespace lockscope::test

#include "FormatsTest.moc"
