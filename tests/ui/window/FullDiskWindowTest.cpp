#include "core/base/Files.h"
#include "core/base/Settings.h"
#include "tests/support/Assertions.h"
#include "tests/support/SmallDisk.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"
#include "tests/ui/connections/ConnectedWindow.h"
#include "ui/common/LayoutPersistence.h"
#include "ui/workbench/ScriptEditorPane.h"
#include "ui/workbench/WorkbenchScreen.h"

#include <QMessageBox>
#include <QStatusBar>

namespace lockscope::test {

/// Tests that a failed save preserves the file and the editor's text, and reports the cause.
class FullDiskWindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { SmallDisk::addKindRows(); }

    void saveScriptKeepsFileAndEditor()
    {
        QFETCH_GLOBAL(SmallDisk::Kind, kind);
        SmallDisk disk(kind);
        const QString path = disk.getPath("script.lua");
        const QByteArray newScript = "return '" + QByteArray(1000, 'n') + '\'';
        QVERIFY(writeFile(path, "return 'old'"));
        ConnectedWindow fixture;
        fixture.session.open({.endpoints = {m_server.endpoint()}});
        fixture.window.openFile(path);
        ScriptEditorPane& editorPane = fixture.findWidget<WorkbenchScreen>()->getCurrentPane();
        editorPane.document().setScript(newScript);

        disk.fillDisk();
        fixture.findWidget<QAction>("saveScript")->trigger();
        disk.restoreSpace();
        auto* messageBox = fixture.findWidget<QMessageBox>();
        QVERIFY(messageBox);
        VERIFY_CONTAINS(messageBox->text(), path + ": " + disk.getExpectedError());
        QCOMPARE(readFile(path), "return 'old'");
        QCOMPARE(editorPane.getCall().script, newScript);

        messageBox->accept();
        fixture.findWidget<QAction>("saveScript")->trigger();
        QCOMPARE(readFile(path), newScript);
    }

    void saveSettingReportsCauseInStatusBar()
    {
        QFETCH_GLOBAL(SmallDisk::Kind, kind);
        SmallDisk disk(kind);
        const ConnectedWindow fixture;
        disk.fillDisk(0);
        saveWindowSetting(&fixture.window, "view/zoom", "0");
        disk.restoreSpace();
        VERIFY_CONTAINS(fixture.window.statusBar()->currentMessage(),
                        getSettingsPath() + ": " + disk.getExpectedError());
    }

private:
    TestServer m_server;
};

LOCKSCOPE_TEST(FullDiskWindowTest)

} // namespace lockscope::test

#include "FullDiskWindowTest.moc"
