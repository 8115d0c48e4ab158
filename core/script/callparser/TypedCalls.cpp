#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/redis/MonitorLine.h"
#include "core/script/callparser/CallParsers.h"
#include "core/script/callparser/CommandTokenizer.h"
#include "core/script/semantic/CommandTable.h"
#include "core/script/semantic/SemanticModel.h"

#include <QRegularExpression>

#include <array>

namespace lockscope {
namespace {

using Kind = EvalParseError::Kind;

/// `--eval` has no numkeys: the first lone comma ends the keys.
ParsedEvalCommand parseEvalOption(const QByteArray& scriptPath, const QByteArrayList& arguments)
{
    const qsizetype commaIndex = arguments.contains(",") ? arguments.indexOf(",") : arguments.size();
    ParsedEvalCommand parsedCommand =
        ParsedEvalCommand::fromCommand(Command{"EVAL", "", QByteArray::number(commaIndex)} + arguments.first(commaIndex)
                                       + arguments.mid(commaIndex + 1));
    parsedCommand.scriptFile = QString::fromUtf8(scriptPath);
    parsedCommand.isSplitByComma = true;
    return parsedCommand;
}

ParsedEvalCommand parseShellCommand(QList<ShellToken> tokens)
{
    static const QByteArrayList optionsWithValue =
        QByteArray("-h -p -s -a -u -r -i -n -d -D -t -X --user --pass --sni --cacert --cacertdir --cert --key "
                   "--tls-ciphers --tls-ciphersuites --show-pushes --name --eval")
            .split(' ');
    static const QRegularExpression catFilePattern(R"(^(?:\$\(|`)(?:cat\s+|<\s*)([^\s$`)]+)\s*[)`]$)");

    while (!tokens.isEmpty() && !tokens.takeFirst().bytes.endsWith("-cli")) { }
    QHash<QByteArray, QByteArray> options;
    while (!tokens.isEmpty() && tokens.first().bytes.startsWith('-')) {
        const QByteArray name = tokens.takeFirst().bytes;
        options[name] = optionsWithValue.contains(name) && !tokens.isEmpty() ? tokens.takeFirst().bytes : QByteArray();
    }
    if (options.contains("-x") || options.contains("-X"))
        return ParsedEvalCommand::createError(
            Kind::Arity, Tr::tr("With -x, one argument is read from standard input. Write it in the command."));

    QString scriptFile;
    if (!options.contains("--eval") && tokens.value(1).hasExpansion) {
        scriptFile = catFilePattern.match(QString::fromUtf8(tokens[1].bytes)).captured(1);
        if (!scriptFile.isEmpty())
            tokens[1] = {};
    }

    QByteArrayList arguments;
    for (const ShellToken& token : std::as_const(tokens)) {
        if (token.hasExpansion) {
            return ParsedEvalCommand::createError(
                Kind::Quoting, Tr::tr("The shell would expand %1. Write its value, or put it in single quotes.")
                                   .arg(toDisplayText(token.bytes, 40)));
        }
        QByteArrayView remainingText = token.bytes;
        const auto unquoted =
            options.contains("--quoted-input") ? tokenizePromptCommand(remainingText) : QByteArrayList{token.bytes};
        if (!unquoted || unquoted->size() != 1) {
            return ParsedEvalCommand::createError(
                Kind::Quoting,
                Tr::tr("With --quoted-input, %1 must be one quoted string.").arg(toDisplayText(token.bytes, 40)));
        }
        arguments += *unquoted;
    }
    ParsedEvalCommand parsedCommand = options.contains("--eval") ? parseEvalOption(options["--eval"], arguments)
                                                                 : ParsedEvalCommand::fromCommand(arguments);
    if (!scriptFile.isEmpty())
        parsedCommand.scriptFile = scriptFile;
    if (options.contains("-n"))
        parsedCommand.database = options["-n"].toInt();
    return parsedCommand;
}

/// Matches `pattern` at the start of the first line of `text`, and removes the match from `text`.
QRegularExpressionMatch consumeMatch(QByteArrayView& text, const QRegularExpression& pattern)
{
    constexpr qsizetype maxPrefixLength = 400;
    const QByteArrayView prefix = text.first(std::min(text.size(), maxPrefixLength));
    QRegularExpressionMatch match = pattern.match(QString::fromLatin1(prefix).section(u'\n', 0, 0));
    text = text.sliced(match.capturedLength());
    return match;
}

QByteArray getFirstLine(QByteArrayView text)
{
    return text.first(text.contains('\n') ? text.indexOf('\n') : text.size()).toByteArray();
}

bool startsWithCommand(QByteArrayView text)
{
    static const QRegularExpression commandNamePattern(R"(^\s*["']?([\w.-]*)(?=["'\s]|$))");
    const QByteArray name = consumeMatch(text, commandNamePattern).captured(1).toLatin1();
    return isScriptCommand(name) || findCommandSpec(name.toUpper());
}

