#include "core/locks/trace/capture/ValueDigest.h"
#include "tests/support/Assertions.h"
#include "tests/support/MonitorCaptureBuilder.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

/// Tests that the trace interprets each command by its effect. The commands of Redis 8 and Valkey 9 are supplied as
/// capture text, so the test needs no specific server version.
class CommandEffectsTest : public QObject {
    Q_OBJECT

    using IdList = QByteArrayList;

    /// Parses steps such as `A SET lock:a t NX; 500; B ! get lock:a, del lock:a ! 1 lock:a t`. A letter is a client on
    /// one host, and a number is a delay in milliseconds. Between `!` are a script's calls, followed by its arguments.
    static MonitorCaptureBuilder parseSteps(const QByteArray& steps)
    {
        MonitorCaptureBuilder capture;
        for (const QByteArray& step : steps.split(';')) {
            const QByteArrayList parts = step.trimmed().split('!');
            const Command tokens = parts.first().trimmed().split(' ');
            const QByteArray address = "127.0.0.1:" + QByteArray::number(4000 + tokens.first().front());
            if (const int delayMs = tokens.first().toInt(); delayMs > 0) {
                capture.advanceClock(Millis(delayMs));
            } else if (parts.size() == 1) {
                capture.sendCommand(address, tokens.mid(1));
            } else {
                QList<Command> calls;
                for (const QByteArray& call : parts.at(1).split(','))
                    calls += call.trimmed().split(' ');
                const Command script{"EVALSHA", tokens.value(1, "script")};
                capture.sendCommand(address, script + parts.at(2).trimmed().split(' '), calls);
            }
        }
        return capture;
    }

