#include "core/locks/record/format/Frames.h"

#include "core/base/Tr.h"
#include "core/locks/record/format/Serialization.h"
#include "core/locks/record/format/Varint.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QtEndian>

namespace lockscope {
namespace {

constexpr QByteArrayView signature = "Lockscope recording ";
constexpr QByteArrayView frameMarker = "\xf5LS";
/// The byte that follows `frameMarker`, for each version starting at 1.
constexpr QByteArrayView frameVersionBytes = "B2";
static_assert(frameVersionBytes.size() == recordingVersion);
constexpr qint64 framePrefixSize = 12;

quint32 computeChecksum(QByteArrayView bytes)
{
    return qFromLittleEndian<quint32>(QCryptographicHash::hash(bytes, QCryptographicHash::Md5).constData());
}

/// The first byte of the result indicates whether the remainder is compressed.
QByteArray compressBody(const QByteArray& body)
{
    constexpr qsizetype minCompressedSize = 100;
    constexpr int compressionLevel = 3;
    const QByteArray compressedBody = body.size() < minCompressedSize ? body : qCompress(body, compressionLevel);
    return compressedBody.size() < body.size() ? 'z' + compressedBody : '=' + body;
}

QByteArray makeSignatureLine(int version)
{
    return signature.toByteArray() + QByteArray::number(version) + '\n';
}

} // namespace

QByteArray getSignatureLine()
{
    return makeSignatureLine(recordingVersion);
}

QByteArray encodeFrame(const PendingBlock& pendingBlock)
{
    const auto* keyframe = std::get_if<Keyframe>(&pendingBlock.body);
    QByteArray payload;
    appendBytes(payload, toBytes(pendingBlock.header));
    payload += compressBody(keyframe ? toBytes(*keyframe) : std::get<QByteArray>(pendingBlock.body));
    QByteArray prefix = (frameMarker.toByteArray() + frameVersionBytes.back()).leftJustified(framePrefixSize);
    qToLittleEndian(quint32(payload.size()), prefix.data() + 4);
    qToLittleEndian(computeChecksum(payload), prefix.data() + 8);
    return prefix + payload;
}

bool isRecording(const QString& path)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.read(signature.size()) == signature;
}

Result<int> readRecordingVersion(QFile& file)
{
    const QByteArray line = file.seek(0) ? file.readLine(40) : QByteArray();
    for (int version = 1; version <= recordingVersion; ++version) {
        if (line == makeSignatureLine(version))
            return version;
    }
    if (line.isEmpty())
        return fail(Tr::tr("%1 is empty.").arg(file.fileName()));
    if (!line.startsWith(signature))
        return fail(Tr::tr("%1 is not a Lockscope recording.").arg(file.fileName()));
    if (const int version = line.sliced(signature.size()).trimmed().toInt(); version > recordingVersion) {
        return fail(
            Tr::tr("%1 was written by a newer Lockscope, in version %2 of the format. This one reads version %3.")
                .arg(file.fileName(), QString::number(version), QString::number(recordingVersion)));
    }
    return fail(Tr::tr("The first line of %1 is damaged. Was it copied as text?").arg(file.fileName()));
}

QByteArray Frame::decodeBody() const
{
    return storedBody.startsWith('z') ? qUncompress(storedBody.sliced(1)) : storedBody.mid(1);
}

std::optional<Frame> readFrameAt(QFile& file, qint64 offset, qint64 endLimit)
{
    const QByteArray prefix = file.pos() == offset || file.seek(offset) ? file.read(framePrefixSize) : QByteArray();
    if (prefix.size() < framePrefixSize || !prefix.startsWith(frameMarker))
        return std::nullopt;
    const qint64 payloadSize = qFromLittleEndian<quint32>(prefix.constData() + 4);
    const int version = int(frameVersionBytes.indexOf(prefix.at(frameMarker.size()))) + 1;
    if (version == 0 || offset + framePrefixSize + payloadSize > endLimit)
        return std::nullopt;
    const QByteArray payload = file.read(payloadSize);
    if (computeChecksum(payload) != qFromLittleEndian<quint32>(prefix.constData() + 8))
        return std::nullopt;
    VarintReader reader(payload);
    const std::optional<BlockHeader> header = fromBytes<BlockHeader>(reader.readBytes(), version);
    if (!header)
        return std::nullopt;
    return Frame{*header, reader.remainder().toByteArray(), offset, offset + framePrefixSize + payloadSize, version};
}

std::optional<Frame> findNextFrame(QFile& file, qint64 offset, qint64 endLimit)
{
    constexpr qint64 searchWindowSize = 64 * 1024;
    while (offset + framePrefixSize < endLimit) {
        if (std::optional<Frame> frame = readFrameAt(file, offset, endLimit))
            return frame;
        const qsizetype markerIndex = file.seek(++offset) ? file.read(searchWindowSize).indexOf(frameMarker) : -1;
        offset += markerIndex < 0 ? searchWindowSize - frameMarker.size() : markerIndex;
    }
    return std::nullopt;
}

} // namespace lockscope
