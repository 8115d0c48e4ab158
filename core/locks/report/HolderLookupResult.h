#pragma once

#include "core/locks/inspect/LockRecord.h"
#include "core/locks/trace/TraceSession.h"

namespace lockscope {

/// The result of the "Who holds this?" lookup.
struct HolderLookupResult {
    bool isKnown = false;        ///< The trace has identified a client for every holder.
    bool isDisconnected = false; ///< The client of the first holder is no longer connected.
    QString headline;
    QStringList details; ///< The clients, the waiters, and the reasons for any missing information.
};

/// `record` is null if the lock is no longer in the store. `session` is null if no trace has started.
HolderLookupResult lookUpHolder(const LockRecord* record, const trace::TraceSession* session);

} // namespace lockscope
