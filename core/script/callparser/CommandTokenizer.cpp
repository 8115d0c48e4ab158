#include "core/script/callparser/CommandTokenizer.h"

#include "core/base/Ascii.h"
#include "core/base/Bytes.h"
#include "core/base/Tr.h"

#include <QRegularExpression>

#include <cctype>

namespace lockscope {
namespace {

char consumeByte(QByteArrayView& text)
{
    const char byte = text.front();
    text = text.sliced(1);
    return byte;
}

bool consumePrefix(QByteArrayView& text, QByteArrayView prefix)
{
    if (!text.startsWith(prefix))
        return false;
    text = text.sliced(prefix.size());
    return true;
}

bool startsWithAny(QByteArrayView text, QByteArrayView bytes)
{
    return !text.isEmpty() && bytes.contains(text.front());
}

constexpr QByteArrayView whitespaceBytes = " \t\r\v\f";

bool startsWithHexEscape(QByteArrayView text)
{
    return text.size() >= 3 && text[0] == 'x' && ascii::isHexDigit(text[1]) && ascii::isHexDigit(text[2]);
}

/// Decodes the escape sequence that follows a backslash in a double-quoted string.
char consumeEscape(QByteArrayView& text)
{
    if (startsWithHexEscape(text))
        return QByteArray::fromHex(std::exchange(text, text.sliced(3)).sliced(1, 2).toByteArray()).front();
    const char letter = consumeByte(text);
    const qsizetype escapeIndex = QByteArrayView("nrtba").indexOf(letter);
    return escapeIndex < 0 ? letter : "\n\r\t\b\a"[escapeIndex];
}

std::unexpected<Error> createUnclosedQuoteError(QByteArrayView textFromQuote)
{
    return fail(Tr::tr("The quote that opens %1 is never closed.").arg(toDisplayText(textFromQuote, 24)));
}

/// `text` starts at the opening quote.
Result<QByteArray> consumeQuotedString(QByteArrayView& text, bool decodesEscapes)
{
    const QByteArrayView originalText = text;
    const char quote = consumeByte(text);
    QByteArray bytes;
    while (!text.isEmpty()) {
        const char byte = consumeByte(text);
        if (byte == quote)
            return bytes;
        if (byte == '\\' && !text.isEmpty() && (decodesEscapes || text.front() == quote))
            bytes += consumeEscape(text);
        else
            bytes += byte;
    }
    return createUnclosedQuoteError(originalText);
}

Result<QByteArray> consumePromptToken(QByteArrayView& text)
{
    QByteArray token;
    while (!text.isEmpty() && !startsWithAny(text, " \t\r\n\"'"))
        token += consumeByte(text);
    if (!startsWithAny(text, "\"'"))
        return token;

    const char quote = text.front();
    Result<QByteArray> quotedPart = consumeQuotedString(text, quote == '"');
    if (!quotedPart)
        return quotedPart;
    if (!text.isEmpty() && !std::isspace(uchar(text.front()))) {
        return fail(Tr::tr("A closing quote needs a space after it, but %1 follows. To put the quote itself in an "
                           "argument, write \\%2.")
                        .arg(toDisplayText(text, 16), QChar::fromLatin1(quote)));
    }
    return token + *quotedPart;
}

/// Whether `text` starts with a shell variable or a command substitution.
bool startsWithExpansion(QByteArrayView text)
{
    if (text.startsWith('`'))
        return true;
    return consumePrefix(text, "$") && !text.isEmpty()
           && (ascii::isAlphanumeric(text.front()) || startsWithAny(text, "_{(@*#?$!-"));
}

Result<void> consumeShellDoubleQuoted(QByteArrayView& text, ShellToken& token)
{
    const QByteArrayView originalText = text;
    consumeByte(text);
    while (!text.isEmpty()) {
        if (consumePrefix(text, "\""))
            return {};
        if (consumePrefix(text, "\\\n"))
            continue;
        token.hasExpansion |= startsWithExpansion(text);
        const char byte = consumeByte(text);
        token.bytes += byte == '\\' && startsWithAny(text, "$`\"\\") ? consumeByte(text) : byte;
    }
    return createUnclosedQuoteError(originalText);
}

/// Consumes one quoted string, escaped byte or literal byte from `text`, and appends it to `token`.
Result<void> consumeShellTokenPart(QByteArrayView& text, ShellToken& token)
{
    if (text.startsWith('"'))
        return consumeShellDoubleQuoted(text, token);
    if (text.startsWith("$'")) {
        consumeByte(text);
        return consumeQuotedString(text, true).transform([&](const QByteArray& bytes) { token.bytes += bytes; });
    }
    if (text.startsWith('\'')) {
        const qsizetype end = text.indexOf('\'', 1);
        if (end < 0)
            return createUnclosedQuoteError(text);
        token.bytes += text.sliced(1, end - 1);
        text = text.sliced(end + 1);
    } else if (!consumePrefix(text, "\\\n")) {
        token.hasExpansion |= startsWithExpansion(text);
        const char byte = consumeByte(text);
        token.bytes += byte == '\\' && !text.isEmpty() ? consumeByte(text) : byte;
    }
    return {};
}

} // namespace

QByteArray normalizePastedText(QByteArray text)
{
    static const QRegularExpression ansiEscapePattern(R"(\x1b\[[\d;]*[mK])");
    text = normalizeUtf8(text);
    text.replace(text.contains('\n') ? "\r\n" : "\r", "\n");
    return QString::fromLatin1(text).remove(ansiEscapePattern).toLatin1();
}

void skipLine(QByteArrayView& text)
{
    const qsizetype end = text.indexOf('\n');
    text = text.sliced(end < 0 ? text.size() : end + 1);
}

Result<QByteArrayList> tokenizePromptCommand(QByteArrayView& text)
{
    QByteArrayList tokens;
    while (!text.isEmpty() && !consumePrefix(text, "\n")) {
        if (startsWithAny(text, whitespaceBytes)) {
            consumeByte(text);
            continue;
        }
        const Result<QByteArray> token = consumePromptToken(text);
        if (!token)
            return fail(token.error());
        tokens.append(*token);
    }
    return tokens;
}

Result<QList<ShellToken>> tokenizeShellCommand(QByteArrayView& text)
{
    QList<ShellToken> tokens;
    while (!text.isEmpty() && !consumePrefix(text, "\n") && !consumePrefix(text, ";") && !consumePrefix(text, "&&")) {
        if (consumePrefix(text, " ") || consumePrefix(text, "\t") || consumePrefix(text, "\\\n"))
            continue;
        if (startsWithAny(text, "#|&<>") || text.startsWith("2>") || text.startsWith("1>")) {
            skipLine(text);
            break;
        }
        ShellToken& token = tokens.emplaceBack();
        while (!text.isEmpty() && !startsWithAny(text, " \t\n;|&<>")) {
            if (const Result<void> result = consumeShellTokenPart(text, token); !result)
                return fail(result.error());
        }
    }
    return tokens;
}

} // namespace lockscope
