#pragma once

#include <QByteArrayList>

namespace lockscope {

/// Returns the prefix that `key` shares with similar keys: "lock:invoice:" for "lock:invoice:8812". A key with a single
/// segment and no id is its own prefix.
QByteArray getGroupPrefix(const QByteArray& key);

/// Returns the prefix for client tracking: getGroupPrefix(), or its shortest leading part that suggests a lock, such as
/// "lock:".
QByteArray getTrackingPrefix(const QByteArray& key);

/// Returns the prefix of every key that matches `glob`.
QByteArray getLiteralPrefix(const QByteArray& glob);

/// Adds `prefix` to `prefixes`, keeping the list valid for CLIENT TRACKING: no empty prefix and no overlaps. The limit
/// is 16, because each prefix slows every write on the server.
void addPrefix(QByteArrayList& prefixes, const QByteArray& prefix);

} // namespace lockscope
