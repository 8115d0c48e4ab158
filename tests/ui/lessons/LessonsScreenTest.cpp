#include "ui/lessons/LessonsScreen.h"

#include "core/base/ApplicationInfo.h"
#include "core/demo/Sandbox.h"
#include "core/deployment/Deployment.h"
#include "core/lab/Examples.h"
#include "core/lessons/grading/Submission.h"
#include "core/script/callparser/Numkeys.h"
#include "core/session/Session.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"
#include "ui/MainWindow.h"
#include "ui/common/Banner.h"
#include "ui/diagram/SequenceDiagram.h"
#include "ui/lab/LabPane.h"
#include "ui/lab/LockEditor.h"
#include "ui/locks/LockTable.h"
#include "ui/workbench/ScriptEditorPane.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRadioButton>
#include <QTabBar>
#include <QTextDocumentFragment>
#include <QTreeWidget>

namespace lockscope::test {
namespace {

/// A main window of 1280 by 720 pixels that shows the Lessons screen.
struct LessonsFixture {
    Session session;
    MainWindow window{session};
    LessonsScreen* screen = window.findChild<LessonsScreen*>();

    LessonsFixture()
    {
        window.resize(1280, 720);
        window.show();
        window.showScreen(screen);
    }

    template <class Widget>
    Widget* findWidget(const QString& name = {}) const
    {
        auto* widget = screen->findChildren<Widget*>(name).value(0);
        if (!widget)
            qFatal("No widget is named %s", qPrintable(name));
        return widget;
    }

