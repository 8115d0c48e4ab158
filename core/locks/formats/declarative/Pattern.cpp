#include "core/locks/formats/declarative/Pattern.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Glob.h"
#include "core/locks/formats/declarative/TokenMatchers.h"

#include <QRegularExpression>
#include <QVarLengthArray>
#include <QtEndian>

#include <ranges>

namespace lockscope {
namespace {

constexpr size_t maxPlaceholders = 8;

const TokenMatcher* findTokenMatcher(const QString& name)
{
    const auto it =
        std::ranges::find_if(getTokenMatchers(), [&](const TokenMatcher& matcher) { return name == matcher.name; });
    return it == getTokenMatchers().end() ? nullptr : &*it;
}

} // namespace

/// Backtracks over the ways to divide a text among the segments. It memoises failed offsets to avoid exponential time.
class Pattern::Matcher {
public:
    Matcher(const Pattern& pattern, QByteArrayView text, qsizetype maxCount, QList<Captures>* captureSets)
        : m_segments(pattern.m_segments)
        , m_text(text)
        , m_remainingMatches(maxCount)
        , m_captureSets(captureSets)
    {
    }

    bool matchFrom(size_t index, qsizetype offset)
    {
        const Segment& segment = m_segments[index];
        if (index + 1 == m_segments.size()) {
            const qsizetype end = m_text.size() - segment.literalSuffix.size();
            return end >= offset && matchSegment(index, offset, end) && recordMatch();
        }
        const qsizetype memoIndex = qsizetype(index) * (m_text.size() + 1) + offset;
        if (memoIndex < m_hasFailed.size() && m_hasFailed[memoIndex])
            return false;

        bool isMatch = false;
        for (qsizetype end = offset + segment.size; end <= m_text.size() && m_remainingMatches > 0; ++end) {
            if (segment.size == 0)
                end = m_text.indexOf(segment.literalSuffix, end);
            if (end < 0)
                break;
            if (m_text.sliced(end).startsWith(segment.literalSuffix) && matchSegment(index, offset, end))
                isMatch |= matchFrom(index + 1, end + segment.literalSuffix.size());
            if (segment.size > 0)
                break;
        }
        if (!isMatch && index > 0) {
            m_hasFailed.resize(std::max(m_hasFailed.size(), memoIndex + 1), false);
            m_hasFailed[memoIndex] = true;
        }
        return isMatch;
    }

private:
    bool matchSegment(size_t index, qsizetype offset, qsizetype end)
    {
        const Segment& segment = m_segments[index];
        const QByteArrayView segmentText = m_segmentTexts.at(index) = m_text.sliced(offset, end - offset);
        return !segment.matcher
               || (!segmentText.isEmpty() && (segment.size == 0 || segmentText.size() == segment.size)
                   && segment.matcher->matches(segmentText));
    }

    bool recordMatch()
    {
        --m_remainingMatches;
        if (m_captureSets) {
            Captures& captures = m_captureSets->emplaceBack();
            for (size_t i = 0; i < m_segments.size(); ++i) {
                if (!m_segments[i].name.isEmpty())
                    captures.insert(m_segments[i].name, m_segmentTexts.at(i).toByteArray());
            }
        }
        return true;
    }

