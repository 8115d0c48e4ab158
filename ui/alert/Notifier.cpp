#include "ui/alert/Notifier.h"

#include "core/base/Tr.h"
#include "core/locks/formats/Secrets.h"
#include "ui/common/Widgets.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QWidget>

namespace lockscope {
namespace {

QString formatAlertHeadline(const Alert& alert)
{
    return alert.formatSubject().isEmpty() ? alert.message : alert.getTitle() + ": " + alert.formatSubject();
}

} // namespace

Notifier::Notifier(QWidget* window)
    : QObject(window)
    , m_window(window)
{
    m_throttleTimer.setSingleShot(true);
    m_throttleTimer.callOnTimeout(this, &Notifier::sendNotification);
}

void Notifier::reportAlerts(const QList<Alert>& alerts)
{
    const bool hasActiveWindow = QApplication::activeWindow() != nullptr;
    for (const Alert& alert : alerts) {
        if (alert.isForPinnedLock()) {
            showStatusInfo(m_window, formatAlertHeadline(alert) + ". " + alert.message);
            m_pendingAlerts.prepend(alert);
        } else if (alert.isUrgent() && !hasActiveWindow) {
            m_pendingAlerts.append(alert);
        }
    }
    if (!m_throttleTimer.isActive())
        sendNotification();
}

void Notifier::sendNotification()
{
    constexpr qsizetype maxListedAlerts = 4;
    const QList<Alert> alerts = std::exchange(m_pendingAlerts, {});
    if (alerts.isEmpty())
        return;
    m_throttleTimer.start(3s);
    QApplication::alert(m_window);

    QStringList lines;
    SecretMask mask; // The desktop stores notifications, and may show them on its lock screen.
    for (const Alert& alert : alerts.mid(0, maxListedAlerts)) {
        lines += formatAlertHeadline(alert);
        mask.addKey({}, alert.subject);
    }
    if (alerts.size() == 1 && lines.first() != alerts.first().message)
        lines += alerts.first().message;
    else if (alerts.size() > maxListedAlerts)
        lines += Tr::tr("and %1 more").arg(alerts.size() - maxListedAlerts);

    constexpr auto service = "org.freedesktop.Notifications";
    QDBusMessage call = QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
    // The body is parsed as markup, so it is escaped. A pinned lock's notification gets its own id, so that it is not
    // replaced before it is read.
    const bool isPinAlert = alerts.first().isForPinnedLock();
    call << QStringLiteral("Lockscope") << (isPinAlert ? 0U : m_lastNotificationId) << QStringLiteral("lockscope")
         << alerts.first().connectionName << mask(lines.join(u'\n')).toHtmlEscaped() << QStringList()
         << QVariantMap{{"desktop-entry", "lockscope"}} << -1;
    auto* replyWatcher = new QDBusPendingCallWatcher(QDBusConnection::sessionBus().asyncCall(call), this);
    connect(replyWatcher, &QDBusPendingCallWatcher::finished, this, [this, replyWatcher, isPinAlert] {
        if (const QDBusPendingReply<uint> id = *replyWatcher; id.isValid() && !isPinAlert)
            m_lastNotificationId = id.value();
        replyWatcher->deleteLater();
    });
}

} // namespace lockscope
