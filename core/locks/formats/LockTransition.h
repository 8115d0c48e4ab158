#pragma once

#include "core/redis/Reply.h"

/// Types with which a format interprets traced commands, for locks that use neither SET NX nor a hash of counts.
namespace lockscope {

/// The operations of one traced command on one key.
struct TracedKeyAccess {
    QByteArray key;
    /// The command itself or, for a script, its calls on `key`. Command names are in lower case.
    QList<Command> calls;
    QByteArrayList arguments;      ///< The KEYS and ARGV of a script.
    bool isFormatAssigned = false; ///< A user rule or an earlier transition has assigned the key to the queried format.

    /// Returns the first call whose command is in `names`, or null.
    const Command* findCall(std::initializer_list<QByteArrayView> names) const
    {
        const auto it = std::ranges::find_if(calls, [names](const Command& call) {
            return std::ranges::count(names, QByteArrayView(call.first())) > 0;
        });
        return it == calls.end() ? nullptr : &*it;
    }
};

struct LockTransition {
    enum class Kind {
        NoChange, ///< The key belongs to the format, and the lock state did not change.
        Attempted,
        Acquired,
        Rejected,
        Renewed,
        Released,
        CountSet, ///< `owner` contains the new number of holders.
    };

    Kind kind = Kind::NoChange;
    QByteArray owner = "1"; ///< The default applies to locks that store no owner.
    bool isShared = false;  ///< Several owners may hold the key at once: only an equal owner is excluded.
    bool isIdentifiedByClient =
        false; ///< `owner` does not distinguish holders, so the client connection identifies them.
};

} // namespace lockscope
