#include "core/locks/record/AsyncRecordingPlayer.h"
#include "core/locks/record/read/RecordingPlayer.h"
#include "core/session/RecordingController.h"
#include "core/session/Session.h"
#include "tests/bench/Measurement.h"
#include "tests/support/FakeLockSource.h"
#include "tests/support/TestRunner.h"
#include "tests/support/WatchProcess.h"
#include "ui/MainWindow.h"
#include "ui/locks/LockTable.h"

#include <QRandomGenerator>

namespace lockscope::test {

/// Measures the recorder's values in docs/performance.md.
class RecordBenchmarks : public QObject {
    Q_OBJECT

    static constexpr int lockCount = 10'000;

    static QByteArray makeLockKey(qint64 index) { return "lock:job:" + QByteArray::number(index); }
    static QByteArray generateToken() { return QUuid::createUuid().toByteArray(QUuid::WithoutBraces); }

    struct WatchCost {
        double cpuSeconds = 0;
        qint64 byteCount = 0;
        qint64 renewalCount = 0;
    };

    /// Measures a real watch process. If `isRenewed`, each lock is renewed every ten seconds; otherwise never.
    static WatchCost measureWatchCost(PopulatedServer& server, bool isRecorded, Millis duration, bool isRenewed)
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("recording");
        WatchProcess watcher(QStringList{server.getUrl()}
                             + (isRecorded ? QStringList{"--record", path} : QStringList()));
        runEventLoopFor(3s);
        const Seconds cpuBefore = getCpuTime(watcher.processId());
        const qint64 sizeBefore = QFileInfo(path).size();
        const Instant startTime = now();
        for (qint64 sentCount = 0; now() - startTime < duration; runEventLoopFor(5ms)) {
            QList<Command> commands;
            for (; isRenewed && sentCount < (now() - startTime).count(); ++sentCount)
                commands.append({"EXPIRE", makeLockKey(sentCount * 7919 % lockCount), "7200"});
            if (!commands.isEmpty())
                server.runPipeline(commands);
        }
        const Seconds cpuUsed = getCpuTime(watcher.processId()) - cpuBefore;
        watcher.stopAndWait();
        return {cpuUsed.count(), QFileInfo(path).size() - sizeBefore, watcher.stdoutData.count("\"renewed\"")};
    }

