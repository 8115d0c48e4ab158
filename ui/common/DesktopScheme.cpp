#include "ui/common/DesktopScheme.h"

#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QGuiApplication>
#include <QPalette>

namespace lockscope {

namespace {

constexpr auto portalService = "org.freedesktop.portal.Desktop";
constexpr auto portalPath = "/org/freedesktop/portal/desktop";
constexpr auto portalInterface = "org.freedesktop.portal.Settings";
constexpr auto appearanceGroup = "org.freedesktop.appearance";
constexpr auto colorSchemeKey = "color-scheme";

} // namespace

DesktopScheme::DesktopScheme(QObject* parent)
    : QObject(parent)
    , m_isDark(QGuiApplication::palette().window().color().lightness() < 128)
{
    qRegisterMetaType<QDBusVariant>(); // QDBusConnection resolves the slot by its parameter type names.
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect(portalService, portalPath, portalInterface, "SettingChanged", this,
                SLOT(onSetting(QString, QString, QDBusVariant)));

    QDBusMessage readRequest = QDBusMessage::createMethodCall(portalService, portalPath, portalInterface, "Read");
    auto* replyWatcher =
        new QDBusPendingCallWatcher(bus.asyncCall(readRequest << appearanceGroup << colorSchemeKey), this);
    connect(replyWatcher, &QDBusPendingCallWatcher::finished, this, [this, replyWatcher] {
        // The Read method wraps its value in two variants; the SettingChanged signal wraps it in one.
        if (const QDBusPendingReply<QDBusVariant> reply = *replyWatcher; reply.isValid())
            onSetting(appearanceGroup, colorSchemeKey, reply.value().variant().value<QDBusVariant>());
        replyWatcher->deleteLater();
    });
}

void DesktopScheme::onSetting(const QString& group, const QString& key, const QDBusVariant& value)
{
    constexpr uint preferDarkValue = 1;
    const bool isDark = value.variant().toUInt() == preferDarkValue;
    if (group == appearanceGroup && key == colorSchemeKey && std::exchange(m_isDark, isDark) != isDark)
        emit changed();
}

} // namespace lockscope
