#pragma once

#include "core/base/Time.h"

#include <QByteArray>
#include <QList>

#include <optional>

namespace lockscope {

enum class Confidence : quint8 { Possible, Certain };

/// The meaning of an owner's bytes, for cases in which their syntax is ambiguous.
enum class OwnerKind : quint8 {
    Token,
    Permit,
    Worker,
    RandomBytes,
    WriteMarker,
    Job,
    Pid,
    // The following kinds do not identify a holder.
    FieldName, ///< The name of a lock that is stored as a hash field.
    Anonymous,
    // The following kinds also change their value while the lock stays held.
    Count,
    FreePermits,
    Latch,
};

struct Holder {
    enum class Role : quint8 { Exclusive, Reader, Permit };

    QByteArray owner; ///< The stored bytes, which a release compares.
    Role role = Role::Exclusive;
    OwnerKind ownerKind = OwnerKind::Token;
    /// The reentrancy count. nullopt if Redis stores none, or a non-numeric one.
    std::optional<qint64> count;
    std::optional<Millis> ttl;             ///< Set only if this holder has a lease separate from the key's TTL.
    std::optional<qint64> acquiredEpochMs; ///< Set only if the token contains the acquisition time.
    /// The holder's own lease has expired, but its entry remains and blocks other clients.
    bool hasExpired = false;
    /// The stored count is zero, negative or non-numeric. The entry still blocks other clients.
    bool hasInvalidCount = false;
    bool mayBeData = false; ///< The key is only a possible lock, so `owner` must never be persisted.

    bool isAnonymous() const { return ownerKind >= OwnerKind::FieldName; }
    bool isNumber() const { return ownerKind >= OwnerKind::Count; }
    /// Returns a value that is constant while this holder has the lock: `owner`, or empty if `owner` is a number.
    QByteArray getIdentity() const { return isNumber() ? QByteArray() : owner; }

    bool operator==(const Holder&) const = default;
};

/// An entry in a fair lock's queue.
struct Waiter {
    QByteArray owner;
    std::optional<qint64> deadlineEpochMs;
    std::optional<bool> isListening; ///< Whether the waiter's wake-up channel has a subscriber.
};

/// The state of a lock on one server, decoded by its format. It may have waiters and no holder.
struct LockState {
    QByteArray format; ///< A format id, such as "redisson": see formatTitle(). It points to static data.
    Confidence confidence = Confidence::Certain;
    bool isUnverified = false; ///< An unreadable companion could change the classification of the key.
    QList<Holder> holders;
    QList<Waiter> queue;
    std::optional<qint64> waiterCount; ///< nullopt if the count is unknown.
    /// The time until the lock expires: usually the key's TTL, but a permit's deadline for a semaphore. nullopt if it
    /// never expires.
    std::optional<Millis> ttl;

    bool isFree() const { return holders.isEmpty() && queue.isEmpty(); }
};

/// Returns a short display label, such as "8743c9c0… thread 57".
QString formatLabel(const Holder& holder);
QString formatLabel(const Waiter& waiter);

} // namespace lockscope