    /// Returns `key=owner` for each hold, followed by `?` if the hold is inferred.
    static QByteArray formatHolders(const trace::TraceResult& result)
    {
        QByteArrayList holders;
        for (const trace::LockResult& lock : result.locks) {
            for (const trace::Contender& holder : lock.holders)
                holders += lock.key.name + '=' + holder.participant.owner + (holder.isInferred ? "?" : "");
        }
        std::ranges::sort(holders);
        return holders.join(' ');
    }

private slots:
    void commandEffectUpdatesHolders_data()
    {
        QTest::addColumn<QByteArray>("steps");
        QTest::addColumn<QByteArray>("expectedHolders");
        QTest::addColumn<IdList>("expectedFindings");
        const auto addRow = [](const char* name, const QByteArray& steps, const QByteArray& holders,
                               const IdList& findings = {}) { QTest::newRow(name) << steps << holders << findings; };
        // After these steps, A holds lock:a with a 5 s lease, and the hold is confirmed, not inferred.
        const QByteArray heldLockSteps = "A SET lock:a t0 NX; A DEL lock:a; A SET lock:a ta NX PX 5000; ";
        const QByteArray digest = trace::computeValueDigest("ta");

        addRow("IFEQ renews", heldLockSteps + "4000; A SET lock:a ta PX 5000 IFEQ ta; 4000", "lock:a=ta");
        addRow("IFEQ alone", "A SET lock:a ta PX 5000 IFEQ ta", "lock:a=ta?");
        addRow("IFEQ of another owner", heldLockSteps + "B SET lock:a tb PX 9000 IFEQ tb", "lock:a=ta");
        addRow("IFEQ after the lease",
               heldLockSteps
                   + "6000; B SET lock:a tb NX PX 5000; A SET lock:a ta PX 5000 IFEQ ta; A SET lock:a ta IFEQ ta",
               "lock:a=tb", {"outlived-lease"});
        addRow("IFEQ with a new value", heldLockSteps + "A SET lock:a tc PX 5000 IFEQ ta", "lock:a=tc");
        addRow("IFEQ on data", "A SET stock:7 8 IFEQ 9", "");
        addRow("IFDEQ renews", heldLockSteps + "4000; A SET lock:a ta IFDEQ " + digest + " PX 5000; 4000", "lock:a=ta");
        addRow("IFNE", heldLockSteps + "B SET lock:a tb IFNE tb; C SET lock:a tc NX", "lock:a=tc?");
        addRow("DELEX in a script", heldLockSteps + "A ! delex lock:a IFEQ ta ! 1 lock:a ta", "");
        addRow("DELIFEQ in a script", heldLockSteps + "A ! delifeq lock:a ta ! 1 lock:a ta", "");
        addRow("DELIFEQ of another owner", heldLockSteps + "B ! delifeq lock:a tb ! 1 lock:a tb", "lock:a=ta");
        addRow("DELEX IFDEQ", heldLockSteps + "B DELEX lock:a IFDEQ " + digest.toUpper(), "");
        addRow("DELEX IFDEQ of another value", heldLockSteps + "A DELEX lock:a IFDEQ 0123456789abcdef", "lock:a=ta");
        addRow("DELEX after an unproven take", "A SET lock:a ta NX; A DELEX lock:a IFEQ ta; B SET lock:a tb NX",
               "lock:a=tb?");
        addRow("DELEX of a holder from before", "B SET lock:a tb NX; A DELEX lock:a IFEQ ta", "");
        addRow("no lock order after a release in a script",
               heldLockSteps
                   + "A ! delifeq lock:a ta ! 1 lock:a ta; A SET lock:b ta NX; A ! delifeq lock:b ta ! 1 lock:b ta;"
                   + "A SET lock:a ta NX",
               "lock:a=ta");
        addRow("MSETEX NX", "A MSETEX 2 lock:a ta lock:b ta NX PX 5000; 4000", "lock:a=ta? lock:b=ta?");
        addRow("MSETEX NX expires", "A MSETEX 2 lock:a ta lock:b ta NX PX 5000; 6000", "");
        addRow("MSETEX NX sets all or none", heldLockSteps + "B MSETEX 2 lock:b tb lock:a tb NX PX 5000", "lock:a=ta");
        addRow("MSETNX has no lock order",
               "A MSETNX lock:a ta lock:b ta; A DEL lock:a lock:b; B MSETNX lock:b tb lock:a tb",
               "lock:a=tb? lock:b=tb?");
        addRow("MSETNX in a script", "A ! msetnx lock:a ta, pexpire lock:a 500 ! 1 lock:a ta 500; 600", "");
        const QByteArray fieldLockSteps = "A HSETEX locks FNX PX 5000 FIELDS 1 job ta; ";
        addRow("HSETEX FNX",
               fieldLockSteps + "B HSETEX locks FNX PX 5000 FIELDS 1 job tb; B HSETEX locks FNX FIELDS 1 mail tb",
               "locks=ta? locks=tb?");
        addRow("HDEL of a field", fieldLockSteps + "A HDEL locks job; B HSETEX locks FNX PX 5000 FIELDS 1 job tb",
               "locks=tb");
        addRow("HDEL in a script", fieldLockSteps + "A ! hget locks job, hdel locks job ! 1 locks job ta", "");
        addRow("HPEXPIRE of a field", fieldLockSteps + "A HPEXPIRE locks 9000 FIELDS 1 job; 6000", "locks=ta?");
        addRow("DEL of a field's hash", fieldLockSteps + "A DEL locks", "");
        addRow("GETEX PX", heldLockSteps + "4000; A GETEX lock:a PX 5000; 4000; B SET lock:a tb NX", "lock:a=ta");
        addRow("PERSIST", heldLockSteps + "A PERSIST lock:a; 9000; B SET lock:a tb NX", "lock:a=ta");
        addRow("PEXPIRE GT", heldLockSteps + "A PEXPIRE lock:a 10 GT; 1000", "lock:a=ta");
        addRow("PEXPIRE LT", heldLockSteps + "A PEXPIRE lock:a 10 LT; 1000", "");
        addRow("SET KEEPTTL", heldLockSteps + "A SET lock:a ta KEEPTTL; 6000", "");
        addRow("RENAME", heldLockSteps + "B RENAME lock:a old; B SET lock:a tb NX", "lock:a=tb?");
        addRow("DEL of several keys in a script", heldLockSteps + "A ! get lock:a, del x lock:a ! 2 x lock:a ta", "");
        addRow("SET over a held lock", heldLockSteps + "B SET lock:a tb PX 5000", "lock:a=tb", {"removed-others-lock"});
        addRow("MSET over a held lock", heldLockSteps + "B MSET x 1 lock:a tb", "lock:a=tb", {"removed-others-lock"});
        addRow("SET of a result through a pool", heldLockSteps + "B SET lock:a {done}x{" + QByteArray(300, 'x'), "");
        addRow("SET by the holder", heldLockSteps + "A SET lock:a tc XX PX 5000", "lock:a=tc");
        addRow("SET XX of a free lock", heldLockSteps + "A DEL lock:a; B SET lock:a tb XX", "");
        addRow("two clients with one value", "A SET lock:a nightly NX; B SET lock:a nightly NX", "lock:a=nightly?");
    }

