#include "core/locks/inspect/history/Timeline.h"

#include "core/locks/inspect/observation/Observation.h"

namespace lockscope {

QList<Event> Timeline::getLockEvents(const LockId& id) const
{
    const auto isOwnKeyspace = [&](int keyspace) {
        return keyspace == id.keyspace || keyspace == ObservationSource::allKeyspaces;
    };
    QList<Event> events;
    for (const Event& event : m_events) {
        if (event.kind == Event::Kind::Overflow)
            continue;
        if (event.isAboutLock() ? event.lock == id : !events.isEmpty() && isOwnKeyspace(event.lock.keyspace))
            events.append(event);
    }
    return events;
}

} // namespace lockscope
