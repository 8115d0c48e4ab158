#include "ui/lab/LabScreen.h"

#include "core/base/ApplicationInfo.h"
#include "core/lab/Examples.h"
#include "core/lessons/Course.h"
#include "core/session/Session.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"
#include "ui/MainWindow.h"
#include "ui/common/Banner.h"
#include "ui/diagram/SequenceDiagram.h"
#include "ui/lab/LabPane.h"
#include "ui/lab/LockEditor.h"
#include "ui/workbench/ScriptEditorPane.h"
#include "ui/workbench/WorkbenchScreen.h"

#include <QtWidgets>

namespace lockscope::test {

class LabScreenTest : public QObject {
    Q_OBJECT

    LabScreen* findScreen() const { return m_window->findChild<LabScreen*>(); }
    template <class T>
    T* findWidget(const QString& name = {}) const
    {
        return findScreen()->findChild<T*>(name);
    }
    bool waitForStatus(const QString& expectedText) const
    {
        return waitUntil([&] {
            return findWidget<LabPane>()->lab().isTraceCurrent()
                   && findWidget<Banner>("labStatus")->getText().contains(expectedText);
        });
    }
    /// Triggers the action with the text `title`, from a button or from the menu of other actions. Returns false if the
    /// action is missing or disabled, or on timeout.
    bool triggerAction(const QString& title) const
    {
        if (!waitUntil([&] { return findWidget<LabPane>()->lab().isTraceCurrent(); }))
            return false;
        emit findWidget<QMenu>("otherMoves")->aboutToShow();
        const QList<QAction*> actions = findScreen()->findChildren<QAction*>();
        const auto it = std::ranges::find(actions, title, &QAction::text);
        return it != actions.end() && (*it)->isEnabled() && ((*it)->trigger(), true);
    }
    void openWindow()
    {
        m_window.reset();
        m_window = std::make_unique<MainWindow>(*m_session);
        m_window->show();
        m_window->showScreen(findScreen());
    }
    /// Fills in and accepts the open exercise dialog. Returns the course read back from `courseDirectory`.
    Course finishExercise(const QTemporaryDir& courseDirectory) const
    {
        auto* dialog = m_window->findChild<QDialog*>("exerciseDialog");
        dialog->findChild<QLineEdit*>("exerciseTitle")->setText("Mine");
        dialog->findChild<QPlainTextEdit*>("exerciseTask")->setPlainText("Write it.");
        emit dialog->findChild<QDialogButtonBox*>()->accepted();
        if (waitUntil([&] {
                return dialog->findChild<QFileDialog*>()
                       || dialog->findChild<Banner*>()->getText().contains("failed validation");
            })
            && dialog->findChild<QFileDialog*>())
            emit dialog->findChild<QFileDialog*>()->filesSelected({courseDirectory.path()});
        return readCourse(courseDirectory.path());
    }

    std::unique_ptr<Session> m_session;
    std::unique_ptr<MainWindow> m_window;

private slots:
    void init()
    {
        QFile::remove(getDataPath("lab.json"));
        QFile::remove(getDataPath("lab-2.json"));
        m_session = std::make_unique<Session>();
        openWindow();
    }

    void cleanup()
    {
        m_window.reset();
        QFile::remove(getDataPath("lessons.json"));
    }

