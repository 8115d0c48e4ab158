#pragma once

#include <QJsonObject>
#include <QList>
#include <QString>

/// Line-buffered console output. Callers must escape bytes from Redis with toDisplayText(). All output passes through
/// redact().
namespace lockscope::cli {

enum class TextStyle { Plain, Dim, Bold, Red, Yellow, Green };

void printLine(const QString& line);
/// Prints `bytes` without appending a line break.
void printBytes(const QByteArray& bytes);
/// Prints `object` as one line of compact JSON.
void printJson(const QJsonObject& object);
void printError(const QString& line);
/// Prints a transient line on standard error if that is a terminal. The next output erases the line.
void printProgress(const QString& line);

/// Makes all later output non-blocking. Output is queued if the reader is slow, and dropped beyond the queue limit.
void enableQueuedOutput();
bool isOutputDrained();
/// Returns the number of standard output lines dropped so far.
qint64 getDroppedLineCount();

/// Returns whether any write to standard output has failed, for example on a full disk.
bool hasOutputFailed();
void printOutputFailure();

/// Adds ANSI color codes if standard output is a terminal and NO_COLOR is not set.
QString applyStyle(TextStyle style, const QString& text);

struct Cell {
    QString text;
    TextStyle style = TextStyle::Plain;
};

/// Prints `rows` in aligned columns, allowing for double-width characters such as Korean and Chinese.
void printTable(const QList<QList<Cell>>& rows);
/// Overload for large tables: `getRow` produces one row at a time.
void printTable(qsizetype rowCount, const std::function<QList<Cell>(qsizetype)>& getRow);

} // namespace lockscope::cli
