#pragma once

#include "core/base/Time.h"

#include <QByteArrayList>
#include <QMap>

#include <optional>

namespace lockscope {

enum class KeyType { Absent, String, Hash, List, Set, SortedSet, Other };

/// The state of one key on one server at one point in time.
struct KeySnapshot {
    /// A key that exceeds either limit is not a lock, and is never read in full.
    static constexpr qsizetype maxValueSize = 64 * 1024;
    static constexpr qsizetype maxMembers = 10'000;

    struct Member {
        QByteArray name;           ///< A hash field, or an element of a list, set or sorted set.
        QByteArray value;          ///< The value of a hash field, or the score of a sorted set member.
        std::optional<Millis> ttl; ///< Set only for a hash field that has its own expiry (HEXPIRE).

        bool operator==(const Member&) const = default;
    };

    QByteArray key;
    KeyType type = KeyType::Absent;
    std::optional<Millis> ttl; ///< nullopt if the key never expires.
    bool isOversized = false;  ///< If true, `value` and `members` are empty.
    QByteArray value;          ///< Set only for a string.
    QList<Member> members;

    bool exists() const { return type != KeyType::Absent; }
    bool operator==(const KeySnapshot&) const = default;
};

/// Formats the contents of a key as one line of at most about `maxLength` characters.
QString formatStoredValue(const KeySnapshot& keySnapshot, qsizetype maxLength);

/// All data that was read to determine whether a key is a lock, and its state.
struct LockSnapshot {
    KeySnapshot mainKey;
    /// The requested companions that exist.
    QList<KeySnapshot> companions;
    /// The companions that were denied or could not be read. A requested companion that is in neither list is absent.
    QByteArrayList unknownCompanions;
    /// Subscriber counts by channel, plain and sharded combined. A channel is missing if the server did not report its
    /// count.
    QMap<QByteArray, qint64> subscriberCounts;
    /// The server's wall-clock time at the read, for formats that store deadlines.
    qint64 epochMs = 0;
    /// True if the key's family is rare or the user gave the exact key name. isBareToken() then makes the key a
    /// possible lock.
    bool acceptsBareToken = false;
};

} // namespace lockscope
