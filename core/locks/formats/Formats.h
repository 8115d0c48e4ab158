#pragma once

#include "core/keys/LockRules.h"
#include "core/locks/formats/Companions.h"
#include "core/locks/formats/KeySnapshot.h"
#include "core/locks/formats/LockState.h"
#include "core/locks/formats/Remedy.h"

/// Pure functions that recognise locks, in the order in which discovery calls them.
namespace lockscope {

/// Whether to read `key` when only names can be examined. Called for every key of a database, so it must be fast.
bool nameSuggestsLock(QByteArrayView key, const LockRules& rules);

/// Whether the syntax of `value` alone could identify a key as a lock. Quickly rejects values such as `1`.
bool valueMaySuggestLock(const QByteArray& value);

/// Whether to read a hash that contains `field`, regardless of its name. True for every field of such a lock.
bool fieldSuggestsLock(const QByteArray& field);

/// Whether to read a string whose name does not suggest a lock. If `isTruncated`, `value` is only a prefix of the
/// stored value.
bool stringSuggestsLock(const QByteArray& key, const QByteArray& value, bool isTruncated);

/// Whether to read a sorted set that contains `member`, regardless of its name.
bool memberSuggestsLock(const QByteArray& member);

/// Whether `value` is a random token as lock libraries write it, and `key` suggests neither a lock nor a credential.
/// Only the number of similar keys distinguishes such a lock from a session.
bool isBareToken(const QByteArray& key, const QByteArray& value);

/// Whether to read the hash `key`, regardless of its fields.
bool hashNameSuggestsLock(QByteArrayView key);
/// Returns the fields to read if the hash `key` embeds a lock in application data. Such a hash is never read in full.
std::optional<HashFieldSelector> findFieldSelector(QByteArrayView key);
/// Returns the credential in `key`, such as a session id, if the name alone identifies one. Empty for most keys.
QByteArray extractSecret(QByteArrayView key);
/// Whether a command with the key, channel or field `name` may be a format-specific LockTransition. Called for most
/// lines of a trace.
bool hasCustomTransitions(QByteArrayView name);

/// Returns the lock keys that `key` may be a companion of, such as the fair lock of a queue; usually none. Those keys
/// are read even if they do not exist. Called for every key of a database.
QByteArrayList getParentLockKeys(const QByteArray& key);

/// Returns globs for the channels on which clients wait for a lock, and whose names identify that lock.
QByteArrayList getWaiterChannelGlobs();
/// Returns the lock keys that a client may be waiting for if it subscribes to `channel` or blocks on a list of that
/// name.
QByteArrayList getAwaitedLockKeys(const QByteArray& channel);

/// Whether the key is an auxiliary key of a lock, such as Redisson's unlock latch.
bool isCompanion(const KeySnapshot& keySnapshot);
/// Whether `pattern` matches `key`, as stored or unwrapped. Users write patterns for the displayed name, which has no
/// serialiser wrapper.
bool matchesKeyPattern(QByteArrayView pattern, QByteArrayView key);

/// Returns the format id that the user's rule assigns to `key`, or an empty array.
QByteArray findAssignedFormat(QByteArrayView key, const LockRules& rules);
/// Whether `key` matches a pattern in `rules.excludedPatterns`.
bool isExcludedByRules(QByteArrayView key, const LockRules& rules);

/// Returns the companions to read before recogniseLock() can classify `mainKey`, which may be absent. Empty for most
/// keys.
Companions getCompanions(const KeySnapshot& mainKey, const LockRules& rules);

/// Returns the channels that are derived from companion contents: one for each waiter in a fair lock's queue. Usually
/// empty.
QByteArrayList getWaiterChannels(const LockSnapshot& snapshot);

/// Decodes `snapshot` as a lock. Returns nullopt if the key is not a lock, or the lock is free.
std::optional<LockState> recogniseLock(const LockSnapshot& snapshot, const LockRules& rules);

/// Like recogniseLock(), but returns a state with isFree() for a key that persists while its lock is free, such as a
/// count of 0.
std::optional<LockState> recogniseLockEvenIfFree(const LockSnapshot& snapshot, const LockRules& rules);

/// The reason why a long-lived lock may be healthy.
enum class FindingExemption {
    None,
    RateLimit,        ///< The key is a rate limit, and is meant to exist until it expires.
    JobFound,         ///< The owner is a job that is queued, scheduled, awaiting a retry, or running.
    JobSearchPending, ///< The owner is a job, and the job queues have not been searched yet.
    JobMissing,       ///< The owner is a job that is in none of the library's job queues.
    JobUnknown,       ///< The owner is a job, and some job queues could not be read.
};

FindingExemption getLockExemption(const LockState& state, const LockSnapshot& snapshot);
/// Returns one sentence, or an empty string for None and JobSearchPending.
QString describeExemption(FindingExemption exemption);

/// Returns every library that could have written the lock. There are several if they use the same layout.
QStringList getCandidateLibraries(const LockState& state, const LockSnapshot& snapshot);

/// Returns the unreadable companions that could change the classification of the key, or could contain the owner of
/// `remedy`. While the list is not empty, writes are forbidden and that owner must not be reported as gone.
QByteArrayList listUnreadableCompanions(const LockSnapshot& snapshot, const Remedy& remedy = {});
/// Whether an owner of `previousState`, which `snapshot` no longer contains, may still exist in an unreadable
/// companion.
bool mayRemainInCompanion(const LockState& previousState, const LockSnapshot& snapshot);

/// Returns `owner` without its role suffix, so that a thread has the same identity as a writer and as a reader.
QByteArray stripOwnerRole(const QByteArray& owner);

/// Returns the process that the token `owner` identifies (see token::Origin), or else stripOwnerRole(owner).
QByteArray getOwnerProcess(const QByteArray& owner);

/// Returns the display title of a format id: "Redisson RW" for "redisson-rw".
QString formatTitle(const QByteArray& format);

struct FormatChoice {
    QByteArray id;
    QString title;
};

/// Returns the formats that a rule may assign, sorted by title.
QList<FormatChoice> getFormatChoices();

/// Returns the formats whose waiters block until they are notified, the most common first.
QList<FormatChoice> getWakeableFormats();

/// Returns sentences that explain why recogniseLock() classifies `snapshot` as a lock.
QStringList explainRecognition(const LockSnapshot& snapshot, const LockRules& rules);

} // namespace lockscope
