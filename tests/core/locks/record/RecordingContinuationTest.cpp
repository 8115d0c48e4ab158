#include "core/base/Files.h"
#include "core/locks/record/clip/Clip.h"
#include "core/locks/record/read/RecordingPlayer.h"
#include "core/session/RecordingController.h"
#include "tests/core/compatibility/CompatibilityHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/FakeLockSource.h"
#include "tests/support/TestRunner.h"

#include <QUuid>

namespace lockscope::test {

/// Tests appending to a file that already contains a recording.
class RecordingContinuationTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_directory;

    QString makePath() const { return m_directory.filePath(QUuid::createUuid().toString(QUuid::Id128)); }

    static QByteArray readContents(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static TimeRange readTimeRange(const QString& path)
    {
        RecordingReader recording(path);
        recording.refresh().value();
        return recording.getTimeRange();
    }

    static void recordOwnerChanges(FakeLockSource& source, Millis duration)
    {
        source.finishInitialScan();
        for (const Instant endTime = source.getCurrentTime().monotonic + duration;
             source.getCurrentTime().monotonic < endTime; source.advanceClock(500ms))
            source.observeKey("lock:busy", "worker-" + QByteArray::number(source.getCurrentTime().epochMs % 7), 30s);
    }

    static Profile makeProfile(const QString& urls)
    {
        Profile profile;
        for (const QString& url : urls.split(u' ')) {
            profile.endpoints += parseUrl(url.section(u'#', 0, 0)).value();
            profile.endpoints.last().sshHost = url.section(u'#', 1);
        }
        return profile;
    }

    static void recordProfile(const Profile& profile, const QString& path)
    {
        const FakeLockSource source;
        Recorder(source, std::make_shared<RecordingWriter>(path, RecordedServers(profile)), {}).finish();
    }

private slots:
    void openAcceptsOnlySameServers_data()
    {
        QTest::addColumn<QString>("recordedUrls"); // In a URL, the text after '#' is the SSH host.
        QTest::addColumn<QString>("nextUrls");
        QTest::addColumn<bool>("isAccepted");
        QTest::newRow("other login and database") << "redis://a.test" << "rediss://u:p@A.test:6379/3" << true;
        QTest::newRow("loopback alias") << "redis://127.0.0.1:7000" << "redis://localhost:7000" << true;
        QTest::newRow("reordered") << "redis://a.test redis://b.test" << "redis://b.test redis://a.test" << true;
        QTest::newRow("other Sentinel of the group")
            << "redis+sentinel://s.test:1,t.test:1/main" << "redis+sentinel://t.test:1/main" << true;
        QTest::newRow("other port") << "redis://a.test" << "redis://a.test:6380" << false;
        QTest::newRow("one more server") << "redis://a.test" << "redis://a.test redis://b.test" << false;
        QTest::newRow("other SSH host") << "redis://localhost#staging" << "redis://localhost#production" << false;
        QTest::newRow("other group") << "redis+sentinel://s.test:1/main" << "redis+sentinel://s.test:1/jobs" << false;
    }

    void openAcceptsOnlySameServers()
    {
        QFETCH(QString, recordedUrls);
        QFETCH(QString, nextUrls);
        const QString path = makePath();
        recordProfile(makeProfile(recordedUrls), path);
        const QByteArray contents = readContents(path);
        QTEST(RecordingWriter(path, RecordedServers(makeProfile(nextUrls))).open().has_value(), "isAccepted");
        QCOMPARE(readContents(path), contents);
    }

    void profileUsesNewFileWhenServerChanges()
    {
        Profile profile = makeProfile("redis://a.test");
        profile.name = "staging";
        const QString path = RecordingController::getRecordingPath(profile);
        QVERIFY(createDirectory(QFileInfo(path).path()));
        recordProfile(profile, path);
        profile.endpoints.first().user = "watcher";
        QCOMPARE(RecordingController::getRecordingPath(profile), path);
        profile.endpoints.first().host = "b.test";
        QCOMPARE_NE(RecordingController::getRecordingPath(profile), path);
    }

    void maskedClipOmitsServerAddress()
    {
        const QString path = makePath();
        const Profile profile = makeProfile("redis://payroll.test");
        recordProfile(profile, path);
        RecordingReader recording(path);
        QVERIFY(recording.refresh());
        for (const bool isMasked : {false, true}) {
            const QString clipPath = makePath();
            QVERIFY((Clip{recording.getTimeRange(), isMasked}.save(recording, clipPath)));
            QCOMPARE(readContents(clipPath).contains("payroll"), !isMasked);
            QCOMPARE(RecordingWriter(clipPath, RecordedServers(profile)).open().has_value(), !isMasked);
        }
    }

    void retentionKeepsDataRecordedUnderLooserLimits_data()
    {
        QTest::addColumn<QString>("releasedFile");
        QTest::newRow("version 1") << getReleasedPath("recordings/failover.lockscope", lastVersion1Release);
        QTest::newRow("version 2") << QString();
    }

    void retentionKeepsDataRecordedUnderLooserLimits()
    {
        QFETCH(QString, releasedFile);
        const QString path = makePath();
        if (releasedFile.isEmpty()) {
            FakeLockSource earlierSource(1, {.maxAge = 30 * 24h}, path);
            recordOwnerChanges(earlierSource, 20s);
        } else {
            QVERIFY(writeFile(path, readContents(releasedFile)));
        }
        const QByteArray earlierFrames = readContents(path).sliced(getSignatureLine().size());
        qint64 epochMs = readTimeRange(path).toEpochMs;

        // Segments of the later runs are dropped by the age limit in the first iteration, and by the size limit in the
        // second.
        for (const Retention& retention : {Retention{.maxAge = 16s}, Retention{.maxBytes = 4000}}) {
            epochMs += Millis(8 * 24h).count();
            {
                FakeLockSource laterSource(1, retention, path, epochMs);
                recordOwnerChanges(laterSource, 80s);
                QCOMPARE(laterSource.recorder().errorMessage(), QString());
            }
            VERIFY_STARTS_WITH(readContents(path), getSignatureLine() + earlierFrames);
            QCOMPARE_LE(QFileInfo(path).size() - earlierFrames.size(), retention.maxBytes);

            RecordingReader recording(path);
            QVERIFY(recording.refresh());
            QCOMPARE(recording.formatCorruption(), QString());
            RecordingPlayer player(recording);
            QVERIFY(player.seek(epochMs + 1000));
            VERIFY_CONTAINS(player.gapMessage(), "Nothing was recorded");
            QVERIFY(player.seek(epochMs + 79'000));
            QCOMPARE(player.getStore().records().keys(), QList<LockId>{{"lock:busy"}});
            QVERIFY(player.isComplete());
        }
    }
};

LOCKSCOPE_TEST(RecordingContinuationTest)

} // namespace lockscope::test

#include "RecordingContinuationTest.moc"
