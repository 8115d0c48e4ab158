#pragma once

#include "core/deployment/Profile.h"
#include "core/locks/inspect/InspectionState.h"

namespace lockscope {

/// A notable event in a recording, which the user can seek to.
struct Bookmark {
    Event::Kind kind = Event::Kind::Finding; ///< Finding, NodeDown or Failover.
    qint64 epochMs = 0;                      ///< The earliest position at which a replay shows the event.
    QByteArray subject;                      ///< The lock key or, for a node event, the node's address.
    QByteArray findingId;
};

/// The summary of one block of a recording, which is available without replaying the block.
struct Block {
    enum class Kind {
        Changes,    ///< A sequence of observations.
        Checkpoint, ///< A keyframe that repeats the state that the preceding blocks produce.
        Start,      ///< A keyframe that does not continue the preceding blocks.
    };

    Kind kind = Kind::Changes;
    bool hasUnreadableMaster = false;
    int entryCount = 0;
    int eventCount = 0;
    /// The maximum values during the block.
    int peakHeldCount = 0;
    int peakWaiterCount = 0;
    int peakFindingCount = 0;
    Timestamp endTime;
    Instant startTime;
    Instant confirmedAt; ///< See LockStore::confirmUnchanged().

    bool isKeyframe() const { return kind != Kind::Changes; }
    qint64 getStartEpochMs() const { return endTime.withInstant(startTime).epochMs; }
};

/// The metadata of a recording. Masked clips and version 1 files have none.
struct RecordingMetadata {
    QStringList serverNames; ///< See RecordedServers.
    /// The limits under which the blocks were recorded. Empty for a clip.
    std::optional<Retention> retention;
    /// See FormatRegistry::userDefinitions(). If it is empty, a replay uses the formats that are loaded.
    std::optional<QByteArrayList> formatDefinitions;

    bool operator==(const RecordingMetadata&) const = default;
};

struct BlockHeader {
    Block block;
    QList<Bookmark> bookmarks;
    /// Set in each keyframe, and in the first block after a change. It applies up to the next keyframe or change.
    std::optional<RecordingMetadata> metadata;
};

/// A complete snapshot from which a replay can start.
struct Keyframe {
    InspectionState::Snapshot inspectionState;
    DeploymentSummary summary;
};

/// An interval in epoch milliseconds, such as a gap in a recording or the range of a clip.
struct TimeRange {
    qint64 fromEpochMs = 0;
    qint64 toEpochMs = 0;

    Millis getDuration() const { return Millis(toEpochMs - fromEpochMs); }
};

} // namespace lockscope
