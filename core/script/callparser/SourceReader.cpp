#include "core/script/callparser/SourceReader.h"

#include "core/base/Ascii.h"
#include "core/script/callparser/ParsedEvalCommand.h"
#include "core/script/callparser/SourceBindings.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

namespace lockscope {
namespace {

using SourceKind = SourceValue::Kind;

QRegularExpressionMatch matchAt(const QString& text, qsizetype position, const QRegularExpression& pattern)
{
    return pattern.match(text, position, QRegularExpression::NormalMatch,
                         QRegularExpression::AnchorAtOffsetMatchOption
                             | QRegularExpression::DontCheckSubjectStringMatchOption);
}

/// A Java text block starts on the line after its opening quotes. The indent that its lines share with the closing
/// quotes is removed.
QByteArray decodeJavaTextBlock(const QByteArray& block)
{
    QByteArrayList lines = block.split('\n').mid(1);
    qsizetype indent = block.size();
    for (const QByteArray& line : std::as_const(lines)) {
        const auto firstNonSpace = std::ranges::find_if(line, [](char byte) { return byte != ' ' && byte != '\t'; });
        if (firstNonSpace != line.end() || &line == &lines.constLast())
            indent = std::min<qsizetype>(indent, firstNonSpace - line.begin());
    }
    for (QByteArray& line : lines) {
        line = line.mid(indent);
        while (line.endsWith(' ') || line.endsWith('\t'))
            line.chop(1);
    }
    return lines.join('\n');
}

/// Returns the result of `function` on `arguments` if it only wraps or converts them, and an Unknown value otherwise.
SourceValue evaluateConversion(const QString& function, const QList<SourceValue>& arguments)
{
    static const QRegularExpression listFactoryPattern(
        R"(^(?:(?:Immutable)?List\.of|.*\b(?:asList|singletonList|emptyList|newArrayList|listOf))$)");
    static const QRegularExpression scriptFactoryPattern(
        R"(\b(?:NewScript|register_script|RedisScript\.of|DefaultRedisScript)$)");
    static const QRegularExpression identityPattern(
        R"(^(?:str|String|string|\[\]byte|Buffer\.from|\w+\.(?:valueOf|toString)|strconv\.Itoa|list)$)");
    const SourceValue firstArgument = arguments.value(0);
    if (function.contains(listFactoryPattern))
        return {SourceKind::List, {}, arguments};
    if (function.contains(scriptFactoryPattern)) // Redigo's NewScript takes numkeys first.
        return {SourceKind::Script,
                {},
                firstArgument.kind == SourceKind::Number ? QList{arguments.value(1), firstArgument}
                                                         : QList{firstArgument}};
    if (function == u"Buffer.from" && firstArgument.kind == SourceKind::Text && arguments.value(1).bytes == "hex")
        return {SourceKind::Text, QByteArray::fromHex(firstArgument.bytes)};
    return function.contains(identityPattern) && arguments.size() == 1 ? firstArgument : SourceValue();
}

} // namespace

QByteArray SourceValue::toArgument() const
{
    return kind == Kind::Text || kind == Kind::Number ? bytes : createPlaceholder(bytes.isEmpty() ? "value" : bytes);
}

SourceReader::SourceReader(const QByteArray& source)
    : m_source(source)
    , m_latin1Source(QString::fromLatin1(source))
    , m_code(maskCommentsAndStrings(m_latin1Source))
    , m_isGo(m_latin1Source.contains(QRegularExpression(R"(\w :=|\[\]string\{|\.(?:Eval\w*|FCall\w*|NewScript|Do)\()")))
    , m_isJava(m_latin1Source.contains(QRegularExpression(R"(""";|\);\s*$)", QRegularExpression::MultilineOption))
               && !m_latin1Source.contains(
                   QRegularExpression(R"(^\s*(?:def |from \w+ import))", QRegularExpression::MultilineOption)))
    , m_byteBudget(64 * maxScriptSize)
{
}

SourceValue SourceReader::parseValueAt(qsizetype position)
{
    m_position = position;
    return parseExpression(true);
}

QList<SourceValue> SourceReader::parseArgumentsAt(qsizetype position)
{
    m_position = position;
    return parseItems(')');
}

SourceValue SourceReader::resolveVariable(const QByteArray& name, qsizetype position)
{
    m_byteBudget -= m_source.size() + 1000;
    const std::optional<SourceBinding> binding =
        m_byteBudget > 0 ? findBinding(QString::fromLatin1(name), m_code, position) : std::nullopt;
    if (!binding)
        return {SourceKind::Unknown, name};
    const QScopedValueRollback positionGuard(m_position, binding->valueOffset);
    SourceValue value = parseExpression(true);
    if (binding->kind == SourceBinding::Kind::ScriptText)
        return {SourceKind::Script, {}, {value}};
    if (binding->kind == SourceBinding::Kind::AppendAssignment) {
        const QScopedValueRollback depthGuard(m_depth, m_depth + 1);
        const SourceValue previousValue =
            m_depth < maxDepth ? resolveVariable(name, binding->nameOffset) : SourceValue();
        value = previousValue.kind == SourceKind::Text && value.kind == SourceKind::Text
                    ? SourceValue{SourceKind::Text, previousValue.bytes + value.bytes}
                    : SourceValue();
    }
    const bool mayHaveChanged =
        value.kind == SourceKind::Number
            ? binding->isIncremented
            : value.kind != SourceKind::Text && value.kind != SourceKind::Script && binding->mayBeMutated;
    return value.kind == SourceKind::Unknown || mayHaveChanged ? SourceValue{SourceKind::Unknown, name} : value;
}

bool SourceReader::acceptText(QByteArrayView text)
{
    const bool isMatch = getRemainingText().startsWith(text);
    m_position += isMatch ? text.size() : 0;
    return isMatch;
}

void SourceReader::skipWhitespace()
{
    static const QRegularExpression whitespacePattern(R"((?:\s++|\\\n|(?://|#).*+|/\*(?s:.*?)\*/)*+)");
    m_position += matchAt(m_latin1Source, m_position, whitespacePattern).capturedLength();
}

/// Advances to the comma, semicolon, closing bracket or line end that terminates the expression.
void SourceReader::skipToExpressionEnd(bool endsAtNewline)
{
    for (int depth = 0; !getRemainingText().isEmpty() && --m_byteBudget > 0;) {
        const char nextByte = getRemainingText().front();
        if (depth == 0 && (QByteArrayView(",;)]}").contains(nextByte) || (nextByte == '\n' && endsAtNewline)))
            return;
        depth += QByteArrayView("([{").contains(nextByte) - QByteArrayView(")]}").contains(nextByte);
        if (!QByteArrayView("\"'`").contains(nextByte) || !parseStringLiteral())
            ++m_position;
    }
}

SourceValue SourceReader::parseExpression(bool endsAtNewline)
{
    static const QRegularExpression terminatorPattern(R"([ \t]*(?:[,;)\]}]|\z|(\n|//|#)))");
    const QScopedValueRollback depthGuard(m_depth, m_depth + 1);
    skipWhitespace();
    const qsizetype startOffset = m_position;
    SourceValue value = m_depth < maxDepth && m_byteBudget > 0 ? parseTerm() : SourceValue();
    while (true) {
        const qsizetype previousPosition = m_position;
        skipWhitespace();
        const bool isAdjacent = value.kind == SourceKind::Text
                                && (getRemainingText().startsWith('"') || getRemainingText().startsWith('\''))
                                && (!endsAtNewline
                                    || !m_source.sliced(previousPosition, m_position - previousPosition)
                                            .replace("\\\n", "")
                                            .contains('\n'));
        if (m_byteBudget < 0 || value.kind == SourceKind::List || !(acceptText("+") || isAdjacent)) {
            m_position = endsAtNewline ? previousPosition : m_position;
            break;
        }
        skipWhitespace();
        const SourceValue nextTerm = parseTerm();
        const bool hasString = value.kind == SourceKind::Text || nextTerm.kind == SourceKind::Text;
        value = hasString ? SourceValue{SourceKind::Text, value.toArgument() + nextTerm.toArgument()}
                          : SourceValue(); // Numeric addition is not evaluated.
        m_byteBudget -= nextTerm.bytes.size() + value.bytes.size() / 64;
    }
    if (!matchAt(m_latin1Source, m_position, terminatorPattern).hasMatch()) {
        skipToExpressionEnd(endsAtNewline);
        value = {};
    }
    if (value.kind == SourceKind::Unknown && value.bytes.isEmpty())
        value.bytes = m_source.sliced(startOffset, m_position - startOffset).trimmed();
    return value;
}

SourceValue SourceReader::parseTerm()
{
    static const QRegularExpression numberPattern(R"((-?\d[\d_]*(?:\.\d+)?)[lLn]?(?![\w.]))");
    static const QRegularExpression listStartPattern(R"(new\s+\w+(?:\[\])+\s*\{|\[\](?:string|any|interface\{\})\{)");
    static const QRegularExpression conversionPattern(R"(\s*\.(?:getBytes|encode|toString|toArray)\()");
    SourceValue value;
    if (const auto numberMatch = matchAt(m_latin1Source, m_position, numberPattern); numberMatch.hasMatch()) {
        m_position = numberMatch.capturedEnd();
        value = {SourceKind::Number, numberMatch.captured(1).remove(u'_').toLatin1()};
    } else if (const std::optional<SourceValue> stringValue = parseStringLiteral()) {
        value = *stringValue;
    } else if (const auto listStartMatch = matchAt(m_latin1Source, m_position, listStartPattern);
               listStartMatch.hasMatch()) {
        m_position = listStartMatch.capturedEnd();
        value = {SourceKind::List, {}, parseItems('}')};
    } else if (!getRemainingText().startsWith("[]byte(") && acceptText("[")) {
        value = {SourceKind::List, {}, parseItems(']')};
    } else if (acceptText("{")) {
        value = {SourceKind::Object, {}, parseItems('}')};
        if (std::ranges::all_of(value.items, &QByteArray::isEmpty, &SourceValue::name))
            value.kind = SourceKind::List; // A Java array initializer.
    } else if (acceptText("(")) {
        const QList<SourceValue> innerValues = parseItems(')');
        value = innerValues.size() == 1 ? innerValues.first() : SourceValue{SourceKind::List, {}, innerValues};
    } else {
        value = parseVariableOrCall();
    }
    for (auto conversionMatch = matchAt(m_latin1Source, m_position, conversionPattern); conversionMatch.hasMatch();
         conversionMatch = matchAt(m_latin1Source, m_position, conversionPattern)) {
        m_position = conversionMatch.capturedEnd();
        if (parseItems(')').value(0).bytes.contains("8859") && value.kind == SourceKind::Text)
            value.bytes = QString::fromUtf8(value.bytes).toLatin1();
    }
    return value;
}

SourceValue SourceReader::parseVariableOrCall()
{
    static const QRegularExpression pathPattern(
        R"((?:new\s+)?((?:\[\](?=byte))?[A-Za-z_$][\w$]*(?:\.(?!(?:getBytes|encode|toArray)\(|toString\(\))(?:<\w+>)?[A-Za-z_$][\w$]*)*)(?:<[\w<>, ]*>(?=\())?)");
    static const QRegularExpression selfPrefixPattern(R"(^(?:this|self|cls)\.)");
    const QRegularExpressionMatch match = matchAt(m_latin1Source, m_position, pathPattern);
    if (!match.hasMatch())
        return {};
    m_position = match.capturedEnd();
    if (acceptText("(")) {
        SourceValue value = evaluateConversion(match.captured(1), parseItems(')'));
        if (value.kind == SourceKind::Unknown && value.bytes.isEmpty())
            value.bytes = m_source.sliced(match.capturedStart(), m_position - match.capturedStart());
        return value;
    }
    if (match.captured(1) == u"nil" && m_isGo)
        return {SourceKind::List};
    return resolveVariable(match.captured(1).remove(selfPrefixPattern).toLatin1(), match.capturedStart());
}

std::optional<SourceValue> SourceReader::parseStringLiteral()
{
    static const QRegularExpression literalStartPattern(R"(([rbfuRBFU]{0,2})("{3}|'{3}|["'`]))");
    const QRegularExpressionMatch match = matchAt(m_latin1Source, m_position, literalStartPattern);
    if (!match.hasMatch())
        return {};
    m_position = match.capturedEnd();
    const QString prefix = match.captured(1).toLower();
    const QByteArray quote = match.captured(2).toLatin1();
    const bool isRaw = prefix.contains(u'r') || (quote == "`" && m_isGo);
    const bool isFormatString = prefix.contains(u'f');
    const QByteArrayView interpolationStart = isFormatString ? "{" : quote == "`" && !m_isGo ? "${" : "";

    QByteArray bytes;
    while (!acceptText(quote)) {
        if (getRemainingText().isEmpty() || --m_byteBudget < 0)
            return SourceValue();
        if (isFormatString && (acceptText("{{") || acceptText("}}"))) {
            bytes += m_source.at(m_position - 1);
        } else if (!interpolationStart.isEmpty() && acceptText(interpolationStart)) {
            bytes += parseItems('}').value(0).toArgument();
        } else if (!isRaw && getRemainingText().size() > 1 && acceptText("\\")) {
            bytes += parseEscape(m_isGo || prefix.contains(u'b'));
        } else {
            bytes += m_source.at(m_position++);
        }
    }
    return SourceValue{SourceKind::Text,
                       quote == R"(""")" && m_isJava && prefix.isEmpty() ? decodeJavaTextBlock(bytes) : bytes};
}

/// Decodes the escape sequence after a backslash. An octal or \x escape denotes a byte if `isByteString` is true, and a
/// character otherwise.
QByteArray SourceReader::parseEscape(bool isByteString)
{
    static const QRegularExpression numericEscapePattern(
        R"(([0-7]{1,3})|x([[:xdigit:]]{2})|u([[:xdigit:]]{4})(?:\\u([dD][c-fC-F][[:xdigit:]]{2}))?)");
    if (const auto match = matchAt(m_latin1Source, m_position, numericEscapePattern); match.hasMatch()) {
        m_position = match.capturedEnd();
        const bool isOctal = match.capturedLength(1) > 0;
        const ushort codeUnit =
            (match.captured(1) + match.captured(2) + match.captured(3)).toUShort(nullptr, isOctal ? 8 : 16);
        if (isByteString && match.capturedLength(3) == 0)
            return {1, char(codeUnit)};
        QString text(1, QChar(codeUnit));
        if (match.capturedLength(4) > 0)
            text += QChar(match.captured(4).toUShort(nullptr, 16));
        return text.toUtf8();
    }
    const char letter = m_source.at(m_position++);
    if (const qsizetype escapeIndex = QByteArrayView("nrtbafv").indexOf(letter); escapeIndex >= 0)
        return {1, "\n\r\t\b\a\f\v"[escapeIndex]};
    return letter == '\n'                  ? QByteArray()
           : ascii::isAlphanumeric(letter) ? QByteArray("\\") + letter
                                           : QByteArray(1, letter);
}

QList<SourceValue> SourceReader::parseItems(char closingBracket)
{
    static const QRegularExpression labelPattern(R"((["']?)(\w+)\1\s*(?::(?!:)|=(?![=>])))");
    QList<SourceValue> values;
    for (skipWhitespace(); !getRemainingText().isEmpty() && !QByteArrayView(")]};").contains(getRemainingText().front())
                           && --m_byteBudget > 0;
         skipWhitespace()) {
        const QRegularExpressionMatch labelMatch = matchAt(m_latin1Source, m_position, labelPattern);
        m_position += labelMatch.capturedLength();
        const bool isSpread = acceptText("*") || acceptText("...");
        SourceValue value = parseExpression(false);
        if (value.kind == SourceKind::Unknown && m_isGo && value.bytes.endsWith("..."))
            value = resolveVariable(value.bytes.chopped(3), m_position);
        value.name = labelMatch.captured(2).toLatin1();
        values += isSpread && value.kind == SourceKind::List ? value.items : QList{value};
        if (!acceptText(","))
            break;
    }
    acceptText({&closingBracket, 1});
    return values;
}

} // namespace lockscope