    void violatingScheduleIsReplayedAfterFix()
    {
        for (const char* name : {"slowSwitch", "longSwitch", "failoverSwitch"})
            findWidget<QCheckBox>(name)->click();
        findWidget<QAction>("breakIt")->trigger();
        QVERIFY(waitForStatus("Stuck for ever"));
        auto* diagram = findWidget<SequenceDiagram>();
        QCOMPARE(diagram->count(), 3);
        diagram->setCurrentRow(0);
        QCOMPARE(findWidget<LockEditor>()->getHighlightedLine(), 2);
        VERIFY_CONTAINS(findWidget<QLabel>("labCaption")->text(), "lock = \"1\", no TTL");

        findWidget<LockEditor>()->setText(lab::LockExample{"no-token"}.loadCode());
        QVERIFY(waitForStatus("no longer breaks it"));
        QCOMPARE(diagram->count(), 3);
        findWidget<QAction>("breakIt")->trigger();
        QVERIFY(waitForStatus("No violation was found.\n2 clients try once each. Faults: crash."));
        findWidget<QCheckBox>("slowSwitch")->click();
        VERIFY_NOT_CONTAINS(findWidget<Banner>("labStatus")->getText(), "No violation");
        findWidget<QAction>("breakIt")->trigger();
        QVERIFY(waitForStatus("Overlap"));
        findWidget<QTabBar>("violations")->setCurrentIndex(1);
        QVERIFY(waitForStatus("A's release removed the lock of B"));

        const lab::Experiment savedExperiment = findWidget<LabPane>()->lab().experiment();
        openWindow();
        QCOMPARE(findWidget<LockEditor>()->getScript(), savedExperiment.code);
        QVERIFY(findWidget<QCheckBox>("slowSwitch")->isChecked());
    }

    void puzzleIsSolvedStepByStep()
    {
        findWidget<QAction>("standard")->trigger();
        findWidget<QAction>("puzzle")->trigger();
        QVERIFY(waitForStatus("Make both hold it, in 3 moves."));
        QCOMPARE(findWidget<SequenceDiagram>()->count(), 0);
        QVERIFY(!triggerAction("Fail over"));
        for (const char* actionTitle : {"B steps", "A steps", "lock expires", "A steps"})
            QVERIFY2(triggerAction(actionTitle), actionTitle);
        QVERIFY(waitForStatus("That took 4 moves"));
        for (const char* actionTitle : {"Back", "Back", "Back", "lock expires", "A steps"})
            QVERIFY2(triggerAction(actionTitle), actionTitle);
        QVERIFY(waitForStatus("Solved"));
    }

    void errorMarksLineAndSearchIsCancellable()
    {
        findWidget<LockEditor>()->setText(
            "function release() end\nfunction acquire(key)\n return redis.call('GET', key) + 1\nend");
        findWidget<QAction>("breakIt")->trigger();
        QVERIFY(waitForStatus("Line 3: The lock's code failed"));
        QCOMPARE(findWidget<LockEditor>()->getHighlightedLine(), 3);

        findScreen()->open(
            {"function release() end function acquire(key, me) for i = 1, 39 do redis.call('INCR', me) end end",
             {3, {lab::Fault::Failover}}});
        findWidget<QAction>("breakIt")->trigger();
        QVERIFY(waitForStatus("schedules so far"));
        QVERIFY(triggerAction("Stop"));
        QVERIFY(waitForStatus("The search did not finish"));
    }

    void diagramExportsAsSvgAndPng()
    {
        const QTemporaryDir directory;
        findWidget<QAction>("breakIt")->trigger();
        QVERIFY(waitForStatus("Overlap"));
        for (const char* name : {"race.svg", "race.PNG"}) {
            findWidget<QAction>("savePicture")->trigger();
            emit findScreen()->findChildren<QFileDialog*>().last()->filesSelected({directory.filePath(name)});
            QVERIFY2(QImage(directory.filePath(name)).width() > 500, name);
        }
        QVERIFY(readTextFile(directory.filePath("race.svg"))->contains("SETNX lock 1"));
    }

    void onlyPassingLockIsSavedAsExercise()
    {
        const QTemporaryDir courseDirectory;
        findWidget<QAction>("makeLockExercise")->trigger();
        VERIFY_EMPTY(finishExercise(courseDirectory).lessons);
        delete m_window->findChild<QDialog*>("exerciseDialog");

        findWidget<QAction>("fenced")->trigger();
        findWidget<QAction>("makeLockExercise")->trigger();
        const auto lesson = std::get<LockLesson>(finishExercise(courseDirectory).lessons.at(0).content);
        QCOMPARE(lesson.solution, lab::LockExample{"fenced"}.loadCode());
        QCOMPARE(lesson.initialExperiment.scenario, getRequiredScenario(lab::createDefaultScenario()));
        QVERIFY(m_window->findChild<QPushButton*>(courseDirectory.filePath("1-mine")));
    }

