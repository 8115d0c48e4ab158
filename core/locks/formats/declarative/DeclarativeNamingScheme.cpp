#include "core/locks/formats/declarative/DeclarativeNamingScheme.h"

#include "core/locks/formats/declarative/Storage.h"

namespace lockscope {

void DeclarativeNamingScheme::VariantIndex::addVariant(const FormatVariant& variant)
{
    for (const Pattern& key : variant.keys)
        m_filter.addPattern(key);
    m_variants.push_back(&variant);
}

const FormatVariant* DeclarativeNamingScheme::VariantIndex::find(QByteArrayView name) const
{
    if (!m_filter.mayMatch(name))
        return nullptr;
    const auto it =
        std::ranges::find_if(m_variants, [name](const FormatVariant* variant) { return variant->matchesKey(name); });
    return it == m_variants.end() ? nullptr : *it;
}

void DeclarativeNamingScheme::addDefinition(const FormatDefinition& definition)
{
    for (const FormatVariant& variant : definition.variants) {
        if (variant.wake && (variant.wake->isList || variant.wake->countsWaiters))
            m_observableWakes.push_back(&*variant.wake);
        if (!variant.isHash() && variant.certainty < FormatVariant::Certainty::ByName
            && !variant.isIdentifiedByName()) {
            (variant.keys.isEmpty() ? m_stringsByValue : m_stringsByKey).push_back(&variant);
            for (const Pattern& key : variant.keys)
                m_stringKeyFilter.addPattern(key);
        }
        if (variant.keys.isEmpty() || variant.certainty != FormatVariant::Certainty::Certain)
            continue;
        if (variant.isIdentifiedByName())
            m_variantsByName.addVariant(variant);
        if (variant.hasExclusiveNames() && std::ranges::any_of(variant.keys, [](const Pattern& key) {
                return key.getCaptureNames().contains("secret");
            }))
            m_secretVariants.addVariant(variant);
        if (variant.isHash())
            m_hashVariants.addVariant(variant);
        if (variant.isEmbeddedInData)
            m_embeddedVariants.addVariant(variant);
        if (variant.isAcquiredBySet
            || (variant.storage != FormatVariant::Storage::String && variant.storage != FormatVariant::Storage::Hash))
            m_customTransitionVariants.addVariant(variant);
    }
    for (const Pattern& key : definition.reservedKeys)
        m_reservedKeyFilter.addPattern(key);
    if (!definition.reservedKeys.isEmpty())
        m_reservingDefinitions.push_back(&definition);
}

bool DeclarativeNamingScheme::isLockName(QByteArrayView name) const
{
    return m_variantsByName.find(name) != nullptr;
}

bool DeclarativeNamingScheme::mayBeLockString(QByteArrayView name, QByteArrayView value, bool isTruncated) const
{
    const auto matchesValue = [&](const FormatVariant* variant) { return variant->matchesValue(value); };
    const auto matchesKey = [&](const FormatVariant* variant) {
        return (isTruncated || matchesValue(variant)) && variant->matchesKey(name);
    };
    return std::ranges::any_of(m_stringsByValue, matchesValue)
           || (m_stringKeyFilter.mayMatch(name) && std::ranges::any_of(m_stringsByKey, matchesKey));
}

bool DeclarativeNamingScheme::isLockHashName(QByteArrayView name) const
{
    return m_hashVariants.find(name) != nullptr;
}

std::optional<HashFieldSelector> DeclarativeNamingScheme::findFieldSelector(QByteArrayView name) const
{
    const FormatVariant* variant = m_embeddedVariants.find(name);
    return variant ? std::optional(storage::getFieldSelector(*variant)) : std::nullopt;
}

bool DeclarativeNamingScheme::isCompanion(const KeySnapshot& keySnapshot) const
{
    const auto isLock = [&keySnapshot](const FormatVariant& variant) { return variant.matchesKey(keySnapshot.key); };
    return m_reservedKeyFilter.mayMatch(keySnapshot.key)
           && std::ranges::any_of(m_reservingDefinitions, [&](const FormatDefinition* definition) {
                  return findMatchingPattern(definition->reservedKeys, keySnapshot.key)
                         && std::ranges::none_of(definition->variants, isLock);
              });
}

bool DeclarativeNamingScheme::hasCustomTransitions(QByteArrayView name) const
{
    return m_customTransitionVariants.find(name) != nullptr;
}

QByteArray DeclarativeNamingScheme::extractSecret(QByteArrayView name) const
{
    const FormatVariant* variant = m_secretVariants.find(name);
    return variant ? variant->extractSecret(name) : QByteArray();
}

QByteArrayList DeclarativeNamingScheme::getWaiterChannelGlobs() const
{
    QByteArrayList globs;
    for (const FormatVariant::WakeConfig* wake : m_observableWakes) {
        if (!wake->isList && !wake->targets.isEmpty())
            globs += wake->targets.first().toGlob();
    }
    return globs;
}

/// Inverts the wake templates to derive the lock keys from `channel`.
QByteArrayList DeclarativeNamingScheme::getAwaitedLockKeys(const QByteArray& channel) const
{
    QByteArrayList locks;
    for (const FormatVariant::WakeConfig* wake : m_observableWakes) {
        const Pattern* target = findMatchingPattern(wake->targets, channel);
        const Pattern::Captures captures = target ? target->extractCaptures(channel).first() : Pattern::Captures();
        if (const std::optional<QByteArray> key =
                target && wake->key ? wake->key->expandTemplate(captures) : std::nullopt)
            locks += *key;
        else if (captures.contains("key"))
            locks += captures.value("key");
    }
    return locks;
}

} // namespace lockscope
