#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/callparser/ExportFormat.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/workbench/ScriptTabs.h"
#include "ui/workbench/WorkbenchScreen.h"
#include "ui/workbench/arguments/DividerActions.h"
#include "ui/workbench/console/ConsolePane.h"
#include "ui/workbench/editor/FindBar.h"
#include "ui/workbench/editor/FixList.h"
#include "ui/workbench/editor/ScriptEditor.h"
#include "ui/workbench/functions/LibraryDialogs.h"
#include "ui/workbench/project/ProjectPanel.h"

#include <QBoxLayout>
#include <QSpinBox>
#include <QTabBar>

// The WorkbenchScreen methods that create the menu and the toolbar.
namespace lockscope {
namespace {

void promptForLineNumber(ScriptEditorPane& pane)
{
    auto* lineSpinBox = new QSpinBox;
    lineSpinBox->setRange(1, pane.editor().lines());
    lineSpinBox->setValue(pane.editor().getCurrentLine());
    showFormDialog(&pane, Tr::tr("Go to line"), {{Tr::tr("Line"), lineSpinBox}}, {}, Tr::tr("Go"),
                   [&pane, lineSpinBox] {
                       pane.editor().goToLine(lineSpinBox->value());
                       pane.setFocus();
                   });
    lineSpinBox->setFocus();
    lineSpinBox->selectAll();
}

} // namespace

QAction* WorkbenchScreen::addPaneAction(QMenu* menu, const char* name, const QString& text,
                                        const QList<QKeySequence>& shortcuts,
                                        const std::function<void(ScriptEditorPane&)>& handler)
{
    QAction* action = menu->addAction(text, this, [this, handler] { handler(getCurrentPane()); });
    action->setObjectName(name);
    action->setShortcuts(shortcuts);
    return action;
}

void WorkbenchScreen::addRunActions(QBoxLayout* toolbar)
{
    m_idleActions = {
        addPaneAction(menu(), "run", Tr::tr("&Run"), {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter},
                      &ScriptEditorPane::run),
        addPaneAction(menu(), "dryRun", Tr::tr("&Dry run"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Return},
                      &ScriptEditorPane::startDryRun),
        addPaneAction(menu(), "debug", Tr::tr("De&bug"), {Qt::CTRL | Qt::Key_D}, &ScriptEditorPane::startDebugging),
    };
    auto* rowLayout = new QHBoxLayout(m_runButtons);
    rowLayout->setContentsMargins({});
    for (QAction* action : std::as_const(m_idleActions))
        rowLayout->addWidget(createActionButton(action, action == m_idleActions.first() ? "primary" : ""));
    toolbar->addWidget(m_runButtons);
    addDebugActions(toolbar);

    QMenu* testsMenu = menu()->addMenu(Tr::tr("&Tests"));
    testsMenu->setObjectName("tests");
    addPaneAction(testsMenu, "runTests", Tr::tr("&Run the tests"), {Qt::CTRL | Qt::Key_R},
                  [this](auto&) { runTests(); });
    m_idleActions.append(addPaneAction(testsMenu, "keepTest", Tr::tr("&Keep as a test…"),
                                       {Qt::CTRL | Qt::SHIFT | Qt::Key_R},
                                       std::bind_front(&WorkbenchScreen::saveTestCase, this)));
    m_idleActions.append(addPaneAction(testsMenu, "makeExercise", Tr::tr("Make an e&xercise of it…"), {},
                                       std::bind_front(&WorkbenchScreen::createExercise, this)));
    rowLayout->addWidget(createMenuButton(testsMenu));

    QMenu* serverMenu = menu()->addMenu(Tr::tr("On the ser&ver"));
    m_loadAction = addPaneAction(serverMenu, "scriptLoad", {}, {}, &ScriptEditorPane::loadOnServer);
    m_runByShaAction =
        addPaneAction(serverMenu, "runBySha", Tr::tr("Run with EVALSHA"), {}, &ScriptEditorPane::runBySha);
    m_idleActions += {m_loadAction, m_runByShaAction};
    addPaneAction(serverMenu, "browseFunctions", Tr::tr("Open a function…"), {}, [this](ScriptEditorPane& pane) {
        browseLibraries(pane.runner(), this,
                        [this](const ScriptCall& call) { open(call, toDisplayText(getLibraryName(call.script), 60)); });
    });
    addPaneAction(menu(), "console", Tr::tr("Go to the console"), {Qt::CTRL | Qt::Key_J},
                  [](ScriptEditorPane& pane) { pane.console().setFocus(); });
    menu()->addSeparator();
}

void WorkbenchScreen::addDebugActions(QBoxLayout* toolbar)
{
    using enum Debugger::StepMode;
    QMenu* debuggerMenu = menu()->addMenu(Tr::tr("Debu&gger"));
    const auto addStepAction = [&](const char* name, const QString& text, const QKeySequence& shortcuts,
                                   Debugger::StepMode stepMode) {
        m_pausedActions.append(addPaneAction(debuggerMenu, name, text, {shortcuts}, [stepMode](ScriptEditorPane& pane) {
            pane.runner().resumeDebugger(stepMode);
        }));
    };
    addStepAction("continue", Tr::tr("Continue"), Qt::Key_F5, Continue);
    addStepAction("step", Tr::tr("Step over"), Qt::Key_F10, Over);
    addStepAction("stepInto", Tr::tr("Step into"), Qt::Key_F11, Into);
    addStepAction("stepOut", Tr::tr("Step out"), Qt::SHIFT | Qt::Key_F11, Out);
    m_stopAction = addPaneAction(debuggerMenu, "stop", Tr::tr("Stop"), {Qt::SHIFT | Qt::Key_F5},
                                 [](ScriptEditorPane& pane) { pane.runner().stop(); });
    debuggerMenu->addSeparator();
    addPaneAction(debuggerMenu, "toggleBreakpoint", Tr::tr("Toggle breakpoint"), {Qt::Key_F9},
                  [](ScriptEditorPane& pane) { pane.editor().toggleBreakpoint(pane.editor().getCurrentLine()); });
    addPaneAction(debuggerMenu, "conditionalBreakpoint", Tr::tr("Breakpoint with a condition…"),
                  {Qt::SHIFT | Qt::Key_F9},
                  [](ScriptEditorPane& pane) { pane.promptForCondition(pane.editor().getCurrentLine()); });

    auto* rowLayout = new QHBoxLayout(m_debugButtons);
    rowLayout->setContentsMargins({});
    for (QAction* action : m_pausedActions + QList{m_stopAction})
        rowLayout->addWidget(createActionButton(action, action == m_pausedActions.first() ? "primary" : ""));
    toolbar->addWidget(m_debugButtons);
}

void WorkbenchScreen::addCopyActions(QBoxLayout* toolbar)
{
    QMenu* copyMenu = menu()->addMenu(Tr::tr("&Copy as"));
    copyMenu->setObjectName("copyAs");
    for (const ExportFormat& exportFormat : getExportFormats()) {
        QAction* action =
            addPaneAction(copyMenu, qPrintable("copy-" + exportFormat.id), exportFormat.title, {},
                          [exportFormat](ScriptEditorPane& pane) {
                              pane.commitInput();
                              copyToClipboard(&pane, exportFormat.formatCommand(pane.document().parsedCommand()));
                          });
        connect(copyMenu, &QMenu::aboutToShow, action, [this, action, exportFormat] {
            action->setEnabled(
                !getCurrentPane().getParseError()
                && (!exportFormat.needsScript || getCurrentPane().document().parsedCommand().hasScript()));
        });
    }
    copyMenu->addSeparator();
    addPaneAction(copyMenu, "copySha", "SHA1", {}, [](ScriptEditorPane& pane) {
        copyToClipboard(&pane, pane.document().parsedCommand().getScriptSha());
    });
    toolbar->addWidget(hideWhenNarrow(createMenuButton(copyMenu), this, 76));

    QMenu* historyMenu = menu()->addMenu(Tr::tr("&History"));
    historyMenu->setObjectName("history");
    connect(historyMenu, &QMenu::aboutToShow, this, [this, historyMenu] { populateHistoryMenu(historyMenu); });
    toolbar->addWidget(hideWhenNarrow(createMenuButton(historyMenu), this, 76));
    menu()->addSeparator();
}

void WorkbenchScreen::addFileActions(QBoxLayout* toolbar)
{
    QAction* newScriptAction = addPaneAction(menu(), "newScript", Tr::tr("&New script"), {Qt::CTRL | Qt::Key_T},
                                             [this](auto&) { m_scriptTabs->openEmptyTab(); });
    addPaneAction(menu(), "openScript", Tr::tr("&Open…"), {QKeySequence::Open},
                  [this](auto&) { m_scriptTabs->promptForScriptFile(); });
    addPaneAction(menu(), "openFolder", Tr::tr("Open a d&irectory…"), {Qt::CTRL | Qt::ALT | Qt::Key_O}, [this](auto&) {
        promptForFile(this, {QFileDialog::Directory, {}, m_projectPanel->directory()},
                      std::bind_front(&WorkbenchScreen::openPath, this));
    });
    addPaneAction(menu(), "saveScript", Tr::tr("&Save"), {QKeySequence::Save},
                  [this](const ScriptEditorPane& pane) { m_scriptTabs->save(&pane); });
    addPaneAction(menu(), "saveScriptAs", Tr::tr("Save &as…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                  [this](const ScriptEditorPane& pane) { m_scriptTabs->saveAs(&pane); });
    addPaneAction(menu(), "closeScript", Tr::tr("Close script"), {Qt::CTRL | Qt::Key_W},
                  [this](auto&) { m_scriptTabs->closeTab(m_scriptTabs->currentIndex()); });
    addPaneAction(menu(), "nextScript", Tr::tr("Next script"), {Qt::CTRL | Qt::Key_PageDown},
                  [this](auto&) { m_scriptTabs->cycleTabs(1); });
    addPaneAction(menu(), "previousScript", Tr::tr("Previous script"), {Qt::CTRL | Qt::Key_PageUp},
                  [this](auto&) { m_scriptTabs->cycleTabs(-1); });
    menu()->addSeparator();

    auto* newScriptButton = new QPushButton("+");
    newScriptButton->setAccessibleName(Tr::tr("New script"));
    newScriptButton->setToolTip(newScriptButton->accessibleName());
    setRole(newScriptButton, "flat");
    connect(newScriptButton, &QPushButton::clicked, newScriptAction, &QAction::trigger);
    toolbar->addSpacing(12);
    toolbar->addWidget(m_scriptTabs->tabBar());
    toolbar->addWidget(newScriptButton);
    toolbar->addStretch(1);
}

void WorkbenchScreen::addEditActions()
{
    QMenu* editMenu = menu()->addMenu(Tr::tr("&Edit"));
    addPaneAction(editMenu, "find", Tr::tr("&Find and replace"), {QKeySequence::Find, Qt::CTRL | Qt::Key_H},
                  [](ScriptEditorPane& pane) { pane.findBar().open(); });
    addPaneAction(editMenu, "findNext", Tr::tr("Find next"), {Qt::Key_F3},
                  [](ScriptEditorPane& pane) { pane.findBar().findNext(); });
    addPaneAction(editMenu, "findPrevious", Tr::tr("Find previous"), {Qt::SHIFT | Qt::Key_F3},
                  [](ScriptEditorPane& pane) { pane.findBar().findPrevious(); });
    addPaneAction(editMenu, "goToLine", Tr::tr("&Go to line…"), {Qt::CTRL | Qt::Key_G}, promptForLineNumber);
    addPaneAction(editMenu, "toggleComment", Tr::tr("Toggle &comment"), {Qt::CTRL | Qt::Key_Slash},
                  [](ScriptEditorPane& pane) { pane.editor().toggleComment(); });
    addPaneAction(editMenu, "complete", Tr::tr("Autocomplete"), {Qt::CTRL | Qt::Key_Space},
                  [](ScriptEditorPane& pane) { pane.editor().showCompletions(); });
    addPaneAction(editMenu, "applyFix", Tr::tr("Apply the nearest fix"), {Qt::ALT | Qt::Key_Return},
                  [](ScriptEditorPane& pane) { pane.fixList().applyNearestFix(pane.editor().getCurrentLine()); });
    editMenu->addSeparator();
    editMenu->addActions(
        createDividerActions([this]() -> ScriptDocument& { return getCurrentPane().document(); }, this));
    editMenu->addSeparator();
    addPaneAction(editMenu, "largerScript", Tr::tr("Larger script text"), {Qt::CTRL | Qt::ALT | Qt::Key_Equal},
                  [](ScriptEditorPane& pane) { pane.editor().zoomIn(2); });
    addPaneAction(editMenu, "smallerScript", Tr::tr("Smaller script text"), {Qt::CTRL | Qt::ALT | Qt::Key_Minus},
                  [](ScriptEditorPane& pane) { pane.editor().zoomOut(2); });
}

void WorkbenchScreen::populateHistoryMenu(QMenu* menu)
{
    menu->clear();
    for (const RunHistoryEntry& historyEntry : m_store.history()) {
        const QString time = historyEntry.time.toLocalTime().toString("MM-dd HH:mm");
        const QString outcome =
            historyEntry.replyPreview.isEmpty() ? QString() : QString("→ " + historyEntry.replyPreview);
        const QString text =
            QStringLiteral("%1   %2   %3   %4")
                .arg(time, toDisplayText(historyEntry.call.script.left(400).simplified(), 48),
                     toDisplayText((historyEntry.call.keys + historyEntry.call.argv).mid(0, 8).join(' '), 32),
                     historyEntry.isDryRun ? Tr::tr("%1 (on a copy)").arg(outcome) : outcome);
        menu->addAction(escapeMnemonics(text), this, [this, historyEntry, time] {
            open(historyEntry.call, Tr::tr("Run of %1").arg(time));
            getCurrentPane().document().setParsedCommand({historyEntry.call, historyEntry.isReadOnly});
        });
    }
    menu->addSeparator();
    const bool isEmpty = m_store.history().isEmpty();
    menu->addAction(isEmpty ? Tr::tr("Nothing has run yet") : Tr::tr("Clear the history"), &m_store,
                    &WorkbenchStore::clearHistory)
        ->setEnabled(!isEmpty);
}

} // namespace lockscope
