#pragma once

#include "core/config/ParsedConnection.h"
#include "core/config/Placeholders.h"

namespace lockscope {

/// The connections parsed from a configuration text.
struct ConnectionParseResult {
    /// Returns the title of connection `index` for a selection list. Contains no password.
    QString formatTitle(qsizetype index) const;
    /// Returns a numbered list of the connections.
    QString formatChoices() const;

    /// If there are several connections, a final entry named "all" combines them.
    QList<ParsedConnection> connections;
    /// The index of the default connection, or nullopt if the user must choose.
    std::optional<qsizetype> defaultIndex = 0;
    /// The placeholders whose supplied values leave a setting empty. No connection uses such a setting.
    QStringList clearedPlaceholders;
};

/// Parses URLs, Azure connection strings, redis-cli command lines, and YAML, JSON, properties and .env files. Error
/// messages never include text that might be a password.
Result<ConnectionParseResult> parseConnections(const QString& text, const PlaceholderValues& placeholderValues = {});
/// Returns the endpoints of the default connection in `text`. Fails if `text` requires a choice or a placeholder value.
Result<QList<Endpoint>> parseEndpoints(const QString& text);

/// Returns whether `path` has the name of a configuration file. A missing file qualifies unless `path` could be an
/// address.
bool isConnectionFile(const QString& path);
/// Reads at most one character beyond the size limit, which is enough for parseConnections() to reject the text.
Result<QString> readConnectionFile(const QString& path);

/// Parses lines of the form `announced=reachable`, where each side is host:port.
Result<QMap<QString, Address>> parseAddressMap(const QStringList& lines);

/// Rejects a `host` that ssh could interpret as anything other than a destination. An empty `host` means no tunnel.
Result<void> checkSshHost(const QString& host);

} // namespace lockscope
