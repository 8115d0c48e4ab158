#include "core/deployment/profiles/ProfileStore.h"
#include "core/locks/record/AsyncRecordingPlayer.h"
#include "core/session/RecordingController.h"
#include "tests/support/Assertions.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"
#include "tests/ui/connections/ConnectedWindow.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/locks/LockTable.h"
#include "ui/record/RecordingTimeline.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QDateTimeEdit>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace lockscope::test {

class ReplayWindowTest : public QObject {
    Q_OBJECT

private slots:
    void recordsReplaysAndExportsRange()
    {
        TestServer server;
        runCommands(server, "SET lock:nightly batch-7\nSET lock:other tok PX 600000");
        const Profile profile{.name = "night", .endpoints = {server.endpoint()}};
        QVERIFY(ProfileStore::openSaved().save(profile));
        ConnectedWindow fixture;
        const QAbstractItemModelTester tester(fixture.findWidget<LockModel>());
        fixture.session.open(profile);
        fixture.session.deployment()->setAccess(Access::ReadWrite);
        fixture.findWidget<QPushButton>("recordButton")->click();
        QVERIFY(ProfileStore::openSaved().find("night")->isRecorded);
        TRY_COMPARE(fixture.window.windowTitle(), "(1) night");
        const qint64 stuckEpochMs = Timestamp::now().epochMs;
        QVERIFY(waitUntil([&] {
            return fixture.session.recordingController().getActivePlayer()->histogram().timeRange.toEpochMs
                   > stuckEpochMs;
        }));
        runCommands(server, "DEL lock:nightly");
        QVERIFY(waitUntil([&] {
            return fixture.findRecords("lock:nightly").isEmpty()
                   && fixture.findWidget<QPushButton>("previousFinding")->isEnabled();
        }));
        const qint64 clearedEpochMs = Timestamp::now().epochMs;
        QVERIFY(waitUntil([&] {
            return fixture.session.recordingController().getActivePlayer()->histogram().timeRange.toEpochMs
                   > clearedEpochMs;
        }));

        fixture.findWidget<QPushButton>("previousFinding")->click();
        QVERIFY(fixture.waitForLiveRow("lock:nightly"));
        QVERIFY(fixture.findRecords("lock:nightly").first()->needsAttention());
        VERIFY_ENDS_WITH(fixture.window.windowTitle(), "Replay of night");
        QVERIFY(fixture.findWidget<QLabel>("replayBadge")->isVisible());
        fixture.findWidget<LockTable>()->selectRow(0);
        for (const char* name :
             {"forceRelease", "setExpiry", "wakeWaiters", "releaseOwner", "openInWorkbench", "who", "notALock", "pin"})
            QVERIFY2(!fixture.findWidget<QAction>(name)->isEnabled(), name);
        QVERIFY(fixture.findWidget<QAction>("saveReport")->isEnabled());

        fixture.findWidget<QPushButton>("play")->click();
        QVERIFY(waitUntil([&] { return fixture.findRecords("lock:nightly").isEmpty(); }));
        QTest::keyClick(fixture.findWidget<RecordingTimeline>(), Qt::Key_Home);
        QVERIFY(fixture.waitForLiveRow("lock:nightly"));

        fixture.findWidget<QPushButton>("saveRange")->click();
        fixture.waitForDialog("form")->findChild<QCheckBox*>()->click();
        fixture.waitForDialog("form")->accept();
        const QString path = m_directory.filePath("part.lockscope");
        emit fixture.findWidget<QFileDialog>()->filesSelected({path});
        fixture.findWidget<QFileDialog>()->reject();
        QVERIFY(waitUntil([&] { return QFile::exists(path); }));

        fixture.findWidget<QPushButton>("backToNow")->click();
        QVERIFY(fixture.waitForLiveRow("lock:other"));
        VERIFY_EMPTY(fixture.findRecords("lock:nightly"));
        QVERIFY(fixture.findWidget<QAction>("wakeWaiters")->isEnabled());

        fixture.findWidget<QPushButton>("findKey")->click();
        QDialog* searchDialog = fixture.waitForDialog("keyHistory");
        QTest::keyClicks(searchDialog->findChild<QLineEdit*>(), "NIGHT");
        auto* historyTable = searchDialog->findChild<ReadOnlyTable*>();
        TRY_COMPARE(historyTable->topLevelItemCount(), 3);
        historyTable->setCurrentItem(historyTable->topLevelItem(0));
        searchDialog->findChild<QPushButton*>("goButton")->click();
        QVERIFY(fixture.waitForLiveRow("lock:nightly"));
        QVERIFY(fixture.session.recordingController().isReplaying());
        QCOMPARE(fixture.findWidget<QLineEdit>("filter")->text(), "lock:nightly");

        ConnectedWindow secondFixture;
        secondFixture.window.openFile(path);
        TRY_COMPARE(secondFixture.findWidget<LockModel>()->rowCount(), 1);
        VERIFY_EMPTY(secondFixture.findRecords("lock:other"));
        QVERIFY(!secondFixture.session.deployment());
        QCOMPARE(secondFixture.window.windowTitle(), "Replay of part.lockscope");
        secondFixture.findWidget<QPushButton>("backToNow")->click();
        QCOMPARE(secondFixture.findWidget<LockModel>()->rowCount(), 0);
    }

private:
    QTemporaryDir m_directory;
};

LOCKSCOPE_TEST(ReplayWindowTest)

} // namespace lockscope::test

#include "ReplayWindowTest.moc"
