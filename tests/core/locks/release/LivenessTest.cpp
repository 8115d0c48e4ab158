#include "core/locks/release/Liveness.h"

#include "core/locks/inspect/Inspector.h"
#include "core/locks/release/ReleaseBatch.h"
#include "tests/support/Assertions.h"
#include "tests/support/FakeLockSource.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

#include <QSignalSpy>

namespace lockscope::test {

class LivenessTest : public QObject {
    Q_OBJECT

    using enum Liveness::Estimate;

private slots:
    void livenessTracksRenewals()
    {
        FakeLockSource source;
        source.finishInitialScan();
        const auto estimateAfter = [&](Millis delay, const QByteArray& owner, Millis ttl) {
            source.advanceClock(delay);
            source.observeKey("lock:a", owner, ttl);
            return estimateLiveness({{{"lock:a"}}, {.owner = "tokA"}}, source.getStore(),
                                    source.getCurrentTime().monotonic)
                .estimate;
        };
        QCOMPARE(estimateAfter(0s, "tokA", 30s), Unknown);
        QCOMPARE(estimateAfter(10s, "tokA", 30s), Alive);
        QCOMPARE(estimateAfter(10s, "tokA", 30s), Alive);
        QCOMPARE(estimateAfter(18s, "tokA", 12s), Dead);
        QCOMPARE(estimateAfter(13s, "tokB", 30s), NoLongerHolds);
    }

    void otherReaderIsNeitherRenewalNorSuccessor()
    {
        TestServer server;
        runCommands(server, "HSET doc mode read $A 1 $B 1\nPEXPIRE doc 600000");
        ReleaseFixture fixture({server.endpoint()});
        const Inspector inspector(fixture.deployment());
        QVERIFY(waitUntil([&] { return inspector.getStore().findRecord({"doc"}) != nullptr; }));
        runCommands(server, "PEXPIRE doc 900000");
        QVERIFY(
            waitUntil([&] { return inspector.getStore().findRecord({"doc"})->history.holdPeriod->renewalCount > 0; }));
        const RemedyPlan plan = fixture.makePlan("doc", {.owner = threadA});
        QCOMPARE(estimateLiveness(plan, inspector.getStore(), now()).estimate, Unknown);

        ReleaseBatch batch(fixture.deployment(), {});
        QSignalSpy finishedSpy(&batch, &ReleaseBatch::finished);
        batch.start({plan}, {}, 0s);
        QVERIFY(waitUntil([&] { return !finishedSpy.isEmpty(); }));
        QCOMPARE(batch.results().first().getOutcome(), WriteOutcome::Done);
        VERIFY_EMPTY(batch.results().first().successors);
    }
};

LOCKSCOPE_TEST(LivenessTest)

} // namespace lockscope::test

#include "LivenessTest.moc"
