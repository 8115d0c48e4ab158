#pragma once

#include "core/keys/KeyNameHints.h"
#include "core/locks/formats/KeyReadResult.h"

#include <QHash>

namespace lockscope {

/// A key under classification, with the hints from its name and the user's rules. A format accesses the LockSnapshot
/// only through this class, so each companion is explicitly present, absent or unreadable.
class RecognitionContext {
public:
    /// `snapshot` must outlive the context.
    explicit RecognitionContext(const LockSnapshot& snapshot);

    QByteArray name;  ///< The value without its serialiser wrapper.
    QByteArray value; ///< The value without its serialiser wrapper.
    NameHint hint = NameHint::None;
    bool isBareToken = false;      ///< See LockSnapshot::acceptsBareToken.
    bool isDeclared = false;       ///< The key matches one of the user's lock patterns.
    bool isFormatAssigned = false; ///< The matching rule assigns the format that is being tried.

    const LockSnapshot& snapshot() const { return m_snapshot; }
    const KeySnapshot& getMainKey() const { return m_snapshot.mainKey; }
    /// A key whose type is not `type` is reported as absent. An oversized key is reported as unreadable.
    KeyReadResult getCompanion(const QByteArray& key, KeyType type) const;
    /// False if every companion is known to be absent, as for most keys.
    bool mayHaveCompanions() const { return !m_companions.isEmpty(); }
    std::optional<qint64> getSubscriberCount(const QByteArray& channel) const;
    /// Returns the time from the read until the stored deadline `epochMs`, or zero if it has passed.
    Millis getTimeUntil(qint64 epochMs) const { return Millis(std::max<qint64>(0, epochMs - m_snapshot.epochMs)); }
    /// Whether the user-assigned format may accept an owner that lacks its library's token syntax.
    bool acceptsAnyOwner() const { return isFormatAssigned && hint != NameHint::None; }
    bool isNamedAsLock() const { return isDeclared || hint == NameHint::Strong; }

private:
    const LockSnapshot& m_snapshot;
    /// Null for an unreadable companion. A read lock can have thousands of companions.
    QHash<QByteArray, const KeySnapshot*> m_companions;
};

/// Returns the keys of the `readResults` that are errors.
QByteArrayList listUnreadableKeys(std::initializer_list<KeyReadResult> readResults);

} // namespace lockscope
