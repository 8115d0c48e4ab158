#include "core/redis/Log.h"

namespace lockscope {

Q_LOGGING_CATEGORY(transportLog, "lockscope.transport", QtWarningMsg)
Q_LOGGING_CATEGORY(connectionLog, "lockscope.connection", QtWarningMsg)
Q_LOGGING_CATEGORY(topologyLog, "lockscope.topology", QtWarningMsg)
Q_LOGGING_CATEGORY(redirectLog, "lockscope.redirect", QtWarningMsg)
Q_LOGGING_CATEGORY(searchLog, "lockscope.search", QtWarningMsg)

void enableVerboseLogging()
{
    qputenv("QT_FORCE_STDERR_LOGGING", "1"); // Some builds of Qt would otherwise log to the systemd journal.
    qSetMessagePattern("%{time process} %{category}: %{message}");
    QLoggingCategory::setFilterRules("lockscope.*=true");
}

void logForEndpoint(const Endpoint& endpoint, const QLoggingCategory& category, const QString& text)
{
    if (category.isInfoEnabled())
        QMessageLogger().info(category).noquote() << endpoint.redactSecrets(endpoint.formatAddress() + ": " + text);
}

} // namespace lockscope
