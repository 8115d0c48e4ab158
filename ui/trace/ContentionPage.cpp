#include "ui/trace/ContentionPage.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/report/TraceReport.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QComboBox>
#include <QHeaderView>
#include <QVBoxLayout>

namespace lockscope {
namespace {

enum ContentionColumn {
    NameColumn,
    AcquiredColumn,
    RefusedColumn,
    HoldColumn,
    WaitColumn,
    TopHolderColumn,
    ContentionColumnCount
};

qint64 getContentionMetric(const trace::Contention& contention, int column)
{
    const std::array<qint64, ContentionColumnCount> metrics{0,
                                                            contention.acquisitionCount,
                                                            contention.failedAttemptCount,
                                                            contention.holdTimes.maxDuration().count(),
                                                            contention.waitTimes.maxDuration().count(),
                                                            contention.totalHoldTime.count()};
    return metrics.at(column);
}

ReadOnlyTable::Cell createCountCell(qint64 count)
{
    return {.text = QLocale().toString(count), .color = count == 0 ? getTheme().muted : QColor(), .isNumber = true};
}

} // namespace

ContentionPage::ContentionPage()
    : m_groupingComboBox(new QComboBox)
    , m_noteLabel(createPlainLabel({}, "muted"))
    , m_table(new ReadOnlyTable(ContentionColumnCount, NameColumn))
    , m_clientTable(new ReadOnlyTable(4, 1))
{
    m_groupingComboBox->setObjectName("contentionGrouping");
    m_groupingComboBox->setAccessibleName(Tr::tr("Grouping"));
    m_groupingComboBox->addItems({Tr::tr("Each lock"), Tr::tr("By key prefix")});
    m_table->setObjectName("contention");
    m_table->setAccessibleName(Tr::tr("Contention"));
    m_table->setHeaderLabels({Tr::tr("Lock"), Tr::tr("Taken"), Tr::tr("Refused"), Tr::tr("Hold: p50 / p99 / max"),
                              Tr::tr("Wait: p50 / p99 / max"), Tr::tr("Held most by")});
    for (int column = AcquiredColumn; column < TopHolderColumn; ++column)
        m_table->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    m_table->setHeaderHidden(false);
    m_table->header()->setSectionsClickable(true);
    m_table->header()->setSortIndicator(RefusedColumn, Qt::DescendingOrder);
    m_clientTable->setObjectName("contenders");
    m_clientTable->setAccessibleName(Tr::tr("Clients"));

    auto* headerLayout = new QHBoxLayout;
    headerLayout->addWidget(m_groupingComboBox);
    headerLayout->addWidget(m_noteLabel, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(headerLayout);
    layout->addWidget(m_table, 2);
    layout->addWidget(createSectionLabel(Tr::tr("Clients")));
    layout->addWidget(m_clientTable, 1);
    connect(m_groupingComboBox, &QComboBox::currentIndexChanged, this, &ContentionPage::refresh);
    connect(m_table->header(), &QHeaderView::sectionClicked, this, &ContentionPage::refresh);
    connect(m_table, &QTreeWidget::currentItemChanged, this, &ContentionPage::showCurrentClients);
}

QList<ContentionPage::Row> ContentionPage::collectRows() const
{
    QList<Row> rows;
    if (m_groupingComboBox->currentIndex() == 0) {
        for (const trace::LockResult& lock : result().locks)
            rows += Row{formatLockName(lock.key), &lock.contention, &lock};
    } else {
        for (const trace::PrefixStatistics& prefixStatistics : result().prefixes)
            rows += Row{toDisplayText(prefixStatistics.prefix, 200), &prefixStatistics.contention};
    }
    rows.removeIf([this](const Row& row) { return !matchesFilter(row.name); });
    return rows;
}

void ContentionPage::refresh()
{
    const QString currentName = m_table->currentItem() ? m_table->currentItem()->text(NameColumn) : QString();
    m_rows = collectRows();
    // Numeric columns always sort in descending order, to list the most contended locks first.
    if (const int column = m_table->header()->sortIndicatorSection(); column == NameColumn)
        std::ranges::sort(m_rows, {}, &Row::name);
    else
        std::ranges::stable_sort(m_rows, std::greater(),
                                 [column](const Row& row) { return getContentionMetric(*row.contention, column); });
    m_noteLabel->setText(
        m_rows.size() > maxRows
            ? Tr::tr("The first %1 of %2. The filter finds the others.").arg(maxRows).arg(m_rows.size())
            : QString());
    m_rows = m_rows.mid(0, maxRows);

    QList<ReadOnlyTable::Row> rows;
    for (const auto& [name, contention, lock] : std::as_const(m_rows)) {
        rows += ReadOnlyTable::Row{{.text = name, .isCode = true},
                                   createCountCell(contention->acquisitionCount),
                                   createCountCell(contention->failedAttemptCount),
                                   {.text = formatPercentiles(contention->holdTimes), .isNumber = true},
                                   {.text = formatPercentiles(contention->waitTimes), .isNumber = true},
                                   {formatTopClient(*contention, result())}};
    }
    m_table->setRows(rows);
    const auto matchIt = std::ranges::find(m_rows, currentName, &Row::name);
    if (const int row = matchIt == m_rows.end() ? 0 : int(matchIt - m_rows.begin());
        row != m_table->currentIndex().row())
        m_table->setCurrentItem(m_table->topLevelItem(row));
    showCurrentClients();
}

void ContentionPage::showCurrentClients()
{
    const Row row = m_rows.value(m_table->currentIndex().row());
    QList<ReadOnlyTable::Row> rows;
    if (row.lock) {
        if (row.lock->hasUnknownHolder && row.lock->holders.isEmpty())
            rows += ReadOnlyTable::Row{{Tr::tr("holds"), getTheme().muted}, {formatTraceHolders(*row.lock)}};
        for (const auto& [role, contenders] :
             {std::pair(Tr::tr("holds"), row.lock->holders), {Tr::tr("waits"), row.lock->waiters}}) {
            for (const trace::Contender& contender : contenders.mid(0, maxRows))
                rows += ReadOnlyTable::Row{{role, getTheme().muted},
                                           {formatContenderLabel(contender)},
                                           {formatClientOrigin(contender.participant.clients), getTheme().muted}};
        }
    }
    QList<trace::Contention::ClientStatistics> clientStatistics =
        row.contention ? row.contention->byClient : QList<trace::Contention::ClientStatistics>();
    std::ranges::stable_sort(clientStatistics, std::greater(), &trace::Contention::ClientStatistics::totalHoldTime);
    for (const auto& [client, acquisitionCount, totalHoldTime] : clientStatistics.mid(0, maxRows)) {
        rows +=
            ReadOnlyTable::Row{{Tr::tr("held"), getTheme().muted},
                               {describeClient(result().getClient(client))},
                               {acquisitionCount == 0 ? Tr::tr("held it before")
                                                      : formatPlural(acquisitionCount, Tr::tr("acquired it %1 time"),
                                                                     Tr::tr("acquired it %1 times")),
                                getTheme().muted},
                               {.text = formatDuration(floor<Millis>(totalHoldTime)), .isNumber = true}};
    }
    m_clientTable->setRows(rows);
}

} // namespace lockscope
