#pragma once

#include "core/locks/inspect/findings/TraceFinding.h"

namespace lockscope {

/// The clients that hold or wait for one lock. They come from a trace or from the names in CLIENT LIST, because the key
/// itself does not identify them.
struct LockParticipants {
    QList<Participant> holders;
    QList<Participant> waiters;
    QList<TraceFinding> findings;

    bool isEmpty() const { return holders.isEmpty() && waiters.isEmpty() && findings.isEmpty(); }
    bool operator==(const LockParticipants&) const = default;
};

} // namespace lockscope
