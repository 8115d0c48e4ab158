#include "core/script/callparser/ParsedEvalCommand.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/callparser/CallParsers.h"
#include "core/script/callparser/CommandTokenizer.h"
#include "core/script/callparser/Numkeys.h"
#include "core/script/functions/FunctionLibrary.h"
#include "core/script/lua/Syntax.h"

#include <array>

namespace lockscope {
namespace {

using Kind = EvalParseError::Kind;

bool isMalformed(const ParsedEvalCommand& parsedCommand)
{
    return parsedCommand.error.has_value();
}

/// Restores the ASCII quotes or spaces that word processors and chat programs replace with similar Unicode characters.
struct ConfusableFix {
    std::function<QByteArray(const QByteArray& text)> replaceConfusables;
    QString reason;
    QString fixLabel;
};

QList<ConfusableFix> getConfusableFixes()
{
    return {
        {[](QByteArray text) { return text.replace("“", "\"").replace("”", "\"").replace("‘", "'").replace("’", "'"); },
         Tr::tr("The cause is curly quotes (“ ” ‘ ’): redis-cli accepts only straight quotes."),
         Tr::tr("Straighten the quotes")},
        {[](QByteArray text) { return text.replace("\u00a0", " ").replace("\u3000", " "); },
         Tr::tr("The cause is a non-breaking or full-width space, which does not separate arguments."),
         Tr::tr("Use plain spaces")},
    };
}

/// `parsedCommands` is the result of parsing the unmodified `text`. It is returned unchanged unless a fix removes all
/// of its errors.
QList<ParsedEvalCommand> applyConfusableFixes(QByteArray text, const QList<ParsedEvalCommand>& parsedCommands)
{
    const auto firstMalformed = std::ranges::find_if(parsedCommands, isMalformed);
    if (firstMalformed == parsedCommands.cend())
        return parsedCommands;
    for (const auto& [replaceConfusables, reason, fixLabel] : getConfusableFixes()) {
        const qsizetype previousSize = std::exchange(text, replaceConfusables(text)).size();
        QList<ParsedEvalCommand> correctedCommands =
            text.size() == previousSize ? parsedCommands : parseTypedCalls(text);
        if (correctedCommands.isEmpty() || std::ranges::any_of(correctedCommands, isMalformed))
            continue;
        for (ParsedEvalCommand& parsedCommand : correctedCommands)
            parsedCommand.error = {firstMalformed->error->kind, firstMalformed->error->redisError, reason, fixLabel};
        return correctedCommands;
    }
    return parsedCommands;
}

ParsedEvalCommand addPlaceholderWarning(ParsedEvalCommand parsedCommand)
{
    QByteArrayList placeholders = parsedCommand.call.keys + parsedCommand.call.argv;
    placeholders.removeIf(std::not_fn(containsPlaceholder));
    if (!placeholders.isEmpty()) {
        parsedCommand.warnings.prepend({"fill-in", Tr::tr("The text does not contain these values. Fill them in: %1")
                                                       .arg(toDisplayText(placeholders.join(", "), 200))});
    }
    return parsedCommand;
}

} // namespace

QByteArray createPlaceholder(const QByteArray& name)
{
    return "⟨" + toDisplayText(name.simplified(), 40).toUtf8() + "⟩";
}

bool containsPlaceholder(const QByteArray& argument)
{
    return argument.contains("⟨") && argument.contains("⟩");
}

bool isScriptCommand(const QByteArray& name)
{
    static const QByteArrayList scriptCommands{"eval", "eval_ro", "evalsha", "evalsha_ro", "fcall", "fcall_ro"};
    return scriptCommands.contains(name.toLower());
}

QString EvalParseError::getId() const
{
    constexpr std::array ids{
        "quoting",  "arity",    "numkeys-not-integer", "numkeys-negative", "numkeys-too-large", "several-commands",
        "not-eval", "too-large"};
    return ids.at(size_t(kind));
}

QString EvalParseError::formatMessage() const
{
    const QString explanation = fixLabel.isEmpty() ? reason : Tr::tr("%1 Fix: %2.").arg(reason, fixLabel);
    return redisError.isEmpty() ? explanation : QStringLiteral("%1. %2").arg(redisError, explanation);
}

ParsedEvalCommand ParsedEvalCommand::fromCommand(const Command& arguments)
{
    const QByteArray commandName = arguments.value(0).toLower();
    const bool isLoad = commandName == "function" && arguments.value(1).toLower() == "load" && arguments.size() > 2;
    if (!isScriptCommand(commandName) && !isLoad)
        return createNotEvalError();
    if (arguments.value(isLoad ? arguments.size() - 1 : 1).size() > maxScriptSize)
        return createError(Kind::TooLarge, Tr::tr("The script is larger than the limit of 1 MiB."));
    if (arguments.size() > maxArgumentCount + 3)
        return createError(Kind::TooLarge, Tr::tr("There are more arguments than the limit of 100,000."));
    if (isLoad)
        return {.call = {arguments.last()}, .isBareLua = true};

    ParsedEvalCommand parsedCommand{.isReadOnly = commandName.endsWith("_ro")};
    const bool isFunction = commandName.startsWith("fcall");
    (isFunction                          ? parsedCommand.call.function
     : commandName.startsWith("evalsha") ? parsedCommand.sha
                                         : parsedCommand.call.script) = arguments.value(1);
    if (isFunction && parsedCommand.call.function.isEmpty())
        return createError(Kind::Arity,
                           Tr::tr("FCALL needs a function's name and then numkeys, even when numkeys is 0."));
    if (arguments.size() >= 3) {
        parsedCommand.error = bindArguments(parsedCommand.call, arguments[2], arguments.mid(3));
    } else {
        parsedCommand.error = {
            Kind::Arity, QStringLiteral("ERR wrong number of arguments for '%1' command").arg(commandName),
            isFunction ? Tr::tr("FCALL needs a function's name and then numkeys, even when numkeys is 0.")
                       : Tr::tr("EVAL needs a script and then numkeys, even when numkeys is 0."),
            arguments.size() == 2 ? Tr::tr("Add numkeys 0") : QString()};
    }
    return parsedCommand;
}

ParsedEvalCommand ParsedEvalCommand::createError(Kind kind, const QString& reason, const QString& redisError)
{
    return {.error = EvalParseError{.kind = kind, .redisError = redisError, .reason = reason}};
}

ParsedEvalCommand ParsedEvalCommand::createNotEvalError()
{
    return createError(Kind::NotEval,
                       Tr::tr("Cannot parse a script call in the text. Enter one such as: EVAL \"return 1\" 0"));
}

bool ParsedEvalCommand::hasScript() const
{
    return !call.script.isEmpty()
           || (sha.isEmpty() && scriptFile.isEmpty() && missingScriptReason.isEmpty() && call.function.isEmpty());
}

QString ParsedEvalCommand::describeDatabaseMismatch(int connectedDatabase) const
{
    if (database.value_or(connectedDatabase) == connectedDatabase)
        return {};
    return Tr::tr("The command is for database %1, and the connection is to database %2. Connect to that database, or "
                  "edit the command line to run it here.")
        .arg(*database)
        .arg(connectedDatabase);
}

bool ParsedEvalCommand::refersToScript(const QByteArray& script) const
{
    if (!call.function.isEmpty())
        return !hasScript() && registersFunction(script, call.function);
    return !sha.isEmpty() && sha.toLower() == ScriptCall{script}.computeSha();
}

QByteArray ParsedEvalCommand::getScriptSha() const
{
    return hasScript() ? call.computeSha() : sha;
}

Command ParsedEvalCommand::buildCommand() const
{
    Command arguments = call.buildCommand();
    if (!sha.isEmpty()) {
        arguments[0] = "EVALSHA";
        arguments[1] = sha;
    }
    if (isReadOnly)
        arguments[0] += "_RO";
    return arguments;
}

QList<ParsedEvalCommand> parseEvalCommands(QByteArray text)
{
    if (text.size() > maxPasteSize)
        return {ParsedEvalCommand::createError(Kind::TooLarge, Tr::tr("The text is larger than the limit of 64 MiB."))};
    if (text.contains('\0')) {
        return {ParsedEvalCommand::createError(Kind::Quoting,
                                               Tr::tr("The text contains a NUL byte. Save it as UTF-8, and write a "
                                                      "NUL byte as \\x00 between double quotes."))};
    }
    text = normalizePastedText(text);

    // Bare Lua is tested first, because a script may contain an example call in a comment or a string.
    const QByteArray leadingText = text.left(200).trimmed();
    if ((leadingText.startsWith("--") || leadingText.startsWith("#!lua") || leadingText.startsWith("local "))
        && text.size() <= maxScriptSize && !lua::checkSyntax(text))
        return parseBareLua(text);

    // Typed commands are tested next, because their scripts or arguments may contain any of the other formats.
    QList<ParsedEvalCommand> typedCommands = applyConfusableFixes(text, parseTypedCalls(text));
    if (std::ranges::any_of(typedCommands, &ParsedEvalCommand::hasUsableCall) || text.size() > maxSourceSize)
        return typedCommands;
    for (const auto parseCalls :
         {parseSlowlogCalls, parseRedissonCalls, parseSourceCalls, parseQuotedCalls, parseBareLua}) {
        QList<ParsedEvalCommand> parsedCommands = parseCalls(text);
        if (parsedCommands.size() > maxCallsInSource) {
            parsedCommands.resize(maxCallsInSource);
            parsedCommands.last().precedesUnreadCalls = true;
        }
        std::ranges::transform(parsedCommands, parsedCommands.begin(), addPlaceholderWarning);
        if (!parsedCommands.isEmpty())
            return parsedCommands;
    }
    return typedCommands;
}

QString formatUnreadCalls(const QList<ParsedEvalCommand>& parsedCommands)
{
    if (std::ranges::none_of(parsedCommands, &ParsedEvalCommand::precedesUnreadCalls))
        return {};
    return Tr::tr("The text has more than %1 calls, and only the first %1 were read.").arg(maxCallsInSource);
}

ParsedEvalCommand parseEvalCommand(const QByteArray& text)
{
    const QList<ParsedEvalCommand> parsedCommands = parseEvalCommands(text);
    if (parsedCommands.isEmpty())
        return ParsedEvalCommand::createError(
            Kind::NotEval, Tr::tr("The text contains no command. Enter one such as: EVAL \"return 1\" 0"));
    if (const QString unreadCallsWarning = formatUnreadCalls(parsedCommands); !unreadCallsWarning.isEmpty())
        return ParsedEvalCommand::createError(Kind::SeveralCommands,
                                              Tr::tr("%1 Enter one at a time.").arg(unreadCallsWarning));
    if (parsedCommands.size() == 1 || std::ranges::all_of(parsedCommands, &ParsedEvalCommand::isNotEval))
        return parsedCommands.first();
    return ParsedEvalCommand::createError(
        Kind::SeveralCommands,
        Tr::tr("The text contains %1 commands. Enter one at a time.").arg(parsedCommands.size()));
}

} // namespace lockscope
