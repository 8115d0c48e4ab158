#pragma once

#include "core/base/Time.h"
#include "core/locks/formats/KeySnapshot.h"
#include "core/redis/Reply.h"

#include <QByteArrayList>
#include <QHash>

#include <memory>
#include <optional>

/// The trace pipeline: capture/ converts MONITOR lines to operations, store/ tracks the resulting holds and waits, and
/// live/ runs both against live servers while limiting their load.
namespace lockscope::trace {

/// Keys and owners longer than this many bytes are not tracked.
constexpr qsizetype maxNameSize = 1024;

struct DatabaseKey {
    QByteArray name;
    int database = 0;
    int keyspace = 0; ///< The index of the first keyspace on the key's servers. 0 for a capture file.
    QByteArray field; ///< The hash field that is the lock, as HSETEX FNX creates it. Empty if the key is the lock.

    bool operator==(const DatabaseKey&) const = default;
};

inline size_t qHash(const DatabaseKey& key, size_t seed = 0)
{
    const size_t hash = qHash(key.name, seed + size_t(key.database));
    return key.field.isEmpty() ? hash : qHash(key.field, hash);
}

/// How a command changes the TTL of an existing key.
enum class ExpiryMode : quint8 {
    Set,       ///< Sets the TTL to LockOperation::lease. If that is empty, the TTL is unchanged.
    Persist,   ///< Removes the TTL.
    IfNoTtl,   ///< The option NX of EXPIRE.
    IfHasTtl,  ///< The option XX of EXPIRE.
    IfLonger,  ///< The option GT of EXPIRE.
    IfShorter, ///< The option LT of EXPIRE.
};

/// One client command and, for a script, the calls that it made. Values that do not belong to a lock are omitted.
struct CapturedCommand {
    /// Replaces an omitted argument.
    static constexpr QByteArrayView placeholder = "...";

    Micros time{};
    QString client;
    QByteArray scriptId; ///< The SHA-1 of the script, or the function name.
    QByteArray text;     ///< One line per command, with the arguments as MONITOR escaped them.

    /// Returns the client's command, followed by the script's calls.
    QList<Command> parseCommands() const;
    /// Returns one display line per command. The first line starts with the time and the client address.
    QStringList formatLines() const;
};

using CapturedCommandPtr = std::shared_ptr<const CapturedCommand>;

/// The effect of one command on one key. MONITOR shows no replies, so the outcome is known only from the calls that a
/// script makes.
struct LockOperation {
    enum class Kind {
        Attempted, ///< SET NX, with an unknown outcome.
        Acquired,
        Refused,
        Reentered,
        Renewed,
        CountDecremented, ///< One of several reentrant holds was released.
        Released,
        ReleasedIfOwner, ///< DELEX, with an unknown outcome.
        RenewedIfOwner,  ///< SET IFEQ, with an unknown outcome.
        HolderCountSet,  ///< `owner` is the new number of holders.
        OwnerMismatched, ///< A script compared the owner and made no write.
        // The following kinds do not identify an owner.
        Removed,
        Read,
        LeaseSet,
        Overwritten, ///< `owner` is the new value, unless that value is application data.
        Invalidated, ///< The key may have been replaced, moved or deleted, so its state is no longer known.
        Flushed,     ///< `key.name` is empty. `key.database` is -1 for all databases.
        Subscribed,  ///< `owner` is the channel, as for Unsubscribed.
        Unsubscribed,
        Blocked, ///< `lease` is the timeout of the blocking command.
    };

    /// The representation of `owner`.
    enum class OwnerForm : quint8 {
        Value,   ///< The stored bytes, or their redacted form.
        Digest,  ///< The hexadecimal argument of IFDEQ.
        Pending, ///< A placeholder: the client stores its owner only once it has acquired the lock.
    };

    Kind kind = Kind::Attempted;
    DatabaseKey key;
    QByteArray owner;
    std::optional<Millis> lease;
    bool isHash = false;
    bool isReadWrite = false;
    bool isIdentifiedByClient = false; ///< See LockTransition::isIdentifiedByClient.
    bool isFormatTransition = false;   ///< The lock's format has classified the command.
    bool isAtomic = false;             ///< Atomic with the adjacent commands, through a script or a transaction.
    /// The companions that an attempt accessed, which distinguish a library's variants.
    QList<KeySnapshot> companions;
    QByteArray format; ///< Set by LockKeyFilter when the operation refines the lock's format.
    CapturedCommandPtr command;
    OwnerForm ownerForm = OwnerForm::Value;
    ExpiryMode expiryMode = ExpiryMode::Set;
    bool requiresKey = false; ///< For Overwritten: the command has the option XX.
    /// For RenewedIfOwner: the value that replaces `owner`. Empty if the owner is unchanged.
    QByteArray newOwner;
    QByteArray mismatchedKey; ///< For OwnerMismatched: the key that the client named instead of `key`. Usually empty.
    QByteArrayList multiSetKeys; ///< For Attempted: the keys of an MSETNX, which sets all or none. Empty for one key.

    bool isAttempt() const { return kind <= Kind::Refused; }
    static bool hasOwner(Kind kind) { return kind <= Kind::OwnerMismatched; }
    bool hasOwner() const { return hasOwner(kind); }
    bool mayBeRelease() const
    {
        return kind == Kind::Released || kind == Kind::ReleasedIfOwner || kind == Kind::OwnerMismatched;
    }
    /// Returns whether the operation can come from a server that has never stored the key.
    bool isKeyIndependent() const
    {
        return kind == Kind::Subscribed || kind == Kind::Unsubscribed || kind == Kind::Flushed;
    }
    Micros time() const { return command->time; }
    const QString& client() const { return command->client; }
};

/// Creates an attempt by a client that has not stored its owner yet. `kind` is Attempted or Refused.
inline LockOperation createPendingAttempt(LockOperation::Kind kind, const DatabaseKey& key = {})
{
    return {.kind = kind,
            .key = key,
            .owner = "1",
            .isIdentifiedByClient = true,
            .ownerForm = LockOperation::OwnerForm::Pending};
}

} // namespace lockscope::trace
