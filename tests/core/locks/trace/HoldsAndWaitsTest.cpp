#include "core/locks/trace/TimelineLane.h"
#include "core/locks/trace/TraceAnalyzer.h"
#include "tests/support/Assertions.h"
#include "tests/support/MonitorCaptureBuilder.h"
#include "tests/support/TestRunner.h"

#include <QRandomGenerator>

namespace lockscope::test {

/// Tests the holders, waiters and contention statistics that a trace derives from commands.
class HoldsAndWaitsTest : public QObject {
    Q_OBJECT

    using OwnerList = QByteArrayList;

    const MonitorCaptureBuilder::LockClient m_threadA = MonitorCaptureBuilder::makeRedissonClient(1);
    const MonitorCaptureBuilder::LockClient m_threadB = MonitorCaptureBuilder::makeRedissonClient(2);
    const MonitorCaptureBuilder::LockClient m_clientP{"10.1.0.1:4000", "token-of-the-first"};
    const MonitorCaptureBuilder::LockClient m_clientQ{"10.1.0.2:4000", "token-of-the-second"};

    static std::pair<qint64, qint64> getAttemptCounts(const MonitorCaptureBuilder& capture, const QByteArray& key)
    {
        const trace::Contention contention = getLockResult(capture.analyzeCapture(), key).contention;
        return {contention.acquisitionCount, contention.failedAttemptCount};
    }

private slots:
    void tracksRedissonHandover()
    {
        MonitorCaptureBuilder capture;
        capture.sendCommand(m_threadA.address, {"CLIENT", "SETNAME", "billing-2"})
            .acquireLock(m_threadA, "order:42")
            .reenterLock(m_threadA, "order:42")
            .waitForLock(m_threadB, "order:42")
            .advanceClock(2s);
        trace::LockResult lock = getLockResult(capture.analyzeCapture(), "order:42");
        QCOMPARE(lock.format, "redisson");
        QCOMPARE(getContenderOwners(lock.holders), OwnerList{m_threadA.owner});
        QCOMPARE(describeClient(lock.holders.first().participant.clients.first()), "billing-2 at 10.0.0.1:5000");
        QCOMPARE(getContenderOwners(lock.waiters), OwnerList{m_threadB.owner});
        QCOMPARE(lock.waiters.first().participant.clients.size(), 2);

        capture.releaseLock(m_threadA, "order:42")
            .acquireLock(m_threadB, "order:42")
            .unsubscribeWaiter(m_threadB, "order:42")
            .advanceClock(500ms)
            .releaseLock(m_threadB, "order:42");
        const trace::TraceResult result = capture.analyzeCapture();
        lock = getLockResult(result, "order:42");
        QCOMPARE(result.locks.size(), 1); // Redisson's unlock latch key is not listed as a lock.
        VERIFY_EMPTY(lock.holders);
        VERIFY_EMPTY(lock.waiters);
        VERIFY_EMPTY(result.diagnostics);
        QCOMPARE(getAttemptCounts(capture, "order:42"), std::pair(2LL, 2LL));
        QCOMPARE(lock.contention.reentryCount, 1);
        QCOMPARE(lock.contention.holdTimes.getPercentile(0.5), 500ms);
        QCOMPARE(lock.contention.holdTimes.maxDuration(), 2001ms);
        QCOMPARE(lock.contention.waitTimes.maxDuration(), 2001ms);
        QCOMPARE(result.prefixes.first().prefix, "order:");
        QCOMPARE(trace::buildTimelineLanes(result).last().label, "billing-2");
    }

    void holdBeforeTraceIsNotCountedAsAcquisition()
    {
        MonitorCaptureBuilder capture;
        capture.renewLock(m_threadA, "job").advanceClock(1s).releaseLock(m_threadA, "job");
        QCOMPARE(getAttemptCounts(capture, "job"), std::pair(0LL, 0LL));
        VERIFY_EMPTY(getLockResult(capture.analyzeCapture(), "job").contention.holdTimes);
    }

    void unobservedHolderMarksLockAsHeld()
    {
        const trace::LockResult lock =
            getLockResult(MonitorCaptureBuilder().waitForLock(m_threadB, "job").analyzeCapture(), "job");
        VERIFY_EMPTY(lock.holders);
        QVERIFY(lock.hasUnknownHolder);
    }

