#pragma once

#include "core/locks/inspect/history/Event.h"

#include <deque>

namespace lockscope {

/// The most recent events of a deployment, oldest first. Findings do not depend on the timeline, so dropping old events
/// does not affect them.
class Timeline {
public:
    static constexpr size_t capacity = 50'000;

    void addEvent(const Event& event)
    {
        if (m_events.size() == capacity)
            m_events.pop_front();
        m_events.push_back(event);
    }

    /// Returns the events of the lock `id`, and the events of its nodes since the lock's first event.
    QList<Event> getLockEvents(const LockId& id) const;

private:
    std::deque<Event> m_events;
};

} // namespace lockscope
