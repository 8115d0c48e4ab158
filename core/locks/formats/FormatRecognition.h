#pragma once

#include "core/locks/formats/Formats.h"
#include "core/locks/formats/KeyNamingScheme.h"
#include "core/locks/formats/RecognitionContext.h"
#include "core/locks/formats/Remedy.h"

#include <optional>

namespace lockscope {

/// The interface of a Format that selects keys, decodes them as locks and classifies those locks.
class FormatRecognition {
public:
    virtual ~FormatRecognition() = default;

    /// See getCandidateLibraries().
    virtual QStringList getLibraries(const LockSnapshot& snapshot) const = 0;
    /// Returns the part of `key` that is a credential, such as a session id. Empty for most formats.
    virtual QByteArray extractSecret(const QByteArray& /*key*/) const { return {}; }

    /// Returns null if the library has no naming scheme of its own.
    virtual const KeyNamingScheme* getNamingScheme() const { return nullptr; }
    /// Whether `field` can occur in a hash that decodeLock() accepts regardless of the key's name.
    virtual bool isSignatureField(const QByteArray& /*field*/) const { return false; }
    /// Whether `member` can occur in a sorted set that decodeLock() accepts regardless of the key's name.
    virtual bool isSignatureMember(const QByteArray& /*member*/) const { return false; }
    /// Adds the keys and channels that decodeLock() needs in addition to the main key.
    virtual void addCompanions(const KeySnapshot& /*mainKey*/, Companions& /*companions*/) const { }
    /// Returns nullopt if the key is not of this format. A state without holders or queue means that the lock is free.
    /// The caller sets LockState::format.
    virtual std::optional<LockState> decodeLock(const RecognitionContext& context) const = 0;
    /// Returns this format's contribution to listUnreadableCompanions(). It is called on every format, regardless of
    /// which one, if any, decodes the key.
    virtual QByteArrayList findUnreadableCompanions(const RecognitionContext& /*context*/,
                                                    const Remedy& /*remedy*/) const
    {
        return {};
    }
    /// Whether a key that this format decoded as a lock is indistinguishable from application data.
    virtual bool mayBeData(const LockSnapshot& /*snapshot*/) const { return false; }
    virtual FindingExemption getExemption(const LockSnapshot& /*snapshot*/) const { return FindingExemption::None; }

    /// Whether a healthy lock has no TTL, so that only a long hold time indicates a fault.
    virtual bool isPersistentByDesign() const { return false; }
    /// Whether the locks are fields of a hash that must never be deleted.
    virtual bool isEmbeddedInData() const { return false; }
};

} // namespace lockscope
