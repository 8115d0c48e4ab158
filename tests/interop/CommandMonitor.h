#pragma once

#include "core/redis/Connection.h"
#include "tests/support/Await.h"

#include <algorithm>

namespace lockscope::test {

/// Records, in order, the lowercase name of each command that one server runs, including commands called by scripts.
class CommandMonitor {
public:
    explicit CommandMonitor(const Endpoint& endpoint)
        : m_connection(endpoint, {.access = Access::ReadWrite, .acceptsPushes = true})
    {
        QObject::connect(&m_connection, &Connection::pushed, [this](const Replies& lines) {
            for (const Reply& line : lines)
                m_commandNames += line.bytes.split('"').value(1).toLower();
        });
        if (!awaitCallback<Result<Reply>>([this](const auto& callback) { m_connection.send({"MONITOR"}, callback); }))
            qFatal("MONITOR failed on %s", qPrintable(endpoint.formatAddress()));
    }

    /// Waits for a command in `names`, and discards the recorded commands up to and including it. Returns its name, or
    /// an empty array after a 90 s timeout.
    QByteArray waitForCommand(const QByteArrayList& names)
    {
        const auto findCommand = [&] { return std::ranges::find_first_of(m_commandNames, names); };
        if (!waitUntil([&] { return findCommand() != m_commandNames.end(); }, 90s))
            return {};
        const auto matchIt = findCommand();
        QByteArray name = *matchIt;
        m_commandNames.erase(m_commandNames.begin(), matchIt + 1);
        return name;
    }

    /// Waits for the one retry that Redisson makes after it subscribes. After that retry, only a published message
    /// wakes the waiter. Returns false on timeout.
    bool waitForRedissonRetry()
    {
        return !waitForCommand({"subscribe", "ssubscribe"}).isEmpty()
               && !waitForCommand({"eval", "evalsha", "get"}).isEmpty();
    }

private:
    QByteArrayList m_commandNames;
    Connection m_connection;
};

} // namespace lockscope::test