    void waiterIsRemovedWhenWaitEnds_data()
    {
        QTest::addColumn<QString>("endReason");
        for (const char* endReason : {"unsubscribes", "does something else", "misses its retry", "only tried"})
            QTest::newRow(endReason) << endReason;
    }

    void waiterIsRemovedWhenWaitEnds()
    {
        QFETCH(QString, endReason);
        MonitorCaptureBuilder capture;
        capture.acquireLock(m_threadA, "job").advanceClock(2s);
        endReason == "only tried" ? capture.failAcquire(m_threadB, "job") : capture.waitForLock(m_threadB, "job");
        if (endReason == "unsubscribes")
            capture.unsubscribeWaiter(m_threadB, "job");
        if (endReason == "does something else")
            capture.acquireLock(m_threadB, "other");
        for (int i = 0; i < (endReason == "misses its retry" ? 4 : 1); ++i)
            capture.advanceClock(9s).renewLock(m_threadA, "job");
        QCOMPARE(getContenderOwners(getLockResult(capture.analyzeCapture(), "job").waiters), OwnerList());
    }

    void unsubscribeKeepsOtherProcessWaiting()
    {
        const MonitorCaptureBuilder::LockClient threadC = MonitorCaptureBuilder::makeRedissonClient(3);
        MonitorCaptureBuilder capture;
        capture.acquireLock(m_threadA, "job")
            .waitForLock(m_threadB, "job")
            .waitForLock(threadC, "job")
            .advanceClock(3s)
            .unsubscribeWaiter(m_threadB, "job");
        QCOMPARE(getContenderOwners(getLockResult(capture.analyzeCapture(), "job").waiters), OwnerList{threadC.owner});
    }

    void firstSetNxIsInferredUntilConfirmed()
    {
        MonitorCaptureBuilder capture;
        capture.setIfAbsent(m_clientP, "lock:a");
        QVERIFY(getLockResult(capture.analyzeCapture(), "lock:a").holders.first().isInferred);

        capture.advanceClock(100ms).setIfAbsent(m_clientP, "lock:a");
        QVERIFY(getLockResult(capture.analyzeCapture(), "lock:a").hasUnknownHolder);
        QCOMPARE(getAttemptCounts(capture, "lock:a"), std::pair(0LL, 2LL));

        // The lease of the unobserved holder expires, which MONITOR does not report.
        capture.advanceClock(100ms)
            .setIfAbsent(m_clientP, "lock:a")
            .advanceClock(3s)
            .compareAndDelete(m_clientP, "lock:a");
        QCOMPARE(getAttemptCounts(capture, "lock:a"), std::pair(1LL, 2LL));
        QCOMPARE(getLockResult(capture.analyzeCapture(), "lock:a").contention.holdTimes.maxDuration(), 3000ms);

        capture.setIfAbsent(m_clientQ, "lock:a");
        QVERIFY(!getLockResult(capture.analyzeCapture(), "lock:a").holders.first().isInferred);
    }

    void releaseByOtherOwnerDisprovesAcquisition()
    {
        QCOMPARE(getAttemptCounts(
                     MonitorCaptureBuilder().setIfAbsent(m_clientP, "lock:a").compareAndDelete(m_clientQ, "lock:a"),
                     "lock:a"),
                 std::pair(0LL, 1LL));
    }

