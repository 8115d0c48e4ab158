#include "core/script/lua/Confusable.h"

#include "core/script/lua/Lexer.h"

namespace lockscope::lua {
namespace {

constexpr qsizetype maxCharacterBytes = 3; ///< The maximum UTF-8 length of a character that has an ASCII equivalent.

QChar decodeCharacterAt(const QByteArray& script, qsizetype position)
{
    return QString::fromUtf8(script.mid(position, maxCharacterBytes)).at(0);
}

qsizetype getUtf8Length(QChar character)
{
    return QString(character).toUtf8().size();
}

/// Returns nullopt for a character without an ASCII equivalent, such as é, and an empty array for an invisible
/// character.
std::optional<QByteArray> findAsciiEquivalent(QChar character)
{
    static const QList<std::pair<QStringView, QByteArray>> punctuation{
        {u"“”„", "\""}, {u"‘’‚", "'"}, {u"–−", "-"}, {u"—", "--"}, {u"。", "."}, {u"、", ","},
        {u"【", "["},   {u"】", "]"},  {u"≠", "~="}, {u"≤", "<="}, {u"≥", ">="}, {u"×", "*"}};
    for (const auto& [characters, asciiText] : punctuation) {
        if (characters.contains(character))
            return asciiText;
    }
    if (character.category() == QChar::Other_Format)
        return QByteArray();
    const QString normalized = QString(character).normalized(QString::NormalizationForm_KC);
    const QByteArray asciiText = normalized.toUtf8();
    return asciiText.size() == normalized.size() ? std::optional(asciiText) : std::nullopt;
}

/// Appends the remainder of a string that a confusable quote opened to `correctedScript`, and replaces its closing
/// quote too. Returns the offset after the string.
qsizetype copyStringLiteral(const QByteArray& script, qsizetype position, const QByteArray& quote,
                            QByteArray& correctedScript)
{
    for (; position < script.size() && script[position] != '\n'; ++position) {
        const bool isCharacterStart = uchar(script[position]) < 0x80 || uchar(script[position]) >= 0xc0;
        if (const QChar character = decodeCharacterAt(script, position);
            isCharacterStart && findAsciiEquivalent(character) == quote) {
            correctedScript += quote;
            return position + getUtf8Length(character);
        }
        correctedScript += script[position];
    }
    return position;
}

} // namespace

std::optional<Confusable> findFirstConfusable(const QByteArray& script)
{
    std::optional<Confusable> firstConfusable;
    QByteArray correctedScript;
    qsizetype copiedLength = 0;
    Lexer lexer(script);
    for (Token token = lexer.readToken(); token.kind != Token::Kind::End; token = lexer.readToken()) {
        if (token.kind != Token::Kind::Symbol || uchar(token.text.front()) < 0xc0)
            continue;
        const qsizetype begin = copiedLength + token.span.begin;
        const QChar character = decodeCharacterAt(script, begin);
        const std::optional<QByteArray> asciiText = findAsciiEquivalent(character);
        if (!asciiText)
            continue;
        const qsizetype end = begin + getUtf8Length(character);
        if (!firstConfusable)
            firstConfusable = {{begin, end}, token.line, character, *asciiText};
        correctedScript += script.sliced(copiedLength, begin - copiedLength) + *asciiText;
        copiedLength =
            *asciiText == "'" || *asciiText == "\"" ? copyStringLiteral(script, end, *asciiText, correctedScript) : end;
        lexer = Lexer(QByteArrayView(script).sliced(copiedLength));
    }
    if (firstConfusable)
        firstConfusable->correctedScript = correctedScript + script.sliced(copiedLength);
    return firstConfusable;
}

} // namespace lockscope::lua
