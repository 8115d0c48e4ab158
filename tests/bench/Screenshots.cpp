#include "core/base/Language.h"
#include "core/demo/Sandbox.h"
#include "core/lab/Examples.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/inspect/findings/Finding.h"
#include "core/locks/trace/Tracer.h"
#include "core/session/RecordingController.h"
#include "core/session/Session.h"
#include "tests/bench/Measurement.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"
#include "ui/MainWindow.h"
#include "ui/common/Theme.h"
#include "ui/lab/LabScreen.h"
#include "ui/lessons/LessonsScreen.h"
#include "ui/locks/LockTable.h"
#include "ui/trace/TraceScreen.h"
#include "ui/workbench/ScriptEditorPane.h"
#include "ui/workbench/WorkbenchScreen.h"

#include <QApplication>
#include <QDir>
#include <QPushButton>
#include <QTabWidget>

namespace lockscope::test {

/// Generates docs/images from the real main window on the real sandbox.
class Screenshots : public QObject {
    Q_OBJECT

    static void showWindow(MainWindow& window)
    {
        window.resize(1360, 800);
        window.show();
    }

    static void saveScreenshot(MainWindow& window, const QString& name)
    {
        runEventLoopFor(600ms);
        QVERIFY(QDir().mkpath(getSourcePath("docs/images")));
        QVERIFY(window.grab().save(getSourcePath("docs/images/" + name + ".png"), nullptr, 0));
    }

    static bool selectLockWithFinding(LockTable& table, const QByteArray& key, std::string_view findingId)
    {
        for (int row = 0; row < table.getLockModel().rowCount(); ++row) {
            const RecordPtr record = table.getLockModel().getRecord(row);
            if (record->lock.id.key == key && !record->findings.isEmpty()
                && record->findings.first()->id == findingId) {
                table.selectRow(row);
                return true;
            }
        }
        return false;
    }

private slots:
    void init()
    {
        QApplication::setFont(QFont("Inter", 10));
        applyTheme(Appearance::Light);
    }

    void captureLocksScreen()
    {
        Session session;
        MainWindow window(session);
        showWindow(window);
        session.openSandbox();
        LockTable& table = *window.findChild<LockTable*>();
        runEventLoopFor(42s); // Waits until the TTL chart shows several renewals.
        QVERIFY(waitUntil([&] { return selectLockWithFinding(table, "lock:invoice:8812", "count-rising"); }));
        saveScreenshot(window, "locks");

        applyTheme(Appearance::Dark);
        QVERIFY(waitUntil([&] { return selectLockWithFinding(table, "lock:payout:77", "split-owners"); }));
        saveScreenshot(window, "locks-dark");
    }

    void captureReplay()
    {
        Session session;
        MainWindow window(session);
        showWindow(window);
        session.openSandbox();
        QVERIFY(waitUntil([&] { return session.inspector(); }));
        session.setRecording(true, {});
        runEventLoopFor(45s);
        const qint64 seekEpochMs = Timestamp::now().epochMs;
        session.sandbox()->stopNode(4);
        runEventLoopFor(6s);
        session.sandbox()->startNode(4);
        runEventLoopFor(6s);
        session.setRecording(false, {});
        runEventLoopFor(8s);
        session.setRecording(true, {});
        runEventLoopFor(15s);
        session.recordingController().seekTo(seekEpochMs - 4000);
        runEventLoopFor(1s);
        QVERIFY(selectLockWithFinding(*window.findChild<LockTable*>(), "lock:invoice:8812", "count-rising"));
        saveScreenshot(window, "replay");
    }

    void captureWaitForGraph()
    {
        Session session;
        MainWindow window(session);
        showWindow(window);
        session.openSandbox();
        runEventLoopFor(5s);
        session.tracer().start(session.profile(), {});
        window.showScreen(window.findChild<TraceScreen*>());
        window.findChild<QTabWidget*>("traceTabs")->setCurrentIndex(2);
        runEventLoopFor(20s);
        saveScreenshot(window, "trace");
    }

    void captureWorkbench()
    {
        Session session;
        MainWindow window(session);
        showWindow(window);
        session.openSandbox();
        QVERIFY(waitUntil([&] { return session.inspector() && session.inspector()->isInitialScanDone(); }));
        auto* screen = window.findChild<WorkbenchScreen*>();
        screen->open({"-- Sets two keys in one atomic step.\nredis.call('mset', KEYS[1], ARGV[1], KEYS[2], "
                      "ARGV[2])\nreturn redis.call('get', KEYS[3])",
                      {"{u}name", "{u}age"},
                      {"Marry", "23"}},
                     "set-two.lua");
        window.showScreen(screen);
        screen->getCurrentPane().startDryRun();
        runEventLoopFor(2s);
        saveScreenshot(window, "workbench");
    }

    void captureLab()
    {
        Session session;
        MainWindow window(session);
        showWindow(window);
        session.openSandbox();
        auto* screen = window.findChild<LabScreen*>();
        window.showScreen(screen);
        screen->open({lab::LockExample{"get-then-del"}.loadCode()});
        screen->findChild<QAction*>("breakIt")->trigger();
        runEventLoopFor(2s);
        screen->findChild<QTabBar*>("violations")->setCurrentIndex(1);
        runEventLoopFor(6s);
        saveScreenshot(window, "lab");
    }

    void captureKoreanLesson()
    {
        setLanguage(QLocale(QLocale::Korean));
        Session session;
        MainWindow window(session);
        showWindow(window);
        session.openSandbox();
        auto* screen = window.findChild<LessonsScreen*>();
        window.showScreen(screen);
        screen->openLesson(":/lessons/locks/3-wrong-owner");
        for (int step = 0; step < 6; ++step) {
            runEventLoopFor(2s);
            if (auto* button = screen->findChild<QPushButton*>("raceStepButton"))
                button->click();
        }
        saveScreenshot(window, "lesson-ko");
    }
};

LOCKSCOPE_TEST(Screenshots)

} // namespace lockscope::test

#include "Screenshots.moc"
