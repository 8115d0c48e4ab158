#include "core/script/callparser/ExportFormat.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

using QuoteFunction = QString (*)(const QByteArray&);

/// Whether `bytes` is text that a string literal can represent without hexadecimal escapes.
bool isPlainText(const QByteArray& bytes)
{
    return !toDisplayText(bytes).remove("\\\\").contains(u"\\x");
}

QString joinQuoted(const QByteArrayList& arguments, QuoteFunction quoteArgument, const QString& separator = ", ")
{
    QStringList quotedArguments;
    for (const QByteArray& argument : arguments)
        quotedArguments.append(quoteArgument(argument));
    return quotedArguments.join(separator);
}

/// Formats `text` as a string literal that is valid in Java, Python, JavaScript and Go, with one source line for each
/// line of `text`.
QString formatTextLiteral(const QByteArray& text)
{
    QByteArrayList lines = text.split('\n');
    for (qsizetype i = 0; i + 1 < lines.size(); ++i)
        lines[i] += '\n';
    if (lines.size() > 1 && lines.last().isEmpty())
        lines.removeLast();
    constexpr qsizetype maxConcatenatedLines = 200; // Compilers recurse over a chain of +, so its length is limited.
    return joinQuoted(
        lines.size() > maxConcatenatedLines ? QByteArrayList{text} : lines,
        [](const QByteArray& line) { return toQuotedText(line); }, " +\n    ");
}

/// Formats arbitrary `bytes` as a string literal with octal escapes, which is valid in Java, Python and Go.
QString formatOctalLiteral(const QByteArray& bytes)
{
    QString text;
    for (const char byte : bytes) {
        const bool isPlain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
        text += isPlain ? QString(QChar::fromLatin1(byte)) : QStringLiteral("\\%1").arg(uchar(byte), 3, 8, QChar(u'0'));
    }
    return u'"' + text + u'"';
}

QString formatJavaBytes(const QByteArray& bytes)
{
    if (!isPlainText(bytes))
        return formatOctalLiteral(bytes) + ".getBytes(StandardCharsets.ISO_8859_1)";
    const QString literal = formatTextLiteral(bytes);
    return (literal.contains(u'\n') ? u'(' + literal + u')' : literal) + ".getBytes(StandardCharsets.UTF_8)";
}

QString quoteForShell(const QByteArray& bytes)
{
    static const QRegularExpression shellSafePattern(R"(\A[A-Za-z0-9_:.,/@%+-]+\z)");
    QString text = QString::fromUtf8(bytes);
    return shellSafePattern.match(text).hasMatch() ? text
                                                   : u'\'' + text.replace(u'\'', QLatin1String(R"('\'')")) + u'\'';
}

QString formatForShell(const ParsedEvalCommand& parsedCommand)
{
    const Command arguments = parsedCommand.buildCommand();
    const auto isSafeToPaste = [](const QByteArray& argument) {
        return isPlainText(argument) && !argument.contains('\r') && !argument.contains('\t');
    };
    if (std::ranges::all_of(arguments, isSafeToPaste))
        return "redis-cli " + joinQuoted(arguments, quoteForShell, " ");
    // A process argument cannot contain a zero byte, so redis-cli decodes the escapes.
    return "redis-cli --quoted-input "
           + joinQuoted(
               arguments,
               [](const QByteArray& argument) { return quoteForShell(formatCliArgument(argument).toUtf8()); }, " ");
}

/// Returns the script for EVAL, or the function name for FCALL.
const QByteArray& getCallee(const ScriptCall& call)
{
    return call.function.isEmpty() ? call.script : call.function;
}

QString formatForJedis(const ParsedEvalCommand& parsedCommand)
{
    const ScriptCall& call = parsedCommand.call;
    const QuoteFunction quoteArgument =
        std::ranges::all_of(call.buildCommand(), isPlainText) ? formatTextLiteral : formatJavaBytes;
    return QStringLiteral("Object reply = jedis.%1(\n    %2,\n    List.of(%3),\n    List.of(%4));")
        .arg(call.buildCommand().first().toLower(), quoteArgument(getCallee(call)),
             joinQuoted(call.keys, quoteArgument), joinQuoted(call.argv, quoteArgument));
}

