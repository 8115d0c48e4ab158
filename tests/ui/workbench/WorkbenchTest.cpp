#include "core/base/ApplicationInfo.h"
#include "core/base/Files.h"
#include "core/deployment/Deployment.h"
#include "core/script/store/ScriptFile.h"
#include "core/session/Session.h"
#include "tests/support/Assertions.h"
#include "tests/support/MonitorLog.h"
#include "tests/support/TestCluster.h"
#include "tests/support/TestRunner.h"
#include "ui/MainWindow.h"
#include "ui/common/Banner.h"
#include "ui/workbench/ScriptTabs.h"
#include "ui/workbench/WorkbenchScreen.h"
#include "ui/workbench/arguments/NumkeysSlider.h"
#include "ui/workbench/editor/ScriptEditor.h"

#include <QAbstractItemModelTester>
#include <QtWidgets>

namespace lockscope::test {

class WorkbenchTest : public QObject {
    Q_OBJECT

    WorkbenchScreen* findScreen() const { return m_window->findChild<WorkbenchScreen*>(); }
    ScriptEditorPane& getEditorPane() const { return findScreen()->getCurrentPane(); }
    template <class T>
    T* findWidget(const char* name) const
    {
        return getEditorPane().findChild<T*>(name);
    }
    void triggerAction(const char* name) const { findScreen()->findChild<QAction*>(name)->trigger(); }

    void openWindow()
    {
        m_window.reset();
        m_window = std::make_unique<MainWindow>(*m_session);
        m_window->show();
        m_window->showScreen(findScreen());
    }

    void pasteText(const QString& text, const char* widgetName = "commandLine") const
    {
        QGuiApplication::clipboard()->setText(text);
        QTest::keySequence(findWidget<QWidget>(widgetName), QKeySequence::Paste);
    }

    /// QsciScintilla::annotation() returns uninitialised memory in 2.14.
    QByteArray getFirstAnnotation() const
    {
        const QsciScintillaBase& editor = getEditorPane().editor();
        QByteArray text(editor.SendScintilla(QsciScintillaBase::SCI_ANNOTATIONGETTEXT), '\0');
        editor.SendScintilla(QsciScintillaBase::SCI_ANNOTATIONGETTEXT, 0UL, static_cast<void*>(text.data()));
        return text;
    }

    static QString formatRows(const QTreeWidget* tree)
    {
        QStringList rows;
        for (const QTreeWidgetItem* row : tree->findItems({}, Qt::MatchContains | Qt::MatchRecursive))
            rows.append(QString(row->text(0) + u' ' + row->text(1)).trimmed());
        return rows.join(u'|');
    }

    bool waitForReplyText(const QString& text) const
    {
        return waitUntil([&] { return findWidget<QTextEdit>("replyText")->toPlainText().contains(text); });
    }

    std::unique_ptr<TestServer> m_server;
    std::unique_ptr<Session> m_session;
    std::unique_ptr<MainWindow> m_window;

private slots:
    void init()
    {
        QDir(getDataPath("workbench")).removeRecursively();
        m_server = std::make_unique<TestServer>();
        m_session = std::make_unique<Session>();
        openWindow();
        m_session->open({.endpoints = {m_server->endpoint()}});
    }

    void cleanup() { m_window.reset(); }

    void projectListsFindingsAndResolvesScriptsBySha()
    {
        const QTemporaryDir directory;
        const ScriptCall scriptCall{"-- KEYS: order\nreturn redis.call('get', KEYS[1])", {"k"}};
        QDir(directory.path()).mkdir("lua");
        QVERIFY(writeFile(directory.filePath("get.lua"), scriptCall.script));
        m_window->openFile(directory.path());
        const auto getSummaryText = [&] { return findScreen()->findChild<QLabel*>("projectSummary")->text(); };
        TRY_COMPARE(getSummaryText(), "1 script · 0 findings");
        QVERIFY(writeFile(directory.filePath("lua/now.lua"), "\nreturn os.time()"));
        TRY_COMPARE(getSummaryText(), "2 scripts · 1 finding");

        auto* tree = findScreen()->findChild<QTreeWidget*>("projectTree");
        emit tree->itemActivated(tree->topLevelItem(1)->child(0)->child(0), 0);
        QCOMPARE(getEditorPane().getCall().script, "\nreturn os.time()");
        QCOMPARE(getEditorPane().editor().getCurrentLine(), 2);
        pasteText("EVALSHA " + scriptCall.computeSha().toUpper() + " 1 k");
        QCOMPARE(getEditorPane().getCall(), scriptCall);
        TRY_COMPARE(findWidget<QTreeView>("keys")->model()->index(0, 0).data(), "1 order");

        openWindow();
        TRY_COMPARE(getSummaryText(), "2 scripts · 1 finding");
    }

