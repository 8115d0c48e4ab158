#include "core/locks/engine/Watchdog.h"

namespace lockscope {

Watchdog::Watchdog(Redlock& lock, QObject* parent)
    : QObject(parent)
    , m_lock(lock)
{
    m_renewalTimer.setTimerType(Qt::PreciseTimer);
    m_expiryTimer.setTimerType(Qt::PreciseTimer);
    connect(&m_renewalTimer, &QTimer::timeout, this, &Watchdog::renewLease);
    connect(&m_expiryTimer, &QTimer::timeout, this, [this] { updateLockState(m_lock.getRemainingValidity() > 0ms); });
}

void Watchdog::start()
{
    m_renewalTimer.start(m_lock.spec().lease / 3);
    m_expiryTimer.start(m_lock.getRemainingValidity());
}

void Watchdog::stop()
{
    m_renewalTimer.stop();
    m_expiryTimer.stop();
}

void Watchdog::renewLease()
{
    m_lock.renew({this, [this](bool isHeld) {
                      updateLockState(isHeld);
                      if (m_renewalTimer.isActive())
                          emit renewed();
                  }});
}

void Watchdog::updateLockState(bool isHeld)
{
    if (!m_renewalTimer.isActive())
        return;
    if (isHeld)
        return m_expiryTimer.start(m_lock.getRemainingValidity());
    stop();
    if (m_lock.holdCount() > 0)
        emit lost();
}

} // namespace lockscope
