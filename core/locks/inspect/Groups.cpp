#include "core/locks/inspect/Groups.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"

namespace lockscope {
namespace {

/// The prefix of a process name that comes from a trace. No name from a token has this prefix.
constexpr char tracedNamePrefix = '\n';

void accumulateGroup(GroupStatistics& total, const GroupStatistics& group)
{
    total.heldCount += group.heldCount;
    total.withFindingsCount += group.withFindingsCount;
    if (group.waiterCount)
        total.waiterCount = total.waiterCount.value_or(0) + *group.waiterCount;
    total.acquisitionCount += group.acquisitionCount;
    total.endedCount += group.endedCount;
    total.totalHoldTime += group.totalHoldTime;
    total.maxHoldTime = std::max(total.maxHoldTime, group.maxHoldTime);
}

} // namespace

QByteArray getGroupName(Grouping grouping, const QByteArray& owner, const QList<Client>& clients)
{
    const token::Origin origin = token::parseOrigin(stripOwnerRole(owner));
    const QByteArray& nameFromToken = grouping == Grouping::Process ? origin.process : origin.host;
    if (!nameFromToken.isEmpty() || clients.isEmpty() || clients.first().isInferred)
        return nameFromToken;
    const Client& client = clients.first();
    const QString host = extractHost(client.address);
    if (grouping == Grouping::Host)
        return host.toUtf8();
    return tracedNamePrefix + (client.name.isEmpty() ? client.address.toUtf8() : client.name + '@' + host.toUtf8());
}

QHash<QByteArray, GroupStatistics> computeGroups(const LockStore& store, Grouping grouping)
{
    if (grouping == Grouping::Owner || grouping == Grouping::Prefix)
        return store.statistics().getGroups(grouping);
    QHash<QByteArray, GroupStatistics> groups;
    for (const auto& [owner, group] : getKeyValuePairs(store.statistics().getGroups(Grouping::Owner)))
        accumulateGroup(groups[getGroupName(grouping, owner, store.clientCache().findClients(owner))], group);
    return groups;
}

QString formatGroupLabel(const LockStore& store, Grouping grouping, const QByteArray& name,
                         const GroupStatistics& group)
{
    if (grouping == Grouping::Owner || grouping == Grouping::Prefix)
        return formatGroupLabel(grouping, name, group);
    if (name.isEmpty())
        return Tr::tr("Unknown: not identified by the token or by a trace");
    if (grouping == Grouping::Host || name.startsWith(tracedNamePrefix))
        return toDisplayText(name.mid(name.startsWith(tracedNamePrefix) ? 1 : 0), 200);
    return formatProcessLabel(token::formatProcessLabel(name), store.clientCache().findClients(name));
}

QString formatProcessLabel(const QString& processName, const QList<Client>& clients)
{
    const QString client = formatClientLabel(clients);
    return client.isEmpty() ? processName : processName + " · " + client;
}

} // namespace lockscope