    void changedFileReloadsUnlessEditorIsModified()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("s.lua");
        QVERIFY(writeFile(path, "return 1"));
        m_window->openFile(path);
        QVERIFY(writeFile(path, "return 22"));
        TRY_COMPARE(getEditorPane().editor().getScript(), "return 22");

        getEditorPane().document().setScript("return 'mine'");
        QVERIFY(writeFile(path, "return 333"));
        const auto* conflictBanner = findScreen()->findChild<QWidget*>("fileConflict");
        QVERIFY(waitUntil([&] { return conflictBanner->isVisible(); }));
        QCOMPARE(getEditorPane().getCall().script, "return 'mine'");
        conflictBanner->findChildren<QPushButton*>("reloadButton").last()->click();
        QCOMPARE(getEditorPane().getCall().script, "return 333");
        QVERIFY(!conflictBanner->isVisible());
    }

    void pastedIndentIsHiddenButSent()
    {
        pasteText("EVAL \"    local a = 1\\n    return a\" 0");
        QCOMPARE(getEditorPane().editor().getScript(), "local a = 1\nreturn a");
        getEditorPane().document().setValues(ArgumentTable::Keys, {"k"});
        QCOMPARE(getEditorPane().getCall().script, "    local a = 1\n    return a");
        getEditorPane().editor().insertAt("+1", 1, 8);
        QCOMPARE(getEditorPane().getCall().script, "local a = 1\nreturn a+1");
        getEditorPane().editor().undo();
        QCOMPARE(getEditorPane().getCall().script, "    local a = 1\n    return a");
    }

    void standaloneServerHasNoCrossSlotFinding()
    {
        pasteText("EVAL \"return KEYS\" 2 a b");
        QVERIFY(waitUntil([&] {
            return getEditorPane().document().isAnalysed() && getEditorPane().document().analysis().findings.isEmpty();
        }));
    }

    void pastedCommandIsParsedEditedAndRun()
    {
        QAbstractItemModel* keysModel = findWidget<QTreeView>("keys")->model();
        QAbstractItemModel* argvModel = findWidget<QTreeView>("argv")->model();
        const QAbstractItemModelTester keysTester(keysModel);
        const QAbstractItemModelTester argvTester(argvModel);
        pasteText("EVAL \"return redis.call('set', KEYS[1], ARGV[1])\" 2 color teal");
        QCOMPARE(keysModel->index(1, 1).data(), "teal");
        TRY_VERIFY_CONTAINS(getFirstAnnotation(), "ARGV[1] is nil");
        QCOMPARE(argvModel->index(0, 2).data(), "not bound: line 1");

        auto* numkeysSlider = findWidget<NumkeysSlider>("divider");
        QTest::mousePress(numkeysSlider, Qt::LeftButton, {}, numkeysSlider->getDividerPosition(2));
        QTest::mouseMove(numkeysSlider, numkeysSlider->getDividerPosition(0));
        QTest::mouseRelease(numkeysSlider, Qt::LeftButton, {}, numkeysSlider->getDividerPosition(0));
        QCOMPARE(getEditorPane().getCall().argv, QByteArrayList({"color", "teal"}));
        QTest::keyClick(numkeysSlider, Qt::Key_Right);
        VERIFY_ENDS_WITH(findWidget<QPlainTextEdit>("commandLine")->toPlainText(), " 1 color teal");

        MonitorLog log(*m_server);
        QTest::mouseClick(findScreen()->findChild<QPushButton*>("runButton"), Qt::LeftButton);
        VERIFY_EMPTY(log.takeCommands("EVAL"));
        findWidget<QPushButton>("offerWritesButton")->click();
        m_window->findChild<QDialog*>("allowWritesDialog")->accept();
        QVERIFY(waitForReplyText("OK"));
        QCOMPARE(m_server->runCommand({"GET", "color"}).bytes, "teal");

        argvModel->setData(argvModel->index(0, 1), "\\xff\\n");
        QTest::keyClicks(findWidget<QWidget>("commandLine"), " more");
        QCOMPARE(getEditorPane().getCall().argv, QByteArrayList({"\xff\n", "more"}));
    }

