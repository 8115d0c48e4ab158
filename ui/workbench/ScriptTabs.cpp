#include "ui/workbench/ScriptTabs.h"

#include "core/base/BundledScript.h"
#include "core/base/Files.h"
#include "core/base/Tr.h"
#include "core/script/store/ScriptFile.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/workbench/ActionBanner.h"
#include "ui/workbench/editor/ScriptEditor.h"

#include <QMessageBox>
#include <QTabBar>
#include <QToolButton>

namespace lockscope {
namespace {

QStringList getScriptFileFilters()
{
    return {Tr::tr("Lua scripts (*.lua *.LUA)"), Tr::tr("All files (*)")};
}

} // namespace

ScriptTabs::ScriptTabs(WorkbenchStore& store, QWidget* parent)
    : QStackedWidget(parent)
    , m_store(store)
    , m_tabBar(new QTabBar(this))
    , m_conflictBanner(new ActionBanner(this))
{
    m_tabBar->setObjectName("scriptTabs");
    m_tabBar->setAccessibleName(Tr::tr("Open scripts"));
    m_tabBar->setExpanding(false);
    m_tabBar->setElideMode(Qt::ElideNone);
    connect(m_tabBar, &QTabBar::currentChanged, this, &QStackedWidget::setCurrentIndex);
    m_conflictBanner->setObjectName("fileConflict");
    connect(this, &QStackedWidget::currentChanged, this, &ScriptTabs::updateConflictBanner);
    connect(&m_watcher, &ScriptWatcher::changed, this, &ScriptTabs::reloadChangedFiles);
}

ScriptEditorPane& ScriptTabs::getCurrentPane() const
{
    return *static_cast<ScriptEditorPane*>(currentWidget());
}

QList<ScriptEditorPane*> ScriptTabs::getPanes() const
{
    QList<ScriptEditorPane*> panes;
    for (const Tab& tab : m_tabs)
        panes.append(tab.pane);
    return panes;
}

QHash<QString, QByteArray> ScriptTabs::getScriptsByPath() const
{
    QHash<QString, QByteArray> scripts;
    for (const Tab& tab : m_tabs) {
        if (!tab.path.isEmpty())
            scripts.insert(tab.path, tab.pane->getCall().script);
    }
    return scripts;
}

void ScriptTabs::restoreTabs()
{
    for (EditorTabState tabState : QList(m_store.tabStates())) {
        std::optional<QByteArray> savedScript;
        if (tabState.path.isEmpty())
            savedScript = tabState.isModified ? std::nullopt : std::optional(tabState.call.script);
        else if (const Result<QByteArray> fileContents = readScriptFile(tabState.path))
            savedScript = *fileContents;
        if (savedScript && !tabState.isModified)
            tabState.call.script = *savedScript;
        addTab(tabState, savedScript);
    }
    if (!m_tabs.isEmpty())
        return;
    const QString comment = Tr::tr("Sets two keys in one atomic step. Drag the divider to see what numkeys does.");
    open({"-- " + comment.toUtf8() + '\n' + loadBundledScript("workbench/example"),
          {"{u}name", "{u}age"},
          {"Mary", "23"}},
         Tr::tr("Example"));
}

void ScriptTabs::open(const ScriptCall& call, const QString& title)
{
    const auto matchIt =
        std::ranges::find_if(m_tabs, [&](const Tab& tab) { return tab.title == title && tab.pane->getCall() == call; });
    if (matchIt == m_tabs.end())
        addTab({.title = title, .call = call}, call.script);
    else
        m_tabBar->setCurrentIndex(int(matchIt - m_tabs.begin()));
}

/// A paste never replaces the script of a file, or a script with unsaved changes.
ScriptEditorPane* ScriptTabs::resolvePasteTarget(ScriptEditorPane* pane, const ParsedEvalCommand& pastedCommand)
{
    const auto hasPastedScript = [&pastedCommand](const Tab& tab) {
        return pastedCommand.refersToScript(tab.pane->getCall().script);
    };
    if (findTab(pane) && hasPastedScript(*findTab(pane)))
        return pane;
    if (pastedCommand.isCalledByName()) {
        if (m_findScript && std::ranges::none_of(m_tabs, hasPastedScript))
            m_findScript(pastedCommand);
        if (const auto matchIt = std::ranges::find_if(m_tabs, hasPastedScript); matchIt != m_tabs.end()) {
            m_tabBar->setCurrentIndex(int(matchIt - m_tabs.begin()));
            return &getCurrentPane();
        }
    }
    const Tab* tab = findTab(pane);
    const bool isOtherScript = pastedCommand.hasUsableCall() && pastedCommand.scriptFile.isEmpty()
                               && pastedCommand.getScriptSha().toLower() != pane->getCall().computeSha();
    const bool isReusable = tab && tab->path.isEmpty() && !tab->isModified() && !isLibrary(pane->getCall().script);
    if (!tab || !isOtherScript || pane->getCall().script.isEmpty() || isReusable)
        return pane;
    openEmptyTab();
    return &getCurrentPane();
}

void ScriptTabs::openEmptyTab()
{
    QString title;
    for (int number = 1; title.isEmpty() || std::ranges::count(m_tabs, title, &Tab::title) > 0; ++number)
        title = Tr::tr("Untitled %1").arg(number);
    open({}, title);
}

void ScriptTabs::openFile(const QString& path)
{
    const Result<QByteArray> script = readScriptFile(path);
    if (!script)
        return showErrorDialog(this, Tr::tr("Not opened"), script.error().message);
    const QString canonicalPath = QFileInfo(path).canonicalFilePath();
    if (const auto matchIt = std::ranges::find(m_tabs, canonicalPath, &Tab::path); matchIt != m_tabs.end()) {
        reloadChangedFiles();
        return m_tabBar->setCurrentIndex(int(matchIt - m_tabs.begin()));
    }
    addTab({QFileInfo(path).fileName(), canonicalPath, m_store.bindSavedArguments(canonicalPath, *script)}, *script);
}

void ScriptTabs::promptForScriptFile()
{
    promptForFile(this, {QFileDialog::ExistingFile, getScriptFileFilters(), findTab(&getCurrentPane())->path},
                  std::bind_front(&ScriptTabs::openFile, this));
}

void ScriptTabs::save(const ScriptEditorPane* pane, const Continuation& continuation)
{
    const Tab tab = *findTab(pane);
    if (tab.path.isEmpty())
        return saveAs(pane, continuation);
    const Result<QByteArray> fileContents = readScriptFile(tab.path);
    if (!fileContents || tab.savedScript == *fileContents)
        return writeScript(pane, continuation, tab.path);
    promptForConfirmation(this, Tr::tr("Workbench"),
                          Tr::tr("Another program has changed %1. Replace its changes with yours?").arg(tab.path),
                          Tr::tr("Replace"),
                          std::bind_front(&ScriptTabs::writeScript, this, pane, continuation, tab.path));
}

void ScriptTabs::saveAs(const ScriptEditorPane* pane, const Continuation& continuation)
{
    promptForFile(this, {QFileDialog::AnyFile, getScriptFileFilters(), findTab(pane)->path},
                  std::bind_front(&ScriptTabs::writeScript, this, pane, continuation));
}

void ScriptTabs::writeScript(const ScriptEditorPane* pane, const Continuation& continuation, const QString& path)
{
    Tab* tab = findTab(pane);
    if (!tab)
        return;
    tab->pane->commitInput();
    if (const Result<void> writeResult = writeFile(path, pane->getCall().script); !writeResult)
        return showErrorDialog(this, Tr::tr("Not saved"), writeResult.error().message);
    *tab = {tab->pane, QFileInfo(path).fileName(), QFileInfo(path).canonicalFilePath(), pane->getCall().script};
    showStatusInfo(this, Tr::tr("Saved as %1").arg(path));
    saveTabStates();
    if (continuation)
        continuation();
}

void ScriptTabs::closeTab(int index)
{
    const Tab& tab = m_tabs.at(index);
    if (!tab.isModified())
        return removeTab(tab.pane);
    QMessageBox* messageBox =
        promptForConfirmation(this, Tr::tr("Workbench"), Tr::tr("%1 has changes that are not saved.").arg(tab.title),
                              Tr::tr("&Discard"), [this, pane = tab.pane] { removeTab(pane); });
    QPushButton* saveButton = messageBox->addButton(Tr::tr("&Save"), QMessageBox::AcceptRole);
    saveButton->setObjectName("saveButton");
    connect(saveButton, &QPushButton::clicked, this,
            [this, pane = tab.pane] { save(pane, [this, pane] { removeTab(pane); }); });
}

void ScriptTabs::cycleTabs(int offset)
{
    m_tabBar->setCurrentIndex((currentIndex() + offset + count()) % count());
}

void ScriptTabs::addTab(const EditorTabState& tabState, const std::optional<QByteArray>& savedScript)
{
    auto* pane = new ScriptEditorPane;
    pane->persistSplitters("workbench");
    pane->document().setParsedCommand({tabState.call, tabState.isReadOnly});
    pane->editor().SendScintilla(QsciScintillaBase::SCI_EMPTYUNDOBUFFER);
    connect(pane, &ScriptEditorPane::callChanged, this, &ScriptTabs::saveTabStates);

    auto* closeButton = new QToolButton;
    closeButton->setText("×");
    closeButton->setAccessibleName(Tr::tr("Close this script"));
    closeButton->setFocusPolicy(Qt::NoFocus);
    setRole(closeButton, "flat");
    connect(closeButton, &QToolButton::clicked, this, [this, pane] { closeTab(indexOf(pane)); });

    m_tabs.append({pane, tabState.title, tabState.path, savedScript});
    const int index = addWidget(pane);
    m_tabBar->addTab({});
    m_tabBar->setTabButton(index, QTabBar::RightSide, closeButton);
    pane->setPasteTargetResolver(std::bind_front(&ScriptTabs::resolvePasteTarget, this, pane));
    emit paneAdded(pane);
    m_tabBar->setCurrentIndex(index);
    if (isVisible())
        pane->setFocus();
    saveTabStates();
}

void ScriptTabs::removeTab(const ScriptEditorPane* pane)
{
    const int index = indexOf(pane);
    if (index < 0)
        return;
    if (count() == 1)
        openEmptyTab();
    ScriptEditorPane* closedPane = m_tabs.takeAt(index).pane;
    removeWidget(closedPane);
    m_tabBar->removeTab(index);
    closedPane->deleteLater();
    saveTabStates();
}

ScriptTabs::Tab* ScriptTabs::findTab(const ScriptEditorPane* pane)
{
    const int index = indexOf(pane);
    return index < 0 ? nullptr : &m_tabs[index];
}

/// Reads each file again, because the contents cached by `m_watcher` may predate this program's own save.
void ScriptTabs::reloadChangedFiles()
{
    for (Tab& tab : m_tabs) {
        const Result<QByteArray> fileContents = tab.path.isEmpty() ? fail(QString()) : readScriptFile(tab.path);
        tab.conflictingScript.reset();
        if (!fileContents || tab.savedScript == *fileContents)
            continue;
        if (tab.isModified() && tab.pane->getCall().script != *fileContents) {
            tab.conflictingScript = *fileContents;
            continue;
        }
        tab.savedScript = *fileContents;
        tab.pane->document().setScript(*fileContents);
        showStatusInfo(this, Tr::tr("%1 was changed by another program, and is reloaded.").arg(tab.title));
    }
    saveTabStates();
}

void ScriptTabs::updateConflictBanner()
{
    const Tab* tab = findTab(&getCurrentPane());
    if (!tab || !tab->conflictingScript)
        return m_conflictBanner->hide();
    const auto resolveConflict = [this, pane = tab->pane](bool shouldReload) {
        Tab& resolvedTab = *findTab(pane);
        resolvedTab.savedScript = std::exchange(resolvedTab.conflictingScript, {});
        if (shouldReload)
            pane->document().setScript(*resolvedTab.savedScript);
        saveTabStates();
    };
    m_conflictBanner->showWithActions(
        Banner::Tone::Warning, Tr::tr("Another program has changed %1, and so have you.").arg(tab->title),
        Tr::tr("Your version is shown, and is the one that runs."),
        {{"reloadButton", Tr::tr("Load theirs"), std::bind_front(resolveConflict, true)},
         {"keepMineButton", Tr::tr("Keep mine"), std::bind_front(resolveConflict, false)}});
}

void ScriptTabs::saveTabStates()
{
    QList<EditorTabState> tabStates;
    QStringList paths;
    for (const Tab& tab : std::as_const(m_tabs)) {
        const int index = int(tabStates.size());
        m_tabBar->setTabText(index, escapeMnemonics(fontMetrics().elidedText(tab.title, Qt::ElideMiddle, 220))
                                        + (tab.isModified() ? " ●" : ""));
        m_tabBar->setTabToolTip(index, formatPlainToolTip(tab.path.isEmpty() ? tab.title : tab.path));
        tabStates.append({tab.title, tab.path, tab.pane->getCall(), tab.isModified(),
                          tab.pane->document().parsedCommand().isReadOnly});
        tab.pane->document().setFileName(QFileInfo(tab.path).completeBaseName());
        if (!tab.path.isEmpty())
            paths.append(tab.path);
    }
    m_store.setTabStates(tabStates);
    m_watcher.setPaths(paths);
    updateConflictBanner();
}

} // namespace lockscope
