#pragma once

#include "core/base/Callback.h"
#include "core/deployment/Keyspace.h"
#include "core/script/run/RunReport.h"

namespace lockscope {

/// A snapshot of one key on the user's server.
struct KeyCopy {
    QByteArray key;
    std::optional<KeyState> state; ///< Nullopt if the key does not exist.
    QByteArray dump;               ///< Empty if DUMP is denied.

    Command buildRestoreCommand() const;
    /// Returns commands that create the key from its value, for a server that cannot restore `dump`. Empty for a module
    /// type.
    QList<Command> buildRecreateCommands() const;
};

/// Returns the command that reads the whole value of `key`, which has the given `type`.
Command buildReadValueCommand(const QByteArray& key, const QByteArray& type);

/// Builds the state from the replies to TYPE, buildReadValueCommand() and PTTL. Returns nullopt if the key does not
/// exist.
std::optional<KeyState> parseKeyState(const QByteArray& type, const Reply& value, const Reply& ttl);

/// Copies keys from a server using only read commands, after checking their sizes. It deletes itself after its
/// callback.
class KeyFetcher : public QObject {
    Q_OBJECT

public:
    static constexpr qint64 largeKeySize = 1024 * 1024;
    /// The total is limited because all keys are read in one transaction.
    static constexpr qint64 largeTotalSize = 4 * largeKeySize;

    /// Unless `allowsLargeKeys` is true, it emits largeKeyRefused() and fails if a key exceeds largeKeySize or has an
    /// unknown size, or if the total exceeds largeTotalSize.
    KeyFetcher(Keyspace& source, QByteArrayList keys, bool allowsLargeKeys,
               const Callback<Result<QList<KeyCopy>>>& callback, QObject* parent);

signals:
    void largeKeyRefused();

private:
    void onSizes(const Result<Replies>& replies);
    void onValues(const Result<Replies>& replies);
    void finish(const Result<QList<KeyCopy>>& copies);

    QPointer<Keyspace> m_source;
    QByteArrayList m_keys;
    QByteArrayList m_types;
    bool m_allowsLargeKeys;
    QList<KeyedCommand> m_readCommands;
    bool m_usesTransaction = false;
    Callback<Result<QList<KeyCopy>>> m_callback;
};

} // namespace lockscope
