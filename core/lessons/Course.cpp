#include "core/lessons/Course.h"

#include "core/base/Tr.h"
#include "core/lessons/format/LessonFormat.h"

#include <QCollator>
#include <QDir>

namespace lockscope {

Course readCourse(const QString& directory)
{
    const QDir root(directory);
    QStringList names = root.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    QCollator collator(QLocale::English);
    collator.setNumericMode(true);
    std::ranges::sort(names, collator);
    names.prepend(".");

    Course course{.directory = directory, .title = root.dirName()};
    for (const QString& name : std::as_const(names)) {
        const QString path = QDir::cleanPath(root.filePath(name));
        if (!QDir(path).exists(lessonFileName))
            continue;
        if (const Result<Lesson> lesson = readLesson(path))
            course.lessons.append(*lesson);
        else
            course.errorMessages.append(lesson.error().message);
    }
    if (course.lessons.isEmpty() && course.errorMessages.isEmpty())
        course.errorMessages.append(Tr::tr("There is no lesson.json in %1, nor in its subdirectories.").arg(directory));
    return course;
}

bool containsLessons(const QString& directory)
{
    const QDir root(directory);
    const auto isLessonDirectory = [&](const QString& name) { return root.exists(name + u'/' + lessonFileName); };
    return std::ranges::any_of(root.entryList(QDir::Dirs | QDir::NoDotDot), isLessonDirectory);
}

QList<Lesson> collectLessons(const QList<Course>& courses)
{
    QList<Lesson> lessons;
    for (const Course& course : courses)
        lessons += course.lessons;
    return lessons;
}

QList<Course> loadBundledCourses()
{
    const auto loadCourse = [](const QString& name, const QString& title) {
        Course course = readCourse(":/lessons/" + name);
        course.title = title;
        return course;
    };
    return {loadCourse("eval", Tr::tr("Scripts with EVAL")), loadCourse("locks", Tr::tr("Locks, broken and fixed")),
            loadCourse("write", Tr::tr("Write your own lock")), loadCourse("drills", Tr::tr("Drills"))};
}

} // namespace lockscope
