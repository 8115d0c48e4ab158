#pragma once

#include <QByteArray>

#include <optional>

namespace lockscope {

/// Whether `pattern` matches `key` by the rules of SCAN's MATCH option.
bool matchesGlob(QByteArrayView pattern, QByteArrayView key);

/// Returns the pattern that matches exactly `key`.
QByteArray escapeGlob(QByteArrayView key);

/// The inverse of escapeGlob(). Returns nullopt if `pattern` has a wildcard.
std::optional<QByteArray> parseLiteralGlob(QByteArrayView pattern);

/// Infers a glob for the family of `key`: `order:*:guard` for `order:42:guard`, `jobs:*` for `jobs:nightly`.
QByteArray inferKeyGlob(const QByteArray& key);

} // namespace lockscope
