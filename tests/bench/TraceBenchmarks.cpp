#include "core/base/Platform.h"
#include "core/deployment/Deployment.h"
#include "core/locks/trace/live/LiveTraceSession.h"
#include "tests/bench/Measurement.h"
#include "tests/support/MonitorCaptureBuilder.h"
#include "tests/support/Paths.h"
#include "tests/support/TestRunner.h"

#include <QRandomGenerator>
#include <QTemporaryFile>

namespace lockscope::test {

/// Measures the trace's values in docs/performance.md.
class TraceBenchmarks : public QObject {
    Q_OBJECT

    const QString m_cliPath = getProgramPath("lockscope-cli");

    /// Writes application traffic in which 1% of the lines are lock commands. Half of those use hot keys, and half use
    /// keys that are acquired once.
    static void writeCapture(QIODevice& file, qint64 lineCount, int setNxInterval)
    {
        QRandomGenerator random(1);
        MonitorCaptureBuilder capture;
        for (qint64 iteration = 0; iteration < lineCount / 2000; ++iteration) {
            const MonitorCaptureBuilder::LockClient redissonClient =
                MonitorCaptureBuilder::makeRedissonClient(random.bounded(50));
            const QByteArray key = "order:" + QByteArray::number(iteration % 2 == 0 ? iteration : iteration % 16);
            const MonitorCaptureBuilder::LockClient pollingClient{redissonClient.address,
                                                                  QByteArray::number(random.generate64(), 16)};
            capture.acquireLock(redissonClient, key)
                .failAcquire(MonitorCaptureBuilder::makeRedissonClient(99), key)
                .releaseLock(redissonClient, key)
                .setIfAbsent(pollingClient, "lock:" + key)
                .compareAndDelete(pollingClient, "lock:" + key); // These calls append 20 lines.
            for (int line = 0; line < 1980 / 20; ++line) {
                const QByteArray id = QByteArray::number(random.bounded(10'000'000));
                for (int i = 0; i < 11; ++i)
                    capture.sendCommand(redissonClient.address, {"GET", "product:" + id});
                for (int i = 0; i < 2; ++i) {
                    capture.sendCommand(
                        redissonClient.address,
                        {"SET", "cache:" + id, R"({"sku":)" + id + R"(,"name":"a thing"})", "EX", "60"});
                    capture.sendCommand(redissonClient.address, {"HINCRBY", "stats:" + id, "views", "1"});
                }
                const Command setNxCommand{"SET", "seen:" + id, "1", "NX", "EX", "600"};
                capture.sendCommand(redissonClient.address,
                                    line % (setNxInterval / 20) == 0 ? setNxCommand : Command{"EXISTS", "seen:" + id});
                capture.sendCommand(redissonClient.address, {"DEL", "cart:" + id});
                capture.sendCommand(redissonClient.address, {"EVALSHA", QByteArray(40, '1'), "1", "rate:" + id, "60"},
                                    {{"incr", "rate:" + id}, {"expire", "rate:" + id, "60"}});
            }
            file.write(capture.takeText());
        }
    }

    /// Returns the duration of `trace --file` divided by the duration of grep on the same capture.
    double measureRatioToGrep(int setNxInterval) const
    {
        QTemporaryFile file;
        if (!file.open())
            qFatal("No temporary file");
        writeCapture(file, 10'000'000, setNxInterval);
        file.flush();
        QList<double> grepSeconds;
        QList<double> traceSeconds;
        QByteArray output;
        for (int runIndex = 0; runIndex < 5; ++runIndex) {
            grepSeconds += timeProgram("env", {"LC_ALL=C", "grep", "-ci", "lock", file.fileName()}, &output).count();
            traceSeconds += timeProgram(m_cliPath, {"trace", "--file", file.fileName()}, &output).count();
        }
        if (!output.contains("10,000,000 commands") || !output.contains("0 findings"))
            qFatal("%s", output.right(500).constData());
        reportMeasurement("grep -ci lock", computePercentile(grepSeconds, 0.5), "s");
        reportMeasurement("trace --file", computePercentile(traceSeconds, 0.5), "s");
        return computePercentile(traceSeconds, 0.5) / computePercentile(grepSeconds, 0.5);
    }

private slots:
    /// SET NX lines are the most expensive, because each one that may still prove to be a lock must be retained for
    /// some time.
    void measureFileTraceSpeed()
    {
        reportAtMost("  against grep, with a SET NX mark in 100 lines", measureRatioToGrep(100), 10, "times");
        reportMeasurement("  against grep, with one in 20", measureRatioToGrep(20), "times");
    }