    /// Simulates a day in which each lock is read every 30 s and a scan ends every second. One in ten of the
    /// `changeCount` changes is an owner change.
    static void simulateDay(FakeLockSource& source, qint64 changeCount)
    {
        constexpr qint64 tickCount = 24h / 100ms;
        QRandomGenerator random(1);
        QList<std::pair<QByteArray, Instant>> locks;
        for (int i = 0; i < lockCount; ++i)
            locks.append({generateToken(), source.getCurrentTime().monotonic + 48h});
        const auto observeLock = [&](qint64 index) {
            const Millis maxLatency(random.bounded(1, 8));
            source.observeKey(makeLockKey(index), locks[index].first,
                              locks[index].second - source.getCurrentTime().monotonic
                                  - Millis(random.bounded(int(maxLatency.count()))),
                              maxLatency);
        };
        source.blocksBetweenDrains = 50;
        source.finishInitialScan();
        for (qint64 tick = 0, changedCount = 0, sweptCount = 0; tick < tickCount; ++tick, source.advanceClock(100ms)) {
            for (; sweptCount < tick * lockCount / 300; ++sweptCount)
                observeLock(sweptCount % lockCount);
            for (; changedCount < (tick + 1) * changeCount / tickCount; ++changedCount) {
                const int index = random.bounded(lockCount);
                locks[index] = {changedCount % 10 == 0 ? generateToken() : locks[index].first,
                                source.getCurrentTime().monotonic + 48h};
                observeLock(index);
            }
            if (tick % 10 == 0)
                source.emitObservation(PassEnded{.passKind = ScanPassKind::AllKeys,
                                                 .startedAt = source.getCurrentTime(),
                                                 .allExaminedSince = source.getCurrentTime()});
        }
        source.recorder().finish();
    }

private slots:
    void measureRecordingOverhead()
    {
        PopulatedServer server(lockCount, lockCount);
        QList<double> baselineCpuSeconds;
        QList<double> recordingCpuSeconds;
        for (int runIndex = 0; runIndex < 3; ++runIndex) {
            baselineCpuSeconds += measureWatchCost(server, false, 20s, true).cpuSeconds;
            recordingCpuSeconds += measureWatchCost(server, true, 20s, true).cpuSeconds;
        }
        reportMeasurement("watch, on 1,000 renewals a second for 20 s: CPU", computePercentile(baselineCpuSeconds, 0.5),
                          "s");
        reportAtMost("  with --record",
                     computePercentile(recordingCpuSeconds, 0.5) / computePercentile(baselineCpuSeconds, 0.5), 1.25,
                     "times");
        const WatchCost cost =
            measureWatchCost(server, true, 110s, true); // 110 s is long enough to include a keyframe.
        QCOMPARE_GT(cost.renewalCount, 100'000);
        reportAtMost("a renewal takes", double(cost.byteCount) / double(cost.renewalCount), 40, "bytes");
    }

    void measureIdleRecordingSize()
    {
        FakeLockSource source;
        simulateDay(source, 0);
        reportAtMost("10,000 idle locks for a simulated day", double(QFileInfo(source.path()).size()) / 1e6, 50, "MB");
        PopulatedServer server(lockCount, lockCount);
        reportMeasurement("a real watch of them: its first minute, times 1,440",
                          double(measureWatchCost(server, true, 1min, false).byteCount) * 1440 / 1e6, "MB");
    }

    void measureSeekLatency()
    {
        FakeLockSource source;
        simulateDay(source, 10'000'000);
        reportMeasurement("a simulated day with 10,000,000 changes", double(QFileInfo(source.path()).size()) / 1e6,
                          "MB");

        auto startTime = Clock::now();
        RecordingReader reader(source.path());
        QVERIFY(reader.refresh());
        const TimeRange timeRange = reader.getTimeRange();
        QVERIFY(RecordingPlayer(reader).playToEnd());
        const Seconds fullReplayTime = Clock::now() - startTime;
        reportMeasurement("a full replay, which prints nothing", fullReplayTime.count(), "s");

        Session session;
        MainWindow window(session);
        window.show();
        runEventLoopFor(200ms);
        double maxStallMs = 0;
        auto lastHeartbeat = Clock::now();
        QTimer heartbeatTimer;
        heartbeatTimer.callOnTimeout([&] {
            maxStallMs =
                std::max(maxStallMs, Seconds(Clock::now() - std::exchange(lastHeartbeat, Clock::now())).count() * 1000);
        });
        heartbeatTimer.start(2ms);

        const LockModel& model = window.findChild<LockTable*>()->getLockModel();
        const auto waitForTable = [&] {
            const AsyncRecordingPlayer& player = *session.recordingController().getActivePlayer();
            const auto isShown = [&](const RecordPtr& record) {
                return player.getStore().findRecord(record->lock.id) == record;
            };
            for (bool isTableCurrent = false; !isTableCurrent;) {
                runEventLoopFor(10ms);
                const auto checkStartTime = Clock::now();
                isTableCurrent = !player.isSeeking() && model.rowCount() == player.getStore().counts().certainCount
                                 && std::ranges::all_of(model.getRecords(), isShown);
                lastHeartbeat +=
                    Clock::now() - checkStartTime; // Excludes the duration of this check from the window's stall time.
            }
            return Seconds(Clock::now() - startTime);
        };
        startTime = Clock::now();
        window.openFile(source.path());
        reportAtMost("  from opening it to the table", waitForTable() / fullReplayTime * 100, 5, "%");
        Seconds maxSeekTime{};
        QRandomGenerator random(1);
        for (int i = 0; i < 30; ++i) {
            startTime = Clock::now();
            session.recordingController().seekTo(random.bounded(timeRange.fromEpochMs + 60'000, timeRange.toEpochMs));
            maxSeekTime = std::max(maxSeekTime, waitForTable());
            QCOMPARE(model.rowCount(), lockCount);
        }
        reportMeasurement("the slowest of 30 instants", maxSeekTime.count(), "s");
        reportAtMost("  against the full replay", maxSeekTime / fullReplayTime * 100, 5, "%");
        reportAtMost("the window's longest stall", maxStallMs, 50, "ms");
    }
};

LOCKSCOPE_TEST(RecordBenchmarks)

} // namespace lockscope::test

#include "RecordBenchmarks.moc"