    void fixButtonsCorrectErrors()
    {
        m_session->deployment()->setAccess(Access::ReadWrite);
        pasteText("EVAL \"local n = KEYS[1]\nreturn ARGV[1] > 0\" lock:a 1", "scriptEditor");
        QVERIFY(!findScreen()->findChild<QAction*>("run")->isEnabled());
        findWidget<QPushButton>("fixLineButton")->click();
        triggerAction("run");
        QVERIFY(waitForReplyText("use tonumber"));
        QCOMPARE(getEditorPane().editor().getFailedLine(), 2);
        QVERIFY(waitUntil([&] { return findWidget<QPushButton>("fix-string-compare") != nullptr; }));
        findWidget<QPushButton>("fix-string-compare")->click();
        triggerAction("runBySha");
        QVERIFY(waitForReplyText("NOSCRIPT"));
        findWidget<QPushButton>("offerLoadButton")->click();
        QVERIFY(waitForReplyText(getEditorPane().getCall().computeSha()));
        triggerAction("runBySha");
        QVERIFY(waitForReplyText("(integer) 1"));

        pasteText("# two\nEVAL 'return 1' 0\n\nEVAL 'return 2' 0");
        findWidget<QMenu>("commandChoice")->actions().last()->trigger();
        QCOMPARE(getEditorPane().editor().getScript(), "return 2");
    }

    void debuggerRunsOnReadOnlyConnection()
    {
        getEditorPane().editor().toggleBreakpoint(3);
        triggerAction("debug");
        TRY_COMPARE(getEditorPane().editor().getPausedLine(), 2);
        triggerAction("continue");
        TRY_COMPARE(getEditorPane().editor().getPausedLine(), 3);
        QCOMPARE(findWidget<QTreeWidget>("calls")->topLevelItemCount(), 1);
        triggerAction("step");
        QVERIFY(waitForReplyText("\"Mary\""));
        QCOMPARE(findWidget<QTreeWidget>("changes")->topLevelItemCount(), 2);
        QCOMPARE(m_server->runCommand({"DBSIZE"}).integer, 0);
    }

    void debuggerShowsStackWatchesAndLocalsOnError()
    {
        getEditorPane().loadCall(
            {"local function inner(n)\n return n + nil\nend\nfor i = 1, 5 do\n local x = i\nend\nreturn inner(7)"});
        const auto* variablesTree = findWidget<QTreeWidget>("variables");
        getEditorPane().promptForCondition(5);
        findWidget<QLineEdit>("condition")->setText("i == 3");
        findWidget<QDialog>("form")->accept();
        triggerAction("debug");
        TRY_COMPARE(getEditorPane().editor().getPausedLine(), 1);
        triggerAction("continue");
        TRY_COMPARE(getEditorPane().editor().getPausedLine(), 5);
        if (m_server->runCommand({"INFO", "server"}).bytes.contains("valkey_version"))
            QSKIP("On Valkey, a new watch takes effect at the next start of the debugger.");
        QTest::keyClicks(findWidget<QLineEdit>("newWatch"), "i * 10\r");
        TRY_COMPARE(formatRows(variablesTree), "i * 10 30|the script line 5|i 3");
        triggerAction("stop");
        QVERIFY(!variablesTree->isVisible());

        getEditorPane().editor().toggleBreakpoint(5);
        triggerAction("dryRun");
        QVERIFY(waitUntil([&] { return findWidget<QPushButton>("showLocalsButton"); }));
        findWidget<QPushButton>("showLocalsButton")->click();
        QVERIFY(waitUntil(
            [&] { return formatRows(variablesTree).endsWith("inner() line 2|n 7|the script calls it on line 7"); }));
        QVERIFY(variablesTree->isVisible());
        QCOMPARE(getEditorPane().editor().getFailedLine(), 2);
    }

