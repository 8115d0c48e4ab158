#pragma once

#include "core/locks/inspect/Lock.h"

#include <map>

namespace lockscope {

/// A priority queue of locks, with one deadline for each lock.
class DeadlineQueue {
public:
    /// Replaces the deadline of `id`. A `deadline` of nullopt removes `id` from the queue.
    void setDeadline(const LockId& id, std::optional<Instant> deadline)
    {
        if (const auto it = m_iteratorsById.constFind(id); it != m_iteratorsById.cend()) {
            m_deadlines.erase(*it);
            m_iteratorsById.erase(it);
        }
        if (deadline)
            m_iteratorsById.insert(id, m_deadlines.emplace(*deadline, id));
    }

    using Entries = QList<std::pair<Instant, LockId>>;
    Entries getEntries() const { return {m_deadlines.begin(), m_deadlines.end()}; }
    void assign(const Entries& entries)
    {
        m_deadlines.clear();
        m_iteratorsById.clear();
        for (const auto& [deadline, id] : entries)
            setDeadline(id, deadline);
    }

    void reserve(qsizetype size) { m_iteratorsById.reserve(size); }
    bool contains(const LockId& id) const { return m_iteratorsById.contains(id); }
    qsizetype size() const { return m_iteratorsById.size(); }
    Instant getEarliestDeadline() const { return m_deadlines.empty() ? Instant::max() : m_deadlines.begin()->first; }

    LockId takeEarliest()
    {
        LockId id = m_deadlines.begin()->second;
        setDeadline(id, std::nullopt);
        return id;
    }

private:
    using DeadlineMap = std::multimap<Instant, LockId>;

    DeadlineMap m_deadlines;
    QHash<LockId, DeadlineMap::iterator> m_iteratorsById;
};

} // namespace lockscope
