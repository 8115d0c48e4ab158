#pragma once

#include "core/locks/formats/FormatRecognition.h"
#include "core/locks/formats/FormatRelease.h"
#include "core/locks/formats/FormatTracing.h"

#include <memory>
#include <vector>

namespace lockscope {

/// A format's user-facing explanation of one lock.
struct FormatExplanation {
    QString recognitionReason; ///< The features by which the format recognises the lock.
    QString releaseEffect;     ///< The effect of a forced release on the holder.
};

/// The storage format of one library's locks: an id, display texts, and the recognition, tracing and release
/// interfaces.
class Format : public FormatRecognition, public FormatTracing, public FormatRelease {
public:
    /// Static properties of a format. The strings are marked for translation. A format that leaves one null overrides
    /// the function that returns it.
    struct Traits {
        const char* id;
        const char* library = nullptr;
        const char* title = nullptr;
        const char* recognitionReason = nullptr;
        const char* releaseEffect = nullptr;
        OwnerUniqueness ownerUniqueness = OwnerUniqueness::Unique;
        UnlockMethod unlockMethod = UnlockMethod::MayDelete;
    };

    explicit Format(const Traits& traits)
        : m_traits(traits)
    {
    }

    const Traits& traits() const { return m_traits; }
    virtual QString getTitle() const;
    virtual FormatExplanation explainLock(const LockSnapshot& snapshot) const;
    QStringList getLibraries(const LockSnapshot& /*snapshot*/) const override { return {m_traits.library}; }

private:
    Traits m_traits;
};

using FormatList = std::vector<std::unique_ptr<const Format>>;

/// Returns the formats of FormatRegistry::getCurrent().
const FormatList& getAllFormats();
/// Returns null if `id` is unknown.
const Format* findFormat(QByteArrayView id);

/// Parses the score of a sorted set member as a time in epoch milliseconds.
qint64 parseScore(const KeySnapshot::Member& member);

} // namespace lockscope
