#pragma once

#include "core/redis/Reply.h"

#include <QString>

#include <optional>

namespace lockscope {

/// The reason that a server cannot be used.
struct ConnectionError {
    /// The stages of connecting, in order.
    enum class Stage {
        Dns,
        Tcp, ///< Also covers unix sockets and SSH tunnels.
        Tls,
        Protocol, ///< Receiving a valid RESP reply.
        Identity, ///< Verifying that the server is the expected one.
        Login,
        Service, ///< Authenticated, but the server temporarily rejects commands.
    };

    Stage stage = Stage::Tcp;
    QString cause;                   ///< Appended to the node's address in a message.
    QString advice;                  ///< The suggested fix, as complete sentences.
    bool isSshLoginRejected = false; ///< The SSH login failed, and a retry would also fail.

    bool operator==(const ConnectionError&) const = default;
};

/// Parses an error reply that concerns the server state or authentication and so applies to every command. Returns
/// nullopt for any other reply. The result never includes the reply text, because a server can echo a password.
std::optional<ConnectionError> parseRejection(const Reply& reply);

} // namespace lockscope
