#pragma once

#include "core/keys/LockRules.h"
#include "core/locks/trace/TraceSession.h"

#include <QFile>
#include <QTimer>

namespace lockscope::trace {

/// Traces a file that `redis-cli monitor` wrote, reading one chunk per event loop iteration.
class FileTraceSession : public TraceSession {
    Q_OBJECT

public:
    /// A longer line is skipped: it contains a large value, which cannot belong to a lock.
    static constexpr qsizetype maxLineSize = 16 * 1024 * 1024;

    /// A `path` of "-" means standard input.
    explicit FileTraceSession(const QString& path, const LockRules& rules = {});

    const QString& path() const { return m_path; }
    double getProgress() const override;
    void stop() override;

private:
    void openFile();
    void readChunk();
    void readLines(QByteArrayView chunk);
    void finishReading();
    void failSession(const QString& errorMessage);

    QString m_path;
    QFile m_file;
    CaptureReader& m_reader;
    QByteArray m_partialLine; ///< The incomplete last line of the previous chunk.
    bool m_isLineTooLong = false;
    qint64 m_bytesRead = 0;
    QTimer m_readTimer;
};

} // namespace lockscope::trace
