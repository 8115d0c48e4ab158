#pragma once

#include "core/script/store/WorkbenchStore.h"
#include "ui/common/Screen.h"

class QBoxLayout;

namespace lockscope {

class NodeChooser;
class ProjectPanel;
class ScriptEditorPane;
class ScriptTabs;
class Session;
class TestPanel;
struct RunReport;

/// Shows scripts in tabs, with the actions that apply to the current script.
class WorkbenchScreen : public Screen {
    Q_OBJECT

public:
    explicit WorkbenchScreen(Session& session, QWidget* parent = nullptr);
    ~WorkbenchScreen() override;

    void open(const ScriptCall& call, const QString& title);
    /// `path` is a script file or a directory of scripts.
    void openPath(const QString& path);
    ScriptEditorPane& getCurrentPane() const;

private:
    QAction* addPaneAction(QMenu* menu, const char* name, const QString& text, const QList<QKeySequence>& shortcuts,
                           const std::function<void(ScriptEditorPane&)>& handler);
    void addRunActions(QBoxLayout* toolbar);
    void addDebugActions(QBoxLayout* toolbar);
    void addCopyActions(QBoxLayout* toolbar);
    void addFileActions(QBoxLayout* toolbar);
    void addEditActions();
    void populateHistoryMenu(QMenu* menu);

    void openReferencedScript(const ParsedEvalCommand& parsedCommand);
    void openAtLine(const QString& path, int line);
    void runTests();
    void requestDryRunReport(ScriptEditorPane& pane,
                             const std::function<void(const RunReport&, const QString& origin)>& callback);
    void saveTestCase(ScriptEditorPane& pane);
    void createExercise(ScriptEditorPane& pane);
    void updateTestCoverage();
    void onPaneAdded(ScriptEditorPane* pane);
    void onDeploymentChanged();
    void updatePaneTargets();
    void onFinished(ScriptEditorPane* pane, const RunReport& report);
    void updateFromCurrentPane();

    Session& m_session;
    WorkbenchStore m_store;
    ScriptTabs* m_scriptTabs;
    ProjectPanel* m_projectPanel;
    TestPanel* m_testPanel;
    NodeChooser* m_nodeChooser;
    QHash<const ScriptEditorPane*, QString> m_lastRunSummaries;
    QList<QAction*> m_idleActions;
    QList<QAction*> m_pausedActions;
    QAction* m_stopAction = nullptr;
    QAction* m_loadAction = nullptr;
    QAction* m_runByShaAction = nullptr;
    QWidget* m_runButtons;
    QWidget* m_debugButtons;
};

} // namespace lockscope
