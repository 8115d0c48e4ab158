#pragma once

#include "core/base/SerialExecutor.h"

#include <stop_token>

namespace lockscope {

/// Runs a long function on a worker thread and delivers only the result of the latest start(). The function receives a
/// stop token and must check it.
class CancellableTask {
public:
    CancellableTask() = default;
    ~CancellableTask() { requestStop(); }
    Q_DISABLE_COPY_MOVE(CancellableTask)

    bool isRunning() const { return m_isRunning; }

    /// Cancels the previous run, if any, and queues `function`.
    template <class T, class Function>
    void start(Function function, const Callback<T>& callback)
    {
        cancel();
        m_isRunning = true;
        const auto deliverResult = [this, callback, stopSource = m_stopSource](const T& result) {
            if (stopSource == m_stopSource) {
                m_isRunning = false;
                callback(result);
            }
        };
        m_executor.runTask<T>(std::bind_front(std::move(function), m_stopSource.get_token()),
                              {&m_executor, deliverResult});
    }

    /// Requests a stop. Unlike cancel(), the partial result is still delivered.
    void requestStop() { m_stopSource.request_stop(); }

    void cancel()
    {
        std::exchange(m_stopSource, {}).request_stop();
        m_isRunning = false;
    }

private:
    std::stop_source m_stopSource;
    bool m_isRunning = false;
    SerialExecutor m_executor;
};

} // namespace lockscope
