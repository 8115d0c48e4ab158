#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/callparser/CallParsers.h"
#include "core/script/callparser/CommandTokenizer.h"
#include "core/script/semantic/SemanticModel.h"

#include <QRegularExpression>

// Parsers for calls in server and client logs, where arguments may be truncated or unquoted. Text is matched as
// Latin-1, so that offsets are byte offsets.
namespace lockscope {
namespace {

constexpr auto clientAddressPattern =
    R"((?:\d+(?:\.\d+){3}|\[?[[:xdigit:]]*:[[:xdigit:]]*:[[:xdigit:]:.]*\]?|/\S+):\d+)";

ParsedEvalCommand parseWithTruncatedScript(Command arguments)
{
    arguments[1].clear();
    ParsedEvalCommand parsedCommand = ParsedEvalCommand::fromCommand(arguments);
    parsedCommand.missingScriptReason = Tr::tr("The log has only the start of the script.");
    return parsedCommand;
}

/// SLOWLOG stores at most 32 arguments of 128 bytes each. Truncated parts become placeholders.
ParsedEvalCommand parseSlowlogEntry(Command arguments)
{
    static const QRegularExpression truncationPattern(R"(\.\.\. \((\d+ more (?:bytes|arguments))\)\z)");
    for (QByteArray& argument : arguments) {
        if (const auto match = truncationPattern.match(QString::fromLatin1(argument)); match.hasMatch())
            argument = argument.first(match.capturedStart()) + createPlaceholder(match.captured(1).toLatin1());
    }
    return containsPlaceholder(arguments.value(1)) ? parseWithTruncatedScript(arguments)
                                                   : ParsedEvalCommand::fromCommand(arguments);
}

/// Parses the numbered arguments from `lines[firstLineIndex]` onwards. The client address that follows them is also
/// numbered, but is indented less.
Command parseNumberedArguments(const QByteArrayList& lines, qsizetype firstLineIndex)
{
    static const QRegularExpression itemPattern(R"(^((?:\s*\d+\))*?)\s*(\d+)\) (?="))");
    static const QRegularExpression addressPattern(QStringLiteral(R"(^5\) "%1"\s*$)").arg(clientAddressPattern));
    Command arguments;
    qsizetype column = 0;
    for (qsizetype i = firstLineIndex; i < lines.size(); ++i) {
        const QString line = QString::fromLatin1(lines[i]);
        const QRegularExpressionMatch match = itemPattern.match(line);
        QByteArrayView remainingText = QByteArrayView(lines[i]).sliced(match.capturedLength());
        const Command tokens = tokenizePromptCommand(remainingText).value_or(Command());
        if (match.captured(2).toInt() != arguments.size() + 1 || tokens.size() != 1 || match.capturedEnd() < column
            || line.contains(addressPattern))
            break;
        arguments += tokens;
        column = i > firstLineIndex ? match.capturedEnd() : 0;
    }
    return arguments;
}

/// Redisson logs a byte[] as a list of numbers. For an encoded value it logs only the buffer object, which becomes a
/// placeholder.
QByteArray parseRedissonValue(const QByteArray& loggedValue)
{
    static const QRegularExpression byteListPattern(R"(^\[-?\d{1,3}(?:, -?\d{1,3})*\]$)");
    static const QRegularExpression bufferPattern(R"(^(?:\w*ByteBuf\S*\(.*\)|\[B@\w+)$)");
    const QString text = QString::fromLatin1(loggedValue);
    if (text.contains(bufferPattern))
        return createPlaceholder("encoded value");
    if (loggedValue.endsWith("..."))
        return loggedValue.chopped(3) + createPlaceholder("more");
    if (loggedValue.startsWith('[') && loggedValue.endsWith("...]"))
        return createPlaceholder("bytes");
    if (!text.contains(byteListPattern))
        return loggedValue;
    QByteArray bytes;
    for (const QByteArray& number : loggedValue.sliced(1).chopped(1).split(','))
        bytes += char(number.toInt());
    return bytes;
}

/// `text` starts inside a list such as `[a, b]`. An unclosed list is treated as ending in "...", like one that Redisson
/// truncated.
Command parseRedissonValues(QByteArrayView text)
{
    Command values;
    qsizetype start = 0;
    for (qsizetype i = 0, depth = 0; i < text.size() && text[i] != '\n'; ++i) {
        depth += QByteArrayView("[(").contains(text[i]) - (depth > 0 && text[i] == ')') - (text[i] == ']');
        if (depth < 0 || (depth == 0 && text.sliced(i).startsWith(", "))) {
            values.append(parseRedissonValue(text.first(i).sliced(start).toByteArray()));
            start = i + 2;
        }
        if (depth < 0)
            return values;
    }
    return values << parseRedissonValue(text.sliced(start).toByteArray().split('\n').first() + "...");
}

/// Returns the end offset of the first parameter, or -1. A script contains commas, so it is taken to be the shortest
/// prefix that compiles and is followed by a number.
qsizetype findFirstParameterEnd(const QByteArray& parameters, bool isScript)
{
    constexpr int maxAttempts = 200;
    static const QRegularExpression numkeysPattern(R"(, \d+(?=, |\]))");
    QRegularExpressionMatchIterator matches = numkeysPattern.globalMatch(QString::fromLatin1(parameters));
    qsizetype fallbackEnd = -1;
    for (int attemptCount = 0; attemptCount < maxAttempts && matches.hasNext(); ++attemptCount) {
        const qsizetype end = matches.next().capturedStart();
        if (!isScript || parameters.first(end).endsWith("...") || !lua::checkSyntax(parameters.first(end)))
            return end;
        if (fallbackEnd < 0 && parameters.first(end).count('(') == parameters.first(end).count(')'))
            fallbackEnd = end;
    }
    return fallbackEnd;
}

/// `header` is the text between the command name and "params".
ParsedEvalCommand parseRedissonCall(const QByteArray& commandName, const QByteArray& header,
                                    const QByteArray& parameters)
{
    const bool containsScript = commandName.startsWith("EVAL") && !commandName.startsWith("EVALSHA");
    const qsizetype end = findFirstParameterEnd(parameters, containsScript);
    if (end < 0)
        return ParsedEvalCommand::createError(EvalParseError::Kind::Arity,
                                              Tr::tr("Redisson's message is truncated before numkeys."));
    const Command arguments =
        Command{commandName, parameters.first(end)} + parseRedissonValues(QByteArrayView(parameters).sliced(end + 2));
    ParsedEvalCommand parsedCommand = containsScript && arguments[1].endsWith("...")
                                          ? parseWithTruncatedScript(arguments)
                                          : ParsedEvalCommand::fromCommand(arguments);

    constexpr QByteArrayView cachedScriptLabel = ", cached script: ";
    if (header.startsWith(cachedScriptLabel)) {
        const qsizetype promiseOffset = header.lastIndexOf("), promise: ");
        parsedCommand.call.script =
            header.left(promiseOffset < 0 ? header.lastIndexOf(')') : promiseOffset).mid(cachedScriptLabel.size());
        if (parsedCommand.call.computeSha() != parsedCommand.sha.toLower()) {
            parsedCommand.call.script.clear();
            parsedCommand.warnings.append(
                {"other-script",
                 Tr::tr("The script in the message does not have the SHA1 that was called, so it is ignored.")});
        }
    }
    if (arguments.size() > 3) {
        parsedCommand.warnings.append(
            {"unquoted", Tr::tr("Redisson logs arguments without quotes, so they were split at each "
                                "comma and space. An argument that contains \", \" is split too.")});
    }
    return parsedCommand;
}

} // namespace

