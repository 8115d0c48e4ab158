#pragma once

#include "core/keys/LockRules.h"
#include "core/locks/trace/LockOperation.h"

/// A key that is only accessed like a lock may contain a one-time password or an access token. Its values are replaced
/// with digests before they reach the store, so that no output can contain them.
namespace lockscope::trace {

/// Returns `owner` if the name `key` or the form of `owner` identifies a lock, and otherwise computeOwnerMask(owner).
QByteArray redactOwner(const QByteArray& key, const QByteArray& owner, const LockRules& rules);

/// Returns `masked-` and six hexadecimal digits, in quotes if `owner` is serialised. Unless `owner` is random, the
/// digest is keyed per process, because a short value could otherwise be recovered by brute force.
QByteArray computeOwnerMask(const QByteArray& owner);

/// Returns `command` with each argument that equals `value` replaced by `mask`.
CapturedCommandPtr redactCommand(const CapturedCommandPtr& command, const QByteArray& value, const QByteArray& mask);

} // namespace lockscope::trace
