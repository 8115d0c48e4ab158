#include "core/script/console/ConsoleRules.h"

#include "core/base/Tr.h"

namespace lockscope {
namespace {

/// `names` is a comma-separated list. Each entry is a command, or a command and its subcommand.
bool matchesAnyCommand(const Command& command, const char* names)
{
    const QByteArrayList commandNames = QByteArray(names).split(',');
    return commandNames.contains(command.value(0).toUpper())
           || commandNames.contains(command.mid(0, 2).join(' ').toUpper());
}

bool isPasswordOption(const QByteArray& argument)
{
    const QByteArray name = argument.toLower();
    return name.endsWith("pass") || name.endsWith("auth") || name.endsWith("auth2");
}

} // namespace

QString getRejectionReason(const Command& command)
{
    if (matchesAnyCommand(command, "MONITOR"))
        return Tr::tr(
            "MONITOR never ends, and a slow reader can exhaust the server's memory. The Trace screen uses it safely.");
    if (matchesAnyCommand(command,
                          "SUBSCRIBE,PSUBSCRIBE,SSUBSCRIBE,UNSUBSCRIBE,PUNSUBSCRIBE,SUNSUBSCRIBE,SYNC,PSYNC,REPLCONF,"
                          "CLIENT REPLY,CLIENT TRACKING,SCRIPT DEBUG"))
        return Tr::tr(
            "The console shows one reply for each command, and this command would change how the server replies.");
    if (matchesAnyCommand(command, "SELECT,AUTH,HELLO,RESET,QUIT"))
        return Tr::tr(
            "The console uses the connection's database and credentials. To change them, edit the connection.");
    return {};
}

QString getConfirmationWarning(const Command& command)
{
    if (matchesAnyCommand(command, "KEYS"))
        return Tr::tr("KEYS blocks the server until it has scanned every key. Use SCAN.");
    if (matchesAnyCommand(command,
                          "FLUSHALL,FLUSHDB,FUNCTION FLUSH,SCRIPT FLUSH,SWAPDB,REPLICAOF,SLAVEOF,CLUSTER RESET"))
        return Tr::tr("This command removes or replaces what other clients rely on, and cannot be undone.");
    if (matchesAnyCommand(command, "CLIENT KILL,CLIENT PAUSE,ACL DELUSER,FAILOVER,CLUSTER FAILOVER,SAVE"))
        return Tr::tr("This command blocks or disconnects other clients.");
    if (matchesAnyCommand(command, "CONFIG"))
        return Tr::tr("CONFIG reads or changes the settings of the whole server.");
    if (matchesAnyCommand(command, "DEBUG"))
        return Tr::tr("DEBUG can freeze or crash the server.");
    if (matchesAnyCommand(command, "SHUTDOWN"))
        return Tr::tr("SHUTDOWN stops the server.");
    return {};
}

Command redactPasswords(const Command& command)
{
    qsizetype visibleCount = matchesAnyCommand(command, "ACL SETUSER") ? 3 : command.size();
    if (matchesAnyCommand(command, "AUTH,HELLO,MIGRATE,CONFIG SET,SENTINEL"))
        visibleCount = std::ranges::find_if(command, isPasswordOption) - command.begin() + 1;
    return visibleCount < command.size() ? command.first(visibleCount) + Command{"***"} : command;
}

Reply redactPasswords(const Command& command, Reply reply)
{
    for (qsizetype i = 1; matchesAnyCommand(command, "CONFIG") && i < reply.elements.size(); i += 2) {
        if (isPasswordOption(reply[i - 1].bytes) && !reply[i].bytes.isEmpty())
            reply.elements[i].bytes = "***";
    }
    return reply;
}

} // namespace lockscope
