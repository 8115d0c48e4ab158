#pragma once

#include "core/base/Time.h"
#include "core/locks/trace/TraceError.h"
#include "core/redis/Reply.h"

namespace lockscope::trace {

/// One sample of the load of a server.
struct ServerLoad {
    Micros time{};
    std::optional<Micros> cpuTime;         ///< The total CPU time of the main thread. Empty if INFO is denied.
    std::optional<qint64> headroomBytes;   ///< Free memory under maxmemory. Empty if unlimited or unknown.
    qint64 backlogBytes = 0;               ///< The output buffer size of the MONITOR connection.
    std::optional<qint64> evictedKeyCount; ///< Since the server started. Empty if INFO is denied.
};

/// Parses the replies to INFO and to CLIENT LIST ID for the MONITOR connection.
ServerLoad parseServerLoad(const Reply& infoReply, const Reply& clientListReply, Micros time);

/// Returns the number of keys evicted between two samples of one server, or 0 if either lacks the count.
qint64 countEvictions(const ServerLoad& earlierLoad, const ServerLoad& laterLoad);

/// Checks the load of a server against the limits for starting and continuing a trace.
class LoadGuard {
public:
    static constexpr Millis pollInterval = 250ms;
    static constexpr qint64 maxBacklogBytes = 8'000'000;
    /// MONITOR writes a binary value at four times its size in one step, before the next load poll could stop the
    /// trace.
    static constexpr qint64 minHeadroomBytes = 64'000'000;
    static constexpr int maxStartCpuPercent = 25;
    static constexpr int maxCpuPercent = 80;

    void addSample(const ServerLoad& load);
    bool hasEnoughSamples() const { return m_samples.size() >= 3; }

    /// Call it when MONITOR starts: the latest sample becomes the baseline for evictions.
    void setBaseline() { m_baseline = m_samples.last(); }
    const ServerLoad& baseline() const { return m_baseline; }

    std::optional<TraceError> checkStartLimits() const;
    std::optional<TraceError> checkRunningLimits() const;

private:
    /// Returns the CPU usage over the last half second, in percent of a core, or nullopt if it is unknown.
    std::optional<qint64> computeCpuPercent() const;

    QList<ServerLoad> m_samples;
    ServerLoad m_baseline;
};

} // namespace lockscope::trace