    void classifiesKeyAsLockOrData_data()
    {
        QTest::addColumn<MonitorCaptureBuilder>("capture");
        QTest::addColumn<bool>("isLock");
        const auto addRow = [](const char* name, const MonitorCaptureBuilder& capture, bool isLock) {
            QTest::newRow(name) << capture << isLock;
        };
        const MonitorCaptureBuilder::LockClient flagClient{m_clientP.address, "1"};
        addRow(
            "never released",
            MonitorCaptureBuilder().setIfAbsent(m_clientP, "seen:7").advanceClock(1s).setIfAbsent(m_clientQ, "seen:7"),
            false);
        addRow("a throttle",
               MonitorCaptureBuilder()
                   .setIfAbsent(flagClient, "sms:7")
                   .setIfAbsent(flagClient, "sms:7")
                   .setIfAbsent(flagClient, "sms:7"),
               false);
        addRow("a counter",
               MonitorCaptureBuilder()
                   .setIfAbsent(flagClient, "rate:7")
                   .sendCommand(flagClient.address, {"INCR", "rate:7"})
                   .sendCommand(flagClient.address, {"DEL", "rate:7"}),
               false);
        addRow("a cache entry",
               MonitorCaptureBuilder()
                   .setIfAbsent(m_clientP, "cache:7")
                   .sendCommand(m_clientP.address, {"DEL", "cache:7"}),
               false);
        addRow("invalidated by another",
               MonitorCaptureBuilder()
                   .setIfAbsent(m_clientP, "price:7")
                   .sendCommand(m_clientQ.address, {"DEL", "price:7"}),
               false);
        addRow("a document",
               MonitorCaptureBuilder()
                   .setIfAbsent({m_clientP.address, R"({"a":1})"}, "user:7")
                   .sendCommand(m_clientP.address, {"DEL", "user:7"}),
               false);
        addRow("a tally",
               MonitorCaptureBuilder().sendCommand(m_clientP.address, {"EVALSHA", "0", "1", "hits"},
                                                   {{"exists", "hits"}, {"hincrby", "hits", "home", "1"}}),
               false);
        MonitorCaptureBuilder debouncedCapture;
        MonitorCaptureBuilder polledCapture;
        for (const Millis delay : {100ms, 30ms, 400ms, 20ms, 250ms, 90ms}) {
            debouncedCapture.advanceClock(delay)
                .setIfAbsent(flagClient, "mail:7")
                .setIfAbsent({m_clientQ.address, "1"}, "mail:7");
            polledCapture.advanceClock(100ms)
                .setIfAbsent(flagClient, "job:7")
                .setIfAbsent({m_clientQ.address, "1"}, "job:7");
        }
        addRow("met by chance", debouncedCapture, false);
        addRow("polled", polledCapture, true);
        addRow("named", MonitorCaptureBuilder().setIfAbsent(flagClient, "job:lock"), true);
        addRow("shaped",
               MonitorCaptureBuilder().setIfAbsent({m_clientP.address, "83c12246033311f29f3602fc00000001"}, "job:7"),
               true);
        addRow("released", MonitorCaptureBuilder().setIfAbsent(m_clientP, "job:7").compareAndDelete(m_clientP, "job:7"),
               true);
        addRow(
            "deleted by its taker",
            MonitorCaptureBuilder().setIfAbsent(flagClient, "job:7").sendCommand(flagClient.address, {"DEL", "job:7"}),
            true);
        addRow("retried",
               MonitorCaptureBuilder()
                   .setIfAbsent(m_clientP, "job:7")
                   .setIfAbsent(m_clientQ, "job:7")
                   .setIfAbsent(m_clientQ, "job:7")
                   .setIfAbsent(m_clientQ, "job:7"),
               true);
    }

    void classifiesKeyAsLockOrData()
    {
        QFETCH(MonitorCaptureBuilder, capture);
        QFETCH(bool, isLock);
        QCOMPARE(capture.analyzeCapture().locks.size(), isLock ? 1 : 0);
    }

    void flushEndsAllHolds()
    {
        MonitorCaptureBuilder capture;
        capture.acquireLock(m_threadA, "x")
            .setIfAbsent(m_clientP, "lock:a")
            .sendCommand("10.7.7.7:1", {"FLUSHALL"})
            .setIfAbsent(m_clientQ, "lock:a");
        VERIFY_EMPTY(getLockResult(capture.analyzeCapture(), "x").holders);
        QCOMPARE(getContenderOwners(getLockResult(capture.analyzeCapture(), "lock:a").holders),
                 OwnerList{m_clientQ.owner});
    }

    void userPatternsOverrideClassification()
    {
        MonitorCaptureBuilder capture;
        capture.setIfAbsent(m_clientP, "seen:7").setIfAbsent(m_clientP, "lock:a");
        const trace::TraceResult result =
            capture.analyzeCapture({.locks = {{"seen:*"}}, .excludedPatterns = {"lock:*"}});
        QCOMPARE(result.locks.size(), 1);
        QCOMPARE(result.locks.first().key.name, "seen:7");
    }

