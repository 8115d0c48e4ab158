#pragma once

#include "core/base/Files.h"
#include "core/lessons/Lesson.h"

#include <QObject>
#include <QTimer>

namespace lockscope {

/// The learner's code for one exercise: a lock implementation, or an EVAL command in prompt syntax.
struct ExerciseAttempt {
    QByteArray draft;
    QByteArray passingAnswer; ///< The most recent answer that passed.
    bool isAssisted = false;  ///< The solution was shown before any answer had passed.

    /// Returns the answer to submit.
    const QByteArray& getAnswer() const { return passingAnswer.isEmpty() ? draft : passingAnswer; }
};

/// The learner's completed lesson parts, exercise attempts and added course directories. Every change is saved. If the
/// file is corrupt or has a newer version, it is not modified, and progress is kept only in memory.
class LessonProgress : public QObject {
    Q_OBJECT

public:
    explicit LessonProgress(QString path, QObject* parent = nullptr);
    ~LessonProgress() override;

    /// The reason why progress is not being saved, or an empty string.
    const QString& errorMessage() const { return m_errorMessage; }

    bool isCompleted(const Lesson& lesson, int partIndex) const
    {
        return m_completedParts.value(lesson.id).contains(partIndex);
    }
    /// Returns the indices in ascending order.
    QList<int> listRemainingParts(const Lesson& lesson) const;
    void markCompleted(const Lesson& lesson, int partIndex);
    /// Also deletes the exercise attempts.
    void resetProgress();

    ExerciseAttempt getAttempt(const Lesson& lesson, int partIndex) const
    {
        return m_attempts.value({lesson.id, partIndex});
    }
    /// The draft is saved within one second.
    void setDraft(const Lesson& lesson, int partIndex, const QByteArray& draft);
    void markAssisted(const Lesson& lesson, int partIndex);
    void markPassed(const Lesson& lesson, int partIndex, const QByteArray& answer);

    const QStringList& directories() const { return m_directories; }
    void setDirectories(const QStringList& directories);

signals:
    void changed();

private:
    void reloadIfUnmodified();
    Result<void> load();
    void saveAndNotify();
    void writeProgressFile();

    VersionedJsonFile m_file;
    QString m_errorMessage;
    bool m_canSave = true;
    QMap<QString, QList<int>> m_completedParts;
    QMap<std::pair<QString, int>, ExerciseAttempt> m_attempts;
    QStringList m_directories;
    QTimer m_saveTimer;
};

} // namespace lockscope
