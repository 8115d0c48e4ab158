#include "core/locks/inspect/discovery/KeyFamily.h"

#include "core/base/Ascii.h"
#include "core/keys/Serialised.h"

#include <algorithm>
#include <utility>

namespace lockscope {
namespace {

constexpr qsizetype maxRareKeyCount = 1000;
constexpr qsizetype maxRootCount = 10'000;

} // namespace

QByteArrayView getKeyFamily(QByteArrayView key)
{
    if (key.startsWith(jdkStringHeader))
        key = key.sliced(std::min(key.size(), jdkStringHeader.size() + 2));
    // The first segment may contain digits, as in "v2:". In a later segment, a digit indicates an id.
    if (const qsizetype firstColon = key.indexOf(':'); firstColon >= 0) {
        const qsizetype secondColon = key.indexOf(':', firstColon + 1);
        const bool hasSecondSegment =
            secondColon >= 0 && std::ranges::none_of(key.first(secondColon).sliced(firstColon), ascii::isDigit);
        return key.first((hasSecondSegment ? secondColon : firstColon) + 1);
    }
    const auto* const stemEnd = std::ranges::find_if_not(
        key, [](char byte) { return ascii::isLower(byte) || ascii::isUpper(byte) || byte < 0; });
    if (stemEnd == key.end())
        return key;
    return key.first(ascii::isDigit(*stemEnd) ? 0 : stemEnd - key.begin() + 1);
}

KeyFamilyCounter::KeyFamilyCounter(qsizetype unconditionalCount)
    : m_unconditionalCount(unconditionalCount)
{
}

void KeyFamilyCounter::addKey(const QByteArray& key, char tag, qsizetype weight)
{
    m_totalWeight += weight;
    if (m_totalWeight <= m_unconditionalCount)
        m_allKeys += key;
    m_isSaturated |= m_roots.size() > maxRootCount;
    if (m_isSaturated)
        return;
    const QByteArray name = tag + getKeyFamily(key).toByteArray();
    Root& root = m_roots[name.contains(':') ? name.first(name.indexOf(':')) : name];
    if (root.isCommon)
        return;
    Family& family = root.families[name];
    if (family.keys.contains(key)) // SCAN may return a key twice.
        return;
    family.weight += weight;
    if (family.isCommon())
        family.keys.clear();
    else
        family.keys += key;
    if (root.families.size() > maxFamilySize)
        root = {.isCommon = true};
}

QByteArrayList KeyFamilyCounter::takeSelection()
{
    QByteArrayList allKeys = std::exchange(m_allKeys, {});
    if (std::exchange(m_totalWeight, 0) <= m_unconditionalCount && !m_hasExcludedKeys) {
        m_roots.clear();
        return allKeys;
    }
    QByteArrayList rareKeys;
    for (Root& root : m_roots) {
        for (const Family& family : std::as_const(root.families))
            rareKeys += family.keys;
        root.families.removeIf([](QHash<QByteArray, Family>::iterator family) { return !family->isCommon(); });
    }
    m_roots.removeIf(
        [](QHash<QByteArray, Root>::iterator root) { return !root->isCommon && root->families.isEmpty(); });
    m_isSaturated |= rareKeys.size() > maxRareKeyCount;
    m_hasExcludedKeys |= m_isSaturated || !m_roots.isEmpty();
    return m_isSaturated ? QByteArrayList() : rareKeys;
}

} // namespace lockscope
