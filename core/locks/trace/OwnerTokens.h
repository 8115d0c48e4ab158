#pragma once

#include <QByteArray>

/// Classification of the values that a trace reads as owners.
namespace lockscope::trace {

/// Whether `value` can be an owner token, as opposed to a document.
bool mayBeToken(const QByteArray& value);
/// Returns true if mayBeToken(value), or if `value` is a short JSON object and `key` contains a lock keyword.
bool mayBeOwner(const QByteArray& key, const QByteArray& value);

/// Applies unwrapValue(), and also strips the string header of igbinary or MessagePack.
QByteArray unwrapToken(const QByteArray& value);
/// Whether `first` and `second` are the same token in different serialisations.
bool differInSerialisation(const QByteArray& first, const QByteArray& second);

/// Whether `owner` is a constant that every client of the lock stores.
bool isConstantToken(const QByteArray& owner);
/// Whether `owner` is random or names a process, so that two clients cannot have chosen it independently.
bool isUniqueToken(const QByteArray& owner);

} // namespace lockscope::trace
