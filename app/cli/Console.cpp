#include "app/cli/Console.h"

#include "app/cli/Redaction.h"
#include "core/base/DisplayWidth.h"
#include "core/base/Platform.h"
#include "core/base/QueuedWriter.h"

#include <QJsonDocument>
#include <QVarLengthArray>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

namespace lockscope::cli {
namespace {

int outputError = 0;

std::shared_ptr<QueuedWriter> queuedOutput;
/// The same writer as queuedOutput if both streams go to one file, which preserves their order.
std::shared_ptr<QueuedWriter> queuedErrors;
qint64 droppedLineCount = 0;

int getOutputError()
{
    return queuedOutput ? queuedOutput->getError() : outputError;
}

/// `bytes` must already be redacted.
void writeOutput(const QByteArray& bytes, bool shouldFlush)
{
    if (queuedOutput) {
        droppedLineCount += queuedOutput->write(bytes) ? 0 : 1;
        return;
    }
    const bool isWritten = std::fwrite(bytes.constData(), 1, bytes.size(), stdout) == size_t(bytes.size())
                           && (!shouldFlush || std::fflush(stdout) == 0);
    if (!isWritten && outputError == 0)
        outputError = errno;
}

/// Erases the progress line on the terminal, if there is one, before writing `text`.
void writeError(const QString& text, bool isProgress)
{
    static bool hasProgressLine = false;
    const QByteArray bytes = (std::exchange(hasProgressLine, isProgress) ? "\r\x1b[K" : "") + redact(text.toUtf8());
    if (!queuedErrors)
        std::fwrite(bytes.constData(), 1, bytes.size(), stderr);
    else if (!bytes.isEmpty())
        queuedErrors->write(bytes);
}

} // namespace

void printLine(const QString& line)
{
    writeError({}, false);
    writeOutput(redact(line.toUtf8()) + '\n', true);
}

void printBytes(const QByteArray& bytes)
{
    writeError({}, false);
    writeOutput(redact(bytes), bytes.endsWith('\n'));
}

void printError(const QString& line)
{
    writeError(line + u'\n', false);
}

void printProgress(const QString& line)
{
    // Line wrapping is disabled, because a wrapped line could not be erased.
    if (platform::isTerminal(fileno(stderr)))
        writeError("\x1b[?7l" + line + "\x1b[?7h", true);
}

void printJson(const QJsonObject& object)
{
    writeError({}, false);
    writeOutput(QJsonDocument(redact(object)).toJson(QJsonDocument::Compact) + '\n', true);
}

void enableQueuedOutput()
{
    queuedOutput = std::make_shared<QueuedWriter>(fileno(stdout));
    queuedErrors = platform::isSameFile(fileno(stdout), "/dev/stderr") ? queuedOutput
                                                                       : std::make_shared<QueuedWriter>(fileno(stderr));
}

bool isOutputDrained()
{
    return !queuedOutput || (queuedOutput->isDrained() && queuedErrors->isDrained());
}

qint64 getDroppedLineCount()
{
    return droppedLineCount;
}

bool hasOutputFailed()
{
    return getOutputError() != 0;
}

void printOutputFailure()
{
    if (getOutputError() != EPIPE) // EPIPE means that the reader has exited, as `head` does.
        printError("Standard output cannot be written: " + qt_error_string(getOutputError()));
}

QString applyStyle(TextStyle style, const QString& text)
{
    static const bool isColorEnabled = platform::isTerminal(fileno(stdout)) && qEnvironmentVariableIsEmpty("NO_COLOR");
    constexpr std::array sgrCodes{0, 2, 1, 31, 33, 32};
    if (!isColorEnabled || style == TextStyle::Plain)
        return text;
    return QStringLiteral("\x1b[%1m%2\x1b[0m").arg(QString::number(sgrCodes.at(size_t(style))), text);
}

void printTable(qsizetype rowCount, const std::function<QList<Cell>(qsizetype)>& getRow)
{
    // Much smaller than a list of Cell objects, which matters with 100,000 rows.
    struct Row {
        QByteArray cells; ///< Each cell is terminated by a line break.
        QVarLengthArray<int, 10> widths;
    };
    std::vector<Row> rows(rowCount);
    QList<int> columnWidths;
    for (qsizetype index = 0; Row& row : rows) {
        QList<Cell> cells = getRow(index++);
        for (Cell& cell : cells)
            cell.text = redact(cell.text);
        columnWidths.resize(std::max(columnWidths.size(), cells.size()));
        QString text;
        text.reserve(200);
        for (qsizetype i = 0; i < cells.size(); ++i) {
            text.append(cells[i].text.isEmpty() ? QString() : applyStyle(cells[i].style, cells[i].text)).append(u'\n');
            columnWidths[i] = std::max(columnWidths[i], row.widths.emplace_back(getDisplayWidth(cells[i].text)));
        }
        row.cells =
            QByteArrayView(text.toUtf8()).toByteArray(); // The copy drops the excess capacity that toUtf8() allocates.
    }

    constexpr int columnGap = 2;
    writeError({}, false);
    QByteArray line;
    for (const Row& row : rows) {
        line.resize(0);
        int padding = 0;
        for (qsizetype i = 0, cellStart = 0; i < row.widths.size(); ++i) {
            const qsizetype cellEnd = row.cells.indexOf('\n', cellStart);
            if (cellEnd > cellStart)
                line.append(std::exchange(padding, 0), ' ')
                    .append(QByteArrayView(row.cells).sliced(cellStart, cellEnd - cellStart));
            padding += columnWidths[i] - row.widths[i] + columnGap;
            cellStart = cellEnd + 1;
        }
        writeOutput(line.append('\n'), &row == &rows.back());
    }
}

void printTable(const QList<QList<Cell>>& rows)
{
    printTable(rows.size(), [&rows](qsizetype index) { return rows.at(index); });
}

} // namespace lockscope::cli
