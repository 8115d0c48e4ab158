#include "core/locks/record/write/BlockBuilder.h"

#include "core/locks/inspect/findings/FindingRules.h"

namespace lockscope {

BlockBuilder::BlockBuilder(const InspectionState& inspectionState)
    : m_inspectionState(inspectionState)
{
    connect(&inspectionState.locks(), &LockStore::eventAdded, this, &BlockBuilder::recordEvent);
}

void BlockBuilder::addEntry(const EncodedValue& observation, bool isRepeat, qint64 epochMs)
{
    m_entryWriter.addEntry(observation, isRepeat);
    m_latestEpochMs = std::max(m_latestEpochMs, epochMs);
    ++m_header.block.entryCount;
    ++m_entriesSinceKeyframe;
    updatePeakCounts();
}

PendingBlock BlockBuilder::takeChanges(Instant startTime, Timestamp endTime, Instant confirmedAt)
{
    BlockHeader header = takeHeader(startTime, endTime);
    header.block.confirmedAt = confirmedAt;
    for (Bookmark& bookmark :
         header.bookmarks) // A key observation has the time of its request, which can be in the previous block.
        bookmark.epochMs = std::max(bookmark.epochMs, header.block.getStartEpochMs());
    return {header, m_entryWriter.takeBody()};
}

void BlockBuilder::discardEntries()
{
    m_entryWriter = {};
    m_entriesSinceKeyframe = 0;
    m_header = {};
}

PendingBlock BlockBuilder::takeKeyframe(Block::Kind kind, Timestamp timestamp, const DeploymentSummary& summary)
{
    discardEntries();
    m_header.block.kind = kind;
    // Add a bookmark for a finding that already exists when the recording starts.
    const LockStore& store = m_inspectionState.locks();
    if (kind == Block::Kind::Start && store.counts().needsAttentionCount > 0) {
        const RecordPtr& record = *std::ranges::find_if(store.records(), &LockRecord::needsAttention);
        m_header.bookmarks +=
            Bookmark{Event::Kind::Finding, timestamp.epochMs, record->lock.id.key, record->findings.first()->id};
    }
    return {takeHeader(timestamp.monotonic, timestamp), Keyframe{m_inspectionState.takeSnapshot(), summary}};
}

bool BlockBuilder::needsKeyframe() const
{
    // A lock takes about as many bytes in a keyframe as twenty renewals do.
    return m_entriesSinceKeyframe
           >= std::clamp<qint64>(10 * m_inspectionState.locks().records().size(), 20'000, 400'000);
}

void BlockBuilder::recordEvent(const Event& event)
{
    constexpr qsizetype maxBookmarksPerKind = 4;
    ++m_header.block.eventCount;
    if (event.kind == Event::Kind::Finding) {
        const RecordPtr record = m_inspectionState.locks().findRecord(event.lock);
        if (!record->needsAttention() || record->getMuteState(findRule(event.code)) != MuteState::None)
            return;
    } else if (event.kind != Event::Kind::NodeDown && event.kind != Event::Kind::Failover) {
        return;
    }
    if (std::ranges::count(m_header.bookmarks, event.kind, &Bookmark::kind) < maxBookmarksPerKind)
        m_header.bookmarks +=
            Bookmark{event.kind, std::max(event.epochMs, m_latestEpochMs), event.lock.key, event.code};
}

void BlockBuilder::updatePeakCounts()
{
    const LockCounts& counts = m_inspectionState.locks().counts();
    Block& block = m_header.block;
    block.peakHeldCount = std::max(block.peakHeldCount, int(counts.certainCount));
    block.peakWaiterCount = std::max(block.peakWaiterCount, int(counts.waiterCount));
    block.peakFindingCount = std::max(block.peakFindingCount, int(counts.needsAttentionCount));
}

BlockHeader BlockBuilder::takeHeader(Instant startTime, Timestamp endTime)
{
    updatePeakCounts();
    m_latestEpochMs = 0;
    m_header.block.startTime = startTime;
    m_header.block.endTime = endTime;
    m_header.block.hasUnreadableMaster =
        std::ranges::any_of(m_inspectionState.nodes().getStatuses(),
                            [](const NodeStatus& node) { return node.isDown() && !node.isReplica; });
    return std::exchange(m_header, {});
}

} // namespace lockscope
