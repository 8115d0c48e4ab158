#include "core/script/lua/Lexer.h"

#include "core/base/Ascii.h"

namespace lockscope::lua {
namespace {

bool isIdentifierByte(char byte)
{
    return ascii::isAlphanumeric(byte) || byte == '_';
}

bool isLineEnd(char byte)
{
    return byte == '\n' || byte == '\r';
}

} // namespace

QList<Comment> extractComments(QByteArrayView script)
{
    QList<Comment> comments;
    Lexer lexer(script, &comments);
    qsizetype commentIndex = 0;
    for (Token token = lexer.readToken(); token.kind != Token::Kind::End; token = lexer.readToken()) {
        for (; commentIndex < comments.size(); ++commentIndex) {
            if (comments[commentIndex].targetLine == 0)
                comments[commentIndex].targetLine = token.line;
        }
    }
    return comments;
}

Lexer::Lexer(QByteArrayView script, QList<Comment>* comments)
    : m_script(script)
    , m_position(getShebangLength(script))
    , m_comments(comments)
{
}

const QByteArrayList& Lexer::getKeywords()
{
    static const QByteArrayList keywords =
        QByteArray("and break do else elseif end false for function if in local nil not or repeat return then true "
                   "until while")
            .split(' ');
    return keywords;
}

Token Lexer::readToken()
{
    skipWhitespaceAndComments();
    Token token{.span = {m_position}, .line = m_line};
    token.kind = readTokenText(token.text);
    token.span.end = m_position;
    m_lastTokenLine = m_line;
    return token;
}

char Lexer::peekByte(qsizetype offset) const
{
    return m_position + offset < m_script.size() ? m_script[m_position + offset] : '\0';
}

/// Returns each of Lua's four line endings (LF, CR, CRLF, LFCR) as one line feed.
char Lexer::consumeByte()
{
    const char byte = m_script[m_position++];
    if (!isLineEnd(byte))
        return byte;
    if (isLineEnd(peekByte()) && peekByte() != byte)
        ++m_position;
    ++m_line;
    return '\n';
}

void Lexer::skipWhitespaceAndComments()
{
    while (!isAtEnd()) {
        if (QByteArrayView(" \t\n\r\v\f").contains(peekByte())) {
            consumeByte();
        } else if (peekByte() == '-' && peekByte(1) == '-') {
            m_position += 2;
            Comment comment{.targetLine = m_line == m_lastTokenLine ? m_line : 0, .isInHeader = m_lastTokenLine == 0};
            if (const auto level = peekLongBracketLevel()) {
                readLongString(*level, comment.text);
            } else {
                while (!isAtEnd() && !isLineEnd(peekByte()))
                    comment.text += consumeByte();
            }
            if (m_comments)
                m_comments->append(comment);
        } else {
            return;
        }
    }
}

Token::Kind Lexer::readTokenText(QByteArray& text)
{
    if (isAtEnd())
        return Token::Kind::End;
    if (ascii::isDigit(peekByte()) || (peekByte() == '.' && ascii::isDigit(peekByte(1)))) {
        while (ascii::isDigit(peekByte()) || peekByte() == '.')
            text += consumeByte();
        if ((peekByte() == 'e' || peekByte() == 'E') && (peekByte(1) == '+' || peekByte(1) == '-')) {
            text += consumeByte();
            text += consumeByte();
        }
        while (isIdentifierByte(peekByte()))
            text += consumeByte();
        return Token::Kind::Number;
    }
    if (isIdentifierByte(peekByte())) {
        while (isIdentifierByte(peekByte()))
            text += consumeByte();
        return getKeywords().contains(text) ? Token::Kind::Symbol : Token::Kind::Name;
    }
    if (peekByte() == '"' || peekByte() == '\'')
        return readQuotedString(text) ? Token::Kind::String : Token::Kind::Invalid;
    if (const auto level = peekLongBracketLevel())
        return readLongString(*level, text) ? Token::Kind::String : Token::Kind::Invalid;

    text += consumeByte();
    if (peekByte() == '=' && QByteArrayView("=~<>").contains(text.front()))
        text += consumeByte();
    while (peekByte() == '.' && (text == "." || text == ".."))
        text += consumeByte();
    return Token::Kind::Symbol;
}

/// Returns the number of equals signs in the `[==[` at the current position, or nullopt if no long bracket opens there.
std::optional<qsizetype> Lexer::peekLongBracketLevel() const
{
    if (peekByte() != '[')
        return std::nullopt;
    qsizetype level = 0;
    while (peekByte(level + 1) == '=')
        ++level;
    return peekByte(level + 1) == '[' ? std::optional(level) : std::nullopt;
}

bool Lexer::readLongString(qsizetype level, QByteArray& text)
{
    m_position += level + 2;
    if (isLineEnd(peekByte()))
        consumeByte();
    const qsizetype end = m_script.indexOf(QByteArray(']' + QByteArray(level, '=') + ']'), m_position);
    while (m_position < (end < 0 ? m_script.size() : end))
        text += consumeByte();
    if (end >= 0)
        m_position += level + 2;
    return end >= 0;
}

bool Lexer::readQuotedString(QByteArray& text)
{
    const char quote = consumeByte();
    while (!isAtEnd() && !isLineEnd(peekByte())) {
        const char byte = consumeByte();
        if (byte == quote)
            return true;
        if (byte != '\\' || isAtEnd()) {
            text += byte;
        } else if (ascii::isDigit(peekByte())) {
            int byteValue = 0;
            for (int digitCount = 0; digitCount < 3 && ascii::isDigit(peekByte()); ++digitCount)
                byteValue = byteValue * 10 + consumeByte() - '0';
            text += char(byteValue);
        } else {
            const char letter = consumeByte();
            const qsizetype escapeIndex = QByteArrayView("abfnrtv").indexOf(letter);
            text += escapeIndex < 0 ? letter : "\a\b\f\n\r\t\v"[escapeIndex];
        }
    }
    return false;
}

} // namespace lockscope::lua
