#pragma once

#include "core/lessons/LessonProgress.h"

/// The file that a learner submits. docs/file-formats.md describes the format.
namespace lockscope {

struct Answer {
    QString lessonName; ///< The value of Lesson::getName().
    QString title;
    int partIndex = 0;
    QByteArray text;
    bool isAssisted = false;
};

struct Submission {
    QString learnerName;
    QList<Answer> answers;

    /// Collects the answer to each exercise of `lessons` that the learner has attempted.
    static Submission fromProgress(const QString& learnerName, const QList<Lesson>& lessons,
                                   const LessonProgress& progress);
    static Result<Submission> readFromFile(const QString& path);
    QByteArray toJson() const;
};

/// Returns the lesson whose directory name and title both match `answer` or, failing that, the only lesson for which
/// one of them matches. Otherwise returns null.
const Lesson* findLessonForAnswer(const Answer& answer, const QList<Lesson>& lessons);

} // namespace lockscope