    /// The smaller capture already reaches the size limits of the trace.
    void measureTraceMemoryGrowth()
    {
        QList<double> peakMemoryMb;
        for (const qint64 roundCount : {25'000, 250'000}) {
            QTemporaryFile file;
            QVERIFY(file.open());
            MonitorCaptureBuilder capture;
            for (qint64 iteration = 0; iteration < roundCount; ++iteration) {
                const MonitorCaptureBuilder::LockClient redissonClient =
                    MonitorCaptureBuilder::makeRedissonClient(int(iteration % 5000));
                const QByteArray id = QByteArray::number(iteration);
                capture.acquireLock(redissonClient, "order:" + id)
                    .releaseLock(redissonClient, "order:" + id)
                    .acquireLock(redissonClient, "hot")
                    .advanceClock(iteration % 900 * 1ms)
                    .releaseLock(redissonClient, "hot");
                file.write(capture.setIfAbsent({redissonClient.address, id}, "seen:" + id).takeText());
            }
            QVERIFY(file.flush());
            peakMemoryMb += measurePeakMegabytes(m_cliPath, {"trace", "--file", file.fileName()});
            reportMeasurement(QStringLiteral("peak memory for %1 lines").arg(roundCount * 26), peakMemoryMb.last(),
                              "MB");
        }
        reportAtMost("  growth", peakMemoryMb.last() / peakMemoryMb.first(), 1.25, "times");
    }

    /// Sends bursts at the server's maximum rate, with pauses that keep its CPU usage below the load guard's limit of
    /// 80%.
    void measureLiveTraceCpu()
    {
        constexpr qint64 burstCount = 50;
        constexpr qint64 commandsPerBurst = 40'000;
        PopulatedServer server(0, 0);
        Deployment deployment({.endpoints = {server.endpoint()}});
        trace::LiveTraceSession traceSession(deployment, deployment.profile(), {10min, true});
        QVERIFY(waitUntil([&] { return traceSession.hasStarted(); }));
        QByteArray burst;
        for (qint64 i = 0; i < commandsPerBurst; ++i)
            burst += i % 100 == 0   ? "SET lock:a t NX\r\n"
                     : i % 100 == 1 ? "DEL lock:a\r\n"
                                    : "GET product:" + QByteArray::number(i) + "\r\n";

        const qint64 serverProcessId = server.getProcessId();
        const Seconds serverCpuBefore = getCpuTime(serverProcessId);
        const Seconds cpuBefore = getCpuTime(QCoreApplication::applicationPid());
        for (int i = 0; i < burstCount; ++i) {
            QProcess pipeProcess;
            platform::killOnParentExit(pipeProcess);
            pipeProcess.start("redis-cli", {"--no-auth-warning", "-p", QString::number(server.endpoint().port), "-a",
                                            server.endpoint().password, "--pipe"});
            pipeProcess.write(burst);
            pipeProcess.closeWriteChannel();
            while (pipeProcess.state() != QProcess::NotRunning)
                runEventLoopFor(20ms);
            runEventLoopFor(400ms);
        }
        const Seconds cpuUsed = getCpuTime(QCoreApplication::applicationPid()) - cpuBefore;
        const Seconds serverCpuUsed = getCpuTime(serverProcessId) - serverCpuBefore;
        runEventLoopFor(1s);
        QVERIFY2(traceSession.errors().isEmpty(), qPrintable(traceSession.errors().value(0).formatMessage()));
        QCOMPARE(getLockResult(*traceSession.result(), "lock:a").contention.acquisitionCount,
                 burstCount * commandsPerBurst / 100);
        reportMeasurement("the server sends, for each second of its CPU",
                          double(burstCount * commandsPerBurst) / serverCpuUsed.count(), "lines");
        reportMeasurement("we read, for each second of ours", double(burstCount * commandsPerBurst) / cpuUsed.count(),
                          "lines");
        reportAtMost("  our CPU against the server's", cpuUsed / serverCpuUsed, 1, "times");
    }
};

LOCKSCOPE_TEST(TraceBenchmarks)

} // namespace lockscope::test

#include "TraceBenchmarks.moc"
