#pragma once

#include "core/redis/Connection.h"
#include "tests/support/Assertions.h"
#include "tests/support/Await.h"

namespace lockscope::test {

inline Result<Reply> sendAndWait(Connection& connection, const Command& command)
{
    return awaitCallback<Result<Reply>>([&](const auto& callback) { connection.send(command, callback); }, 2min);
}

/// Connects to `endpoint` and sends PING. Returns "PONG", or the error message.
inline QString pingEndpoint(const Endpoint& endpoint)
{
    Connection connection(endpoint, {.shouldReconnect = false});
    const auto reply = sendAndWait(connection, {"PING"});
    return reply ? QString::fromUtf8(reply->bytes) : reply.error().message;
}

} // namespace lockscope::test
