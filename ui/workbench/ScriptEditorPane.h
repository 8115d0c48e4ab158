#pragma once

#include "core/script/model/RunPolicy.h"
#include "core/script/model/ScriptDocument.h"
#include "core/script/model/ScriptRunner.h"

#include <QWidget>

namespace lockscope {

class CommandLineEdit;
class ConsolePane;
class FindBar;
class FixList;
class ActionBanner;
class ReplyView;
class ScriptEditor;
class ScriptTraceView;
class VariableView;

/// The editing pane for one script: editor, numkeys slider, KEYS and ARGV panes, command line, reply and console. It
/// has no run buttons and does not manage tabs or files.
class ScriptEditorPane : public QWidget {
    Q_OBJECT

public:
    explicit ScriptEditorPane(QWidget* parent = nullptr);
    ~ScriptEditorPane() override;

    /// Sets the deployment on which scripts run. `deployment` may be null, and may be destroyed at any time.
    void setDeployment(Deployment* deployment) { m_runner.setDeployment(deployment); }
    /// Restores the splitter positions saved under `name`, and saves later changes.
    void persistSplitters(const QString& name);
    /// Hides the dry-run panes, which lessons do not use, and moves the arguments below the script.
    void applyLessonLayout();
    /// `resolver` returns the pane that receives a pasted command, so that a paste need not overwrite this pane's
    /// script.
    void setPasteTargetResolver(std::function<ScriptEditorPane*(const ParsedEvalCommand&)> resolver)
    {
        m_pasteTargetResolver = std::move(resolver);
    }

    void loadCall(const ScriptCall& scriptCall);
    /// Handles `text` as a paste into the command line. An invalid numkeys shows an error with a fix, and blocks run().
    void loadCommandText(const QByteArray& text);

    ScriptCall getCall() const { return m_document.call(); }
    std::optional<EvalParseError> getParseError() const { return m_document.parsedCommand().error; }

    void run();
    void runBySha();
    void loadOnServer();
    void startDryRun();
    void startDebugging();
    void promptForCondition(int line);

    /// Commits pending input in the editor and the argument panes to the call.
    void commitInput();

    ScriptDocument& document() { return m_document; }
    const ScriptDocument& document() const { return m_document; }
    ScriptRunner& runner() { return m_runner; }
    ScriptEditor& editor() { return *m_editor; }
    FindBar& findBar() { return *m_findBar; }
    ConsolePane& console() { return *m_console; }
    FixList& fixList() { return *m_fixList; }

signals:
    /// Emitted when the script, an argument, numkeys or getParseError() changes.
    void callChanged();
    /// Emitted when a run or a dry run ends. A Redis error reply is a successful Result.
    void replied(const lockscope::ScriptCall& scriptCall, const lockscope::Result<lockscope::Reply>& reply);
    /// Emitted when the user chooses the sandbox instead of enabling writes.
    void sandboxRequested();

private:
    QWidget* createEditorPanel();
    QWidget* createArgumentPanel();
    QWidget* createReplyPanel();

    void showCommandMenu(const QList<ParsedEvalCommand>& commands);
    ScriptEditorPane& applyPaste(const ParsedEvalCommand& parsedCommand);
    void applyCommand(ParsedEvalCommand parsedCommand);
    void onDocumentChanged();
    void updateCommandBanner();

    /// Commits pending input, evaluates `request` and displays the error of a rejection.
    RunDecision::Action checkRequest(RunRequest request);
    /// Acts on the decision for a Run or Load request.
    void dispatchRun(RunDecision::Action action, const ParsedEvalCommand& parsedCommand, ScriptRun::Purpose purpose);
    void previewLibraryLoad();
    void offerWriteAccess(const ParsedEvalCommand& parsedCommand, ScriptRun::Purpose purpose);
    void runOnCopy(RunReport::Mode mode, DryRunOptions options);
    void fetchLibrary();
    void debugToFailure();
    void showVariables(const RunReport& report, bool isPaused);
    void onStateChanged();
    void showKillBanner();
    void onKillReply(const Result<Reply>& reply);
    void onFinished(const RunReport& report);

    ScriptDocument m_document;
    ScriptRunner m_runner;
    ScriptEditor* m_editor;
    FindBar* m_findBar;
    FixList* m_fixList;
    CommandLineEdit* m_commandLineEdit;
    QWidget* m_commandSection;
    ConsolePane* m_console;
    ActionBanner* m_banner;
    ReplyView* m_replyView;
    VariableView* m_variableView;
    ScriptTraceView* m_traceView;
    std::function<ScriptEditorPane*(const ParsedEvalCommand&)> m_pasteTargetResolver;
};

} // namespace lockscope
