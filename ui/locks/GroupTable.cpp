#include "ui/locks/GroupTable.h"

#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "ui/common/Theme.h"

#include <QHeaderView>

#include <array>

namespace lockscope {
namespace {

enum GroupColumn { Name, Held, WithFindings, Waiters, Acquired, MeanHold, MaxHold, GroupColumnCount };

qint64 getGroupMetric(const GroupStatistics& group, int column)
{
    const std::array<qint64, GroupColumnCount> metrics{0,
                                                       group.heldCount,
                                                       group.withFindingsCount,
                                                       group.waiterCount.value_or(-1),
                                                       group.acquisitionCount,
                                                       group.computeMeanHoldTime().value_or(-1ms).count(),
                                                       group.maxHoldTime.count()};
    return metrics.at(column);
}

ReadOnlyTable::Row createGroupRow(const QString& label, const GroupStatistics& group, Grouping grouping)
{
    ReadOnlyTable::Row row{{.text = label, .isCode = grouping == Grouping::Prefix}};
    for (int column = Held; column < GroupColumnCount; ++column) {
        const qint64 metric = getGroupMetric(group, column);
        const QString text = metric < 0           ? "?"
                             : column >= MeanHold ? formatDuration(Millis(metric))
                                                  : QLocale().toString(metric);
        row.append({.text = text,
                    .color = metric <= 0              ? getTheme().muted
                             : column == WithFindings ? getTheme().danger
                                                      : QColor(),
                    .isNumber = true});
    }
    return row;
}

} // namespace

GroupTable::GroupTable(QWidget* parent)
    : ReadOnlyTable(GroupColumnCount, Name, parent)
{
    setObjectName("groupTable");
    setAccessibleName(Tr::tr("Groups of locks"));
    setHeaderLabels({{},
                     Tr::tr("Held now"),
                     Tr::tr("With findings"),
                     Tr::tr("Waiters"),
                     Tr::tr("Seen taken"),
                     Tr::tr("Mean hold"),
                     Tr::tr("Longest hold")});
    for (int column = Held; column < GroupColumnCount; ++column)
        headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    setHeaderHidden(false);
    header()->setSectionsClickable(true);
    header()->setSortIndicatorShown(true);
    header()->setSortIndicator(Held, Qt::DescendingOrder);

    connect(header(), &QHeaderView::sortIndicatorChanged, this, &GroupTable::sortOrderChanged);
    connect(this, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) {
        emit groupSelected({m_groupingComboBox, m_groupNames.at(indexOfTopLevelItem(item))}, item->text(Name));
    });
}

void GroupTable::refresh(const LockStore& store, Grouping grouping, const QList<FilterTerm>& terms)
{
    const int column = header()->sortIndicatorSection();
    std::vector<std::tuple<qint64, QByteArray, const GroupStatistics*>> groups;
    const QHash<QByteArray, GroupStatistics> allGroups = computeGroups(store, grouping);
    for (const auto& [name, group] : getKeyValuePairs(allGroups)) {
        const QString label = terms.isEmpty() ? QString() : formatGroupLabel(store, grouping, name, group);
        const auto matchesTerm = [&, fullName = name](const FilterTerm& term) {
            return term.matches(label) || (term.isExact && term.matches(QString::fromUtf8(fullName)));
        };
        if (std::ranges::all_of(terms, matchesTerm))
            groups.emplace_back(getGroupMetric(group, column), name, &group);
    }
    const auto visibleEnd = groups.begin() + std::min(maxGroups, qsizetype(groups.size()));
    if (header()->sortIndicatorOrder() == Qt::AscendingOrder)
        std::partial_sort(groups.begin(), visibleEnd, groups.end());
    else
        std::partial_sort(groups.begin(), visibleEnd, groups.end(), std::greater());
    groups.erase(visibleEnd, groups.end());

    const QByteArray currentName = m_groupNames.value(currentIndex().row());
    const bool hadCurrentRow = currentIndex().isValid();
    m_groupingComboBox = grouping;
    m_groupNames.clear();
    QList<Row> rows;
    for (const auto& [metric, name, group] : groups) {
        m_groupNames.append(name);
        rows.append(createGroupRow(formatGroupLabel(store, grouping, name, *group), *group, grouping));
    }
    headerItem()->setText(
        Name, QStringList{Tr::tr("Owner"), Tr::tr("Key prefix"), Tr::tr("Process"), Tr::tr("Host")}.at(int(grouping)));
    setRows(rows);
    if (hadCurrentRow && m_groupNames.value(currentIndex().row()) != currentName)
        setCurrentItem(topLevelItem(int(m_groupNames.indexOf(currentName))));
}

} // namespace lockscope