    void pastedPlainCommandGoesToConsole()
    {
        m_server->runCommand({"HSET", "{u}name", "<b>", "1"});
        const ScriptCall previousCall = getEditorPane().getCall();
        auto* input = findWidget<QLineEdit>("consoleInput");
        const auto getTranscript = [&] { return findWidget<QPlainTextEdit>("consoleTranscript")->toPlainText(); };
        pasteText("hlen {u}name\n");
        QCOMPARE(getEditorPane().getCall(), previousCall);
        QTest::keyClick(input, Qt::Key_Return);
        QVERIFY(waitUntil([&] { return getTranscript().endsWith("> HLEN {u}name\n(integer) 1"); }));
        QTest::keyClicks(input, "hgeta\t{u}n\t\r");
        QVERIFY(waitUntil([&] { return getTranscript().endsWith("1) \"<b>\"\n2) \"1\""); }));
        QTest::keyClick(input, Qt::Key_Up);
        QTest::keyClick(input, Qt::Key_Up);
        QCOMPARE(input->text(), "hlen {u}name");

        m_session->deployment()->setAccess(Access::ReadWrite);
        for (const bool isConfirmed : {false, true}) {
            input->setText("flushdb");
            QTest::keyClick(input, Qt::Key_Return);
            auto* confirmationBox = getEditorPane().findChildren<QMessageBox*>().last();
            (isConfirmed ? confirmationBox->findChild<QAbstractButton*>("consentButton")
                         : confirmationBox->button(QMessageBox::Cancel))
                ->click();
            QVERIFY(waitUntil([&] { return getTranscript().endsWith(isConfirmed ? "OK" : "Nothing was sent."); }));
            QCOMPARE(m_server->runCommand({"DBSIZE"}).integer, isConfirmed ? 0 : 1);
        }
    }

    void pastedPlaceholdersBlockRunUntilFilled()
    {
        m_session->deployment()->setAccess(Access::ReadWrite);
        pasteText("jedis.eval(\"return redis.call('incr', KEYS[1])\", 1, counter);", "scriptEditor");
        VERIFY_CONTAINS(findWidget<Banner>("padNotice")->getText(), "Fill them in: ⟨counter⟩");
        triggerAction("run");
        VERIFY_CONTAINS(findWidget<Banner>("padNotice")->getText(), "Nothing was sent");
        getEditorPane().document().setValues(ArgumentTable::Keys, {"n"});
        triggerAction("run");
        QVERIFY(waitForReplyText("(integer) 1"));

        pasteText("local a = redis.call('ping') ", "scriptEditor");
        VERIFY_CONTAINS(getEditorPane().getCall().script, "'ping'");
        VERIFY_CONTAINS(getEditorPane().getCall().script, "'incr'");
    }

    void libraryIsPreviewedLoadedCalledAndListed()
    {
        if (m_server->runCommand({"FUNCTION", "LIST"}).isError())
            QSKIP("This server does not support Functions");
        const QByteArray library = "#!lua name=lib\nredis.register_function('one', function() return 1 "
                                   "end)\nredis.register_function('key', function(k) return k[1] end)";
        const auto findFormDialog = [&] { return findScreen()->findChild<QDialog*>("form"); };
        m_server->runCommand({"FUNCTION", "LOAD", QByteArray(library).replace("'one'", "'old'")});
        m_session->deployment()->setAccess(Access::ReadWrite);
        triggerAction("newScript");
        pasteText(library, "scriptEditor");
        pasteText("FCALL key 1 k");
        TRY_COMPARE(findWidget<QComboBox>("functionChooser")->currentText(), "key");
        triggerAction("run");
        QVERIFY(waitForReplyText("another version"));
        findWidget<QPushButton>("offerLoadButton")->click();
        QVERIFY(waitUntil(findFormDialog));
        VERIFY_CONTAINS(findWidget<QPlainTextEdit>("loadPreview")->toPlainText(), "removed: old");
        findFormDialog()->accept();
        QVERIFY(waitUntil([&] { return findWidget<QPushButton>("offerRunButton") && !findFormDialog(); }));
        findWidget<QPushButton>("offerRunButton")->click();
        QVERIFY(waitForReplyText("\"k\""));

        triggerAction("browseFunctions");
        QVERIFY(waitUntil(findFormDialog));
        auto* functionTree = findFormDialog()->findChild<QTreeWidget*>();
        QCOMPARE(formatRows(functionTree), "lib 2 functions|key|one");
        functionTree->setCurrentItem(functionTree->topLevelItem(0)->child(1));
        findFormDialog()->accept();
        QCOMPARE(getEditorPane().getCall(), ScriptCall({library, {}, {}, "one"}));
    }

