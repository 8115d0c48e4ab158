#include "ui/locks/LockModel.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/findings/Finding.h"
#include "core/locks/release/LockName.h"
#include "core/locks/report/LockFormatting.h"
#include "ui/common/Widgets.h"

namespace lockscope {
namespace {

constexpr Millis flushInterval = 40ms;
constexpr Millis sortTimeBudget = 6ms;
/// A released lock keeps its row for this long; otherwise a frequently acquired lock would flicker.
constexpr Millis rowRemovalDelay = 2s;
constexpr qsizetype maxCellLength = 300;

/// Most reads change only the TTL, which the table repaints on a timer.
bool hasSameDisplayState(const LockRecord& a, const LockRecord& b)
{
    const auto getDisplayState = [](const LockRecord& record) {
        return std::tuple(record.history.stateHash, record.getState().holders.size(),
                          computeTotalCount(record.getState().holders), record.getState().waiterCount,
                          record.getState().format, record.hasPendingFinding, record.goneAt.has_value(),
                          record.lock.participants.get(), record.getState().isUnverified,
                          !record.goneAt && record.lock.getLeadingNode().isWaiterCountPartial);
    };
    return a.findings.isEmpty() && b.findings.isEmpty() && getDisplayState(a) == getDisplayState(b);
}

Qt::Alignment getColumnAlignment(int column)
{
    const bool isNumber =
        column == LockModel::CountColumn || column == LockModel::WaitersColumn || column == LockModel::HeldColumn;
    return Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft);
}

} // namespace

LockModel::LockModel(QObject* parent)
    : QAbstractTableModel(parent)
    , m_sortIndex(std::bind_front(&LockModel::computeSortKey, this))
{
    m_flushTimer.setSingleShot(true);
    m_flushTimer.setTimerType(Qt::PreciseTimer);
    m_flushTimer.callOnTimeout(this, &LockModel::flush);
}

void LockModel::setSource(LockSource* source)
{
    beginResetModel();
    if (m_source) {
        m_source->getStore().disconnect(this);
        m_source->disconnect(this);
    }
    m_source = source;
    m_rows.clear();
    m_sortIndex = IncrementalSortIndex(std::bind_front(&LockModel::computeSortKey, this));
    m_changedIds.clear();
    m_pinnedIds.clear();
    m_idsToCompare.clear();
    m_removalQueue.clear();
    m_pausedAt.reset();
    endResetModel();

    onTopologyChanged();
    rebuildIndex();
    if (!source)
        return;
    connect(&source->getStore(), &LockStore::recordChanged, this, &LockModel::onRecordChanged);
    connect(&source->getStore(), &LockStore::restored, this, &LockModel::onStoreRestored);
    connect(source, &LockSource::topologyChanged, this, &LockModel::onTopologyChanged);
    for (const LockId& id : source->getStore().records().keys())
        onRecordChanged(id);
}

void LockModel::setFilter(const LockFilter& filter)
{
    if (std::exchange(m_filter, filter) == filter)
        return;
    m_pinnedIds.clear();
    rebuildIndex();
}

void LockModel::setPinned(const QSet<LockId>& ids)
{
    for (const LockId& id : std::exchange(m_pinnedIds, ids) - ids)
        m_sortIndex.invalidate(id);
    if (!m_flushTimer.isActive())
        m_flushTimer.start(flushInterval);
}

void LockModel::setPaused(bool isPaused)
{
    m_pausedAt = isPaused ? std::optional(now()) : std::nullopt;
    m_flushTimer.start(0);
}

QList<RecordPtr> LockModel::getRecords() const
{
    QList<RecordPtr> listedRecords;
    for (const IncrementalSortIndex::Entry* entry : m_rows)
        listedRecords.append(entry->record);
    return listedRecords;
}

QString LockModel::getNodeLabel(const NodeLockState& nodeState) const
{
    return m_deploymentSummary.labels.value(nodeState.address,
                                            m_deploymentSummary.keyspaceLabels.value(nodeState.keyspace));
}

int LockModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int LockModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant LockModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const LockRecord& record = *m_rows.at(index.row())->record;
    switch (role) {
    case Qt::DisplayRole:
        return formatCell(record, index.column());
    case Qt::ToolTipRole:
        return formatPlainToolTip(formatToolTip(record, index.column()));
    case Qt::TextAlignmentRole:
        return QVariant::fromValue(getColumnAlignment(index.column()));
    default:
        return {};
    }
}

QVariant LockModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole)
        return QVariant::fromValue(getColumnAlignment(section));
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    const bool isRedlockSet = getRedlockSetSize() > 1;
    const QStringList titles{Tr::tr("Lock"),       Tr::tr("Owner"),   Tr::tr("Count"),
                             Tr::tr("Lease left"), Tr::tr("Waiters"), isRedlockSet ? Tr::tr("Nodes") : Tr::tr("Node"),
                             Tr::tr("Format"),     Tr::tr("Finding"), Tr::tr("Held for")};
    return titles.value(section);
}

void LockModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    rebuildIndex();
}

std::optional<IncrementalSortIndex::SortKey> LockModel::computeSortKey(const IncrementalSortIndex::Entry& entry) const
{
    const LockRecord& record = *entry.record;
    const bool isRemovalDelayed =
        entry.isListed && m_source->isLive() && record.goneAt > getDisplayTime() - rowRemovalDelay;
    const bool isRetained = m_pinnedIds.contains(*entry.id) || isRemovalDelayed;
    if (!isRetained && !(m_filter.isInScope(record) && m_filter.matches(record)))
        return std::nullopt;
    if (record.goneAt && entry.isListed)
        return entry.key;

    const std::optional<HoldPeriod>& holdPeriod = record.history.holdPeriod;
    const Instant leaseEnd =
        record.goneAt.value_or(holdPeriod && holdPeriod->deadline ? *holdPeriod->deadline : Instant::max());
    switch (m_sortColumn) {
    case KeyColumn:
        return IncrementalSortIndex::SortKey();
    case CountColumn:
        return {{computeTotalCount(record.getState().holders).value_or(-1)}};
    case LeaseColumn:
        return {{leaseEnd.time_since_epoch().count()}};
    case HeldColumn:
        return {{holdPeriod ? -holdPeriod->startedAt.time_since_epoch().count() : std::numeric_limits<qint64>::min()}};
    case WaitersColumn:
        return {{record.getState().waiterCount.value_or(-1)}};
    case NodesColumn:
        return {
            {record.goneAt ? 0 : record.lock.countQuorum().leadingCount, getNodeLabel(record.lock.nodeLocks.first())}};
    case FindingColumn:
        return {{2 * qint64(computeUrgencyRank(record)) + (record.getState().waiterCount > 0 ? 0 : 1)}};
    default:
        return {{0, formatCell(record, m_sortColumn)}};
    }
}

QString LockModel::formatCell(const LockRecord& record, int column) const
{
    switch (column) {
    case KeyColumn:
        return m_deploymentSummary.spansDatabases ? formatLockName(record.lock, maxCellLength)
                                                  : formatKey(record.lock.id.key).left(maxCellLength);
    case OwnerColumn:
        return formatLockOwners(record);
    case CountColumn:
        return formatHoldCount(record);
    case LeaseColumn:
        return formatLockLease(record, getDisplayTime());
    case HeldColumn:
        return formatLockHoldTime(record);
    case WaitersColumn:
        return formatWaiterCount(record);
    case NodesColumn:
        return formatToolTip(record, column); // This text is for screen readers; the delegate paints markers instead.
    case FormatColumn:
        return formatTitle(record.getState().format);
    default:
        return formatLockStatus(record);
    }
}

QString LockModel::formatToolTip(const LockRecord& record, int column) const
{
    QStringList lines;
    switch (column) {
    case OwnerColumn:
        for (const Holder& holder : record.getState().holders.mid(0, 10))
            lines += {toDisplayText(holder.owner, maxCellLength),
                      formatClientDetails(record.lock.findClients(holder.owner))};
        lines.removeAll(QString());
        return lines.join(u'\n');
    case CountColumn:
        return computeTotalCount(record.getState().holders) ? QString()
                                                            : Tr::tr("Redis stores no count for this kind of lock.");
    case LeaseColumn:
        return Tr::tr("Read %1 ago.").arg(formatDuration(getDisplayTime() - record.getOldestReadTime())) + u' '
               + describeHoldHistory(record);
    case HeldColumn:
        return describeHoldHistory(record);
    case WaitersColumn:
        for (const Participant& waiter : record.lock.getTracedWaiters().mid(0, 10))
            lines += lockscope::formatLabel(Holder{waiter.owner}) + ": " + formatClientOrigin(waiter.clients);
        return record.getState().waiterCount || !lines.isEmpty()
                   ? lines.join(u'\n')
                   : Tr::tr("Unknown: Redis has no record of this lock's waiters.");
    case NodesColumn:
        for (const NodeLockState& nodeState : record.lock.nodeLocks)
            lines += getNodeLabel(nodeState) + ": " + formatNodeValue(nodeState, 80);
        return lines.join(u'\n');
    case FormatColumn:
        return describeLockFormat(record);
    case FindingColumn:
        for (const Finding& finding : buildFindings(record))
            lines += finding.text.evidence;
        return lines.join(u'\n');
    default:
        return formatCell(record, column);
    }
}

void LockModel::onTopologyChanged()
{
    m_deploymentSummary = m_source ? m_source->getSummary() : DeploymentSummary();
    emit headerDataChanged(Qt::Horizontal, NodesColumn, NodesColumn);
}

