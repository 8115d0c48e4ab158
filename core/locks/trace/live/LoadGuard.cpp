#include "core/locks/trace/live/LoadGuard.h"

namespace lockscope::trace {
namespace {

/// Parses the number after `name`, a field name of INFO or CLIENT LIST including its delimiters.
std::optional<double> parseNumberAfter(const QByteArray& text, QByteArrayView name)
{
    const qsizetype index = text.indexOf(name);
    if (index < 0)
        return std::nullopt;
    const auto start = text.begin() + index + name.size();
    return QByteArrayView(start, std::find_if(start, text.end(), [](char byte) { return byte <= ' '; })).toDouble();
}

} // namespace

ServerLoad parseServerLoad(const Reply& infoReply, const Reply& clientListReply, Micros time)
{
    const auto getInfoField = [&infoReply](const QByteArray& name) {
        return parseNumberAfter(infoReply.bytes, '\n' + name + ':');
    };
    ServerLoad load{.time = Micros(qint64(getInfoField("server_time_usec").value_or(double(time.count()))))};
    // I/O threads spin while they wait, so only the main thread's CPU time reflects the load.
    const QByteArray threadSuffix = getInfoField("used_cpu_user_main_thread") ? "_main_thread" : "";
    if (const auto userSeconds = getInfoField("used_cpu_user" + threadSuffix))
        load.cpuTime = Micros(qint64((*userSeconds + getInfoField("used_cpu_sys" + threadSuffix).value_or(0)) * 1e6));
    if (const auto maxMemory = getInfoField("maxmemory"); maxMemory > 0) {
        const double countedMemory =
            getInfoField("used_memory").value_or(0) - getInfoField("mem_not_counted_for_evict").value_or(0);
        load.headroomBytes = qint64(std::max(*maxMemory - countedMemory, 0.0));
    }
    if (const auto evictedKeyCount = getInfoField("evicted_keys"))
        load.evictedKeyCount = qint64(*evictedKeyCount);
    // Without CLIENT LIST, use the largest output buffer of any client.
    load.backlogBytes = qint64(parseNumberAfter(clientListReply.bytes, " omem=")
                                   .value_or(getInfoField("client_recent_max_output_buffer").value_or(0)));
    return load;
}

qint64 countEvictions(const ServerLoad& earlierLoad, const ServerLoad& laterLoad)
{
    return earlierLoad.evictedKeyCount && laterLoad.evictedKeyCount
               ? std::max<qint64>(*laterLoad.evictedKeyCount - *earlierLoad.evictedKeyCount, 0)
               : 0;
}

void LoadGuard::addSample(const ServerLoad& load)
{
    m_samples = m_samples.mid(m_samples.size() - 2) += load;
}

std::optional<TraceError> LoadGuard::checkStartLimits() const
{
    const ServerLoad& load = m_samples.last();
    if (!load.cpuTime)
        return TraceError{.cause = TraceError::Cause::InfoDenied};
    if (computeCpuPercent() > maxStartCpuPercent)
        return TraceError{.cause = TraceError::Cause::Busy, .value = *computeCpuPercent()};
    if (load.headroomBytes && *load.headroomBytes < minHeadroomBytes)
        return TraceError{.cause = TraceError::Cause::LowMemory, .value = *load.headroomBytes};
    return std::nullopt;
}

std::optional<TraceError> LoadGuard::checkRunningLimits() const
{
    constexpr qint64 normalBacklogBytes = 64 * 1024;
    const ServerLoad& load = m_samples.last();
    // Stop once the buffer has used half of the original headroom, since the next poll may be too late.
    if (load.backlogBytes >= maxBacklogBytes
        || (load.headroomBytes && load.backlogBytes > std::max(*load.headroomBytes, normalBacklogBytes)))
        return TraceError{.cause = TraceError::Cause::Backlog, .value = load.backlogBytes};
    // A server that was traced despite low memory evicts keys regardless of the trace. Those evictions are reported
    // when the trace ends.
    if (const qint64 evictionCount = countEvictions(m_baseline, load);
        evictionCount > 0 && m_baseline.headroomBytes >= minHeadroomBytes)
        return TraceError{.cause = TraceError::Cause::Evicted, .value = evictionCount};
    if (computeCpuPercent() >= maxCpuPercent)
        return TraceError{.cause = TraceError::Cause::Overloaded, .value = *computeCpuPercent()};
    return std::nullopt;
}

std::optional<qint64> LoadGuard::computeCpuPercent() const
{
    const ServerLoad& oldestSample = m_samples.first();
    const ServerLoad& newestSample = m_samples.last();
    if (!oldestSample.cpuTime || !newestSample.cpuTime || newestSample.time - oldestSample.time < pollInterval)
        return std::nullopt;
    return (*newestSample.cpuTime - *oldestSample.cpuTime) * 100 / (newestSample.time - oldestSample.time);
}

} // namespace lockscope::trace
