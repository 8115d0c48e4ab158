#include "ui/journal/JournalModel.h"

#include "core/base/Tr.h"
#include "core/locks/release/PlanFormatting.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/release/OutcomeTone.h"

#include <QFontMetrics>

namespace lockscope {

namespace {

QString formatJournalCell(const JournalEntry& entry, int column)
{
    switch (column) {
    case JournalModel::Time:
        return entry.time.toLocalTime().toString("yyyy-MM-dd HH:mm:ss");
    case JournalModel::Action:
        return getRemedyTitle(entry.remedy.kind);
    case JournalModel::Key:
        return entry.formatLock();
    case JournalModel::Owner:
        return entry.clients.isEmpty() ? entry.ownerLabel : formatClientLabel(entry.clients) + " · " + entry.ownerLabel;
    case JournalModel::Result:
        return formatOutcomeWithSymbol(entry);
    case JournalModel::ConnectionName:
        return entry.connectionName;
    case JournalModel::User:
        return entry.user;
    default:
        return entry.note.simplified();
    }
}

} // namespace

void JournalModel::setEntries(const QList<JournalEntry>& entries)
{
    const qsizetype addedCount = entries.size() - m_entries.size();
    if (addedCount < 0 || (!m_entries.isEmpty() && entries.at(m_entries.size() - 1).id != m_entries.last().id)) {
        beginResetModel();
        m_entries = entries;
        endResetModel();
        return;
    }
    if (addedCount > 0)
        beginInsertRows({}, 0, int(addedCount) - 1);
    m_entries = entries;
    if (addedCount > 0)
        endInsertRows();
    if (!m_entries.isEmpty())
        emit dataChanged(index(0, Result), index(rowCount() - 1, Result));
}

int JournalModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_entries.size());
}

int JournalModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant JournalModel::data(const QModelIndex& index, int role) const
{
    const JournalEntry& entry = getEntry(index.row());
    if (role == Qt::DisplayRole)
        return formatJournalCell(entry, index.column());
    if (role == Qt::ToolTipRole)
        return formatPlainToolTip(formatJournalCell(entry, index.column()));
    if (role == Qt::SizeHintRole)
        return QSize(0, QFontMetrics(getMonospaceFont()).height() + 8);
    if (role == Qt::FontRole && index.column() == Key)
        return getMonospaceFont();
    if (role == Qt::ForegroundRole && index.column() == Result)
        return std::array{getTheme().muted, getTheme().good, getTheme().warning, getTheme().danger}.at(
            size_t(getOutcomeTone(entry)));
    return {};
}

QVariant JournalModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{Tr::tr("When"),   Tr::tr("What"),  Tr::tr("Lock"), Tr::tr("Owner"),
                       Tr::tr("Result"), Tr::tr("Where"), Tr::tr("By"),   Tr::tr("Note")}
        .value(section);
}

} // namespace lockscope
