#include "core/locks/record/clip/Clip.h"

#include "core/base/AtomicFile.h"
#include "core/base/Platform.h"
#include "core/base/Tr.h"
#include "core/locks/formats/Secrets.h"
#include "core/locks/record/clip/Pseudonymizer.h"
#include "core/locks/record/read/RecordingPlayer.h"
#include "core/locks/record/write/BlockBuilder.h"
#include "core/locks/record/write/ObservationRedactor.h"

#include <QFileInfo>

namespace lockscope {
namespace {

/// Re-records the output of a player through a separate InspectionState, so that the headers and keyframes contain only
/// the copied data.
class ClipWriter : public QObject {
public:
    ClipWriter(const RecordingPlayer& player, bool isMasked, AtomicFile& file)
        : m_player(player)
        , m_pseudonymizer(isMasked ? std::optional(Pseudonymizer()) : std::nullopt)
        , m_file(file)
    {
        connect(&player, &RecordingPlayer::keyframeRestored, this, &ClipWriter::writeStartKeyframe);
        connect(&player, &RecordingPlayer::entryPlayed, this, &ClipWriter::copyEntry);
        connect(&player, &RecordingPlayer::blockPlayed, this, &ClipWriter::endBlock);
        if (!isMasked) {
            connect(&m_inspectionState.locks(), &LockStore::recordChanged, this, &ClipWriter::checkForSecret);
            connect(&m_inspectionState.locks(), &LockStore::restored, this, [this] {
                std::ranges::for_each(m_inspectionState.locks().records().keys(),
                                      std::bind_front(&ClipWriter::checkForSecret, this));
            });
        }
        writeStartKeyframe();
    }

    bool containsSecret() const { return m_containsSecret; }

    void endBlock(const Block& block)
    {
        writeBlock(m_blockBuilder.takeChanges(std::max(block.startTime, m_blockEnd), block.endTime, block.confirmedAt));
        m_blockEnd = block.endTime.monotonic;
        if (m_blockBuilder.needsKeyframe())
            writeBlock(m_blockBuilder.takeKeyframe(Block::Kind::Checkpoint, block.endTime, m_summary));
    }

private:
    void writeBlock(PendingBlock pendingBlock)
    {
        RecordingMetadata metadata = m_pseudonymizer ? RecordingMetadata() : m_player.metadata();
        metadata.retention.reset();
        if (std::exchange(m_writtenMetadata, metadata) != metadata || pendingBlock.header.block.isKeyframe())
            pendingBlock.header.metadata = metadata;
        m_file.write(encodeFrame(pendingBlock));
    }

    void checkForSecret(const LockId& id)
    {
        if (const RecordPtr record = m_inspectionState.locks().findRecord(id); record && !m_containsSecret)
            m_containsSecret = !SecretMask(record->getState().format, id.key).isEmpty();
    }

    void writeStartKeyframe()
    {
        Keyframe keyframe{m_player.inspectionState().takeSnapshot(), m_player.getSummary()};
        if (m_pseudonymizer)
            keyframe = m_pseudonymizer->pseudonymize(keyframe);
        m_redactor.clearEvents();
        m_inspectionState.restore(keyframe.inspectionState);
        m_summary = keyframe.summary;
        m_blockEnd = m_player.getCurrentTime().monotonic;
        writeBlock(m_blockBuilder.takeKeyframe(Block::Kind::Start, m_player.getCurrentTime(), m_summary));
    }

    void copyEntry(const RecordingEntry& entry)
    {
        if (m_pseudonymizer && std::holds_alternative<InspectorSettings>(entry.observation.payload)) {
            // Pseudonymized patterns do not match pseudonymized keys, so write a new keyframe.
            endBlock({.endTime = m_player.getCurrentTime(), .startTime = m_blockEnd});
            return writeStartKeyframe();
        }
        const auto [observation, isRepeat] =
            m_pseudonymizer
                ? RecordingEntry{m_pseudonymizer->pseudonymize(m_redactor.redactObservation(entry.observation))}
                : entry;
        m_redactor.clearEvents();
        if (const auto* summary = std::get_if<DeploymentSummary>(&observation.payload))
            m_summary = *summary;
        else if (isRepeat)
            m_inspectionState.applyUnchangedRead(observation);
        else
            m_inspectionState.applyObservation(observation);
        m_blockBuilder.addEntry(encodeValue(observation), isRepeat, observation.timestamp.epochMs);
    }

    const RecordingPlayer& m_player;
    std::optional<Pseudonymizer> m_pseudonymizer;
    AtomicFile& m_file;
    InspectionState m_inspectionState{1, {}, {}};
    BlockBuilder m_blockBuilder{m_inspectionState};
    DeploymentSummary m_summary;
    RecordingMetadata m_writtenMetadata;
    Instant m_blockEnd;
    bool m_containsSecret = false;
    ObservationRedactor m_redactor{m_player.inspectionState()};
};

bool isBeingRecordedTo(const QString& path)
{
    QFile file(path);
    return isRecording(path) && file.open(QIODevice::ReadOnly) && platform::isFileLocked(file.handle());
}

} // namespace

Result<void> Clip::save(RecordingReader& recording, const QString& path) const
{
    if (QFileInfo(path) == QFileInfo(recording.path()) || isBeingRecordedTo(path))
        return fail(Tr::tr("%1 is a recording that is in use. Choose another name.").arg(path));
    qint64 startEpochMs = std::max(timeRange.fromEpochMs, recording.getTimeRange().fromEpochMs);
    if (const auto gap = recording.findGapBefore(recording.findBlockIndex(startEpochMs) + 1);
        gap && startEpochMs > gap->fromEpochMs)
        startEpochMs = gap->toEpochMs;
    const qint64 endEpochMs = std::min(timeRange.toEpochMs, recording.getTimeRange().toEpochMs);
    if (startEpochMs > endEpochMs)
        return fail(Tr::tr("Nothing was recorded from %1 to %2.")
                        .arg(formatDateTime(timeRange.fromEpochMs), formatDateTime(timeRange.toEpochMs)));

    AtomicFile file(path, AtomicFile::Permissions::OwnerOnly);
    file.write(getSignatureLine());
    if (const Result<void> writeResult = file.getStatus(); !writeResult)
        return writeResult;
    RecordingPlayer player(recording);
    if (const Result<void> seekResult = player.seek(startEpochMs); !seekResult)
        return seekResult;
    ClipWriter clipWriter(player, isMasked, file);
    if (const Result<void> playResult = player.playTo(endEpochMs); !playResult)
        return playResult;
    if (const Block& lastBlock = recording.blocks().at(recording.findBlockIndex(endEpochMs));
        endEpochMs < lastBlock.endTime.epochMs)
        clipWriter.endBlock({.endTime = player.getCurrentTime(), .startTime = lastBlock.startTime});
    if (const Result<void> formatResult = player.checkFormats(); !formatResult)
        return formatResult;
    if (clipWriter.containsSecret())
        return fail(Tr::tr("Some keys in this range contain a session id, which is a secret. Save it with masking."));
    return file.commit();
}

} // namespace lockscope
