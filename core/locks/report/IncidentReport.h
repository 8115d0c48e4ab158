#pragma once

#include "core/locks/formats/Secrets.h"
#include "core/locks/inspect/LockSource.h"
#include "core/locks/release/Journal.h"

namespace lockscope {

/// A Markdown report of one lock: its state per node, findings, timeline and releases. The constructor copies all data
/// from `source`, so the report may outlive the source while the journal is being read.
class IncidentReport {
public:
    IncidentReport(const LockSource& source, const LockRecord& record);
    /// For a key that `source` does not list. `lock` is the state that was just read.
    IncidentReport(const LockSource& source, const Lock& lock);

    QString formatMarkdown(const Result<JournalContents>& journal) const;

private:
    IncidentReport(const LockSource& source, const Lock& lock, const LockRecord* record);

    Lock m_lock;
    SecretMask m_mask;
    QString m_textBeforeReleases;
    QString m_textAfterReleases;
};

/// Returns the concatenated Markdown of `reports`.
QString formatIncidentReports(const QList<IncidentReport>& reports, const Result<JournalContents>& journal);

} // namespace lockscope
