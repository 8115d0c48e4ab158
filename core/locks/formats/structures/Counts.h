#pragma once

#include "core/locks/formats/KeySnapshot.h"
#include "core/locks/formats/LockState.h"
#include "core/locks/formats/Remedy.h"

/// Helpers for reentrant locks, which are hashes of owner to hold count.
namespace lockscope {

/// Sets the count of `holder` from `storedCount`, and marks it invalid unless it is a positive integer.
void setCount(Holder& holder, const QByteArray& storedCount);

/// Decodes each field of `hash` except `excludedField` as an owner, and its value as a count. Any hash can be decoded
/// this way: the caller decides whether one with an invalid count is a lock.
QList<Holder> decodeCountedHolders(const KeySnapshot& hash, QByteArrayView excludedField = {});

/// Builds a script that decrements the count of `remedy.owner` if it still equals the count in `hash`. Returns nullopt
/// if that count is below 2.
std::optional<RemedyScript> buildDropHoldScript(const KeySnapshot& hash, const Remedy& remedy);

} // namespace lockscope
