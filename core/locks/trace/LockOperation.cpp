#include "core/locks/trace/LockOperation.h"

#include "core/base/Bytes.h"
#include "core/redis/MonitorLine.h"

namespace lockscope::trace {

QList<Command> CapturedCommand::parseCommands() const
{
    QList<Command> commands;
    for (const QByteArray& line : text.split('\n')) {
        if (MonitorArguments arguments; parseMonitorArguments(line, arguments))
            std::ranges::transform(arguments, std::back_inserter(commands.emplaceBack()), &MonitorArgument::unescape);
    }
    return commands;
}

QStringList CapturedCommand::formatLines() const
{
    const QString timeText = QDateTime::fromMSecsSinceEpoch(floor<Millis>(time).count()).toString("HH:mm:ss.zzz");
    QStringList lines;
    for (const Command& command : parseCommands()) {
        QStringList arguments{lines.isEmpty() ? timeText + " [" + client + u']' : QStringLiteral("   ")};
        std::ranges::transform(command, std::back_inserter(arguments), formatCliArgument);
        lines += arguments.join(u' ');
    }
    return lines;
}

} // namespace lockscope::trace
