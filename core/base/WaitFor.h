#pragma once

#include "core/base/Callback.h"
#include "core/base/Result.h"

#include <QEventLoop>
#include <QTimer>

#include <optional>
#include <stop_token>

namespace lockscope {

/// Calls `startOperation` with a callback, runs an event loop until that callback is called, and returns its value. Use
/// only in the CLI, in tests and in a CancellableTask: the GUI thread must never block.
template <class T, class StartOperation>
T waitForCallback(StartOperation startOperation)
{
    QEventLoop loop;
    std::optional<T> result;
    startOperation(Callback<T>(&loop, [&](const T& value) {
        result = value;
        loop.quit();
    }));
    if (!result)
        loop.exec();
    return *result;
}

/// Like waitForCallback(), but polls `stopToken` every 20 ms and fails with an empty message once a stop is requested.
template <class T, class StartOperation>
Result<T> waitUnlessStopped(const std::stop_token& stopToken, StartOperation startOperation)
{
    QTimer pollTimer;
    return waitForCallback<Result<T>>([&](const Callback<Result<T>>& callback) {
        pollTimer.callOnTimeout([&stopToken, callback] {
            if (stopToken.stop_requested())
                callback(fail(QString()));
        });
        pollTimer.start(20);
        startOperation(callback);
    });
}

} // namespace lockscope
