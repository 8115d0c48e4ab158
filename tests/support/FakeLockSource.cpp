#include "tests/support/FakeLockSource.h"

namespace lockscope::test {

FakeLockSource::FakeLockSource(int lockSetSize, const Retention& retention, const QString& path, qint64 epochMs)
    : LockSource(lockSetSize, {})
    , m_path(path.isEmpty() ? m_directory.filePath("staged.lockscope") : path)
    , m_clock{Instant(1h), epochMs}
    , m_nextBlockTime(m_clock.monotonic + Recorder::flushInterval)
{
    m_recorder.emplace(*this, std::make_shared<RecordingWriter>(m_path), retention);
}

ObservationSource FakeLockSource::getObservationSource(int keyspaceIndex)
{
    static const QList<ObservationSource> sources{{0, 0, QByteArray(40, 'a'), "alpha.example.test:6379"},
                                                  {1, 0, QByteArray(40, 'b'), "bravo.example.test:6379"},
                                                  {2, 0, QByteArray(40, 'c'), "charlie.example.test:6379"}};
    return sources.at(keyspaceIndex);
}

void FakeLockSource::emitObservation(const decltype(Observation::payload)& payload, const ObservationSource& source)
{
    const Observation observation{source, m_clock, payload};
    editInspectionState().applyObservation(observation);
    emit observed(observation);
}

void FakeLockSource::finishInitialScan()
{
    for (int keyspaceIndex = 0; keyspaceIndex < getStore().setSize(); ++keyspaceIndex) {
        const ObservationSource source = getObservationSource(keyspaceIndex);
        emitObservation(TopologyObservation{.addresses = {source.address}, .isSettled = true}, source);
        emitObservation(NodeState{.health = NodeState::Health::Ok, .databases = QList<int>{0}}, source);
        emitObservation(PassEnded{.passKind = ScanPassKind::AllKeys, .startedAt = m_clock, .allExaminedSince = m_clock},
                        source);
        emitObservation(SearchEnded(), source);
    }
    emitObservation(InitialScanProgress{true});
}

void FakeLockSource::observeKey(const QByteArray& key, const QByteArray& owner, std::optional<Millis> ttl,
                                Millis maxLatency)
{
    KeyReadResult readResult{key, KeyAbsent()};
    if (!owner.isEmpty())
        readResult.state = KeySnapshot{.key = key, .type = KeyType::String, .ttl = ttl, .value = owner};
    emitObservation(KeyObservation{.mainKey = readResult, .maxLatency = maxLatency, .serverEpochMs = m_clock.epochMs});
}

void FakeLockSource::advanceClock(Millis duration)
{
    const Instant endTime = m_clock.monotonic + duration;
    for (; m_nextBlockTime <= endTime; m_nextBlockTime += Recorder::flushInterval) {
        m_clock = m_clock.withInstant(m_nextBlockTime);
        m_recorder->flush();
        if (++m_blockCount % blocksBetweenDrains == 0)
            m_recorder->drain();
    }
    m_clock = m_clock.withInstant(endTime);
}

void FakeLockSource::simulateSuspend(Millis duration)
{
    m_clock = m_clock.withInstant(m_clock.monotonic + duration);
    m_nextBlockTime = m_clock.monotonic + Recorder::flushInterval;
    emitObservation(Suspended{duration}, {});
}

} // namespace lockscope::test
