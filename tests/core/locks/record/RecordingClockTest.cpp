#include "core/locks/record/Recorder.h"
#include "core/locks/record/read/RecordingHistogram.h"
#include "core/locks/record/read/RecordingPlayer.h"
#include "tests/support/Assertions.h"
#include "tests/support/FakeLockSource.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

/// Tests recordings during which the wall clock is stepped or the recorder is suspended.
class RecordingClockTest : public QObject {
    Q_OBJECT

    class SteppedSource : public LockSource {
    public:
        SteppedSource()
            : LockSource(1, {})
        {
            const ObservationSource observationSource = FakeLockSource::getObservationSource(0);
            applyObservation(TopologyObservation{.addresses = {observationSource.address}, .isSettled = true});
            applyObservation(NodeState{.health = NodeState::Health::Ok, .databases = QList<int>{0}});
            finishSearch();
            applyObservation(InitialScanProgress{true});
            m_recorder.emplace(*this, std::make_shared<RecordingWriter>(getPath()), Retention());
        }

        Timestamp getCurrentTime() const override
        {
            return {m_trueTime.monotonic, m_trueTime.epochMs + wallClockError.count()};
        }
        DeploymentSummary getSummary() const override { return {}; }
        QString getPath() const { return m_directory.filePath("stepped.lockscope"); }
        qint64 getTrueEpochMs() const { return m_trueTime.epochMs; }

        void setHeld(bool isHeld)
        {
            KeyReadResult readResult{"lock:stuck", KeyAbsent()};
            if (isHeld)
                readResult.state = KeySnapshot{.key = readResult.key, .type = KeyType::String, .value = "worker-1"};
            applyObservation(KeyObservation{.mainKey = readResult, .serverEpochMs = m_trueTime.epochMs});
        }

        void finishSearch()
        {
            applyObservation(PassEnded{.passKind = ScanPassKind::AllKeys,
                                       .startedAt = getCurrentTime(),
                                       .allExaminedSince = getCurrentTime()});
            applyObservation(SearchEnded());
        }

        void advanceTime(Millis duration) { m_trueTime = m_trueTime.withInstant(m_trueTime.monotonic + duration); }

        /// Records for `duration`, with one block per second. Returns the true time at the midpoint, in epoch
        /// milliseconds.
        qint64 recordFor(std::chrono::seconds duration)
        {
            for (auto elapsed = 0s; elapsed < duration; ++elapsed) {
                advanceTime(1s);
                m_recorder->flush();
                m_recorder->drain();
            }
            return m_trueTime.epochMs - Millis(duration).count() / 2;
        }

        Millis wallClockError{};

    private:
        void applyObservation(const decltype(Observation::payload)& payload)
        {
            const Observation observation{FakeLockSource::getObservationSource(0), getCurrentTime(), payload};
            editInspectionState().applyObservation(observation);
            emit observed(observation);
        }

        QTemporaryDir m_directory;
        Timestamp m_trueTime{Instant(1h), 1'800'000'000'000};
        std::optional<Recorder> m_recorder;
    };

    /// Returns the replayed state at `epochMs`: "held", "free" or "not recorded". ", incomplete" is appended if the
    /// coverage at that time is incomplete.
    static QString getReplayedState(const SteppedSource& source, qint64 epochMs)
    {
        RecordingReader recording(source.getPath());
        recording.refresh().value();
        RecordingPlayer player(recording);
        if (!player.seek(epochMs))
            return "not recorded";
        return QString(player.getStore().isTracked({"lock:stuck"}) ? "held" : "free")
               + (player.isComplete() ? "" : ", incomplete");
    }

private slots:
    void replayUsesTrueTimeAfterCorrectedStep_data()
    {
        QTest::addColumn<qint64>("errorMs");
        QTest::newRow("back an hour") << qint64(-3'600'000);
        QTest::newRow("back five seconds") << qint64(-5000);
        QTest::newRow("forward an hour") << qint64(3'600'000);
        QTest::newRow("forward past the retention") << qint64(Millis(30 * 24h).count());
    }

