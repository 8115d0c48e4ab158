#pragma once

#include "core/locks/record/format/Block.h"
#include "core/locks/record/format/Codec.h"

namespace lockscope {

/// The schema of a recording: the tag of each stored member, alternative and enumerator. See Codec.h for the protocol,
/// and docs/file-formats.md for how to extend it. A number here is never changed or reused; C++ names and the order of
/// declarations are not stored. Include this only in a .cpp.
struct RecordingSchema {
    using WallTime = codec::WallTime;
    /// A Lockscope or Redis keyword, which contains no user data and is therefore never masked.
    struct UnmaskedText {
        QByteArray& bytes;
    };

    // clang-format off
    static void visitFields(Timestamp& value, auto& field) {
        field(1, value.monotonic); field(2, WallTime{value.epochMs});
    }
    static void visitFields(ObservationSource& value, auto& field) {
        field(1, value.keyspace); field(2, value.database); field(3, value.serverId); field(4, value.address);
    }
    static void visitFields(KeyReadError& value, auto& field) { field(1, value.cause); field(2, value.detail); }
    static void visitFields(KeySnapshot::Member& value, auto& field) {
        field(1, value.name); field(2, value.value); field(3, value.ttl);
    }
    static void visitFields(KeySnapshot& value, auto& field) {
        field(1, value.key); field(2, value.type); field(3, value.ttl); field(4, value.isOversized);
        field(5, value.value); field(6, value.members);
    }
    static void visitFields(KeyReadResult& value, auto& field) { field(1, value.key); field(2, value.state); }
    static void visitFields(KeyObservation& value, auto& field) {
        field(1, value.mainKey); field(2, value.companions); field(3, value.subscriberCounts);
        field(4, value.isSubscriberCountPartial); field(5, value.isOnReplica); field(6, value.wasData);
        field(7, value.maxLatency); field(8, WallTime{value.serverEpochMs}); field(9, value.acceptsBareToken);
    }
    static void visitFields(NodeState& value, auto& field) {
        field(1, value.health); field(2, value.error); field(3, value.isReplica);
        field(4, UnmaskedText{value.evictionPolicy}); field(5, value.evictedKeyCount); field(6, value.databases);
        field(7, value.trackedPrefixes); field(8, value.deniedFeatures);
    }
    static void visitFields(TopologyObservation& value, auto& field) {
        field(1, value.addresses); field(2, value.isSettled); field(3, value.coversAllKeys);
        field(4, value.isDuplicate);
    }
    static void visitFields(FailedOver& value, auto& field) { field(1, value.newMaster); }
    static void visitFields(WaiterPollResult& value, auto& field) {
        field(1, value.isAllowed); field(2, value.deniedKey);
    }
    static void visitFields(PassProgress& value, auto& field) { field(1, value.passKind); field(2, value.fraction); }
    static void visitFields(ScanCountMismatch& value, auto& field) {
        field(1, value.listedCount); field(2, value.expectedCount);
    }
    static void visitFields(PassEnded& value, auto& field) {
        field(1, value.passKind); field(2, value.startedAt); field(3, value.allExaminedSince);
        field(4, value.hasSkippedKeys); field(5, value.countMismatch); field(6, value.limitReason);
    }
    static void visitFields(SearchEnded& value, auto& field) {
        field(1, value.isCancelled); field(2, value.haveSlotsMoved);
    }
    static void visitFields(Suspended& value, auto& field) { field(1, value.duration); }
    static void visitFields(LockWritten& value, auto& field) { field(1, value.key); field(2, value.summary); }
    static void visitFields(Client& value, auto& field) {
        field(1, value.address); field(2, value.name); field(3, UnmaskedText{value.library}); field(4, value.server);
        field(5, value.id); field(6, value.isInferred); field(7, WallTime{value.discoveredEpochMs});
        field(8, value.presence); field(9, WallTime{value.checkedEpochMs});
    }
    static void visitFields(Participant& value, auto& field) { field(1, value.owner); field(2, value.clients); }
    static void visitFields(TraceFinding::Step& value, auto& field) {
        field(1, value.key); field(2, value.participant); field(3, value.otherParticipant); field(4, value.heldKey);
    }
    static void visitFields(TraceFinding& value, auto& field) {
        field(1, value.kind); field(2, value.steps); field(3, WallTime{value.epochMs}); field(4, value.occurrenceCount);
        field(5, value.metricValue); field(6, value.duration); field(7, value.isInferred); field(8, value.hasEnded);
    }
    static void visitFields(LockParticipants& value, auto& field) {
        field(1, value.holders); field(2, value.waiters); field(3, value.findings);
    }
    static void visitFields(ParticipantsObservation& value, auto& field) {
        field(1, value.key); field(2, value.participants);
    }
    static void visitFields(LockRules::Rule& value, auto& field) {
        field(1, value.pattern); field(2, UnmaskedText{value.format});
    }
    static void visitFields(LockRules& value, auto& field) { field(1, value.locks); field(2, value.excludedPatterns); }
    static void visitFields(MuteRule& value, auto& field) {
        field(1, value.pattern); field(2, UnmaskedText{value.findingId}); field(3, value.untilEpochMs);
        field(4, value.owner);
    }
    static void visitFields(Thresholds& value, auto& field) {
        field(1, value.longHeld); field(2, value.countRising); field(3, value.stalledQueue); field(4, value.replicaLag);
        field(5, value.settleTimeout); field(6, value.mutes);
    }
    static void visitFields(SearchSettings& value, auto& field) {
        field(1, value.matchPatterns); field(2, value.isDeep); field(3, value.isLive);
        field(4, value.includesAllDatabases); field(5, value.isUnthrottled);
    }
    static void visitFields(InspectorSettings& value, auto& field) {
        field(1, value.rules); field(2, value.thresholds); field(3, value.search);
    }
    static void visitFields(InitialScanProgress& value, auto& field) { field(1, value.isFinished); }
    static void visitFields(DeploymentSummary& value, auto& field) {
        field(1, value.title); field(2, value.labels); field(3, value.keyspaceLabels); field(4, value.spansDatabases);
        field(5, value.warnings); field(6, value.isMasked);
    }
    static void visitFields(Event& value, auto& field) {
        field(1, value.kind); field(2, value.isLowerBound); field(3, value.time); field(4, WallTime{value.epochMs});
        field(5, value.lock); field(6, value.ttl); field(7, value.holders); field(8, value.duration);
        field(9, value.code); field(10, value.detail);
    }
    static void visitFields(RedactedObservation& value, auto& field) {
        field(1, value.key); field(2, value.readError); field(3, value.isDropped); field(4, value.record);
        field(5, value.events); field(6, value.isOversized);
    }
    static void visitFields(Observation& value, auto& field) {
        field(1, value.source); field(2, value.timestamp); field(3, value.payload);
    }

