#pragma once

#include "core/lessons/Lesson.h"
#include "core/redis/ScriptCall.h"

namespace lockscope {

/// An exercise that a teacher creates in the GUI: either a script with test cases, or a lock with a scenario.
struct ExerciseDraft {
    ScriptCall solution; ///< A lock exercise uses only the script.
    QList<ScriptTestCase> testCases;
    std::optional<lab::Scenario> scenario;
    QString originServer; ///< The server from which the test case values were captured. Empty for a private server.

    QString title;
    QString taskText;
    QByteArray starterCode;
    bool isSolutionWithheld = false;

    /// Returns starter code that does nothing.
    QByteArray getBlankStarterCode() const;
    /// Returns the lesson as readLesson() would, but always with the solution, so that it can be validated.
    Lesson toLesson() const;
    /// Creates a lesson directory in `courseDirectory`, numbered after the existing ones, and returns its path.
    Result<QString> writeToCourse(const QString& courseDirectory) const;
};

} // namespace lockscope