    void replayUsesTrueTimeAfterCorrectedStep()
    {
        QFETCH(qint64, errorMs);
        SteppedSource source;
        const qint64 startEpochMs = source.getTrueEpochMs();
        QList<std::pair<qint64, QString>> expectedStates{{source.recordFor(4s), "free"}};
        source.setHeld(true);
        expectedStates.append({source.recordFor(4s), "held"});
        source.wallClockError = Millis(errorMs);
        expectedStates.append({source.recordFor(4s), "held"});
        source.advanceTime(500ms);
        expectedStates.append({source.getTrueEpochMs() - 1, "held"});
        source.setHeld(false);
        expectedStates.append({source.getTrueEpochMs(), "free"});
        expectedStates.append({source.recordFor(4s), "free"});
        source.wallClockError = 0ms;
        source.setHeld(true);
        expectedStates.append({source.recordFor(4s), "held"});
        expectedStates.append({startEpochMs - 1000, "not recorded"});

        for (const auto& [epochMs, expected] : expectedStates)
            QCOMPARE(getReplayedState(source, epochMs), expected);
        RecordingReader recording(source.getPath());
        QVERIFY(recording.refresh());
        QCOMPARE(recording.getTimeRange().fromEpochMs, startEpochMs);
        QCOMPARE(recording.getTimeRange().toEpochMs, source.getTrueEpochMs());
        QCOMPARE(RecordingHistogram::fromRecording(recording).gaps.size(), 0);
    }

    void replayIsIncompleteAtTimeThatOccurredTwice()
    {
        SteppedSource source;
        source.setHeld(true);
        const qint64 startEpochMs = source.getTrueEpochMs();
        source.recordFor(20s);
        source.wallClockError = -15s;
        source.setHeld(false);
        source.recordFor(6s);
        QCOMPARE(getReplayedState(source, startEpochMs + 2000), "held");
        QCOMPARE(getReplayedState(source, startEpochMs + 8000), "free, incomplete");
        QCOMPARE(getReplayedState(source, startEpochMs + 18'000), "held");
        QCOMPARE(getReplayedState(source, source.getCurrentTime().epochMs), "free");
    }

    void forwardClockStepCreatesGap()
    {
        SteppedSource source;
        source.recordFor(4s);
        source.wallClockError = 1h;
        source.setHeld(true);
        const qint64 skippedEpochMs = source.recordFor(4s);
        QCOMPARE(getReplayedState(source, skippedEpochMs), "free, incomplete");
        QCOMPARE(getReplayedState(source, skippedEpochMs + 3'600'000), "held");
    }

    void replayIsIncompleteFromPauseUntilNextSearch()
    {
        SteppedSource source;
        const qint64 beforePauseMs = source.recordFor(2s);
        source.advanceTime(4s);
        const qint64 duringPauseMs = source.getTrueEpochMs() - 3900;
        const qint64 beforeSearchMs = source.recordFor(2s);
        source.setHeld(true);
        source.finishSearch();
        const qint64 afterSearchMs = source.recordFor(2s);
        QCOMPARE(getReplayedState(source, beforePauseMs), "free");
        QCOMPARE(getReplayedState(source, duringPauseMs), "free, incomplete");
        QCOMPARE(getReplayedState(source, beforeSearchMs), "free, incomplete");
        QCOMPARE(getReplayedState(source, afterSearchMs), "held");

        RecordingReader recording(source.getPath());
        QVERIFY(recording.refresh());
        RecordingPlayer player(recording);
        QVERIFY(player.seek(beforeSearchMs));
        VERIFY_CONTAINS(player.getWarnings().join(u'\n'), "had not yet searched again");
        QVERIFY(player.seek(afterSearchMs));
        QCOMPARE(player.getWarnings(), QStringList());
    }
};

LOCKSCOPE_TEST(RecordingClockTest)

} // namespace lockscope::test

#include "RecordingClockTest.moc"
