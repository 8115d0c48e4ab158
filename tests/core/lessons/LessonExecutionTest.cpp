#include "core/demo/Sandbox.h"
#include "core/lab/ModelChecker.h"
#include "core/lessons/Course.h"
#include "core/lessons/runtime/Drill.h"
#include "core/lessons/runtime/ExerciseRunner.h"
#include "core/lessons/runtime/RaceRunner.h"
#include "tests/support/Assertions.h"
#include "tests/support/Await.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

/// Runs every bundled lesson without user interaction.
class LessonExecutionTest : public QObject {
    Q_OBJECT

    QList<Course> m_courses = loadBundledCourses();

    template <class Content>
    void addRows()
    {
        QTest::addColumn<Content>("lesson");
        for (const Course& course : std::as_const(m_courses)) {
            for (const Lesson& lesson : course.lessons) {
                if (const auto* content = std::get_if<Content>(&lesson.content))
                    QTest::newRow(qPrintable(lesson.id.section(u'/', -1))) << *content;
            }
        }
    }

    template <class Content>
    static Content getBundledLesson(int courseIndex, int lessonIndex)
    {
        return std::get<Content>(loadBundledCourses().at(courseIndex).lessons.at(lessonIndex).content);
    }

    static Result<TestCaseRun> evaluateCommand(ExerciseRunner& runner, const ScriptStep& step, const Command& command)
    {
        return awaitCallback<Result<void>>([&](const auto& callback) { runner.openStep(step, callback); })
            .and_then([&] {
                return awaitCallback<Result<TestCaseRun>>(
                    [&](const auto& callback) { runner.runTestCases(command, callback); });
            });
    }

    static bool hasEnded(const RaceRunner& runner)
    {
        return runner.state() == RaceRunner::State::Finished || runner.state() == RaceRunner::State::Failed;
    }

    static void enableAutoAdvance(RaceRunner& runner)
    {
        connect(&runner, &RaceRunner::stateChanged, &runner, &RaceRunner::advanceStep, Qt::QueuedConnection);
    }

    static QByteArray formatTranscript(const RaceRunner& runner)
    {
        QStringList lines{runner.errorMessage()};
        for (const RaceEvent& event : runner.events())
            lines.append(describeRaceEvent(event, runner.race().nodeNames).replace(u'\n', " | "));
        return lines.join(u'\n').toUtf8();
    }

private slots:
    void initTestCase()
    {
        for (const Course& course : std::as_const(m_courses))
            QCOMPARE(course.errorMessages.join(u'\n'), QString());
    }

    void scriptStepsAcceptSolutionsAndRejectWrongAnswers_data() { addRows<ScriptLesson>(); }
    void scriptStepsAcceptSolutionsAndRejectWrongAnswers()
    {
        QFETCH(ScriptLesson, lesson);
        ExerciseRunner runner;
        for (const ScriptStep& step : std::as_const(lesson.steps)) {
            const auto solutionResult = evaluateCommand(runner, step, step.isExercise ? step.solution : step.command);
            QCOMPARE(solutionResult ? solutionResult->findFirstMismatch() : solutionResult.error().message, QString());
            if (!step.isExercise)
                continue;
            QVERIFY2(!step.wrongAnswers.isEmpty(), qPrintable(step.text.toString()));
            for (const Command& wrongAnswer : step.wrongAnswers + QList<Command>{step.command}) {
                const auto result = evaluateCommand(runner, step, wrongAnswer);
                QVERIFY2(result && !result->findFirstMismatch().isEmpty(),
                         qPrintable(formatPromptCommand(wrongAnswer)));
            }
        }
    }

    void brokenRaceFailsAndFixedRaceSucceeds_data() { addRows<RaceLesson>(); }
    void brokenRaceFailsAndFixedRaceSucceeds()
    {
        QFETCH(RaceLesson, lesson);
        RaceRunner brokenRunner(lesson.brokenRace);
        RaceRunner fixedRunner(lesson.fixedRace);
        enableAutoAdvance(brokenRunner);
        enableAutoAdvance(fixedRunner);
        QVERIFY(waitUntil([&] { return hasEnded(brokenRunner) && hasEnded(fixedRunner); }, 2min));
        for (const RaceRunner* runner : {&brokenRunner, &fixedRunner}) {
            QVERIFY2(runner->errorMessage().isEmpty(), formatTranscript(*runner));
            if (qEnvironmentVariableIsSet("LOCKSCOPE_TRANSCRIPT"))
                qInfo().noquote() << formatTranscript(*runner);
        }

        // When replayed in the lab, the same schedule also violates the lock, and ends with the same clients in the
        // critical section.
        for (const RaceRunner* runner : {&brokenRunner, &fixedRunner}) {
            if (std::optional<lab::Experiment> experiment = runner->race().experiment) {
                experiment->schedule = runner->events().last().labSchedule;
                const lab::ExecutionTrace trace = lab::executeSchedule(*experiment);
                QCOMPARE(convertToRaceEvents(trace.steps).last().laneStates.isHolding,
                         runner->events().last().laneStates.isHolding);
                QVERIFY(runner == &fixedRunner || trace.hasViolation() || runner->jobCount() == 0);
            }
        }

        // Independently of the expectations in the lesson file, the broken race must lose an update or stall, and the
        // fixed race must not.
        QVERIFY(brokenRunner.counter() < brokenRunner.jobCount() || brokenRunner.jobCount() == 0);
        QCOMPARE_GT(fixedRunner.counter(), brokenRunner.counter());
        QCOMPARE(fixedRunner.counter(), fixedRunner.jobCount());
    }