    void savedTestCaseFailsOnRegression()
    {
        const QTemporaryDir directory;
        QVERIFY(writeFile(directory.filePath("get.lua"),
                          "if ARGV[1] then\n return 0\nend\nreturn redis.call('get', KEYS[1])"));
        m_server->runCommand({"SET", "k", "secret"});
        m_window->openFile(directory.filePath("get.lua"));
        getEditorPane().document().setValues(ArgumentTable::Keys, {"k"});
        triggerAction("keepTest");
        QVERIFY(waitUntil([&] { return findScreen()->findChild<QDialog*>("form"); }));
        QVERIFY(findScreen()->findChild<Banner*>("caseOrigin")->getText().contains(m_server->getAddress()));
        QVERIFY(findScreen()->findChild<QPlainTextEdit*>("casePreview")->toPlainText().contains("SET k secret"));
        QVERIFY(!QFile::exists(directory.filePath("get.test.json")));
        findScreen()->findChild<QLineEdit*>("caseName")->setText("reads");
        findScreen()->findChild<QDialog*>("form")->accept();
        const auto* resultsTree = findScreen()->findChild<QTreeWidget*>("testResults");
        TRY_COMPARE(formatRows(resultsTree), "✓ get.lua|✓ reads|▲ No case reached line 2.");

        getEditorPane().document().setScript("return 'other'");
        QVERIFY(!findScreen()->findChild<QLabel*>("testsOutdated")->text().isEmpty());
        triggerAction("runTests");
        TRY_COMPARE(formatRows(resultsTree), R"(■ get.lua|■ reads|EVAL returned "other", expected "secret".)");
    }

    void editorSupportsCompletionImeAndReplace()
    {
        triggerAction("newScript");
        ScriptEditor& editor = getEditorPane().editor();
        QTest::keyClicks(&editor, "redis.ca\t('hinc\t', '");
        for (const auto& [commit, preedit] : {std::pair("", "한"), {"한", "글"}, {"글", ""}}) {
            QInputMethodEvent event(preedit, {});
            event.setCommitString(commit);
            QApplication::sendEvent(&editor, &event);
            VERIFY_ENDS_WITH(editor.text(), QString(commit) + preedit);
        }
        triggerAction("toggleComment");
        QCOMPARE(getEditorPane().getCall().script, "-- redis.call('hincrby', '한글");
        triggerAction("find");
        findWidget<QLineEdit>("findText")->setText("한");
        findWidget<QLineEdit>("replacementText")->setText("锁한");
        findWidget<QPushButton>("replaceAllButton")->click();
        triggerAction("toggleComment");
        QCOMPARE(getEditorPane().getCall().script, "redis.call('hincrby', '锁한글");
    }