    static void visitFields(Holder& value, auto& field) {
        field(1, value.owner); field(2, value.role); field(3, value.ownerKind); field(4, value.count);
        field(5, value.ttl); field(6, value.acquiredEpochMs); field(7, value.hasExpired);
        field(8, value.hasInvalidCount); field(9, value.mayBeData);
    }
    static void visitFields(Waiter& value, auto& field) {
        field(1, value.owner); field(2, value.deadlineEpochMs); field(3, value.isListening);
    }
    static void visitFields(LockState& value, auto& field) {
        field(1, UnmaskedText{value.format}); field(2, value.confidence); field(3, value.isUnverified);
        field(4, value.holders); field(5, value.queue); field(6, value.waiterCount); field(7, value.ttl);
    }
    static void visitFields(LockSnapshot& value, auto& field) {
        field(1, value.mainKey); field(2, value.companions); field(3, value.unknownCompanions);
        field(4, value.subscriberCounts); field(5, WallTime{value.epochMs}); field(6, value.acceptsBareToken);
    }
    static void visitFields(LockId& value, auto& field) { field(1, value.key); field(2, value.keyspace); }
    static void visitFields(NodeLockState& value, auto& field) {
        field(1, value.keyspace); field(2, value.database); field(3, value.address); field(4, value.serverHash);
        field(5, value.state); field(6, value.isWaiterCountPartial); field(7, value.errorMessage);
        field(8, value.readAt); field(9, value.maxLatency); field(10, value.snapshot); field(11, value.lock);
    }
    static void visitFields(Lock& value, auto& field) {
        field(1, value.id); field(2, value.nodeLocks); field(3, value.participants);
    }
    static void visitFields(CountTrend& value, auto& field) {
        field(1, value.peakCount); field(2, value.baselineCount); field(3, value.increaseCount);
        field(4, value.firstIncreaseAt); field(5, value.lastIncreaseAt);
    }
    static void visitFields(HoldPeriod& value, auto& field) {
        field(1, value.holders); field(2, value.lastSeenAt); field(3, value.startedAt); field(4, value.deadline);
        field(5, value.maxLatency); field(6, value.lease); field(7, value.lastExtension); field(8, value.renewalPeriod);
        field(9, value.countTrend); field(10, value.renewalCount); field(11, value.isStartObserved);
        field(12, value.hadMajority); field(13, value.wasLeaseShortened); field(14, value.hasLostTtl);
        field(15, value.wasOverwritten);
    }
    static void visitFields(HoldEnd& value, auto& field) {
        field(1, value.reason); field(2, value.endedAt); field(3, value.duration); field(4, value.lease);
        field(5, value.holders); field(6, value.isLowerBound); field(7, value.wasFullLease);
    }
    static void visitFields(Incident& value, auto& field) {
        field(1, value.occurredAt); field(2, value.holders); field(3, value.lease); field(4, value.nextHolders);
        field(5, value.newMaster);
    }
    static void visitFields(ReplicaLag& value, auto& field) {
        field(1, value.address); field(2, value.since); field(3, value.confirmedAt);
    }
    static void visitFields(RecentIncidents& value, auto& field) {
        field(1, value.leaseOverrun); field(2, value.failoverLoss); field(3, value.replicaLag);
    }
    static void visitFields(History& value, auto& field) {
        field(1, value.holdPeriod); field(2, value.lastHoldEnd); field(3, value.stableSince);
        field(4, value.m_incidents);
    }
    static void visitFields(LockRecord& value, auto& field) {
        field(1, value.lock); field(2, value.mergedState); field(3, value.history); field(4, value.findings);
        field(5, value.acknowledgedCount); field(6, value.mutedCount); field(7, value.hasPendingFinding);
        field(8, value.goneAt); field(9, value.lastUnhealthyRecord);
    }
    static void visitFields(GroupStatistics& value, auto& field) {
        field(1, value.ownerKind); field(2, value.heldCount); field(3, value.withFindingsCount);
        field(4, value.waiterCount); field(5, value.acquisitionCount); field(6, value.endedCount);
        field(7, value.totalHoldTime); field(8, value.maxHoldTime); field(9, value.lastActiveAt);
    }
    static void visitFields(LockStatistics::Table& value, auto& field) {
        field(1, value.groups); field(2, value.idleCount);
    }
    static void visitFields(LockStatistics& value, auto& field) { field(1, value.m_tables); }
    static void visitFields(LockCounts& value, auto& field) {
        field(1, value.certainCount); field(2, value.needsAttentionCount); field(3, value.contendedCount);
        field(4, value.waiterCount); field(5, value.possibleCount); field(6, value.goneCount);
        field(7, value.pendingFindingCount); field(8, value.unverifiedCount); field(9, value.partiallyReadCount);
        field(10, value.countsByNode);
    }
    static void visitFields(LockStore::Snapshot& value, auto& field) {
        field(1, value.setSize); field(2, value.records); field(3, value.goneLocks); field(4, value.unhealthyLocks);
        field(5, value.statistics); field(6, value.clients); field(7, value.counts); field(8, value.maxLease);
    }
    static void visitFields(NodeStatus& value, auto& field) {
        field(1, static_cast<NodeState&>(value)); field(2, value.keyspace); field(3, value.database);
        field(4, value.address); field(5, value.serverId); field(6, value.downSince); field(7, value.isSearching);
        field(8, value.progress); field(9, value.isCancelled); field(10, value.coverage); field(11, value.limitReason);
        field(12, value.listedAt); field(13, value.allExaminedAt); field(14, value.hashesListedAt);
        field(15, value.countMismatch); field(16, value.haveSlotsMoved); field(17, value.hasUnreadHashes);
        field(18, value.deniedKeyError); field(19, value.hasDroppedLocks); field(20, value.oversizedKeys);
    }
    static void visitFields(TrackingInterval& value, auto& field) { field(1, value.since); field(2, value.until); }
    static void visitFields(NodeStore::KeyspaceEntry& value, auto& field) {
        field(1, value.topology); field(2, value.waiterPoll);
    }
    static void visitFields(NodeStore::NodeEntry& value, auto& field) {
        field(1, value.status); field(2, value.trackingIntervals); field(3, value.lastResponseAt);
        field(4, value.lastDeniedAt); field(5, value.deniedKeyHashes); field(6, value.lastDroppedAt);
    }
    static void visitFields(NodeStore& value, auto& field) { field(1, value.m_keyspaces); field(2, value.m_entries); }
    static void visitFields(InspectionState::Snapshot& value, auto& field) {
        field(1, value.settings); field(2, value.isReady); field(3, value.locks); field(4, value.nodes);
        field(5, value.replacedMasters); field(6, value.aliasKeyspaces);
    }
    static void visitFields(Keyframe& value, auto& field) { field(1, value.inspectionState); field(2, value.summary); }

