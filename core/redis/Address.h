#pragma once

#include "core/base/Result.h"

#include <optional>

namespace lockscope {

struct Address {
    QString host;
    quint16 port = 0;

    /// Returns "host:port", with an IPv6 host in brackets.
    QString toString() const;

    bool operator==(const Address&) const = default;
};

/// Parses `host[:port]` or `[IPv6][:port]`. Error messages never include `text`, which may be a misplaced password.
Result<Address> parseAddress(const QString& text, quint16 defaultPort = 6379);

/// Parses an address announced by a server: IPv6 has no brackets, and the host may be empty. Returns nullopt if it is
/// invalid.
std::optional<Address> parseAnnouncedAddress(const QByteArray& host, qint64 port);
std::optional<Address> parseAnnouncedAddress(const QByteArray& hostAndPort);

} // namespace lockscope
