#include "core/deployment/SearchSettings.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/LockStore.h"
#include "core/locks/inspect/findings/Finding.h"
#include "core/locks/report/LockFormatting.h"
#include "tests/support/Assertions.h"
#include "tests/support/RapidCheck.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {
namespace {

/// Feeds states of one lock to a LockStore on a simulated clock, so that tests need not wait in real time.
class FindingsFixture {
public:
    explicit FindingsFixture(int nodeCount = 1)
        : store(nodeCount, {})
    {
        QObject::connect(&store, &LockStore::eventAdded,
                         [this](const Event& event) { events += getEventName(event.kind); });
    }

    void advanceTime(Millis duration) { m_time += duration; }

    void observeHeld(const QByteArray& owner, std::optional<Millis> ttl, std::optional<qint64> count = {},
                     int nodeIndex = 0)
    {
        observeState(LockState{.format = "plain", .holders = {{.owner = owner, .count = count}}, .ttl = ttl},
                     nodeIndex);
    }

    void observeState(const std::optional<LockState>& state, int nodeIndex = 0)
    {
        applyState({.keyspace = nodeIndex,
                    .state = state ? NodeLockState::State::Held : NodeLockState::State::Free,
                    .lock = state});
    }

    void observeFree(int nodeIndex = 0) { observeState(std::nullopt, nodeIndex); }
    void observeDown(int nodeIndex = 0) { applyState({.keyspace = nodeIndex, .errorMessage = "down"}); }

    /// Observes every node, and again after `interval`. `nodeStates` has one character for each node: its owner, '-'
    /// for free or '?' for down.
    void observeNodes(const QByteArray& nodeStates, Millis interval = 1500ms)
    {
        for (const Millis ttl : {Millis(60s), Millis(60s), 60s - interval}) {
            advanceTime(ttl == 60s ? 0ms : interval);
            for (int i = 0; i < nodeStates.size(); ++i)
                nodeStates[i] == '?'   ? observeDown(i)
                : nodeStates[i] == '-' ? observeFree(i)
                                       : observeHeld(nodeStates.mid(i, 1), ttl, {}, i);
        }
    }

    /// Renews a 30 s lease `renewalCount` times, at intervals of 10 s.
    void renewLease(int renewalCount, qint64 count = 1)
    {
        for (int i = 0; i < renewalCount; ++i) {
            advanceTime(10s);
            observeHeld("A", 30s, count);
        }
    }

    const LockRecord& getRecord() const { return *store.findRecord(store.makeLockId("job", 0)); }
    Instant time() const { return m_time; }

    QByteArray getFindingIds() const
    {
        QByteArrayList ids;
        for (const Finding& finding : buildFindings(getRecord()))
            ids += finding.id;
        return ids.join(' ');
    }

    QString getFirstMessage() const { return buildFindings(getRecord()).first().formatMessage(); }

    LockStore store;
    ReadContext context;
    bool isTracked = true;
    QByteArrayList events;

private:
    void applyState(NodeLockState nodeLock)
    {
        nodeLock.address = QString::number(nodeLock.keyspace);
        nodeLock.readAt = context.requestedAt = m_time;
        context.trackedUntil = isTracked ? std::optional(m_time) : std::nullopt;
        nodeLock.snapshot.mainKey.key = "job";
        store.applyRead(nodeLock, context);
    }

    Instant m_time{1h};
};

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void leakedRenewalRaisesLongHeld()
    {
        FindingsFixture fixture;
        fixture.observeHeld("A", 30s, 1);
        fixture.renewLease(59);
        QCOMPARE(fixture.getFindingIds(), "");
        fixture.renewLease(187);
        QCOMPARE(fixture.getFindingIds(), "long-held");
        QCOMPARE(describeHoldHistory(fixture.getRecord()), "Seen held for at least 41 min. Renewed 246 times.");
        VERIFY_CONTAINS(fixture.getFirstMessage(), "a long job looks the same");
        QCOMPARE(fixture.events.count("finding"), 1);
    }

