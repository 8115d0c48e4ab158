#pragma once

#include "core/locks/engine/Redlock.h"

namespace lockscope {

/// Renews a held lock at intervals of one third of its lease, so that one failed renewal does not lose the lock.
class Watchdog : public QObject {
    Q_OBJECT

public:
    explicit Watchdog(Redlock& lock, QObject* parent = nullptr);

    /// Call after the lock is acquired. The watchdog stops automatically when the lock is released or lost.
    void start();
    void stop();

signals:
    void renewed();
    /// Emitted when a majority no longer has the lock, or its validity ends without a reply. The critical section is no
    /// longer protected.
    void lost();

private:
    void renewLease();
    void updateLockState(bool isHeld);

    Redlock& m_lock;
    QTimer m_renewalTimer;
    QTimer m_expiryTimer;
};

} // namespace lockscope
