#include "core/locks/inspect/Inspector.h"
#include "tests/bench/BusyWindow.h"
#include "tests/support/Paths.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"
#include "ui/locks/LockTable.h"

namespace lockscope::test {

/// Measures the values in docs/performance.md. ./dev bench runs each function in a separate process.
class Benchmarks : public QObject {
    Q_OBJECT

    const QString m_cliPath = getProgramPath("lockscope-cli");

    static QStringList buildMatchArguments(const QStringList& urls)
    {
        return QStringList{"locks", "--match", "lock:*"} + urls;
    }

    struct Timing {
        double totalSeconds;
        double scanSeconds;
    };

    /// Runs lockscope-cli `runCount` times, and returns the timing of the run with the median duration.
    Timing timeLocksCommand(PopulatedServer& server, const QStringList& arguments, int runCount) const
    {
        QList<Timing> timings;
        for (int i = 0; i < runCount; ++i) {
            server.runCommand({"CONFIG", "RESETSTAT"});
            QByteArray output;
            const Seconds elapsed = timeProgram(m_cliPath, arguments, &output);
            if (output.count("lock:job:") != 10'000)
                qFatal("Not every lock was found");
            timings.append({elapsed.count(), server.getCommandTime("scan").count()});
        }
        std::ranges::sort(timings, {}, &Timing::totalSeconds);
        return timings.at(runCount / 2);
    }

    static double getSlowestCommandMs(PopulatedServer& server)
    {
        qint64 maxDurationUs = 0;
        for (const Reply& entry : server.runCommand({"SLOWLOG", "GET", "100000"}).elements)
            maxDurationUs = std::max(maxDurationUs, entry[2].integer);
        return double(maxDurationUs) / 1000;
    }

    /// Runs a complete SCAN iteration with a pattern that matches no key.
    static void runFullScan(PopulatedServer& server, const QByteArray& pageSize)
    {
        QByteArray cursor = "0";
        do {
            cursor = server.runCommand({"SCAN", cursor, "COUNT", pageSize, "MATCH", "none:*"})[0].bytes;
        } while (cursor != "0");
    }

    static void reportIdleCost(const QString& label, PopulatedServer& server, qint64 processId)
    {
        constexpr Millis duration = 20s;
        runEventLoopFor(6s);
        const qint64 serverProcessId = server.getProcessId();
        const Seconds serverCpuBefore = getCpuTime(serverProcessId);
        const Seconds cpuBefore = getCpuTime(processId);
        runEventLoopFor(duration);
        reportAtMost(label + ": the server", (getCpuTime(serverProcessId) - serverCpuBefore) / duration * 100, 3,
                     "% of a core");
        reportAtMost(label + ": Lockscope", (getCpuTime(processId) - cpuBefore) / duration * 100, 5, "% of a core");
    }

private slots:
    void measureMillionKeyScan()
    {
        PopulatedServer server(1'000'000, 10'000);
        QList<double> baselineSamples;
        for (int i = 0; i < 3; ++i)
            baselineSamples +=
                timeProgram("redis-cli", {"--no-auth-warning", "-u", server.getUrl(), "--scan", "--pattern", "lock:*"})
                    .count();
        const double baselineSeconds = computePercentile(baselineSamples, 0.5);
        server.runPipeline({{"CONFIG", "SET", "slowlog-log-slower-than", "500"},
                            {"CONFIG", "SET", "slowlog-max-len", "100000"},
                            {"SLOWLOG", "RESET"}});
        const Timing matchTiming = timeLocksCommand(server, buildMatchArguments({server.getUrl()}), 9);
        const Timing jsonTiming = timeLocksCommand(server, buildMatchArguments({server.getUrl(), "--json"}), 9);
        const Timing fullScanTiming = timeLocksCommand(server, {"locks", server.getUrl()}, 9);

        reportMeasurement("redis-cli --scan --pattern 'lock:*'", baselineSeconds, "s");
        reportMeasurement("locks --match 'lock:*'", matchTiming.totalSeconds, "s");
        reportMeasurement("  the server's own time in SCAN", matchTiming.scanSeconds, "s");
        reportAtMost("  against the server's time", matchTiming.totalSeconds / matchTiming.scanSeconds, 1.2, "times");
        reportAtMost("  the same with --json", jsonTiming.totalSeconds / jsonTiming.scanSeconds, 1.2, "times");
        reportAtLeast("  faster than redis-cli", baselineSeconds / matchTiming.totalSeconds, 3.5, "times");
        reportMeasurement("locks, examining every key", fullScanTiming.totalSeconds, "s");

        reportMeasurement("the slowest command in those 27 runs, by SLOWLOG: see measureSlowestCommand",
                          getSlowestCommandMs(server), "ms");
    }

    /// Separates the cost of a SCAN page from scheduling noise: the same pages are scanned several times, and each page
    /// has the same cost every time.
    void measureSlowestCommand()
    {
        PopulatedServer server(1'000'000, 10'000);
        server.runPipeline(
            {{"CONFIG", "SET", "slowlog-log-slower-than", "0"}, {"CONFIG", "SET", "slowlog-max-len", "1000000"}});
        QHash<QByteArray, QList<double>> durationsByCursor;
        for (int scanIndex = 0; scanIndex < 15; ++scanIndex)
            runFullScan(server, "5000");
        for (const Reply& entry : server.runCommand({"SLOWLOG", "GET", "-1"}).elements) {
            if (entry[3][0].bytes == "SCAN")
                durationsByCursor[entry[3][1].bytes] += double(entry[2].integer) / 1000;
        }
        double maxMedianMs = 0;
        double maxDurationMs = 0;
        double slowestPageMedianMs = 0;
        for (const QList<double>& durationsMs : std::as_const(durationsByCursor)) {
            maxMedianMs = std::max(maxMedianMs, computePercentile(durationsMs, 0.5));
            if (computePercentile(durationsMs, 1) > maxDurationMs)
                std::tie(maxDurationMs, slowestPageMedianMs) =
                    std::pair(computePercentile(durationsMs, 1), computePercentile(durationsMs, 0.5));
        }
        reportAtMost("the slowest of the largest pages, by its median of 15 scans", maxMedianMs, 10, "ms");
        reportMeasurement("the slowest single time", maxDurationMs, "ms");
        reportMeasurement("  the median of that page", slowestPageMedianMs, "ms");
    }

    void measureHashLockDiscovery()
    {
        PopulatedServer server(800'000, 0);
        server.addHashes(200'000);
        for (int i = 0; i < 20; ++i)
            runCommands(server, "HSET account:" + QByteArray::number(i)
                                    + " $A 1\nEXPIRE account:" + QByteArray::number(i) + " 7200");
        runCommands(server, "SET account:nightly ADDED:2026-01-05T03:00:00.000Z@billing-2 EX 7200");
        runEventLoopFor(2s);

        const auto measureServerCpu = [&, processId = server.getProcessId()](const std::function<void()>& operation) {
            const Seconds cpuBefore = getCpuTime(processId);
            operation();
            return (getCpuTime(processId) - cpuBefore).count();
        };
        QList<double> baselineCpuSeconds;
        QList<double> locksCpuSeconds;
        QList<double> durations;
        for (int runIndex = 0; runIndex < 9; ++runIndex) {
            baselineCpuSeconds += measureServerCpu([&] { runFullScan(server, "2000"); });
            QByteArray output;
            locksCpuSeconds += measureServerCpu(
                [&] { durations += timeProgram(m_cliPath, {"locks", server.getUrl()}, &output).count(); });
            QCOMPARE(output.count("account:"), 21);
        }
        reportMeasurement("the server's CPU in a pass of SCAN COUNT 2000 MATCH none:*",
                          computePercentile(baselineCpuSeconds, 0.5), "s");
        reportMeasurement("in locks, which found all 21", computePercentile(locksCpuSeconds, 0.5), "s");
        reportAtMost("  against that pass",
                     computePercentile(locksCpuSeconds, 0.5) / computePercentile(baselineCpuSeconds, 0.5), 6, "times");
        reportMeasurement("  from its start to its end", computePercentile(durations, 0.5), "s");
    }

    void measureDiscoveryByWaiter()
    {
        constexpr Millis roundTripTime = 100ms;
        PopulatedServer server(10'000'000, 0);
        runCommands(server, "HSET account:1 $A 1\nEXPIRE account:1 7200");
        const ChannelListener waiter(server.endpoint(), "redisson_lock__channel:{account:1}");
        TestProxy proxy(server.endpoint());
        proxy.delayReplies(roundTripTime);
        Session session;
        MainWindow window(session);
        window.show();
        runEventLoopFor(500ms);

        const auto startTime = Clock::now();
        session.open({.endpoints = {proxy.endpoint()}});
        QEventLoop loop;
        connect(&window.findChild<LockTable*>()->getLockModel(), &LockModel::rowsInserted, &loop, &QEventLoop::quit);
        loop.exec();
        reportAtMost("from connecting to its row", Seconds(Clock::now() - startTime) / roundTripTime, 20,
                     "round trips");
        const auto progress = session.inspector()->getNodeStatuses().first().progress;
        QVERIFY(progress);
        QCOMPARE_EQ(progress->passKind, ScanPassKind::Names);
        reportMeasurement("how far the first SCAN had come", progress->fraction * 100, "%");
    }

    void measureNewPrefixDiscovery()
    {
        PopulatedServer server(50'000, 0);
        Session session;
        session.open({.endpoints = {server.endpoint()}});
        const LockStore& store = session.inspector()->getStore();
        QVERIFY(waitUntil([&] { return session.inspector()->isInitialScanDone(); }));
        for (const bool hasWaiter : {true, false}) {
            double maxLatencySeconds = 0;
            for (char letter = 'a'; letter < 'k'; ++letter) {
                const QByteArray key = letter + QByteArray(hasWaiter ? "-refund:1" : "-payout:1");
                runEventLoopFor(130ms * (letter - 'a'));
                const auto startTime = Clock::now();
                runCommands(server, "HSET " + key + " $A 1");
                const ChannelListener waiter(server.endpoint(),
                                             hasWaiter ? "redisson_lock__channel:{" + key + '}' : "news");
                QVERIFY(waitUntil([&] { return store.findRecord({key}) != nullptr; }));
                maxLatencySeconds = std::max(maxLatencySeconds, Seconds(Clock::now() - startTime).count());
            }
            reportAtMost(hasWaiter ? "the latest of ten with a waiter" : "the latest of ten without", maxLatencySeconds,
                         hasWaiter ? 3 : 10, "s");
        }
    }

    void measureTenMillionKeyScan()
    {
        QList<Timing> timings;
        QList<double> peakMemoryMb;
        for (const qint64 keyCount : {1'000'000, 10'000'000}) {
            PopulatedServer server(keyCount, 10'000);
            runEventLoopFor(keyCount / 1000 * 1ms); // Waits for the server to finish rehashing.
            timings += timeLocksCommand(server, buildMatchArguments({server.getUrl()}), 3);
            peakMemoryMb += measurePeakMegabytes(m_cliPath, {"locks", server.getUrl()});
            reportMeasurement(QStringLiteral("%1 keys: locks --match").arg(keyCount), timings.last().totalSeconds, "s");
            reportMeasurement("  the server's own time in SCAN", timings.last().scanSeconds, "s");
            reportMeasurement("  our peak memory, without --match", peakMemoryMb.last(), "MB");
        }
        reportAtMost("our time grew", timings[1].totalSeconds / timings[0].totalSeconds,
                     timings[1].scanSeconds / timings[0].scanSeconds, "times");
        reportAtMost("our memory grew", peakMemoryMb[1] / peakMemoryMb[0], 1.1, "times");
    }

    void measureHighLatencyScan()
    {
        constexpr Millis roundTripTime = 20ms;
        std::array servers{
            std::make_unique<PopulatedServer>(1'000'000, 100), std::make_unique<PopulatedServer>(1'000'000, 10'000),
            std::make_unique<PopulatedServer>(1'000'000, 10'000), std::make_unique<PopulatedServer>(1'000'000, 10'000)};
        std::vector<std::unique_ptr<TestProxy>> proxies;
        QStringList urls;
        for (const auto& server : servers) {
            proxies.emplace_back(std::make_unique<TestProxy>(server->endpoint()))->delayReplies(roundTripTime);
            urls += proxies.back()->getUrl();
        }

        QList<Seconds> durations;
        for (const int i : {0, 1}) {
            durations += timeProgram(m_cliPath, buildMatchArguments({urls.at(i)}));
            reportMeasurement(i == 0 ? "100 locks" : "10,000 locks", durations.last().count(), "s");
            reportMeasurement("  SCAN pages", double(servers.at(i)->getCallCount("scan")), "");
            reportMeasurement("  round trips that would fit in that time", durations.last() / roundTripTime, "");
        }
        reportAtMost("a hundred times the locks take", durations[1] / durations[0], 1.2, "times as long");
        reportAtMost("three nodes take", timeProgram(m_cliPath, buildMatchArguments(urls.mid(1))) / durations[1], 1.5,
                     "times as long as one");
    }

    void measureIdleWatchCpu()
    {
        for (const bool isTracked : {true, false}) {
            PopulatedServer server(1'000'000, 10'000,
                                   isTracked ? QByteArrayList() : QByteArrayList{"rename-command CLIENT \"\""});
            QProcess guiProcess;
            guiProcess.start(getProgramPath("lockscope"), {server.getUrl()});
            QVERIFY(guiProcess.waitForStarted());
            reportIdleCost(isTracked ? "the window, pushed" : "the window, polled", server, guiProcess.processId());
            guiProcess.terminate();
            QVERIFY(guiProcess.waitForFinished());
        }
    }

    void measureChangeLatency()
    {
        PopulatedServer server(1'000'000, 10'000);
        Session session;
        MainWindow window(session);
        window.show();
        session.open({.endpoints = {server.endpoint()}});
        const LockModel& model = window.findChild<LockTable*>()->getLockModel();
        QVERIFY(waitUntil([&] { return model.rowCount() == 10'000 && session.inspector()->isInitialScanDone(); }));

        Connection writer(server.endpoint(), {.access = Access::ReadWrite});
        QList<double> roundTripsMs;
        QList<double> eventLatenciesMs;
        QList<double> rowLatenciesMs;
        for (int i = 0; i < 300; ++i) {
            runEventLoopFor(1ms * (i % 17));
            const auto startTime = Clock::now();
            const auto getElapsedMs = [startTime] { return Seconds(Clock::now() - startTime).count() * 1000; };
            QEventLoop loop;
            connect(&session.inspector()->getStore(), &LockStore::eventAdded, &loop,
                    [&] { eventLatenciesMs += getElapsedMs(); });
            connect(&model, &LockModel::rowsInserted, &loop, &QEventLoop::quit);
            writer.send({"SET", "lock:new:" + QByteArray::number(i), "token", "EX", "600"},
                        {&loop, [&](const Result<Reply>&) { roundTripsMs += getElapsedMs(); }});
            loop.exec();
            rowLatenciesMs += getElapsedMs();
        }
        reportMeasurement("the write's own round trip, 99th percentile", computePercentile(roundTripsMs, 0.99), "ms");
        reportAtMost("from the write to the event", computePercentile(eventLatenciesMs, 0.99), 100, "ms");
        reportAtMost("from the write to the row", computePercentile(rowLatenciesMs, 0.99), 100, "ms");
    }

    void measureLargeTableStalls()
    {
        constexpr Millis duration = 40s;
        BusyWindow window;
        reportAtMost("longest stall while loading", window.takeMaxStallMs(), 50, "ms");
        runEventLoopFor(duration);
        reportMeasurement("changes seen", double(window.observedChangeCount()) / Seconds(duration).count(), "a second");
        reportAtMost("longest stall while sorting, filtering and scrolling", window.takeMaxStallMs(), 50, "ms");
        reportAtMost("memory", getResidentMegabytes(QCoreApplication::applicationPid()), 200, "MB");
    }

    void measureLargeListingMemory()
    {
        const PopulatedServer server(100'000, 100'000);
        reportAtMost("peak memory of locks", measurePeakMegabytes(m_cliPath, {"locks", server.getUrl()}), 200, "MB");
        reportAtMost("of locks --json", measurePeakMegabytes(m_cliPath, {"locks", server.getUrl(), "--json"}), 200,
                     "MB");
    }

    void measureSandboxStartup()
    {
        const Seconds launchTime = timeProgram(getProgramPath("lockscope"), {"--version"});
        const auto startTime = Clock::now();
        Session session;
        MainWindow window(session);
        session.openSandbox();
        window.show();
        QEventLoop loop;
        connect(&window.findChild<LockTable*>()->getLockModel(), &LockModel::rowsInserted, &loop, &QEventLoop::quit);
        loop.exec();
        reportMeasurement("starting the process (lockscope --version)", launchTime.count(), "s");
        reportAtMost("that, and from there to the first rows", (launchTime + Seconds(Clock::now() - startTime)).count(),
                     1, "s");
    }
};

LOCKSCOPE_TEST(Benchmarks)

} // namespace lockscope::test

#include "Benchmarks.moc"
