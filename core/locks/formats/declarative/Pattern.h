#pragma once

#include "core/base/Result.h"

#include <QByteArrayList>
#include <QMap>

#include <bitset>
#include <vector>

namespace lockscope {

struct TokenMatcher;

/// The pattern syntax of format files for keys and values. `*` matches any text, `<uuid>` and `<hex:32>` are token
/// matchers, and `<queue>` and `<since=time>` are named captures. A pattern whose placeholders are all named is also a
/// template.
class Pattern {
public:
    using Captures = QMap<QByteArray, QByteArray>;

    /// A longer text can match only a pattern with at most one placeholder.
    static constexpr qsizetype maxTextSize = 4096;

    static Result<Pattern> parse(const QString& text);
    /// Returns the pattern that matches exactly `bytes`.
    static QString escape(QByteArrayView bytes);

    const QString& text() const { return m_text; }
    bool matches(QByteArrayView text) const;
    /// Returns the captures for each way in which `text` matches, up to `maxCount`, the shortest captures first.
    QList<Captures> extractCaptures(QByteArrayView text, qsizetype maxCount = 1) const;
    /// Returns nullopt if a placeholder is unnamed, or its name is not in `captures`.
    std::optional<QByteArray> expandTemplate(const Captures& captures) const;

    QByteArrayList getCaptureNames() const;
    /// Whether the capture `name` specifies a token matcher or `=*`. A capture with neither may be a misspelt matcher
    /// name.
    bool hasExplicitMatcher(const QByteArray& name) const;
    /// Returns the longest literal that every matching text contains.
    QByteArray getLongestLiteral() const;
    /// Whether the pattern has no literal and no token matcher, like `*`.
    bool matchesAnything() const;
    /// Returns a Redis glob that matches a superset of this pattern.
    QByteArray toGlob() const;

private:
    /// A placeholder and the literal that follows it.
    struct Segment {
        QByteArray name;
        const TokenMatcher* matcher = nullptr; ///< Null matches any text, including empty text.
        qsizetype size = 0;                    ///< 0 for a variable size.
        bool isMatcherExplicit = false;
        QByteArray literalSuffix;
    };
    class Matcher;

    static Result<Segment> parsePlaceholder(const QByteArray& placeholder);

    QString m_text;
    QByteArray m_literalPrefix;
    std::vector<Segment> m_segments;
};

using Patterns = QList<Pattern>;

/// Returns the first of `patterns` that matches `text`, or null.
const Pattern* findMatchingPattern(const Patterns& patterns, QByteArrayView text);

/// Rejects most names that match none of many patterns, in one pass over the name. Every key of a database is checked.
class PatternFilter {
public:
    void addPattern(const Pattern& pattern);
    bool mayMatch(QByteArrayView text) const;

private:
    static constexpr qsizetype gramSize = 4;
    static constexpr int hashBits = 16;

    static size_t hashGram(const char* gram);

    std::bitset<1 << hashBits> m_grams;
    Patterns m_unindexedPatterns; ///< The patterns whose longest literal is shorter than `gramSize`.
};

} // namespace lockscope
