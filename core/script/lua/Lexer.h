#pragma once

#include "core/script/lua/Syntax.h"

namespace lockscope::lua {

struct Token {
    enum class Kind {
        End,
        Name,
        Number,
        String,
        Symbol, ///< A keyword, an operator or punctuation.
        Invalid,
    };

    Kind kind = Kind::End;
    QByteArray text; ///< The source text, or the decoded value for a string.
    SourceSpan span;
    int line = 1;

    bool isSymbol(QByteArrayView symbol) const { return kind == Kind::Symbol && text == symbol; }
};

struct Comment {
    QByteArray text;
    /// The line of the code that precedes the comment on its line, or else the line of the next token.
    int targetLine = 0;
    bool isInHeader = false; ///< Whether the comment precedes the first token.
};

QList<Comment> extractComments(QByteArrayView script);

/// Splits a Lua script into tokens, skipping comments and the shebang line.
class Lexer {
public:
    /// If `comments` is not null, each skipped comment is appended to it.
    explicit Lexer(QByteArrayView script, QList<Comment>* comments = nullptr);

    /// Returns the next token. At the end of the script, every call returns Kind::End.
    Token readToken();

    static const QByteArrayList& getKeywords();

private:
    char peekByte(qsizetype offset = 0) const;
    bool isAtEnd() const { return m_position >= m_script.size(); }
    char consumeByte();
    void skipWhitespaceAndComments();
    Token::Kind readTokenText(QByteArray& text);
    std::optional<qsizetype> peekLongBracketLevel() const;
    bool readLongString(qsizetype level, QByteArray& text);
    bool readQuotedString(QByteArray& text);

    QByteArrayView m_script;
    qsizetype m_position;
    QList<Comment>* m_comments;
    int m_line = 1;
    int m_lastTokenLine = 0; ///< The line on which the latest token ended.
};

} // namespace lockscope::lua
