#pragma once

#include "core/base/Callback.h"

#include <QFutureWatcher>
#include <QThreadPool>
#include <QtConcurrentRun>

namespace lockscope {

/// Runs file I/O tasks on one worker thread in submission order. The destructor waits for all queued tasks.
class SerialExecutor : public QThreadPool {
public:
    explicit SerialExecutor(QObject* parent = nullptr)
        : QThreadPool(parent)
    {
        setMaxThreadCount(1);
        setExpiryTimeout(-1); // The thread never expires, so a QObject created on it stays usable.
    }

    template <class T, class Task>
    void runTask(Task task, const Callback<T>& callback)
    {
        auto* watcher = new QFutureWatcher<T>(this);
        connect(watcher, &QFutureWatcherBase::finished, watcher, [watcher, callback] {
            watcher->deleteLater();
            callback(watcher->result());
        });
        watcher->setFuture(QtConcurrent::run(static_cast<QThreadPool*>(this), std::move(task)));
    }
};

} // namespace lockscope
