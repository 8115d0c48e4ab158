#pragma once

#include <QByteArrayList>
#include <QString>

#include <optional>

namespace lockscope {

/// The statically known value of an expression in application source code.
struct SourceValue {
    enum class Kind {
        Text, ///< A string, with a placeholder for each unknown part.
        Number,
        Unknown, ///< `bytes` is the source text of the expression.
        List,
        Object,
        /// A client library's script object. `items[0]` is the script, and `items[1]`, if present, is numkeys.
        Script,
    };

    Kind kind = Kind::Unknown;
    QByteArray bytes;
    QList<SourceValue> items;
    QByteArray name; ///< The name of an object member or of a named argument. Otherwise empty.

    /// Returns `bytes` for a Text or a Number, and a placeholder for any other kind.
    QByteArray toArgument() const;
};

/// Parses literals, lists and constants in Java, Python, Go and JavaScript. Parsing starts at a given offset, so the
/// surrounding text need not be source code. No code is run, and an unsupported expression gives Kind::Unknown.
class SourceReader {
public:
    explicit SourceReader(const QByteArray& source);

    SourceValue parseValueAt(qsizetype position);
    /// `position` is the offset immediately after the opening parenthesis.
    QList<SourceValue> parseArgumentsAt(qsizetype position);
    /// Returns the value of the variable `name` at `position`, or an Unknown value if that is ambiguous.
    SourceValue resolveVariable(const QByteArray& name, qsizetype position);
    /// The source with its comments and string contents replaced by spaces.
    const QString& code() const { return m_code; }
    /// The offset at which the latest parseValueAt() or parseArgumentsAt() ended.
    qsizetype position() const { return m_position; }

private:
    static constexpr int maxDepth = 40;

    SourceValue parseExpression(bool endsAtNewline);
    SourceValue parseTerm();
    SourceValue parseVariableOrCall();
    std::optional<SourceValue> parseStringLiteral();
    QList<SourceValue> parseItems(char closingBracket);
    QByteArray parseEscape(bool isByteString);
    void skipWhitespace();
    void skipToExpressionEnd(bool endsAtNewline);
    bool acceptText(QByteArrayView text);
    QByteArrayView getRemainingText() const { return QByteArrayView(m_source).sliced(m_position); }

    QByteArray m_source;
    QString m_latin1Source; ///< m_source as Latin-1, for regular expressions.
    QString m_code;
    bool m_isGo;
    bool m_isJava;
    qsizetype m_position = 0;
    int m_depth = 0;
    /// The number of bytes that may still be scanned. It bounds the work for variables that refer to each other.
    qsizetype m_byteBudget;
};

} // namespace lockscope