void LockModel::onRecordChanged(const LockId& id)
{
    // During a long pause, do not accumulate the ids of locks that were added and then evicted from the store.
    if (m_pausedAt && !m_sortIndex.find(id) && !m_source->getStore().findRecord(id))
        m_changedIds.remove(id);
    else
        m_changedIds.insert(id);
    if (!m_flushTimer.isActive() || m_flushTimer.intervalAsDuration() > flushInterval)
        m_flushTimer.start(flushInterval);
}

void LockModel::onStoreRestored()
{
    // These ids are also compared incrementally, in batches.
    m_idsToCompare = m_sortIndex.getIds() + m_source->getStore().records().keys();
    m_flushTimer.start(0);
}

void LockModel::rebuildIndex()
{
    m_sortIndex.invalidateAll(m_sortOrder);
    m_isRebuilding = m_hasOrderChanged = true;
    m_flushTimer.start(0);
}

void LockModel::flush()
{
    const bool needsRepaint = applyPendingChanges();
    while (!m_removalQueue.isEmpty() && m_removalQueue.head().first <= getDisplayTime())
        m_sortIndex.invalidate(m_removalQueue.dequeue().second);

    m_hasOrderChanged = m_sortIndex.processPending(sortTimeBudget) || m_hasOrderChanged;
    m_isRebuilding = m_isRebuilding && !m_sortIndex.isIdle();
    if (!m_isRebuilding) {
        if (std::exchange(m_hasOrderChanged, false))
            publishRows();
        else if (needsRepaint && !m_rows.empty())
            emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
        m_sortIndex.purgeRemoved();
        emit recordsUpdated();
    }

    if (!m_sortIndex.isIdle() || (!(m_changedIds.isEmpty() && m_idsToCompare.isEmpty()) && !m_pausedAt))
        m_flushTimer.start(0);
    else if (!m_removalQueue.isEmpty() && !m_pausedAt)
        m_flushTimer.start(std::max(m_removalQueue.head().first - now(), flushInterval));
}

bool LockModel::applyPendingChanges()
{
    constexpr int maxBatchSize = 3000;
    if (m_pausedAt || !m_source)
        return false;
    for (int processedCount = 0;
         processedCount < maxBatchSize && m_changedIds.size() < maxBatchSize / 3 && !m_idsToCompare.isEmpty();
         ++processedCount) {
        const LockId id = m_idsToCompare.takeFirst();
        const IncrementalSortIndex::Entry* entry = m_sortIndex.find(id);
        if ((entry ? entry->record : nullptr) != m_source->getStore().findRecord(id))
            m_changedIds.insert(id);
    }

    bool needsRepaint = false;
    auto id = m_changedIds.begin();
    for (int processedCount = 0; processedCount < maxBatchSize && id != m_changedIds.end();
         ++processedCount, id = m_changedIds.erase(id)) {
        const RecordPtr record = m_source->getStore().findRecord(*id);
        if (const IncrementalSortIndex::Entry* entry = m_sortIndex.find(*id); entry && entry->isListed && record) {
            needsRepaint = needsRepaint || !hasSameDisplayState(*entry->record, *record);
            if (record->goneAt && m_source->isLive())
                m_removalQueue.enqueue({now() + rowRemovalDelay, *id});
        }
        m_sortIndex.update(*id, record);
    }
    if (m_changedIds.isEmpty())
        m_changedIds = {}; // Frees the capacity; otherwise each later iteration would traverse all buckets allocated by
                           // the initial scan.
    return needsRepaint;
}

void LockModel::publishRows()
{
    // Views are notified in at most three steps, regardless of the number of changes: append rows, change the layout,
    // and remove the surplus rows at the end.
    const std::vector<const IncrementalSortIndex::Entry*>& rows = m_sortIndex.rows();
    const int oldCount = rowCount();
    const int newCount = int(rows.size());
    if (newCount > oldCount) {
        beginInsertRows({}, oldCount, newCount - 1);
        m_rows.insert(m_rows.end(), rows.begin() + oldCount, rows.end());
        endInsertRows();
    }

    emit layoutAboutToBeChanged({}, VerticalSortHint);
    const QModelIndexList oldIndexes = persistentIndexList();
    QModelIndexList newIndexes;
    for (const QModelIndex& oldIndex : oldIndexes)
        newIndexes.append(index(m_sortIndex.findRow(*m_rows.at(oldIndex.row())), oldIndex.column()));
    std::ranges::copy(rows, m_rows.begin());
    changePersistentIndexList(oldIndexes, newIndexes);
    emit layoutChanged({}, VerticalSortHint);

    if (newCount < oldCount) {
        beginRemoveRows({}, newCount, oldCount - 1);
        m_rows.resize(newCount);
        endRemoveRows();
    }
}

} // namespace lockscope
