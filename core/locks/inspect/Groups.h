#pragma once

#include "core/locks/inspect/LockStore.h"

namespace lockscope {

/// Returns the process or host group of `owner`, from its token if that contains one, or else from the traced client.
/// Returns an empty name if neither identifies it.
QByteArray getGroupName(Grouping grouping, const QByteArray& owner, const QList<Client>& clients);

/// Process and host groups are sums of the owner groups, so a lock counts once for each of its holders.
QHash<QByteArray, GroupStatistics> computeGroups(const LockStore& store, Grouping grouping);

/// Returns the display label of the group `name`.
QString formatGroupLabel(const LockStore& store, Grouping grouping, const QByteArray& name,
                         const GroupStatistics& group);

/// Returns `processName`, followed by the traced client among `clients`, if there is one.
QString formatProcessLabel(const QString& processName, const QList<Client>& clients);

} // namespace lockscope