    static void visitFields(Bookmark& value, auto& field) {
        field(1, value.kind); field(2, WallTime{value.epochMs}); field(3, value.subject);
        field(4, UnmaskedText{value.findingId});
    }
    static void visitFields(Block& value, auto& field) {
        field(1, value.kind); field(2, value.hasUnreadableMaster); field(3, value.entryCount);
        field(4, value.eventCount); field(5, value.peakHeldCount); field(6, value.peakWaiterCount);
        field(7, value.peakFindingCount); field(8, value.endTime); field(9, value.startTime);
        field(10, value.confirmedAt);
    }
    static void visitFields(Retention& value, auto& field) { field(1, value.maxBytes); field(2, value.maxAge); }
    static void visitFields(RecordingMetadata& value, auto& field) {
        field(1, value.serverNames); field(2, value.retention); field(3, value.formatDefinitions);
    }
    static void visitFields(BlockHeader& value, auto& field) {
        field(1, value.block); field(2, value.bookmarks); field(3, value.metadata);
    }

    // KeyReadResult::state
    static int getAlternativeTag(std::type_identity<KeyReadError>) { return 1; }
    static int getAlternativeTag(std::type_identity<KeyAbsent>) { return 2; }
    static int getAlternativeTag(std::type_identity<KeySnapshot>) { return 3; }

