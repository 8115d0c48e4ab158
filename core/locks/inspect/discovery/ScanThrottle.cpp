#include "core/locks/inspect/discovery/ScanThrottle.h"

namespace lockscope {
namespace {

/// At this rate, a new key among 50,000 is found within 6 s.
constexpr Micros backgroundTimePerKey = 100us;
constexpr Micros minWorkPerKey = 1us;
constexpr Millis sampleInterval = 250ms;

} // namespace

Millis computeThrottledDelay(Micros workTime, Micros elapsed, double externalLoad)
{
    constexpr double minTimeFraction = 0.02; // Guarantees that a search ends on a server that is never idle.
    const double timeFraction = std::max((1 - externalLoad) / 2, minTimeFraction);
    return std::max(std::chrono::ceil<Millis>(workTime / timeFraction - elapsed), 0ms);
}

ScanThrottle::ScanThrottle(Node& node)
    : m_node(node)
{
}

Millis ScanThrottle::computeDelay(const StepCost& step, ScanRate rate)
{
    if (rate == ScanRate::Background) {
        const Micros targetDuration = backgroundTimePerKey * (step.keyCount + step.lookupCount);
        return std::max(std::chrono::ceil<Millis>(targetDuration - step.elapsed), 0ms);
    }
    // All time except network latency and reply processing counts as server work for this pass. That is an upper bound,
    // so the delay is never too short.
    const Micros networkTime = m_node.latency().value_or(0us) * step.roundTripCount;
    const Micros workTime = std::max(step.elapsed - networkTime - step.processingTime,
                                     std::min<Micros>(minWorkPerKey * step.keyCount, step.elapsed));
    m_ownWorkTime += workTime;
    if (now() >= m_nextSampleAt)
        sampleLoad();
    return computeThrottledDelay(workTime, step.elapsed, m_externalLoad);
}

void ScanThrottle::sampleLoad()
{
    m_nextSampleAt = now() + sampleInterval;
    const auto onInfo = [this](const Result<Reply>& reply) {
        const std::optional<Micros> previousCpuTime =
            std::exchange(m_cpuTime, parseInfo(reply.value_or(Reply()).bytes).cpuTime);
        const std::chrono::duration<double> interval = Clock::now() - std::exchange(m_sampledAt, Clock::now());
        const Micros ownWorkTime = std::exchange(m_ownWorkTime, {});
        if (!m_cpuTime)
            m_nextSampleAt = now() + 10min; // Each denied command adds an entry to the server's ACL log.
        else if (previousCpuTime && interval < 10s)
            m_externalLoad = std::clamp((*m_cpuTime - *previousCpuTime - ownWorkTime) / interval, 0.0, 1.0);
    };
    m_node.connection().send({"INFO", "cpu"}, {this, onInfo});
}

} // namespace lockscope
