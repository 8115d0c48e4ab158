#include "core/locks/trace/FileTraceSession.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/trace/TraceAnalyzer.h"

namespace lockscope::trace {
namespace {

constexpr qint64 chunkSize = 96 * 1024;
/// A file that has no MONITOR line within this many bytes is not a capture.
constexpr qint64 maxBytesWithoutValidLine = 4 * FileTraceSession::maxLineSize;

} // namespace

FileTraceSession::FileTraceSession(const QString& path, const LockRules& rules)
    : TraceSession(rules, 1)
    , m_path(path)
    , m_file(path)
    , m_reader(analyzer().addServer())
{
    m_readTimer.callOnTimeout(this, [this] { m_file.isOpen() ? readChunk() : openFile(); });
    m_readTimer.start(0);
}

double FileTraceSession::getProgress() const
{
    return stage() == Stage::Ended ? 1
                                   : double(m_bytesRead) / double(std::max({m_file.size(), m_bytesRead, qint64(1)}));
}

void FileTraceSession::stop()
{
    if (stage() != Stage::Ended)
        failSession(Tr::tr("reading was cancelled before the end of the file"));
}

void FileTraceSession::openFile()
{
    constexpr QIODevice::OpenMode mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (!(m_path == "-" ? m_file.open(0, mode) : m_file.open(mode)))
        return failSession(m_file.errorString());
    beginSession();
}

void FileTraceSession::readChunk()
{
    const QByteArray chunk = m_file.read(chunkSize);
    if (m_file.error() != QFile::NoError)
        return failSession(m_file.errorString());
    if (chunk.isEmpty() || (m_bytesRead > maxBytesWithoutValidLine && m_reader.progress().lineCount == 0))
        return finishReading();

    // MONITOR writes ASCII, and decoding every line would take longer than analysing it.
    readLines(m_bytesRead == 0 ? normalizeUtf8(chunk) : chunk);
    m_bytesRead += chunk.size();
}

void FileTraceSession::readLines(QByteArrayView chunk)
{
    for (qsizetype lineEnd = chunk.indexOf('\n'); lineEnd >= 0;
         chunk = chunk.sliced(lineEnd + 1), lineEnd = chunk.indexOf('\n')) {
        if (std::exchange(m_isLineTooLong, false))
            m_reader.skipLine();
        else if (m_partialLine.isEmpty())
            m_reader.readLine(chunk.first(lineEnd));
        else
            m_reader.readLine(std::exchange(m_partialLine, {}).append(chunk.first(lineEnd)));
    }
    m_isLineTooLong |= m_partialLine.size() + chunk.size() > maxLineSize;
    if (m_isLineTooLong)
        m_partialLine.clear();
    else
        m_partialLine += chunk;
}

void FileTraceSession::finishReading()
{
    readLines("\n");
    if (m_reader.progress().lineCount == 0 && m_reader.progress().skippedLineCount > 0)
        return failSession(
            Tr::tr("no line is in the output format of redis-cli monitor (it must be ASCII or UTF-8, not UTF-16)"));
    for (const TraceError& defect : m_reader.validator().findFileDefects(m_reader.progress().lineCount))
        addError(defect);
    m_readTimer.stop();
    m_file.close();
    endSession();
}

void FileTraceSession::failSession(const QString& errorMessage)
{
    addError({.cause = TraceError::Cause::Unreadable, .detail = m_path + ": " + errorMessage});
    m_readTimer.stop();
    m_file.close();
    m_partialLine.clear();
    endSession();
}

} // namespace lockscope::trace