    const std::vector<Segment>& m_segments;
    QByteArrayView m_text;
    qsizetype m_remainingMatches;
    QList<Captures>* m_captureSets;
    std::array<QByteArrayView, maxPlaceholders> m_segmentTexts;
    QVarLengthArray<bool, 256> m_hasFailed;
};

Result<Pattern> Pattern::parse(const QString& text)
{
    static const QRegularExpression nextToken(R"(\\[*<]|\*|<[^<>]*>|<|(?:\\[^*<]|\\\z|[^*<\\])+)",
                                              QRegularExpression::DotMatchesEverythingOption);
    Pattern pattern;
    pattern.m_text = text;
    for (const QRegularExpressionMatch& match : nextToken.globalMatch(text)) {
        const QString token = match.captured();
        QByteArray& literal =
            pattern.m_segments.empty() ? pattern.m_literalPrefix : pattern.m_segments.back().literalSuffix;
        if (token == "<")
            return fail(Tr::tr("A < is not closed. For a literal <, write \\<."));
        if (token == "*") {
            pattern.m_segments.emplace_back();
        } else if (token.startsWith(u'<')) {
            const Result<Segment> segment = parsePlaceholder(token.sliced(1).chopped(1).toUtf8());
            if (!segment)
                return fail(segment.error());
            pattern.m_segments.push_back(*segment);
        } else {
            literal += token == "\\*" || token == "\\<" ? token.last(1).toUtf8() : fromDisplayText(token);
        }
    }
    if (pattern.m_segments.size() > maxPlaceholders)
        return fail(Tr::tr("A pattern has at most %1 parts.").arg(maxPlaceholders));
    return pattern;
}

Result<Pattern::Segment> Pattern::parsePlaceholder(const QByteArray& placeholder)
{
    static const QRegularExpression syntax(R"(\A\s*(?:(\w+)\s*=\s*)?(\*|[\w-]+)(?::([1-9]\d{0,3}))?\s*\z)");
    const QRegularExpressionMatch match = syntax.match(QString::fromUtf8(placeholder).toLower());
    const TokenMatcher* matcher = findTokenMatcher(match.captured(2));
    const bool isBare = !match.hasCaptured(1) && !match.hasCaptured(3);
    if (matcher)
        return Segment{match.captured(1).toUtf8(), matcher,
                       matcher->size > 0 ? matcher->size : match.captured(3).toInt(), true};
    if (match.captured(2) == "*" && !match.hasCaptured(3))
        return Segment{.name = match.captured(1).toUtf8(), .isMatcherExplicit = true};
    if (match.hasMatch() && isBare)
        return Segment{match.captured(2).toUtf8()};

    const auto matcherNames =
        getTokenMatchers() | std::views::transform(&TokenMatcher::name) | std::ranges::to<QStringList>();
    return fail(
        Tr::tr("<%1> is not valid. The shapes are: %2.").arg(toDisplayText(placeholder), matcherNames.join(", ")));
}

QString Pattern::escape(QByteArrayView bytes)
{
    return toDisplayText(bytes).replace(u'*', "\\*").replace(u'<', "\\<");
}

bool Pattern::matches(QByteArrayView text) const
{
    if (m_segments.empty())
        return text == m_literalPrefix;
    // The first and last bytes reject nearly every text.
    const QByteArray& end = m_segments.back().literalSuffix;
    if (text.size() < m_literalPrefix.size() + end.size()
        || (!m_literalPrefix.isEmpty() && text.front() != m_literalPrefix.front())
        || (!end.isEmpty() && text.back() != end.back()))
        return false;
    return text.startsWith(m_literalPrefix) && text.endsWith(end)
           && (m_segments.size() == 1 || text.size() <= maxTextSize)
           && Matcher(*this, text, 1, nullptr).matchFrom(0, m_literalPrefix.size());
}

QList<Pattern::Captures> Pattern::extractCaptures(QByteArrayView text, qsizetype maxCount) const
{
    QList<Captures> captureSets;
    if (!matches(text))
        return captureSets;
    if (m_segments.empty())
        return {Captures()};
    Matcher(*this, text, maxCount, &captureSets).matchFrom(0, m_literalPrefix.size());
    return captureSets;
}

std::optional<QByteArray> Pattern::expandTemplate(const Captures& captures) const
{
    QByteArray text = m_literalPrefix;
    for (const Segment& segment : m_segments) {
        if (!captures.contains(segment.name))
            return std::nullopt;
        text += captures.value(segment.name) + segment.literalSuffix;
    }
    return text;
}

QByteArrayList Pattern::getCaptureNames() const
{
    return m_segments | std::views::transform(&Segment::name) | std::ranges::to<QByteArrayList>();
}

bool Pattern::hasExplicitMatcher(const QByteArray& name) const
{
    return std::ranges::any_of(
        m_segments, [&](const Segment& segment) { return segment.name == name && segment.isMatcherExplicit; });
}

QByteArray Pattern::getLongestLiteral() const
{
    QByteArray longestLiteral = m_literalPrefix;
    for (const Segment& segment : m_segments)
        longestLiteral = segment.literalSuffix.size() > longestLiteral.size() ? segment.literalSuffix : longestLiteral;
    return longestLiteral;
}

bool Pattern::matchesAnything() const
{
    return getLongestLiteral().isEmpty() && !m_segments.empty()
           && std::ranges::none_of(m_segments, std::identity(), &Segment::matcher);
}

QByteArray Pattern::toGlob() const
{
    QByteArray glob = escapeGlob(m_literalPrefix);
    for (const Segment& segment : m_segments)
        glob += '*' + escapeGlob(segment.literalSuffix);
    return glob;
}

const Pattern* findMatchingPattern(const Patterns& patterns, QByteArrayView text)
{
    const auto it = std::ranges::find_if(patterns, [text](const Pattern& pattern) { return pattern.matches(text); });
    return it == patterns.end() ? nullptr : &*it;
}

void PatternFilter::addPattern(const Pattern& pattern)
{
    const QByteArray literal = pattern.getLongestLiteral();
    if (literal.size() < gramSize)
        m_unindexedPatterns += pattern;
    else // Use the middle of the literal, because its ends are often words that many keys share.
        m_grams.set(hashGram(literal.constData() + (literal.size() - gramSize + 1) / 2));
}

bool PatternFilter::mayMatch(QByteArrayView text) const
{
    for (qsizetype offset = 0; offset + gramSize <= text.size(); ++offset) {
        if (m_grams[hashGram(text.data() + offset)])
            return true;
    }
    return findMatchingPattern(m_unindexedPatterns, text) != nullptr;
}

size_t PatternFilter::hashGram(const char* gram)
{
    return qFromUnaligned<quint32>(gram) * 0x9e3779b1U >> (32 - hashBits);
}

} // namespace lockscope
