#include "core/demo/Worker.h"
#include "tests/bench/BusyWindow.h"
#include "tests/support/Assertions.h"
#include "tests/support/InspectorFixture.h"
#include "tests/support/TestRunner.h"

#include <QDir>

#include <array>

namespace lockscope::test {

/// Each function runs for LOCKSCOPE_SOAK_MINUTES, by default ten minutes. ./dev soak runs each function in a separate
/// process.
class Soaks : public QObject {
    Q_OBJECT

    const Millis m_duration = 1min * qEnvironmentVariable("LOCKSCOPE_SOAK_MINUTES", "10").toInt();

    static void startContendingWorkers(const QList<Endpoint>& endpoints, QObject* parent)
    {
        for (int clientIndex = 0; clientIndex < 3; ++clientIndex) {
            const MasterConnections masters = connectToMasters(endpoints, parent);
            new Worker(masters,
                       {.lock = {.key = "lock:quick", .lease = 5s}, .workDuration = 40ms, .idleDuration = 60ms},
                       parent);
            new Worker(masters,
                       {.lock = {.key = "lock:renewed", .lease = 3s}, .workDuration = 5s, .idleDuration = 200ms},
                       parent);
            WorkerConfig nestedConfig = makeRedissonConfig("order:nested", 6s, 700ms);
            nestedConfig.reentrancyDepth = 3;
            new Worker(masters, nestedConfig, parent);
        }
    }

    static void reportFindings(const QString& label, const InspectorFixture& fixture)
    {
        reportMeasurement(label + ": acquisitions seen",
                          double(fixture.getEvents(Event::Kind::Acquired).size()
                                 + fixture.getEvents(Event::Kind::OwnerChanged).size()),
                          "");
        reportMeasurement("  renewals seen", double(fixture.getEvents(Event::Kind::Renewed).size()), "");
        const QList<Event> findings = fixture.getEvents(Event::Kind::Finding);
        for (const Event& finding : findings)
            qWarning() << finding.toDateTime() << finding.lock.key << finding.code;
        reportAtMost("  findings", double(findings.size()), 0, "");
    }

private slots:
    void soakHealthyTraffic()
    {
        const std::array servers{TestServer(), TestServer(), TestServer(), TestServer(), TestServer()};
        Profile redlockProfile{.isRedlock = true};
        for (const TestServer& server : servers)
            redlockProfile.endpoints.append(server.endpoint());
        const TestServer singleServer;
        const TestServer polledServer({"rename-command CLIENT \"\""});
        const TestServer redissonServer;
        const std::array fixtures{InspectorFixture(redlockProfile), InspectorFixture(singleServer),
                                  InspectorFixture(polledServer), InspectorFixture(redissonServer)};

        QObject workerParent;
        for (const QList<Endpoint>& endpoints :
             {redlockProfile.endpoints, {singleServer.endpoint()}, {polledServer.endpoint()}})
            startContendingWorkers(endpoints, &workerParent);
        QProcess redissonProcess;
        qputenv("REDIS_URLS", redissonServer.getUrl().toUtf8());
        redissonProcess.start(QDir(qEnvironmentVariable("LOCKSCOPE_INTEROP_DIR")).filePath("bin/redisson4"),
                              {"traffic", QString::number(m_duration / 1s)});
        QVERIFY(redissonProcess.waitForStarted());
        runEventLoopFor(m_duration);

        reportFindings("the engine on a Redlock set of five", fixtures[0]);
        reportFindings("the engine on one node", fixtures[1]);
        reportFindings("the engine on one node, polled", fixtures[2]);
        reportFindings("Redisson", fixtures[3]);
        QVERIFY(redissonProcess.waitForFinished(120'000));
        VERIFY_CONTAINS(redissonProcess.readAllStandardOutput(), "> acquired");
    }

    void soakMemoryUsage()
    {
        constexpr int sampleCount = 10;
        BusyWindow window;
        QList<double> megabytes;
        for (int i = 1; i <= sampleCount; ++i) {
            runEventLoopFor(m_duration / sampleCount);
            megabytes += getResidentMegabytes(QCoreApplication::applicationPid());
            reportMeasurement("memory after " + formatDuration(m_duration / sampleCount * i), megabytes.last(), "MB");
        }
        reportAtMost("the most", std::ranges::max(megabytes), 200, "MB");
        reportAtMost("growth in the second half", megabytes.last() / megabytes.at(sampleCount / 2 - 1), 1.03, "times");
    }
};

LOCKSCOPE_TEST(Soaks)

} // namespace lockscope::test

#include "Soaks.moc"
