#pragma once

#include "core/locks/inspect/Lock.h"

/// The same key can exist in several databases of one server, so a name includes any database other than 0.
namespace lockscope {

/// Returns "cache:6379" or "cache:6379/3", as in a URL.
QString formatNodeName(const QString& address, int database);

/// Returns "order:42" or "order:42 (database 3)", with at most `maxLength` characters of `key`. `databases` has the
/// database of each node.
QString formatLockName(const QByteArray& key, QList<int> databases, std::optional<qsizetype> maxLength = {});
QString formatLockName(const Lock& lock, std::optional<qsizetype> maxLength = {});

} // namespace lockscope
