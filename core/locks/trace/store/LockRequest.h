#pragma once

#include "core/locks/trace/LockOperation.h"

namespace lockscope::trace {

/// One owner's request for a lock: its attempts, and then its hold if it acquires the lock. Until the request ends, a
/// wait can be reclassified as a hold and vice versa, so it is added to the statistics only then.
struct LockRequest {
    static constexpr qsizetype maxCommands = 8;
    /// With the default watchdog lease, every waiter retries within this time.
    static constexpr Micros maxSleep = 31s;
    /// A waiter that wakes at the former lease deadline retries within this time of a renewal.
    static constexpr Micros wakeTolerance = 1s;

    /// The evidence that a client is still waiting although it sends no commands.
    enum class WaitEvidence {
        None,
        Subscribed, ///< The client has subscribed, or blocks on a list.
        /// Subscribed to its own channel of a fair lock. Far back in the queue, it sleeps for many leases.
        Queued,
        Inferred, ///< Refused at the former lease deadline, like a waiter that subscribed before the trace.
    };
    /// MONITOR shows no replies, so an outcome is either proven by later commands or only presumed.
    ///
    ///     Refused, PresumedRefused  --recordAttempt()-->  Refused, PresumedRefused
    ///     Refused, PresumedRefused  --acquire()-->        Held, PresumedHeld
    ///     PresumedHeld              --confirmHold()-->    Held
    ///     PresumedHeldEarlier       --confirmHold()-->    HeldEarlier
    ///     PresumedHeld              --revokeHold()-->     PresumedRefused
    enum class State {
        Refused,             ///< The latest attempt is proven to have failed.
        PresumedRefused,     ///< The latest attempt had no visible outcome, and the lock appeared to be held.
        PresumedHeld,        ///< The latest attempt had no visible outcome, and the lock was not known to be free.
        Held,                ///< The latest attempt succeeded.
        PresumedHeldEarlier, ///< No attempt was seen, only a conditional renewal with no visible outcome.
        HeldEarlier,         ///< No attempt was seen, but a script or a snapshot proved the hold.
    };
    enum class Certainty { Presumed, Proven };
    enum class EndReason { None, Released, Expired, Removed, Invalidated, Abandoned };

    State state = State::Refused;
    QByteArray owner;
    bool isOwnerPending = false; ///< See LockOperation::OwnerForm::Pending.
    /// Identifies a sequential flow of execution: the thread if the token names one, otherwise the connection.
    QByteArray actor;
    bool isThread = false;
    bool isReader = false;
    QStringList clients;   ///< Client addresses, most recent first.
    QString attemptClient; ///< The client of the latest attempt.

    Micros startTime{};
    Micros lastAttemptAt{};
    qint64 refusalCount = 0;
    Micros maxRetryInterval{};
    Micros traceAgeAtAttempt{};
    bool mayPredateTrace = false;    ///< The wait may have begun before the trace.
    bool sharesSubscription = false; ///< Another thread uses the subscription, so leaving sends no UNSUBSCRIBE.
    bool isInterrupted = false;      ///< Its connection has since operated on another lock.
    WaitEvidence waitEvidence = WaitEvidence::None;
    std::optional<Micros> wakeDeadline;
    qint64 bypassCount = 0; ///< The number of later requests that acquired the lock first.
    Micros firstBypassAt{};
    qint64 burstCount = 0; ///< Refusals since `burstStartTime`, with no change of holder.
    Micros burstStartTime{};
    QByteArray previousOwner; ///< Set if each attempt uses a new token.

    std::optional<Micros> heldSince;
    std::optional<Millis> lease;
    std::optional<Micros> deadline;
    qint64 reentryCount = 0;

    EndReason endReason = EndReason::None;
    Micros endedAt{};

    QList<CapturedCommandPtr> commands; ///< The first few and the most recent commands.
    qint64 commandCount = 0;

    /// Whether this is a hold that no command or snapshot has proven.
    bool isPresumedHeld() const { return state == State::PresumedHeld || state == State::PresumedHeldEarlier; }
    bool isPresumedRefused() const { return state == State::PresumedRefused; }
    /// Whether this is a hold whose acquisition is in the trace.
    bool isAcquisitionSeen() const { return state == State::PresumedHeld || state == State::Held; }
    /// Whether the trace was older than `lease` at the attempt, so that a hold from before the trace had expired.
    bool excludesEarlierHolds() const { return lease && traceAgeAtAttempt > *lease; }

    /// These functions implement the transitions of `state`.
    void recordAttempt(const LockOperation& operation, Micros time);
    void acquire(Certainty certainty);
    void confirmHold();
    void revokeHold();

    /// Whether the client is waiting at `now`, rather than having failed once. A client that does not subscribe can
    /// stop waiting without a command.
    bool isWaiting(Micros now) const;
    /// Whether an attempt by the same owner at `now` continues this request.
    bool isActiveAt(Micros now) const;
    /// Whether the single refusal may come from a waiter that subscribed before the trace.
    bool mayBeEarlierWaiter() const
    {
        return mayPredateTrace && isThread && refusalCount == 1 && waitEvidence == WaitEvidence::None;
    }
    /// Whether the attempts share only their connection. Each may then come from a different task that does not wait.
    bool hasVaryingOwner() const { return !previousOwner.isEmpty(); }
    /// Whether the client may not be waiting even though isWaiting() returns true.
    bool isWaitInferred() const;
    bool conflictsWith(const LockRequest& other) const { return !(isReader && other.isReader); }
    /// Returns the acquisition time, `now` if the client is still waiting, or else the time of its last attempt.
    Micros getWaitEndTime(Micros now) const { return heldSince ? *heldSince : isWaiting(now) ? now : lastAttemptAt; }

    void recordCommand(const CapturedCommandPtr& command);
};

/// Creates a request of `owner` that starts at `time`. `client` is empty if it is unknown.
LockRequest createLockRequest(const QByteArray& owner, const QString& client, Micros time);

} // namespace lockscope::trace
