#pragma once

#include "core/script/callparser/ParsedEvalCommand.h"
#include "core/script/dryrun/DryRunKeyspace.h"
#include "core/script/dryrun/ScriptTracer.h"
#include "core/script/functions/FunctionLibrary.h"

namespace lockscope {

struct DryRunOptions {
    bool allowsLargeKeys = false;
    Millis timeout = 5s;
};

/// Runs a script on a private copy of its keys, starting on construction. Only reads are sent to the user's server.\n
/// A key that the script uses without declaring it would be missing from the copy. Each such key is therefore fetched
/// too, and if one exists the run restarts. For an FCALL without its library code, the library is fetched.
class DryRun : public QObject {
    Q_OBJECT

public:
    static constexpr qsizetype maxKeys = 10'000;
    static constexpr int maxRounds = 100;

    DryRun(ParsedEvalCommand parsedCommand, Keyspace& source, DryRunOptions options = {}, QObject* parent = nullptr);

    /// The private server with every key that the script accessed. The debugger reuses it.
    DryRunKeyspace& privateServer() { return m_privateServer; }
    /// Whether the script was started, and no large key was refused.
    bool hasRun() const { return m_roundCount > 0 && !m_report.needsLargeKeys; }
    /// Returns the EVAL that is equivalent to the call, with `script` replacing its script or library.
    ParsedEvalCommand buildEvalCommand(const QByteArray& script) const;
    /// Rewrites an error in `reply` so that it names the original script or function instead of the instrumented
    /// `sentCall`.
    Reply restoreErrorLocation(Reply reply, const ScriptCall& sentCall) const;

signals:
    void finished(const lockscope::RunReport& report);

private:
    void start();
    void onSourceLibrary(const Result<FunctionLibrary>& library);
    void fetchKeys(const QByteArrayList& keys);
    void onFetched(const Result<QList<KeyCopy>>& copies);
    void onReset(const Result<void>& result);
    void onLoaded(const Result<Reply>& reply);
    void onPrivateLibraries(const LibraryListResult& libraries);
    void onRejected(const Result<Reply>& reply);
    void beginRound();
    void onMonitoring(const Result<Reply>& reply);
    void onMonitorLines(const Replies& lines);
    void onExecuted(const ExecutionResult<Replies>& replies);
    void onEndMarkerReply(const Result<Reply>& reply);
    void findKeysIfTraceComplete();
    void onCommandKeys(const Result<Replies>& replies);
    void finalizeReport();
    void onCompared(const RunReport& report);
    void abortRun(const Error& error);
    void closeMonitor();

    ParsedEvalCommand m_parsedCommand;
    QPointer<Keyspace> m_source;
    DryRunOptions m_options;
    DryRunKeyspace m_privateServer;
    QSet<QByteArray> m_knownKeys;
    QByteArrayList m_undeclaredKeys;
    QByteArrayList m_functionFlags;
    int m_roundCount = 0;

    // The state of the current round.
    ScriptTracer m_tracer;
    ScriptCall m_sentCall;
    RunReport m_report;
    QPointer<Connection> m_monitorConnection;
    bool m_isAwaitingTrace = false;
};

} // namespace lockscope
