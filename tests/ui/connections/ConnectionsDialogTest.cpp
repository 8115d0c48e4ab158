#include "core/deployment/Deployment.h"
#include "core/deployment/profiles/Keychain.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestBastion.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"
#include "tests/ui/connections/ConnectedWindow.h"
#include "ui/common/Banner.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTemporaryFile>

namespace lockscope::test {

class ConnectionsDialogTest : public QObject {
    Q_OBJECT

    static QDialog* openDialogAndPaste(ConnectedWindow& fixture, const QString& text)
    {
        fixture.findWidget<QAction>("newConnection")->trigger();
        QDialog* dialog = fixture.waitForDialog("connectionsDialog");
        QGuiApplication::clipboard()->setText(text);
        dialog->findChild<QPlainTextEdit*>("urls")->paste();
        return dialog;
    }

    static void clickButton(const QDialog* dialog, const char* name)
    {
        QTest::mouseClick(dialog->findChild<QPushButton*>(name), Qt::LeftButton);
    }

    static bool waitForBannerText(const QDialog* dialog, const char* expectedText)
    {
        return waitUntil([&] { return dialog->findChild<Banner*>()->getText().contains(expectedText); });
    }

    static QByteArray readStoreFile(const ProfileStore& store)
    {
        QFile file(store.path());
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void init()
    {
        QFile::remove(ProfileStore::openSaved().path());
        QFile::remove(ProfileStore::openLastUsed().path());
    }

    void invalidPasteShowsErrorImmediately()
    {
        ConnectedWindow fixture;
        QVERIFY(waitForBannerText(openDialogAndPaste(fixture, "redis://127.0.0.1:99999"), "The port must be a number"));
    }

    void pasteAndEnterConnects()
    {
        TestServer firstServer;
        TestServer secondServer;
        firstServer.runCommand({"SET", "lock:a", "worker-1"});
        secondServer.runCommand({"SET", "lock:b", "worker-2"});
        ConnectedWindow fixture;
        const QDialog* dialog =
            openDialogAndPaste(fixture, QString("%1\r\nredis-cli -p %2 -a '%3'\r\n")
                                            .arg(firstServer.getUrl(), QString::number(secondServer.endpoint().port),
                                                 secondServer.endpoint().password));
        auto* urlsEdit = dialog->findChild<QPlainTextEdit*>("urls");
        QCOMPARE(dialog->focusWidget(), urlsEdit);
        VERIFY_NOT_CONTAINS(urlsEdit->toPlainText(), firstServer.endpoint().password);
        QTest::keyClick(urlsEdit, Qt::Key_Return);

        QVERIFY(fixture.waitForLiveRow("lock:a"));
        QVERIFY(fixture.waitForLiveRow("lock:b"));
        QCOMPARE(fixture.findWidget<QPushButton>("accessButton")->text(), "read-only");
        VERIFY_CONTAINS(readStoreFile(ProfileStore::openLastUsed()), firstServer.getAddress().toUtf8());
        VERIFY_NOT_CONTAINS((readStoreFile(ProfileStore::openLastUsed()) + fixture.window.windowTitle().toUtf8()),
                            firstServer.endpoint().password);
    }

    void pastedConfigPromptsForPlaceholders()
    {
        TestServer server;
        server.runCommand({"SET", "lock:a", "worker-1"});
        const QString password = server.endpoint().password;
        ConnectedWindow fixture;
        const QDialog* dialog =
            openDialogAndPaste(fixture, "cache.redis:\n  host: 127.0.0.1\n  <b>timeout: 5\nlock.redis:\n"
                                        "  host: 127.0.0.1\n  port: ${PORT}\n  password: "
                                            + password);
        auto* urlsEdit = dialog->findChild<QPlainTextEdit*>("urls");
        QCOMPARE(urlsEdit->toPlainText(), "redis://127.0.0.1:6379");
        QVERIFY(waitForBannerText(dialog, "Ignored: <b>timeout."));

        QVERIFY(waitForBannerText(dialog, "several connections"));
        auto* connectionComboBox = dialog->findChild<QComboBox*>("textConnection");
        connectionComboBox->setCurrentIndex(1);
        QCOMPARE(dialog->findChild<QPushButton*>("openConnectionFile")->nextInFocusChain(), connectionComboBox);
        clickButton(dialog, "connectButton");
        QVERIFY(waitForBannerText(dialog, "no value for PORT"));
        QVERIFY(dialog->isVisible());
        QTest::keyClicks(dialog->findChild<QLineEdit*>("PORT"), QString::number(server.endpoint().port));
        QCOMPARE(urlsEdit->toPlainText(), "redis://" + server.getAddress());
        QVERIFY(waitForBannerText(dialog, "Read: host, port, password."));
        clickButton(dialog, "connectButton");
        QVERIFY(fixture.waitForLiveRow("lock:a"));
    }

    void pastedFileUrlLoadsFileContents()
    {
        QTemporaryFile file;
        QVERIFY(file.open());
        QCOMPARE_GT(file.write("DB_PASSWORD=other\nREDIS_HOST=127.0.0.1\nREDIS_PASSWORD=hunter2\n"), 0);
        QVERIFY(file.flush());
        ConnectedWindow fixture;
        const QDialog* dialog = openDialogAndPaste(fixture, {});
        auto* mimeData = new QMimeData;
        mimeData->setUrls({QUrl::fromLocalFile(file.fileName())});
        QGuiApplication::clipboard()->setMimeData(mimeData);
        dialog->findChild<QPlainTextEdit*>("urls")->paste();
        QCOMPARE(dialog->findChild<QPlainTextEdit*>("urls")->toPlainText(), "redis://127.0.0.1:6379");
        QCOMPARE(dialog->findChild<QLineEdit*>("password")->text(), "hunter2");
    }

    void errorsAreShownAndDialogStaysOpen()
    {
        TestServer server;
        ConnectedWindow fixture;
        const QDialog* dialog = openDialogAndPaste(fixture, "http://" + server.getAddress());
        clickButton(dialog, "connectButton");
        QVERIFY(waitForBannerText(dialog, "Unknown URL scheme"));
        QVERIFY(dialog->isVisible());

        dialog->findChild<QPlainTextEdit*>("urls")->setPlainText(server.getAddress());
        clickButton(dialog, "testButton");
        QVERIFY(waitForBannerText(dialog, "A stage failed"));
        QVERIFY(dialog->findChild<QPlainTextEdit*>("checkupReport")->toPlainText().contains("it needs a password"));
        QTest::keyClicks(dialog->findChild<QLineEdit*>("password"), server.endpoint().password);
        clickButton(dialog, "testButton");
        QVERIFY(waitForBannerText(dialog, "Every stage passed"));
    }

    void productionProfileReopensAndGuardsWrites()
    {
        TestServer server;
        server.runCommand({"SET", "lock:a", "worker-1"});
        {
            ConnectedWindow fixture;
            const QDialog* dialog = openDialogAndPaste(fixture, server.getUrl());
            QTest::keyClicks(dialog->findChild<QLineEdit*>("name"), "payments");
            dialog->findChild<QCheckBox*>("production")->click();
            clickButton(dialog, "saveButton");
            QVERIFY(waitForBannerText(dialog, "Saved without its password")); // The test environment has no keychain.
            clickButton(dialog, "connectButton");
            QVERIFY(fixture.waitForLiveRow("lock:a"));
            fixture.session.setRules({.locks = {{"job:*"}}});
        }
        VERIFY_NOT_CONTAINS(readStoreFile(ProfileStore::openSaved()), server.endpoint().password);
        deletePasswords("payments"); // Simulates a restart, which clears the passwords in memory.

        ConnectedWindow fixture;
        fixture.window.reopenLastConnection();
        auto* passwordEdit = fixture.waitForDialog("passwordDialog")->findChild<QLineEdit*>();
        QTest::keyClicks(passwordEdit, server.endpoint().password);
        QTest::keyClick(passwordEdit, Qt::Key_Return);
        QVERIFY(fixture.waitForLiveRow("lock:a"));
        QCOMPARE(fixture.session.profile().rules.locks.value(0).pattern, "job:*");
        QVERIFY(fixture.findWidget<QLabel>("productionMark")->isVisible());

        fixture.findWidget<QPushButton>("accessButton")->click();
        auto* nameEdit = fixture.waitForDialog("allowWritesDialog")->findChild<QLineEdit*>();
        QTest::keyClicks(nameEdit, "payment");
        QTest::keyClick(nameEdit, Qt::Key_Return);
        QCOMPARE(fixture.session.deployment()->access(), Access::ReadOnly);
        QTest::keyClicks(nameEdit, "s");
        QTest::keyClick(nameEdit, Qt::Key_Return);
        QCOMPARE(fixture.session.deployment()->access(), Access::ReadWrite);
        QCOMPARE(fixture.findWidget<QPushButton>("accessButton")->text(), "writes allowed");
        fixture.findWidget<QPushButton>("accessButton")->click();
        QCOMPARE(fixture.session.deployment()->access(), Access::ReadOnly);
    }

    void productionFlagFromOtherWindowApplies()
    {
        const TestServer server;
        Profile profile{.name = "payments", .endpoints = {server.endpoint()}};
        QVERIFY(ProfileStore::openSaved().save(profile));
        ConnectedWindow fixture;
        fixture.session.open(profile);
        fixture.session.deployment()->setAccess(Access::ReadWrite);
        fixture.findWidget<QAction>("editConnection")->trigger();
        const QDialog* dialog = fixture.waitForDialog("connectionsDialog");

        profile.isProduction = true;
        QVERIFY(ProfileStore::openSaved().save(profile, profile.name));
        QVERIFY(waitUntil([&] { return fixture.findWidget<QLabel>("productionMark")->isVisible(); }));
        QCOMPARE(fixture.session.deployment()->access(), Access::ReadOnly);
        clickButton(dialog, "saveButton");
        QVERIFY(ProfileStore::openSaved().find("payments")->isProduction);

        dialog->findChild<QCheckBox*>("production")->click();
        clickButton(dialog, "saveButton");
        QVERIFY(!ProfileStore::openSaved().find("payments")->isProduction);
        // Saves again before this window can process the change notification.
        QVERIFY(ProfileStore::openSaved().save(profile, profile.name));
        clickButton(dialog, "saveButton");
        QVERIFY(ProfileStore::openSaved().find("payments")->isProduction);
    }

    void productionFlagInvalidatesOpenWritePrompt()
    {
        const TestServer server;
        Profile profile{.name = "payments", .endpoints = {server.endpoint()}};
        QVERIFY(ProfileStore::openSaved().save(profile));
        ConnectedWindow fixture;
        fixture.session.open(profile);
        fixture.findWidget<QPushButton>("accessButton")->click();
        const QDialog* promptDialog = fixture.waitForDialog("allowWritesDialog");

        profile.isProduction = true;
        profile.name = "renamed";
        QVERIFY(ProfileStore::openSaved().save(profile, "payments"));
        clickButton(promptDialog, "confirmWritesButton");
        QCOMPARE(fixture.session.deployment()->access(), Access::ReadOnly);
        QVERIFY(fixture.waitForDialog("allowWritesDialog")->findChild<QLineEdit*>("confirmName"));
    }

    void failedSshLoginIsRetriedOnRequest()
    {
        const TestBastion bastion;
        TestServer server;
        server.runCommand({"SET", "lock:a", "worker-1"});
        Endpoint endpoint = server.endpoint();
        endpoint.sshHost = "stranger";
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {endpoint}});
        QVERIFY(waitUntil([&] { return fixture.findWidget<QPushButton>("consentButton") != nullptr; }));
        QCOMPARE(bastion.countConnections(), 1);
        bastion.authorizeUnknownKey();
        fixture.findWidget<QPushButton>("consentButton")->click();
        QVERIFY(fixture.waitForLiveRow("lock:a"));
    }