    void clickButton(const QString& name) const { findWidget<QAbstractButton>(name)->click(); }
    void openLesson(const QString& lesson) const { clickButton(":/lessons/" + lesson); }
    QList<QRadioButton*> findChoices(const QString& questionName) const
    {
        return findWidget<QWidget>(questionName)->findChildren<QRadioButton*>();
    }
    QString getLabelText(const QString& labelName) const
    {
        return QTextDocumentFragment::fromHtml(findWidget<QLabel>(labelName)->text()).toPlainText();
    }
    bool resultContains(const QString& expectedText) const
    {
        const Banner* banner = findWidget<Banner>("lessonResult");
        return banner->isVisible() && banner->getText().contains(expectedText);
    }
    [[nodiscard]] bool waitForResult(const QString& expectedText) const
    {
        return waitUntil([&] { return resultContains(expectedText); });
    }
    [[nodiscard]] bool stepUntilResult(const QString& expectedText) const
    {
        return waitUntil([&] { return resultContains(expectedText) || (clickButton("raceStepButton"), false); });
    }
};

} // namespace

class LessonsScreenTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QFile::remove(getDataPath("lessons.json")); }

    void predictionRunsAndProgressPersists()
    {
        TestServer productionServer;
        {
            LessonsFixture fixture;
            fixture.session.open({.endpoints = {productionServer.endpoint()}});
            fixture.session.deployment()->setAccess(Access::ReadWrite);
            fixture.openLesson("eval/1-shape");
            fixture.findChoices("question").at(0)->click();
            fixture.clickButton("lessonRunButton");
            QVERIFY(fixture.waitForResult("Not what you predicted"));
            QVERIFY(fixture.resultContains("GET name → \"jack\""));
            VERIFY_CONTAINS(fixture.getLabelText("why"), "what SET answered");
        }
        QCOMPARE(productionServer.runCommand({"DBSIZE"}).integer, 0);

        LessonsFixture fixture;
        fixture.openLesson("eval/1-shape");
        QCOMPARE(fixture.findWidget<QTabBar>("lessonSteps")->currentIndex(), 1);
    }

    void consoleSharesKeysWithNextRun()
    {
        LessonsFixture fixture;
        fixture.openLesson("eval/1-shape");
        auto* editorPane = fixture.findWidget<ScriptEditorPane>();
        const auto submitAndWaitForReply = [&](const QString& command, const QString& expectedReply) {
            fixture.findWidget<QLineEdit>("consoleInput")->setText(command);
            QTest::keyClick(fixture.findWidget<QLineEdit>("consoleInput"), Qt::Key_Return);
            return waitUntil([&] {
                return fixture.findWidget<QPlainTextEdit>("consoleTranscript")->toPlainText().endsWith(expectedReply);
            });
        };
        QVERIFY(waitUntil([&] { return editorPane->runner().deployment(); }));
        QVERIFY(submitAndWaitForReply("SET mine 1", "OK"));
        fixture.clickButton("lessonRunButton");
        QVERIFY(fixture.waitForResult("Your own experiment"));
        QVERIFY(submitAndWaitForReply("MGET mine name", "1) \"1\"\n2) \"jack\""));
        fixture.clickButton("lessonRunButton");
        QVERIFY(fixture.waitForResult("The server replied"));
        QVERIFY(submitAndWaitForReply("GET mine", "(nil)"));
    }

    void numkeysExerciseIsCheckedOnServer()
    {
        LessonsFixture fixture;
        fixture.openLesson("eval/3-the-split");
        fixture.clickButton("lessonCheckButton");
        QVERIFY(fixture.waitForResult("Not yet"));
        auto* editorPane = fixture.findWidget<ScriptEditorPane>();
        editorPane->loadCall(withNumkeys(editorPane->getCall(), 1));
        fixture.clickButton("lessonCheckButton");
        QVERIFY(fixture.waitForResult("Solved"));

        fixture.findWidget<QTabBar>("lessonSteps")->setCurrentIndex(5);
        QVERIFY(!editorPane->isVisible());
        fixture.clickButton("lessonRunButton");
        QVERIFY(fixture.waitForResult("ERR Number of keys can't be greater"));
        QVERIFY(editorPane->isVisible());
    }

    void draftPersistsAndSolutionUseIsRecorded()
    {
        {
            LessonsFixture fixture;
            fixture.openLesson("eval/3-the-split");
            fixture.findWidget<ScriptEditorPane>()->document().setScript("return 'mine'");
        }
        LessonsFixture fixture;
        fixture.openLesson("eval/3-the-split");
        QCOMPARE(fixture.findWidget<ScriptEditorPane>()->getCall().script, "return 'mine'");
        fixture.findWidget<QAction>("lessonSolution")->trigger();
        fixture.clickButton("lessonCheckButton");
        QVERIFY(fixture.waitForResult("with the solution's help"));
    }

    void lockExerciseIsCheckedSavedAndGraded()
    {
        const QTemporaryDir answersDirectory;
        {
            LessonsFixture fixture;
            fixture.openLesson("write/1-crash");
            fixture.findWidget<LockEditor>()->setText(lab::LockExample{"setnx-then-expire"}.loadCode());
            fixture.clickButton("breakItButton");
            QVERIFY(fixture.waitForResult("Not yet"));
        }
        LessonsFixture fixture;
        fixture.openLesson("write/1-crash");
        VERIFY_CONTAINS(fixture.findWidget<LockEditor>()->getScript(), "EXPIRE");
        fixture.findWidget<LockEditor>()->setText(lab::LockExample{"no-token"}.loadCode());
        fixture.clickButton("breakItButton");
        QVERIFY(fixture.waitForResult("Solved"));
        QVERIFY(!fixture.resultContains("help"));
        fixture.findWidget<QAction>("lessonReset")
            ->trigger(); // After a reset, the submission still contains the code that passed.

        fixture.findWidget<QAction>("saveAnswers")->trigger();
        fixture.findWidget<QLineEdit>("learnerName")->setText("<b>Kim");
        fixture.findWidget<QDialog>("form")->accept();
        emit fixture.findWidget<QFileDialog>()->filesSelected({answersDirectory.filePath("kim.json")});
        fixture.screen->gradeDirectory(answersDirectory.path());
        const auto* table = fixture.findWidget<QDialog>("grades")->findChild<QTreeWidget*>();
        TRY_COMPARE(table->topLevelItemCount(), 1);
        QCOMPARE(table->topLevelItem(0)->text(0), "<b>Kim");
        QCOMPARE(table->topLevelItem(0)->text(2), "passed");
        table->selectionModel()->setCurrentIndex(table->model()->index(0, 0), QItemSelectionModel::ClearAndSelect);
        QCOMPARE(fixture.findWidget<QPlainTextEdit>("gradeDetail")->toPlainText(), "kim.json");
    }

    void clusterStepRunsOnCluster()
    {
        LessonsFixture fixture;
        fixture.openLesson("eval/2-keys-and-argv");
        fixture.findWidget<QTabBar>("lessonSteps")->setCurrentIndex(3);
        fixture.clickButton("lessonRunButton");
        QVERIFY(fixture.waitForResult("EVAL → CROSSSLOT"));
        fixture.findWidget<QAction>("lessonBack")->trigger();
        fixture.clickButton("lessonRunButton");
        QVERIFY(fixture.waitForResult("EVAL → OK"));
    }

    void raceFailsUntilFixIsEnabled()
    {
        LessonsFixture fixture;
        fixture.openLesson("locks/3-wrong-owner");
        const auto* diagram = fixture.findWidget<SequenceDiagram>();
        const auto countFixMentions = [&] {
            const QList<QLabel*> labels = fixture.findWidget<QWidget>("catalogue")->findChildren<QLabel*>();
            return std::ranges::any_of(labels,
                                       [](const QLabel* label) { return label->text().contains("unique token"); })
                   + fixture.findWidget<QCheckBox>("fixSwitch")->text().contains("unique token");
        };
        QCOMPARE(countFixMentions(), 0);
        QVERIFY(fixture.findWidget<QPlainTextEdit>("raceCode")->isVisible());
        VERIFY_CONTAINS(fixture.findWidget<QPlainTextEdit>("raceCode")->toPlainText(), "'DEL'");
        QVERIFY(waitUntil([&] { return diagram->count() > 0 || (fixture.clickButton("raceStepButton"), false); }));
        TRY_COMPARE(fixture.findWidget<LockTable>()->model()->rowCount(), 1);
        QVERIFY(fixture.stepUntilResult("The lock failed"));
        QCOMPARE(fixture.getLabelText("counter"), "2");
        QCOMPARE(fixture.getLabelText("jobs"), "3");
        VERIFY_CONTAINS(fixture.getLabelText("alarm"), "1 update is lost");
        QCOMPARE(countFixMentions(), 2);

        fixture.findWidget<SequenceDiagram>()->setCurrentRow(4);
        fixture.clickButton("raceToLabButton");
        const lab::Lab& lab = fixture.window.findChild<LabPane*>()->lab();
        QVERIFY(waitUntil(
            [&] { return lab.isTraceCurrent() && lab.trace().findViolationStep(lab::ViolationKind::Overlap) == 2; }));
        QCOMPARE(lab.trace().steps.size(), 3);
        fixture.window.showScreen(fixture.screen);

        fixture.clickButton("fixSwitch");
        QCOMPARE(diagram->count(), 0);
        QVERIFY(fixture.stepUntilResult("The fix works"));
        QCOMPARE(fixture.getLabelText("counter"), "3");
        QCOMPARE(fixture.screen->status(), "Lessons done: 1 of 22");
    }

    void playButtonAdvancesRace()
    {
        LessonsFixture fixture;
        fixture.openLesson("locks/2-crash-before-expire");
        fixture.clickButton("racePlayButton");
        QVERIFY(waitUntil([&] { return fixture.findWidget<SequenceDiagram>()->count() >= 2; }));
    }

    void redlockLessonHandlesStoppedNodes()
    {
        LessonsFixture fixture;
        fixture.openLesson("locks/8-redlock");
        fixture.clickButton("fixSwitch");
        QVERIFY(fixture.stepUntilResult("The fix works"));
        const auto* diagram = fixture.findWidget<SequenceDiagram>();
        const int initialRowCount = diagram->count();
        for (const char* name : {"running-r1", "running-r2", "lockA"})
            fixture.clickButton(name);
        TRY_COMPARE(diagram->count(), initialRowCount + 4);
        VERIFY_CONTAINS(diagram->item(initialRowCount + 2)->text(), "2 of 5: no majority");
        VERIFY_CONTAINS(diagram->item(initialRowCount + 3)->text(), "clean-up");

        const auto clickAndWaitForRow = [&](const char* name) {
            const int previousRowCount = diagram->count();
            fixture.clickButton(name);
            return waitUntil([&] { return diagram->count() > previousRowCount; });
        };
        for (const char* name :
             {"running-r1", "lockA", "running-r1", "running-r1", "running-r2", "running-r4", "lockB"})
            QVERIFY(clickAndWaitForRow(name));
        QVERIFY(fixture.waitForResult("had lost the first lock"));
    }

    void drillRequiresLockCauseAndRelease()
    {
        LessonsFixture fixture;
        fixture.openLesson("drills/1-something-is-stuck");
        fixture.clickButton("drillStartButton");
        TRY_COMPARE(fixture.findChoices("whichLock").size(), 3);
        fixture.clickButton("drillLookButton");
        QVERIFY(!fixture.screen->isVisible());
        fixture.window.showScreen(fixture.screen);

        const auto checkAnswer = [&] {
            fixture.findWidget<Banner>("lessonResult")->hide();
            fixture.clickButton("drillCheckButton");
            return fixture.waitForResult({});
        };
        QList<QRadioButton*> correctChoices;
        for (QRadioButton* lockChoice : fixture.findChoices("whichLock")) {
            for (QRadioButton* causeChoice : fixture.findChoices("whichCause")) {
                lockChoice->click();
                causeChoice->click();
                QVERIFY(checkAnswer());
                QVERIFY(fixture.resultContains("Not yet"));
                if (fixture.resultContains("diagnosis is right"))
                    correctChoices += {lockChoice, causeChoice};
            }
        }
        QCOMPARE(correctChoices.size(), 2);

        for (Connection* master : fixture.session.sandbox()->masters())
            master->send({"DEL", correctChoices[0]->accessibleName().toUtf8()}, {});
        correctChoices[0]->click();
        correctChoices[1]->click();
        QVERIFY(checkAnswer());
        QVERIFY(fixture.resultContains("Solved"));
    }

    void lessonsFit720pInBothLanguages()
    {
        const auto localeGuard = qScopeGuard([previousLocale = QLocale()] { QLocale::setDefault(previousLocale); });
        for (const QLocale::Language language : {QLocale::English, QLocale::Korean}) {
            QLocale::setDefault(language);
            LessonsFixture fixture;
            for (const Course& course : loadBundledCourses()) {
                for (const Lesson& lesson : course.lessons) {
                    fixture.screen->openLesson(lesson.id);
                    QCoreApplication::processEvents();
                    QCOMPARE(fixture.getLabelText("lessonTitle"),
                             lesson.title.translations[QLocale::languageToCode(language)]);
                    const QSize minimumSize = fixture.screen->minimumSizeHint();
                    QVERIFY2(minimumSize.width() <= 1280 && minimumSize.height() <= 600, qPrintable(lesson.id));
                }
            }
        }
    }

    void customCourseIsListedWithEscapedMarkup()
    {
        const QTemporaryDir directory;
        QFile file(directory.filePath("lesson.json"));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write("{\"format\": 1, \"kind\": \"script\", \"title\": \"<i>Mine</i> %2\", \"intro\": \"I\", \"steps\": "
                   "[{\"text\": \"T\", \"why\": \"W\", \"command\": \"EVAL 'return 7' 0\", \"reply\": 7}]}");
        file.close();
        LessonsFixture().screen->addCourseDirectory(directory.path());

        LessonsFixture fixture;
        fixture.clickButton(directory.path());
        QCOMPARE(fixture.getLabelText("lessonTitle"), "<i>Mine</i> %2");
        fixture.clickButton("lessonRunButton");
        QVERIFY(fixture.waitForResult("EVAL → 7"));

        QVERIFY(writeFile(file.fileName(), readTextFile(file.fileName())->replace(": 7", ": 8")));
        fixture.findWidget<QAction>("checkLessons")->trigger();
        TRY_COMPARE(fixture.findWidget<QLabel>("testSummary")->text(), "0 passed, 1 failed.");
        fixture.clickButton("lessonRunButton");
        QVERIFY(fixture.waitForResult("Its author should check it"));
    }
};

LOCKSCOPE_TEST(LessonsScreenTest)

} // namespace lockscope::test

#include "LessonsScreenTest.moc"
