#include "core/base/Files.h"
#include "core/base/Platform.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QJsonArray>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace lockscope::test {

class SystemdUnitTest : public QObject {
    Q_OBJECT

private slots:
    /// Runs ExecStart with the example's TARGET and only the environment variables that the unit sets, which exclude
    /// HOME.
    void exampleUnitLogsInAndRecords()
    {
        const QString unit = readTextFile(getSourcePath("resources/packaging/lockscope-record.service")).value();
        const auto findValue = [&](const QString& name) {
            return QRegularExpression("\\b" + name + "=(.+)").match(unit).captured(1);
        };
        TestServer server;
        server.runPipeline(
            {{"ACL", "SETUSER", "watcher", "on", ">s3cret", "~*", "&*", "+@all"}, {"SET", "lock:a", "worker-1"}});
        const QTemporaryDir stateDirectory;
        QStringList arguments = findValue("ExecStart").split(u' ');
        QCOMPARE(arguments.takeFirst(), "/usr/bin/lockscope-cli");
        arguments.replaceInStrings("${TARGET}", findValue("TARGET").replace("cache.example.test", server.getAddress()));
        arguments.replaceInStrings("${STATE_DIRECTORY}", stateDirectory.path());

        QProcessEnvironment environment;
        environment.insert("LANG", findValue("Environment=LANG"));
        environment.insert("REDISCLI_AUTH", "s3cret");
        environment.insert("XDG_DATA_HOME", stateDirectory.filePath("data"));
        QProcess service;
        platform::killOnParentExit(service);
        service.setProcessEnvironment(environment);
        service.start(getProgramPath("lockscope-cli"), arguments);
        QByteArray output;
        const bool hasListedLock =
            waitUntil([&] { return (output += service.readAllStandardOutput()).contains("lock:a"); });
        QVERIFY2(hasListedLock, service.readAllStandardError().constData());
        service.terminate();
        QVERIFY(waitUntil([&] { return service.state() == QProcess::NotRunning; }, 1min));
        QCOMPARE(service.exitCode(), 0);

        const CliResult replay = runCli({"locks", "--recording", stateDirectory.filePath("locks.lockscope"), "--json"});
        QCOMPARE(replay.parseJson().value("locks")[0]["key"], "lock:a");
    }
};

LOCKSCOPE_TEST(SystemdUnitTest)

} // namespace lockscope::test

#include "SystemdUnitTest.moc"