/// Returns the number of arguments that the script reads minus the number in `parsedCommand`. Negative if there are
/// unused arguments.
qint64 countMissingArguments(const ParsedEvalCommand& parsedCommand)
{
    const SemanticModel model(parsedCommand.call.script);
    return model.getMaxIndex(ArgumentTable::Keys) + model.getMaxIndex(ArgumentTable::Argv)
           - parsedCommand.call.keys.size() - parsedCommand.call.argv.size();
}

class TypedCallParser {
public:
    explicit TypedCallParser(QByteArrayView text)
        : m_remainingText(text)
    {
    }

    QList<ParsedEvalCommand> parseCalls()
    {
        QList<ParsedEvalCommand> parsedCommands;
        while (!m_remainingText.isEmpty()) {
            if (!consumeLinePrefixes())
                skipLine(m_remainingText);
            else
                parsedCommands.append(consumeCommand());
        }
        return parsedCommands;
    }

    Result<QList<Command>> parseCommands(int database)
    {
        QList<Command> commands;
        while (!m_remainingText.isEmpty()) {
            if (!consumeLinePrefixes()) {
                skipLine(m_remainingText);
                continue;
            }
            if (const QString mismatch = ParsedEvalCommand{.database = m_database}.describeDatabaseMismatch(database);
                !mismatch.isEmpty())
                return fail(mismatch);
            if (!startsWithCommand(m_remainingText) && consumeMatch(m_remainingText, shellPattern).hasMatch())
                return fail(Tr::tr("Omit redis-cli and its options: the console is already connected."));
            const Result<Command> command = tokenizePromptCommand(m_remainingText);
            if (!command)
                return fail(command.error());
            if (!command->isEmpty())
                commands.append(*command);
        }
        return commands;
    }

private:
    static inline const QRegularExpression ignoredLinePattern{
        R"(^\s*(?:#|```|OK\s*$|\((?:error|integer|nil|empty array)\)|$))"};
    static inline const QRegularExpression promptPattern{
        R"(^\s*(?:(?:redis |valkey )?[^\s"'<>]*>|(?:[\w.-]+@\S+)?[$%#](?=\s)) *)"};
    static inline const QRegularExpression shellPattern{
        R"(^(?=\s*(?!(?i)eval|fcall)(?:[^\s"']+\s+)*?[^\s"']*(?:redis|valkey)-cli(?:\s|$)))"};
    /// Matches a list bullet in UTF-8 text decoded as Latin-1. A number and `)` before a quote is not a bullet: it
    /// begins a SLOWLOG line.
    static inline const QRegularExpression bulletPattern{
        R"(^\s*(?:\xe2[\x80-\x9e].|\xc2\xb7|[*+-]|\d+\.|\d+\)(?=\s+[^"\s]))\s*)"};
    /// Matches the prefix of a log line before the command. A time or a log level is required, so that `SET k eval x`
    /// does not match.
    static inline const QRegularExpression logPrefixPattern{
        R"(^\W*(?:[a-z]+: )?(?:\d[^"']*?\d:\d\d|(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL)\b))"
        R"((?:[^"']|\b'\b)*?\s(?=(?i:eval(?:sha)?(?:_ro)?)\s+(?:["']|[[:xdigit:]]{40})|FCALL(?:_RO)?\s+\w+\s+\d))"};

    /// Consumes a prompt or a MONITOR prefix. Returns false if the line contains no command.
    bool consumeLinePrefixes()
    {
        static const QRegularExpression promptDatabasePattern(R"(\[(\d+)\]>)");
        if (consumeMatch(m_remainingText, ignoredLinePattern).hasMatch())
            return false;
        const QRegularExpressionMatch promptMatch = consumeMatch(m_remainingText, promptPattern);
        m_isTranscript |= promptMatch.hasMatch();
        if ((m_isTranscript && !promptMatch.hasMatch()) || consumeMatch(m_remainingText, ignoredLinePattern).hasMatch())
            return false;
        MonitorLine monitorLine;
        if (const qsizetype prefixSize = parseMonitorPrefix(m_remainingText, monitorLine); prefixSize > 0) {
            m_remainingText = m_remainingText.sliced(prefixSize);
            m_database = monitorLine.database;
            return !monitorLine.isFromScript();
        }
        const QString database = promptDatabasePattern.match(promptMatch.captured()).captured(1);
        m_database = database.isEmpty() ? std::nullopt : std::optional(database.toInt());
        return true;
    }

    ParsedEvalCommand consumeCommand()
    {
        const bool isShell = consumeMatch(m_remainingText, shellPattern).hasMatch();
        const bool isEmbeddedInText = !isShell
                                      && (consumeMatch(m_remainingText, logPrefixPattern).hasMatch()
                                          || consumeMatch(m_remainingText, bulletPattern).hasMatch());
        if (const QByteArray firstLine = getFirstLine(m_remainingText);
            firstLine.startsWith('`') && firstLine.count('`') == 2) { // A Markdown code span.
            skipLine(m_remainingText);
            return parseTypedCalls(firstLine.split('`').at(1)).value(0, ParsedEvalCommand::createNotEvalError());
        }
        if (!isShell && !startsWithCommand(m_remainingText)) {
            skipLine(m_remainingText);
            return ParsedEvalCommand::createNotEvalError();
        }
        const auto parseCommand = [isShell](QByteArrayView& text) {
            return isShell ? tokenizeShellCommand(text).transform(parseShellCommand)
                           : tokenizePromptCommand(text).transform(ParsedEvalCommand::fromCommand);
        };
        const QByteArrayView originalText = m_remainingText;
        Result<ParsedEvalCommand> parsedCommand = parseCommand(m_remainingText);
        if (!parsedCommand) {
            m_remainingText = {}; // After a quoting error, the start of the next command cannot be determined.
            return ParsedEvalCommand::createError(Kind::Quoting, parsedCommand.error().message,
                                                  isShell ? "" : "Invalid argument(s)");
        }
        if (!parsedCommand->isNotEval()) {
            *parsedCommand = joinWrappedLines(
                *parsedCommand, originalText.chopped(m_remainingText.size()).toByteArray(), [&](QByteArrayView text) {
                    return parseCommand(text).value_or(ParsedEvalCommand::createNotEvalError());
                });
        }
        parsedCommand->isEmbeddedInText = isEmbeddedInText && !parsedCommand->isNotEval();
        if (m_database)
            parsedCommand->database = m_database;
        return *parsedCommand;
    }

    /// Whether the next line is neither a command nor a reply, and may therefore continue the current command.
    bool mayNextLineBeContinuation() const
    {
        static const QRegularExpression replyPattern(R"(^\s*(?:\d+\) |"(?:[^"\\]|\\.)*"\s*$))");
        const auto startsWithPattern = [this](const QRegularExpression& pattern) {
            QByteArrayView text = m_remainingText;
            return consumeMatch(text, pattern).hasMatch();
        };
        MonitorLine monitorLine;
        return !startsWithCommand(m_remainingText) && parseMonitorPrefix(m_remainingText, monitorLine) == 0
               && !(m_isTranscript && startsWithPattern(replyPattern))
               && std::ranges::none_of(std::array{ignoredLinePattern, promptPattern, shellPattern, logPrefixPattern},
                                       startsWithPattern)
               && !(startsWithPattern(bulletPattern) && getFirstLine(m_remainingText).contains(' '));
    }

    /// Rejoins a command that a terminal wrapped over several lines. `parsedCommand` was parsed from `commandText`.
    ParsedEvalCommand joinWrappedLines(ParsedEvalCommand parsedCommand, QByteArray commandText,
                                       const std::function<ParsedEvalCommand(QByteArrayView)>& parseCommand)
    {
        constexpr int maxJoins = 20;
        const EvalParseWarning joinWarning{
            "wrapped",
            Tr::tr("The command was wrapped over lines, and is joined. Check the arguments at the line breaks.")};
        // Scripts with comments are excluded: once joined, a comment would hide any syntax error after it.
        if (parsedCommand.call.script.contains('\n') && !parsedCommand.call.script.contains("--")
            && lua::checkSyntax(parsedCommand.call.script)) {
            const QByteArray singleLineText = QByteArray(commandText).replace('\n', "") + '\n';
            if (const ParsedEvalCommand reparsedCommand = parseCommand(singleLineText);
                reparsedCommand.hasUsableCall() && !lua::checkSyntax(reparsedCommand.call.script)) {
                parsedCommand = reparsedCommand;
                parsedCommand.warnings = {joinWarning};
                commandText = singleLineText;
            }
        }
        for (int joinCount = 0; joinCount < maxJoins && commandText.endsWith('\n') && mayNextLineBeContinuation();
             ++joinCount) {
            const QByteArray nextLine = getFirstLine(m_remainingText);
            skipLine(m_remainingText);
            const ParsedEvalCommand joinedWithSpace = parseCommand(commandText.chopped(1) + ' ' + nextLine);
            const ParsedEvalCommand joinedWithoutSpace = parseCommand(commandText.chopped(1) + nextLine);
            if ((!parsedCommand.error && countMissingArguments(parsedCommand) <= 0)
                || !joinedWithSpace.hasUsableCall()) {
                parsedCommand.warnings.append(
                    {"left-out",
                     Tr::tr(
                         "The next line, %1, is ignored. If a terminal wrapped the command there, join the two lines.")
                         .arg(toQuotedText(nextLine.trimmed(), 60))});
                while (mayNextLineBeContinuation())
                    skipLine(m_remainingText);
                break;
            }
            const bool isWrappedInArgument = !joinedWithoutSpace.error && parsedCommand.hasScript()
                                             && countMissingArguments(joinedWithSpace) < 0
                                             && countMissingArguments(joinedWithoutSpace) == 0;
            parsedCommand = isWrappedInArgument ? joinedWithoutSpace : joinedWithSpace;
            parsedCommand.warnings = {joinWarning};
            commandText = commandText.chopped(1) + (isWrappedInArgument ? "" : " ") + nextLine + '\n';
        }
        return parsedCommand;
    }

    QByteArrayView m_remainingText;
    std::optional<int> m_database;
    bool m_isTranscript = false;
};

} // namespace

QList<ParsedEvalCommand> parseTypedCalls(QByteArrayView text)
{
    return TypedCallParser(text).parseCalls();
}

Result<QList<Command>> parsePlainCommands(const QByteArray& text, int database)
{
    return TypedCallParser(normalizePastedText(text)).parseCommands(database);
}

bool hasOnlyPlainCommands(const QByteArray& text)
{
    const QList<Command> commands = parsePlainCommands(text, 0).value_or(QList<Command>());
    const auto isPlain = [](const Command& command) {
        return findCommandSpec(command.first().toUpper()) && !isScriptCommand(command.first());
    };
    return !commands.isEmpty() && std::ranges::all_of(commands, isPlain);
}

QList<ParsedEvalCommand> parseBareLua(const QByteArray& text)
{
    static const QRegularExpression redisApiPattern(R"(\b(?:(?:redis|server)\.\w+\s*[({]|(?:KEYS|ARGV)\[))");
    static const QRegularExpression luaStartPattern(R"(\A\s*(?:--|#!|(?:return|local|if|for|while|redis\.\w+)\b))");
    const QString source = QString::fromUtf8(text);
    const bool isValidSyntax = text.size() <= maxScriptSize && !lua::checkSyntax(text);
    const bool isLua = isValidSyntax ? source.contains(redisApiPattern) || text.contains("return")
                                     : source.contains(redisApiPattern) && source.contains(luaStartPattern);
    if (!isLua)
        return {};
    ParsedEvalCommand parsedCommand = ParsedEvalCommand::fromCommand({"EVAL", text, "0"});
    parsedCommand.isBareLua = true;
    return {parsedCommand};
}

} // namespace lockscope
