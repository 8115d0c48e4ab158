#include "tests/core/locks/record/RandomWorkload.h"

#include "core/locks/formats/Formats.h"

namespace lockscope::test {

RandomWorkload::RandomWorkload(FakeLockSource& source, quint32 seed)
    : m_source(source)
    , m_random(seed)
{
    for (int keyspaceIndex = 0; keyspaceIndex < source.getStore().setSize(); ++keyspaceIndex)
        m_servers.append({FakeLockSource::getObservationSource(keyspaceIndex)});
    source.finishInitialScan();
}

void RandomWorkload::runStep()
{
    static const QByteArrayList keys{"lock:payroll:17", "lock:payroll:23", "invoice:lock", "payroll:99",
                                     "payroll:zeta"};
    const QByteArray& key = keys.at(m_random.bounded(5));
    m_source.advanceClock(Millis(m_random.bounded(1, 150)));
    if (isChosenOneIn(12))
        mutateLock(key);
    for (SimulatedServer& server : m_servers) {
        if (isChosenOneIn(120))
            injectEvent(server, key);
        if (!isChosenOneIn(5))
            observeKey(server, key, false);
        if (isChosenOneIn(10))
            observeKey(server, key, true);
    }
}

void RandomWorkload::mutateLock(const QByteArray& key)
{
    const int action = m_random.bounded(9);
    const QByteArray owner =
        key.contains("lock") ? "zebra-" + QByteArray::number(m_random.bounded(3) + 2)
                             : "8743c9c0-0795-4907-87fd-6c719a6b458" + QByteArray::number(m_random.bounded(3)) + ":57";
    const Instant deadline = m_source.getCurrentTime().monotonic + (isChosenOneIn(3) ? 2s : 30s);
    for (SimulatedServer& server : m_servers) {
        if (m_servers.size() > 1 && isChosenOneIn(6))
            continue;
        KeyState& keyState = server.keys[key];
        if (action == 0)
            keyState = {};
        else if (action == 1 || keyState.owner.isEmpty())
            keyState = {owner, deadline};
        else if (action == 2)
            keyState.deadline.reset();
        else if (action == 3)
            ++keyState.count;
        else if (action == 4)
            keyState.waiterCount = (keyState.waiterCount + 1) % 3;
        else
            keyState.deadline = deadline;
    }
}

void RandomWorkload::observeKey(SimulatedServer& server, const QByteArray& key, bool isOnReplica)
{
    const Timestamp timestamp = m_source.getCurrentTime();
    KeyState& keyState = server.keys[key];
    if (keyState.deadline && *keyState.deadline <= timestamp.monotonic)
        keyState = {};
    KeyObservation observation{.mainKey = {key, KeyAbsent()},
                               .isOnReplica = isOnReplica,
                               .maxLatency = Millis(m_random.bounded(1, 4)),
                               .serverEpochMs = timestamp.epochMs};
    if (server.state.isDown()) {
        observation.mainKey.state = KeyReadError{KeyReadError::Cause::ConnectionLost, server.state.error};
    } else if (isChosenOneIn(150)) {
        observation.mainKey.state = KeyReadError{KeyReadError::Cause::Denied, "NOPERM no access to " + key};
    } else if (!keyState.owner.isEmpty() && !(isOnReplica && key == "invoice:lock")) {
        KeySnapshot snapshot{.key = key, .type = KeyType::String, .value = keyState.owner};
        if (key.contains("lock") && keyState.count % 3 == 0) // Application data stored under a lock-like key name.
            snapshot.value = R"({"card": "hunter2"})";
        if (key == "invoice:lock"
            && keyState.waiterCount == 1) // This value is classified only as a possible lock while the key has no TTL.
            snapshot.value = "4242";
        if (!key.contains("lock"))
            snapshot = {
                .key = key, .type = KeyType::Hash, .members = {{keyState.owner, QByteArray::number(keyState.count)}}};
        if (keyState.deadline)
            snapshot.ttl = *keyState.deadline - timestamp.monotonic - Millis(m_random.bounded(2));
        const Companions companions = getCompanions(snapshot, {});
        for (const QByteArray& companion : companions.keys)
            observation.companions.append({companion, KeyAbsent()});
        for (const QByteArray& channel : companions.channels)
            observation.subscriberCounts.insert(channel, keyState.waiterCount);
        observation.mainKey.state = snapshot;
    }
    // Like the inspector, this emits no observation for an absent key that is not tracked.
    if (observation.mainKey.isAbsent() && !m_source.getStore().isTracked(m_source.getStore().makeLockId(key, 0)))
        return;
    m_source.emitObservation(observation, server.observationSource);
}

void RandomWorkload::injectEvent(SimulatedServer& server, const QByteArray& key)
{
    using enum NodeState::Health;
    const int action = server.state.isDown() ? 0 : m_random.bounded(7);
    if (action == 0) {
        server.state.health = server.state.isDown() ? Ok : Unreachable;
        server.state.error =
            server.state.isDown() ? server.observationSource.address + ": Connection refused" : QString();
    } else if (action == 1) {
        server.state.trackedPrefixes =
            server.state.trackedPrefixes.isEmpty() ? QByteArrayList{"lock:", "payroll:"} : QByteArrayList();
    } else if (action == 2) {
        const QString newMasterAddress = QStringLiteral("delta%1.example.test:6379").arg(m_random.generate());
        m_source.emitObservation(FailedOver{newMasterAddress}, server.observationSource);
        server.observationSource = {server.observationSource.keyspace, 0, QByteArray::number(m_random.generate64(), 16),
                                    newMasterAddress};
        server.keys.remove(key);
        m_source.emitObservation(TopologyObservation{.addresses = {newMasterAddress}, .isSettled = true},
                                 server.observationSource);
    } else if (action == 3) {
        const Participant participant{
            server.keys.value(key).owner,
            {{.address = "10.0.3.7:51122", .name = "billing", .discoveredEpochMs = m_source.getCurrentTime().epochMs}}};
        const TraceFinding finding{
            TraceFinding::Kind::Spinning, {{key, participant}}, m_source.getCurrentTime().epochMs};
        m_source.emitObservation(ParticipantsObservation{key, {{participant}, {}, {finding}}},
                                 {.keyspace = server.observationSource.keyspace});
    } else if (action == 4) {
        m_source.emitObservation(LockWritten{key, "Released " + key + " of zebra"},
                                 {.keyspace = server.observationSource.keyspace});
    } else if (action == 5) {
        InspectorSettings settings = m_source.inspectionState().getSettings();
        settings.thresholds = {.longHeld = 5s, .mutes = {{key.left(8) + '*'}}};
        m_source.emitObservation(settings, {});
    } else {
        m_source.simulateSuspend(8s);
        for (const SimulatedServer& searchedServer :
             std::as_const(m_servers)) // The inspector completes a new scan pass after a suspension.
            m_source.emitObservation(
                PassEnded{ScanPassKind::AllKeys, m_source.getCurrentTime(), m_source.getCurrentTime()},
                searchedServer.observationSource);
    }
    m_source.emitObservation(server.state, server.observationSource);
}

} // namespace lockscope::test
