#pragma once

#include "core/script/dryrun/DryRun.h"

namespace lockscope {

/// Steps through a script on a private copy of its keys. Redis's debugger, LDB, suspends the script, and
/// resources/lua/workbench/debugger.lua decides where.\n
/// On construction it starts a dry run that finds the keys to copy, and then pauses before the first statement.
class Debugger : public QObject {
    Q_OBJECT

public:
    enum class StepMode { Into, Over, Out, Continue };

    /// Maps a line number to a Lua condition. An empty condition is always true.
    using Breakpoints = QMap<int, QByteArray>;

    Debugger(const ParsedEvalCommand& parsedCommand, Keyspace& source, DryRunOptions options = {},
             QObject* parent = nullptr);

    bool isPaused() const { return m_isPaused; }
    /// Returns the line that runs next.
    int getCurrentLine() const { return m_report.stack.value(0).line; }
    /// The current stack, watch values, calls and warnings.
    const RunReport& report() const { return m_report; }

    /// A breakpoint on a line where no statement starts applies to the next statement.
    void setBreakpoints(const Breakpoints& breakpoints) { m_breakpoints = breakpoints; }
    /// `watches` are Lua expressions. If the script is paused, paused() is emitted again with their values.
    void setWatches(const QByteArrayList& watches);

    /// Does nothing unless the script is paused. To stop debugging, delete this object.
    void resumeExecution(StepMode mode);

signals:
    void paused();
    void finished(const lockscope::RunReport& report);

private:
    void onDryRunFinished(const RunReport& report);
    void onReset(const Result<void>& result);
    void startSession();
    void onLog(const Result<Reply>& log);
    void parseLogLine(const QByteArray& text);
    void onScriptReply(const Reply& reply);

    Breakpoints resolveBreakpoints() const;
    QByteArrayList encodeStepSettings() const;
    void sendStepSettings(bool reportsState, const Callback<Result<Reply>>& callback);
    void continueScript();
    bool shouldPause(const QByteArray& reason) const;
    void applyStopEvent(const Reply& stopEvent);
    void abortSession(const QString& errorMessage);

    DryRun m_dryRun;
    Reply m_dryRunReply;
    ScriptTracer m_tracer{ScriptTracer::EventSink::Debugger};
    QByteArray m_marker;
    ScriptCall m_sentCall;
    QList<int> m_statementLines;
    Connection* m_connection = nullptr;
    RunReport m_report;
    QStringList m_warnings; ///< The warnings that apply to the whole session.
    Breakpoints m_breakpoints;
    QByteArrayList m_watches;

    QList<StackFrame> m_frames;       ///< The stack frames of the stop event that is being parsed.
    std::optional<Reply> m_stopEvent; ///< An array of the stop reason, its detail, the call depth and the watch values.
    qint64 m_callDepth = 0;
    qint64 m_maxPauseDepth; ///< Stepping pauses at the next statement whose call depth is at most this.
    bool m_supportsEval = true;
    bool m_isPaused = false;
    bool m_hasEnded = false;
};

} // namespace lockscope
