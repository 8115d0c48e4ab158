#pragma once

#include "core/locks/formats/LockState.h"

#include <QByteArrayList>

/// Maps the printed form of a key or an owner (unwrapped, escaped, truncated or masked) back to the stored bytes, so
/// that any output can be pasted into any input.
namespace lockscope {

/// Returns the stored keys that an output prints as `printed`, beginning with `printed` itself. A masked name needs a
/// scan instead.
QByteArrayList listStoredKeys(const QByteArray& printed);

/// Whether `glob` matches `key` as it is stored, unwrapped or masked.
bool matchesPrintedKey(const QByteArray& glob, const QByteArray& key);

/// Returns whether any of `globs` matches `key`. An empty list matches every key.
bool matchesSearch(const QByteArrayList& globs, const QByteArray& key);

/// Returns whether one of `globs` has no wildcard and matches `key`.
bool matchesLiteralGlob(const QByteArrayList& globs, const QByteArray& key);

/// Returns a glob for SCAN's MATCH that matches every key for which matchesPrintedKey() holds, and its companions.
QByteArray widenGlobForScan(const QByteArray& glob);

/// Returns the distinct owners of `holders` that an output prints as `printed`. An owner whose stored bytes equal
/// `printed` excludes all others.
QByteArrayList findPrintedOwners(const QByteArray& printed, const QList<Holder>& holders);

/// Whether `printed` is a label of `owner` that later owners may share, such as a host name.
bool isSharedLabel(const QByteArray& printed, const QByteArray& owner);

/// Like findPrintedOwners(), for the holders' processes: see getOwnerProcess().
QByteArrayList findPrintedProcesses(const QByteArray& printed, const QList<Holder>& holders);

} // namespace lockscope