    // Observation::payload
    static int getAlternativeTag(std::type_identity<KeyObservation>) { return 1; }
    static int getAlternativeTag(std::type_identity<NodeState>) { return 2; }
    static int getAlternativeTag(std::type_identity<TopologyObservation>) { return 3; }
    static int getAlternativeTag(std::type_identity<FailedOver>) { return 4; }
    static int getAlternativeTag(std::type_identity<WaiterPollResult>) { return 5; }
    static int getAlternativeTag(std::type_identity<SearchStarted>) { return 6; }
    static int getAlternativeTag(std::type_identity<PassProgress>) { return 7; }
    static int getAlternativeTag(std::type_identity<PassEnded>) { return 8; }
    static int getAlternativeTag(std::type_identity<SearchEnded>) { return 9; }
    static int getAlternativeTag(std::type_identity<Suspended>) { return 10; }
    static int getAlternativeTag(std::type_identity<LockWritten>) { return 11; }
    static int getAlternativeTag(std::type_identity<ParticipantsObservation>) { return 12; }
    static int getAlternativeTag(std::type_identity<InspectorSettings>) { return 13; }
    static int getAlternativeTag(std::type_identity<InitialScanProgress>) { return 14; }
    static int getAlternativeTag(std::type_identity<NodeResponded>) { return 15; }
    static int getAlternativeTag(std::type_identity<DeploymentSummary>) { return 16; }
    static int getAlternativeTag(std::type_identity<RedactedObservation>) { return 17; }

