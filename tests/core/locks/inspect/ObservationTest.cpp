#include "core/locks/inspect/Inspector.h"
#include "core/locks/record/format/Serialization.h"
#include "tests/support/Assertions.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {
namespace {

/// Feeds synthetic observations of one server to an InspectionState, on a simulated clock.
struct ObservationFixture {
    ObservationFixture()
    {
        QObject::connect(&state.locks(), &LockStore::eventAdded, [this](const Event& event) { events += event; });
        applyObservation(TopologyObservation{.addresses = {source.address}, .isSettled = true});
        applyObservation(NodeState{.health = NodeState::Health::Ok});
        applyObservation(
            PassEnded{.passKind = ScanPassKind::AllKeys, .startedAt = timestamp, .allExaminedSince = timestamp});
        applyObservation(SearchEnded());
    }

    void applyObservation(const decltype(Observation::payload)& payload)
    {
        state.applyObservation({source, timestamp, payload});
    }
    void advanceTime(Millis duration) { timestamp = timestamp.withInstant(timestamp.monotonic + duration); }
    void observeLock(const QByteArray& key, std::optional<Millis> ttl)
    {
        applyObservation(KeyObservation{
            .mainKey = {key, KeySnapshot{.key = key, .type = KeyType::String, .ttl = ttl, .value = "tok"}}});
    }

    ObservationSource source{.keyspace = 0, .serverId = "run-1", .address = "cache:6379"};
    Timestamp timestamp{Instant(1h), 1'800'000'000'000};
    InspectionState state{1, {}, {}};
    QList<Event> events;
};

QString formatEvent(const Event& event)
{
    return QStringLiteral("%1 %2 %3").arg(QString::number(event.epochMs), event.lock.key, describeEvent(event));
}

} // namespace

class ObservationTest : public QObject {
    Q_OBJECT

private slots:
    void readErrorIsNotTreatedAsAbsent()
    {
        ObservationFixture fixture;
        fixture.observeLock("lock:a", 1min);
        fixture.applyObservation(
            KeyObservation{.mainKey = {"lock:a", KeyReadError{KeyReadError::Cause::Denied, "NOPERM"}}});
        QVERIFY(fixture.state.locks().findRecord({"lock:a"})->lock.isStale());
        QVERIFY(!fixture.state.nodes().getVerdict(false).isComplete());
        QCOMPARE(fixture.events.last().kind, Event::Kind::Acquired);

        fixture.applyObservation(KeyObservation{.mainKey = {"lock:a", KeyAbsent()}});
        QCOMPARE(fixture.events.last().kind, Event::Kind::Gone);
    }

    void retainedHoldsWithFindingsAreBounded()
    {
        ObservationFixture fixture;
        const auto simulateHold = [&](const QByteArray& key, std::optional<Millis> lease) {
            for (int readIndex = 0; readIndex < 4; ++readIndex) {
                fixture.observeLock(key, lease);
                fixture.advanceTime(500ms);
            }
            fixture.applyObservation(KeyObservation{.mainKey = {key, KeyAbsent()}});
            fixture.observeLock(key, 1h);
        };
        simulateHold("lock:endless", std::nullopt);
        for (int i = 0; i < LockStore::maxUnhealthyCount; ++i)
            simulateHold("lock:renewed:" + QByteArray::number(i), 30s);

        const LockStore& store = fixture.state.locks();
        const auto hasRetainedHold = [](const RecordPtr& record) { return record->lastUnhealthyRecord != nullptr; };
        QCOMPARE(std::ranges::count_if(store.records(), hasRetainedHold), LockStore::maxUnhealthyCount);
        QVERIFY(hasRetainedHold(store.findRecord({"lock:endless"})));
        QVERIFY(!hasRetainedHold(store.findRecord({"lock:renewed:0"})));
    }

    void lockDiscoveredLateIsReportedAsPresent()
    {
        ObservationFixture fixture;
        fixture.advanceTime(1s);
        fixture.observeLock("lock:prompt", 10min);
        QCOMPARE(fixture.events.last().kind, Event::Kind::Acquired);
        fixture.advanceTime(170s);
        fixture.observeLock("lock:late", 10min);
        QCOMPARE(fixture.events.last().kind, Event::Kind::Present);
    }

