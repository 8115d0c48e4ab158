#include "core/locks/trace/store/Contention.h"

#include <cmath>

namespace lockscope::trace {

void DurationHistogram::addSample(Micros duration)
{
    const Millis roundedDuration = std::max(round<Millis>(duration), 0ms);
    Millis bucketWidth = 1ms;
    while (roundedDuration / bucketWidth >= 1000)
        bucketWidth *= 10;
    const Millis bucketStart = roundedDuration - roundedDuration % bucketWidth;
    auto bucket = std::ranges::lower_bound(m_buckets, bucketStart, {}, &std::pair<Millis, qint64>::first);
    if (bucket == m_buckets.end() || bucket->first != bucketStart)
        bucket = m_buckets.insert(bucket, {bucketStart, 0});
    ++bucket->second;
    ++m_sampleCount;
    m_maxDuration = std::max(m_maxDuration, roundedDuration);
}

Millis DurationHistogram::getPercentile(double fraction) const
{
    auto rank = qint64(std::ceil(fraction * double(m_sampleCount)));
    if (rank >= m_sampleCount)
        return m_maxDuration;
    return std::ranges::find_if(m_buckets, [&rank](const auto& bucket) { return (rank -= bucket.second) <= 0; })->first;
}

void Contention::addRequest(const LockRequest& request, Micros now)
{
    failedAttemptCount += request.refusalCount;
    if (!request.heldSince)
        return;

    const bool hasEnded = request.endReason != LockRequest::EndReason::None;
    const Micros duration = std::max((hasEnded ? request.endedAt : now) - *request.heldSince, 0us);
    totalHoldTime += duration;
    reentryCount += request.reentryCount;
    if (request.isAcquisitionSeen()) {
        ++acquisitionCount;
        if (!request.hasVaryingOwner())
            waitTimes.addSample(*request.heldSince - request.startTime);
        if (hasEnded && request.endReason != LockRequest::EndReason::Invalidated)
            holdTimes.addSample(duration);
    }

    auto clientStatistics = std::ranges::find(byClient, request.attemptClient, &ClientStatistics::client);
    if (clientStatistics == byClient.end()) {
        hasOmittedClients |= !request.attemptClient.isEmpty() && byClient.size() == maxClients;
        if (request.attemptClient.isEmpty() || byClient.size() == maxClients)
            return;
        clientStatistics = byClient.insert(clientStatistics, {request.attemptClient});
    }
    clientStatistics->acquisitionCount += request.isAcquisitionSeen() ? 1 : 0;
    clientStatistics->totalHoldTime += duration;
}

} // namespace lockscope::trace
