#pragma once

#include "core/lessons/Lesson.h"
#include "core/locks/engine/Watchdog.h"

#include <QSet>

namespace lockscope {

/// Returns whether `reply` is affirmative: any reply except nil, 0 and an error.
bool isGranted(const Reply& reply);

/// A simulated client process in a race, with its connections, variables, mutexes and lock handle.
class RaceClient : public QObject {
    Q_OBJECT

public:
    RaceClient(const Race& race, const QList<Endpoint>& endpoints, QObject* parent);

    Connection& getConnection(int nodeIndex) const { return *m_connections.at(nodeIndex); }
    const Redlock& lock() const { return m_lock; }

    /// Returns the client's variable "held", which can differ from the state on the server.
    bool assumesLockHeld() const { return isGranted(m_variables.value("held")); }
    bool hasCrashed() const { return m_hasCrashed; }
    bool meetsConditions(const QByteArrayList& conditions) const;
    /// Returns `command` with each variable reference replaced by its value.
    Command expandVariables(Command command) const;
    /// Clears `step.variableToClear`, and stores `reply` in `step.replyVariable`.
    void storeReply(const RaceStep& step, const Reply& reply);

    /// Returns the reply 1, or 0 if another thread of this client holds the mutex.
    Reply enterMutex(const QByteArray& mutexName);
    void leaveMutex(const QByteArray& mutexName) { m_heldMutexes.remove(mutexName); }
    void acquireLock(const Callback<bool>& callback);
    void releaseLock(const Callback<bool>& callback);
    /// Clears all variables and mutexes, and stops renewing. Does not release the lock.
    void simulateCrash();

private:
    MasterConnections m_connections;
    Redlock m_lock;
    Watchdog m_watchdog;
    bool m_hasWatchdog;
    bool m_hasCrashed = false;
    QHash<QByteArray, Reply> m_variables;
    QSet<QByteArray> m_heldMutexes;
};

} // namespace lockscope
