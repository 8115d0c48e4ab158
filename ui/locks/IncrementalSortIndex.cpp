#include "ui/locks/IncrementalSortIndex.h"

#include "core/deployment/SearchSettings.h"

#include <algorithm>

namespace lockscope {

IncrementalSortIndex::IncrementalSortIndex(SortKeyFunction sortKeyFunction)
    : m_sortKeyFunction(std::move(sortKeyFunction))
{
    m_entries.reserve(SearchSettings::maxLocks);
}

void IncrementalSortIndex::update(const LockId& id, RecordPtr record)
{
    if (!record && !find(id))
        return;
    const size_t bucketCount = m_entries.bucket_count();
    auto& [key, entry] = *m_entries.try_emplace(id).first;
    if (m_rebuildCursor && m_entries.bucket_count() != bucketCount)
        m_rebuildCursor = m_entries.begin();
    entry.id = &key;
    entry.isRemoved = !record;
    if (record)
        entry.record = std::move(record);
    else
        m_removedIds.append(id);
    enqueue(entry);
}

void IncrementalSortIndex::invalidate(const LockId& id)
{
    if (const auto it = m_entries.find(id); it != m_entries.end())
        enqueue(it->second);
}

void IncrementalSortIndex::invalidateAll(Qt::SortOrder order)
{
    m_sortOrder = order;
    m_rows.clear();
    ++m_generation;
    m_rebuildCursor = m_entries.begin();
}

bool IncrementalSortIndex::processPending(Millis timeBudget)
{
    constexpr size_t maxMovesPerBatch = 2000;
    const auto deadline = Clock::now() + timeBudget;

    // Find the rows to remove first, while every entry still has the key by which it is sorted.
    std::vector<std::pair<Entry*, std::optional<SortKey>>> pendingMoves;
    std::vector<int> removedRows;
    while (pendingMoves.size() < maxMovesPerBatch && Clock::now() < deadline) {
        Entry* nextEntry = dequeue();
        if (!nextEntry)
            break;
        Entry& entry = *nextEntry;
        entry.isListed = entry.isListed && entry.generation == m_generation;
        entry.generation = m_generation;
        std::optional<SortKey> key = entry.isRemoved ? std::nullopt : m_sortKeyFunction(entry);
        if (entry.isListed ? key == entry.key : !key)
            continue;
        if (entry.isListed)
            removedRows.push_back(findRow(entry));
        pendingMoves.emplace_back(&entry, std::move(key));
    }
    if (pendingMoves.empty())
        return false;

    std::vector<const Entry*> insertedEntries;
    for (auto& [entry, key] : pendingMoves) {
        entry->isListed = key.has_value();
        entry->key = std::move(key).value_or(SortKey());
        if (entry->isListed)
            insertedEntries.push_back(entry);
    }
    removeRows(removedRows);
    insertRows(std::move(insertedEntries));
    return true;
}

void IncrementalSortIndex::purgeRemoved()
{
    m_removedIds.removeIf([this](const LockId& id) {
        const Entry* entry = find(id);
        if (entry && entry->isRemoved && entry->isQueued)
            return false;
        if (entry && entry->isRemoved)
            m_entries.erase(id);
        return true;
    });
}

const IncrementalSortIndex::Entry* IncrementalSortIndex::find(const LockId& id) const
{
    const auto it = m_entries.find(id);
    return it == m_entries.end() ? nullptr : &it->second;
}

QList<LockId> IncrementalSortIndex::getIds() const
{
    QList<LockId> allIds;
    allIds.reserve(std::ssize(m_entries));
    for (const auto& [id, entry] : m_entries)
        allIds += id;
    return allIds;
}

int IncrementalSortIndex::findRow(const Entry& entry) const
{
    if (!entry.isListed)
        return -1;
    return int(std::ranges::lower_bound(m_rows, &entry, std::bind_front(&IncrementalSortIndex::isLessThan, this))
               - m_rows.begin());
}

bool IncrementalSortIndex::isLessThan(const Entry* a, const Entry* b) const
{
    if (m_sortOrder == Qt::DescendingOrder)
        std::swap(a, b);
    if (a->key.number != b->key.number)
        return a->key.number < b->key.number;
    if (const int comparison = a->key.text.compare(b->key.text))
        return comparison < 0;
    if (const int comparison = a->id->key.compare(b->id->key))
        return comparison < 0;
    return a->id->keyspace < b->id->keyspace;
}

void IncrementalSortIndex::enqueue(Entry& entry)
{
    if (!std::exchange(entry.isQueued, true))
        m_pendingEntries.push_back(&entry);
}

IncrementalSortIndex::Entry* IncrementalSortIndex::dequeue()
{
    if (!m_pendingEntries.empty()) {
        Entry* entry = m_pendingEntries.front();
        m_pendingEntries.pop_front();
        entry->isQueued = false;
        return entry;
    }
    for (; m_rebuildCursor && *m_rebuildCursor != m_entries.end(); ++*m_rebuildCursor) {
        if (Entry& entry = (*m_rebuildCursor)->second; entry.generation != m_generation)
            return &entry;
    }
    m_rebuildCursor.reset();
    return nullptr;
}

void IncrementalSortIndex::removeRows(const std::vector<int>& rows)
{
    for (const int row : rows)
        m_rows[row] = nullptr;
    if (!rows.empty())
        std::erase(m_rows, nullptr);
}

void IncrementalSortIndex::insertRows(std::vector<const Entry*> insertedEntries)
{
    // Unlike std::merge, binary search avoids comparing, and so loading from memory, every existing row.
    const auto isLess = std::bind_front(&IncrementalSortIndex::isLessThan, this);
    std::ranges::sort(insertedEntries, isLess);
    std::vector<const Entry*> mergedRows;
    mergedRows.reserve(m_rows.size() + insertedEntries.size());
    auto remainingBegin = m_rows.begin();
    for (const Entry* insertedEntry : insertedEntries) {
        const auto insertPosition = std::lower_bound(remainingBegin, m_rows.end(), insertedEntry, isLess);
        mergedRows.insert(mergedRows.end(), std::exchange(remainingBegin, insertPosition), insertPosition);
        mergedRows.push_back(insertedEntry);
    }
    mergedRows.insert(mergedRows.end(), remainingBegin, m_rows.end());
    m_rows = std::move(mergedRows);
}

} // namespace lockscope
