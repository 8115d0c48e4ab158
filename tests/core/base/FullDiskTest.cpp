#include "core/base/Files.h"
#include "core/base/Settings.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "core/locks/record/clip/Clip.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/Paths.h"
#include "tests/support/SmallDisk.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QDir>

#include <sys/stat.h>

namespace lockscope::test {

/// Checks that a failed write preserves the previous file contents and reports the cause.
class FullDiskTest : public QObject {
    Q_OBJECT

    static QString getMessage(const Result<void>& result) { return result ? "Succeeded" : result.error().message; }

    std::optional<SmallDisk> m_disk;

private slots:
    void initTestCase_data() { SmallDisk::addKindRows(); }

    void init()
    {
        QFETCH_GLOBAL(SmallDisk::Kind, kind);
        m_disk.emplace(kind);
    }

    void cleanup() { m_disk.reset(); }

    void writeFileKeepsOldContents_data()
    {
        QTest::addColumn<int>("freeBytes");
        QTest::addColumn<int>("size");
        QTest::newRow("no space") << 0 << 10;
        QTest::newRow("partial write, within Qt's buffer") << 4096 << 8000;
        QTest::newRow("partial write, larger than Qt's buffer") << 4096 << 100'000;
    }

    void writeFileKeepsOldContents()
    {
        QFETCH(int, freeBytes);
        QFETCH(int, size);
        const QString path = m_disk->getPath("script.lua");
        QVERIFY(writeFile(path, "old"));
        m_disk->fillDisk(freeBytes);
        const Result<void> writeResult = writeFile(path, QByteArray(size, 'n'));
        m_disk->restoreSpace();

        VERIFY_CONTAINS(getMessage(writeResult), path + ": " + m_disk->getExpectedError());
        QCOMPARE(readFile(path), "old");
        QCOMPARE(QDir(m_disk->getPath({})).entryList(QDir::Files), QStringList{"script.lua"});
    }

    void writeFileRefusesSpecialFile()
    {
        const QString path = m_disk->getPath("fifo");
        QCOMPARE(::mkfifo(qPrintable(path), 0600), 0);
        VERIFY_CONTAINS(getMessage(writeFile(path, "new")), "not a regular file");
        QVERIFY(!QFileInfo(path).isFile());
    }

    void appendLinesKeepsOldLines()
    {
        const QString path = m_disk->getPath("log.jsonl");
        QVERIFY(appendLines(path, "old\n"));
        m_disk->fillDisk();
        const Result<void> writeResult = appendLines(path, QByteArray(8000, 'n') + '\n');
        m_disk->restoreSpace();

        VERIFY_CONTAINS(getMessage(writeResult), m_disk->getExpectedError());
        QVERIFY(appendLines(path, "next\n"));
        const QByteArrayList lines = readFile(path).trimmed().split('\n');
        QCOMPARE(lines.first(), "old");
        QCOMPARE(lines.last(), "next");
    }

    void saveConnectionKeepsOldConnections()
    {
        const ProfileStore store = ProfileStore::openSaved();
        QVERIFY(store.save({.name = "first", .endpoints = {{.host = "localhost"}}}));
        const QByteArray oldContents = readFile(store.path());
        m_disk->fillDisk();
        const Result<void> saveResult = store.save({.name = "second", .endpoints = {{.host = "localhost"}}});
        m_disk->restoreSpace();

        VERIFY_CONTAINS(getMessage(saveResult), m_disk->getExpectedError());
        QCOMPARE(readFile(store.path()), oldContents);
    }

    void saveSettingKeepsOldFileAndRetriesLater()
    {
        const QByteArray layout(2000, '\xff');
        QVERIFY(saveSetting("view/language", "ko"));
        const QByteArray oldContents = readFile(getSettingsPath());
        m_disk->fillDisk();
        const Result<void> saveResult = saveSetting("layout/window", layout);
        m_disk->restoreSpace();

        VERIFY_CONTAINS(getMessage(saveResult), m_disk->getExpectedError());
        QCOMPARE(readFile(getSettingsPath()), oldContents);
        QCOMPARE(getSetting("layout/window"), layout);
        QVERIFY(saveSetting("view/zoom", "2"));
        VERIFY_CONTAINS(readFile(getSettingsPath()), layout.toBase64());
        QCOMPARE(getSetting("view/language"), "ko");
    }

    void saveClipKeepsOldFile()
    {
        RecordingReader recording(getSourcePath("tests/data/recordings/version-1.lockscope"));
        QVERIFY(recording.refresh());
        const QString path = m_disk->getPath("clip.lockscope");
        const Clip clip{.timeRange = recording.getTimeRange(), .isMasked = true};
        QVERIFY(clip.save(recording, path));
        const QByteArray oldContents = readFile(path);
        m_disk->fillDisk();
        const Result<void> saveResult = clip.save(recording, path);
        m_disk->restoreSpace();

        VERIFY_CONTAINS(getMessage(saveResult), m_disk->getExpectedError());
        QCOMPARE(readFile(path), oldContents);
    }

    void junitOptionKeepsOldFileAndFails()
    {
        const QString path = m_disk->getPath("junit.xml");
        const QStringList arguments{"check", getSourcePath("resources/lua/engine"), "--junit", path};
        QCOMPARE(runCli(arguments).exitCode, 0);
        const QByteArray oldContents = readFile(path);
        m_disk->fillDisk();
        const CliResult run = runCli(arguments);
        m_disk->restoreSpace();

        VERIFY_CONTAINS(run.stderrData, path + ": " + m_disk->getExpectedError());
        QCOMPARE(run.exitCode, 3);
        QCOMPARE(readFile(path), oldContents);
    }

    void metricsOptionKeepsOldFileAndFails()
    {
        const TestServer server;
        const QString path = m_disk->getPath("lockscope.prom");
        const QStringList arguments{"watch", server.getUrl(), "--for", "1", "--metrics", path};
        QCOMPARE(runCli(arguments).exitCode, 0);
        const QByteArray oldContents = readFile(path);
        m_disk->fillDisk(0);
        const CliResult run = runCli(arguments);
        m_disk->restoreSpace();

        VERIFY_CONTAINS(run.stderrData, path + ": " + m_disk->getExpectedError());
        QCOMPARE(run.exitCode, 2);
        QCOMPARE(readFile(path), oldContents);
    }
};

LOCKSCOPE_TEST(FullDiskTest)

} // namespace lockscope::test

#include "FullDiskTest.moc"
