#pragma once

#include <QFlags>

namespace lockscope {

/// Whether the result of a search, a trace or a release is complete, and if not, the reasons. Every exit status,
/// `complete` field, metric and headline derives from it. Keys that the user excluded, with a glob or by selecting a
/// database, are not a gap.
struct SearchVerdict {
    enum Gap {
        SearchRunning = 0x1,
        SearchCancelled = 0x2,
        NodeDown = 0x4,
        ScanEndedEarly = 0x8,
        KeysNotExamined = 0x10, ///< Only the keys whose names suggest a lock are known to have been examined.
        SlotsMoved = 0x20,
        KeysDenied = 0x40,
        LockLimitReached = 0x80,
        ServersNotSearched = 0x100,
        LocksUnreadable = 0x200,
        DatabasesNotSearched = 0x400,
        DatabasesUnknown = 0x800, ///< INFO is denied, so the databases that have keys are unknown.

        TraceNotStarted = 0x1000,
        TraceUnfinished = 0x2000, ///< The trace is still running, or was stopped by a load limit or an error.
        CommandsMissing = 0x4000, ///< The MONITOR output lacks commands that the clients sent.
        KeysEvicted = 0x8000,
        WaitsOmitted = 0x10000, ///< A capacity limit left holders or waiters out of the deadlock search.

        OutcomeUnknown = 0x20000,
        ReleaseUnfinished = 0x40000, ///< Some plans are still pending, or were cancelled.

        RecordingCorrupt = 0x80000,
        FindingsPending = 0x100000, ///< The recorded watch had not yet run long enough to evaluate every finding.
    };

    QFlags<Gap> gaps;

    bool isComplete() const { return !gaps; }
    /// Returns the union of the gaps of this verdict and `other`.
    SearchVerdict operator|(const SearchVerdict& other) const { return {gaps | other.gaps}; }
};

} // namespace lockscope