    void tracedScriptIncludesArguments()
    {
        const QByteArray source = "if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) end";
        MonitorCaptureBuilder capture;
        capture.setIfAbsent(m_clientP, "lock:a").sendCommand(m_clientP.address, {"SCRIPT", "LOAD", source});
        capture.sendCommand(m_clientP.address,
                            {"EVALSHA", ScriptCall{source}.computeSha().toUpper(), "1", "lock:a", m_clientP.owner},
                            {{"get", "lock:a"}, {"del", "lock:a"}});
        QCOMPARE(capture.analyzeCapture().scripts.first().toScriptCall(),
                 (ScriptCall{source, {"lock:a"}, {m_clientP.owner}}));

        const ScriptCall reconstructedCall =
            MonitorCaptureBuilder().acquireLock(m_threadA, "it's").analyzeCapture().scripts.first().toScriptCall();
        VERIFY_STARTS_WITH(reconstructedCall.script, "-- This is not the script");
        VERIFY_CONTAINS(reconstructedCall.script, "redis.call('hincrby', KEYS[1], ARGV[2], '1')\n");
        QCOMPARE(reconstructedCall.argv, (QByteArrayList{"30000", m_threadA.owner}));
    }

    void storeEnforcesSizeLimits()
    {
        MonitorCaptureBuilder capture;
        capture.acquireLock(m_threadA, "hot", 1h).waitForLock(m_threadB, "hot");
        for (int i = 0; i < trace::TraceStore::maxLocks + 10; ++i) {
            const QByteArray key = "lock:" + QByteArray::number(i);
            capture.setIfAbsent(m_clientP, key).sendCommand(m_clientP.address, {"DEL", key});
        }
        const trace::TraceResult result = capture.analyzeCapture();
        QCOMPARE(result.locks.size() + result.evictedLockCount, trace::TraceStore::maxLocks + 11);
        QCOMPARE_LE(result.locks.size(), trace::TraceStore::maxLocks);
        QCOMPARE_LT(result.spans.size(), trace::TraceStore::maxStoredCommands / 2);
        QCOMPARE(getContenderOwners(getLockResult(result, "hot").waiters), OwnerList{m_threadB.owner});
        QCOMPARE(result.prefixes.last().contention.acquisitionCount, trace::TraceStore::maxLocks + 10);
    }

    /// Compares the traced counts with the actual counts for random polling clients and a capture that starts at a
    /// random step.
    void pollerCountsMatchGroundTruth()
    {
        for (quint32 seed = 1; seed <= 40; ++seed) {
            QRandomGenerator random(seed);
            MonitorCaptureBuilder capture;
            QList<MonitorCaptureBuilder::LockClient> lockClients;
            for (int i = 0; i < 4; ++i)
                lockClients += MonitorCaptureBuilder::LockClient{"10.1.0.1:400" + QByteArray::number(i),
                                                                 "first-token-of-" + QByteArray::number(i)};
            std::pair<qint64, qint64> expectedCounts;
            int holderIndex = -1;
            for (int step = 0, startStep = random.bounded(20); step < 150 || holderIndex >= 0; ++step) {
                if (step == startStep) {
                    capture.takeText();
                    expectedCounts = {};
                }
                const int actorIndex = random.bounded(4);
                capture.advanceClock(random.bounded(30) * 1ms);
                if (actorIndex == holderIndex) {
                    capture.compareAndDelete(lockClients[actorIndex], "lock:a");
                    lockClients[actorIndex].owner = "token-number-" + QByteArray::number(step);
                    holderIndex = -1;
                } else {
                    capture.setIfAbsent(lockClients[actorIndex], "lock:a");
                    ++(holderIndex < 0 ? expectedCounts.first : expectedCounts.second);
                    holderIndex = holderIndex < 0 ? actorIndex : holderIndex;
                }
            }
            QCOMPARE(getAttemptCounts(capture, "lock:a"), expectedCounts);
            QCOMPARE(getFindingIds(capture.analyzeCapture()), QByteArrayList());
        }
    }
};

LOCKSCOPE_TEST(HoldsAndWaitsTest)

} // namespace lockscope::test

#include "HoldsAndWaitsTest.moc"
