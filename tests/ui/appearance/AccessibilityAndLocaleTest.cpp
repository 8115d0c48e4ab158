#include "core/base/Language.h"
#include "core/base/Settings.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/report/Reports.h"
#include "core/session/Session.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"
#include "ui/MainWindow.h"
#include "ui/common/Preferences.h"
#include "ui/common/Screen.h"
#include "ui/common/Theme.h"
#include "ui/locks/LockTable.h"

#include <QAccessible>
#include <QHeaderView>
#include <QMenuBar>
#include <QSignalSpy>

namespace lockscope::test {

/// Tests the size, keyboard access and accessible names of every screen in each language, the stored appearance and the
/// manual page.
class AccessibilityAndLocaleTest : public QObject {
    Q_OBJECT

    static void collectShortcuts(const QList<QAction*>& actions, QStringList& shortcuts)
    {
        for (const QAction* action : actions) {
            if (action->isVisible() && action->menu())
                collectShortcuts(action->menu()->actions(), shortcuts);
            for (const QKeySequence& shortcut : action->shortcuts())
                shortcuts += shortcut.toString();
        }
    }

private slots:
    void cleanup()
    {
        QFile::remove(getSettingsPath());
        setLanguage(QLocale(QLocale::English));
        applyTheme(Appearance::Light);
    }

    void screensFit720pAndAreKeyboardAccessible_data()
    {
        QTest::addColumn<QLocale>("locale");
        QTest::newRow("English") << QLocale(QLocale::English);
        QTest::newRow("Korean") << QLocale(QLocale::Korean);
    }

    void screensFit720pAndAreKeyboardAccessible()
    {
        Preferences preferences;
        QFETCH(QLocale, locale);
        setLanguage(locale);
        Session session;
        MainWindow window(session, &preferences);
        window.show();
        session.openSandbox();
        auto* table = window.findChild<LockTable*>();
        QVERIFY(waitUntil([&] { return table->getLockModel().rowCount() > 0; }));
        table->selectRow(0);

        QStringList unnamedWidgets;
        const qsizetype screenCount = window.findChildren<Screen*>().size();
        QCOMPARE_GT(screenCount, 0);
        for (int screenIndex = 0; screenIndex < screenCount; ++screenIndex) {
            window.restoreNavigationState({screenIndex});
            QCoreApplication::processEvents();
            const QSize minimumSize = window.minimumSizeHint();
            QVERIFY2(minimumSize.width() <= 1280 && minimumSize.height() <= 680,
                     qPrintable(QStringLiteral("%1 by %2").arg(minimumSize.width()).arg(minimumSize.height())));

            QStringList shortcuts;
            collectShortcuts(window.menuBar()->actions(), shortcuts);
            const QString shortcutsText = shortcuts.join(u' ');
            QVERIFY2(shortcuts.removeDuplicates() == 0, qPrintable(shortcutsText));

            for (QWidget* widget : window.findChildren<QWidget*>()) {
                const bool isTabStop =
                    widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) && !widget->focusProxy();
                if (isTabStop && QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                    unnamedWidgets += widget->metaObject()->className() + (u' ' + widget->objectName());
            }
        }
        QVERIFY2(unnamedWidgets.isEmpty(), qPrintable(unnamedWidgets.join(", ")));
    }

    void languageChangesTextsButNotJson()
    {
        TestServer server;
        server.runCommand({"SET", "lock:a", "worker-1"});
        Preferences preferences;
        Session session;
        const MainWindow window(session, &preferences);
        session.open({.endpoints = {server.endpoint()}});
        TRY_COMPARE(session.inspector()->getStore().counts().needsAttentionCount, 1);
        const QList<RecordPtr> locks = listHeldLocks(*session.inspector(), false);
        const auto formatLocksJson = [&] {
            QByteArray bytes;
            writeLocksJson(*session.inspector(), locks, [&bytes](const QByteArray& chunk) { bytes += chunk; });
            return QString::fromUtf8(bytes).remove(QRegularExpression(R"( \(\d+ s ago\))"));
        };
        const QString englishJson = formatLocksJson();

        const QSignalSpy languageChangedSpy(&preferences, &Preferences::languageChanged);
        window.findChild<QAction*>("view/language/ko")->trigger();
        QCOMPARE(languageChangedSpy.size(), 1);
        VERIFY_CONTAINS(buildFindings(*locks.first()).first().title, "만료");
        QCOMPARE(formatLocksJson(), englishJson);
    }

    void appearanceAndLayoutPersist()
    {
        Session session;
        {
            Preferences preferences;
            const MainWindow window(session, &preferences);
            window.findChild<QAction*>("view/appearance/dark")->trigger();
            window.findChild<LockTable*>()->sortByColumn(LockModel::LeaseColumn, Qt::DescendingOrder);
            QVERIFY(waitUntil([] { return !getSetting("layout/lockTable").isEmpty(); }));
        }
        applyTheme(Appearance::Light);
        Preferences preferences;
        const MainWindow window(session, &preferences);
        QVERIFY(getTheme().isDark);
        QCOMPARE(window.findChild<LockTable*>()->horizontalHeader()->sortIndicatorSection(), LockModel::LeaseColumn);
    }

    void manPageListsEveryOption()
    {
        QFile manPageFile(getSourcePath("resources/packaging/lockscope-cli.1"));
        QVERIFY(manPageFile.open(QIODevice::ReadOnly));
        const QString manPageText = QString::fromUtf8(manPageFile.readAll()).remove(u'\\');
        static const QRegularExpression optionPattern("--[a-z-]+");
        for (const char* command : {"locks", "watch", "release", "explain", "eval", "test"}) {
            const CliResult helpRun = runCli({command, "--help"});
            QCOMPARE(helpRun.exitCode, 0);
            for (const QRegularExpressionMatch& match : optionPattern.globalMatch(helpRun.stdoutData))
                QVERIFY2(manPageText.contains(match.captured()), qPrintable(match.captured()));
        }
    }
};

LOCKSCOPE_TEST(AccessibilityAndLocaleTest)

} // namespace lockscope::test

#include "AccessibilityAndLocaleTest.moc"
