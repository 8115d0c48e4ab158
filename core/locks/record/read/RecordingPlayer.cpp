#include "core/locks/record/read/RecordingPlayer.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/formats/Format.h"
#include "core/locks/formats/FormatRegistry.h"
#include "core/locks/record/read/GlobContainment.h"

#include <algorithm>
#include <limits>

namespace lockscope {
namespace {

/// A keyframe stores no events, so reconstruct the start event of each hold that has not changed since it began.
Timeline buildInitialTimeline(const LockStore::Snapshot& locks, Timestamp timestamp)
{
    QList<Event> events;
    for (const RecordPtr& record : locks.records) {
        const std::optional<HoldPeriod>& holdPeriod = record->history.holdPeriod;
        if (!holdPeriod || holdPeriod->renewalCount > 0 || holdPeriod->countTrend || holdPeriod->hasLostTtl
            || holdPeriod->wasLeaseShortened)
            continue;
        events.append(
            {.kind = holdPeriod->isStartObserved ? Event::Kind::Acquired : Event::Kind::Present,
             .time = holdPeriod->startedAt,
             .epochMs = timestamp.withInstant(holdPeriod->startedAt).epochMs,
             .lock = record->lock.id,
             .ttl = holdPeriod->deadline ? std::optional(*holdPeriod->deadline - holdPeriod->startedAt) : std::nullopt,
             .holders = holdPeriod->holders});
    }
    std::ranges::sort(events, {}, &Event::time);
    Timeline timeline;
    for (const Event& event : std::as_const(events))
        timeline.addEvent(event);
    return timeline;
}

/// Values are recorded only for a key that was certainly a lock: see stripValues() and ObservationRedactor.
bool hasRecordedValues(const KeyObservation& keyObservation)
{
    const auto hasValue = [](const KeyReadResult& readResult) {
        return readResult.getSnapshot() && readResult.getSnapshot()->type != KeyType::Other;
    };
    return hasValue(keyObservation.mainKey) || std::ranges::any_of(keyObservation.companions, hasValue);
}

} // namespace

RecordingPlayer::RecordingPlayer(RecordingReader& recording, EntryReader::KeyFilter keyFilter)
    : LockSource(1, {})
    , m_recording(recording)
    , m_keyFilter(std::move(keyFilter))
    , m_generation(recording.generation())
{
}

DeploymentSummary RecordingPlayer::getSummary() const
{
    DeploymentSummary summary = m_summary;
    if (const QString corruptionMessage = m_recording.formatCorruption(); !corruptionMessage.isEmpty())
        summary.warnings.prepend(corruptionMessage);
    summary.warnings += m_incompleteCauses;
    return summary;
}

Result<void> RecordingPlayer::seek(qint64 epochMs)
{
    const qsizetype index = m_recording.findBlockIndex(epochMs);
    if (index < 0)
        return fail(Tr::tr("The recording is from %1 to %2, and does not include %3.")
                        .arg(formatDateTime(m_recording.getTimeRange().fromEpochMs),
                             formatDateTime(m_recording.getTimeRange().toEpochMs), formatDateTime(epochMs)));
    const qsizetype keyframeIndex = findStartKeyframe(index);
    const bool isRenumbered = std::exchange(m_generation, m_recording.generation()) != m_recording.generation();
    if (m_needsRestore || isRenumbered || m_blockIndex <= keyframeIndex || m_blockIndex > index + 1
        || epochMs < m_clock.epochMs) {
        m_blockIndex = keyframeIndex;
        m_isInBlock = false;
        m_needsRestore = true;
        m_hasUnrecognisedLock = false;
    }
    m_gapMessage.clear();
    m_incompleteCauses.clear();
    if (const Result<void> playResult = playTo(epochMs); !playResult) {
        m_needsRestore = true;
        return playResult;
    }
    editInspectionState().locks().confirmUnchanged(m_confirmedAt);

    const Timestamp blockEnd = m_recording.blocks().at(index).endTime;
    const std::optional<TimeRange> gap = m_recording.findGapBefore(index + 1);
    m_clock = blockEnd.withInstant(blockEnd.monotonic + Millis(epochMs - blockEnd.epochMs));
    if (epochMs > blockEnd.epochMs && gap)
        markUnrecorded(Tr::tr("Nothing was recorded from %1 to %2.")
                           .arg(formatDateTime(gap->fromEpochMs), formatDateTime(gap->toEpochMs)));
    else if (epochMs > blockEnd.epochMs && index == m_recording.blocks().size() - 1)
        markUnrecorded(Tr::tr("Nothing was recorded after %1.").arg(formatDateTime(blockEnd.epochMs)));

    QStringList causes = describeUnrecordedPatterns();
    if (epochMs != m_recording.blocks().last().endTime.epochMs && m_recording.isAmbiguous(epochMs))
        causes += Tr::tr("The recorder's clock was set back, so %1 occurs more than once. The last time is shown.")
                      .arg(formatDateTime(epochMs));
    if (const std::optional<TimeRange> pause = findPauseSinceSearch(index))
        causes += Tr::tr("The recorder was suspended from %1 to %2, and had not yet searched again.")
                      .arg(formatDateTime(pause->fromEpochMs), formatDateTime(pause->toEpochMs));
    revokeCoverage(causes);
    return {};
}

Result<void> RecordingPlayer::playToEnd()
{
    return playTo(std::numeric_limits<qint64>::max()).transform([this] { revokeCoverage(m_unrecordedPatternCauses); });
}

Result<void> RecordingPlayer::checkFormats() const
{
    if (!m_hasUnrecognisedLock)
        return {};
    return fail(Tr::tr("The recording has locks of a format that is not loaded, so locks may be missing. Pass its "
                       "format files to --formats."));
}

Result<void> RecordingPlayer::playTo(qint64 epochMs)
{
    for (const qsizetype lastBlockIndex = m_recording.findBlockIndex(epochMs); m_blockIndex <= lastBlockIndex;
         ++m_blockIndex) {
        const FormatRegistry::ThreadScope formats(m_recording.getFormats(m_blockIndex));
        if (const Result<void> beginResult = m_isInBlock ? Result<void>() : beginBlock(); !beginResult)
            return beginResult;
        const Block& block = m_recording.blocks().at(m_blockIndex);
        const bool isPartialBlock = m_blockIndex == lastBlockIndex && epochMs < block.endTime.epochMs;
        for (; m_nextEntry && (!isPartialBlock || getTimelineTimestamp(m_nextEntry->observation).epochMs <= epochMs);
             m_nextEntry = m_entryReader.readNext())
            playEntry(*m_nextEntry);
        if (!m_entryReader.isValid())
            return m_recording.makeCorruptionError(m_blockIndex);
        m_clock = isPartialBlock
                      ? block.endTime.withInstant(block.endTime.monotonic + Millis(epochMs - block.endTime.epochMs))
                      : block.endTime;
        if (isPartialBlock)
            break;
        m_isInBlock = false;
        if (!block.isKeyframe()) {
            m_confirmedAt = block.confirmedAt;
            emit blockPlayed(block);
        }
    }
    return {};
}

/// The timeline and the plots need the events before block `index`, so the result is not always the nearest keyframe.
qsizetype RecordingPlayer::findStartKeyframe(qsizetype index) const
{
    constexpr qint64 maxEntries = 200'000;
    qsizetype keyframeIndex = -1;
    qint64 entryCount = 0;
    qint64 eventCount = 0;
    for (; index >= 0 && (keyframeIndex < 0 || entryCount <= maxEntries); --index) {
        const Block& block = m_recording.blocks().at(index);
        entryCount += block.entryCount;
        eventCount += block.eventCount;
        if (block.isKeyframe())
            keyframeIndex = index;
        if (block.kind == Block::Kind::Start || (block.isKeyframe() && eventCount >= qint64(Timeline::capacity)))
            break;
    }
    return keyframeIndex;
}

Result<void> RecordingPlayer::beginBlock()
{
    const Block& block = m_recording.blocks().at(m_blockIndex);
    m_isInBlock = true;
    m_nextEntry.reset();
    m_metadata = m_recording.getMetadata(m_blockIndex);
    if (block.isKeyframe()) {
        m_entryReader = EntryReader(m_keyFilter);
        return m_needsRestore || block.kind == Block::Kind::Start ? restoreKeyframe(m_blockIndex) : Result<void>();
    }
    m_clock = block.endTime.withInstant(block.startTime);
    return m_recording.readBody(m_blockIndex).transform([this](const QByteArray& body) {
        m_entryReader.setBody(body, m_recording.getVersion(m_blockIndex));
        m_nextEntry = m_entryReader.readNext();
    });
}

Result<void> RecordingPlayer::restoreKeyframe(qsizetype index)
{
    const std::optional<Keyframe> keyframe =
        fromBytes<Keyframe>(m_recording.readBody(index).value_or(QByteArray()), m_recording.getVersion(index));
    if (!keyframe)
        return m_recording.makeCorruptionError(index);
    m_needsRestore = false;
    m_clock = m_recording.blocks().at(index).endTime;
    m_confirmedAt = {};
    m_summary = keyframe->summary;
    editInspectionState().restore(keyframe->inspectionState,
                                  buildInitialTimeline(keyframe->inspectionState.locks, m_clock));
    LockStore& locks = editInspectionState().locks();
    if (m_keyFilter)
        locks.removeLocksIf([this](const LockRecord& record) { return !m_keyFilter(record.lock.id.key); });
    const auto lacksFormat = [](const RecordPtr& record) { return !findFormat(record->getState().format); };
    // A masked clip stores complete records, so it needs no format.
    if (!m_summary.isMasked && std::ranges::any_of(locks.records(), lacksFormat))
        m_hasUnrecognisedLock = true;
    m_unrecordedPatternCauses += describeUnrecordedPatterns();
    m_unrecordedPatternCauses.removeDuplicates();
    if (const std::optional<TimeRange> gap = m_recording.findGapBefore(index))
        addGapEvent(gap->getDuration());
    emit keyframeRestored();
    return {};
}

void RecordingPlayer::playEntry(const RecordingEntry& entry)
{
    const Observation& observation = entry.observation;
    if (const Timestamp timestamp = getTimelineTimestamp(observation); timestamp.epochMs > m_clock.epochMs)
        m_clock = timestamp;
    if (const auto* summary = std::get_if<DeploymentSummary>(&observation.payload)) {
        m_summary = *summary;
    } else if (entry.isRepeat) {
        editInspectionState().applyUnchangedRead(observation);
    } else {
        applyObservation(observation);
        emit observed(observation);
    }
    emit entryPlayed(entry);
}

/// Returns the time by the wall clock of the current block, which differs from that of `observation` if the clock was
/// stepped.
Timestamp RecordingPlayer::getTimelineTimestamp(const Observation& observation) const
{
    const Timestamp projectedTime =
        m_recording.blocks().at(m_blockIndex).endTime.withInstant(observation.timestamp.monotonic);
    const bool isStepped =
        abs(Millis(projectedTime.epochMs - observation.timestamp.epochMs)) > RecordingReader::clockTolerance;
    return isStepped ? projectedTime : observation.timestamp;
}

void RecordingPlayer::applyObservation(const Observation& observation)
{
    const bool isLock = editInspectionState().applyObservation(observation);
    if (const auto* keyObservation = std::get_if<KeyObservation>(&observation.payload);
        keyObservation && hasRecordedValues(*keyObservation)) {
        if (!isLock
            || (getStore().counts().possibleCount > 0 && decodeNodeLock(observation, getRules()).isOnlyPossible()))
            m_hasUnrecognisedLock = true;
    } else if (std::holds_alternative<InspectorSettings>(observation.payload)) {
        m_unrecordedPatternCauses += describeUnrecordedPatterns();
    }
}

/// Returns a message for each requested pattern that the current search does not cover.
QStringList RecordingPlayer::describeUnrecordedPatterns() const
{
    QStringList messages;
    for (const QByteArray& requestedPattern : getSearch().isFiltered() ? m_requestedPatterns : QByteArrayList()) {
        const auto containsRequested = [&](const QByteArray& recordedPattern) {
            return globContains(recordedPattern, requestedPattern);
        };
        if (std::ranges::none_of(getSearch().matchPatterns, containsRequested))
            messages += Tr::tr("Only keys that match %1 were recorded, so locks that match %2 may be missing.")
                            .arg(toDisplayText(getSearch().matchPatterns.join(", ")), toDisplayText(requestedPattern));
    }
    return messages;
}

/// Returns the last pause of the recorder before the block at `index`, or nullopt if every master has been searched
/// since.
std::optional<TimeRange> RecordingPlayer::findPauseSinceSearch(qsizetype index) const
{
    Instant searchedAt = Instant::max();
    for (const NodeStatus& node : getNodeStatuses()) {
        if (!node.isReplica && !node.isDown() && node.listedAt)
            searchedAt = std::min(searchedAt, node.listedAt->monotonic);
    }
    const QList<Block>& blocks = m_recording.blocks();
    for (; blocks.at(index).kind != Block::Kind::Start && blocks.at(index).startTime > searchedAt; --index) {
        if (blocks.at(index).startTime > blocks.at(index - 1).endTime.monotonic)
            return m_recording.findGapBefore(index);
    }
    return std::nullopt;
}

/// Adds the error of checkFormats() to `causes`. The nodes are unchanged if `causes` is then empty, or if they are
/// already incomplete.
void RecordingPlayer::revokeCoverage(QStringList causes)
{
    if (const Result<void> formatResult = checkFormats(); !formatResult)
        causes += formatResult.error().message;
    causes.removeDuplicates();
    m_incompleteCauses = causes;
    if (causes.isEmpty() || !isComplete())
        return;
    m_needsRestore = true;
    for (const NodeStatus& node : getNodeStatuses()) {
        const ObservationSource source{node.keyspace, node.database, node.serverId, node.address};
        editInspectionState().applyObservation({source, m_clock, SearchStarted()});
        editInspectionState().applyObservation({source, m_clock, SearchEnded()});
    }
}

/// Adds a gap event of `duration` that ends at m_clock.
void RecordingPlayer::addGapEvent(Millis duration)
{
    editInspectionState().locks().addEvent({.kind = Event::Kind::Gap,
                                            .time = m_clock.monotonic,
                                            .epochMs = m_clock.epochMs,
                                            .lock = {.keyspace = ObservationSource::allKeyspaces},
                                            .duration = duration,
                                            .code = "unrecorded"});
}

void RecordingPlayer::markUnrecorded(const QString& message)
{
    m_gapMessage = message;
    m_needsRestore = true;
    const Timestamp timestamp = m_recording.blocks().at(m_blockIndex - 1).endTime;
    addGapEvent(m_clock.monotonic - timestamp.monotonic);
    for (const NodeStatus& node : getNodeStatuses()) {
        const NodeState state{NodeState::Health::Unrecorded, message, node.isReplica};
        editInspectionState().applyObservation(
            {{node.keyspace, node.database, node.serverId, node.address}, timestamp, state});
    }
    for (const RecordPtr& existingRecord : getStore().records().values()) {
        if (existingRecord->goneAt)
            continue;
        const auto record = std::make_shared<LockRecord>(*existingRecord);
        for (NodeLockState& nodeState : record->lock.nodeLocks) {
            nodeState.state = NodeLockState::State::Unknown;
            nodeState.errorMessage = message;
        }
        editInspectionState().locks().applyRecord(record, {}, timestamp.monotonic);
    }
}

} // namespace lockscope