    void eventTimeIsUnchangedByWallClockStep()
    {
        ObservationFixture fixture;
        fixture.observeLock("lock:a", 10min);
        fixture.advanceTime(5s);
        fixture.timestamp.epochMs += 3'600'000;
        fixture.applyObservation(KeyObservation{.mainKey = {"lock:a", KeyAbsent()}});
        QCOMPARE(fixture.events.first().toDateTime().toMSecsSinceEpoch(), 1'800'000'000'000);
        QCOMPARE(fixture.events.last().toDateTime().toMSecsSinceEpoch(), 1'800'003'605'000);
        QCOMPARE_LE(fixture.events.last().duration, 5s);
    }

    void overflowIsReportedAndStuckLocksAreStillTracked()
    {
        ObservationFixture fixture;
        for (qsizetype i = 0; i < SearchSettings::maxLocks; ++i)
            fixture.observeLock("lock:" + QByteArray::number(i), 1h);
        QVERIFY(fixture.state.nodes().getVerdict(false).isComplete());

        fixture.observeLock("lock:healthy", 1h);
        QCOMPARE(fixture.events.last().kind, Event::Kind::Overflow);
        QVERIFY(!fixture.state.nodes().getVerdict(false).isComplete());
        QVERIFY(!fixture.state.locks().findRecord({"lock:healthy"}));
        fixture.observeLock("lock:stuck", std::nullopt);
        QVERIFY(fixture.state.locks().findRecord({"lock:stuck"}));
        QCOMPARE(fixture.state.locks().counts().certainCount, SearchSettings::maxLocks);
    }

    void replayOfEncodedStreamMatchesLiveEvents()
    {
        TestServer server;
        runCommands(server,
                    "HSET order:42 $A 2\nSET lock:a tok PX 600000\nSET invoice:lock tok PX 600000\nSET page hunter2");
        Deployment deployment({.endpoints = {server.endpoint()}});
        Inspector inspector(deployment);
        InspectionState replayState(1, {}, {});
        QStringList liveEvents;
        QStringList replayedEvents;
        QByteArray stream;
        connect(&inspector.getStore(), &LockStore::eventAdded, this,
                [&](const Event& event) { liveEvents += formatEvent(event); });
        connect(&replayState.locks(), &LockStore::eventAdded, this,
                [&](const Event& event) { replayedEvents += formatEvent(event); });
        connect(&inspector, &Inspector::observed, this, [&](const Observation& observation) {
            const auto [encodedFields, timestamps] = encodeValue(observation);
            stream += encodedFields;
            QVERIFY(!decodeValue<Observation>(encodedFields.chopped(1), timestamps));
            const std::optional<Observation> decoded = decodeValue<Observation>(encodedFields, timestamps);
            QCOMPARE_EQ(decoded, observation);
            replayState.applyObservation(*decoded);
        });

        const auto waitForEvent = [&](const char* text) {
            return waitUntil([&] { return !liveEvents.filter(text).isEmpty(); });
        };
        QVERIFY(waitForEvent("No expiry"));
        runCommands(server, "HINCRBY order:42 $A 1\nDEL lock:a\nEVAL \"redis.call('del', KEYS[1]) redis.call('rpush', "
                            "KEYS[1], 'hunter2')\" 1 invoice:lock");
        QVERIFY(waitForEvent("changed to 3"));
        QVERIFY(waitForEvent("Released"));
        QVERIFY(waitForEvent("Overwritten"));
        server.kill();
        QVERIFY(waitForEvent("Lost contact"));
        server.restart();
        QVERIFY(waitUntil([&] { return inspector.isComplete() && inspector.getStore().counts().certainCount == 0; }));

        QCOMPARE(replayedEvents, liveEvents);
        QVERIFY(replayState.nodes().getVerdict(false).isComplete());
        VERIFY_NOT_CONTAINS(stream, "hunter2");
        VERIFY_NOT_CONTAINS(stream, server.endpoint().password);
    }
};

LOCKSCOPE_TEST(ObservationTest)

} // namespace lockscope::test

#include "ObservationTest.moc"
