#include "core/lab/Examples.h"
#include "core/lessons/Course.h"
#include "core/lessons/grading/ExerciseDraft.h"
#include "core/lessons/grading/Submission.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>

namespace lockscope::test {

class TeachingCommandTest : public QObject {
    Q_OBJECT

    static QByteArray loadExample(const QString& name) { return lab::LockExample{name}.loadCode(); }
    static ExerciseDraft makeDoublingExercise()
    {
        return {.solution = {"return 2 * ARGV[1]", {}, {"4"}},
                .testCases = {{.expectedReply = 8}, {.arguments = {"0", "5"}, .expectedReply = 10}},
                .title = "두 배 / Double",
                .taskText = "Double it.",
                .starterCode = "return nil"};
    }

private slots:
    void writeCourseAcceptsSolutionsAndRejectsWrongAnswers()
    {
        const CliResult run = runCli({"check", getSourcePath("resources/lessons/write")});
        QVERIFY2(run.exitCode == 0 && run.stdoutData.endsWith("5 passed, 0 failed.\n"), run.stdoutData);
    }

    void checkReportsCauseOfLessonFailure()
    {
        const QTemporaryDir courseDirectory;
        const QString lessonPath = makeDoublingExercise().writeToCourse(courseDirectory.path()).value();
        VERIFY_ENDS_WITH(lessonPath, "/1-두-배-double");
        QCOMPARE(runCli({"check", courseDirectory.path()}).exitCode, 0);
        QVERIFY(writeFile(lessonPath + "/solution.lua", "return 8"));
        VERIFY_CONTAINS(runCli({"check", lessonPath + "/lesson.json"}).stdoutData,
                        "The solution fails: EVAL returned 8, expected 10.");

        QVERIFY(writeFile(
            lessonPath + "/lesson.json",
            R"({"format": 1, "kind": "race", "title": "T", "intro": "I", "fix": "F", "nodes": ["r"], "outcome": "O", "jobs": 1,
            "steps": [{"who": "C", "send": "INCR counter", "counts": true}], "state": [["GET counter", "1"]], "fixed": {"state": [["GET counter", "2"]]}})"));
        const CliResult run = runCli({"check", courseDirectory.path()});
        QVERIFY2(run.exitCode == 1 && run.stdoutData.contains("ok    Without the fix")
                     && run.stdoutData.contains("GET counter returned \"1\", expected \"2\"."),
                 run.stdoutData);
    }

    void withheldSolutionIsNotWrittenToAnyFile()
    {
        const QTemporaryDir courseDirectory;
        ExerciseDraft exercise = makeDoublingExercise();
        exercise.isSolutionWithheld = true;
        QCOMPARE(QDir(exercise.writeToCourse(courseDirectory.path()).value()).entryList(QDir::Files),
                 QStringList({"lesson.json", "start.lua"}));
        const ScriptStep step =
            std::get<ScriptLesson>(readCourse(courseDirectory.path()).lessons.at(0).content).steps.first();
        QVERIFY(step.isExercise);
        VERIFY_EMPTY(step.solution);
    }

