#include "core/locks/record/clip/Clip.h"
#include "core/locks/record/read/RecordingPlayer.h"
#include "core/locks/report/EventStream.h"
#include "core/locks/report/LockFormatting.h"
#include "core/locks/report/Reports.h"
#include "tests/core/locks/record/RandomWorkload.h"
#include "tests/support/TestRunner.h"

#include <QJsonDocument>

namespace lockscope::test {

/// Checks that replaying a recording reproduces the live events and lock table for random workloads.
class ReplayPropertyTest : public QObject {
    Q_OBJECT

    /// Returns a pattern for the values that RandomWorkload stores that are, or may be, application data and not a lock
    /// owner, and for their masked form.
    static const QRegularExpression& getDataPattern()
    {
        static const QRegularExpression pattern("[*]{3,}|[{].{1,2}card.{4,6}hunter2.{1,2}[}]|\\b4242\\b(?=[\"|.,; ])");
        return pattern;
    }

    struct EventLog {
        explicit EventLog(const LockSource& source)
            : stream(source, true)
        {
            connect(&stream, &EventStream::eventEmitted, [this](const QJsonObject& event) { events += event; });
        }

        QStringList formatLines(qint64 afterEpochMs = 0, const QStringList& fields = {}) const
        {
            QStringList lines;
            for (QJsonObject event : events) {
                if (event["time"].toString() <= formatIsoTime(afterEpochMs))
                    continue;
                for (const QString& field : fields.isEmpty() ? QStringList() : event.keys()) {
                    if (!fields.contains(field))
                        event.remove(field);
                }
                lines += QJsonDocument(event).toJson(QJsonDocument::Compact);
                lines.last().replace(getDataPattern(), "***");
            }
            return lines;
        }

        EventStream stream;
        QList<QJsonObject> events;
    };

    /// Returns the rows of the lock table without the leases, whose values may differ by 1 to 2 ms between live and
    /// replayed reads.
    static QStringList formatLockTable(const LockSource& source)
    {
        QStringList rows;
        for (const RecordPtr& record : source.getStore().records()) {
            QStringList cells{record->lock.id.key, formatLockOwners(*record), formatHoldCount(*record),
                              formatWaiterCount(*record), QString::number(record->lock.isStale())};
            for (const Finding& finding : buildFindings(*record))
                cells += finding.id + QString::number(int(finding.muteState));
            rows += cells.join(u'|').replace(getDataPattern(), "***")
                    + (record->goneAt ? formatLockStatus(*record) : QString());
        }
        rows.sort();
        return rows << QString::number(source.isComplete());
    }

    static void addRows()
    {
        QTest::addColumn<quint32>("seed");
        const int seedCount = qEnvironmentVariableIsSet("LOCKSCOPE_REPLAY_SEEDS")
                                  ? qEnvironmentVariableIntValue("LOCKSCOPE_REPLAY_SEEDS")
                                  : 6;
        for (int seed = 1; seed <= seedCount; ++seed)
            QTest::addRow("%d", seed) << quint32(seed);
    }

    static constexpr int stepCount = 1500;

private slots:
    void replayMatchesLiveEventsAndTables_data() { addRows(); }
    void replayMatchesLiveEventsAndTables()
    {
        QFETCH(quint32, seed);
        FakeLockSource source(seed % 2 == 0 ? 3 : 1, {.maxAge = 4min}); // This retention gives one keyframe every 30 s.
        const EventLog liveLog(source);
        int observedCount = 0;
        connect(&source, &LockSource::observed, [&observedCount] { ++observedCount; });
        RandomWorkload workload(source, seed);
        QList<std::pair<qint64, QStringList>> tables;
        for (int step = 0; step < stepCount; ++step) {
            workload.runStep();
            if (step % 100 == 50)
                tables.append({source.getCurrentTime().epochMs, formatLockTable(source)});
        }
        source.recorder().finish();

        RecordingReader recording(source.path());
        QVERIFY(recording.refresh());
        RecordingPlayer player(recording);
        const EventLog replayedLog(player);
        int storedCount = 0;
        connect(&player, &RecordingPlayer::entryPlayed, [&storedCount] { ++storedCount; });
        for (qsizetype blockIndex = 0; blockIndex < recording.blocks().size(); ++blockIndex)
            QVERIFY(!recording.readBody(blockIndex)->contains("hunter2"));
        QVERIFY(player.playToEnd());
        QCOMPARE(replayedLog.formatLines(), liveLog.formatLines());
        QCOMPARE_GT(liveLog.formatLines().filter("\"finding\"").size(), 3);
        QCOMPARE_LT(storedCount, observedCount * 0.7);

        std::ranges::shuffle(tables, QRandomGenerator(seed));
        for (const auto& [epochMs, table] : tables) {
            QVERIFY(player.seek(epochMs));
            QCOMPARE(formatLockTable(player), table);
        }
    }

    void clipReplayMatchesLiveEvents_data() { addRows(); }
    void clipReplayMatchesLiveEvents()
    {
        QFETCH(quint32, seed);
        FakeLockSource source(seed % 2 == 0 ? 3 : 1);
        const EventLog liveLog(source);
        RandomWorkload workload(source, seed);
        TimeRange timeRange;
        for (int step = 0; step < stepCount; ++step) {
            workload.runStep();
            (step <= stepCount / 3 ? timeRange.fromEpochMs : timeRange.toEpochMs) = source.getCurrentTime().epochMs;
        }
        source.recorder().finish();
        RecordingReader recording(source.path());
        QVERIFY(recording.refresh());

        for (const bool isMasked : {false, true}) {
            RecordingReader clip(source.path() + ".part");
            QVERIFY((Clip{timeRange, isMasked}.save(recording, clip.path())));
            QVERIFY(clip.refresh());
            RecordingPlayer player(clip);
            EventLog replayedLog(player);
            connect(&player, &RecordingPlayer::keyframeRestored,
                    [&] { // A restart reports the existing locks again, which the live watch did not, so those events
                          // are discarded.
                        const qsizetype eventCount = replayedLog.events.size();
                        replayedLog.stream.restart();
                        replayedLog.events.resize(eventCount);
                    });
            QByteArray storedBytes;
            connect(&player, &RecordingPlayer::entryPlayed,
                    [&](const RecordingEntry& entry) { storedBytes += encodeValue(entry.observation).encodedFields; });
            connect(&player, &RecordingPlayer::keyframeRestored, [&] {
                storedBytes += toBytes(Keyframe{player.inspectionState().takeSnapshot(), player.getSummary()});
            });
            QVERIFY(player.playToEnd());
            const QStringList fields =
                isMasked ? QStringList{"event", "time", "id", "how", "held_ms", "ttl_ms", "format", "muted"}
                         : QStringList();
            QCOMPARE(replayedLog.formatLines(timeRange.fromEpochMs, fields),
                     liveLog.formatLines(timeRange.fromEpochMs, fields));
            for (const char* secret : {"payroll", "invoice", "zebra", "8743c9c0", "example", "staging"})
                QCOMPARE(storedBytes.contains(secret), !isMasked);
            QVERIFY(!isMasked || (!storedBytes.contains("billing") && !storedBytes.contains("10.0.3.7")));
        }
    }
};

LOCKSCOPE_TEST(ReplayPropertyTest)

} // namespace lockscope::test

#include "ReplayPropertyTest.moc"
