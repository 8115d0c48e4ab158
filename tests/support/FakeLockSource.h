#pragma once

#include "core/locks/record/Recorder.h"

#include <QTemporaryDir>

namespace lockscope::test {

/// A LockSource that emits synthetic observations on a simulated clock and records them.
class FakeLockSource : public LockSource {
public:
    explicit FakeLockSource(int lockSetSize = 1, const Retention& retention = {.maxAge = 1000 * 24h},
                            const QString& path = {}, qint64 epochMs = 1'800'000'000'000);

    Timestamp getCurrentTime() const override { return m_clock; }
    DeploymentSummary getSummary() const override { return {.title = "staging"}; }
    const QString& path() const { return m_path; }
    Recorder& recorder() { return *m_recorder; }

    static ObservationSource getObservationSource(int keyspaceIndex);
    void emitObservation(const decltype(Observation::payload)& payload,
                         const ObservationSource& source = getObservationSource(0));
    /// Emits the observations of an initial scan that finds no locks.
    void finishInitialScan();
    /// Emits an observation of the string lock `key`. If `owner` is empty, the key is absent.
    void observeKey(const QByteArray& key, const QByteArray& owner = {}, std::optional<Millis> ttl = {},
                    Millis maxLatency = {});
    /// Advances the clock by `duration`, and flushes a recording block at each Recorder::interval.
    void advanceClock(Millis duration);
    /// Advances the clock by `duration` without flushing a block, as a system suspend does.
    void simulateSuspend(Millis duration);

    int blocksBetweenDrains = 1; ///< Waiting for every block to be written is slow.

private:
    QTemporaryDir m_directory;
    QString m_path;
    Timestamp m_clock;
    Instant m_nextBlockTime;
    int m_blockCount = 0;
    std::optional<Recorder> m_recorder;
};

} // namespace lockscope::test
