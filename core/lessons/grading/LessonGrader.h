#pragma once

#include "core/lessons/Course.h"
#include "core/lessons/runtime/ExerciseRunner.h"
#include "core/script/project/ScriptTestRunner.h"

#include <stop_token>

namespace lockscope {

/// Runs lessons and answers non-interactively. It blocks on its private servers, so the GUI uses it in a
/// CancellableTask.
class LessonGrader {
public:
    explicit LessonGrader(std::stop_token stopToken = {})
        : m_stopToken(std::move(stopToken))
    {
    }

    /// Returns the reason why `answer` fails the exercise `partIndex`, or an empty string if it passes. Returns an
    /// error if the answer could not be evaluated.
    Result<QString> gradeAnswer(const Lesson& lesson, int partIndex, const QByteArray& answer);

    /// Checks that the predictions of `lesson` are correct, that its races end as specified, and that its exercises
    /// accept their solutions and reject their other answers.
    ScriptTestResult validateLessons(const Lesson& lesson);
    /// The results include the lessons that could not be read.
    QList<ScriptTestResult> validateLessons(const Course& course);

private:
    Result<QString> gradeAnswer(const ScriptStep& step, const Command& command);
    TestCaseResult validateExercise(const Lesson& lesson, int partIndex, const QByteArray& solution,
                                    const QByteArrayList& wrongAnswers);
    TestCaseResult validateRace(const QString& name, const Race& race);

    std::stop_token m_stopToken;
    ExerciseRunner m_exerciseRunner;
};

} // namespace lockscope
