#pragma once

#include "core/locks/inspect/NodeStatus.h"

/// Formats the overall state of a search for the GUI, the CLI and the reports.
namespace lockscope {

class Inspector;
class LockSource;

/// The result of a search, its scope and time, and the locks that it could have missed.
struct SearchSummary {
    /// For example "2 locks". If no lock was found and the search is incomplete, a statement that the result is
    /// partial.
    QString headline;
    QString scopeText;
    QStringList coverageGaps; ///< Noun phrases that describe what could have been missed.

    /// Formats `scopeText` and `coverageGaps` as sentences.
    QString formatDetails() const;
    QString formatLine() const;
};

SearchSummary buildSearchSummary(const LockSource& source);

/// Returns "every key examined on 4 of 5 nodes" or, during a search, "searching by name… 40%".
QString formatCoverage(const QList<NodeStatus>& nodes);
/// Returns the progress of the least advanced scan pass, or nullopt if no pass is running.
std::optional<PassProgress> findSlowestProgress(const QList<NodeStatus>& nodes);
/// Returns the non-empty databases that are not searched, in ascending order.
QList<int> listUnsearchedDatabases(const QList<NodeStatus>& nodes);
/// Returns "database 3" or "databases 3, 5".
QString formatDatabaseList(const QList<int>& databases);

/// Returns the status bar text that follows the summary: whether changes are pushed or polled, and Lockscope's command
/// rate. Returns an empty string if no master is reachable.
QString formatTrafficStatus(const Inspector& inspector);

} // namespace lockscope
