#pragma once

#include "core/base/Callback.h"
#include "core/base/Result.h"
#include "core/locks/release/JournalEntry.h"

/// The journal records every write to a lock as one JSON object per line. It is append-only, and any number of
/// processes may append to it.
namespace lockscope {

struct JournalContents {
    QList<JournalEntry> entries; ///< Oldest first.
    qsizetype corruptLineCount = 0;
    qsizetype newerLineCount = 0; ///< Lines written by a newer version of Lockscope.
};

QString getJournalPath();

/// Returns "name@host" for the user who runs this process.
QString getCurrentUser();

/// Appends `record`, a result of intentToJson() or outcomeToJson(), on a worker thread. `callback` receives success
/// once the record is on disk.
void appendToJournal(const QJsonObject& record, const Callback<Result<void>>& callback);

/// Returns empty contents if the journal file does not exist. The first overload blocks; the second reads on a worker
/// thread.
Result<JournalContents> readJournal();
void readJournal(const Callback<Result<JournalContents>>& callback);

} // namespace lockscope
