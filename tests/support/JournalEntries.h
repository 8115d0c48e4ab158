#pragma once

#include "core/locks/release/Journal.h"

namespace lockscope::test {

/// Returns the journal entries of `key`, oldest first.
inline Result<QList<JournalEntry>> readJournalEntries(const QByteArray& key)
{
    return readJournal().transform([&](JournalContents contents) {
        contents.entries.removeIf([&](const JournalEntry& entry) { return entry.key != key; });
        return contents.entries;
    });
}

} // namespace lockscope::test
