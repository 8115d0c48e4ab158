#pragma once

#include "core/lab/Scenario.h"
#include "core/sandbox/ScratchServer.h"

#include <stop_token>

namespace lockscope::lab {

/// The private server that runs both the lock's commands and the clients' Lua code. It blocks on each reply, so the UI
/// uses it from a CancellableTask.\n
/// The first error is retained, and every later reply is nil. Callers check error() after each step.
class BlockingServer {
public:
    static constexpr Millis replyTimeout = 5s;

    explicit BlockingServer(std::stop_token stopToken = {});

    Replies runCommands(const QList<Command>& commands);

    const std::optional<LabError>& error() const { return m_error; }
    void setError(const LabError& error);
    /// Whether error() is set. A stop request counts as an error.
    bool hasFailed();

private:
    std::stop_token m_stopToken;
    ScratchServer m_server;
    std::optional<LabError> m_error;
};

} // namespace lockscope::lab