    void countNeverReachingZeroSuggestsUnmatchedAcquire()
    {
        FindingsFixture fixture;
        fixture.observeHeld("A", 30s, 2);
        fixture.observeHeld("A", 30s, 1);
        fixture.renewLease(61);
        QCOMPARE(fixture.events.mid(0, 3), QByteArrayList({"acquired", "count-changed", "renewed"}));
        VERIFY_CONTAINS(fixture.getFirstMessage(), "up to 2 and back to 1, never to 0");
    }

    void increasingCountRaisesCountRising()
    {
        FindingsFixture fixture;
        for (int count = 1; count <= 6; ++count) {
            fixture.advanceTime(3s);
            fixture.observeHeld("A", 30s, count);
        }
        QCOMPARE(fixture.getFindingIds(), "count-rising");
        VERIFY_CONTAINS(fixture.getFirstMessage(), "from 1 to 6");
        fixture.observeHeld("A", 30s, 5);
        QCOMPARE(fixture.getFindingIds(), "");
    }

    void nestedAcquiresDoNotRaiseCountRising()
    {
        FindingsFixture fixture;
        for (int count = 1; count <= 8; ++count) {
            fixture.advanceTime(5ms);
            fixture.observeHeld("A", 30s, count);
        }
        fixture.renewLease(10, 8);
        QCOMPARE(fixture.getFindingIds(), "");
    }

    void pausedRenewalRaisesOverdueThenLeaseTooShort()
    {
        FindingsFixture fixture;
        fixture.observeHeld("A", 30s, 1);
        fixture.renewLease(3);
        fixture.advanceTime(12s);
        fixture.observeHeld("A", 18s, 1);
        QCOMPARE(fixture.getFindingIds(), "");
        QCOMPARE(fixture.store.getNextDueTime(), fixture.time() + 3s);

        fixture.advanceTime(3s);
        fixture.observeHeld("A", 15s, 1);
        QCOMPARE(fixture.getFindingIds(), "renewal-overdue");
        VERIFY_CONTAINS(fixture.getFirstMessage(), "expires in 15.0 s");

        fixture.advanceTime(15010ms);
        fixture.observeFree();
        QCOMPARE(fixture.getRecord().history.lastHoldEnd->reason, HoldEnd::expired);
        fixture.advanceTime(1s);
        fixture.observeHeld("B", 30s, 1);
        QCOMPARE(fixture.getFindingIds(), "lease-too-short");
        VERIFY_CONTAINS(fixture.getFirstMessage(), "while A held this lock, and then B acquired it");
    }

    void stoppedRenewalIsOverdueForAnyPeriod_data()
    {
        QTest::addColumn<int>("periodMs");
        QTest::addColumn<int>("renewalCount");
        for (const int periodMs : {500, 2000, 10'000, 60'000}) {
            for (const int renewalCount : {1, 2, 5})
                QTest::addRow("%d times, every %d ms", renewalCount, periodMs) << periodMs << renewalCount;
        }
    }

    void stoppedRenewalIsOverdueForAnyPeriod()
    {
        QFETCH(int, periodMs);
        QFETCH(int, renewalCount);
        const Millis period(periodMs);
        FindingsFixture fixture;
        for (int i = 0; i <= renewalCount; ++i) {
            fixture.advanceTime(period);
            fixture.observeHeld("A", 3 * period);
        }
        QCOMPARE(fixture.getFindingIds(), "");
        const Millis overdueDelay = fixture.store.getNextDueTime() - fixture.time();
        QCOMPARE_GT(overdueDelay, period);
        QCOMPARE_LT(overdueDelay, 3 * period);
        fixture.advanceTime(overdueDelay);
        fixture.observeHeld("A", 3 * period - overdueDelay);
        QCOMPARE(fixture.getFindingIds(), "renewal-overdue");
    }

