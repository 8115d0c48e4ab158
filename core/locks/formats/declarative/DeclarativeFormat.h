#pragma once

#include "core/locks/formats/declarative/FormatDefinition.h"

namespace lockscope {

/// A format that a JSON file defines: a bundled file of resources/formats, or a user's file.
class DeclarativeFormat : public Format {
public:
    explicit DeclarativeFormat(FormatDefinition definition);

    const FormatDefinition& definition() const { return m_definition; }

    QString getTitle() const override;
    FormatExplanation explainLock(const LockSnapshot& snapshot) const override;
    QStringList getLibraries(const LockSnapshot& snapshot) const override;
    QByteArray extractSecret(const QByteArray& key) const override;

    bool isSignatureField(const QByteArray& field) const override;
    void addCompanions(const KeySnapshot& mainKey, Companions& companions) const override;
    std::optional<LockState> decodeLock(const RecognitionContext& context) const override;
    bool mayBeData(const LockSnapshot& snapshot) const override;
    FindingExemption getExemption(const LockSnapshot& snapshot) const override;

    bool isPersistentByDesign() const override;
    bool isEmbeddedInData() const override;
    bool isWakeable() const override;
    std::optional<RemedyScript> buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                  const KeyAccessPredicate& canAccessKey) const override;

    std::optional<LockTransition> parseTransition(const TracedKeyAccess& keyAccess) const override;

private:
    /// Returns the first matching variant or, for a key that the user assigned to this format, the closest one.
    const FormatVariant& selectVariant(const LockSnapshot& snapshot) const;

    FormatDefinition m_definition;
    bool m_hasCompanions = false;
};

} // namespace lockscope
