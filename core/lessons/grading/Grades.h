#pragma once

#include "core/base/Result.h"
#include "core/lessons/Lesson.h"

#include <QJsonObject>

#include <stop_token>

namespace lockscope {

struct Grade {
    enum class Status { Missing, Passed, Assisted, Failed };

    Status status = Status::Missing;
    QString failureReason; ///< Empty unless `status` is Failed.
    QByteArray answer;

    /// Returns the status id that is used in JSON and CSV.
    QString getId() const;
    QString formatStatus() const;
};

struct GradedLearner {
    QString filePath;
    QString name;
    QStringList errorMessages; ///< Errors in reading the file, and answers that match no known exercise.
    QList<Grade> grades;       ///< One per element of Grades::exerciseTitles.

    qsizetype countGrades(Grade::Status status) const { return std::ranges::count(grades, status, &Grade::status); }
};

struct Grades {
    QStringList exerciseTitles; ///< The exercises that at least one learner has answered, in lesson order.
    QList<GradedLearner> learners;

    QByteArray toCsv() const;
    QJsonObject toJson() const;
};

/// Runs each answer in the .json files in `directory` and its subdirectories. It blocks, so the GUI calls it in a
/// CancellableTask. `reportProgress` receives the completed and the total file count.
Result<Grades> gradeSubmissions(const QString& directory, const QList<Lesson>& lessons,
                                const std::stop_token& stopToken = {},
                                const std::function<void(qsizetype, qsizetype)>& reportProgress = {});

} // namespace lockscope
