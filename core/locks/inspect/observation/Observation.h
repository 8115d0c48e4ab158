#pragma once

#include "core/deployment/SearchSettings.h"
#include "core/deployment/Thresholds.h"
#include "core/keys/LockRules.h"
#include "core/locks/formats/KeyReadResult.h"
#include "core/locks/inspect/clients/LockParticipants.h"
#include "core/locks/inspect/history/Event.h"
#include "core/locks/inspect/observation/NodeState.h"

namespace lockscope {

struct LockRecord;

/// The keyspace and node that an observation comes from.
struct ObservationSource {
    static constexpr int allKeyspaces = -1;

    int keyspace = allKeyspaces; ///< The index of the keyspace in the deployment.
    int database = 0;
    QByteArray serverId; ///< Identifies the server independently of its address.
    QString address;

    bool operator==(const ObservationSource&) const = default;
};

/// Formats the server's address and its error message.
QString formatReadError(const KeyReadError& readError, const ObservationSource& source);

/// The read result of a key, with the companion keys and channels that its formats require.
struct KeyObservation {
    KeyReadResult mainKey;
    QList<KeyReadResult> companions;
    /// Subscriber counts by channel, plain and sharded combined. A channel is missing if no server reported its count.
    QMap<QByteArray, qint64> subscriberCounts;
    bool isSubscriberCountPartial = false; ///< A node that may have more subscribers did not reply.
    bool isOnReplica = false;
    bool wasData = false;          ///< An earlier pass classified the key as data, so later passes may have skipped it.
    Millis maxLatency{};           ///< The server replied at most this long after the request was sent.
    qint64 serverEpochMs = 0;      ///< The server's wall-clock time, for the deadlines that a key stores.
    bool acceptsBareToken = false; ///< See LockSnapshot::acceptsBareToken.

    bool operator==(const KeyObservation&) const = default;
};

/// Converts `keyObservation` to the input of the formats. For an unreadable main key, only its name is set.
LockSnapshot toLockSnapshot(const KeyObservation& keyObservation);

/// Whether the main key was too large to read on a master, although its name or a pattern in `rules` denotes a lock.
bool isOversizedLockCandidate(const KeyObservation& keyObservation, const LockRules& rules);

/// The nodes of a keyspace.
struct TopologyObservation {
    QStringList addresses; ///< Returns each master, followed by its replicas.
    bool isSettled = false;
    bool coversAllKeys = true;
    bool isDuplicate = false; ///< An earlier keyspace has the same keys, so this one is not searched.

    bool operator==(const TopologyObservation&) const = default;
};

/// A failover. The observation's source is the previous master.
struct FailedOver {
    QString newMaster;

    bool operator==(const FailedOver&) const = default;
};

/// The result of polling a keyspace for locks that have a subscribed waiter.
struct WaiterPollResult {
    bool isAllowed = false;
    /// A key that a channel refers to and that the ACL user may not read. Null if there is none.
    QByteArray deniedKey;

    bool operator==(const WaiterPollResult&) const = default;
};

/// Which keys one scan of a node examines.
enum class ScanPassKind {
    Names,  ///< The keys whose names suggest a lock.
    Hashes, ///< Only in recordings of version 1: the hashes that have a lock-like field.
    AllKeys,
    Matches, ///< Every key that matches the user's globs.
};

/// The reason why some keys are not examined. TooManyKeys and TooManyMatches occur only in recordings of version 1.
enum class ScanLimitReason { None, TooManyKeys, TooManyMatches, Eviction, UnknownEviction };

/// A search restarts on a node, which discards the coverage of earlier passes.
struct SearchStarted {
    bool operator==(const SearchStarted&) const = default;
};

/// The progress of a pass that the user is waiting for.
struct PassProgress {
    ScanPassKind passKind = ScanPassKind::Names;
    double fraction = 0; ///< The completed fraction of the pass, from 0 to 1.

