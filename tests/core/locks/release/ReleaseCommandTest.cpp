#include "core/locks/release/Journal.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/JournalEntries.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>

namespace lockscope::test {

class ReleaseCommandTest : public QObject {
    Q_OBJECT

private slots:
    void returnsDocumentedExitCodeAndOutcome_data()
    {
        QTest::addColumn<QByteArray>("setupCommands");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<int>("keysLeft");
        const auto addRow = [](const char* setupCommands, const char* arguments, int exitCode, const char* outcome,
                               int remainingKeyCount) {
            QTest::addRow("%s: %s", setupCommands, arguments)
                << QByteArray(setupCommands) << arguments << exitCode << outcome << remainingKeyCount;
        };
        addRow("SET lock:a tokA", "--key lock:a --owner tokA --yes", 0, "released", 0);
        addRow("SET 주문:락 가", "--key 주문:락 --owner 가 --yes", 0, "released", 0);
        addRow(R"(SET "lock:\xff" "\x00")", R"(--key "lock:\xff" --owner "\x00" --quoted-input --yes)", 0, "released",
               0);
        addRow("SET lock:a tokA", "--key lock:a --owner tokA", 1, "refused", 1);
        addRow("SET lock:a tokB", "--key lock:a --owner tokA --yes", 1, "owner-changed", 1);
        addRow("HSET lock:c $A -1", "--key lock:c --owner " + threadA + " --yes", 0, "released", 0);
        addRow("PING", "--key lock:a --owner tokA --yes", 0, "absent", 0);
        addRow("SET user:1 Alice", "--key user:1 --owner Alice --yes", 1, "refused", 1);
        addRow("SET user:1 Alice", "--key user:1 --owner Alice --pattern user:* --yes", 0, "released", 0);
        addRow("SET redisson_lock_token:{a} 7", "--key redisson_lock_token:{a} --owner 7 --pattern * --yes", 1,
               "refused", 1);
        addRow("SET lock:a tokA", "--key lock:a --owner tokA --expire 600 --yes", 0, "done", 1);
        addRow("SET lock:a tokA", "--key lock:a --owner tokA --drop-hold --yes", 1, "refused", 1);
        addRow("PING", "--key job --wake --format Redisson --yes", 0, "done", 0);
        addRow("PING", "--key job --wake --yes", 1, "refused", 0);
        addRow("SET lock:a tokA", "--key lock:a --yes", 2, "", 1);
        addRow("SET lock:a tokA", "--key lock:a --owner tokA --expire soon --yes", 2, "", 1);
        addRow("SET lock:a tokA", "--key lock:a --owner tokA --format nosuch --yes", 2, "", 1);
        addRow("SET lock:a tokA", "--key \"lock:a --owner tokA --quoted-input --yes", 2, "", 1);
    }

    void returnsDocumentedExitCodeAndOutcome()
    {
        QFETCH(QByteArray, setupCommands);
        QFETCH(QString, arguments);
        runCommands(m_server, "FLUSHALL\n" + setupCommands);
        const CliResult run =
            runCli(QStringList{"release", m_server.getUrl(), "--json", "--verify", "0"} + arguments.split(u' '));
        QTEST(run.exitCode, "status");
        QTEST(run.parseJson().value("outcome").toString(), "outcome");
        QTEST(int(m_server.runCommand({"DBSIZE"}).integer), "keysLeft");
    }

    void printsPlanAndJournalsNote()
    {
        runCommands(m_server, "HSET order:42 $A 1");
        const QStringList arguments{"release", m_server.getUrl(), "--key",  "order:42",
                                    "--owner", threadA,           "--note", "pod died"};
        const QByteArray planOutput = runCli(arguments).stdoutData;
        VERIFY_CONTAINS(planOutput, "KEYS[1] = \"order:42\"");
        VERIFY_CONTAINS(planOutput, "redis.call('hdel'");
        VERIFY_CONTAINS(planOutput, "work continues");
        QVERIFY(readJournalEntries("order:42")->isEmpty());

        const QJsonObject expectedNode{{"address", m_server.getAddress()}, {"outcome", "released"}, {"woken", true}};
        QCOMPARE(runCli(arguments + QStringList{"--yes", "--json"}).parseJson(),
                 QJsonObject({{"outcome", "released"}, {"nodes", QJsonArray{expectedNode}}}));
        QCOMPARE(readJournalEntries("order:42")->first().note, "pod died");
    }

    void outputIncludesDatabase()
    {
        runCommands(m_server, "SELECT 3\nSET lock:a tokA\nSELECT 0");
        Endpoint endpoint = m_server.endpoint();
        endpoint.database = 3;
        const QStringList arguments{"release", endpoint.toUrlWithPassword(), "--key=lock:a", "--owner=tokA",
                                    "--verify=0"};
        VERIFY_CONTAINS(runCli(arguments).stdoutData, "lock:a (database 3)");
        VERIFY_STARTS_WITH(runCli(arguments + QStringList{"--yes"}).stdoutData, m_server.getAddress().toUtf8() + "/3 ");
        QCOMPARE(runCli(arguments + QStringList{"--json"}).parseJson().value("nodes")[0]["database"], 3);
    }

    void expireAffectsOnlyNodesWithoutTtl()
    {
        TestServer otherServer;
        runCommands(m_server, "SET lock:a tokA");
        runCommands(otherServer, "SET lock:a tokA EX 9000");
        const QStringList arguments{"release",      m_server.getUrl(), otherServer.getUrl(), "--redlock",
                                    "--key=lock:a", "--owner=tokA",    "--expire=600",       "--yes"};
        QCOMPARE(runCli(arguments).exitCode, 0);
        QCOMPARE_GT(m_server.runCommand({"TTL", "lock:a"}).integer, 0);
        QCOMPARE_GT(otherServer.runCommand({"TTL", "lock:a"}).integer, 600);
        QCOMPARE(runCli(arguments).exitCode, 1);
    }

    void unreachableNodeReportsUnknown()
    {
        TestServer stoppedServer;
        stoppedServer.kill();
        runCommands(m_server, "SET lock:a tokA");
        const QStringList arguments{"release", m_server.getUrl(), stoppedServer.getUrl(),
                                    "--key",   "lock:a",          "--owner",
                                    "tokA",    "--yes",           "--json"};
        QCOMPARE(runCli(arguments).exitCode, 2);
        const CliResult run = runCli(arguments + QStringList{"--redlock"});
        QCOMPARE(run.exitCode, 3);
        QCOMPARE(run.parseJson().value("nodes")[0]["outcome"], "released");
        QCOMPARE(run.parseJson().value("nodes")[1]["outcome"], "unknown");
    }

private:
    TestServer m_server;
};

LOCKSCOPE_TEST(ReleaseCommandTest)

} // namespace lockscope::test

#include "ReleaseCommandTest.moc"
