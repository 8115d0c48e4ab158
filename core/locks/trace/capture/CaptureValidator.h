#pragma once

#include "core/locks/trace/TraceError.h"
#include "core/locks/trace/capture/CommandKind.h"

#include <QByteArray>
#include <QList>

namespace lockscope::trace {

/// Detects defects in a capture that make the absence of findings inconclusive.
class CaptureValidator {
public:
    /// Call it for each client command. Once the server is known to be a master, this costs only a few comparisons.
    void recordCommand(const MonitorLine& line, CommandKind commandKind)
    {
        m_isLastLineTruncated = false;
        if (m_role != Role::Master)
            classifyRole(line, commandKind);
        if (commandKind == CommandKind::Script && !m_hasScriptCalls)
            recordScript(line);
    }
    void recordScriptCall()
    {
        m_isLastLineTruncated = false;
        m_hasScriptCalls = true;
    }
    /// Records that `text` could not be parsed. `isFirstLine` is true if no other line has been read or skipped.
    void recordSkippedLine(QByteArrayView text, bool isFirstLine);
    /// Undoes the latest recordSkippedLine(), whose line has proved valid.
    void revokeSkippedLine();

    /// Returns the number of MONITOR lines that were lost between the first line and the last.
    qint64 getLostLineCount() const { return m_lostLineCount - (m_isLastLineTruncated ? 1 : 0); }
    /// Returns the defects that only a file can have: a live trace knows the server's role, and receives every line.
    QList<TraceError> findFileDefects(qint64 lineCount) const;

private:
    enum class Role { Unknown, Replica, Master };

    void classifyRole(const MonitorLine& line, CommandKind commandKind);
    void recordScript(const MonitorLine& line);

    Role m_role = Role::Unknown;
    QByteArray m_writerAddress; ///< The only client that has written so far.
    bool m_hasScriptCalls = false;
    qint64 m_scriptCount = 0; ///< The number of scripts that are expected to make calls.
    qint64 m_lostLineCount = 0;
    bool m_isLastLineTruncated = false;
};

} // namespace lockscope::trace