    void gradeReexecutesSubmittedAnswers()
    {
        const QTemporaryDir courseDirectory;
        const QTemporaryDir submissionDirectory;
        QVERIFY(makeDoublingExercise().writeToCourse(courseDirectory.path()));
        const Lesson crashLesson = loadBundledCourses().at(2).lessons.first();
        const Lesson doublingLesson = readCourse(courseDirectory.path()).lessons.first();
        const auto writeSubmission = [&](const QString& name, const QByteArray& lockCode, const QByteArray& command,
                                         bool isAssisted = false) {
            LessonProgress progress(courseDirectory.filePath(QString::number(qHash(name))));
            if (isAssisted)
                progress.markAssisted(crashLesson, 0);
            progress.markPassed(crashLesson, 0, lockCode); // Grading ignores the pass status in the learner's own file.
            progress.setDraft(doublingLesson, 0, command);
            return writeFile(submissionDirectory.filePath(name.mid(1) + ".json"),
                             "\xef\xbb\xbf"
                                 + Submission::fromProgress(name, {crashLesson, doublingLesson}, progress)
                                       .toJson()
                                       .replace('\n', "\r\n"));
        };
        QVERIFY(writeSubmission("=1 민수", loadExample("no-token"), "EVAL 'return ARGV[1] + ARGV[1]' 0 4"));
        QVERIFY(writeSubmission("-2", loadExample("setnx-then-expire"), "EVAL 'while true do end' 0"));
        QVERIFY(writeSubmission("-3", loadExample("standard"), "SHUTDOWN", true));
        QVERIFY(writeSubmission("-4", "function acquire() return os.execute('true') end", {}));

        const CliResult run =
            runCli({"grade", submissionDirectory.path(), "--lessons", courseDirectory.path(), "--json"});
        QCOMPARE(run.exitCode, 0);
        QStringList grades;
        for (const QJsonValue learner : run.parseJson().value("learners").toArray())
            grades.append(learner["grades"][0]["mark"].toString() + u' ' + learner["grades"][1]["mark"].toString());
        QCOMPARE(grades, QStringList({"passed passed", "failed failed", "assisted failed", "failed missing"}));
        const QByteArray csv =
            runCli({"grade", submissionDirectory.path(), "--lessons", courseDirectory.path(), "--csv"}).stdoutData;
        QVERIFY2(csv.contains("'=1 민수") && csv.contains("stuck: "), csv);

        QVERIFY(writeFile(submissionDirectory.filePath("2.json"), "{"));
        const CliResult partialRun = runCli({"grade", submissionDirectory.path()});
        QCOMPARE(partialRun.exitCode, 3);
        QVERIFY2(partialRun.stdoutData.contains("2.json: Line 1") && partialRun.stdoutData.contains("was not graded"),
                 partialRun.stdoutData);
    }

    void gradeFailsAcquireThatDeletesForeignLock()
    {
        const QTemporaryDir directory;
        const Lesson lesson = loadBundledCourses().at(2).lessons.at(1);
        const QByteArray code = loadExample("standard")
                                + "function acquire(key, me) local ok = redis.call('SET', key, me, 'NX', 'EX', 600) "
                                  "if not ok then redis.call('DEL', key) end return ok end";
        QVERIFY(writeFile(directory.filePath("a.json"), Submission{"Ada", {{lesson.getName(), {}, 0, code}}}.toJson()));
        const QJsonValue grade =
            runCli({"grade", directory.path(), "--json"}).parseJson().value("learners")[0]["grades"][0];
        QCOMPARE(grade["mark"], "failed");
        VERIFY_CONTAINS(grade["reason"].toString(), "removed-others-lock: B's acquire removed the lock of A");
    }

    void gradeEscapesControlCharactersInTerminalAndCsv()
    {
        const QTemporaryDir directory;
        const Lesson lesson = loadBundledCourses().at(2).lessons.first();
        const QByteArray code = "function release() end function acquire() error('\\27[3m') end";
        const Submission submission{"민수\x1b[1m\u009b\a",
                                    {{lesson.getName(), {}, 0, code}, {"unknown", "\x1b[2m", 0, "x"}}};
        QVERIFY(writeFile(directory.filePath("\x1b[4m.json"), submission.toJson()));
        for (const QStringList& options : {QStringList(), QStringList{"--csv"}}) {
            const QByteArray output = runCli(QStringList{"grade", directory.path()} + options).stdoutData;
            for (const char* expected : {R"(민수\x1b[1m\xc2\x9b\x07)", R"(\x1b[2m)", R"(\x1b[3m)", R"(\x1b[4m)"})
                VERIFY_CONTAINS(output, expected);
            QCOMPARE(output.count('\x1b'), 0);
        }
    }
};

LOCKSCOPE_TEST(TeachingCommandTest)

} // namespace lockscope::test

#include "TeachingCommandTest.moc"
