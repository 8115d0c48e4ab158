#pragma once

#include "core/script/project/ScriptWatcher.h"
#include "core/script/store/WorkbenchStore.h"
#include "ui/workbench/ScriptEditorPane.h"

#include <QStackedWidget>

class QTabBar;

namespace lockscope {

/// Manages the open scripts, one ScriptEditorPane each, and their files. There is always at least one tab, and all tabs
/// are persisted in the WorkbenchStore.
class ScriptTabs : public QStackedWidget {
    Q_OBJECT

public:
    using Continuation = std::function<void()>;

    explicit ScriptTabs(WorkbenchStore& store, QWidget* parent = nullptr);

    /// The caller adds the tab bar to its layout.
    QTabBar* tabBar() const { return m_tabBar; }
    /// The caller adds the banner to its layout. It prompts the user when both the current script and its file have
    /// changed.
    ActionBanner* conflictBanner() const { return m_conflictBanner; }
    /// `finder` is called to open the script that a pasted EVALSHA or FCALL refers to, if no tab has that script.
    void setScriptFinder(std::function<void(const ParsedEvalCommand&)> finder) { m_findScript = std::move(finder); }
    ScriptEditorPane& getCurrentPane() const;
    /// Returns an empty string if the script has not been saved.
    QString getCurrentPath() const { return m_tabs.at(currentIndex()).path; }
    QList<ScriptEditorPane*> getPanes() const;
    /// Returns the current text of each open file, including unsaved changes, keyed by path.
    QHash<QString, QByteArray> getScriptsByPath() const;

    /// Opens the tabs saved in the store, or an example if there are none.
    void restoreTabs();
    void open(const ScriptCall& call, const QString& title);
    void openEmptyTab();
    void openFile(const QString& path);
    void promptForScriptFile();
    void save(const ScriptEditorPane* pane, const Continuation& continuation = {});
    void saveAs(const ScriptEditorPane* pane, const Continuation& continuation = {});
    void closeTab(int index);
    void cycleTabs(int offset);

signals:
    void paneAdded(lockscope::ScriptEditorPane* pane);

private:
    struct Tab {
        ScriptEditorPane* pane;
        QString title;
        QString path;
        std::optional<QByteArray> savedScript; ///< The last saved text, or nullopt if it is unknown.
        /// The text that another program saved while this tab had unsaved changes.
        std::optional<QByteArray> conflictingScript;

        bool isModified() const { return savedScript != pane->getCall().script; }
    };

    void addTab(const EditorTabState& tabState, const std::optional<QByteArray>& savedScript);
    void removeTab(const ScriptEditorPane* pane);
    Tab* findTab(const ScriptEditorPane* pane);
    void writeScript(const ScriptEditorPane* pane, const Continuation& continuation, const QString& path);

    ScriptEditorPane* resolvePasteTarget(ScriptEditorPane* pane, const ParsedEvalCommand& pastedCommand);
    void reloadChangedFiles();
    void updateConflictBanner();
    void saveTabStates();

    WorkbenchStore& m_store;
    QTabBar* m_tabBar;
    ActionBanner* m_conflictBanner;
    QList<Tab> m_tabs;
    ScriptWatcher m_watcher;
    std::function<void(const ParsedEvalCommand&)> m_findScript;
};

} // namespace lockscope
