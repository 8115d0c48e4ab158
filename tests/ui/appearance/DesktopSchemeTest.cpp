#include "tests/support/Await.h"
#include "tests/support/TestBus.h"
#include "tests/support/TestRunner.h"
#include "ui/common/Preferences.h"
#include "ui/common/Theme.h"

#include <QAction>
#include <QCoreApplication>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingCall>
#include <QDBusVariant>
#include <QMenu>

namespace lockscope::test {

/// Implements the colour scheme setting of the XDG settings portal.
class FakePortal : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.portal.Settings")

public:
    void setScheme(uint scheme)
    {
        emit SettingChanged("org.freedesktop.appearance", "color-scheme", QDBusVariant(m_scheme = scheme));
    }

    // NOLINTBEGIN(readability-identifier-naming): the portal names them.
public slots:
    QDBusVariant Read(const QString&, const QString&) const
    {
        return QDBusVariant(QVariant::fromValue(QDBusVariant(m_scheme)));
    }

signals:
    void SettingChanged(const QString& group, const QString& key, const QDBusVariant& value);
    // NOLINTEND(readability-identifier-naming)

private:
    uint m_scheme = 0;
};

class DesktopSchemeTest : public QObject {
    Q_OBJECT

private slots:
    void themeTracksDesktopUnlessOverridden()
    {
        constexpr uint darkScheme = 1;
        constexpr uint lightScheme = 2;
        const TestBus bus;
        FakePortal portal;
        portal.setScheme(darkScheme);
        QDBusConnection portalConnection = QDBusConnection::connectToBus(QDBusConnection::SessionBus, "desktop");
        QVERIFY(portalConnection.registerObject("/org/freedesktop/portal/desktop", &portal,
                                                QDBusConnection::ExportAllContents));
        QVERIFY(portalConnection.registerService("org.freedesktop.portal.Desktop"));

        Preferences preferences;
        QVERIFY(waitUntil([] { return getTheme().isDark; }));
        portal.setScheme(lightScheme);
        QVERIFY(waitUntil([] { return !getTheme().isDark; }));

        QMenu menu;
        preferences.addActionsTo(&menu);
        menu.findChild<QAction*>("view/appearance/light")->trigger();
        portal.setScheme(darkScheme);
        // D-Bus keeps the order of one sender's messages, so the signal is queued before this reply arrives.
        QDBusMessage read =
            QDBusMessage::createMethodCall("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
                                           "org.freedesktop.portal.Settings", "Read");
        const QDBusPendingCall call = QDBusConnection::sessionBus().asyncCall(read << QString() << QString());
        QVERIFY(waitUntil([&] { return call.isFinished(); }));
        QCoreApplication::sendPostedEvents();
        QCOMPARE(getTheme().isDark, false);
        // No event loop runs after this line, so the next check also proves that the signal was already delivered.
        menu.findChild<QAction*>("view/appearance/")->trigger();
        QCOMPARE(getTheme().isDark, true);
    }
};

LOCKSCOPE_TEST(DesktopSchemeTest)

} // namespace lockscope::test

#include "DesktopSchemeTest.moc"
