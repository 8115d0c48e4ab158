#include "core/base/Files.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/InspectorFixture.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

#include <QDateTime>
#include <QJsonArray>
#include <QTemporaryDir>

namespace lockscope::test {

/// Tests locks that have no TTL by design: locks that store a deadline in their value, and locks that never expire.
class WithoutTtlTest : public QObject {
    Q_OBJECT

    static QByteArray formatEpochMs(Millis offset)
    {
        return QByteArray::number(QDateTime::currentMSecsSinceEpoch() + qint64(offset.count()));
    }

    static QStringList listFindingIds(const QJsonValue& lock)
    {
        QStringList ids;
        for (const QJsonValue finding : lock["findings"].toArray())
            ids += finding["id"].toString();
        return ids;
    }

    CliResult runCheck(const QStringList& options = {}) const
    {
        return runCli(QStringList{"locks", m_server.getUrl(), "--check", "--json"} + options);
    }

    QByteArray readMetrics() const
    {
        const QTemporaryDir directory;
        runCli({"watch", m_server.getUrl(), "--for", "0.1", "--metrics", directory.filePath("locks.prom")});
        return readTextFile(directory.filePath("locks.prom")).value();
    }

    TestServer m_server;

private slots:
    void init() { m_server.runCommand({"FLUSHALL"}); }

    void futureDeadlineIsReportedAsTtl()
    {
        m_server.runCommand({"SETNX", "RedisMutex:Order:7", formatEpochMs(10min).chopped(3) + ".4312"});
        const CliResult run = runCheck();
        const QJsonValue lock = run.parseJson().value("locks")[0];
        QCOMPARE(listFindingIds(lock), QStringList());
        QCOMPARE_GT(lock["ttl_ms"].toInteger(), 300'000);
        QCOMPARE_LE(lock["ttl_ms"].toInteger(), 601'000);
        QCOMPARE(run.exitCode, 0);
    }

    void pastDeadlineRaisesWarning()
    {
        m_server.runCommand({"SETNX", "lock:sku:2", formatEpochMs(-24h)});
        const CliResult run = runCheck();
        const QJsonValue lock = run.parseJson().value("locks")[0];
        QCOMPARE(listFindingIds(lock), QStringList{"past-deadline"});
        QCOMPARE(lock["findings"][0]["severity"].toString(), "warning");
        QCOMPARE(run.exitCode, 1);
        VERIFY_CONTAINS(runCli({"locks", m_server.getUrl()}).stdoutData, "  past deadline  ");
    }

    void farFutureTimestampRaisesNoExpiry()
    {
        m_server.runCommand({"SETNX", "lock:sku:2", "7345110982"});
        QCOMPARE(listFindingIds(runCheck().parseJson().value("locks")[0]), QStringList{"no-expiry"});
    }

    void deadlineExpiryRaisesOnlyPastDeadline()
    {
        InspectorFixture fixture(m_server);
        m_server.runCommand({"SETNX", "lock:sku:2", formatEpochMs(3s)});
        QVERIFY(waitUntil(
            [&] { return fixture.findRecord("lock:sku:2") && !fixture.getFindingIds("lock:sku:2").isEmpty(); }));
        QCOMPARE(fixture.getFindingIds("lock:sku:2"), QByteArrayList{"past-deadline"});
        QCOMPARE(fixture.getEvents(Event::Kind::Renewed).size(), 0);
        QCOMPARE(fixture.getEvents(Event::Kind::LeaseChanged).size(), 0);

        m_server.runCommand({"GETSET", "lock:sku:2", formatEpochMs(10min)});
        QVERIFY(waitUntil([&] { return !fixture.getFindingIds("lock:sku:2").contains("past-deadline"); }));
        QCOMPARE(fixture.getEvents(Event::Kind::OwnerChanged).size(), 1);
    }

    void persistRaisesTtlLostDespiteDeadlineInValue()
    {
        m_server.runCommand({"SET", "lock:sku:2", formatEpochMs(10min), "EX", "600"});
        InspectorFixture fixture(m_server);
        QVERIFY(waitUntil([&] { return fixture.findRecord("lock:sku:2") != nullptr; }));
        m_server.runCommand({"PERSIST", "lock:sku:2"});
        TRY_VERIFY_CONTAINS(fixture.getFindingIds("lock:sku:2"), "ttl-lost");
    }

    void unknownLockAgeMakesCheckIncomplete()
    {
        const QByteArray zeroSeries = R"(lockscope_findings{finding="no-expiry",muted="false"} 0)";
        VERIFY_CONTAINS(readMetrics(), zeroSeries);
        runCommands(m_server, "HSET huey.results.shop shop.lock.backup 1");
        const CliResult run = runCheck();
        QCOMPARE(run.parseJson().value("locks")[0]["format"].toString(), "huey");
        QCOMPARE(listFindingIds(run.parseJson().value("locks")[0]), QStringList());
        QCOMPARE(run.parseJson().value("locks")[0]["age_unknown"].toBool(), true);
        VERIFY_CONTAINS(run.stderrData, "whose age is unknown: huey.results.shop.");
        QCOMPARE(run.exitCode, 3);
        QCOMPARE(readMetrics().count(zeroSeries), 0);
        QCOMPARE(runCheck({"--mute", "no-expiry=huey.*"}).exitCode, 0);

        const CliResult listRun = runCli({"locks", m_server.getUrl()});
        VERIFY_CONTAINS(listRun.stdoutData, "age unknown");
        QCOMPARE(listRun.exitCode, 0);
        VERIFY_CONTAINS(runCli({"report", m_server.getUrl(), "--key", "huey.results.shop"}).stdoutData, "age unknown");
    }

    void unclassifiedLockOmitsZeroMetric()
    {
        runCommands(m_server, "SET sync-crm 0f8fad5bd9cb469fa16570867728950e");
        const QByteArray metrics = readMetrics();
        VERIFY_CONTAINS(metrics, R"(finding="ttl-lost",muted="false"} 0)");
        QCOMPARE(metrics.count(R"(finding="no-expiry",muted="false")"), 0);
    }
};

LOCKSCOPE_TEST(WithoutTtlTest)

} // namespace lockscope::test

#include "WithoutTtlTest.moc"
