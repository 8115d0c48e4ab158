#pragma once

#include "core/locks/trace/store/LockRequest.h"

namespace lockscope::trace {

/// A compact histogram of durations, with buckets of three significant digits in milliseconds.
class DurationHistogram {
public:
    void addSample(Micros duration);

    bool isEmpty() const { return m_sampleCount == 0; }
    /// Uses the nearest-rank method. `fraction` is from 0 to 1.
    Millis getPercentile(double fraction) const;
    Millis maxDuration() const { return m_maxDuration; }

private:
    QList<std::pair<Millis, qint64>> m_buckets; ///< The start and the count of each bucket, in ascending order.
    qint64 m_sampleCount = 0;
    Millis m_maxDuration{};
};

/// Contention statistics of one lock, or of all locks with one key prefix.
struct Contention {
    static constexpr qsizetype maxClients = 256;

    struct ClientStatistics {
        QString client;
        qint64 acquisitionCount = 0;
        Micros totalHoldTime{};
    };

    qint64 acquisitionCount = 0; ///< Excludes re-entries.
    qint64 reentryCount = 0;
    qint64 failedAttemptCount = 0;
    DurationHistogram holdTimes; ///< Only holds whose start and end were both observed.
    DurationHistogram waitTimes; ///< Only waits that ended in an acquisition, measured from the first observed attempt.
    Micros totalHoldTime{};
    QList<ClientStatistics> byClient;
    bool hasOmittedClients = false; ///< More than maxClients clients held the lock.

    /// A `request` that has not ended is counted up to `now`.
    void addRequest(const LockRequest& request, Micros now);
};

} // namespace lockscope::trace
