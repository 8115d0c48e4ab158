#include "core/locks/formats/RecognitionContext.h"

#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"

namespace lockscope {

RecognitionContext::RecognitionContext(const LockSnapshot& snapshot)
    : name(unwrapKey(snapshot.mainKey.key))
    , value(unwrapValue(snapshot.mainKey.value))
    , hint(getNameHint(name))
    , isBareToken(snapshot.acceptsBareToken && hint == NameHint::None && lockscope::isBareToken(name, value))
    , m_snapshot(snapshot)
{
    for (const KeySnapshot& companion : snapshot.companions)
        m_companions.insert(companion.key, &companion);
    for (const QByteArray& key : snapshot.unknownCompanions)
        m_companions.insert(key, nullptr);
}

KeyReadResult RecognitionContext::getCompanion(const QByteArray& key, KeyType type) const
{
    const auto it = m_companions.constFind(key);
    if (it == m_companions.cend())
        return {key, KeyAbsent()};
    const KeySnapshot* keySnapshot = *it;
    if (keySnapshot && keySnapshot->type != type)
        return {key, KeyAbsent()};
    if (!keySnapshot || keySnapshot->isOversized)
        return {key, KeyReadError()};
    return {key, *keySnapshot};
}

std::optional<qint64> RecognitionContext::getSubscriberCount(const QByteArray& channel) const
{
    const auto it = m_snapshot.subscriberCounts.find(channel);
    return it == m_snapshot.subscriberCounts.end() ? std::nullopt : std::optional(*it);
}

QByteArrayList listUnreadableKeys(std::initializer_list<KeyReadResult> readResults)
{
    QByteArrayList keys;
    for (const KeyReadResult& readResult : readResults) {
        if (readResult.getError())
            keys += readResult.key;
    }
    return keys;
}

} // namespace lockscope
