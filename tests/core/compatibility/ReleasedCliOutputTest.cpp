#include "core/base/Files.h"
#include "tests/core/compatibility/CompatibilityHelpers.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestNode.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

/// Runs the current lockscope-cli on the test cases of a released version, and expects the same exit code and every
/// field of the stored output. If LOCKSCOPE_RECORD is the path of a released lockscope-cli, runs that program instead
/// and stores its output.
class ReleasedCliOutputTest : public QObject {
    Q_OBJECT

    const CompatibilityTolerance m_tolerance{
        .variableFields = {"message", "limitations", "problems", "error", "time", "ttl_ms", "held_ms"},
        .extensibleArrays = {"output", "steps"}};
    const QString m_releasedProgramPath = qEnvironmentVariable("LOCKSCOPE_RECORD");
    const QJsonObject m_testCases = readJson("questions.json");
    QJsonObject m_expectedResults = readJson("answers.json");
    std::array<TestServer, 3> m_servers;
    const QString m_closedAddress = "127.0.0.1:" + QString::number(findUnusedPort());

    static QJsonObject readJson(const QString& name)
    {
        QFile file(getReleasedPath(name));
        return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
    }

    static QByteArray joinLines(const QJsonValue& list) { return list.toVariant().toStringList().join(u'\n').toUtf8(); }

    /// Returns the command-line arguments of `testCase`. "$1" to "$3" become the URLs of the servers, and "$0" the URL
    /// of a closed port.
    QStringList buildArguments(const QJsonValue& testCase, const QString& user) const
    {
        QStringList arguments = testCase["arguments"].toString().split(u' ');
        arguments.replaceInStrings("$A", threadA).replaceInStrings("$B", threadB);
        arguments.replaceInStrings("$0", "redis://" + m_closedAddress);
        for (int serverNumber = 1; const TestServer& server : m_servers) {
            const QString url =
                user == "default" ? server.getUrl() : "redis://" + user + ":PASSWORD@" + server.getAddress();
            arguments.replaceInStrings(u'$' + QString::number(serverNumber++), url);
        }
        return arguments << "--json";
    }

    QJsonArray normalizeOutput(const QByteArray& output) const
    {
        QString text = QString::fromUtf8(output);
        const auto replaceAddress = [&text](const QString& address, int serverNumber) {
            text.replace(QRegularExpression(QRegularExpression::escape(address) + "\\b"),
                         u'$' + QString::number(serverNumber));
        };
        replaceAddress(m_closedAddress, 0);
        for (int serverNumber = 1; const TestServer& server : m_servers)
            replaceAddress(server.getAddress(), serverNumber++);
        return parseJsonLines(text.toUtf8());
    }

    QJsonObject runTestCase(const QJsonValue& testCase, const QString& user)
    {
        for (int index = 0; TestServer& server : m_servers) {
            runCommands(server,
                        "FLUSHALL\nACL DELUSER " + joinLines(m_testCases["users"].toObject().keys().join(u' ')));
            const bool isRedis6 = server.runCommand({"INFO"}).bytes.contains("redis_version:6");
            runCommands(server,
                        joinLines(m_testCases["users"][user]).replace(" +spublish", isRedis6 ? "" : " +spublish"));
            runCommands(server, joinLines(testCase["servers"][index++]));
        }

        QProcess cli;
        cli.start(m_releasedProgramPath.isEmpty() ? getProgramPath("lockscope-cli") : m_releasedProgramPath,
                  buildArguments(testCase, user));
        cli.write(testCase["input"].toString().toUtf8());
        cli.closeWriteChannel();
        QByteArray output;
        qsizetype searchOffset = 0;
        for (const QJsonValue step : testCase["meanwhile"].toArray()) {
            runCommands(m_servers.front(), step["do"].toString().toUtf8());
            const QByteArray event = "\"event\":\"" + step["until"].toString().toUtf8() + '"';
            if (!waitUntil([&] { return (output += cli.readAllStandardOutput()).indexOf(event, searchOffset) >= 0; }))
                break;
            searchOffset = output.indexOf(event, searchOffset) + event.size();
        }
        if (testCase["meanwhile"].isArray())
            cli.terminate();
        const bool hasExited = waitUntil([&] { return cli.state() == QProcess::NotRunning; }, 2min);
        return {{"status", hasExited && cli.exitStatus() == QProcess::NormalExit ? cli.exitCode() : -1},
                {"output", normalizeOutput(output + cli.readAllStandardOutput())}};
    }

private slots:
    void outputMatchesReleasedVersion_data()
    {
        QTest::addColumn<QJsonValue>("testCase");
        QTest::addColumn<QString>("user");
        for (const QJsonValue testCase : m_testCases["questions"].toArray()) {
            for (const QJsonValue user : testCase["users"].toArray({"default"})) {
                QTest::newRow(qPrintable(testCase["name"].toString() + ", as " + user.toString()))
                    << testCase << user.toString();
            }
        }
    }

    void outputMatchesReleasedVersion()
    {
        QFETCH(QJsonValue, testCase);
        QFETCH(QString, user);
        const QJsonObject result = runTestCase(testCase, user);
        if (!m_releasedProgramPath.isEmpty()) {
            m_expectedResults[QTest::currentDataTag()] = result;
            QVERIFY(writeFile(getReleasedPath("answers.json"), QJsonDocument(m_expectedResults).toJson()));
        }
        const QString mismatch =
            m_tolerance.findFirstMismatch(m_expectedResults.value(QTest::currentDataTag()), result);
        QVERIFY2(mismatch.isEmpty(), qPrintable(mismatch));
    }

    void toleranceAllowsOnlyAdditions_data()
    {
        QTest::addColumn<QString>("currentJson");
        QTest::addColumn<bool>("isAllowed");
        const auto addRow = [](const char* name, const char* json) -> QTestData& {
            return QTest::newRow(name) << QString(json).replace(u'\'', u'"');
        };
        addRow("more", "{'locks': [1], 'steps': [0, 1, 5, 2], 'ttl_ms': 8, 'new': 1}") << true;
        addRow("a field fewer", "{'locks': [1], 'steps': [1, 2]}") << false;
        addRow("another type", "{'locks': [1], 'steps': [1, 2], 'ttl_ms': null}") << false;
        addRow("another value", "{'locks': [2], 'steps': [1, 2], 'ttl_ms': 9}") << false;
        addRow("a lock more", "{'locks': [1, 2], 'steps': [1, 2], 'ttl_ms': 9}") << false;
        addRow("another order", "{'locks': [1], 'steps': [2, 1, 0], 'ttl_ms': 9}") << false;
    }

    void toleranceAllowsOnlyAdditions()
    {
        QFETCH(QString, currentJson);
        const QJsonObject releasedJson{{"locks", QJsonArray{1}}, {"steps", QJsonArray{1, 2}}, {"ttl_ms", 9}};
        QTEST(m_tolerance.findFirstMismatch(releasedJson, parseJsonLines(currentJson.toUtf8()).first()).isEmpty(),
              "isAllowed");
    }
};

LOCKSCOPE_TEST(ReleasedCliOutputTest)

} // namespace lockscope::test

#include "ReleasedCliOutputTest.moc"
