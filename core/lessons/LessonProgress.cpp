#include "core/lessons/LessonProgress.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"

#include <QJsonArray>

namespace lockscope {

LessonProgress::LessonProgress(QString path, QObject* parent)
    : QObject(parent)
    , m_file{std::move(path)}
{
    reloadIfUnmodified();
    m_saveTimer.setSingleShot(true);
    m_saveTimer.callOnTimeout(this, &LessonProgress::writeProgressFile);
}

LessonProgress::~LessonProgress()
{
    if (m_saveTimer.isActive())
        writeProgressFile();
}

QList<int> LessonProgress::listRemainingParts(const Lesson& lesson) const
{
    QList<int> remainingParts;
    for (int partIndex = 0; partIndex < lesson.getPartCount(); ++partIndex) {
        if (!isCompleted(lesson, partIndex))
            remainingParts.append(partIndex);
    }
    return remainingParts;
}

void LessonProgress::markCompleted(const Lesson& lesson, int partIndex)
{
    reloadIfUnmodified();
    if (isCompleted(lesson, partIndex))
        return;
    m_completedParts[lesson.id].append(partIndex);
    saveAndNotify();
}

void LessonProgress::resetProgress()
{
    m_completedParts.clear();
    m_attempts.clear();
    saveAndNotify();
}

void LessonProgress::setDraft(const Lesson& lesson, int partIndex, const QByteArray& draft)
{
    if (getAttempt(lesson, partIndex).draft == draft)
        return;
    reloadIfUnmodified();
    m_attempts[{lesson.id, partIndex}].draft = draft;
    if (!m_saveTimer.isActive())
        m_saveTimer.start(1s);
}

void LessonProgress::markAssisted(const Lesson& lesson, int partIndex)
{
    reloadIfUnmodified();
    ExerciseAttempt& attempt = m_attempts[{lesson.id, partIndex}];
    attempt.isAssisted |= !isCompleted(lesson, partIndex);
    saveAndNotify();
}

void LessonProgress::markPassed(const Lesson& lesson, int partIndex, const QByteArray& answer)
{
    reloadIfUnmodified();
    m_attempts[{lesson.id, partIndex}].passingAnswer = answer;
    if (!isCompleted(lesson, partIndex))
        m_completedParts[lesson.id].append(partIndex);
    saveAndNotify();
}

void LessonProgress::setDirectories(const QStringList& directories)
{
    reloadIfUnmodified();
    m_directories = directories;
    m_directories.removeDuplicates();
    saveAndNotify();
}

/// Reloads the file, because another window may have written it. Does nothing while a local change is unsaved.
void LessonProgress::reloadIfUnmodified()
{
    if (m_saveTimer.isActive() || !m_errorMessage.isEmpty())
        return;
    if (const Result<void> loadResult = load(); !loadResult) {
        m_errorMessage = loadResult.error().message;
        m_canSave = false;
    }
}

Result<void> LessonProgress::load()
{
    return m_file.read("done").transform([this](const QJsonObject& root) {
        m_completedParts.clear();
        m_attempts.clear();
        m_directories = root["folders"].toVariant().toStringList();
        for (const QJsonValue attemptJson : root["work"].toArray())
            m_attempts[{attemptJson["lesson"].toString(), attemptJson["part"].toInt()}] = {
                bytesFromJson(attemptJson["draft"]), bytesFromJson(attemptJson["passed"]),
                attemptJson["assisted"].toBool()};
        for (const QJsonValue entry : root["done"].toArray()) {
            for (const QJsonValue partIndex : entry["parts"].toArray())
                m_completedParts[entry["lesson"].toString()].append(partIndex.toInt());
        }
    });
}

void LessonProgress::saveAndNotify()
{
    writeProgressFile();
    emit changed();
}

void LessonProgress::writeProgressFile()
{
    m_saveTimer.stop();
    if (!m_canSave)
        return;
    QJsonArray completedJson;
    for (const auto& [id, partIndices] : getKeyValuePairs(m_completedParts))
        completedJson.append(QJsonObject{
            {"lesson", id}, {"parts", QJsonArray::fromVariantList({partIndices.begin(), partIndices.end()})}});
    QJsonArray attemptsJson;
    for (const auto& [exerciseKey, attempt] : getKeyValuePairs(m_attempts)) {
        attemptsJson.append(QJsonObject{{"lesson", exerciseKey.first},
                                        {"part", exerciseKey.second},
                                        {"draft", bytesToStoredJson(attempt.draft)},
                                        {"passed", bytesToStoredJson(attempt.passingAnswer)},
                                        {"assisted", attempt.isAssisted}});
    }
    const Result<void> writeResult = m_file.write(
        {{"done", completedJson}, {"work", attemptsJson}, {"folders", QJsonArray::fromStringList(m_directories)}});
    m_errorMessage = writeResult ? QString() : writeResult.error().message;
}

} // namespace lockscope