/// Uses the raw connection, because the serializers of RedisTemplate would add bytes to the arguments.
QString formatForSpring(const ParsedEvalCommand& parsedCommand)
{
    const ScriptCall& call = parsedCommand.call;
    const QString codePrefix = "Object reply = redisTemplate.execute((RedisCallback<Object>) connection -> connection.";
    if (!call.function.isEmpty())
        return codePrefix + "execute(\"FCALL\",\n    "
               + joinQuoted(call.buildCommand().sliced(1), formatJavaBytes, ",\n    ") + "));";
    const QByteArrayList arguments = call.keys + call.argv;
    return codePrefix
           + QStringLiteral("scriptingCommands().eval(\n    %1,\n    ReturnType.MULTI, // Or INTEGER, VALUE, "
                            "STATUS: what the script returns.\n    %2%3));")
                 .arg(formatJavaBytes(call.script),
                      QString::number(call.keys.size()) + (arguments.isEmpty() ? "" : ",\n    "),
                      joinQuoted(arguments, formatJavaBytes, ",\n    "));
}

QString formatForPython(const ParsedEvalCommand& parsedCommand)
{
    const ScriptCall& call = parsedCommand.call;
    const QuoteFunction quoteArgument = [](const QByteArray& bytes) -> QString {
        return isPlainText(bytes) ? formatTextLiteral(bytes) : u'b' + formatOctalLiteral(bytes);
    };
    const QByteArrayList arguments = call.keys + call.argv;
    return QStringLiteral("reply = r.%1(\n    %2,\n    %3%4)")
        .arg(call.buildCommand().first().toLower(), quoteArgument(getCallee(call)),
             QString::number(call.keys.size()) + (arguments.isEmpty() ? "" : ", "),
             joinQuoted(arguments, quoteArgument));
}

QString formatForNodeJs(const ParsedEvalCommand& parsedCommand)
{
    const ScriptCall& call = parsedCommand.call;
    const QuoteFunction quoteArgument = [](const QByteArray& bytes) {
        return isPlainText(bytes) ? formatTextLiteral(bytes)
                                  : QStringLiteral(R"(Buffer.from("%1", "hex"))").arg(bytes.toHex());
    };
    return QStringLiteral("const reply = await client.%1(\n    %2,\n    { keys: [%3], arguments: [%4] });")
        .arg(call.function.isEmpty() ? "eval" : "fCall", quoteArgument(getCallee(call)),
             joinQuoted(call.keys, quoteArgument), joinQuoted(call.argv, quoteArgument));
}

QString formatForGo(const ParsedEvalCommand& parsedCommand)
{
    const ScriptCall& call = parsedCommand.call;
    const QuoteFunction quoteArgument = [](const QByteArray& bytes) {
        return isPlainText(bytes) ? formatTextLiteral(bytes) : formatOctalLiteral(bytes);
    };
    return QStringLiteral("reply, err := rdb.%1(ctx,\n    %2,\n    []string{%3}%4).Result()")
        .arg(call.function.isEmpty() ? "Eval" : "FCall", quoteArgument(getCallee(call)),
             joinQuoted(call.keys, quoteArgument),
             (call.argv.isEmpty() ? "" : ", ") + joinQuoted(call.argv, quoteArgument));
}

} // namespace

QString formatForPrompt(const ParsedEvalCommand& parsedCommand)
{
    const Command arguments = parsedCommand.buildCommand();
    const QString script = parsedCommand.sha.isEmpty() && parsedCommand.call.function.isEmpty()
                               ? toQuotedText(arguments[1])
                               : formatCliArgument(arguments[1]);
    return arguments[0] + u' ' + script + u' '
           + joinQuoted(
               arguments.sliced(2), [](const QByteArray& argument) { return formatCliArgument(argument); }, " ");
}

QList<ExportFormat> getExportFormats()
{
    return {
        {"prompt", Tr::tr("redis-cli prompt"), formatForPrompt, false},
        {"shell", Tr::tr("POSIX shell"), formatForShell, false},
        {"jedis", Tr::tr("Java (Jedis)"), formatForJedis},
        {"spring", Tr::tr("Java (Spring)"), formatForSpring},
        {"python", Tr::tr("Python (redis-py)"), formatForPython},
        {"node", Tr::tr("Node (node-redis)"), formatForNodeJs},
        {"go", Tr::tr("Go (go-redis)"), formatForGo},
    };
}

} // namespace lockscope
