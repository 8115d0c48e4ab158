#pragma once

#include "core/locks/formats/FormatTracing.h"
#include "core/locks/inspect/findings/TraceFinding.h"
#include "core/locks/trace/store/LockRequest.h"

namespace lockscope::trace {

/// One incorrect use of a lock by a client.
struct LockMisuse {
    TraceFinding::Kind kind;
    LockRequest offender;
    LockRequest victim; ///< Its owner is empty if there is no victim.
    QList<CapturedCommandPtr> evidence;
    Micros duration{};
    qint64 metricValue = 0;
    bool isInferred = false;
    QByteArray mismatchedKey; ///< See LockOperation::mismatchedKey.
};

/// Detects incorrect use of one lock from the events that the caller records. It keeps only a bounded history.
class MisuseDetector {
public:
    /// The sender of a plain DEL, as far as its connection identifies it.
    struct Remover {
        LockRequest request;
        bool hasLostHold = false;         ///< The sender held the lock, and has lost it.
        bool hasAttempted = false;        ///< The sender was refused, or presumed refused.
        CapturedCommandPtr precedingRead; ///< The sender's GET just before the DEL, or null.
    };

    enum class Attribution {
        Holder,
        Ambiguous,     ///< The holder may have sent it through another connection of a pool.
        EarlierHolder, ///< Probably sent by a holder from before the trace, so the presumed acquisition failed.
        OtherClient,
    };

    void recordAttempt(const LockRequest& request);
    /// `changedAt` is the time of the latest change of holder.
    void recordRefusal(LockRequest& request, Micros changedAt);
    void recordAcquisition(const LockRequest& hold, QList<LockRequest>& waits, Micros now);
    void recordEnd(const LockRequest& request);
    void recordRead(const CapturedCommandPtr& read);
    void recordLease(const LockRequest& hold, const LockOperation& operation);
    /// Records that the owner of `operation` found that it does not hold the lock. Returns whether that owner had held
    /// the lock and lost it.
    bool recordOwnerMismatch(const LockOperation& operation);

    /// Whether the latest recordOwnerMismatch() that returned true was for `owner`, and `owner` has not retried since.
    bool hasLostLock(const QByteArray& owner) const { return !owner.isEmpty() && owner == m_previousHolder; }

    /// Classifies an unconditional `write` over `hold`, and reports it if the result is OtherClient.
    Attribution classifyOverwrite(const LockRequest& hold, const LockOperation& write);
    void reportOverwrite(const LockRequest& writer, const LockRequest& victim, const CapturedCommandPtr& write);
    /// Reports that `release` targeted `hold`, but used another key or another serialisation of its owner.
    void reportMismatch(const LockRequest& hold, const LockOperation& release);

    /// For a plain DEL, call identifyRemover(), then classifyRemoval() for each hold, then checkReleaseAtomicity().
    Remover identifyRemover(const LockOperation& removal, const QList<LockRequest>& holds,
                            const QList<LockRequest>& waits, bool isFree);
    Attribution classifyRemoval(Remover& remover, const LockRequest& hold, const LockOperation& removal,
                                FormatTracing::UnlockMethod unlockMode);
    void checkReleaseAtomicity(const Remover& remover, const LockOperation& removal);

    /// Whether a lease ended so shortly before `now` that the key may not have expired on the server yet.
    bool isNearExpiry(Micros now) const;
    QList<LockMisuse> takeMisuses() { return std::exchange(m_misuses, {}); }

private:
    struct Removal {
        LockRequest victim;
        CapturedCommandPtr command;
        bool isOverwrite = false;
    };

    void recordLateOperation(const LockRequest& lostHold, const CapturedCommandPtr& lateCommand);
    void reportRemoval(LockRequest remover, const LockRequest& victim, const CapturedCommandPtr& removal,
                       bool isInferred);
    void confirmSuspectedRemoval();

    QList<LockRequest>
        m_lostHolds; ///< The latest holds that expired or were removed. Their owners may not have noticed.
    QList<CapturedCommandPtr> m_recentReads; ///< The latest plain GET of each of up to 16 clients.
    CapturedCommandPtr m_latestAcquisition;
    QByteArray m_latestAcquirer;
    QByteArray m_previousHolder;
    std::shared_ptr<const Removal> m_suspectedRemoval; ///< The latest DEL or overwrite that may not be the holder's.
    Micros m_maxHoldTime{};
    QList<LockMisuse> m_misuses;
};

} // namespace lockscope::trace
