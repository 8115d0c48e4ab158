#include "core/locks/inspect/discovery/Prefixes.h"

#include "core/base/Ascii.h"
#include "core/locks/formats/Formats.h"

#include <algorithm>

namespace lockscope {
namespace {

constexpr qsizetype maxPrefixes = 16;

bool isSeparator(char byte)
{
    return std::string_view(":/#|").find(byte) != std::string_view::npos;
}

} // namespace

QByteArray getGroupPrefix(const QByteArray& key)
{
    if (const QByteArray secret = extractSecret(key); !secret.isEmpty() && !key.startsWith(secret))
        return key.first(key.lastIndexOf(secret));

    // The prefix ends before the first segment that contains a digit, which is an id, or else before the last segment.
    const auto firstSeparator = std::ranges::find_if(key, isSeparator);
    const auto idStart = std::find_if(firstSeparator, key.end(), ascii::isDigit);
    const auto end = std::find_if(std::make_reverse_iterator(idStart), key.rend(), isSeparator).base();
    if (end != key.begin())
        return key.first(end - key.begin());

    const qsizetype stemSize = std::ranges::find_if(key, ascii::isDigit) - key.begin();
    return stemSize > 0 ? key.first(stemSize) : key;
}

QByteArray getTrackingPrefix(const QByteArray& key)
{
    QByteArray groupPrefix = getGroupPrefix(key);
    for (qsizetype i = 0; i < groupPrefix.size(); ++i) {
        if (isSeparator(groupPrefix.at(i)) && nameSuggestsLock(QByteArrayView(groupPrefix).first(i + 1), {}))
            return groupPrefix.first(i + 1);
    }
    return groupPrefix;
}

QByteArray getLiteralPrefix(const QByteArray& glob)
{
    const std::string_view text(glob.constData(), glob.size());
    return glob.first(qsizetype(std::min(text.find_first_of("*?[\\"), text.size())));
}

void addPrefix(QByteArrayList& prefixes, const QByteArray& prefix)
{
    if (prefix.isEmpty()
        || std::ranges::any_of(prefixes, [&](const QByteArray& existing) { return prefix.startsWith(existing); }))
        return;
    prefixes.removeIf([&](const QByteArray& existing) { return existing.startsWith(prefix); });
    if (prefixes.size() < maxPrefixes)
        prefixes.append(prefix);
}

} // namespace lockscope
