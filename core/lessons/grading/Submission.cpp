#include "core/lessons/grading/Submission.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lockscope {
namespace {

constexpr int submissionFormatVersion = 1;

} // namespace

Submission Submission::fromProgress(const QString& learnerName, const QList<Lesson>& lessons,
                                    const LessonProgress& progress)
{
    Submission submission{learnerName};
    for (const Lesson& lesson : lessons) {
        for (const int partIndex : lesson.listExerciseParts()) {
            if (const ExerciseAttempt attempt = progress.getAttempt(lesson, partIndex); !attempt.getAnswer().isEmpty())
                submission.answers.append({lesson.getName(), lesson.title.getTranslation("en"), partIndex,
                                           attempt.getAnswer(), attempt.isAssisted});
        }
    }
    return submission;
}

Result<Submission> Submission::readFromFile(const QString& path)
{
    return readTextFile(path).and_then([](const QByteArray& json) -> Result<Submission> {
        QJsonParseError error;
        const QJsonDocument root = QJsonDocument::fromJson(json, &error);
        if (root.isNull())
            return fail(Tr::tr("Line %1: %2").arg(json.left(error.offset).count('\n') + 1).arg(error.errorString()));
        if (root["format"].toInt() > submissionFormatVersion)
            return fail(
                Tr::tr("The answers file has format %1, which needs a newer Lockscope.").arg(root["format"].toInt()));
        if (!root["answers"].isArray())
            return fail(Tr::tr("Not an answers file: the \"answers\" array is missing."));
        Submission submission{root["learner"].toString().simplified()};
        for (const QJsonValue answerJson : root["answers"].toArray())
            submission.answers.append({answerJson["lesson"].toString(), answerJson["title"].toString(),
                                       answerJson["step"].toInt() - 1, bytesFromJson(answerJson["answer"]),
                                       answerJson["assisted"].toBool()});
        return submission;
    });
}

QByteArray Submission::toJson() const
{
    QJsonArray answersJson;
    for (const Answer& answer : answers)
        answersJson.append(QJsonObject{{"lesson", answer.lessonName},
                                       {"title", answer.title},
                                       {"step", answer.partIndex + 1},
                                       {"answer", bytesToStoredJson(answer.text)},
                                       {"assisted", answer.isAssisted}});
    return QJsonDocument(
               QJsonObject{{"format", submissionFormatVersion}, {"learner", learnerName}, {"answers", answersJson}})
        .toJson();
}

const Lesson* findLessonForAnswer(const Answer& answer, const QList<Lesson>& lessons)
{
    const auto computeMatchScore = [&](const Lesson& lesson) {
        return lesson.listExerciseParts().contains(answer.partIndex)
                   ? (lesson.getName() == answer.lessonName) + (lesson.title.getTranslation("en") == answer.title)
                   : 0;
    };
    const auto bestMatch = std::ranges::max_element(lessons, {}, computeMatchScore);
    const bool isUnambiguous =
        bestMatch != lessons.end()
        && (computeMatchScore(*bestMatch) == 2
            || (computeMatchScore(*bestMatch) == 1 && std::ranges::count(lessons, 1, computeMatchScore) == 1));
    return isUnambiguous ? &*bestMatch : nullptr;
}

} // namespace lockscope
