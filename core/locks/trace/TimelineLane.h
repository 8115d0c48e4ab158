#pragma once

#include "core/locks/trace/TraceResult.h"

namespace lockscope::trace {

/// The timeline spans of one client.
struct TimelineLane {
    /// If more spans than this are concurrent, they overlap.
    static constexpr qsizetype maxRows = 6;

    QString label;
    /// Indexes into TraceResult::spans. The spans of one row are in time order and do not overlap.
    QList<QList<qsizetype>> rows;
};

/// Returns one lane for each process that a token names, or else for each named client or connection, sorted by label.
/// Includes only the spans whose key or lane label contains `filter`.
QList<TimelineLane> buildTimelineLanes(const TraceResult& result, const QString& filter = {});

} // namespace lockscope::trace
