#pragma once

#include "core/locks/formats/Secrets.h"
#include "core/locks/inspect/LockSource.h"
#include "core/locks/inspect/findings/Finding.h"

#include <QJsonObject>

/// Machine-readable exports. JSON output is never translated.
namespace lockscope {

/// Returns the held locks, sorted by descending severity and then by key.
QList<RecordPtr> listHeldLocks(const LockSource& source, bool includesPossible);

/// Returns the findings that affect every lock of a master, each with the master's address. A server with several
/// databases is reported once.
QList<std::pair<QString, Finding>> listServerFindings(const LockSource& source);

/// Returns the results of listServerFindings() that it has not returned before, once the initial scan is complete.
class ServerFindingTracker {
public:
    QList<std::pair<QString, Finding>> collectNewFindings(const Observation& observation, const LockSource& source);

private:
    QSet<QString> m_reportedAddresses;
};

/// Writes the output of `lockscope-cli locks --json` in chunks, because the whole document for 100,000 locks would use
/// more memory than the records.
void writeLocksJson(const LockSource& source, const QList<RecordPtr>& records,
                    const std::function<void(const QByteArray&)>& writeChunk,
                    RedactionMode redactionMode = RedactionMode::Unredacted);

void addFinding(QJsonObject& json, const Finding& finding);

/// Returns `event` as `lockscope-cli watch --json` prints it. `record` is the event's lock, or null if it has none.
QJsonObject eventToJson(const Event& event, const LockRecord* record);

/// Returns RFC 4180 CSV in UTF-8. A cell that a spreadsheet would parse as a formula is prefixed with an apostrophe. A
/// non-empty `recordedAt`, for a replay, is added as a column.
QByteArray locksToCsv(const QList<RecordPtr>& records, Instant currentTime = now(), const QString& recordedAt = {});

} // namespace lockscope
