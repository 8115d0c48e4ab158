#include "tests/core/locks/simulation/Oracle.h"

#include "tests/core/locks/simulation/KeyLayout.h"
#include "tests/support/TestRunner.h"

#include <QJsonDocument>

namespace lockscope::test::simulation {

/// Tests that the oracle detects false reports and accepts correct ones. The simulation's result depends on both.
class OracleTest : public QObject {
    Q_OBJECT

    using enum ReportedState::Kind;

    static TimeInterval createInterval(int fromSeconds, int toSeconds)
    {
        return {SteadyTimePoint(1s * fromSeconds), SteadyTimePoint(1s * toSeconds)};
    }

    /// Returns a log in which owner "a" acquires the key between 1 s and 2 s. Between 8 s and 9 s, a worker changes the
    /// owners from `ownersBefore` to `ownersAfter`.
    static GroundTruthLog createLog(const QByteArrayList& ownersBefore, const QByteArrayList& ownersAfter,
                                    Millis lease = 1h)
    {
        GroundTruthLog log;
        log.recordTransition({"key", createInterval(1, 2), {}, {"a"}, lease});
        log.recordTransition({"key", createInterval(8, 9), ownersBefore, ownersAfter, 1h});
        return log;
    }

    static qsizetype countViolations(const GroundTruthLog& log, const QList<ReportedState>& states = {})
    {
        Oracle oracle(log);
        for (const ReportedState& state : states)
            oracle.addReportedState(state);
        return oracle.validateStates(SteadyTimePoint(1h)).size();
    }

private slots:
    void violationRequiresLockHeldForWholeInterval()
    {
        const GroundTruthLog log = createLog({"a"}, {});
        for (const ReportedState::Kind kind : {Free, Gone, OwnerAbsent, Complete}) {
            QCOMPARE(countViolations(log, {{kind, {}, createInterval(2, 8), "key"}}), 1);
            QCOMPARE(countViolations(log, {{kind, {}, createInterval(1, 8), "key"}}), 0);
            QCOMPARE(countViolations(log, {{kind, {}, createInterval(2, 9), "key"}}), 0);
        }
        QCOMPARE(countViolations(log, {{OwnerAbsent, {}, createInterval(2, 8), "key", "b"}}), 0);
        QCOMPARE(countViolations(
                     log, {{.kind = Complete, .interval = createInterval(2, 8), .listedOwners = {{"key", {"a"}}}}}),
                 0);
        QCOMPARE(countViolations(
                     log, {{.kind = Complete, .interval = createInterval(2, 8), .listedOwners = {{"key", {"b"}}}}}),
                 1);
    }

    void rejectsReleaseThatWorkerPerformed()
    {
        QCOMPARE(countViolations(createLog({"a"}, {}), {{Released, {}, createInterval(7, 10), "key", "a"}}), 1);
    }

    void rejectsExcessReleaseEvents()
    {
        const ReportedState releaseEvent{ReleaseObserved, {}, createInterval(9, 10), "key"};
        QCOMPARE(countViolations(createLog({"a"}, {"b"}), {releaseEvent}), 0);
        QCOMPARE(countViolations(createLog({"a"}, {"b"}), {releaseEvent, releaseEvent}), 1);
        QCOMPARE(countViolations(createLog({"a"}, {"{data}"}), {releaseEvent}), 1);
        QCOMPARE(countViolations(createLog({}, {}, 3s), {releaseEvent}), 1);
    }

    void detectsUnrequestedRemoval()
    {
        QCOMPARE(countViolations(createLog({}, {})), 1);
        QCOMPARE(countViolations(createLog({}, {}, 8s)), 0);

        GroundTruthLog log;
        log.recordTransition({"key", createInterval(1, 2), {}, {"a", "b", "{data}"}, 1h});
        log.allowRelease("key", "a", SteadyTimePoint(3s));
        log.allowRelease("key", "{data}", SteadyTimePoint(3s));
        log.recordTransition({"key", createInterval(8, 9), {}, {}});
        QCOMPARE(countViolations(log), 2);
    }

    void acceptsEvictionOfLocksButNotOfData()
    {
        GroundTruthLog log;
        log.recordTransition({"key", createInterval(1, 2), {}, {"a", "{data}"}, 1h});
        log.recordTransition({.key = "key", .interval = createInterval(8, 9), .isAfterEviction = true});
        QCOMPARE(countViolations(log), 1);
        QCOMPARE(log.lostOwnerships().first().owner, "{data}");
        QCOMPARE(countViolations(log, {{ReleaseObserved, {}, createInterval(9, 10), "key"}}), 2);
    }

    void rejectsLockCountBelowHeldLocks()
    {
        const GroundTruthLog log = createLog({"a"}, {});
        QCOMPARE(
            countViolations(log, {{.kind = LockCount, .interval = createInterval(2, 8), .keys = {"key"}, .count = 0}}),
            1);
        QCOMPARE(
            countViolations(log, {{.kind = LockCount, .interval = createInterval(2, 8), .keys = {"key"}, .count = 1}}),
            0);
        QCOMPARE(
            countViolations(log, {{.kind = LockCount, .interval = createInterval(2, 9), .keys = {"key"}, .count = 0}}),
            0);
    }

    void requiresFindingForLockWithoutTtl()
    {
        const GroundTruthLog log = createLog({"a"}, {}, noExpiry);
        ReportedState state{.kind = Complete, .interval = createInterval(2, 8), .listedOwners = {{"key", {"a"}}}};
        QCOMPARE(countViolations(log, {state}), 1);
        state.keysWithFindings += "key";
        QCOMPARE(countViolations(log, {state}), 0);
    }

    void derivesExitStatusesFromJson()
    {
        const auto parseJson = [](const char* text) { return QJsonDocument::fromJson(text).object(); };
        QCOMPARE(getCheckStatuses(parseJson(R"({"complete":true})")), QList{0});
        QCOMPARE(getCheckStatuses(parseJson(R"({"complete":true,"nodes":[{"findings":[{}]}]})")), QList{1});
        QCOMPARE(getCheckStatuses(parseJson(R"({"complete":false,"locks":[{"findings":[{}]}]})")), QList{3});
        QCOMPARE(getReleaseStatuses(parseJson(R"({"outcome":"owner-changed"})")), QList{1});
        QCOMPARE(getReleaseAllStatuses(parseJson(R"({"complete":true,"locks":[{"outcome":"released"}]})")), QList{0});
        QCOMPARE(getReleaseAllStatuses(parseJson(R"({"complete":true,"locks":[{"outcome":"unknown"}]})")),
                 QList<int>());
    }
};

LOCKSCOPE_TEST(OracleTest)

} // namespace lockscope::test::simulation

#include "OracleTest.moc"