    void commandEffectUpdatesHolders()
    {
        QFETCH(QByteArray, steps);
        QFETCH(QByteArray, expectedHolders);
        QFETCH(IdList, expectedFindings);
        const trace::TraceResult result = parseSteps(steps).analyzeCapture();
        QCOMPARE(formatHolders(result), expectedHolders);
        QCOMPARE(getFindingIds(result), expectedFindings);
    }

    /// The expected digests are the replies of DIGEST on Redis 8.8.
    void valueDigestMatchesRedis()
    {
        const QList<std::pair<int, QByteArray>> digestsBySize{
            {1, "e6c632b61e964e1f"},  {3, "7ea47a004f34273c"},  {4, "a02b1fe01d5e8c68"},  {8, "ae512ee33cb829a3"},
            {9, "8a413b4d39e87b1d"},  {16, "dfd4b837b7921abf"}, {17, "93e37276a1b3d25e"}, {32, "9e944f124f567af0"},
            {33, "1b937113ce5b010a"}, {64, "bef582cbcf46a82a"}, {97, "74a9cee537f1842b"}, {128, "b2750a05a86bd144"},
        };
        for (const auto& [size, expected] : digestsBySize) {
            QByteArray value;
            for (int i = 0; i < size; ++i)
                value += char('a' + i * 7 % 26);
            QCOMPARE(trace::computeValueDigest(value), expected);
        }
    }

    void jsonOwnerUnderLockNameIsTraced()
    {
        MonitorCaptureBuilder capture;
        for (int i = 1; i <= 7; ++i)
            capture.setIfAbsent(
                {MonitorCaptureBuilder::makeRedissonClient(i).address, "{\"id\":\"w" + QByteArray::number(i) + "\"}"},
                "job:lock");
        const trace::LockResult lock = getLockResult(capture.analyzeCapture(), "job:lock");
        QCOMPARE(lock.contention.acquisitionCount, 1);
        QCOMPARE(lock.contention.failedAttemptCount, 6);
        QCOMPARE(getContenderOwners(lock.holders), IdList{"{\"id\":\"w1\"}"});

        capture.compareAndDelete({MonitorCaptureBuilder::makeRedissonClient(1).address, "{\"id\":\"w1\"}"}, "job:lock");
        QCOMPARE(formatHolders(capture.analyzeCapture()), "");
        QCOMPARE(getFindingIds(capture.analyzeCapture()), IdList());
    }

    void magentoWaiterIsRefusedAndBreaksLock()
    {
        const QByteArray key = "sess_0c44e1b7aaaa4aaa8aaaaaaaaaaaaaaa";
        const auto traceWaiter = [&key](const QByteArray& lastSteps) {
            QByteArray steps =
                "A HINCRBY @ lock 1; A HMSET @ pid web-1|1 lock 1; B HINCRBY @ lock 1; B HINCRBY @ wait 1";
            steps += QByteArray("; 500; B HINCRBY @ lock 1").repeated(11) + lastSteps;
            return parseSteps(steps.append("; B HINCRBY @ wait -1; B HMSET @ pid web-2|2 lock 1").replace('@', key))
                .analyzeCapture();
        };
        const trace::TraceResult brokenLockResult = traceWaiter("");
        QCOMPARE(getLockResult(brokenLockResult, key).contention.failedAttemptCount, 12);
        QCOMPARE(getLockResult(brokenLockResult, key).contention.acquisitionCount, 2);
        QCOMPARE(getLockResult(brokenLockResult, key).contention.waitTimes.maxDuration() / 100ms, 55);
        QCOMPARE(getFindingIds(brokenLockResult), IdList{"removed-others-lock"});
        QCOMPARE(brokenLockResult.diagnostics.first().finding.getOwners(), (IdList{"web-2|2", "web-1|1"}));

        const trace::TraceResult releasedLockResult = traceWaiter("; A HMSET @ data x lock 0; 500; B HINCRBY @ lock 1");
        QCOMPARE(getLockResult(releasedLockResult, key).contention.failedAttemptCount, 12);
        QCOMPARE(formatHolders(releasedLockResult), key + "=web-2|2");
        QCOMPARE(getFindingIds(releasedLockResult), IdList());
    }