    void repeatedReacquisitionIsNotTreatedAsWatchdog()
    {
        FindingsFixture fixture;
        for (int iteration = 0; iteration < 20; ++iteration) {
            fixture.advanceTime(200ms);
            fixture.observeHeld("A", 30s, 1);
        }
        fixture.advanceTime(9s);
        fixture.observeHeld("A", 21s, 1);
        QCOMPARE(fixture.getFindingIds(), "");
    }

    void endReasonDependsOnTimingAndTracking_data()
    {
        QTest::addColumn<int>("lastSeenMs");
        QTest::addColumn<int>("goneMs");
        QTest::addColumn<bool>("isTracked");
        QTest::addColumn<bool>("mayEvict");
        QTest::addColumn<QByteArray>("how");
        QTest::newRow("before its deadline") << 0 << 4000 << false << false << QByteArray("released");
        QTest::newRow("on an evicting server") << 0 << 4000 << true << true << QByteArray("before-expiry");
        QTest::newRow("no push until the deadline") << 0 << 10'010 << true << false << QByteArray("expired");
        QTest::newRow("polled at the last moment") << 9920 << 10'010 << false << false << QByteArray("expired");
        QTest::newRow("polled long before") << 2000 << 10'010 << false << false << QByteArray("unknown");
    }

    void endReasonDependsOnTimingAndTracking()
    {
        QFETCH(int, lastSeenMs);
        QFETCH(int, goneMs);
        QFETCH(bool, isTracked);
        QFETCH(bool, mayEvict);
        FindingsFixture fixture;
        fixture.isTracked = isTracked;
        fixture.context.mayEvict = mayEvict;
        fixture.observeHeld("A", 10s);
        fixture.advanceTime(Millis(lastSeenMs));
        fixture.observeHeld("A", 10s - Millis(lastSeenMs));
        fixture.advanceTime(Millis(goneMs - lastSeenMs));
        fixture.observeFree();
        QTEST(QByteArrayView(fixture.getRecord().history.lastHoldEnd->reason).toByteArray(), "how");
    }

    void setnxThenExpireRaisesNoFinding()
    {
        FindingsFixture fixture;
        fixture.observeHeld("A", std::nullopt);
        QCOMPARE(fixture.getFindingIds(), "");
        fixture.advanceTime(900ms);
        fixture.observeHeld("A", std::nullopt);
        fixture.observeHeld("A", 30s);
        VERIFY_NOT_CONTAINS(fixture.events, "finding");
    }

    void staleLockKeepsFinding()
    {
        FindingsFixture fixture;
        fixture.observeHeld("A", std::nullopt);
        fixture.advanceTime(1s);
        fixture.observeHeld("A", std::nullopt);
        fixture.observeDown();
        QCOMPARE(fixture.getFindingIds(), "no-expiry");
        QVERIFY(buildFindings(fixture.getRecord()).first().isStale);
        QCOMPARE(fixture.store.counts().needsAttentionCount, 1);
        QCOMPARE(formatLockStatus(fixture.getRecord()), "stale: No expiry");
    }

    void holdDurationIsLowerBoundWhenStartWasNotObserved()
    {
        FindingsFixture fixture;
        fixture.context.mayBeDetectedLate = true;
        fixture.observeHeld("A", 10min);
        fixture.advanceTime(35s);
        fixture.observeFree();
        QCOMPARE(fixture.events, QByteArrayList({"present", "gone"}));
        QCOMPARE(formatLockStatus(fixture.getRecord()), "released after at least 35.0 s");
    }

    void countsAreSummedWithoutOverflow()
    {
        const qint64 maxCount = std::numeric_limits<qint64>::max();
        FindingsFixture fixture;
        fixture.observeState(
            LockState{.holders = {{.owner = "A", .count = maxCount}, {.owner = "B", .count = maxCount}}, .ttl = 30s});
        QCOMPARE(formatHoldCount(fixture.getRecord()), "18446744073709551614");
    }

