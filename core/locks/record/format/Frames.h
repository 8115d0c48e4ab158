#pragma once

#include "core/base/Result.h"
#include "core/locks/record/format/Block.h"

#include <QFile>

namespace lockscope {

/// A recording consists of a signature line followed by frames. Each frame is a block with a checksum: see
/// docs/file-formats.md.

/// A block that has not been written yet. It shares no mutable state, so another thread can write it.
struct PendingBlock {
    BlockHeader header;
    std::variant<QByteArray, Keyframe> body;
};

QByteArray getSignatureLine();
QByteArray encodeFrame(const PendingBlock& pendingBlock);

/// Returns whether the file at `path` starts with the signature of a recording of any version.
bool isRecording(const QString& path);
/// Reads the signature line of `file`, and returns the highest version that its frames can have. On failure, the error
/// gives the cause.
Result<int> readRecordingVersion(QFile& file);

struct Frame {
    BlockHeader header;
    QByteArray storedBody;
    qint64 offset = 0;
    qint64 endOffset = 0;
    int version = 0; ///< The encoding version. A file that a later release continued has frames of several versions.

    QByteArray decodeBody() const;
};

/// Returns nullopt unless a valid frame starts at `offset` and ends at or before `endLimit`.
std::optional<Frame> readFrameAt(QFile& file, qint64 offset, qint64 endLimit);
/// Returns the first valid frame at or after `offset`, or nullopt.
std::optional<Frame> findNextFrame(QFile& file, qint64 offset, qint64 endLimit);

} // namespace lockscope
