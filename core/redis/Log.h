#pragma once

#include "core/redis/Endpoint.h"

#include <QLoggingCategory>

/// Diagnostic logging categories for connection bug reports. Messages are in English and disabled by default.
namespace lockscope {

Q_DECLARE_LOGGING_CATEGORY(transportLog)  ///< Logs DNS, TCP, TLS and SSH events.
Q_DECLARE_LOGGING_CATEGORY(connectionLog) ///< Logs logins, failures and retries.
Q_DECLARE_LOGGING_CATEGORY(topologyLog)   ///< Node discovery.
Q_DECLARE_LOGGING_CATEGORY(redirectLog)   ///< Logs MOVED, ASK and TRYAGAIN replies.
Q_DECLARE_LOGGING_CATEGORY(searchLog)     ///< Keyspace scan passes.

/// Enables all categories, with output to standard error.
void enableVerboseLogging();

/// Logs `text` with passwords redacted. All logging must use this function, because a server can echo its password.
void logForEndpoint(const Endpoint& endpoint, const QLoggingCategory& category, const QString& text);

} // namespace lockscope
