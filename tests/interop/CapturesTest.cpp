#include "core/base/Bytes.h"
#include "core/base/Platform.h"
#include "core/locks/trace/FileTraceSession.h"
#include "tests/interop/Libraries.h"
#include "tests/interop/LibraryClient.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/MonitorCaptureBuilder.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryFile>

namespace lockscope::test {

/// Tests `trace --file` with only the output of `redis-cli monitor`, captured while a real library acquired and
/// released a lock.
class CapturesTest : public QObject {
    Q_OBJECT

    static void addLibraryRow(const LibraryTestCase& library, const QByteArrayList& keys, int holdCount = 1)
    {
        QTest::addRow("%s %s", qPrintable(library.driver), library.kind.constData())
            << library.driver << library.kind + ' ' + library.lockName << library.pattern << library.formatId << keys
            << holdCount;
    }

    /// If `holdCount` is 2, a second client fails to acquire the lock, and acquires it after the first client releases
    /// it.
    static void captureLockCycle(const QString& driver, const QByteArray& lockArguments, const QByteArrayList& keys,
                                 int holdCount, QByteArray& capture)
    {
        TestServer server;
        QProcess monitor;
        platform::killOnParentExit(monitor);
        monitor.start("redis-cli", {"--no-auth-warning", "-p", QString::number(server.endpoint().port), "-a",
                                    server.endpoint().password, "monitor"});
        const auto monitorGuard = qScopeGuard([&] {
            monitor.kill();
            monitor.waitForFinished();
        });
        const auto waitForMonitorOutput = [&](const char* text) {
            return waitUntil([&] { return (capture += monitor.readAllStandardOutput()).contains(text); }, 90s);
        };
        QVERIFY(waitForMonitorOutput("OK\n"));

        LibraryClient client(driver, {server.endpoint()});
        const QByteArray response = client.sendRequest("lock " + lockArguments);
        QVERIFY2(response.startsWith("locked "), response.constData());
        QVERIFY(waitUntil([&] { return server.runCommand(Command{"EXISTS"} + keys).integer == keys.size(); }, 90s));
        std::optional<LibraryClient> competingClient;
        if (holdCount == 2) {
            server.runCommand({"ECHO", "a rival"});
            competingClient.emplace(driver, QList{server.endpoint()});
            competingClient->sendLine("lock " + lockArguments);
            // More than 3 occurrences of the key prove a failed attempt, and not only a script load.
            const auto isRefused = [&] {
                const qsizetype markerIndex = (capture += monitor.readAllStandardOutput()).indexOf("a rival");
                return markerIndex >= 0 && capture.sliced(markerIndex).count(keys.first()) > 3;
            };
            QVERIFY(waitUntil(isRefused, 90s));
        }
        QCOMPARE(client.sendRequest("unlock " + lockArguments), "unlocked");
        if (competingClient) {
            VERIFY_STARTS_WITH(competingClient->readResponse(), "locked ");
            QCOMPARE(competingClient->sendRequest("unlock " + lockArguments), "unlocked");
        }
        server.runCommand({"ECHO", "the end"});
        QVERIFY(waitForMonitorOutput("\"the end\"\n"));
    }

private slots:
    void traceReportsKeyAndFormat_data()
    {
        QTest::addColumn<QString>("driver");
        QTest::addColumn<QByteArray>("lockArguments");
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("format");
        QTest::addColumn<QByteArrayList>("keys");
        QTest::addColumn<int>("holdCount");
        for (const LibraryTestCase& library : getLibraryTestCases()) {
            // These queues have one job, which is complete when the first client unlocks.
            const bool hasSingleJob = library.formatId.startsWith("bull") || library.formatId == "asynq";
            if (!library.key.isEmpty())
                addLibraryRow(library, {library.key}, hasSingleJob ? 1 : 2);
        }
        for (const QByteArray kind : {"rueidislock", "valkeylock"})
            addLibraryRow({"go", kind, "job", kind}, {kind + ":0:job", kind + ":1:job", kind + ":2:job"});
        for (const char* driver : {"redisson3", "redisson4"}) {
            addLibraryRow({driver, "semaphore", "parking", "redisson-plain-semaphore"}, {"parking"});
            addLibraryRow({driver, "latch", "ready", "redisson-latch"}, {"ready"});
            addLibraryRow({driver, "multi", "account", "redisson"}, {"account:1", "account:2"});
            addLibraryRow({driver, "group", "stock", "redisson-group"}, {"stock"});
        }
    }

    void traceReportsKeyAndFormat()
    {
        QFETCH(QString, driver);
        QFETCH(QByteArray, lockArguments);
        QFETCH(QString, pattern);
        QFETCH(QString, format);
        QFETCH(QByteArrayList, keys);
        QFETCH(int, holdCount);
        QByteArray capture;
        captureLockCycle(driver, lockArguments, keys, holdCount, capture);
        if (QTest::currentTestFailed())
            return;

        QStringList arguments{"trace", "--file", "-", "--json", "--show-secrets"};
        if (!pattern.isEmpty())
            arguments += {"--pattern", pattern};
        const QJsonObject traceJson = runCli(arguments, capture).parseJson();
        QByteArrayList tracedKeys;
        for (const auto& entry : traceJson["locks"].toArray()) {
            const QJsonObject lockJson = entry.toObject();
            tracedKeys += bytesFromJson(lockJson["key"]);
            QCOMPARE(lockJson["format"].toString(), format);
            QCOMPARE(lockJson["acquisitions"].toInt(), holdCount);
            QCOMPARE(lockJson["holders"].toArray(), QJsonArray());
            QVERIFY2(lockJson["hold_ms"]["max"].isDouble(), "The release was not seen");
        }
        std::ranges::sort(tracedKeys);
        QCOMPARE(tracedKeys, keys);
        QVERIFY2(traceJson["findings"].toArray().isEmpty(), QJsonDocument(traceJson).toJson());
    }

    /// Dramatiq releases by writing 0, which only a lock rule distinguishes from data.
    void traceTracksDramatiqWithLockRule()
    {
        QByteArray capture;
        captureLockCycle("frameworks", "dramatiq exports", {"exports"}, 2, capture);
        QTemporaryFile file;
        QVERIFY(file.open());
        QCOMPARE_GT(file.write(capture), 0);
        QVERIFY(file.flush());
        trace::FileTraceSession traceSession(file.fileName(), {.locks = {{"exports", "dramatiq"}}});
        QVERIFY(waitUntil([&] { return traceSession.stage() == trace::TraceSession::Stage::Ended; }, 90s));
        const trace::TraceResult result = *traceSession.result();
        QCOMPARE(getLockResult(result, "exports").format, "dramatiq");
        QCOMPARE(result.spans.size(), 2);
        for (const trace::TimelineSpan& span : result.spans)
            QCOMPARE(span.request.endReason, trace::LockRequest::EndReason::Released);
    }
};

LOCKSCOPE_TEST(CapturesTest)

} // namespace lockscope::test

#include "CapturesTest.moc"