    void workbenchScriptIsSavedAsExercise()
    {
        const QTemporaryDir courseDirectory;
        TestServer server;
        server.runCommand({"SET", "n", "41"});
        m_session->open({.endpoints = {server.endpoint()}});
        auto* workbench = m_window->findChild<WorkbenchScreen*>();
        workbench->getCurrentPane().loadCall({"return redis.call('incr', KEYS[1])", {"n"}});
        workbench->findChild<QAction*>("makeExercise")->trigger();
        QVERIFY(waitUntil([&] { return m_window->findChild<QDialog*>("exerciseDialog"); }));
        const ScriptStep step =
            std::get<ScriptLesson>(finishExercise(courseDirectory).lessons.at(0).content).steps.first();
        QCOMPARE(step.testCases.first().setupCommands, QList<Command>({{"SET", "n", "41"}}));
        QCOMPARE(step.testCases.first().expectedReply, 42);
        m_window.reset();
        QDir(getDataPath("workbench")).removeRecursively();
    }

    void newWindowSearchesEveryFault()
    {
        for (const QString& id : lab::faultIds)
            QVERIFY2(findWidget<QCheckBox>(id + "Switch")->isChecked(), qPrintable(id));
        findWidget<LockEditor>()->setText(lab::LockExample{"no-token"}.loadCode());
        findWidget<QAction>("breakIt")->trigger();
        QVERIFY(waitForStatus("Overlap"));
        QCOMPARE(findWidget<QTabBar>("violations")->tabText(1), "Removed another's lock");
        QCOMPARE(findWidget<QTabBar>("violations")->tabText(2), "Both hold it (needs a failover)");

        findWidget<LockEditor>()->setText(lab::LockExample{"fenced"}.loadCode());
        openWindow();
        findWidget<QAction>("breakIt")->trigger();
        QVERIFY(waitForStatus("Only a failover breaks this lock."));
        QCOMPARE(findWidget<Banner>("labStatus")->property("role"), "banner-warning");
    }

    void windowsStoreLockCodeSeparately()
    {
        const QByteArrayList expectedScripts{lab::LockExample{"fenced"}.loadCode(),
                                             lab::LockExample{"setnx"}.loadCode()};
        {
            LabScreen secondScreen;
            secondScreen.show();
            findWidget<LockEditor>()->setText(expectedScripts[0]);
            secondScreen.findChild<LockEditor*>()->setText(expectedScripts[1]);
            m_window.reset();
        }
        openWindow();
        LabScreen secondScreen;
        secondScreen.show();
        QCOMPARE(
            QByteArrayList({findWidget<LockEditor>()->getScript(), secondScreen.findChild<LockEditor*>()->getScript()}),
            expectedScripts);
    }

    void previousReleaseLabFileLoadsAllFields()
    {
        m_window.reset();
        QVERIFY(writeFile(getDataPath("lab.json"),
                          R"({"clients": 3, "code": "-- mine\n", "faults": ["crash", "failover"],)"
                          R"( "tolerate": ["overlap"], "twice": true, "version": 1})"));
        openWindow();
        const lab::Experiment experiment = findWidget<LabPane>()->lab().experiment();
        QCOMPARE(experiment.code, "-- mine\n");
        QCOMPARE(experiment.scenario,
                 lab::Scenario({3, {lab::Fault::Crash, lab::Fault::Failover}, true, {lab::ViolationKind::Overlap}}));
    }
};

LOCKSCOPE_TEST(LabScreenTest)

} // namespace lockscope::test

#include "LabScreenTest.moc"
