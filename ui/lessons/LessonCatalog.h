#pragma once

#include "core/lessons/Course.h"
#include "core/lessons/LessonProgress.h"

#include <QScrollArea>

class QPushButton;

namespace lockscope {

/// Shows each course as a column of lessons with the learner's progress.
class LessonCatalog : public QScrollArea {
    Q_OBJECT

public:
    LessonCatalog();

    void showCourses(const QList<Course>& courses, const LessonProgress& progress);
    /// Moves the keyboard focus to the card of lesson `id`.
    void focusLesson(const QString& id);

signals:
    void lessonSelected(const QString& id);
    void addDirectoryRequested();
    void removalRequested(const QString& directory);

private:
    QWidget* createColumn(const Course& course, const LessonProgress& progress);
    QPushButton* createCard(const Lesson& lesson, int lessonNumber, const LessonProgress& progress);
};

} // namespace lockscope