    void uniqueOwnersUseBoundedMemory()
    {
        FindingsFixture fixture;
        for (int i = 0; i < 3 * LockStatistics::maxIdleGroups; ++i) {
            fixture.advanceTime(1ms);
            fixture.observeHeld(QByteArray::number(i), 30s);
        }
        const auto& owners = fixture.store.statistics().getGroups(Grouping::Owner);
        QCOMPARE_LE(owners.size(), 2 * LockStatistics::maxIdleGroups + 1);
        QCOMPARE(owners.value(QByteArray::number(3 * LockStatistics::maxIdleGroups - 1)).heldCount, 1);
    }

    void overwrittenLockWarnsAgainstRelease()
    {
        FindingsFixture fixture;
        fixture.observeHeld("tokA", 30s);
        fixture.advanceTime(1s);
        fixture.observeHeld("payload", std::nullopt);
        fixture.advanceTime(1s);
        fixture.observeHeld("payload", std::nullopt);
        QCOMPARE(fixture.getFindingIds(), "ttl-lost no-expiry");
        VERIFY_CONTAINS(fixture.getFirstMessage(), "may destroy data");
    }

    void outageKeepsStaleRecordWithoutFindings()
    {
        FindingsFixture fixture;
        fixture.observeHeld("A", 30s, 1);
        fixture.renewLease(3);
        fixture.isTracked = false;
        fixture.advanceTime(5min);
        fixture.observeDown();
        QVERIFY(fixture.getRecord().lock.isStale());
        QCOMPARE(fixture.getFindingIds(), "");
        QCOMPARE(fixture.getRecord().computeTtlAt(fixture.time()), 30s);
        fixture.observeFree();
        QCOMPARE(fixture.getRecord().history.lastHoldEnd->reason, HoldEnd::unknown);
    }

    void redlockFindingsMatchNodeStates_data()
    {
        QTest::addColumn<QByteArray>("expected");
        for (const auto& [nodeStates, expectedFindings] :
             std::initializer_list<std::pair<const char*, const char*>>{{"AAAAA", ""},
                                                                        {"AAAA-", ""},
                                                                        {"AAA--", "no-margin"},
                                                                        {"AAABB", "split-owners no-margin"},
                                                                        {"AA?BB", "split-owners"},
                                                                        {"AA-BB", "split-owners no-majority"},
                                                                        {"AA---", "no-majority"},
                                                                        {"AA--?", ""},
                                                                        {"A---?", "no-majority"},
                                                                        {"AAA??", ""},
                                                                        {"A????", ""}})
            QTest::newRow(nodeStates) << QByteArray(expectedFindings);
    }

    void redlockFindingsMatchNodeStates()
    {
        FindingsFixture fixture(5);
        fixture.observeNodes(QTest::currentDataTag());
        QTEST(fixture.getFindingIds(), "expected");
    }

    void renewingMinorityRaisesOnlyNoMajority()
    {
        FindingsFixture fixture(3);
        fixture.observeFree(1);
        fixture.observeFree(2);
        for (int i = 0; i < 100; ++i) {
            fixture.renewLease(1);
            fixture.observeFree(1);
            fixture.observeFree(2);
        }
        QCOMPARE(fixture.getFindingIds(), "no-majority");
    }

