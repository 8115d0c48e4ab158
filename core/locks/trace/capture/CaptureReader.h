#pragma once

#include "core/locks/trace/capture/CaptureValidator.h"
#include "core/locks/trace/capture/LockKeyFilter.h"
#include "core/locks/trace/capture/ScriptClassifier.h"
#include "core/locks/trace/capture/UntracedLockDetector.h"

#include <QSet>

namespace lockscope::trace {

/// Parses the MONITOR lines of one server, and forwards the lock operations to a Sink. All other lines are discarded.
class CaptureReader {
public:
    static constexpr qsizetype maxScriptSize = 64 * 1024;

    class Sink {
    public:
        virtual ~Sink() = default;

        virtual void onOperation(LockOperation operation) = 0;
        /// Reports the `name` or the `library` that `client` has set. Either may be empty.
        virtual void onClientInfo(const QString& client, const QByteArray& name, const QByteArray& library) = 0;
        /// Reports the source of a script that may operate on a lock.
        virtual void onScriptSource(const QByteArray& sha, const QByteArray& source) = 0;
    };

    struct Progress {
        qint64 lineCount = 0;
        qint64 skippedLineCount = 0; ///< Truncated, garbled or non-MONITOR lines. Not part of `lineCount`.
        std::optional<Micros> firstLineTime;
        Micros lastLineTime{};
    };

    /// `clockOffset` is subtracted from every timestamp. `keyFilter` and `sink` must outlive the reader.
    CaptureReader(LockKeyFilter& keyFilter, Sink& sink, int keyspace = 0, Micros clockOffset = {});

    /// `text` is one line without its line break.
    void readLine(QByteArrayView text);
    /// Counts a line that the caller does not pass to readLine().
    void skipLine();
    /// Processes the buffered script, which is otherwise processed at the next client command.
    void flush();

    const Progress& progress() const { return m_progress; }
    const CaptureValidator& validator() const { return m_validator; }
    const UntracedLockDetector& untracedLockDetector() const { return m_untracedLockDetector; }

private:
    enum TransactionFlag { InMulti = 1, Watching = 2 };

    bool acceptTimestamp(Micros time);
    void replayOutlierLine(QByteArrayView text);
    void readParsedLine(QByteArrayView text);
    void readCommand(QByteArrayView text);
    void readEffects(CommandKind commandKind);
    void classifyRefusals(const QByteArray& scriptId, QList<LockOperation>& operations);
    bool isAtomic(LockOperation::Kind kind) const;
    bool readAsTransition();
    void readKeyOperation(LockOperation::Kind kind, qsizetype index, MonitorArgument owner = {});
    void readChannelOperation(LockOperation::Kind kind, qsizetype index);
    void readClientInfo();
    void forwardOperation(LockOperation&& operation, const CapturedCommandPtr& command);
    CapturedCommandPtr createCapturedCommand(const MonitorLine& line, QByteArray text, QByteArray scriptId = {}) const;

    LockKeyFilter& m_keyFilter;
    Sink& m_sink;
    int m_keyspace;
    Micros m_clockOffset;
    Progress m_progress;
    std::optional<Micros> m_outlierTime;
    QByteArray m_outlierLine; ///< The line whose timestamp is m_outlierTime.
    CaptureValidator m_validator;
    UntracedLockDetector m_untracedLockDetector;
    QSet<QByteArray> m_acquireScripts; ///< The ids of scripts that have acquired a string by reading and setting it.
    bool m_hasSkipped = false;
    MonitorLine m_line;
    QByteArray m_scriptLines; ///< The buffered lines of the current script.
    qsizetype m_scriptCallCount = 0;
    bool m_isScriptRelevant = false;
    QHash<QByteArray, int> m_transactionFlags; ///< TransactionFlag bits, by client address.
};

} // namespace lockscope::trace
