#pragma once

#include "core/locks/inspect/Lock.h"

namespace lockscope {

/// A change of a lock, of a node, or of Lockscope's ability to observe them.
struct Event {
    enum class Kind {
        Present, ///< The lock was already held when first observed, for an unknown time.
        Acquired,
        Renewed,
        CountChanged,
        OwnerChanged,
        LeaseChanged, ///< The TTL was shortened, removed or added.
        Gone,
        Finding,
        Written, ///< Lockscope wrote to the lock.
        NodeDown,
        NodeUp,
        Failover,
        Gap,      ///< Nothing was observed for `duration`, ending at `time`.
        Overflow, ///< The number of locks now exceeds the tracking limit.
    };

    Kind kind = Kind::Present;
    bool isLowerBound = false; ///< The hold that ended was only partly observed, so `duration` is a lower bound.
    Instant time;
    qint64 epochMs = 0;        ///< The wall-clock time that corresponded to `time` when the event occurred.
    LockId lock;               ///< For a node event, `lock.key` is the node's address.
    std::optional<Millis> ttl; ///< The TTL at `time`, if the lock is held. nullopt if it never expires.
    QList<Holder> holders;     ///< Set if the lock is held.
    Millis duration{};         ///< The observed hold time, for the end of a hold or for a finding.
    /// A finding id, the reason for the end of a hold (see HoldEnd), or "unrecorded" for a gap.
    const char* code = "";
    QString detail; ///< A node's error message, the address of the new master, or the summary of a write.

    bool operator==(const Event&) const = default;

    QDateTime toDateTime() const { return Timestamp{time, epochMs}.toDateTime(); }
    bool isAboutLock() const { return kind < Kind::NodeDown; }
    /// Whether `ttl` is valid for this kind of event.
    bool hasLeaseInfo() const { return kind < Kind::Gone; }
};

/// Returns the untranslated name that `watch` prints, such as "acquired" or "count-changed".
const char* getEventName(Event::Kind kind);

/// Describes `event` as a translated sentence.
QString describeEvent(const Event& event);
/// Returns "35.0 s", or "at least 35.0 s" if `isLowerBound`.
QString formatHoldDuration(Millis duration, bool isLowerBound);
QString formatOverflowMessage();

struct EventSummary {
    QDateTime time;
    Event::Kind kind;
    QString text;
};

/// Describes `events` as sentences, merging consecutive renewals into one.
QList<EventSummary> summariseEvents(const QList<Event>& events);

} // namespace lockscope
