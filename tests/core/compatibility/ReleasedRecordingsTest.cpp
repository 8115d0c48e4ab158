#include "tests/core/compatibility/CompatibilityHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

/// Each line of NAME.jsonl has the arguments for a replay of NAME.lockscope, and the exit code and output of the
/// release that recorded it.
class ReleasedRecordingsTest : public QObject {
    Q_OBJECT

    static QByteArray readContents(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void replayMatchesReleasedOutput_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QJsonObject>("expected");
        const QDir directory(getReleasedPath("recordings", lastVersion1Release));
        const QFileInfoList recordings = directory.entryInfoList({"*.lockscope"});
        QCOMPARE(recordings.size(), 7);
        for (const QFileInfo& recording : recordings) {
            for (const QJsonValue line :
                 parseJsonLines(readContents(directory.filePath(recording.baseName() + ".jsonl")))) {
                QJsonObject expected = line.toObject();
                QStringList arguments = expected.take("arguments").toVariant().toStringList();
                // Since 0.2.0, --check exits with 3 for a possible lock that never expires. This recording contains
                // one.
                if (recording.baseName() == "restart" && arguments.contains("--check") && expected["status"] == 1)
                    expected["status"] = 3;
                QTestData& row = QTest::newRow(qPrintable(recording.baseName() + ": " + arguments.join(u' ')));
                arguments << "--recording" << recording.filePath() << "--formats"
                          << getReleasedPath("formats", lastVersion1Release);
                row << arguments << expected;
            }
        }
    }

    void replayMatchesReleasedOutput()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QJsonObject, expected);
        CliResult run = runCli(arguments);
        run.stdoutData.replace(", 1 without a TTL may be stuck", ""); // The summary has this part since 0.2.0.
        const CompatibilityTolerance tolerance{.variableFields = {"message", "limitations", "problems", "error"}};
        QCOMPARE(tolerance.findFirstMismatch(
                     expected, QJsonObject{{"status", run.exitCode}, {"output", parseJsonLines(run.stdoutData)}}),
                 "");
    }

    void replayWithoutFormatFileIsIncomplete()
    {
        for (const char* command : {"locks", "watch"}) {
            const CliResult run = runCli({command, "--json", "--recording",
                                          getReleasedPath("recordings/team-format.lockscope", lastVersion1Release)});
            QCOMPARE(run.exitCode, 3);
            VERIFY_CONTAINS(run.stderrData, "--formats");
        }
    }

    /// The isolation ensures that a change to the inspector's types cannot affect how version 1 is decoded.
    void version1DirectoryIsIsolated()
    {
        QStringList forbiddenIncludes;
        static const QRegularExpression includePattern("#include \"(.*)\"");
        for (QDirIterator files(getSourcePath("core"), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            for (const auto& match : includePattern.globalMatch(QString::fromUtf8(readContents(path)))) {
                if (path.contains("core/locks/record/v1/") != match.captured(1).startsWith("core/locks/record/v1/"))
                    forbiddenIncludes += files.fileName() + ": " + match.captured(1);
            }
        }
        forbiddenIncludes.sort();
        QCOMPARE(forbiddenIncludes, QStringList({"Serialization.cpp: core/locks/record/v1/ShapeConverter.h",
                                                 "ShapeConverter.cpp: core/locks/record/format/Wire.h"}));
    }
};

LOCKSCOPE_TEST(ReleasedRecordingsTest)

} // namespace lockscope::test

#include "ReleasedRecordingsTest.moc"
