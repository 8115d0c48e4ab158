#pragma once

#include "core/locks/engine/Watchdog.h"

namespace lockscope {

class Subscriber;

/// The configuration of the cycle that a Worker repeats.
struct WorkerConfig {
    enum class Defect {
        None,
        NeverUnlocks, ///< The watchdog renews the lease indefinitely.
        LeaksHolds,   ///< Acquires the lock again after each work period, and never releases it.
        Crashes,      ///< Stops renewing without a release. A replacement starts after the lease has expired.
    };

    LockSpec lock;
    QByteArray owner;         ///< If empty, each acquisition uses a new token.
    Millis workDuration = 5s; ///< The mean duration of one work period.
    Millis idleDuration = 1s; ///< The mean delay between a release and the next acquisition.
    int reentrancyDepth = 1;  ///< The worker runs one work period after each nested lock() and unlock().
    Defect defect = Defect::None;
    /// The name of the worker's own connections. If empty, the worker uses the connections passed to it.
    QByteArray clientName;
    QByteArray
        innerKey; ///< A second lock, acquired after the first work period. If set, the worker runs only one cycle.
};

/// Returns a configuration that uses the key layout, owner format and channel of Redisson's RLock.
WorkerConfig makeRedissonConfig(const QByteArray& key, Millis lease, Millis workDuration,
                                const QByteArray& clientName = {});

/// A real client that waits for, acquires, re-enters, renews and releases a lock. Starts on construction. After losing
/// its lock, a healthy worker starts a new cycle and a stuck worker stops, so a forced release fixes the fault.
class Worker : public QObject {
    Q_OBJECT

public:
    Worker(const MasterConnections& masters, const WorkerConfig& config, QObject* parent = nullptr);
    ~Worker() override;

    /// Returns the number of successful releases.
    int completedCycleCount() const { return m_completedCycleCount; }
    /// Returns the number of releases at which the lock was no longer held.
    int lostLockCount() const { return m_lostLockCount; }

signals:
    void acquired();
    void released();

private:
    void acquireInnerLock();
    void startCycle();
    void onFirstAttempt(const bool& isAcquired);
    void onAcquired(const bool& isAcquired);
    void onWorkDone();
    void continueWork(const bool& isHeld);
    void onReleased(const bool& wasHeld);
    void onLost();
    void onQuorumResult(const QuorumResult& result);
    void scheduleStep(Millis meanDelay, void (Worker::*step)());

    MasterConnections m_masters;
    WorkerConfig m_config;
    Redlock m_lock;
    Watchdog m_watchdog;
    std::unique_ptr<Subscriber> m_subscriber;
    std::unique_ptr<Worker> m_innerWorker;
    QTimer m_timer;
    void (Worker::*m_nextStep)() = nullptr;
    bool m_isUnwinding = false;
    int m_completedCycleCount = 0;
    int m_lostLockCount = 0;
};

} // namespace lockscope
