#include "core/locks/inspect/history/Event.h"

#include "core/base/Tr.h"
#include "core/locks/inspect/findings/FindingRules.h"
#include "core/locks/inspect/history/History.h"

#include <array>

namespace lockscope {
namespace {

QString describeHoldEnd(const Event& event)
{
    const std::string_view reason = event.code;
    const QString heldDuration = formatHoldDuration(event.duration, event.isLowerBound);
    if (reason == HoldEnd::released)
        return Tr::tr("Released, after being seen held for %1.").arg(heldDuration);
    if (reason == HoldEnd::expired)
        return Tr::tr("Probably expired, after being seen held for %1.").arg(heldDuration);
    if (reason == HoldEnd::overwritten)
        return Tr::tr("Overwritten, after being seen held for %1.").arg(heldDuration);
    if (reason == HoldEnd::beforeExpiry)
        return Tr::tr("Gone before its expiry (released, evicted or lost), after being seen held for %1.")
            .arg(heldDuration);
    return Tr::tr("Released or expired (not known which), after being seen held for %1.").arg(heldDuration);
}

} // namespace

const char* getEventName(Event::Kind kind)
{
    constexpr std::array names{"present",       "acquired", "renewed", "count-changed", "owner-changed",
                               "lease-changed", "gone",     "finding", "written",       "node-down",
                               "node-up",       "failover", "gap",     "overflow"};
    return names.at(size_t(kind));
}

QString describeEvent(const Event& event)
{
    const QString lease = event.ttl ? formatDuration(*event.ttl) : QString();
    const QString holders = describeHolders(event.holders);
    const QString address = QString::fromUtf8(event.lock.key);
    switch (event.kind) {
    case Event::Kind::Present:
        return Tr::tr("Already held by %1 when first seen.").arg(holders);
    case Event::Kind::Acquired:
        return Tr::tr("Acquired by %1.").arg(holders);
    case Event::Kind::Renewed:
        return Tr::tr("Renewed: %1 left.").arg(lease);
    case Event::Kind::CountChanged:
        return Tr::tr("The count changed to %1.").arg(formatTotalCount(event.holders).value_or("?"));
    case Event::Kind::OwnerChanged:
        if (*event.code == '\0')
            return Tr::tr("Now held by %1.").arg(holders);
        return describeHoldEnd(event) + u' ' + Tr::tr("Now held by %1.").arg(holders);
    case Event::Kind::LeaseChanged:
        return event.ttl ? Tr::tr("The lease was set to %1.").arg(lease) : Tr::tr("Its TTL was removed.");
    case Event::Kind::Gone:
        return describeHoldEnd(event);
    case Event::Kind::Finding:
        return Tr::tr("Finding: %1.").arg(findRule(event.code)->formatTitleForDuration(event.duration));
    case Event::Kind::Written:
        return event.detail;
    case Event::Kind::NodeDown:
        return Tr::tr("Lost contact with %1").arg(event.detail);
    case Event::Kind::NodeUp:
        return Tr::tr("%1 is responding again.").arg(address);
    case Event::Kind::Failover:
        return Tr::tr("Failover: %1.").arg(address + " → " + event.detail);
    case Event::Kind::Gap:
        return (*event.code ? Tr::tr("Nothing was recorded for %1.")
                            : Tr::tr("Lockscope was suspended, and observed nothing for %1."))
            .arg(formatDuration(event.duration));
    case Event::Kind::Overflow:
        return formatOverflowMessage();
    }
    return {};
}

QString formatHoldDuration(Millis duration, bool isLowerBound)
{
    return isLowerBound ? Tr::tr("at least %1").arg(formatDuration(duration)) : formatDuration(duration);
}

QString formatOverflowMessage()
{
    return Tr::tr("Only 100,000 locks are tracked at once, and there are more. Those that appear stuck have priority. "
                  "Narrow the search.");
}

QList<EventSummary> summariseEvents(const QList<Event>& events)
{
    QList<EventSummary> summaries;
    for (auto first = events.begin(); first != events.end();) {
        const auto isNotRenewal = [](const Event& event) { return event.kind != Event::Kind::Renewed; };
        const auto end = std::max(std::find_if(first, events.end(), isNotRenewal), first + 1);
        const Event& last = *(end - 1);
        const qsizetype count = end - first;
        const QString text = count == 1 ? describeEvent(last)
                                        : Tr::tr("Renewed %1 times, about every %2.")
                                              .arg(count)
                                              .arg(formatDuration((last.time - first->time) / (count - 1)));
        summaries.append({last.toDateTime(), last.kind, text});
        first = end;
    }
    return summaries;
}

} // namespace lockscope
