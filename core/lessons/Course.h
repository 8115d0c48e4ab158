#pragma once

#include "core/lessons/Lesson.h"

namespace lockscope {

/// The lessons in one directory, sorted by directory name.
struct Course {
    QString directory;
    QString title;
    QList<Lesson> lessons;
    QStringList errorMessages; ///< One per lesson that could not be read.
};

/// `directory` contains either one lesson or one subdirectory per lesson.
Course readCourse(const QString& directory);

/// Returns whether `directory` or one of its direct subdirectories contains a lesson.
bool containsLessons(const QString& directory);

QList<Lesson> collectLessons(const QList<Course>& courses);

/// Returns the four bundled courses: EVAL, races, lock exercises and drills.
QList<Course> loadBundledCourses();

} // namespace lockscope
