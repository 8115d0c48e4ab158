#include "ui/journal/JournalScreen.h"

#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"
#include "ui/common/Banner.h"

#include <QAbstractItemModelTester>
#include <QtWidgets>

namespace lockscope::test {

class JournalScreenTest : public QObject {
    Q_OBJECT

private slots:
    void showsCliReleasesAndRestoresKey()
    {
        TestServer server;
        JournalScreen screen;
        const QAbstractItemModel* model = screen.findChild<QTreeView*>("journalTable")->model();
        const QAbstractItemModelTester tester(screen.findChild<QTreeView*>("journalTable")->model());
        const auto* banner = screen.findChild<Banner*>("journalNotice");
        screen.show();
        TRY_VERIFY_CONTAINS(banner->getText(), "Nothing has been released");

        runCommands(server, "MSET lock:a payload\nSELECT 3\nSET lock:b tokB\nSELECT 0");
        Endpoint database3Endpoint = server.endpoint();
        database3Endpoint.database = 3;
        runCli({"release", server.getUrl(), "--key", "lock:a", "--owner", "payload", "--yes", "--note", "a mistake"});
        runCli({"release", database3Endpoint.toUrlWithPassword(), "--key", "lock:b", "--owner", "tokB", "--yes"});
        QVERIFY(waitUntil([&] {
            return model->rowCount() == 2
                   && model->index(0, JournalModel::Result).data().toString().endsWith("Released");
        }));
        QCOMPARE(model->index(0, JournalModel::Key).data(), "lock:b (database 3)");

        QTest::keyClicks(screen.findChild<QLineEdit*>("journalFilter"), "MISTAKE");
        QCOMPARE(model->rowCount(), 1);
        QVERIFY(screen.findChild<QPlainTextEdit*>("journalDetail")->toPlainText().contains("no expiry): payload"));
        ScriptCall call;
        connect(&screen, &Screen::workbenchRequested, this,
                [&](const ScriptCall& requestedCall) { call = requestedCall; });
        QTest::mouseClick(screen.findChild<QPushButton*>("restoreEntryButton"), Qt::LeftButton);
        server.runCommand(call.buildCommand());
        QCOMPARE(runCommands(server, "GET lock:a").bytes, "payload");

        const QTemporaryDir directory;
        screen.findChild<QAction*>("exportJournal")->trigger();
        auto* dialog = screen.findChild<QFileDialog*>();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(directory.filePath("out.json"));
        static_cast<QDialog*>(dialog)->accept();
        QFile exportedFile(directory.filePath("out.json"));
        QVERIFY(exportedFile.open(QIODevice::ReadOnly));
        QCOMPARE(QJsonDocument::fromJson(exportedFile.readAll())[0]["former"][0]["keys"][0]["value"], "payload");

        QFile journalFile(getJournalPath());
        QVERIFY(journalFile.open(QIODevice::Append | QIODevice::Unbuffered));
        journalFile.write("{\"torn");
        TRY_VERIFY_CONTAINS(banner->getText(), "1 line is corrupt");
    }
};

LOCKSCOPE_TEST(JournalScreenTest)

} // namespace lockscope::test

#include "JournalScreenTest.moc"
