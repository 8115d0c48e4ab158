#include "core/keys/Glob.h"

#include "core/base/Ascii.h"
#include "core/keys/Serialised.h"

#include <QByteArrayList>

#include <algorithm>

namespace lockscope {

namespace {

/// Matches `byte` against `[…]`, with `index` just past the opening bracket. As on the server, an unclosed class
/// extends to the end of `pattern`.
bool matchCharacterClass(QByteArrayView pattern, qsizetype& index, char byte)
{
    const bool isNegated = index < pattern.size() && pattern[index] == '^';
    bool isInClass = false;
    for (index += isNegated; index < pattern.size() && pattern[index] != ']'; ++index) {
        const qsizetype remainingSize = pattern.size() - index;
        if (pattern[index] == '\\' && remainingSize >= 2) {
            isInClass |= pattern[++index] == byte;
        } else if (remainingSize >= 3 && pattern[index + 1] == '-') {
            isInClass |= byte >= std::min(pattern[index], pattern[index + 2])
                         && byte <= std::max(pattern[index], pattern[index + 2]);
            index += 2;
        } else {
            isInClass |= pattern[index] == byte;
        }
    }
    index = std::min(index + 1, pattern.size());
    return isInClass != isNegated;
}

/// Matches `byte` against the single-byte element at `index`, and advances `index` past the element.
bool matchElement(QByteArrayView pattern, qsizetype& index, char byte)
{
    const char element = pattern[index++];
    if (element == '[')
        return matchCharacterClass(pattern, index, byte);
    if (element == '\\' && index < pattern.size())
        return pattern[index++] == byte;
    return element == '?' || element == byte;
}

} // namespace

bool matchesGlob(QByteArrayView pattern, QByteArrayView key)
{
    if (key.isEmpty())
        return pattern.isEmpty() || pattern == "*";

    // Backtracking to the last star is sufficient, so the cost is O(pattern length × key length).
    qsizetype index = 0;
    qsizetype indexAfterStar = -1;
    qsizetype starEnd = 0;
    for (qsizetype position = 0; position < key.size();) {
        if (index < pattern.size() && pattern[index] == '*') {
            indexAfterStar = ++index;
            starEnd = position;
            if (index == pattern.size())
                return true;
        } else if (index < pattern.size() && matchElement(pattern, index, key[position])) {
            ++position;
        } else if (indexAfterStar >= 0) {
            index = indexAfterStar;
            position = ++starEnd;
        } else {
            return false;
        }
    }
    return std::ranges::all_of(pattern.sliced(index), [](char byte) { return byte == '*'; });
}

QByteArray escapeGlob(QByteArrayView key)
{
    QByteArray pattern;
    for (const char byte : key) {
        if (QByteArrayView("*?[]\\").contains(byte))
            pattern += '\\';
        pattern += byte;
    }
    return pattern;
}

std::optional<QByteArray> parseLiteralGlob(QByteArrayView pattern)
{
    QByteArray key;
    for (qsizetype index = 0; index < pattern.size(); ++index) {
        if (QByteArrayView("*?[").contains(pattern[index]))
            return std::nullopt;
        if (pattern[index] == '\\' && index + 1 < pattern.size())
            ++index;
        key += pattern[index];
    }
    return key;
}

QByteArray inferKeyGlob(const QByteArray& key)
{
    // The wrapper contains a two-byte length, which differs between keys.
    if (const QByteArray name = unwrapKey(key); name != key)
        return jdkStringHeader.toByteArray() + "??" + inferKeyGlob(name);

    constexpr std::string_view separators = ":/#._-";
    const auto separator = std::ranges::find_if(separators, [&](char byte) { return key.contains(byte); });
    if (separator == separators.end())
        return escapeGlob(key);

    QByteArrayList parts = key.split(*separator);
    bool hasId = false;
    for (qsizetype i = 0; i < parts.size(); ++i) {
        const bool isId = i > 0 && (std::ranges::any_of(parts[i], ascii::isDigit) || (i == parts.size() - 1 && !hasId));
        parts[i] = isId ? "*" : escapeGlob(parts[i]);
        hasId |= isId;
    }
    return parts.join(*separator);
}

} // namespace lockscope
