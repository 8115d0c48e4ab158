#pragma once

#include "core/base/LocalizedText.h"
#include "core/locks/formats/Format.h"
#include "core/locks/formats/declarative/Pattern.h"

namespace lockscope {

/// One storage layout of a library's lock. docs/own-formats.md explains each field.
struct FormatVariant { // NOLINT(clang-analyzer-optin.performance.Padding): the order is that of the manual.
    /// Where the owner is stored. Each value has its own release script.
    enum class Storage {
        String,     ///< A string whose value is the owner.
        Count,      ///< The value is the number of holders; 0 means free.
        Record,     ///< A hash, with the owner in one field.
        ClearField, ///< A record embedded in application data, with a field that is 0 while the lock is free.
        Hash,       ///< A hash that maps each owner to its hold count.
        Field,      ///< A hash in which each field is a holder.
    };

    /// How a matching key is classified.
    enum class Certainty {
        Certain,  ///< A lock, regardless of its name.
        Probable, ///< A lock if its name suggests one, and otherwise a possible lock.
        ByName,   ///< The confidence depends on the key name alone.
        Manual,   ///< Never detected, because other tokens have the same syntax. The user must assign the format.
    };

    /// Whether the library sets a TTL on the lock.
    enum class LeasePolicy {
        Optional,
        Always, ///< A key without a TTL is therefore only a possible lock.
        Never,  ///< The lock normally has no TTL. See Format::isPersistentByDesign().
    };

    struct Companion {
        Pattern key;
        QByteArrayList fields; ///< The hash fields to read. If empty, the companion is a string.
        Patterns value;
        bool isRequired = false;
    };

    /// A key or member that is deleted with the last holder.
    struct CleanupKey {
        Pattern key;
        std::optional<Pattern> member; ///< If set, only this member is removed from the sorted set `key`.
        bool needsSameOwner = false;
    };

    struct WakeConfig {
        bool isList = false;
        /// One notification is sent for each way in which the lock key matches this pattern.
        std::optional<Pattern> key;
        Patterns targets;
        std::optional<Pattern> message;
        bool countsWaiters = false;
    };

    Storage storage = Storage::String;
    Certainty certainty = Certainty::Certain;
    LeasePolicy leasePolicy = LeasePolicy::Optional;
    /// An empty list of patterns matches everything.
    Patterns keys;
    Patterns excludedKeys;
    Patterns values;
    Patterns fields;
    /// Candidate field names of a record. The first that exists is used, ignoring case.
    QByteArrayList ownerField;
    QByteArrayList countField;
    QByteArrayList sinceField;
    QByteArrayList waitersField;
    QByteArrayList heldField;
    OwnerKind ownerKind = OwnerKind::Token;
    bool isEmbeddedInData = false; ///< The hash also holds application data, so it is never read in full or deleted.
    bool hasAmbiguousName = false; ///< Application keys have such names too, so a search by name skips them.
    bool isRateLimit = false;
    /// Acquired by an unconditional SET, which a trace would otherwise classify as a data write.
    bool isAcquiredBySet = false;
    QList<Companion> companions;
    QList<CleanupKey> cleanupKeys;
    std::optional<JobQueueKeys> jobQueues;
    std::optional<WakeConfig> wake;
    QStringList libraries;
    LocalizedText recognitionReason;
    LocalizedText releaseEffect;

    bool isHash() const { return storage >= Storage::Record; }
    bool isRecord() const { return storage == Storage::Record || storage == Storage::ClearField; }
    bool matchesKey(QByteArrayView name) const
    {
        return (keys.isEmpty() || findMatchingPattern(keys, name)) && !findMatchingPattern(excludedKeys, name);
    }
    bool matchesValue(QByteArrayView value) const { return values.isEmpty() || findMatchingPattern(values, value); }
    QByteArray extractSecret(QByteArrayView name) const
    {
        const Pattern* pattern = findMatchingPattern(keys, name);
        return pattern ? pattern->extractCaptures(name).first().value("secret") : QByteArray();
    }
    /// Whether every key with a matching name belongs to this library.
    bool hasExclusiveNames() const
    {
        return !keys.isEmpty() && certainty == Certainty::Certain && (values.isEmpty() || isEmbeddedInData);
    }
    /// Whether a matching name is sufficient reason to read a key.
    bool isIdentifiedByName() const { return !keys.isEmpty() && certainty == Certainty::Certain && !hasAmbiguousName; }
};

/// The parsed contents of a format file.
struct FormatDefinition {
    QByteArray id;
    LocalizedText title;
    Format::OwnerUniqueness ownerUniqueness = Format::OwnerUniqueness::ByToken;
    Format::UnlockMethod unlockMethod = Format::UnlockMethod::MayDelete;
    /// A key that matches these patterns is a lock only if it also matches a variant's key pattern.
    Patterns reservedKeys;
    QList<FormatVariant> variants; ///< Specific variants precede generic ones.
    QByteArray sourceJson;         ///< The source JSON in compact form.
};

/// The version of the format files that this program reads and writes.
constexpr int formatFileVersion = 1;

/// An error message names the invalid field.
Result<FormatDefinition> parseFormatDefinition(const QByteArray& json);

/// Returns the values of the "release" field, such as "string" and "clear-field", in the order of
/// FormatVariant::Storage.
QStringList getReleaseNames();

} // namespace lockscope
