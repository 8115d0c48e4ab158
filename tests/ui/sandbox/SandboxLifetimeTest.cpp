#include "tests/support/Assertions.h"
#include "tests/support/Await.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"

#include <QProcess>

#include <csignal>

namespace lockscope::test {

/// Terminates the lockscope process with SIGTERM and SIGKILL, and checks that no server process or directory remains.
class SandboxLifetimeTest : public QObject {
    Q_OBJECT

    static QByteArray readProcFile(const QString& path)
    {
        QFile file("/proc/" + path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    /// Returns the PIDs of the children of `process` that have set their process title. A server sets the title after
    /// reading its configuration.
    static QStringList findServerPids(const QProcess& process)
    {
        QStringList serverPids;
        const QByteArray parentPidLine = "\nPPid:\t" + QByteArray::number(process.processId()) + '\n';
        for (const QString& pid : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
            if (readProcFile(pid + "/status").contains(parentPidLine)
                && readProcFile(pid + "/cmdline").contains(" 127.0.0.1:"))
                serverPids.append(pid);
        }
        return serverPids;
    }

    /// Returns false for a zombie process, whose command line is empty.
    static bool isAlive(const QString& pid) { return !readProcFile(pid + "/cmdline").isEmpty(); }

private slots:
    void exitLeavesNoServersOrDirectories_data()
    {
        QTest::addColumn<int>("signalNumber");
        QTest::newRow("asked to quit") << SIGTERM;
        QTest::newRow("killed") << SIGKILL;
    }

    void exitLeavesNoServersOrDirectories()
    {
        QFETCH(int, signalNumber);
        const QTemporaryDir temporaryDirectory;
        const auto countDirectories = [&] {
            return QDir(temporaryDirectory.path()).entryList({"[Ll]ockscope*"}, QDir::Dirs).size();
        };
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", temporaryDirectory.path());
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start(getProgramPath("lockscope"), {"--sandbox"});

        QStringList serverPids;
        QVERIFY(waitUntil([&] {
            serverPids = findServerPids(process);
            return serverPids.size() == 5;
        }));
        const auto runCliProcess = [&] {
            QProcess cliProcess;
            cliProcess.setProcessEnvironment(environment);
            cliProcess.start(getProgramPath("lockscope-cli"), {"--version"});
            return cliProcess.waitForFinished();
        };
        QVERIFY(runCliProcess());
        QCOMPARE(countDirectories(), 5);

        ::kill(pid_t(process.processId()), signalNumber);
        TRY_COMPARE(process.state(), QProcess::NotRunning);
        QVERIFY(waitUntil([&] { return std::ranges::none_of(serverPids, isAlive); }));
        if (signalNumber != SIGKILL) {
            QCOMPARE(process.exitStatus(), QProcess::NormalExit);
            QCOMPARE(process.exitCode(), 0);
        } else {
            QVERIFY(runCliProcess());
        }
        QCOMPARE(countDirectories(), 0);
    }
};

LOCKSCOPE_TEST(SandboxLifetimeTest)

} // namespace lockscope::test

#include "SandboxLifetimeTest.moc"
