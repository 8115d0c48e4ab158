#include "core/redis/ConnectionError.h"

#include "core/base/Tr.h"

namespace lockscope {

std::optional<ConnectionError> parseRejection(const Reply& reply)
{
    using enum ConnectionError::Stage;
    if (!reply.isError())
        return std::nullopt;
    if (reply.isError("NOAUTH"))
        return ConnectionError{Login, Tr::tr("it needs a password"),
                               Tr::tr("Give it in the connection's settings, or as in redis://user:password@host.")};
    if (reply.isError("WRONGPASS") || reply.bytes.startsWith("ERR invalid password")) {
        return ConnectionError{Login, Tr::tr("wrong user or password"),
                               Tr::tr("Check both, and that the user is enabled. In a URL, write a % as %25.")};
    }
    if (reply.isError("DENIED")) {
        return ConnectionError{
            Login, Tr::tr("it is in protected mode"),
            Tr::tr("It accepts only local clients until it has a password. Set one, or use an SSH tunnel.")};
    }
    if (reply.isError("LOADING"))
        return ConnectionError{Service, Tr::tr("it is loading its data (LOADING)"),
                               Tr::tr("Wait until it has started.")};
    if (reply.isError("BUSY")) {
        return ConnectionError{Service, Tr::tr("it is busy with a script (BUSY)"),
                               Tr::tr("Wait for the script to end, or stop it with SCRIPT KILL.")};
    }
    if (reply.isError("MASTERDOWN")) {
        return ConnectionError{Service, Tr::tr("it is a replica that has lost its master (MASTERDOWN)"),
                               Tr::tr("Connect to the master, or wait for a failover.")};
    }
    if (reply.bytes.startsWith("ERR max number of clients")) {
        return ConnectionError{Protocol, Tr::tr("it has too many clients (maxclients)"),
                               Tr::tr("Close some of its clients, or raise maxclients.")};
    }
    return std::nullopt;
}

} // namespace lockscope
