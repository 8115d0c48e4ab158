#pragma once

#include "core/deployment/Node.h"

namespace lockscope {

/// How much load a pass may put on a server.
enum class ScanRate {
    Full,
    Throttled,  ///< Uses at most half of the server time that other clients leave idle.
    Background, ///< Runs continuously, and therefore uses about 1% of a core.
};

/// Computes the delay between the steps of a pass.
class ScanThrottle : public QObject {
    Q_OBJECT

public:
    struct StepCost {
        std::chrono::microseconds elapsed;
        int roundTripCount = 0;
        qint64 keyCount = 0;    ///< The number of keys that the server iterated over.
        qint64 lookupCount = 0; ///< The number of commands that classified those keys.
        /// The part of `elapsed` that this process spent on replies, with no request in flight.
        std::chrono::microseconds processingTime{};
    };

    explicit ScanThrottle(Node& node);

    Millis computeDelay(const StepCost& step, ScanRate rate);

private:
    void sampleLoad();

    Node& m_node;
    double m_externalLoad = 0.5; ///< The fraction of the server's time that other clients use.
    std::optional<std::chrono::microseconds> m_cpuTime;
    Clock::time_point m_sampledAt;
    std::chrono::microseconds m_ownWorkTime{}; ///< Accumulated since m_sampledAt.
    Instant m_nextSampleAt;
};

/// Returns the delay that limits `workTime` to half of the server's idle time, given that the step has already taken
/// `elapsed`.
Millis computeThrottledDelay(std::chrono::microseconds workTime, std::chrono::microseconds elapsed,
                             double externalLoad);

} // namespace lockscope
