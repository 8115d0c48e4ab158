#pragma once

#include "core/deployment/Deployment.h"
#include "tests/support/Await.h"

namespace lockscope::test {

inline Keyspace& waitForKeyspace(const Deployment& deployment)
{
    if (!waitUntil([&] { return deployment.isSettled(); }))
        qFatal("The deployment did not settle");
    return *deployment.keyspaces().first();
}

/// Sends `command` to the node that serves its key, which must be at index 1, and waits for the reply.
inline Result<Reply> sendRoutedCommand(Keyspace& keyspace, const Command& command)
{
    return awaitCallback<Result<Reply>>(
        [&](const auto& callback) { keyspace.send({command.at(1), command}, callback); });
}

inline QByteArray fetchValue(Keyspace& keyspace, const QByteArray& key)
{
    return sendRoutedCommand(keyspace, {"GET", key}).value_or(Reply()).bytes;
}

inline bool hasWarning(const Deployment& deployment, const QString& substring)
{
    return !deployment.getWarnings().filter(substring).isEmpty();
}

} // namespace lockscope::test
