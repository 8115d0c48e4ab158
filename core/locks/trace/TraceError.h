#pragma once

#include "core/locks/inspect/SearchVerdict.h"

#include <QString>

namespace lockscope::trace {

/// The reason why a trace did not start, omitted a server, ended early or is incomplete.
struct TraceError {
    enum class Cause {
        // The user may override the first three causes.
        Busy,       ///< `value` is the CPU usage, in percent of a core.
        LowMemory,  ///< `value` is the number of bytes left under maxmemory.
        InfoDenied, ///< INFO is denied, so the load cannot be monitored.

        Forbidden, ///< The profile forbids tracing.
        MonitorDenied,
        MonitorUnavailable,
        Unreachable, ///< `detail` is the error message, as for the next two causes.
        ConnectionLost,
        Unreadable,     ///< The capture file cannot be read.
        Backlog,        ///< `value` is the size of the MONITOR output buffer, in bytes.
        Overloaded,     ///< `value` is the CPU usage, in percent of a core.
        LoadPollFailed, ///< The INFO request that polls the load failed or timed out.
        Suspended,      ///< The Lockscope process was suspended for `value` milliseconds.
        Lagging,        ///< The last `value` milliseconds of lines had not arrived at the end.
        MastersChanged,
        PartialCluster, ///< Some masters of the Cluster were not reached.
        Replica,
        Evicted, ///< `value` is the number of keys that the server evicted during the trace.

        EmptyCapture,
        CorruptLines,       ///< `value` is the number of damaged lines.
        MissingScriptCalls, ///< `value` is the number of scripts.
        ReplicaCapture,     ///< `node` is the master.

        UntracedLocks, ///< `detail` lists the locks that are stored in sets or sorted sets.
    };

    Cause cause = Cause::ConnectionLost;
    QString node;
    QString detail;
    qint64 value = 0;

    bool canBeOverridden() const { return cause <= Cause::InfoDenied; }
    /// Returns the untranslated id of `cause`, such as "busy" or "denied".
    const char* getId() const;
    QString formatMessage() const;
    SearchVerdict::Gap getGap() const;
};

/// Returns the warning about server overhead that is shown before a trace starts.
QString formatOverheadWarning();

} // namespace lockscope::trace
