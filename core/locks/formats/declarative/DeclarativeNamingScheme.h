#pragma once

#include "core/locks/formats/declarative/FormatDefinition.h"

namespace lockscope {

/// The naming scheme that results from the patterns of all declarative formats.
class DeclarativeNamingScheme : public KeyNamingScheme {
public:
    /// `definition` must outlive the scheme.
    void addDefinition(const FormatDefinition& definition);

    bool isLockName(QByteArrayView name) const override;
    bool mayBeLockString(QByteArrayView name, QByteArrayView value, bool isTruncated) const override;
    bool isLockHashName(QByteArrayView name) const override;
    std::optional<HashFieldSelector> findFieldSelector(QByteArrayView name) const override;
    bool isCompanion(const KeySnapshot& keySnapshot) const override;
    bool hasCustomTransitions(QByteArrayView name) const override;
    QByteArray extractSecret(QByteArrayView name) const override;

    QByteArrayList getWaiterChannelGlobs() const override;
    QByteArrayList getAwaitedLockKeys(const QByteArray& channel) const override;

private:
    /// Finds variants by their key patterns.
    class VariantIndex {
    public:
        void addVariant(const FormatVariant& variant);
        const FormatVariant* find(QByteArrayView name) const;

    private:
        PatternFilter m_filter;
        std::vector<const FormatVariant*> m_variants;
    };

    VariantIndex m_variantsByName;
    /// The string variants that a search by name does not find, with and without key patterns.
    PatternFilter m_stringKeyFilter;
    std::vector<const FormatVariant*> m_stringsByKey;
    std::vector<const FormatVariant*> m_stringsByValue;
    VariantIndex m_hashVariants;
    VariantIndex m_embeddedVariants;
    VariantIndex m_customTransitionVariants;
    VariantIndex m_secretVariants;
    PatternFilter m_reservedKeyFilter;
    std::vector<const FormatDefinition*> m_reservingDefinitions; ///< The definitions that have reserved keys.
    std::vector<const FormatVariant::WakeConfig*> m_observableWakes;
};

} // namespace lockscope
