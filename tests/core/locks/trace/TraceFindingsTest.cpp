#include "tests/support/Assertions.h"
#include "tests/support/MonitorCaptureBuilder.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

class TraceFindingsTest : public QObject {
    Q_OBJECT

    using IdList = QByteArrayList;

    const MonitorCaptureBuilder::LockClient m_threadA = MonitorCaptureBuilder::makeRedissonClient(1);
    const MonitorCaptureBuilder::LockClient m_threadB = MonitorCaptureBuilder::makeRedissonClient(2);
    const MonitorCaptureBuilder::LockClient m_clientP{"127.0.0.1:4001", "token-of-the-first"};
    const MonitorCaptureBuilder::LockClient m_clientQ{"127.0.0.1:4002", "token-of-the-second"};

    MonitorCaptureBuilder createDeadlockCapture() const
    {
        return MonitorCaptureBuilder()
            .acquireLock(m_threadA, "x")
            .acquireLock(m_threadB, "y")
            .waitForLock(m_threadA, "y")
            .waitForLock(m_threadB, "x")
            .advanceClock(2s);
    }

private slots:
    void detectsDeadlockOfAnyCycleLength_data()
    {
        QTest::addColumn<int>("cycleLength");
        for (const int cycleLength : {2, 3, 500})
            QTest::addRow("%d", cycleLength) << cycleLength;
    }

    void detectsDeadlockOfAnyCycleLength()
    {
        QFETCH(int, cycleLength);
        const auto getKey = [cycleLength](int i) { return "account:" + QByteArray::number(i % cycleLength); };
        MonitorCaptureBuilder capture;
        for (int i = 0; i < cycleLength; ++i)
            capture.acquireLock(MonitorCaptureBuilder::makeRedissonClient(i), getKey(i));
        capture.waitForLock(MonitorCaptureBuilder::makeRedissonClient(900),
                            getKey(0)); // This thread is blocked by the cycle but is not part of the cycle.
        for (int i = 0; i < cycleLength - 1; ++i)
            capture.waitForLock(MonitorCaptureBuilder::makeRedissonClient(i), getKey(i + 1));
        QCOMPARE(getFindingIds(capture.analyzeCapture()), IdList());

        const trace::TraceResult result =
            capture.waitForLock(MonitorCaptureBuilder::makeRedissonClient(cycleLength - 1), getKey(0)).analyzeCapture();
        QCOMPARE(getFindingIds(result), IdList{"deadlock"});
        const trace::TraceDiagnostic& diagnostic = result.diagnostics.first();
        QCOMPARE(diagnostic.finding.getKeys().size(), cycleLength);
        QCOMPARE(diagnostic.finding.getOwners().size(), cycleLength);
        QVERIFY(!diagnostic.finding.isInferred);
        QCOMPARE_GE(diagnostic.evidence.size(), 2 * cycleLength);
        QCOMPARE(diagnostic.deadlockVictims.size(), 1);
        QCOMPARE(diagnostic.deadlockVictims.first().key.name,
                 getKey(cycleLength - 1)); // The victim is the most recently acquired lock.
        QCOMPARE(std::ranges::count_if(result.waitForGraph, &trace::WaitForEdge::isInCycle), cycleLength);
    }

    void readLockUpgradeIsDeadlock()
    {
        MonitorCaptureBuilder capture;
        capture.acquireReadLock(m_threadA, "doc")
            .acquireReadLock(m_threadB, "doc")
            .waitForWriteLock(MonitorCaptureBuilder::makeRedissonClient(3), "doc");
        QCOMPARE(getFindingIds(capture.analyzeCapture()), IdList());

        trace::TraceResult result = capture.waitForWriteLock(m_threadA, "doc").analyzeCapture();
        QCOMPARE(getFindingIds(result), IdList{"deadlock"});
        QCOMPARE(result.diagnostics.first().finding.getOwners(), IdList{m_threadA.owner});
        VERIFY_CONTAINS(result.diagnostics.first().finding.buildText().evidence, "waits for itself");

        result = capture.waitForWriteLock(m_threadB, "doc").analyzeCapture();
        QCOMPARE(result.diagnostics.first().deadlockVictims.size(),
                 2); // Releasing only one of the two readers would not resolve the deadlock.
    }