    // No switch has a default, so -Wswitch reports an enumerator that lacks a number.
    static qint64 encodeScalar(KeyReadError::Cause value) {
        switch (value) { using enum KeyReadError::Cause;
        case Denied: return 0; case Unavailable: return 1; case ConnectionLost: return 2; case RetryNeeded: return 3;
        } return -1;
    }
    static qint64 encodeScalar(KeyType value) {
        switch (value) { using enum KeyType;
        case Absent: return 0; case String: return 1; case Hash: return 2; case List: return 3; case Set: return 4;
        case SortedSet: return 5; case Other: return 6;
        } return -1;
    }
    static qint64 encodeScalar(NodeState::Health value) {
        switch (value) { using enum NodeState::Health;
        case Connecting: return 0; case Ok: return 1; case Unreachable: return 2; case Denied: return 3;
        case Unrecorded: return 4;
        } return -1;
    }
    static qint64 encodeScalar(ScanPassKind value) {
        switch (value) { using enum ScanPassKind;
        case Names: return 0; case Hashes: return 1; case AllKeys: return 2; case Matches: return 3;
        } return -1;
    }
    static qint64 encodeScalar(ScanLimitReason value) {
        switch (value) { using enum ScanLimitReason;
        case None: return 0; case TooManyKeys: return 1; case TooManyMatches: return 2; case Eviction: return 3;
        case UnknownEviction: return 4;
        } return -1;
    }
    static qint64 encodeScalar(Coverage value) {
        switch (value) { using enum Coverage;
        case None: return 0; case Names: return 1; case Match: return 2; case All: return 3;
        } return -1;
    }
    static qint64 encodeScalar(Client::Presence value) {
        switch (value) { using enum Client::Presence;
        case Disconnected: return 0; case Unknown: return 1; case SameNameConnected: return 2; case Connected: return 3;
        } return -1;
    }
    static qint64 encodeScalar(TraceFinding::Kind value) {
        switch (value) { using enum TraceFinding::Kind;
        case Deadlock: return 0; case PossibleDeadlock: return 1; case RemovedOthersLock: return 2;
        case OutlivedLease: return 3; case LockOrder: return 4; case NonAtomicAcquire: return 5;
        case NonAtomicRelease: return 6; case Starving: return 7; case Spinning: return 8;
        case ReleaseMismatch: return 9;
        } return -1;
    }
    static qint64 encodeScalar(Event::Kind value) {
        switch (value) { using enum Event::Kind;
        case Present: return 0; case Acquired: return 1; case Renewed: return 2; case CountChanged: return 3;
        case OwnerChanged: return 4; case LeaseChanged: return 5; case Gone: return 6; case Finding: return 7;
        case Written: return 8; case NodeDown: return 9; case NodeUp: return 10; case Failover: return 11;
        case Gap: return 12; case Overflow: return 13;
        } return -1;
    }
    static qint64 encodeScalar(Holder::Role value) {
        switch (value) { using enum Holder::Role;
        case Exclusive: return 0; case Reader: return 1; case Permit: return 2;
        } return -1;
    }
    static qint64 encodeScalar(OwnerKind value) {
        switch (value) { using enum OwnerKind;
        case Token: return 0; case Permit: return 1; case Worker: return 2; case RandomBytes: return 3;
        case WriteMarker: return 4; case Job: return 5; case Pid: return 6; case FieldName: return 7;
        case Anonymous: return 8; case Count: return 9; case FreePermits: return 10; case Latch: return 11;
        } return -1;
    }
    static qint64 encodeScalar(Confidence value) {
        switch (value) { using enum Confidence;
        case Possible: return 0; case Certain: return 1;
        } return -1;
    }
    static qint64 encodeScalar(NodeLockState::State value) {
        switch (value) { using enum NodeLockState::State;
        case Unknown: return 0; case Free: return 1; case Held: return 2;
        } return -1;
    }
    static qint64 encodeScalar(Block::Kind value) {
        switch (value) { using enum Block::Kind;
        case Changes: return 0; case Checkpoint: return 1; case Start: return 2;
        } return -1;
    }
    // clang-format on

    template <class T>
        requires std::is_empty_v<T>
    static void visitFields(T&, auto&)
    {
    }

    static QByteArray encodeScalar(UnmaskedText text) { return text.bytes; }
    static qint64 encodeScalar(double number);
    static qint64 encodeScalar(NodeState::DeniedFeatures flags) { return flags.toInt(); }
    /// `code` is a finding id or a HoldEnd reason, both of which are static strings.
    static QByteArray encodeScalar(const char* code) { return code; }
    static QByteArray encodeScalar(std::string_view code) { return {code.data(), qsizetype(code.size())}; }
    static QByteArray encodeScalar(const FindingRule* rule);

    static bool decodeScalar(const QByteArray& storedValue, UnmaskedText text);
    static bool decodeScalar(qint64 storedValue, double& number);
    static bool decodeScalar(qint64 storedValue, NodeState::DeniedFeatures& flags);
    static bool decodeScalar(const QByteArray& storedValue, const char*& code);
    static bool decodeScalar(const QByteArray& storedValue, std::string_view& code);
    static bool decodeScalar(const QByteArray& storedValue, const FindingRule*& rule);
};

/// The placeholder for a value that is not stored.
inline const QByteArray redactedValue = "***";

} // namespace lockscope