    bool operator==(const PassProgress&) const = default;
};

/// SCAN returned significantly fewer keys than DBSIZE, or else INFO, reported.
struct ScanCountMismatch {
    qint64 listedCount = 0;
    qint64 expectedCount = 0;

    bool operator==(const ScanCountMismatch&) const = default;
};

/// A pass has ended, and all keys that it selected have been read.
struct PassEnded {
    ScanPassKind passKind = ScanPassKind::Names;
    Timestamp startedAt;
    /// Every key has been examined since this time. A later pass examines only the new keys and one partition of the
    /// others.
    Timestamp allExaminedSince;
    bool hasSkippedKeys = false; ///< The pass skipped keys that were denied earlier.
    std::optional<ScanCountMismatch> countMismatch;
    ScanLimitReason limitReason = ScanLimitReason::None;

    bool operator==(const PassEnded&) const = default;
};

/// All passes of one search have ended. In a live search, more passes follow.
struct SearchEnded {
    bool isCancelled = false; ///< The user cancelled the search.
    /// If true, a key may have migrated from an unscanned node to an already scanned one.
    bool haveSlotsMoved = false;

    bool operator==(const SearchEnded&) const = default;
};

/// The Lockscope process was suspended for `duration`, ending at the time of the observation.
struct Suspended {
    Millis duration{};

    bool operator==(const Suspended&) const = default;
};

/// Lockscope wrote to a lock.
struct LockWritten {
    QByteArray key;
    QString summary;

    bool operator==(const LockWritten&) const = default;
};

/// The clients of a lock. Its waiters and findings replace the previous ones.
struct ParticipantsObservation {
    QByteArray key;
    LockParticipants participants;

    bool operator==(const ParticipantsObservation&) const = default;
};

/// The user's settings, effective from the time of the observation.
struct InspectorSettings {
    LockRules rules;
    Thresholds thresholds;
    SearchSettings search;

    bool operator==(const InspectorSettings&) const = default;
};

/// The initial scan has read more keys, or has finished.
struct InitialScanProgress {
    bool isFinished = false;

    bool operator==(const InitialScanProgress&) const = default;
};

/// The result that an InspectionState derived from a read whose bytes a recording must not contain.
struct RedactedObservation {
    QByteArray key;
    std::optional<KeyReadError> readError;    ///< Set if the key could not be read.
    bool isDropped = false;                   ///< The lock was dropped because the lock limit was reached.
    std::shared_ptr<const LockRecord> record; ///< Null if the key has no record.
    QList<Event> events;
    bool isOversized = false; ///< See isOversizedLockCandidate().

    bool operator==(const RedactedObservation&) const = default;
};

/// The node replied to a request whose result is not recorded.
struct NodeResponded {
    bool operator==(const NodeResponded&) const = default;
};

/// Display information about a deployment. No state is derived from it.
struct DeploymentSummary {
    QString title;
    QMap<QString, QString> labels; ///< Node labels by address.
    QStringList keyspaceLabels;    ///< The label of each keyspace's first master.
    bool spansDatabases = false;
    QStringList warnings;
    bool isMasked = false;

    bool operator==(const DeploymentSummary&) const = default;
};

/// One observed fact, as a plain value. InspectionState derives the whole state of a deployment from these.
struct Observation {
    ObservationSource source;
    Timestamp timestamp; ///< For a key, the time at which the request was sent.
    std::variant<KeyObservation, NodeState, TopologyObservation, FailedOver, WaiterPollResult, SearchStarted,
                 PassProgress, PassEnded, SearchEnded, Suspended, LockWritten, ParticipantsObservation,
                 InspectorSettings, InitialScanProgress, NodeResponded, DeploymentSummary, RedactedObservation>
        payload;

    bool operator==(const Observation&) const = default;
};

/// Returns `observation` without stored values. Use it for a key that is not a lock, whose values must never be
/// retained.
Observation stripValues(Observation observation, const LockRules& rules);

} // namespace lockscope
