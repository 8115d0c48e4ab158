#include "core/session/Session.h"
#include "tests/core/compatibility/CompatibilityHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/Await.h"
#include "tests/support/TestRunner.h"
#include "ui/MainWindow.h"
#include "ui/common/Preferences.h"
#include "ui/common/Theme.h"
#include "ui/locks/LockModel.h"

#include <QApplication>
#include <QHeaderView>
#include <QSplitter>
#include <QTabBar>
#include <QTableView>

namespace lockscope::test {

/// Tests that the window restores the settings and data files that a released version wrote.
class ReleasedWindowTest : public QObject {
    Q_OBJECT

private slots:
    void restoresStateOfReleasedVersion()
    {
        QVERIFY(copyReleasedFiles("config", QDir(qEnvironmentVariable("XDG_CONFIG_HOME")).filePath("lockscope")));
        QVERIFY(copyReleasedFiles("data", getDataPath({})));
        const double defaultPointSize = QApplication::font().pointSizeF();

        Preferences preferences;
        QVERIFY(getTheme().isDark);
        QCOMPARE(QLocale().language(), QLocale::Korean);
        QCOMPARE(QApplication::font().pointSizeF(), defaultPointSize * 1.125 * 1.125);

        Session session;
        MainWindow window(session, &preferences);
        window.resize(1360, 800); // The test's screen is smaller than the stored window size.
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window));

        const QHeaderView* header = window.findChild<QTableView*>("lockTable")->horizontalHeader();
        QCOMPARE(header->count(), LockModel::ColumnCount);
        QCOMPARE(header->sortIndicatorSection(), LockModel::WaitersColumn);

        const auto findParentSplitter = [](const QWidget* widget) {
            QWidget* parent = widget->parentWidget();
            while (!qobject_cast<QSplitter*>(parent))
                parent = parent->parentWidget();
            return static_cast<const QSplitter*>(parent);
        };
        const QSplitter* rowSplitter = findParentSplitter(header);
        QCOMPARE_GT(rowSplitter->sizes().first(), rowSplitter->sizes().last() * 3 / 2);
        QCOMPARE(findParentSplitter(rowSplitter)->sizes().first(), 298);

        QCOMPARE(window.findChild<QTabBar*>("scriptTabs")->count(), 3);
        window.restoreNavigationState({.screenIndex = 3});
        const QAbstractItemModel* journalModel = window.findChild<QAbstractItemView*>("journalTable")->model();
        TRY_COMPARE(journalModel->rowCount(), 8);
    }
};

LOCKSCOPE_TEST(ReleasedWindowTest)

} // namespace lockscope::test

#include "ReleasedWindowTest.moc"
