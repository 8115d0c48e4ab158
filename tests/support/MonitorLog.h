#pragma once

#include "core/redis/MonitorLine.h"
#include "tests/support/TestServer.h"

namespace lockscope::test {

/// Records the exact bytes of every command that clients send to a server.
class MonitorLog {
public:
    explicit MonitorLog(TestServer& server)
        : m_server(server)
        , m_monitor(server.endpoint(), {.access = Access::ReadWrite, .acceptsPushes = true})
    {
        QObject::connect(&m_monitor, &Connection::pushed, [this](const Replies& lines) {
            for (const Reply& reply : lines) {
                MonitorLine line;
                if (!parseMonitorLine(reply.bytes, line))
                    qFatal("Cannot parse the MONITOR line %s", reply.bytes.constData());
                if (!line.isFromScript())
                    m_commands.append(line.toCommand());
            }
        });
        if (!awaitCallback<Result<Reply>>([this](const auto& callback) { m_monitor.send({"MONITOR"}, callback); }))
            qFatal("MONITOR failed");
    }

    /// Returns the commands received since the previous call whose name starts with `prefix`. Command names are in
    /// upper case.
    QList<Command> takeCommands(const QByteArray& prefix = {})
    {
        const Command endMarker{"ECHO", "end of the log"};
        m_server.runCommand(endMarker);
        if (!waitUntil([&] { return m_commands.contains(endMarker); }))
            qFatal("MONITOR fell silent");
        m_commands.removeAll(endMarker);
        QList<Command> matchingCommands;
        for (Command command : std::exchange(m_commands, {})) {
            command[0] = command[0].toUpper();
            if (command[0].startsWith(prefix))
                matchingCommands.append(command);
        }
        return matchingCommands;
    }

private:
    TestServer& m_server;
    QList<Command> m_commands;
    Connection m_monitor;
};

} // namespace lockscope::test
