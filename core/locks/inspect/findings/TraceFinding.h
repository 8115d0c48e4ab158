#pragma once

#include "core/base/Time.h"
#include "core/locks/inspect/clients/Client.h"
#include "core/locks/inspect/findings/FindingText.h"

#include <array>

namespace lockscope {

/// A lock usage error that a trace detected.
struct TraceFinding {
    /// The comment on each kind defines the meaning of its steps.
    enum class Kind {
        Deadlock, ///< `participant` waits for `key`, which `otherParticipant` holds.
        /// `otherParticipant` holds `key`, and `participant` waits for it. `participant` is empty if the waiter was not
        /// observed.
        PossibleDeadlock,
        RemovedOthersLock, ///< `participant` removed `key`, which `otherParticipant` held.
        /// `participant` accessed `key` after its lease expired. `otherParticipant`, if set, had acquired it.
        OutlivedLease,
        LockOrder,        ///< `participant` tried to acquire `key` while it held `heldKey`.
        NonAtomicAcquire, ///< For this and the next three kinds, `participant` performed the operation on `key`.
        NonAtomicRelease,
        Starving,
        Spinning,
        /// `otherParticipant` holds `key`, but `participant` compared another serialisation of that owner, or used the
        /// key name `heldKey`.
        ReleaseMismatch,
    };

    /// The `metricValue` of a RemovedOthersLock that replaced the value instead of deleting the key.
    static constexpr qint64 overwriteMarker = 1;

    struct Step {
        QByteArray key;
        Participant participant;
        Participant otherParticipant;
        QByteArray heldKey;

        bool operator==(const Step&) const = default;
    };

    Kind kind = Kind::Deadlock;
    QList<Step> steps;
    qint64 epochMs = 0; ///< The time of the last occurrence.
    qint64 occurrenceCount = 1;
    /// How often a starving waiter was overtaken, or the attempts per second of a spinning waiter.
    qint64 metricValue = 0;
    Millis duration{}; ///< The duration of a deadlock, a wait or a lease overrun.
    /// The finding assumes one thread per connection, or depends on a result that was not observed.
    bool isInferred = false;
    bool hasEnded = false; ///< An expiry, a removal or a disconnection ended the deadlock.

    /// Whether the finding describes the current state of the locks instead of a past operation.
    bool isOngoing() const { return kind <= Kind::PossibleDeadlock && !hasEnded; }
    /// Returns the keys of the steps, without duplicates.
    QByteArrayList getKeys() const;
    QByteArrayList getOwners() const;
    FindingText buildText() const;

    bool operator==(const TraceFinding&) const = default;
};

struct TraceFindingInfo {
    const char* id;
    Severity severity;
    const char* title; ///< Marked for translation.
};

constexpr TraceFindingInfo getTraceFindingInfo(TraceFinding::Kind kind)
{
    using enum Severity;
    constexpr std::array<TraceFindingInfo, 10> infos{{
        {"deadlock", Critical, QT_TRANSLATE_NOOP("lockscope::Tr", "Deadlock")},
        {"possible-deadlock", Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "Possible deadlock")},
        {"removed-others-lock", Critical, QT_TRANSLATE_NOOP("lockscope::Tr", "Removed another's lock")},
        {"outlived-lease", Critical, QT_TRANSLATE_NOOP("lockscope::Tr", "Outlived its lease")},
        {"lock-order", Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "Acquired in both orders")},
        {"non-atomic-take", Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "Acquire is not atomic")},
        {"non-atomic-release", Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "Release is not atomic")},
        {"starving", Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "A waiter starves")},
        {"spinning", Warning, QT_TRANSLATE_NOOP("lockscope::Tr", "A client spins")},
        {"release-mismatch", Critical, QT_TRANSLATE_NOOP("lockscope::Tr", "Release does not match the lock")},
    }};
    return infos.at(size_t(kind));
}

} // namespace lockscope
