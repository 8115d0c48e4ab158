#include "core/locks/trace/capture/CaptureValidator.h"

#include "core/base/Ascii.h"
#include "core/base/Bytes.h"

#include <algorithm>

namespace lockscope::trace {

void CaptureValidator::recordSkippedLine(QByteArrayView text, bool isFirstLine)
{
    constexpr qsizetype secondsDigits = 10;
    const bool startsWithTime = text.size() > secondsDigits && text[secondsDigits] == '.'
                                && std::ranges::all_of(text.first(secondsDigits), ascii::isDigit);
    const bool isStartOfLine = startsWithTime || text.contains("] \"");
    // A capture may begin and end in the middle of a line. Other text, such as log output, is not a lost line.
    if (isFirstLine || (!isStartOfLine && !text.endsWith('"')))
        return;
    ++m_lostLineCount;
    m_isLastLineTruncated = isStartOfLine;
}

void CaptureValidator::revokeSkippedLine()
{
    m_lostLineCount = std::max<qint64>(m_lostLineCount - 1, 0);
    m_isLastLineTruncated = false;
}

/// A replica has one writer, its master, which sends no reads or scripts and rewrites each TTL as an absolute deadline.
void CaptureValidator::classifyRole(const MonitorLine& line, CommandKind commandKind)
{
    using enum CommandKind;
    if (line.client.endsWith(":6379")) { // A master appears with its listening port.
        m_writerAddress = line.client.toByteArray();
        m_role = Role::Replica;
        return;
    }
    const bool isWrite = commandKind == Set || commandKind == SetIfAbsent || commandKind == SetIfMatch
                         || commandKind == SetMany || commandKind == SetTtl || commandKind == Delete
                         || commandKind == DeleteIfEqual || commandKind == UpdateInPlace || commandKind == HashSet
                         || commandKind == HashIncrement || commandKind == HashDelete;
    if (isWrite && m_writerAddress.isEmpty())
        m_writerAddress = line.client.toByteArray();
    if (line.client != QByteArrayView(m_writerAddress)) {
        m_role = isWrite ? Role::Master : m_role;
        return;
    }
    const bool isRead = commandKind == Get || commandKind == Exists || commandKind == GetTtl || commandKind == HashGet
                        || commandKind == HashExists;
    const bool hasLease =
        (commandKind == Set || commandKind == SetIfAbsent || commandKind == SetTtl) && parseLease(line);
    const bool isReplicated =
        line[0].equalsKeyword("pexpireat") || (commandKind == Set && line.size() == 5 && line[3].equalsKeyword("pxat"));
    if (isRead || commandKind == Script || (hasLease && !isReplicated))
        m_role = Role::Master;
    else if (isReplicated)
        m_role = Role::Replica;
}

void CaptureValidator::recordScript(const MonitorLine& line)
{
    const bool mayCall = line[0].equalsKeyword("eval") ? line[1].escaped.contains("call") : line[2].escaped.toInt() > 0;
    m_scriptCount += mayCall ? 1 : 0;
}

QList<TraceError> CaptureValidator::findFileDefects(qint64 lineCount) const
{
    QList<TraceError> defects;
    if (lineCount == 0)
        defects += TraceError{.cause = TraceError::Cause::EmptyCapture};
    if (m_scriptCount > 0 && !m_hasScriptCalls)
        defects += TraceError{.cause = TraceError::Cause::MissingScriptCalls, .value = m_scriptCount};
    if (m_role == Role::Replica)
        defects += TraceError{.cause = TraceError::Cause::ReplicaCapture, .node = toDisplayText(m_writerAddress)};
    return defects;
}

} // namespace lockscope::trace
