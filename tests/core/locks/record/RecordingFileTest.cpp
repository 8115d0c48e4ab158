#include "core/base/Files.h"
#include "core/keys/Glob.h"
#include "core/locks/record/AsyncRecordingPlayer.h"
#include "core/locks/record/clip/Clip.h"
#include "core/locks/record/clip/Pseudonymizer.h"
#include "core/locks/record/read/GlobContainment.h"
#include "core/locks/record/read/RecordingPlayer.h"
#include "tests/support/Assertions.h"
#include "tests/support/Await.h"
#include "tests/support/FakeLockSource.h"
#include "tests/support/TestRunner.h"

#include <QRandomGenerator>

namespace lockscope::test {

class RecordingFileTest : public QObject {
    Q_OBJECT

    static QByteArray readContents(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    /// Simulates `duration` of activity: one lock is held throughout, and another gets a random owner every 100 ms.
    static void simulateActivity(FakeLockSource& source, Millis duration)
    {
        static QRandomGenerator random(1);
        for (const Instant endTime = source.getCurrentTime().monotonic + duration;
             source.getCurrentTime().monotonic < endTime; source.advanceClock(100ms)) {
            source.observeKey("lock:stuck", "worker-1");
            source.observeKey("lock:busy", "worker-" + QByteArray::number(random.bounded(20)), 30s);
        }
    }

private slots:
    void idleLocksAddNoDataButHoldDurationAdvances()
    {
        QList<qint64> growthBytes;
        for (const int lockCount : {1, 100}) {
            FakeLockSource source;
            source.finishInitialScan();
            qint64 baselineSize = 0;
            for (int iteration = 0; iteration < 60; ++iteration, source.advanceClock(1s)) {
                for (int i = 0; i < lockCount; ++i)
                    source.observeKey("lock:" + QByteArray::number(i), "worker-1",
                                      1h - iteration * 1s - iteration % 2 * 1ms, 1ms);
                baselineSize = iteration == 5 ? QFileInfo(source.path()).size() : baselineSize;
            }
            growthBytes += QFileInfo(source.path()).size() - baselineSize;

            RecordingReader recording(source.path());
            QVERIFY(recording.refresh());
            RecordingPlayer player(recording);
            QVERIFY(player.seek(source.getCurrentTime().epochMs - 10s / 1ms));
            const RecordPtr record = player.getStore().findRecord({"lock:0"});
            QCOMPARE_GE(record->history.holdPeriod->getDuration(), 48s);
            QCOMPARE_LE(record->history.holdPeriod->getDuration(), 50s);
            QCOMPARE(record->computeTtlAt(player.getCurrentTime().monotonic), 1h - 50s);
        }
        QCOMPARE_LT(growthBytes.last(), growthBytes.first() * 1.1);
    }

    void clipWithSessionIdRequiresMasking()
    {
        FakeLockSource source;
        source.finishInitialScan();
        const qint64 startEpochMs = source.getCurrentTime().epochMs;
        source.advanceClock(2s);
        source.observeKey("PHPREDIS_SESSION:abc123_LOCK", "web-1|88");
        source.advanceClock(2s);
        RecordingReader recording(source.path());
        QVERIFY(recording.refresh());
        const QString path = source.path() + ".clip";
        for (const qint64 fromEpochMs : {startEpochMs, startEpochMs + 3000}) {
            const Result<void> saveResult = Clip{{fromEpochMs, startEpochMs + 4000}}.save(recording, path);
            QVERIFY(!saveResult);
            VERIFY_CONTAINS(saveResult.error().message, "session id");
            QVERIFY(!QFile::exists(path));
        }
        QVERIFY((Clip{{startEpochMs, startEpochMs + 4000}, true}.save(recording, path)));
        QVERIFY((Clip{{startEpochMs, startEpochMs + 1000}}.save(recording, path)));
    }

    void retentionEnforcesSizeLimit()
    {
        FakeLockSource source(1, {.maxBytes = 20'000});
        source.finishInitialScan();
        const qint64 startEpochMs = source.getCurrentTime().epochMs;
        for (int iteration = 0; iteration < 100; ++iteration) {
            simulateActivity(source, 2s);
            QCOMPARE_LE(QFileInfo(source.path()).size(), 20'000);
        }
        QCOMPARE(source.recorder().errorMessage(), QString());
        QCOMPARE(QFile::permissions(source.path()) & 0x0777, QFile::ReadUser | QFile::WriteUser);

        RecordingReader recording(source.path());
        QVERIFY(recording.refresh());
        VERIFY_EMPTY(recording.formatCorruption());
        RecordingPlayer player(recording);
        VERIFY_CONTAINS(player.seek(startEpochMs).error().message, "The recording is from");
        QVERIFY(player.seek(recording.getTimeRange().fromEpochMs));
        const RecordPtr stuckRecord = player.getStore().findRecord({"lock:stuck"});
        QVERIFY(stuckRecord->needsAttention());
        QCOMPARE_GT(stuckRecord->history.holdPeriod->getDuration(), 2min);
        QCOMPARE(player.getStore().timeline().getLockEvents({"lock:stuck"}).first().epochMs, startEpochMs);
    }

    void retentionEnforcesAgeLimitWithConcurrentReader()
    {
        FakeLockSource source(1, {.maxAge = 16s});
        source.finishInitialScan();
        simulateActivity(source, 2s);
        RecordingReader recording(source.path());
        QVERIFY(recording.refresh());
        RecordingPlayer player(recording);
        for (int iteration = 0; iteration < 10; ++iteration) {
            simulateActivity(source, 4s);
            QVERIFY(recording.refresh());
            QVERIFY(player.seek(recording.getTimeRange().toEpochMs));
            QCOMPARE_LE(recording.getTimeRange().getDuration(), 16s);
            QVERIFY((iteration < 4 || recording.getTimeRange().getDuration() >= 13s));
            QCOMPARE(player.getStore().counts().certainCount, 2);
        }
    }

    void recorderWarnsBeforeDroppingOldData()
    {
        FakeLockSource firstSource(1, {});
        firstSource.advanceClock(2s);
        const QString path = firstSource.path() + ".copy";
        QVERIFY(QFile::copy(firstSource.path(), path));
        FakeLockSource laterSource(1, {}, path, firstSource.getCurrentTime().epochMs + Millis(8 * 24h).count());
        RecordingReader recording(path);
        laterSource.advanceClock(50s);
        VERIFY_CONTAINS(laterSource.recorder().errorMessage(), "copy the file to keep it");
        QVERIFY(recording.refresh());
        QCOMPARE_GT(recording.getTimeRange().getDuration(), 8 * 24h);
        laterSource.advanceClock(20s);
        VERIFY_EMPTY(laterSource.recorder().errorMessage());
        QVERIFY(recording.refresh());
        QCOMPARE_LE(recording.getTimeRange().getDuration(), 70s);
    }

    void recorderWarnsWhenSizeLimitIsTooSmall()
    {
        FakeLockSource source(1, {.maxBytes = 500});
        source.finishInitialScan();
        simulateActivity(source, 5s);
        VERIFY_CONTAINS(source.recorder().errorMessage(), "exceeds its size limit");
        QVERIFY(source.recorder().isWriting());
    }

    void locksAreStaleDuringRecordingGap()
    {
        FakeLockSource firstSource;
        firstSource.finishInitialScan();
        simulateActivity(firstSource, 3s);
        firstSource.simulateSuspend(1min);
        const qint64 suspendedEpochMs = firstSource.getCurrentTime().epochMs - 30'000;
        firstSource.finishInitialScan();
        simulateActivity(firstSource, 3s);
        firstSource.recorder().finish();
        const QString path = firstSource.path() + ".copy";
        QVERIFY(QFile::copy(firstSource.path(), path));
        FakeLockSource secondSource(1, {}, path, firstSource.getCurrentTime().epochMs + 3'600'000);
        secondSource.finishInitialScan();
        secondSource.advanceClock(2s);

        RecordingReader recording(path);
        QVERIFY(recording.refresh());
        const RecordingHistogram histogram = RecordingHistogram::fromRecording(recording);
        QCOMPARE(histogram.gaps.size(), 2);
        QCOMPARE(histogram.gaps.last().getDuration(), 1h);
        RecordingPlayer player(recording);
        for (const qint64 epochMs : {suspendedEpochMs, firstSource.getCurrentTime().epochMs + 1000}) {
            QVERIFY(player.seek(epochMs));
            VERIFY_STARTS_WITH(player.gapMessage(), "Nothing was recorded from");
            QVERIFY(!player.isComplete());
            QVERIFY(player.getStore().findRecord({"lock:stuck"})->lock.isStale());
        }
        QVERIFY(player.seek(firstSource.getCurrentTime().epochMs));
        QVERIFY(player.isComplete());
        VERIFY_EMPTY(player.gapMessage());
        QVERIFY(player.seek(histogram.timeRange.toEpochMs));
        QVERIFY(player.isComplete());
        VERIFY_EMPTY(player.getStore().records());
    }

    void histogramFlagsBucketOfEachBookmark()
    {
        FakeLockSource source;
        source.finishInitialScan();
        simulateActivity(source, 5s);
        source.recorder().finish();
        RecordingReader recording(source.path());
        QVERIFY(recording.refresh());
        const RecordingHistogram histogram = RecordingHistogram::fromRecording(recording);
        QSet<qsizetype> bookmarkedBuckets;
        for (const Bookmark& bookmark : histogram.bookmarks)
            bookmarkedBuckets.insert(histogram.getBucketIndex(bookmark.epochMs));
        QVERIFY(!bookmarkedBuckets.isEmpty());
        for (qsizetype index = 0; const RecordingHistogram::Bucket& bucket : histogram.buckets) {
            QCOMPARE(bucket.hasNewFinding, bookmarkedBuckets.contains(index++));
            QVERIFY(!bucket.hasFailoverOrLoss);
        }
    }

    void readerRecoversIntactBlocksOfCorruptFile()
    {
        FakeLockSource source(1, {.maxAge = 40s});
        source.finishInitialScan();
        simulateActivity(source, 30s);
        source.recorder().finish();
        const QByteArray intactBytes = readContents(source.path());
        QRandomGenerator random(1);
        for (int iteration = 0; iteration < 60; ++iteration) {
            const qsizetype offset = random.bounded(intactBytes.size() / 4, intactBytes.size() * 3 / 4);
            const bool isTruncated = iteration % 3 == 0;
            QByteArray bytes = intactBytes;
            if (isTruncated)
                bytes.truncate(intactBytes.indexOf("\xf5LS2", offset) + random.bounded(1, 20));
            else
                bytes.replace(offset, random.bounded(1, 300),
                              QByteArray(random.bounded(300), char(~intactBytes[offset])));
            RecordingReader recording(source.path() + ".damaged");
            QVERIFY(writeFile(recording.path(), bytes));
            QVERIFY(recording.refresh());
            VERIFY_CONTAINS(recording.formatCorruption(), "damaged");
            RecordingPlayer player(recording);
            QVERIFY(player.playToEnd());
            QVERIFY(player.getStore().findRecord({"lock:stuck"})->needsAttention());
            QCOMPARE(player.getCurrentTime().epochMs == source.getCurrentTime().epochMs, !isTruncated);
            QCOMPARE(RecordingHistogram::fromRecording(recording).gaps.size(), isTruncated ? 0 : 1);
        }
    }

    void recorderRecreatesDeletedFile()
    {
        FakeLockSource source;
        source.finishInitialScan();
        simulateActivity(source, 2s);
        QVERIFY(QFile::remove(source.path()));
        source.advanceClock(Recorder::flushInterval);
        VERIFY_CONTAINS(source.recorder().errorMessage(), "moved or deleted");
        simulateActivity(source, 4s);
        RecordingReader recording(source.path());
        VERIFY_EMPTY(source.recorder().errorMessage());
        QVERIFY(recording.refresh());
        QCOMPARE(recording.bookmarks().first().subject, "lock:stuck");
    }

    void playerFindsKeyEventsAndSeeksToThem()
    {
        FakeLockSource source;
        source.finishInitialScan();
        simulateActivity(source, 2s);
        source.observeKey("lock:Nightly", "batch-7", 30s);
        simulateActivity(source, 2s);
        source.observeKey("lock:Nightly");
        simulateActivity(source, 2s);

        AsyncRecordingPlayer player(source.path());
        const auto history =
            awaitCallback<Result<KeyHistory>>([&](const auto& callback) { player.findKeys(" nightly ", callback); });
        QCOMPARE(history->events.size(), 2);
        for (const auto& [event, epochMs] : history->events) {
            player.seek(epochMs);
            QVERIFY(waitUntil([&] { return !player.isSeeking(); }));
            QCOMPARE(player.getStore().isTracked({"lock:Nightly"}), event.kind != Event::Kind::Gone);
        }
        player.seek(player.histogram().findNextBookmark(0)->epochMs);
        QVERIFY(waitUntil([&] { return !player.isSeeking(); }));
        QCOMPARE(player.getStore().counts().needsAttentionCount, 1);
        VERIFY_CONTAINS(
            awaitCallback<Result<void>>([&](const auto& callback) { player.saveClip({}, source.path(), callback); })
                .error()
                .message,
            "in use");
    }

    void pseudonymsAreUniqueAndHideOriginalNames()
    {
        Pseudonymizer pseudonymizer;
        QSet<QByteArray> pseudonyms;
        for (int i = 0; i < 3000; ++i)
            pseudonyms += pseudonymizer.pseudonymize("lock:" + QByteArray::number(i, 36));
        QCOMPARE(pseudonyms.size(), 3000);
        const QByteArray key = "lock:주문:customer42";
        QCOMPARE_EQ(pseudonymizer.pseudonymize(key), pseudonymizer.pseudonymize(key));
        QCOMPARE_NE(pseudonymizer.pseudonymize(key), Pseudonymizer().pseudonymize(key));
        VERIFY_STARTS_WITH(pseudonymizer.pseudonymize(key), "lock:");
        VERIFY_NOT_CONTAINS(pseudonymizer.pseudonymize(key), "주문");
        const KeyObservation keyObservation{.mainKey = {key, KeySnapshot{.members = {{"owner", "821055512345"}}}}};
        VERIFY_NOT_CONTAINS(
            encodeValue(pseudonymizer.pseudonymize(Observation{.payload = keyObservation})).encodedFields,
            "821055512345");
    }

    void globContainmentIsSound()
    {
        QVERIFY(globContains("lock:*", "lock:order:*"));
        QVERIFY(globContains("*:[0-9]*", "job:4[2-5]?"));
        QVERIFY(globContains("a\\*?", "a\\*b"));
        QVERIFY(!globContains("lock:?", "lock:*"));
        QVERIFY(!globContains("a\\*", "a*"));
        QRandomGenerator random(1);
        const auto generateText = [&random](const QByteArrayList& parts) {
            QByteArray text;
            for (int count = random.bounded(1, 5); count > 0; --count)
                text += parts.at(random.bounded(parts.size()));
            return text;
        };
        const QByteArrayList globParts{"a", "b", "*", "*", "?", "[ab]", "[^a]", "\\*", "[", "]", "-"};
        int containedCount = 0;
        for (int iteration = 0; iteration < 2000; ++iteration) {
            const QByteArray outerGlob = generateText(globParts);
            const QByteArray innerGlob = generateText(globParts);
            if (!globContains(outerGlob, innerGlob))
                continue;
            ++containedCount;
            for (int sample = 0; sample < 100; ++sample) {
                const QByteArray key = generateText({"a", "b", "*", "-"});
                QVERIFY2(!matchesGlob(innerGlob, key) || matchesGlob(outerGlob, key),
                         QByteArrayList({outerGlob, innerGlob, key}).join(' '));
            }
        }
        QCOMPARE_GT(containedCount, 100);
    }

    void timeParserAcceptsCommonInputFormats()
    {
        const QDateTime referenceTime({2026, 12, 25}, {8, 0});
        const auto parseEpochMs = [&](const QString& text) {
            return parseInstant(text, referenceTime.addSecs(-5 * 3600).toMSecsSinceEpoch(),
                                referenceTime.toMSecsSinceEpoch())
                .value_or(0);
        };
        for (const char* text : {"2026-12-25T03:12:00", " 2026-12-25  03:12\r", "03:12", "3:12:00"})
            QCOMPARE(parseEpochMs(text), QDateTime({2026, 12, 25}, {3, 12}).toMSecsSinceEpoch());
        QCOMPARE(parseEpochMs("23:00"), QDateTime({2026, 12, 24}, {23, 0}).toMSecsSinceEpoch());
        QCOMPARE(
            *parseInstant("07:00", referenceTime.toMSecsSinceEpoch(), referenceTime.addDays(9).toMSecsSinceEpoch()),
            referenceTime.addSecs(-3600).toMSecsSinceEpoch());
        QCOMPARE(parseEpochMs("1970-01-01t09:00:01+09:00"), 1000);
        for (const char* text : {"", "yesterday", "25:00", "12"})
            QCOMPARE(parseEpochMs(text), 0);
    }
};

LOCKSCOPE_TEST(RecordingFileTest)

} // namespace lockscope::test

#include "RecordingFileTest.moc"
