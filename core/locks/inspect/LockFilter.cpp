#include "core/locks/inspect/LockFilter.h"

#include "core/base/Bytes.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Secrets.h"
#include "core/locks/inspect/Groups.h"
#include "core/locks/inspect/discovery/Prefixes.h"
#include "core/locks/inspect/findings/FindingRules.h"

namespace lockscope {
namespace {

bool matchesHolder(const FilterTerm& term, const Holder& holder, const QList<Client>& clients)
{
    const auto matchesClient = [&term](const Client& client) {
        return term.matches(client.address) || term.matches(toDisplayText(client.name))
               || term.matches(extractHost(client.address)) || term.matches(describeClient(client));
    };
    return term.matches(QString::fromUtf8(holder.owner)) || term.matches(formatLabel(holder))
           || (term.isExact
               && (term.matches(toDisplayText(unwrapValue(holder.owner)))
                   || term.matches(toDisplayText(getOwnerProcess(holder.owner)))))
           || std::ranges::any_of(clients, matchesClient);
}

bool matchesTerm(const LockRecord& record, const FilterTerm& term)
{
    using enum FilterTerm::Field;
    const auto matchesOwner = [&](const Holder& holder) {
        return matchesHolder(term, holder, record.lock.findClients(holder.owner));
    };
    const auto matchesFinding = [&](const FindingRule* rule) {
        return term.matches(rule->id) || term.matches(rule->formatTitleForRecord(record));
    };
    const QByteArray& key = record.lock.id.key;
    return term.matchesKey(formatKey(key))
           || (term.text.contains(u"masked-")
               && term.matchesKey(SecretMask(record.getState().format, key)(formatKey(key))))
           || (term.field != Key && std::ranges::any_of(record.getState().holders, matchesOwner))
           || (term.field == Any
               && (term.matches(record.getState().format) || std::ranges::any_of(record.findings, matchesFinding)));
}

bool isExactKeyMatch(const LockRecord& record, const QList<FilterTerm>& terms)
{
    return terms.size() == 1 && terms.first().text == formatKey(record.lock.id.key);
}

bool isInGroup(const LockRecord& record, const LockFilter::GroupSelection& group)
{
    if (group.grouping == Grouping::Prefix)
        return getGroupPrefix(record.lock.id.key) == group.name;
    return std::ranges::any_of(record.getState().holders, [&](const Holder& holder) {
        const QByteArray& owner = holder.owner;
        return group.name
               == (group.grouping == Grouping::Owner
                       ? owner
                       : getGroupName(group.grouping, owner, record.lock.findClients(owner)));
    });
}

} // namespace

bool LockFilter::isInScope(const LockRecord& record) const
{
    const bool isHeld = !record.goneAt;
    switch (scope) {
    case Scope::All:
        return isHeld && (record.isCertain() || record.needsAttention() || isExactKeyMatch(record, terms));
    case Scope::NeedAttention:
        return record.needsAttention();
    case Scope::WithWaiters:
        return isHeld && record.isCertain() && record.getState().waiterCount > 0;
    case Scope::Possible:
        return isHeld && !record.isCertain();
    case Scope::Gone:
        return !isHeld;
    }
    return false;
}

bool LockFilter::matches(const LockRecord& record) const
{
    return (!group || isInGroup(record, *group))
           && std::ranges::all_of(terms, std::bind_front(matchesTerm, std::cref(record)));
}

int computeUrgencyRank(const LockRecord& record)
{
    const std::span rules = getFindingRules();
    return int(record.getActiveFindings().empty() ? std::ssize(rules) : record.findings.first() - rules.data());
}

} // namespace lockscope
