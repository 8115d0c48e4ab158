#include "tests/support/Cli.h"
#include "tests/support/TestNode.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QTemporaryDir>

namespace lockscope::test {

class ReplicaRoleTest : public QObject {
    Q_OBJECT

    static QString readRole(const QStringList& targetArguments)
    {
        return runCli(QStringList{"locks", "--json"} + targetArguments)
            .parseJson()
            .value("nodes")[0]["role"]
            .toString();
    }

private slots:
    void replicaInUrlHasReplicaRoleLiveAndInReplay()
    {
        const TestNode master;
        const auto replica = startReplica(master.endpoint());
        QCOMPARE(readRole({master.getUrl()}), "master");
        QCOMPARE(readRole({replica->getUrl()}), "replica");

        const QTemporaryDir directory;
        const QString recordingPath = directory.filePath("replica.lockscope");
        QCOMPARE(runCli({"watch", replica->getUrl(), "--for", "0.1", "--record", recordingPath}).exitCode, 0);
        QCOMPARE(readRole({"--recording", recordingPath}), "replica");

        replica->runCommand({"REPLICAOF", "NO", "ONE"});
        QCOMPARE(readRole({replica->getUrl()}), "master");
    }
};

LOCKSCOPE_TEST(ReplicaRoleTest)

} // namespace lockscope::test

#include "ReplicaRoleTest.moc"