    void roundRobinBatchesCoverAllLocks()
    {
        LockStore store(1, {});
        for (int i = 0; i < 45'000; ++i)
            store.applyRead({.state = NodeLockState::State::Held,
                             .snapshot = {.mainKey = {.key = QByteArray::number(i)}},
                             .lock = LockState()},
                            {});
        const auto getBatchKeys = [&](std::optional<qsizetype> batchIndex) {
            return store.getTrackedKeys([](const LockId&) { return true; }, batchIndex);
        };
        QCOMPARE(getBatchKeys(0).size(), 15'000);
        QCOMPARE(getBatchKeys(3) + getBatchKeys(4) + getBatchKeys(5), getBatchKeys(std::nullopt));
    }

    void leftoverMinorityKeyDoesNotRaiseTtlLost()
    {
        FindingsFixture fixture(3);
        fixture.observeHeld("old", std::nullopt, {}, 2);
        for (const int nodeIndex : {0, 1})
            fixture.observeHeld("new", 30s, {}, nodeIndex);
        QCOMPARE(fixture.store.timeline().getLockEvents({"job"}).last().code, HoldEnd::unknown);
        for (int iteration = 0; iteration < 2; ++iteration) {
            fixture.advanceTime(1s);
            fixture.observeFree(0);
            fixture.observeFree(1);
            fixture.observeHeld("old", std::nullopt, {}, 2);
        }
        QCOMPARE(fixture.getFindingIds(), "no-expiry no-majority");
    }

    void acquisitionInProgressRaisesNoFinding()
    {
        FindingsFixture fixture(5);
        fixture.observeNodes("AB---", 200ms);
        QCOMPARE(formatLockStatus(fixture.getRecord()), "acquiring…");
        fixture.observeNodes("AAAAA");
        VERIFY_NOT_CONTAINS(fixture.events, "finding");
    }

    void redlockLeaseLastsUntilMajorityExpires()
    {
        FindingsFixture fixture(5);
        for (int nodeIndex = 0; nodeIndex < 5; ++nodeIndex)
            fixture.observeHeld("A", 10s * (nodeIndex + 1), {}, nodeIndex);
        QCOMPARE(fixture.getRecord().computeTtlAt(fixture.time()), 30s);
    }

    void redlockIsGoneWhenMajorityIsFree()
    {
        FindingsFixture fixture(5);
        fixture.observeNodes("AAAAA");
        fixture.observeNodes("--???");
        QVERIFY(fixture.getRecord().lock.isStale());
        fixture.observeNodes("---??");
        QVERIFY(fixture.getRecord().goneAt);
    }

    void countsStayConsistentForAnyObservationSequence()
    {
        QVERIFY(rc::check([](const std::vector<std::array<quint8, 3>>& steps) {
            FindingsFixture fixture(3);
            for (const auto& [action, nodeIndex, amount] : steps) {
                fixture.advanceTime(100ms * amount);
                if (action % 6 == 0)
                    fixture.observeDown(nodeIndex % 3);
                else if (action % 6 == 1)
                    fixture.observeFree(nodeIndex % 3);
                else
                    fixture.observeHeld(action % 2 == 0 ? "A" : "B",
                                        action % 7 == 0 ? std::nullopt : std::optional(Millis(1s * amount)), amount % 4,
                                        nodeIndex % 3);
                if (fixture.store.records().isEmpty())
                    continue;
                const bool isHeld = !fixture.getRecord().goneAt;
                RC_ASSERT(fixture.store.counts().certainCount == (isHeld ? 1 : 0));
                RC_ASSERT(fixture.events.count("acquired") - fixture.events.count("gone") == (isHeld ? 1 : 0));
                RC_ASSERT(fixture.store.statistics().getGroups(Grouping::Prefix).value("job").heldCount
                          == (isHeld ? 1 : 0));
                for (const Finding& finding : buildFindings(fixture.getRecord()))
                    RC_ASSERT(!finding.title.isEmpty());
            }
        }));
    }

    void releasedLockHistoryIsBounded()
    {
        LockStore store(1, {});
        const LockState state{.holders = {{.owner = "A"}}, .ttl = 1s};
        for (int i = 0; i < LockStore::maxGoneCount + 500; ++i) {
            const LockSnapshot snapshot{.mainKey = {.key = QByteArray::number(i)}};
            const Instant readTime(1h + 1ms * i);
            store.applyRead(
                {.state = NodeLockState::State::Held, .readAt = readTime, .snapshot = snapshot, .lock = state},
                {.requestedAt = readTime});
            store.applyRead({.state = NodeLockState::State::Free, .readAt = readTime, .snapshot = snapshot},
                            {.requestedAt = readTime});
        }
        QCOMPARE(store.records().size(), LockStore::maxGoneCount);
        QVERIFY(!store.findRecord({"0", 0}));
        store.purgeGoneLocks(Instant(2h));
        QCOMPARE(store.records().size(), 0);
    }
};

LOCKSCOPE_TEST(FindingsTest)

} // namespace lockscope::test

#include "FindingsTest.moc"