    void cancelledWaitReportsOnlyLockOrder()
    {
        QCOMPARE(getFindingIds(createDeadlockCapture().unsubscribeWaiter(m_threadA, "y").analyzeCapture()),
                 IdList{"lock-order"});
    }

    void resolvedDeadlockIsStillReported()
    {
        const trace::TraceResult afterRemoval = createDeadlockCapture()
                                                    .sendCommand("10.7.7.7:1", {"DEL", "x"})
                                                    .acquireLock(m_threadB, "x")
                                                    .analyzeCapture();
        QCOMPARE(getFindingIds(afterRemoval), (IdList{"deadlock", "removed-others-lock"}));
        QVERIFY(afterRemoval.diagnostics.first().finding.hasEnded);
        VERIFY_EMPTY(afterRemoval.diagnostics.first().deadlockVictims);

        const trace::TraceResult afterExpiry =
            createDeadlockCapture().advanceClock(28s).acquireLock(m_threadB, "x").analyzeCapture();
        QCOMPARE(getFindingIds(afterExpiry), IdList{"deadlock"});
        QVERIFY(afterExpiry.diagnostics.first().finding.hasEnded);
    }

    void detectsDeadlockThatPredatesCapture()
    {
        MonitorCaptureBuilder capture;
        const auto renewBothLocks = [&] {
            capture.renewLock(m_threadA, "x").renewLock(m_threadB, "y").advanceClock(10s);
        };
        renewBothLocks();
        capture.failAcquire(m_threadA, "y").failAcquire(m_threadB, "x").advanceClock(200ms);
        renewBothLocks();
        QCOMPARE(getFindingIds(capture.analyzeCapture()), IdList{"deadlock"});
        QVERIFY(capture.analyzeCapture().diagnostics.first().finding.isInferred);

        renewBothLocks();
        capture.failAcquire(m_threadA, "y").failAcquire(m_threadB, "x");
        QVERIFY(!capture.analyzeCapture().diagnostics.first().finding.isInferred);
    }

    void singleFailedAttemptsAreNotDeadlock()
    {
        MonitorCaptureBuilder capture;
        capture.renewLock(m_threadA, "x")
            .renewLock(m_threadB, "y")
            .advanceClock(4s)
            .failAcquire(m_threadA, "y")
            .failAcquire(m_threadB, "x")
            .advanceClock(6s)
            .renewLock(m_threadA, "x")
            .renewLock(m_threadB, "y");
        QCOMPARE(getFindingIds(capture.analyzeCapture()), IdList{"lock-order"});
    }

    void detectsLockOrderInversion()
    {
        const auto acquireNested = [](MonitorCaptureBuilder& capture,
                                      const MonitorCaptureBuilder::LockClient& lockClient, const QByteArrayList& keys) {
            for (const QByteArray& key : keys)
                capture.acquireLock(lockClient, key);
            for (const QByteArray& key : keys)
                capture.releaseLock(lockClient, key);
        };
        const auto getFindings = [&](const QByteArrayList& firstOrder, const QByteArrayList& secondOrder) {
            MonitorCaptureBuilder capture;
            acquireNested(capture, m_threadA, firstOrder);
            acquireNested(capture, m_threadB, secondOrder);
            return getFindingIds(capture.analyzeCapture());
        };
        QCOMPARE(getFindings({"x", "y"}, {"y", "x"}), IdList{"lock-order"});
        QCOMPARE(getFindings({"x", "y"}, {"x", "y"}), IdList());
        QCOMPARE(getFindings({"gate", "x", "y"}, {"gate", "y", "x"}), IdList());
        QCOMPARE(getFindingIds(MonitorCaptureBuilder()
                                   .acquireReadLock(m_threadA, "x")
                                   .acquireReadLock(m_threadA, "y")
                                   .acquireReadLock(m_threadB, "y")
                                   .acquireReadLock(m_threadB, "x")
                                   .analyzeCapture()),
                 IdList());
        QCOMPARE(getFindingIds(MonitorCaptureBuilder()
                                   .acquireLock(m_threadA, "x", 1s)
                                   .advanceClock(2s)
                                   .acquireLock(m_threadA, "y")
                                   .releaseLock(m_threadA, "y")
                                   .acquireLock(m_threadB, "y")
                                   .acquireLock(m_threadB, "x")
                                   .analyzeCapture()),
                 IdList());
    }

