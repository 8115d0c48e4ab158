#pragma once

#include "core/demo/SandboxFault.h"

#include <QPointer>

namespace lockscope {

class Sandbox;
class Worker;

/// Creates one stuck lock and two healthy locks of the same service in a ready sandbox. The destructor deletes all
/// three. The sandbox may be destroyed first.
class Drill : public QObject {
    Q_OBJECT

public:
    Drill(Sandbox& sandbox, SandboxFault fault, const QByteArray& service);
    ~Drill() override;

    /// The three lock keys, sorted by name.
    const QByteArrayList& keys() const { return m_keys; }
    const QByteArray& stuckKey() const { return m_stuckKey; }

    /// Passes `callback` the number of nodes on which the stuck lock still exists.
    void countLockedNodes(const Callback<Result<int>>& callback);
    /// Returns whether a healthy worker has detected the loss of its lock.
    bool hasHealthyWorkerLostLock() const;

private:
    QPointer<Sandbox> m_sandbox;
    /// A child of the sandbox, because the workers use its connections and must not outlive it.
    QPointer<QObject> m_workerParent;
    QList<const Worker*> m_healthyWorkers;
    QByteArrayList m_keys;
    QByteArray m_stuckKey;
};

} // namespace lockscope
