#pragma once

#include <QByteArray>

/// Classifies a key name by its words, ignoring case. A name is split at punctuation, digits and camelCase boundaries.
namespace lockscope {

enum class NameHint {
    None,
    Weak,   ///< Words such as "locked" and "lease", which denote a status as often as a lock.
    Strong, ///< Words such as "lock", "mutex", "락" and "锁".
};

/// Does not allocate.
NameHint getNameHint(QByteArrayView name);

/// Whether `name` begins with a word such as "session" or "cache".
bool isCommonDataName(QByteArrayView name);

/// Whether `name` contains a word such as "secret", "token" or "id".
bool isCredentialOrIdName(QByteArrayView name);

/// Whether `name` contains a word such as "config" or "timeout". Such a key usually describes a lock instead of being
/// one.
bool isSettingName(QByteArrayView name);

/// Whether `name` contains a word such as "throttle" or "dedupe". Such a key is meant to exist until it expires.
bool isThrottleName(QByteArrayView name);

/// Whether `name` contains a word such as "count" or "fence".
bool isCounterName(QByteArrayView name);

} // namespace lockscope