QList<ParsedEvalCommand> parseSlowlogCalls(const QByteArray& text)
{
    static const QRegularExpression entryStartPattern(R"(^(?:\s*\d+\))*\s*1\) "(?:eval|evalsha|fcall)(?:_ro)?"\s*$)",
                                                      QRegularExpression::CaseInsensitiveOption);
    QList<ParsedEvalCommand> calls;
    const QByteArrayList lines = text.split('\n');
    for (qsizetype i = 0; i < lines.size() && calls.size() <= maxCallsInSource; ++i) {
        if (lines[i].contains("1) \"") && QString::fromLatin1(lines[i]).contains(entryStartPattern))
            calls.append(parseSlowlogEntry(parseNumberedArguments(lines, i)));
    }

    // With redirected output, redis-cli prints one unquoted value per line: id, time, duration, command arguments,
    // client address.
    static const QRegularExpression rawEntryPattern(
        QStringLiteral(
            R"(^\d{10}\n\d+\n((?i)(?:eval|evalsha|fcall)(?:_ro)?)\n((?s).{1,200}?)\n(\d+(?:\n.*){0,64}?)\n%1(?=\n(?!%1$)|\z))")
            .arg(clientAddressPattern),
        QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& entry : rawEntryPattern.globalMatch(QString::fromLatin1(text))) {
        const Command commandPrefix{entry.captured(1).toLatin1(), entry.captured(2).toLatin1()};
        calls.append(parseSlowlogEntry(commandPrefix + entry.captured(3).toLatin1().split('\n')));
        calls.last().warnings.append(
            {"unquoted",
             Tr::tr("Without a terminal redis-cli prints no quotes, so each line was parsed as one argument.")});
    }
    return calls;
}

QList<ParsedEvalCommand> parseRedissonCalls(const QByteArray& text)
{
    static const QRegularExpression commandPattern(R"([Cc]ommand:? \(((?:EVAL|EVALSHA|FCALL)(?:_RO)?)(?=[,)]))");
    static const QRegularExpression paramsStartPattern(R"( params:? \[)");
    const QString latin1Text = QString::fromLatin1(text);
    QList<ParsedEvalCommand> calls;
    QRegularExpressionMatchIterator matches = commandPattern.globalMatch(latin1Text);
    for (int matchCount = 0; matches.hasNext(); ++matchCount) {
        const QRegularExpressionMatch match = matches.next();
        const QRegularExpressionMatch paramsMatch = paramsStartPattern.match(latin1Text, match.capturedEnd());
        if (!paramsMatch.hasMatch())
            break;
        if (matchCount == maxCallsInSource) { // Duplicates count towards the limit, so `calls` may have fewer than
                                              // maxCallsInSource elements.
            calls.last().precedesUnreadCalls = true;
            break;
        }
        const ParsedEvalCommand parsedCommand =
            parseRedissonCall(match.captured(1).toLatin1(),
                              text.sliced(match.capturedEnd(), paramsMatch.capturedStart() - match.capturedEnd()),
                              text.mid(paramsMatch.capturedEnd(), maxScriptSize));
        if (!calls.contains(parsedCommand)) // An exception message repeats the message of its cause.
            calls.append(parsedCommand);
    }
    return calls;
}

} // namespace lockscope