    void cycleOfConnectionsIsOnlyPossibleDeadlock()
    {
        const auto tracePolling = [this](bool isConnectionShared) {
            MonitorCaptureBuilder capture;
            capture.setIfAbsent(m_clientP, "lock:x").setIfAbsent(m_clientQ, "lock:y");
            for (int i = 0; i < 20; ++i) {
                capture.setIfAbsent({m_clientP.address, "later-token-p"}, "lock:y")
                    .setIfAbsent({m_clientQ.address, "later-token-q"}, "lock:x")
                    .advanceClock(100ms);
                if (isConnectionShared && i == 5)
                    capture.setIfAbsent({m_clientP.address, "another-task"}, "lock:z");
            }
            return capture.analyzeCapture();
        };
        // Four threads on two pooled connections send the same commands as two deadlocked threads.
        QCOMPARE(getFindingIds(tracePolling(false)), IdList{"possible-deadlock"});
        QCOMPARE(tracePolling(false).diagnostics.first().deadlockVictims.size(), 0);
        QVERIFY(tracePolling(false).diagnostics.first().finding.isInferred);
        QCOMPARE(getFindingIds(tracePolling(true)), IdList());
    }

    void lateDeleteReportsRemovedForeignLock()
    {
        MonitorCaptureBuilder capture;
        capture.setIfAbsent(m_clientP, "lock:a", 1s)
            .advanceClock(1500ms)
            .setIfAbsent(m_clientQ, "lock:a")
            .advanceClock(500ms)
            .sendCommand(m_clientP.address, {"DEL", "lock:a"});
        const trace::TraceResult result = capture.analyzeCapture();
        QCOMPARE(getFindingIds(result), (IdList{"removed-others-lock", "outlived-lease"}));
        QCOMPARE(result.diagnostics.first().finding.getOwners(), (IdList{m_clientP.owner, m_clientQ.owner}));
        VERIFY_ENDS_WITH(result.diagnostics.first().evidence.last()->formatLines().first(),
                         "[127.0.0.1:4001] DEL lock:a");
        QCOMPARE(result.diagnostics.last().finding.duration, 1000ms);
    }

    void deleteFromPooledConnectionIsNotReported()
    {
        MonitorCaptureBuilder capture;
        for (int i = 0; i < 3; ++i)
            capture.setIfAbsent(m_clientP, "lock:a")
                .sendCommand(m_clientQ.address, {"DEL", "lock:a"})
                .setIfAbsent(m_clientQ, "lock:a")
                .sendCommand(m_clientP.address, {"DEL", "lock:a"});
        QCOMPARE(getFindingIds(capture.analyzeCapture()), IdList());

        const MonitorCaptureBuilder afterRemoval =
            MonitorCaptureBuilder().setIfAbsent(m_clientP, "lock:a").sendCommand(m_clientQ.address, {"DEL", "lock:a"});
        QCOMPARE(getFindingIds(
                     MonitorCaptureBuilder(afterRemoval).compareAndDelete(m_clientP, "lock:a", false).analyzeCapture()),
                 IdList{"removed-others-lock"});
        QCOMPARE(
            getFindingIds(
                MonitorCaptureBuilder(afterRemoval).sendCommand(m_clientP.address, {"DEL", "lock:a"}).analyzeCapture()),
            IdList{"removed-others-lock"});
        QCOMPARE(getFindingIds(MonitorCaptureBuilder()
                                   .advanceClock(0s)
                                   .advanceClock(11s)
                                   .setIfAbsent(m_clientP, "lock:a")
                                   .sendCommand("10.7.7.7:1", {"UNLINK", "x", "lock:a"})
                                   .analyzeCapture()),
                 IdList{"removed-others-lock"});
    }

    void deleteByHolderPredatingTraceIsNotReported()
    {
        const MonitorCaptureBuilder::LockClient waiter{"10.0.0.1:1", "token-of-a-waiter"};
        MonitorCaptureBuilder capture;
        capture.setIfAbsent(waiter, "lock:a").sendCommand("10.0.0.2:1", {"DEL", "lock:a"});
        QCOMPARE(
            getFindingIds(MonitorCaptureBuilder(capture).compareAndDelete(waiter, "lock:a", false).analyzeCapture()),
            IdList{"removed-others-lock"});
        const trace::TraceResult result =
            capture.setIfAbsent(waiter, "lock:a").sendCommand(waiter.address, {"DEL", "lock:a"}).analyzeCapture();
        QCOMPARE(getFindingIds(result), IdList());
        QCOMPARE(getLockResult(result, "lock:a").contention.acquisitionCount, 1);
        QCOMPARE(getLockResult(result, "lock:a").contention.failedAttemptCount, 1);
    }