    void leaseExpiryBetweenStepsIsRecordedAsEvent()
    {
        RaceRunner runner(getBundledLesson<RaceLesson>(1, 5).brokenRace);
        TRY_COMPARE(runner.state(), RaceRunner::State::Ready);
        runner.advanceStep();
        TRY_COMPARE(runner.events().size(), 2);
        QCOMPARE(runner.events().last().label, "A lease expires");
        QVERIFY(runner.getLaneStates().isHolding[0]);
    }

    void failoverUpdatesMasterRoleInSnapshot()
    {
        RaceRunner runner(getBundledLesson<RaceLesson>(1, 6).brokenRace);
        enableAutoAdvance(runner);
        QVERIFY(waitUntil([&] { return hasEnded(runner); }, 2min));
        QCOMPARE(runner.events().first().laneStates.isMaster, (QMap<int, bool>{{0, true}, {1, false}}));
        QCOMPARE(runner.getLaneStates().isMaster, (QMap<int, bool>{{0, false}, {1, true}}));
    }

    void suggestedRedlockExperimentsGiveExpectedResults()
    {
        using enum RaceStep::Action;
        RaceRunner runner(getBundledLesson<RaceLesson>(1, 7).fixedRace);
        enableAutoAdvance(runner);
        const auto runStep = [&](const RaceStep& step) {
            const auto isIdle = [&] { return hasEnded(runner); };
            return waitUntil(isIdle) && (runner.enqueueUserStep(step), waitUntil(isIdle));
        };
        QVERIFY(runStep({.action = Stop, .nodeIndices = {2, 3, 4}}));
        QVERIFY(runStep({.action = Lock, .clientIndex = 0}));
        QVERIFY(!runner.getLaneStates().isHolding[0]);
        QCOMPARE(runner.events().last().replies.value(0)->integer,
                 1); // The rollback of the failed acquisition deleted a key.

        QVERIFY(runStep({.action = Start, .nodeIndices = {2}}));
        QVERIFY(runStep({.action = Lock, .clientIndex = 0}));
        QVERIFY(runStep({.action = Stop, .nodeIndices = {2}}));
        QVERIFY(runStep({.action = Start, .nodeIndices = {2, 3, 4}}));
        QVERIFY(runStep({.action = Lock, .clientIndex = 1}));
        QVERIFY(runner.getLaneStates().isHolding[0]);
        QVERIFY(runner.getLaneStates().isHolding[1]);
    }

    void runnerRecoversFromNonTerminatingScript()
    {
        const ScriptStep step = getBundledLesson<ScriptLesson>(0, 0).steps.last();
        ExerciseRunner runner;
        const auto result = evaluateCommand(runner, step, {"EVAL", "while true do end", "0"});
        QVERIFY(!result);
        VERIFY_CONTAINS(result.error().message, "endless loop");
        QCOMPARE(evaluateCommand(runner, step, step.solution)->findFirstMismatch(), QString());
    }

    void drillLockPersistsUntilReleased_data() { addRows<DrillLesson>(); }
    void drillLockPersistsUntilReleased()
    {
        QFETCH(DrillLesson, lesson);
        auto sandbox = std::make_unique<Sandbox>();
        QVERIFY(waitUntil([&] { return sandbox->isReady(); }));
        std::unique_ptr<Drill> drill;
        const auto countLockedNodes = [&] {
            return awaitCallback<Result<int>>([&](const auto& callback) { drill->countLockedNodes(callback); });
        };
        for (const DrillCase& drillCase : std::as_const(lesson.cases)) {
            drill = std::make_unique<Drill>(*sandbox, drillCase.fault, lesson.services.first());
            // Waits until the clients of the drill have connected to every node that they use.
            const int expectedNodeCount = drillCase.fault == SandboxFault::NoMajority    ? 2
                                          : drillCase.fault == SandboxFault::SplitOwners ? 4
                                                                                         : 5;
            TRY_COMPARE(countLockedNodes(), expectedNodeCount);
            sandbox->masters().first()->send({"DEL", drill->stuckKey()}, {});
            QCOMPARE_GE(countLockedNodes().value_or(0), 1);
            for (Connection* master : sandbox->masters())
                master->send({"DEL", drill->stuckKey()}, {});
            TRY_COMPARE(countLockedNodes(), 0);
            drill.reset();
        }

        drill = std::make_unique<Drill>(*sandbox, SandboxFault::LongHeld, "late");
        sandbox.reset();
        VERIFY_CONTAINS(countLockedNodes().error().message, "closed");
    }
};

LOCKSCOPE_TEST(LessonExecutionTest)

} // namespace lockscope::test

#include "LessonExecutionTest.moc"
