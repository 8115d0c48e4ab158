#pragma once

#include "core/base/Time.h"
#include "core/base/WaitFor.h"

#include <QTest>
#include <QTimer>

namespace lockscope::test {

/// The timeout is long because only a failing test waits for all of it.
constexpr Millis defaultWaitTimeout = 30s;

/// Runs the event loop until `condition` returns true: `QVERIFY(waitUntil([&] { … }))`. Returns false after `timeout`.
template <class Condition>
[[nodiscard]] bool waitUntil(Condition condition, Millis timeout = defaultWaitTimeout)
{
    return QTest::qWaitFor(std::move(condition), int(timeout.count()));
}

/// Like waitForCallback(), but aborts the test run if the callback is not called within
/// `timeout`:\n`awaitCallback<Result<Reply>>([&](auto callback) { connection.send({"PING"}, callback); })`.
template <class T, class StartOperation>
T awaitCallback(StartOperation startOperation, Millis timeout = defaultWaitTimeout)
{
    QTimer timeoutTimer;
    timeoutTimer.callOnTimeout([] { qFatal("A callback was never called"); });
    timeoutTimer.start(timeout);
    return waitForCallback<T>(startOperation);
}

} // namespace lockscope::test
