#include "core/lessons/Course.h"
#include "core/lessons/LessonProgress.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestRunner.h"

#include <QRegularExpression>

namespace lockscope::test {

class LessonFilesTest : public QObject {
    Q_OBJECT

    static void createFile(const QString& path, const QByteArray& contents)
    {
        QDir().mkpath(QFileInfo(path).path());
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(contents);
    }

    static QByteArray makeScriptLessonJson(const QByteArray& step)
    {
        return "{\"format\": 1, \"kind\": \"script\", \"title\": \"T\", \"intro\": \"I\",\n\"steps\": [{\"text\": "
               "\"a\", \"why\": \"b\", "
               + step + "}]}";
    }

    static QByteArray makeRaceLessonJson(const QByteArray& step)
    {
        return "{\"format\": 1, \"kind\": \"race\", \"title\": \"T\", \"intro\": \"I\", \"fix\": \"F\", \"nodes\": "
               "[\"r\"], \"jobs\": 0, \"outcome\": \"O\", \"steps\": [{"
               + step + "}]}";
    }

private slots:
    void everyBundledTextHasKoreanTranslation()
    {
        const QRegularExpression codeOnlyPattern("^`[^`]+`$");
        const QRegularExpression hangulPattern("\\p{Hangul}");
        QList<qsizetype> lessonCounts;
        for (const Course& course : loadBundledCourses()) {
            lessonCounts.append(course.lessons.size());
            for (const Lesson& lesson : course.lessons) {
                for (const LocalizedText& text : lesson.allTexts) {
                    const QString englishText = text.translations.value("en");
                    QVERIFY(!englishText.isEmpty());
                    QVERIFY2(englishText.contains(codeOnlyPattern)
                                 || text.translations.value("ko").contains(hangulPattern),
                             qPrintable(lesson.id + ": " + englishText));
                }
            }
        }
        QCOMPARE(lessonCounts, QList<qsizetype>({7, 9, 5, 1}));
    }

    void localizedTextUsesDefaultLocale()
    {
        const auto localeGuard = qScopeGuard([previousLocale = QLocale()] { QLocale::setDefault(previousLocale); });
        const LocalizedText text{{{"en", "lock"}, {"ko", "락"}, {"de", "Sperre"}}};
        QLocale::setDefault(QLocale("ko_KR"));
        QCOMPARE(text.toString(), "락");
        QLocale::setDefault(QLocale("fr_FR"));
        QCOMPARE(text.toString(), "lock");
        QCOMPARE((LocalizedText{{{"ko", "락"}}}.toString()), "락");
    }

    void courseReaderAcceptsBomAndCrlf()
    {
        const QTemporaryDir directory;
        const QByteArray json = makeScriptLessonJson("\"command\": \" eval  @a.lua 0 \"").replace("\n", "\r\n");
        for (const QString name : {"10 last", "2 first"}) {
            createFile(directory.filePath(name + "/lesson.json"), "\xef\xbb\xbf" + json);
            createFile(directory.filePath(name + "/a.lua"), "\xef\xbb\xbfreturn 1\r\n");
        }
        createFile(directory.filePath("3 broken/lesson.json"), "{");
        const Course course = readCourse(directory.path());
        QCOMPARE(course.errorMessages.size(), 1);
        QCOMPARE(course.lessons.size(), 2);
        VERIFY_ENDS_WITH(course.lessons[0].id, "2 first");
        QCOMPARE(std::get<ScriptLesson>(course.lessons[0].content).steps[0].command,
                 Command({"eval", "return 1\n", "0"}));
    }

    void invalidLessonReportsFileAndCause_data()
    {
        QTest::addColumn<QByteArray>("json");
        QTest::addColumn<QString>("expectedError");
        const QByteArray command = "\"command\": \"EVAL x 0\", ";
        QTest::newRow("syntax") << makeScriptLessonJson("oops") << "Line 2";
        QTest::newRow("empty") << QByteArray() << "Line 1";
        QTest::newRow("encoding") << QByteArray("\xff\xfe{") << "not UTF-8";
        QTest::newRow("large") << QByteArray(2'000'000, ' ') << "larger than 1 MiB";
        QTest::newRow("newer") << QByteArray("{\"format\": 2}") << "newer Lockscope";
        QTest::newRow("misspelt") << makeScriptLessonJson(command + "\"replay\": 1")
                                  << "steps[1].replay: Unknown field";
        QTest::newRow("no script") << makeScriptLessonJson("\"command\": \"EVAL @b.lua 0\"") << "b.lua does not exist";
        QTest::newRow("not eval") << makeScriptLessonJson("\"command\": \"GET a\"") << "must be an EVAL";
        QTest::newRow("no cases") << makeScriptLessonJson(command + "\"solution\": \"EVAL y 0\"") << "steps[1].cases";
        QTest::newRow("answer") << makeScriptLessonJson(
            command + "\"question\": {\"text\": \"q\", \"choices\": [\"a\"], \"answer\": 0}")
                                << "question.answer: The value must be an integer from 1 to 1";
        QTest::newRow("node") << makeRaceLessonJson("\"send\": \"PING\", \"to\": \"x\"")
                              << "\"x\" is not one of the nodes";
        QTest::newRow("client") << makeRaceLessonJson("\"who\": \"D\"") << "steps[1].who";
        QTest::newRow("action") << makeRaceLessonJson("\"fixed\": {\"do\": \"jump\"}") << "\"jump\" is none of";
        QTest::newRow("no lock") << makeRaceLessonJson("\"who\": \"a\", \"do\": \"lock\"") << "has a missing or extra";
    }

    void invalidLessonReportsFileAndCause()
    {
        QFETCH(QByteArray, json);
        QFETCH(QString, expectedError);
        const QTemporaryDir directory;
        createFile(directory.filePath("lesson.json"), json);
        const Course course = readCourse(directory.path());
        VERIFY_EMPTY(course.lessons);
        QVERIFY2(course.errorMessages.first().contains(expectedError), qPrintable(course.errorMessages.first()));
        VERIFY_STARTS_WITH(course.errorMessages.first(), directory.filePath("lesson.json"));
    }

    void progressPersistsAcrossInstances()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("new/lessons.json");
        const Lesson lesson = loadBundledCourses().at(1).lessons.first();
        LessonProgress(path).markCompleted(lesson, 0);
        LessonProgress(path).setDirectories({"/a", "/a"});
        QCOMPARE(LessonProgress(path).listRemainingParts(lesson), QList<int>{1});
        LessonProgress(path).resetProgress();
        QCOMPARE(LessonProgress(path).listRemainingParts(lesson).size(), 2);
        QCOMPARE(LessonProgress(path).directories(), QStringList{"/a"});
    }

    void unreadableProgressFileIsNotOverwritten()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("lessons.json");
        const Lesson lesson = loadBundledCourses().at(1).lessons.first();
        for (const QByteArray contents : {"{\"version\": 1, \"do", "{\"version\": 1}", "{\"version\": 2}"}) {
            createFile(path, contents);
            LessonProgress progress(path);
            progress.markCompleted(lesson, 0);
            QVERIFY(progress.isCompleted(lesson, 0));
            VERIFY_CONTAINS(progress.errorMessage(), path);
            QCOMPARE(QFileInfo(path).size(), contents.size());
        }
    }
};

LOCKSCOPE_TEST(LessonFilesTest)

} // namespace lockscope::test

#include "LessonFilesTest.moc"
