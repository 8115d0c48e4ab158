#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/callparser/CallParsers.h"
#include "core/script/callparser/Numkeys.h"
#include "core/script/callparser/SourceReader.h"
#include "core/script/semantic/RequiredReferences.h"

#include <QRegularExpression>

// Parses script calls in application source, according to the argument order of each client library.
namespace lockscope {
namespace {

using SourceValues = QList<SourceValue>;

/// Converts `values` to command arguments, replacing each list with its items.
QByteArrayList flattenArguments(const SourceValues& values)
{
    QByteArrayList arguments;
    for (const SourceValue& value : values)
        arguments +=
            value.kind == SourceValue::Kind::List ? flattenArguments(value.items) : QByteArrayList{value.toArgument()};
    return arguments;
}

/// Whether `value` is a context, a client or an option that a library takes as a parameter but does not send to Redis.
bool isClientOption(const SourceValue& value)
{
    static const QRegularExpression clientOptionPattern(
        R"(^(?:\w*[cC]tx|context\..*|\w+\.Context\(\)|(?:\w+\.)*(?:Mode|ReturnType|ScriptOutputType|FunctionMode|FunctionResult)\.\w+|\w+Codec\.INSTANCE|.*(?:Ser|[sS]erializer)(?:\.\w+)?(?:\(\))?|(?s:(?:function\b|\(?[\w, ]*\)? *=>).*))$)");
    return (value.kind == SourceValue::Kind::Unknown && QString::fromLatin1(value.bytes).contains(clientOptionPattern))
           || value.name == "client";
}

/// If `values` is one unknown value and the script reads `elementCount` (2 to 100) elements, replaces it with that many
/// unknown values.
void expandUnknownList(SourceValues& values, qint64 elementCount)
{
    if (values.size() != 1 || values.first().kind != SourceValue::Kind::Unknown || elementCount < 2
        || elementCount > 100)
        return;
    const QByteArray name = values.takeFirst().bytes;
    while (values.size() < elementCount)
        values.append({SourceValue::Kind::Unknown, name + '[' + QByteArray::number(values.size()) + ']'});
}

/// `arguments` are those after the script, in one of three forms: numkeys and the values, a list of keys and the
/// values, or named keys and args.
ParsedEvalCommand bindSourceArguments(const QByteArray& commandName, SourceValue script, SourceValues arguments)
{
    static const QRegularExpression countExpressionPattern(
        R"(^len\(|\.(?:length|size\(\))$|^(?i)(?:n|num_?keys|\w*count)$)");
    if (script.kind == SourceValue::Kind::Script) {
        arguments = script.items.mid(1) + arguments;
        script = SourceValue(script.items.first());
    }
    if (arguments.size() == 1 && arguments.first().kind == SourceValue::Kind::Object)
        arguments = SourceValues(arguments.first().items);
    const SourceValue firstArgument = arguments.value(0);
    const bool isComputedCount = firstArgument.kind == SourceValue::Kind::Unknown
                                 && QString::fromLatin1(firstArgument.bytes).contains(countExpressionPattern);
    const bool hasNumkeys =
        isComputedCount || firstArgument.kind == SourceValue::Kind::Number
        || (firstArgument.kind == SourceValue::Kind::Text && parseRedisInteger(firstArgument.bytes));

    SourceValues keys;
    SourceValues argv;
    for (const SourceValue& argument : arguments.mid(hasNumkeys ? 1 : 0)) {
        const bool isFirst = !hasNumkeys && keys.isEmpty() && argv.isEmpty();
        (argument.name == "keys" || (argument.name.isEmpty() && isFirst) ? keys : argv).append(argument);
    }
    if (const SemanticModel model(script.bytes); !hasNumkeys && script.kind == SourceValue::Kind::Text) {
        expandUnknownList(keys, model.getMaxIndex(ArgumentTable::Keys));
        expandUnknownList(argv, model.getMaxIndex(ArgumentTable::Argv));
    }
    const qsizetype listedKeyCount =
        isComputedCount ? flattenArguments(argv.mid(0, 1)).size() : flattenArguments(keys).size();
    const QByteArray numkeys =
        hasNumkeys && !isComputedCount ? firstArgument.bytes : QByteArray::number(listedKeyCount);
    const bool isScriptKnown = script.kind == SourceValue::Kind::Text && !containsPlaceholder(script.bytes);
    ParsedEvalCommand parsedCommand = ParsedEvalCommand::fromCommand(
        Command{isScriptKnown ? commandName : "eval", isScriptKnown ? script.bytes : "", numkeys}
        + flattenArguments(keys) + flattenArguments(argv));
    parsedCommand.isReadOnly = commandName.endsWith("_ro");
    if (!isScriptKnown)
        parsedCommand.missingScriptReason =
            Tr::tr("The text does not contain the script or function that is called: %1")
                .arg(toDisplayText(script.toArgument(), 80));
    if (isComputedCount) {
        parsedCommand.call = withNumkeys(
            parsedCommand.call,
            findMatchingNumkeys(SemanticModel(parsedCommand.call.script), parsedCommand.call).value_or(listedKeyCount));
        parsedCommand.warnings.append(
            {"numkeys-guessed", Tr::tr("numkeys is %1 in the source, so the split into KEYS and ARGV is inferred.")
                                    .arg(toDisplayText(firstArgument.bytes, 40))});
    }
    return parsedCommand;
}

/// Returns the script call that `receiver.method(arguments)` sends, or nullopt if it sends none. `callee` is the value
/// of the receiver, or of the called name if there is no receiver.
std::optional<ParsedEvalCommand> parseMethodCall(const QString& method, const SourceValue& callee,
                                                 SourceValues arguments)
{
    static const QRegularExpression evalMethodPattern(
        R"(^(evalsha|eval|fcall)_?(ro|readonly|read)?(?:write)?(?:async)?$)");
    arguments.removeIf(isClientOption);
    if (callee.kind == SourceValue::Kind::Script) {
        const bool hasClientArgument = !method.isEmpty(); // As in go-redis's Run(ctx, client, keys, args...).
        return bindSourceArguments(method.endsWith(u"ro") ? "eval_ro" : "eval", callee,
                                   arguments.mid(hasClientArgument ? 1 : 0));
    }
    if (arguments.isEmpty())
        return {};
    if (const QRegularExpressionMatch match = evalMethodPattern.match(method); match.hasMatch()) {
        const QByteArray commandName = match.captured(1).toLatin1() + (match.capturedLength(2) > 0 ? "_ro" : "");
        // In Redisson's internal calls, a routing key, a codec and the reply type precede the script.
        const auto replyTypeArgument = std::ranges::find_if(
            arguments, [](const SourceValue& value) { return value.bytes.startsWith("RedisCommands."); });
        if (replyTypeArgument != arguments.end() && replyTypeArgument + 1 != arguments.end())
            arguments.erase(arguments.begin(), replyTypeArgument + 1);
        return bindSourceArguments(commandName, arguments.first(), arguments.mid(1));
    }
    if (method == u"execute") { // Only Spring's RedisTemplate.execute matches, not the execute of an SQL client.
        const bool isSpringCall =
            arguments.first().kind == SourceValue::Kind::Script
            || (arguments.first().kind == SourceValue::Kind::Unknown
                && arguments.first().bytes.toLower().contains("script") && !arguments.first().bytes.contains('('));
        if (isSpringCall)
            return bindSourceArguments("eval", arguments.first(), arguments.mid(1));
    }
    if (arguments.first().kind == SourceValue::Kind::List)
        arguments = SourceValues(arguments.first().items);
    if (arguments.size() < 2 || !isScriptCommand(arguments.first().toArgument()))
        return {};
    return bindSourceArguments(arguments.first().bytes.toLower(), arguments[1], arguments.mid(2));
}

/// Parses the calls of methods that ioredis's defineCommand adds to the client.
QList<ParsedEvalCommand> parseDefinedCommandCalls(SourceReader& reader)
{
    static const QRegularExpression definitionPattern(R"(\.defineCommand\()");
    QList<ParsedEvalCommand> calls;
    for (const QRegularExpressionMatch& match : definitionPattern.globalMatch(reader.code())) {
        const SourceValues arguments = reader.parseArgumentsAt(match.capturedEnd());
        const SourceValues members = arguments.value(1).items;
        SourceValue script{SourceValue::Kind::Script};
        for (const QByteArray name : {"lua", "numberOfKeys"}) {
            if (const auto member = std::ranges::find(members, name, &SourceValue::name); member != members.end())
                script.items.append({member->kind, member->bytes});
        }
        const QString callPrefix = u'.' + QString::fromLatin1(arguments.value(0).bytes) + u'(';
        if (const qsizetype callOffset = reader.code().indexOf(callPrefix);
            callOffset >= 0 && !script.items.isEmpty() && calls.size() <= maxCallsInSource)
            calls.append(*parseMethodCall({}, script, reader.parseArgumentsAt(callOffset + callPrefix.size())));
    }
    return calls;
}

} // namespace

QList<ParsedEvalCommand> parseQuotedCalls(const QByteArray& text)
{
    static const QRegularExpression literalStartPattern(R"([=(:,]\s*+(?=[rbfu]?["'`]))");
    static const QRegularExpression redisCallPattern(R"(\b(?:redis|server)\.p?call\b)");
    static const QRegularExpression commandPattern(R"(^(?i)(?:eval|evalsha|fcall)(?:_ro)? )");
    SourceReader reader(text);
    QList<ParsedEvalCommand> calls;
    qsizetype parsedEndOffset = 0;
    for (const QRegularExpressionMatch& match :
         literalStartPattern.globalMatch(reader.code().contains(redisCallPattern) ? QString() : reader.code())) {
        if (match.capturedEnd() < parsedEndOffset || calls.size() > maxCallsInSource)
            continue;
        const SourceValue value = reader.parseValueAt(match.capturedEnd());
        const QByteArray literalText = value.kind == SourceValue::Kind::Text ? value.bytes : QByteArray();
        const qsizetype previousCallCount = calls.size();
        if (QString::fromLatin1(literalText).contains(commandPattern))
            calls += parseTypedCalls(literalText);
        else if (QString::fromLatin1(literalText).contains(redisCallPattern) && !containsPlaceholder(literalText))
            calls += parseBareLua(literalText);
        parsedEndOffset = calls.size() > previousCallCount ? reader.position() : parsedEndOffset;
    }
    return calls;
}

QList<ParsedEvalCommand> parseSourceCalls(const QByteArray& text)
{
    // Matches a comment, the command in an ioredis error, a method that can send a script, or a name that is called
    // like a redis-py Script object.
    static const QRegularExpression callStartPattern(
        R"(^[ \t]*+(?://|#|--).*|\bname"?: ?["'](?<verb>\w+)["'],\s*"?args"?:)"
        R"(|(?<!\w)(?:(?<receiver>\w*+)\.|(?=eval(?:Write|Read)))(?<method>(?i)(?:eval|fcall)\w*|run(?:ro)?|execute(?:_command)?|send_?command|do)\()"
        R"(|\b(?<bare>\w++)\((?=\s*(?:(?<byName>keys|args)\s*=|\[)))",
        QRegularExpression::MultilineOption);
    SourceReader reader(text);
    const QString latin1Text = QString::fromLatin1(text);
    QList<ParsedEvalCommand> calls = parseDefinedCommandCalls(reader);
    qsizetype parsedEndOffset = 0;
    for (const QRegularExpressionMatch& match : callStartPattern.globalMatch(latin1Text)) {
        const QString method = match.captured("method").toLower();
        const QByteArray name = (match.captured("receiver") + match.captured("bare")).toLatin1();
        const QByteArray commandName = match.captured("verb").toLatin1();
        std::optional<ParsedEvalCommand> parsedCommand;
        if (match.capturedStart() < parsedEndOffset || calls.size() > maxCallsInSource)
            continue;
        if (isScriptCommand(commandName)) {
            parsedCommand = ParsedEvalCommand::fromCommand(
                Command{commandName} + flattenArguments({reader.parseValueAt(match.capturedEnd())}));
        } else if (!method.isEmpty() || !name.isEmpty()) {
            SourceValue callee = reader.resolveVariable(name, match.capturedStart());
            if (callee.kind == SourceValue::Kind::Unknown
                && (match.hasCaptured("byName")
                    || (match.captured("method") == u"Run" && name.toLower().contains("script"))))
                callee = {SourceValue::Kind::Script, {}, {callee}};
            parsedCommand = parseMethodCall(method, callee, reader.parseArgumentsAt(match.capturedEnd()));
        }
        if (parsedCommand) {
            calls.append(*parsedCommand);
            parsedEndOffset = reader.position();
        }
    }
    return calls;
}

} // namespace lockscope
