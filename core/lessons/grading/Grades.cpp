#include "core/lessons/grading/Grades.h"

#include "core/base/Csv.h"
#include "core/base/Tr.h"
#include "core/base/Unprintable.h"
#include "core/lessons/grading/LessonGrader.h"
#include "core/lessons/grading/Submission.h"
#include "core/script/project/ScriptDirectory.h"

#include <QDir>
#include <QJsonArray>

#include <algorithm>

namespace lockscope {
namespace {

/// The lesson index and the part index.
using ExerciseKey = std::pair<qsizetype, int>;

QMap<ExerciseKey, Answer> indexAnswersByExercise(const Submission& submission, const QList<Lesson>& lessons,
                                                 QStringList& errorMessages)
{
    QMap<ExerciseKey, Answer> answersByExercise;
    for (const Answer& answer : submission.answers) {
        if (const Lesson* lesson = findLessonForAnswer(answer, lessons))
            answersByExercise[{lesson - lessons.constData(), answer.partIndex}] = answer;
        else
            errorMessages.append(Tr::tr("An answer to \"%1\" was not graded: no such exercise is among the lessons.")
                                     .arg(answer.title.left(80)));
    }
    return answersByExercise;
}

QString formatExerciseTitle(const Lesson& lesson, int partIndex)
{
    const QString title = lesson.title.toString().remove(u'`');
    return lesson.getPartCount() > 1 ? Tr::tr("%1, step %2").arg(title, QString::number(partIndex + 1)) : title;
}

} // namespace

QString Grade::getId() const
{
    return QStringList{"missing", "passed", "assisted", "failed"}.at(qsizetype(status));
}

QString Grade::formatStatus() const
{
    return QStringList{"–", Tr::tr("passed"), Tr::tr("assisted"), Tr::tr("failed")}.at(qsizetype(status));
}

QByteArray Grades::toCsv() const
{
    QList<QStringList> rows{QStringList{"learner", "file", "passed", "assisted"} + exerciseTitles
                            + QStringList{"remarks"}};
    for (const GradedLearner& learner : learners) {
        QStringList row{learner.name, learner.filePath, QString::number(learner.countGrades(Grade::Status::Passed)),
                        QString::number(learner.countGrades(Grade::Status::Assisted))};
        QStringList remarks = learner.errorMessages;
        for (qsizetype i = 0; i < exerciseTitles.size(); ++i) {
            row.append(learner.grades[i].getId());
            if (!learner.grades[i].failureReason.isEmpty())
                remarks.append(exerciseTitles[i] + ": " + learner.grades[i].failureReason);
        }
        for (QString& cell : row)
            cell = escapeUnprintable(cell);
        for (QString& remark : remarks)
            remark = escapeUnprintable(remark);
        rows.append(row << remarks.join(u'\n'));
    }
    for (QString& title : rows.first())
        title = escapeUnprintable(title);
    return lockscope::toCsv(rows);
}

QJsonObject Grades::toJson() const
{
    QJsonArray learnersJson;
    for (const GradedLearner& learner : learners) {
        QJsonArray gradesJson;
        for (const Grade& grade : learner.grades)
            gradesJson.append(
                QJsonObject{{"mark", grade.getId()},
                            {"reason", grade.failureReason.isEmpty() ? QJsonValue() : grade.failureReason}});
        learnersJson.append(QJsonObject{{"name", learner.name},
                                        {"file", learner.filePath},
                                        {"problems", QJsonArray::fromStringList(learner.errorMessages)},
                                        {"grades", gradesJson}});
    }
    return {{"exercises", QJsonArray::fromStringList(exerciseTitles)}, {"learners", learnersJson}};
}

Result<Grades> gradeSubmissions(const QString& directory, const QList<Lesson>& lessons,
                                const std::stop_token& stopToken,
                                const std::function<void(qsizetype, qsizetype)>& reportProgress)
{
    const Result<QStringList> filePaths = listScripts(directory, ".json");
    if (!filePaths || filePaths->isEmpty())
        return fail(filePaths ? Tr::tr("There is no .json file of answers in %1.").arg(directory)
                              : filePaths.error().message);

    Grades grades;
    QList<QMap<ExerciseKey, Answer>> submissions;
    QMap<ExerciseKey, Answer> answeredExercises;
    for (const QString& filePath : *filePaths) {
        const Result<Submission> submission = Submission::readFromFile(filePath);
        const QString learnerName = submission && !submission->learnerName.isEmpty()
                                        ? submission->learnerName.left(80)
                                        : QFileInfo(filePath).completeBaseName();
        GradedLearner& learner = grades.learners.emplaceBack(
            GradedLearner{QDir(directory).relativeFilePath(QFileInfo(filePath).absoluteFilePath()), learnerName,
                          submission ? QStringList() : QStringList{submission.error().message}});
        answeredExercises.insert(submissions.emplaceBack(
            indexAnswersByExercise(submission.value_or(Submission()), lessons, learner.errorMessages)));
    }
    for (const auto& [lessonIndex, partIndex] : answeredExercises.keys())
        grades.exerciseTitles.append(formatExerciseTitle(lessons[lessonIndex], partIndex));

    LessonGrader grader(stopToken);
    for (qsizetype i = 0; i < submissions.size(); ++i) {
        if (reportProgress)
            reportProgress(i, submissions.size());
        for (const ExerciseKey& exercise : answeredExercises.keys()) {
            Grade& exerciseGrade = grades.learners[i].grades.emplaceBack();
            if (!submissions[i].contains(exercise))
                continue;
            const Answer answer = submissions[i][exercise];
            const Result<QString> gradeResult =
                grader.gradeAnswer(lessons[exercise.first], exercise.second, answer.text);
            if (!gradeResult)
                return fail(gradeResult.error().message, Error::Kind::NotSent);
            exerciseGrade = {!gradeResult->isEmpty() ? Grade::Status::Failed
                             : answer.isAssisted     ? Grade::Status::Assisted
                                                     : Grade::Status::Passed,
                             *gradeResult, answer.text};
        }
    }
    return grades;
}

} // namespace lockscope