    void getFromOtherHostDoesNotProveOwnerCheck()
    {
        MonitorCaptureBuilder capture;
        capture.advanceClock(0s)
            .advanceClock(20s)
            .setIfAbsent(m_clientP, "lock:a")
            .sendCommand("10.7.7.7:1", {"GET", "lock:a"})
            .sendCommand("10.7.7.7:1", {"DEL", "lock:a"});
        const trace::TraceResult result = capture.compareAndDelete(m_clientP, "lock:a", false).analyzeCapture();
        QCOMPARE(getFindingIds(result), (IdList{"removed-others-lock", "non-atomic-release"}));
        QCOMPARE(result.diagnostics.last().finding.getOwners(), IdList());
    }

    void sharedSubscriptionMakesDeadlockInferred()
    {
        const MonitorCaptureBuilder::LockClient siblingThread{m_threadA.address, m_threadA.owner + '0'};
        MonitorCaptureBuilder capture;
        capture.acquireLock(m_threadA, "x")
            .acquireLock(m_threadB, "y")
            .waitForLock(siblingThread, "y")
            .failAcquire(m_threadA, "y")
            .failAcquire(m_threadA, "y")
            .waitForLock(m_threadB, "x");
        QVERIFY(capture.advanceClock(10s)
                    .renewLock(m_threadA, "x")
                    .renewLock(m_threadB, "y")
                    .analyzeCapture()
                    .diagnostics.first()
                    .finding.isInferred);
        QVERIFY(!capture.advanceClock(20s)
                     .failAcquire(m_threadA, "y")
                     .analyzeCapture()
                     .diagnostics.first()
                     .finding.isInferred);
    }

    void leadersPollingEachOtherAreNotDeadlock()
    {
        MonitorCaptureBuilder capture;
        capture.setIfAbsent(m_clientP, "lock:x").setIfAbsent(m_clientQ, "lock:y");
        for (int i = 0; i < 10; ++i) {
            const QByteArray token = "a-new-token-" + QByteArray::number(i);
            capture.advanceClock(500ms)
                .setIfAbsent({m_clientP.address, token + 'p'}, "lock:y")
                .setIfAbsent({m_clientQ.address, token + 'q'}, "lock:x");
        }
        QCOMPARE(getFindingIds(capture.analyzeCapture()), IdList{"lock-order"});
        QVERIFY(getLockResult(capture.analyzeCapture(), "lock:x").waiters.first().isInferred);
    }

    void jobLockDeletedByWorkerIsNotReported()
    {
        const MonitorCaptureBuilder::LockClient webClient{"10.0.0.1:1", "83c12246033311f29f3602fc00000001"};
        QCOMPARE(getFindingIds(MonitorCaptureBuilder()
                                   .setIfAbsent(webClient, "qo_mail")
                                   .sendCommand("10.0.0.2:1", {"DEL", "qo_mail"})
                                   .analyzeCapture()),
                 IdList());
    }

    void releaseAfterExpiryReportsOutlivedLease()
    {
        QCOMPARE(getFindingIds(MonitorCaptureBuilder()
                                   .acquireLock(m_threadA, "x", 1s)
                                   .advanceClock(2s)
                                   .releaseLock(m_threadA, "x", false)
                                   .analyzeCapture()),
                 IdList{"outlived-lease"});
        QCOMPARE(getFindingIds(MonitorCaptureBuilder()
                                   .setIfAbsent(m_clientP, "lock:a", 1s)
                                   .advanceClock(2s)
                                   .compareAndDelete(m_clientP, "lock:a", false)
                                   .analyzeCapture()),
                 IdList{"outlived-lease"});
        // Without a late release, the holder either let the lease expire deliberately or crashed.
        QCOMPARE(getFindingIds(MonitorCaptureBuilder()
                                   .acquireLock(m_threadA, "x", 1s)
                                   .advanceClock(2s)
                                   .acquireLock(m_threadB, "x")
                                   .analyzeCapture()),
                 IdList());
    }

