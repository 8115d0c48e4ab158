#pragma once

#include "core/script/run/RunReport.h"

namespace lockscope {

/// Decodes the RESP value in an event from tracer.lua or debugger.lua. Returns nullopt if `encoded` has no complete
/// value.
std::optional<Reply> decodeTraceEvent(const QByteArray& encoded);

/// Records the calls, output and return value of a script from MONITOR output, using
/// resources/lua/workbench/tracer.lua.
class ScriptTracer {
public:
    static constexpr qsizetype maxCalls = 10'000;
    static constexpr qsizetype maxBytes = 64 * 1024 * 1024; ///< The limit on MONITOR output.

    /// The destination of the tracer's events: MONITOR or the debugger log.
    enum class EventSink { Monitor, Debugger };

    explicit ScriptTracer(EventSink sink = EventSink::Monitor);

    /// Returns `script` with its calls and its return value routed through the tracer. Line numbers and the call sites
    /// of redis.call are preserved, so error messages are unchanged. A script that does not compile is returned
    /// unmodified.
    QByteArray instrumentScript(const QByteArray& script) const;

    /// Send this command after the script ends. Once MONITOR has relayed it, the trace is complete.
    Command getEndMarkerCommand() const { return {"ECHO", m_marker + 'e'}; }

    void processMonitorLine(const QByteArray& monitorLine);
    /// Processes `text` from redis.debug if it is a tracer event, and ignores it otherwise.
    void processDebugMessage(const QByteArray& text);
    bool hasEnded() const { return m_hasEnded; }
    bool isFull() const { return m_isFull; }

    /// Sets the calls, the output and the Lua value of `report`, whose reply must already be set.
    void fillReport(RunReport& report) const;

    /// The calls that the server accepted, with their exact arguments.
    const QList<Command>& executedCommands() const { return m_executedCommands; }

private:
    void processEvent(char kind, const QByteArray& encoded);
    void appendCall(const TracedCall& call);

    enum class CallState { Idle, Announced, Executed };

    EventSink m_sink;
    QByteArray m_marker;
    CallState m_callState = CallState::Idle; ///< The state of the latest call.
    QList<TracedCall> m_calls;
    QList<ScriptOutput> m_output;
    QList<Command> m_executedCommands;
    Reply m_result;
    qsizetype m_byteCount = 0;
    bool m_isFull = false;
    bool m_hasParseError = false;
    bool m_hasEnded = false;
    bool m_isOutputTruncated = false;
    bool m_hasUnknownReplies = false;
};

} // namespace lockscope
