#pragma once

#include "core/base/Result.h"
#include "core/script/callparser/ParsedEvalCommand.h"

/// The parsers that parseEvalCommands() tries. Each expects text with LF line endings, and returns no calls for text in
/// another parser's format.
namespace lockscope {

/// Text larger than this many bytes is parsed only as typed commands.
constexpr qsizetype maxSourceSize = 4 * maxScriptSize;
/// A parser stops after maxCallsInSource + 1 calls, so that parseEvalCommands() can detect unparsed calls.
constexpr qsizetype maxCallsInSource = 200;

/// Parses redis-cli prompt lines, shell commands that run redis-cli, and MONITOR output. Blank lines, comments, prompts
/// and the replies in a transcript are skipped. Any other line gives a NotEval error.
QList<ParsedEvalCommand> parseTypedCalls(QByteArrayView text);

/// Parses arbitrary commands in redis-cli prompt syntax. Fails if a line specifies a database other than `database`.
Result<QList<Command>> parsePlainCommands(const QByteArray& text, int database);
/// Whether `text` contains only known commands, none of which calls a script.
bool hasOnlyPlainCommands(const QByteArray& text);

/// Parses the output of SLOWLOG GET, from a terminal or redirected to a file.
QList<ParsedEvalCommand> parseSlowlogCalls(const QByteArray& text);
/// Parses Redisson exception messages and log lines.
QList<ParsedEvalCommand> parseRedissonCalls(const QByteArray& text);
/// Parses client calls in Java, Python, Go and JavaScript source, and the command in an ioredis error.
QList<ParsedEvalCommand> parseSourceCalls(const QByteArray& text);
/// Parses scripts and commands that appear as string literals in source code or in a structured log.
QList<ParsedEvalCommand> parseQuotedCalls(const QByteArray& text);
QList<ParsedEvalCommand> parseBareLua(const QByteArray& text);

} // namespace lockscope
