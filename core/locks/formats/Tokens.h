#pragma once

#include "core/locks/formats/LockState.h"

/// Syntax checks and parsers for owner tokens. They run on every value of a database.
namespace lockscope::token {

bool isNumber(QByteArrayView text);
bool isHex32(QByteArrayView text);
bool isUuid(QByteArrayView text);
bool startsWithUuid(QByteArrayView text);
/// Whether `text` is `digitCount` base64 characters followed by exactly `padding`.
bool isBase64(QByteArrayView text, qsizetype digitCount, QByteArrayView padding);
/// Matches `uuid:57`. Redisson's asynchronous callers may pass any long as the thread id, so it may be negative.
bool isUuidAndThread(QByteArrayView text);
/// Matches a UUID, with or without dashes, followed by an optional separator and a thread id. Tutorials use this
/// syntax.
bool isIdAndThread(QByteArrayView text);
/// Matches DistributedLock's `machine_pid_hex32`.
bool isMachineAndPid(QByteArrayView text);
/// Matches ShedLock's `ADDED:time@host`.
bool isShedLock(QByteArrayView text);
/// Matches a version 1 UUID without dashes, as redis-py writes it, with a timestamp between 2014 and 2050.
bool isRecentUuid1(QByteArrayView text);
/// Matches a version 4 UUID without dashes.
bool isUuid4(QByteArrayView text);
/// Matches a value such as `1` or `locked`, which is the same for every owner.
bool isConstant(QByteArrayView text);
/// Whether `text` is random enough to be unique to one acquisition.
bool isRandomToken(QByteArrayView text);

/// Parses `text` as an integer by the rules of HINCRBY. Returns nullopt if it is invalid.
std::optional<qint64> toInteger(const QByteArray& text);

/// Parses a time since 2001, given in epoch seconds (with an optional fraction) or milliseconds. Returns nullopt
/// otherwise.
std::optional<qint64> toEpochMs(QByteArrayView text);

/// Returns the holder for `owner`, with the acquisition time if the token contains one.
Holder decodeHolder(const QByteArray& owner);
/// The origin that a token encodes. A member is empty if the token does not contain it.
struct Origin {
    /// Equal in all tokens of one process, and unique to that process: Redisson's UUID, or `machine_pid`.
    QByteArray process;
    QByteArray host; ///< A host name or a MAC address. Containers can share either.
};

Origin parseOrigin(const QByteArray& owner);
/// Returns a short display label, such as "8743c9c0…" or "web-1 pid 4410".
QString formatProcessLabel(const QByteArray& process);

/// Returns a short display label with the host, process and thread that `owner` encodes.
QString formatOwnerLabel(const QByteArray& owner);

} // namespace lockscope::token