    void filesArgumentsAndUnsavedTabsPersist()
    {
        const QTemporaryDir directory;
        QFile file(directory.filePath("a.lua"));
        QVERIFY(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
        QCOMPARE_GT(file.write("\xef\xbb\xbfreturn 1"), 0);
        auto* tabs = findScreen()->findChild<ScriptTabs*>();
        tabs->openFile(file.fileName());
        getEditorPane().loadCall({"return KEYS[1]", {"k"}});
        triggerAction("saveScript");
        triggerAction("closeScript");
        tabs->openFile(file.fileName());
        QCOMPARE(getEditorPane().getCall(), ScriptCall({"return KEYS[1]", {"k"}}));

        const ScriptEditorPane* filePane = &getEditorPane();
        pasteText("EVALSHA " + QString(40, u'1') + " 1 other");
        QCOMPARE(getEditorPane().getCall().keys, {"other"});
        QCOMPARE(filePane->getCall().script, "return KEYS[1]");

        getEditorPane().document().setScript("return 'unsaved'");
        QVERIFY(waitUntil([] { // The text is saved while the window is open, so a crash would not lose it.
            QFile stateFile(getDataPath("workbench/window-1.json"));
            return stateFile.open(QIODevice::ReadOnly) && stateFile.readAll().contains("unsaved");
        }));
        openWindow();
        QCOMPARE(getEditorPane().getCall().script, "return 'unsaved'");

        const ScriptEditorPane* unsavedPane = &getEditorPane();
        pasteText("EVAL \"return 2\" 0");
        QCOMPARE(getEditorPane().getCall().script, "return 2");
        QCOMPARE(unsavedPane->getCall().script, "return 'unsaved'");
    }

    void closingModifiedTabPromptsToSave()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("a.lua");
        QVERIFY(writeFile(path, "return 1"));
        auto* tabs = findScreen()->findChild<ScriptTabs*>();
        tabs->openFile(path);
        getEditorPane().document().setScript("return 2");
        triggerAction("closeScript");
        QCOMPARE(tabs->count(), 2);
        tabs->findChild<QPushButton*>("saveButton")->click();
        QCOMPARE(tabs->count(), 1);
        QCOMPARE(readScriptFile(path).value(), "return 2");
    }

    void pastedDatabaseMustMatchSelectedDatabase()
    {
        Endpoint database3Endpoint = m_server->endpoint();
        database3Endpoint.database = 3;
        m_session->open({.endpoints = {m_server->endpoint(), database3Endpoint}});
        m_session->deployment()->setAccess(Access::ReadWrite);
        QVERIFY(waitUntil([&] { return m_session->deployment()->isSettled(); }));
        auto* nodeComboBox = findScreen()->findChild<QComboBox*>("nodeChooser");
        VERIFY_CONTAINS(nodeComboBox->itemText(0), "database 0");
        VERIFY_CONTAINS(nodeComboBox->itemText(1), "database 3");
        nodeComboBox->setCurrentIndex(1);

        pasteText("redis-cli -n 0 EVAL \"return 'zero'\" 0");
        getEditorPane().run();
        QCOMPARE(getEditorPane().runner().state(), ScriptRunner::State::Idle);
        pasteText("redis-cli -n 3 EVAL \"return 'three'\" 0");
        getEditorPane().run();
        QVERIFY(waitForReplyText("three"));
        VERIFY_CONTAINS(getEditorPane().runner().nodeLocation(), "database 3");
    }

    void clusterNodeIsSelectedByKeys()
    {
        TestCluster cluster(2);
        m_session->open({.endpoints = {cluster.endpoint()}});
        const auto* nodeComboBox = findScreen()->findChild<QComboBox*>("nodeChooser");
        TRY_COMPARE(nodeComboBox->count(), 2);
        for (const int masterIndex : {1, 0}) {
            getEditorPane().loadCall({"return 1", {cluster.makeKeyOnMaster(masterIndex)}});
            VERIFY_CONTAINS(nodeComboBox->currentText(), cluster.getNode(masterIndex).getAddress());
            QVERIFY(!nodeComboBox->isEnabled());
        }
        getEditorPane().loadCall({"return 1"});
        QVERIFY(nodeComboBox->isEnabled());
    }

    void windowReportsOmittedChangesAndCalls()
    {
        getEditorPane().loadCall({"for i = 1, 1501 do redis.call('hset', KEYS[1], i, 1) end return 'finished'", {"h"}});
        triggerAction("dryRun");
        QVERIFY(waitForReplyText("finished"));
        QStringList notes;
        for (const QTreeWidget* tree : getEditorPane().findChildren<QTreeWidget*>()) {
            for (const QTreeWidgetItem* row : tree->findItems("not listed", Qt::MatchContains | Qt::MatchRecursive, 2))
                notes.append(row->text(2));
        }
        QCOMPARE(notes, QStringList{"501 more changes are not listed."});

        pasteText(QString("r.eval('return 1', 0)\n").repeated(250));
        VERIFY_CONTAINS(findWidget<QMenu>("commandChoice")->actions().first()->text(), "only the first 200 were read");
    }
};

LOCKSCOPE_TEST(WorkbenchTest)

} // namespace lockscope::test

#include "WorkbenchTest.moc"