    void editKeepsServerNameAndDeleteNeedsConfirmation()
    {
        const ProfileStore store = ProfileStore::openSaved();
        QVERIFY(store.save(
            {.name = "old",
             .endpoints = {{.host = "127.0.0.1", .tls = {.isEnabled = true, .serverName = "cache.example.test"}}}}));
        ConnectedWindow fixture;
        const QDialog* dialog = openDialogAndPaste(fixture, {});
        dialog->findChild<QListWidget*>()->setCurrentRow(1);
        TRY_COMPARE(dialog->findChildren<QLineEdit*>("name").size(), 2);
        for (QLineEdit* nameEdit : dialog->findChildren<QLineEdit*>("name"))
            QTest::keyClicks(nameEdit, "er");
        clickButton(dialog, "saveButton");
        QCOMPARE(store.load()->size(), 1);
        QCOMPARE(store.find("older")->endpoints.first().tls.serverName, "cache.example.test");

        clickButton(dialog, "removeButton");
        QCOMPARE(store.load()->size(), 1);
        dialog->findChild<QPushButton*>("consentButton")->click();
        QVERIFY(store.load()->isEmpty());
    }

    void corruptProfileFileIsReportedAndPreserved()
    {
        QVERIFY(ProfileStore::openSaved().replaceAll({}));
        QVERIFY(QFile::resize(ProfileStore::openSaved().path(), 1));
        ConnectedWindow fixture;
        const QDialog* dialog = openDialogAndPaste(fixture, "127.0.0.1:1");
        QVERIFY(waitForBannerText(dialog, "is damaged"));
        QTest::keyClicks(dialog->findChild<QLineEdit*>("name"), "new");
        clickButton(dialog, "saveButton");
        QVERIFY(waitForBannerText(dialog, "Not saved"));
        QCOMPARE(readStoreFile(ProfileStore::openSaved()), "{");
    }

    void firstStartOpensSandboxWithCopyableUrls()
    {
        ConnectedWindow fixture;
        fixture.window.reopenLastConnection();
        QVERIFY(waitUntil([&] { return fixture.session.deployment() != nullptr; }));
        auto* connectionButton = fixture.findWidget<QPushButton>("connectionChooser");
        QCOMPARE(connectionButton->text(), "Sandbox · Redlock set of 5");
        connectionButton->menu()->popup({});
        fixture.findWidget<QMenu>("copyUrlMenu")->actions().at(4)->trigger();
        QCOMPARE(QGuiApplication::clipboard()->text(), fixture.session.profile().endpoints.last().toUrlWithPassword());
    }
};

LOCKSCOPE_TEST(ConnectionsDialogTest)

} // namespace lockscope::test

#include "ConnectionsDialogTest.moc"
