#include "core/locks/report/EventStream.h"

#include "core/base/Language.h"
#include "core/locks/formats/PrintedNames.h"
#include "core/locks/report/SearchSummary.h"

#include <QJsonArray>

namespace lockscope {

EventStream::EventStream(const LockSource& source, bool includesPossible)
    : m_source(source)
    , m_includesPossible(includesPossible)
{
    connect(&source.getStore(), &LockStore::recordChanged, this, &EventStream::onRecordChanged);
    connect(&source.getStore(), &LockStore::eventAdded, this, &EventStream::onEvent);
    connect(&source, &LockSource::observed, this, &EventStream::onObserved);
}

void EventStream::flush()
{
    announcePendingLocks();
    for (const QJsonObject& event : std::exchange(m_deferredEvents, {}))
        emit eventEmitted(event);
}

void EventStream::restart()
{
    m_isReady = false;
    m_announcedLocks.clear();
    m_deferredEvents.clear();
    m_serverFindingTracker = {};
    m_pendingLocks = {m_source.getStore().records().keyBegin(), m_source.getStore().records().keyEnd()};
    onObserved({{}, m_source.getCurrentTime(), InitialScanProgress{m_source.inspectionState().isReady()}});
}

void EventStream::onObserved(const Observation& observation)
{
    m_timestamp = observation.timestamp;
    if (const auto* scanProgress = std::get_if<InitialScanProgress>(&observation.payload))
        scanProgress->isFinished ? emitReady(observation) : announcePendingLocks();
    else
        emitServerFindings(observation);
}

bool EventStream::isShown(const LockRecord& record) const
{
    return record.isCertain() || record.needsAttention() || m_includesPossible
           || matchesLiteralGlob(m_source.getSearch().matchPatterns, record.lock.id.key);
}

void EventStream::onRecordChanged(const LockId& id)
{
    if (!m_isReady && !m_announcedLocks.contains(id))
        m_pendingLocks.insert(id);
}

void EventStream::announcePendingLocks()
{
    QList<LockId> ids = std::exchange(m_pendingLocks, {}).values();
    std::ranges::sort(ids, {}, [](const LockId& id) { return std::tie(id.key, id.keyspace); });
    for (const LockId& id : std::as_const(ids)) {
        const RecordPtr record = m_source.getStore().findRecord(id);
        if (!record || record->goneAt || !isShown(*record))
            continue;
        if (record->lock.isPartiallyRead() && !m_isReady) {
            m_pendingLocks.insert(id);
            continue;
        }
        m_announcedLocks.insert(id);
        emitEvent(
            {.lock = id, .ttl = record->computeTtlAt(m_timestamp.monotonic), .holders = record->getState().holders},
            record.get());
    }
}

void EventStream::onEvent(const Event& event)
{
    constexpr qsizetype maxDeferredEvents = 10'000;
    const RecordPtr record = event.isAboutLock() ? m_source.getStore().findRecord(event.lock) : nullptr;
    // An announced lock is tracked until it is gone, even if it is no longer classified as a lock.
    const bool wasAnnounced = m_announcedLocks.contains(event.lock);
    if (record && !isShown(*record) && !wasAnnounced)
        return;
    if (record && m_isReady && record->goneAt)
        m_announcedLocks.remove(event.lock);
    else if (record && m_isReady)
        m_announcedLocks.insert(event.lock);
    if (m_isReady || event.kind == Event::Kind::Overflow || event.kind == Event::Kind::Gap)
        return emit eventEmitted(eventToJson(event, record.get()));
    // Node states and findings are not deferred, because emitReady() reports their current state.
    if (record && event.kind != Event::Kind::Finding && wasAnnounced)
        m_deferredEvents += eventToJson(event, record.get());
    if (m_deferredEvents.size() == maxDeferredEvents)
        flush();
}

void EventStream::emitReady(const Observation& observation)
{
    const TranslationBlocker translationBlocker;
    m_isReady = true;
    announcePendingLocks();
    const QString isoTimestamp = formatIsoTime(m_timestamp.epochMs);
    emit eventEmitted(
        {{"event", "ready"}, {"time", isoTimestamp}, {"message", buildSearchSummary(m_source).formatLine()}});
    flush();

    QSet<QString> reportedErrors;
    for (const NodeStatus& node : m_source.getNodeStatuses()) {
        if (node.isDown() && !reportedErrors.contains(node.error))
            emitEvent({.kind = Event::Kind::NodeDown, .lock = {node.address.toUtf8()}, .detail = node.error});
        reportedErrors += node.error;
    }
    emitServerFindings(observation);
    for (const RecordPtr& record : listHeldLocks(m_source, m_includesPossible)) {
        for (const FindingRule* rule : record->findings)
            emitEvent({.kind = Event::Kind::Finding, .lock = record->lock.id, .code = rule->id}, record.get());
    }
}

void EventStream::emitServerFindings(const Observation& observation)
{
    for (const auto& [address, finding] : m_serverFindingTracker.collectNewFindings(observation, m_source)) {
        QJsonObject json{
            {"event", "finding"}, {"time", formatIsoTime(m_timestamp.epochMs)}, {"nodes", QJsonArray{address}}};
        addFinding(json, finding);
        emit eventEmitted(json);
    }
}

void EventStream::emitEvent(Event event, const LockRecord* record)
{
    event.epochMs = m_timestamp.epochMs;
    emit eventEmitted(eventToJson(event, record));
}

} // namespace lockscope
