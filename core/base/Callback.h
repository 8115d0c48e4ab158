#pragma once

#include <QList>
#include <QObject>
#include <QPointer>

#include <concepts>
#include <functional>
#include <memory>

namespace lockscope {

/// A completion callback bound to a context QObject, like a signal connection: after the context is destroyed, a call
/// does nothing. Construct it at the call site as `{this, &Scan::onPage}` or `{this, [](const T&) { … }}`.
template <class T>
class Callback {
public:
    Callback() = default;

    template <std::invocable<const T&> Function>
    Callback(const QObject* context, Function function)
        : m_context(context)
        , m_function(std::move(function))
    {
    }

    template <class Receiver>
    Callback(Receiver* receiver, void (Receiver::*method)(const T&))
        : Callback(receiver, std::bind_front(method, receiver))
    {
    }

    void operator()(const T& value) const
    {
        if (m_context)
            m_function(value);
    }

    /// Invokes the callback from the event loop. Use it when `value` is known before the requesting function returns.
    void post(const T& value) const
    {
        if (m_context) {
            QMetaObject::invokeMethod(
                const_cast<QObject*>(m_context.data()), [function = m_function, value] { function(value); },
                Qt::QueuedConnection);
        }
    }

    const QObject* context() const { return m_context; }

private:
    QPointer<const QObject> m_context;
    std::function<void(const T&)> m_function;
};

/// Returns `count` callbacks. After all have been called, `callback` receives their values in index order.
template <class T>
QList<Callback<T>> gatherResults(qsizetype count, const Callback<QList<T>>& callback)
{
    struct GatherState {
        QList<T> values;
        qsizetype pendingCount;
        Callback<QList<T>> callback;
    };
    if (count == 0)
        callback.post({});

    const auto state = std::make_shared<GatherState>(GatherState{QList<T>(count), count, callback});
    QList<Callback<T>> callbacks;
    for (qsizetype i = 0; i < count; ++i) {
        callbacks.emplaceBack(callback.context(), [state, i](const T& value) {
            state->values[i] = value;
            if (--state->pendingCount == 0)
                state->callback(state->values);
        });
    }
    return callbacks;
}

} // namespace lockscope
