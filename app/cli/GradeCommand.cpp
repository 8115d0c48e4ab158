#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "core/base/Unprintable.h"
#include "core/lessons/Course.h"
#include "core/lessons/grading/Grades.h"

namespace lockscope::cli {
namespace {

void printGrades(const Grades& grades)
{
    QList<QList<Cell>> rows{{{"LEARNER", TextStyle::Bold}, {"PASSED", TextStyle::Bold}}};
    for (qsizetype i = 0; i < grades.exerciseTitles.size(); ++i) {
        printLine(QStringLiteral("%1: %2").arg(QString::number(i + 1), escapeUnprintable(grades.exerciseTitles[i])));
        rows.first().append({QString::number(i + 1), TextStyle::Bold});
    }
    QStringList notes;
    for (const GradedLearner& learner : grades.learners) {
        rows.append({{escapeUnprintable(learner.name)}, {QString::number(learner.countGrades(Grade::Status::Passed))}});
        for (int exerciseNumber = 1; const Grade& exerciseGrade : learner.grades) {
            rows.last().append({exerciseGrade.formatStatus(),
                                std::array{TextStyle::Dim, TextStyle::Green, TextStyle::Yellow, TextStyle::Red}.at(
                                    size_t(exerciseGrade.status))});
            if (!exerciseGrade.failureReason.isEmpty())
                notes.append(QStringLiteral("%1, %2: %3")
                                 .arg(escapeUnprintable(learner.name), QString::number(exerciseNumber),
                                      escapeUnprintable(exerciseGrade.failureReason)));
            ++exerciseNumber;
        }
        for (const QString& errorMessage : learner.errorMessages)
            notes.append(escapeUnprintable(learner.filePath + ": " + errorMessage));
    }
    printLine({});
    printTable(rows);
    if (!notes.isEmpty())
        printLine(u'\n' + notes.join(u'\n'));
}

} // namespace

ExitCode runGradeCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Reruns learners' saved answers on private servers, and prints a table of grades.");
    parser.addPositionalArgument("FOLDER", "A directory with one answer file for each learner.");
    parser.addOption({"lessons", "A directory of your own lessons. May be repeated.", "FOLDER"});
    parser.addOption({"csv", "Print CSV."});
    if (const auto exitCode = parseArguments(parser, arguments))
        return *exitCode;
    if (parser.positionalArguments().size() != 1)
        return reportError(ExitCode::UsageError, "Specify one directory, as in: lockscope-cli grade answers");
    QList<Course> courses = loadBundledCourses();
    for (const QString& directory : parser.values("lessons")) {
        if (const Course& course = courses.emplaceBack(readCourse(directory)); !course.errorMessages.isEmpty())
            return reportError(ExitCode::UsageError, course.errorMessages.first());
    }

    const Result<Grades> grades =
        gradeSubmissions(parser.positionalArguments().first(), collectLessons(courses), {},
                         [](qsizetype completedCount, qsizetype totalCount) {
                             printProgress(QStringLiteral("%1 of %2").arg(completedCount).arg(totalCount));
                         });
    if (!grades)
        return reportError(grades.error().kind == Error::Kind::NotSent ? ExitCode::Unknown : ExitCode::UsageError,
                           grades.error().message);
    if (parser.isSet("csv"))
        printBytes(grades->toCsv());
    else
        parser.isSet("json") ? printJson(grades->toJson()) : printGrades(*grades);
    return std::ranges::all_of(grades->learners, &QStringList::isEmpty, &GradedLearner::errorMessages)
               ? ExitCode::Success
               : ExitCode::Unknown;
}

} // namespace lockscope::cli
