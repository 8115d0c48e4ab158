#include "core/lessons/grading/LessonGrader.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/base/WaitFor.h"
#include "core/lab/LabFormatting.h"
#include "core/lessons/format/LessonFormat.h"
#include "core/lessons/runtime/RaceRunner.h"
#include "core/script/callparser/ParsedEvalCommand.h"

namespace lockscope {
namespace {

QStringList toMismatchList(const Result<QString>& gradeResult)
{
    const QString mismatch = gradeResult ? *gradeResult : gradeResult.error().message;
    return mismatch.isEmpty() ? QStringList() : QStringList{mismatch};
}

} // namespace

Result<QString> LessonGrader::gradeAnswer(const Lesson& lesson, int partIndex, const QByteArray& answer)
{
    if (const auto* lockLesson = std::get_if<LockLesson>(&lesson.content)) {
        const lab::ModelCheckResult checkResult =
            lab::checkModel(answer, lockLesson->initialExperiment.scenario, m_stopToken);
        const std::optional<lab::LabError>& labError = checkResult.failureTrace.error;
        if (labError && labError->kind >= lab::LabError::Kind::NoServer)
            return fail(labError->message);
        return describeFailure(checkResult);
    }
    // The command is always sent as EVAL, regardless of the command name in `answer`.
    const ParsedEvalCommand parsedCommand = parseEvalCommand(answer);
    return parsedCommand.error
               ? parsedCommand.error->formatMessage()
               : gradeAnswer(std::get<ScriptLesson>(lesson.content).steps.at(partIndex),
                             Command{"EVAL", parsedCommand.call.script} + parsedCommand.call.buildCommand().mid(2));
}

Result<QString> LessonGrader::gradeAnswer(const ScriptStep& step, const Command& command)
{
    return waitUnlessStopped<void>(m_stopToken,
                                   [&](const auto& callback) { m_exerciseRunner.openStep(step, callback); })
        .and_then([&]() -> Result<QString> {
            const Result<TestCaseRun> run = waitUnlessStopped<TestCaseRun>(
                m_stopToken, [&](const auto& callback) { m_exerciseRunner.runTestCases(command, callback); });
            if (m_stopToken.stop_requested())
                return fail(QString());
            return run ? run->findFirstMismatch() : run.error().message;
        });
}

TestCaseResult LessonGrader::validateExercise(const Lesson& lesson, int partIndex, const QByteArray& solution,
                                              const QByteArrayList& wrongAnswers)
{
    TestCaseResult result{Tr::tr("Step %1").arg(partIndex + 1)};
    if (solution.isEmpty())
        result.name = Tr::tr("%1, whose solution is withheld and was not run").arg(result.name);
    for (const QString& mismatch :
         solution.isEmpty() ? QStringList() : toMismatchList(gradeAnswer(lesson, partIndex, solution)))
        result.mismatches.append(Tr::tr("The solution fails: %1").arg(mismatch));
    for (const QByteArray& wrongAnswer : wrongAnswers) {
        if (const Result<QString> gradeResult = gradeAnswer(lesson, partIndex, wrongAnswer); !gradeResult)
            result.mismatches.append(gradeResult.error().message);
        else if (gradeResult->isEmpty())
            result.mismatches.append(
                &wrongAnswer == &wrongAnswers.first()
                    ? Tr::tr("The starter code already passes.")
                    : Tr::tr("A wrong answer passes: %1").arg(toDisplayText(wrongAnswer.simplified(), 80)));
    }
    return result;
}

TestCaseResult LessonGrader::validateRace(const QString& name, const Race& race)
{
    RaceRunner runner(race);
    QObject::connect(&runner, &RaceRunner::stateChanged, &runner, &RaceRunner::advanceStep, Qt::QueuedConnection);
    const Result<QString> errorMessage = waitUnlessStopped<QString>(m_stopToken, [&](const auto& callback) {
        QObject::connect(&runner, &RaceRunner::stateChanged, callback.context(), [&runner, callback] {
            if (runner.state() == RaceRunner::State::Finished || runner.state() == RaceRunner::State::Failed)
                callback(runner.errorMessage());
        });
    });
    TestCaseResult result{name, toMismatchList(errorMessage)};
    if (const auto labError =
            race.experiment ? lab::executeSchedule(*race.experiment, m_stopToken).error : std::nullopt)
        result.mismatches.append("lab: " + describeError(*labError));
    return result;
}

ScriptTestResult LessonGrader::validateLessons(const Lesson& lesson)
{
    ScriptTestResult result{.path = lesson.id + u'/' + lessonFileName, .uncoveredLines = QList<int>()};
    if (const auto* scriptLesson = std::get_if<ScriptLesson>(&lesson.content)) {
        for (int partIndex = 0; const ScriptStep& step : scriptLesson->steps) {
            QByteArrayList wrongAnswers;
            for (const Command& command : QList<Command>{step.command} + step.wrongAnswers)
                wrongAnswers.append(formatPromptCommand(command).toUtf8());
            result.cases.append(
                step.isExercise
                    ? validateExercise(lesson, partIndex, formatPromptCommand(step.solution).toUtf8(), wrongAnswers)
                    : TestCaseResult{Tr::tr("Step %1").arg(partIndex + 1),
                                     toMismatchList(gradeAnswer(step, step.command))});
            ++partIndex;
        }
    } else if (const auto* lockLesson = std::get_if<LockLesson>(&lesson.content)) {
        result.cases = {
            validateExercise(lesson, 0, lockLesson->solution,
                             QByteArrayList{lockLesson->initialExperiment.code} + lockLesson->wrongAnswers)};
    } else if (const auto* raceLesson = std::get_if<RaceLesson>(&lesson.content)) {
        result.cases = {validateRace(Tr::tr("Without the fix"), raceLesson->brokenRace),
                        validateRace(Tr::tr("With the fix"), raceLesson->fixedRace)};
    } else {
        result.cases = {{Tr::tr("A drill is only parsed, not run")}};
    }
    return result;
}

QList<ScriptTestResult> LessonGrader::validateLessons(const Course& course)
{
    QList<ScriptTestResult> results;
    for (const QString& errorMessage : course.errorMessages)
        results.append({.path = course.directory, .errorMessage = errorMessage});
    for (const Lesson& lesson : course.lessons)
        results.append(validateLessons(lesson));
    return results;
}

} // namespace lockscope