    void deadlineScriptCountsRefusalsAndTakeover_data()
    {
        QTest::addColumn<QByteArray>("clockCall");
        QTest::addColumn<QByteArray>("arguments");
        QTest::newRow("the server's clock") << QByteArray("time, ") << QByteArray("1 mutex:a 2");
        QTest::newRow("the client's clock") << QByteArray() << QByteArray("1 mutex:a 1700000000 2");
    }

    void deadlineScriptCountsRefusalsAndTakeover()
    {
        QFETCH(QByteArray, clockCall);
        QFETCH(QByteArray, arguments);
        const QByteArray readStep = " acquire ! " + clockCall + "get mutex:a";
        const trace::TraceResult result = parseSteps('A' + readStep + ", setex mutex:a 3 1700000002 ! " + arguments
                                                     + ("; B" + readStep + " ! " + arguments + "; 500").repeated(5)
                                                     + "; B" + readStep + ", setex mutex:a 3 1700000004 ! " + arguments
                                                     + "; A release ! get mutex:a ! 1 mutex:a 1700000002")
                                              .analyzeCapture();
        QCOMPARE(getLockResult(result, "mutex:a").contention.failedAttemptCount, 5);
        QCOMPARE(getLockResult(result, "mutex:a").contention.waitTimes.maxDuration() / 100ms, 25);
        QCOMPARE(getFindingIds(result), IdList{"outlived-lease"});
        QCOMPARE(result.diagnostics.first().finding.getOwners(), (IdList{"1700000002", "1700000004"}));
    }

    void mismatchedReleaseReportsBothValues_data()
    {
        QTest::addColumn<QByteArray>("acquiredKey");
        QTest::addColumn<QByteArray>("storedOwner");
        QTest::addColumn<QByteArray>("releasedKey");
        QTest::addColumn<QString>("expectedMessage");
        const auto addRow = [](const char* name, const QByteArray& acquiredKey, const QByteArray& storedOwner,
                               const QByteArray& releasedKey, const QString& expectedMessage) {
            QTest::newRow(name) << acquiredKey << storedOwner << releasedKey << expectedMessage;
        };
        addRow("a prefix on the release", "token_lock:app1", "t", "shop:token_lock:app1",
               "acquired as token_lock:app1, but 10.0.0.1:1 tried to release or renew it as shop:token_lock:app1.");
        addRow("a prefix on the acquisition", "shop:lock:a", "t", "lock:a", "as shop:lock:a, but");
        addRow("a business name", "sync", "t", "shop:sync", "it as shop:sync.");
        addRow("JSON quotes", "lock:a", "\"t\"", "lock:a", "the owner \"t\", but 10.0.0.1:1 compared it with t.");
        addRow("igbinary", "lock:a", QByteArray("\0\0\0\2\x11\1t", 7), "lock:a", "\\x11\\x01t, but");
        addRow("a masked owner", "sync", "\"t\"", "sync", "stores the owner \"masked-");
    }

    void mismatchedReleaseReportsBothValues()
    {
        QFETCH(QByteArray, acquiredKey);
        QFETCH(QByteArray, storedOwner);
        QFETCH(QByteArray, releasedKey);
        QFETCH(QString, expectedMessage);
        const trace::TraceResult result = MonitorCaptureBuilder()
                                              .setIfAbsent({"10.0.0.1:1", storedOwner}, acquiredKey, 1500ms)
                                              .compareAndDelete({"10.0.0.1:1", "t"}, releasedKey, false)
                                              .analyzeCapture();
        QCOMPARE(getFindingIds(result), IdList{"release-mismatch"});
        VERIFY_CONTAINS(result.diagnostics.first().finding.buildText().evidence, expectedMessage);
        QCOMPARE(result.locks.size(), 1);
        QCOMPARE(result.locks.first().holders.size(), 1);
    }

    void tokenReuseOnRelatedKeysReportsNoMismatch()
    {
        const QByteArray steps = "A SET shop:lock:a t NX; A SET lock:a t NX; A ! get shop:lock:a ! 1 shop:lock:a t;"
                                 "A ! get lock:b ! 1 lock:b t";
        QCOMPARE(getFindingIds(parseSteps(steps).analyzeCapture()), IdList());
    }
};

LOCKSCOPE_TEST(CommandEffectsTest)

} // namespace lockscope::test

#include "CommandEffectsTest.moc"