    void detectsNonAtomicAcquireAndRelease_data()
    {
        QTest::addColumn<QByteArray>("commands");
        QTest::addColumn<IdList>("expectedFindings");
        QTest::newRow("take") << QByteArray("SETNX k t,EXPIRE k 9") << IdList{"non-atomic-take"};
        QTest::newRow("take in a transaction") << QByteArray("MULTI,SETNX k t,EXPIRE k 9,EXEC") << IdList();
        QTest::newRow("an extension") << QByteArray("SET k t NX EX 9,EXPIRE k 9") << IdList();
        QTest::newRow("release") << QByteArray("set k t ex 9 nx,get k,del k") << IdList{"non-atomic-release"};
        QTest::newRow("release in a bare transaction")
            << QByteArray("SET k t NX EX 9,GET k,MULTI,DEL k,EXEC") << IdList{"non-atomic-release"};
        QTest::newRow("watched") << QByteArray("SET k t NX EX 9,WATCH k,GET k,MULTI,DEL k,EXEC") << IdList();
        QTest::newRow("DELEX") << QByteArray("SET k t NX EX 9,GET k,DELEX k IFEQ t") << IdList();
    }

    void detectsNonAtomicAcquireAndRelease()
    {
        QFETCH(QByteArray, commands);
        QFETCH(IdList, expectedFindings);
        MonitorCaptureBuilder capture;
        for (const char* key : {" lock:1", " lock:2"}) { // Keys with the same prefix produce one finding.
            for (const QByteArray& command : QByteArray(commands).replace(" k", key).split(','))
                capture.sendCommand(m_clientP.address, command.split(' '));
        }
        QCOMPARE(getFindingIds(capture.analyzeCapture()), expectedFindings);
        QCOMPARE(getLockResult(capture.analyzeCapture(), "lock:2").contention.acquisitionCount, 1);
    }

    void detectsSpinningClient()
    {
        const auto traceRetries = [this](Micros delay) {
            MonitorCaptureBuilder capture;
            capture.setIfAbsent(m_clientP, "lock:a");
            for (int i = 0; i < 300; ++i)
                capture.advanceClock(delay).setIfAbsent(m_clientQ, "lock:a");
            return getFindingIds(capture.analyzeCapture());
        };
        QCOMPARE(traceRetries(200us), IdList{"spinning"});
        QCOMPARE(traceRetries(10ms), IdList());
    }

    void detectsStarvingWaiter()
    {
        MonitorCaptureBuilder overtakenCapture;
        MonitorCaptureBuilder longHoldCapture;
        longHoldCapture.setIfAbsent(m_clientP, "lock:a", 1min);
        for (int i = 0; i < 50; ++i) {
            overtakenCapture.setIfAbsent(m_clientP, "lock:a")
                .setIfAbsent(m_clientQ, "lock:a")
                .advanceClock(450ms)
                .compareAndDelete(m_clientP, "lock:a");
            longHoldCapture.setIfAbsent(m_clientQ, "lock:a").advanceClock(450ms);
        }
        QCOMPARE(getFindingIds(overtakenCapture.analyzeCapture()), IdList{"starving"});
        QCOMPARE(getFindingIds(longHoldCapture.analyzeCapture()), IdList());

        // Overlapping read holds block a writer for 40 s, as many short holds or as a few long ones.
        const auto traceOverlappingReaders = [this](int longHoldSteps) {
            const MonitorCaptureBuilder::LockClient writer = MonitorCaptureBuilder::makeRedissonClient(3);
            MonitorCaptureBuilder capture;
            for (int step = 0; step < 80; ++step) {
                if (step % longHoldSteps == 0)
                    capture.releaseLock(m_threadA, "doc", step > 0).acquireReadLock(m_threadA, "doc");
                capture.acquireReadLock(m_threadB, "doc").advanceClock(500ms).releaseLock(m_threadB, "doc");
                if (step % 40 == 0)
                    capture.waitForWriteLock(writer, "doc");
            }
            return getFindingIds(capture.analyzeCapture());
        };
        QCOMPARE(traceOverlappingReaders(2), IdList{"starving"});
        QCOMPARE(traceOverlappingReaders(24), IdList());
    }
};

LOCKSCOPE_TEST(TraceFindingsTest)

} // namespace lockscope::test

#include "TraceFindingsTest.moc"
