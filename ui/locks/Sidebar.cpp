#include "ui/locks/Sidebar.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/inspect/LockSource.h"
#include "core/locks/report/Caveats.h"
#include "core/locks/report/Summary.h"
#include "ui/common/Dialogs.h"
#include "ui/common/FactTable.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/locks/LockActions.h"
#include "ui/locks/NodeList.h"

#include <QBoxLayout>
#include <QProgressBar>
#include "core/locks/report/UndecidedLocks.h"

namespace lockscope {

Sidebar::Sidebar(const LockActions& actions, QWidget* parent)
    : QFrame(parent)
    , m_nodes(new NodeList)
    , m_scopes(new FactTable(2, 0))
    , m_coverage(paragraphLabel({}, "muted"))
    , m_progress(new QProgressBar)
    , m_cancel(actionButton(actions.cancelSearch))
    , m_deepen(actionButton(actions.searchDeep))
    , m_everyDatabase(actionButton(actions.searchEveryDatabase))
    , m_caveatsButton(new QPushButton)
{
    setRole(this, "sidebar");
    setRole(m_scopes, "sidebar");
    m_scopes->setObjectName("scopes");
    m_scopes->setAccessibleName(Tr::tr("Show"));
    m_scopes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_scopes->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_coverage->setObjectName("coverage");
    m_coverage->setIndent(6);
    m_progress->setAccessibleName(Tr::tr("Search progress"));
    m_progress->setTextVisible(false);
    m_caveatsButton->setObjectName("caveatsButton");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 14, 8, 10);
    layout->setSpacing(6);
    const auto addSection = [layout](const QString& title, QWidget* content) {
        QLabel* label = sectionLabel(title);
        label->setIndent(6);
        layout->addWidget(label);
        layout->addWidget(content);
    };
    addSection(Tr::tr("Nodes"), m_nodes);
    layout->addSpacing(10);
    addSection(Tr::tr("Show"), m_scopes);
    layout->addStretch();
    addSection(Tr::tr("Search"), m_coverage);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_progress, m_cancel, m_deepen, m_everyDatabase,
                                                           m_caveatsButton, actionButton(actions.searchSettings)})
        layout->addWidget(widget);

    refresh(nullptr);
    setScope(LockFilter::Scope::All);
    connect(m_scopes, &QTreeWidget::currentItemChanged, this, &Sidebar::scopeChanged);
    connect(m_caveatsButton, &QPushButton::clicked, this,
            [this] { showProblem(this, Tr::tr("What may be missing"), m_caveats.mid(0, 12).join("\n\n")); });
}

LockFilter::Scope Sidebar::scope() const
{
    return LockFilter::Scope(m_scopes->currentIndex().row());
}

void Sidebar::setScope(LockFilter::Scope scope)
{
    m_scopes->setCurrentItem(m_scopes->topLevelItem(int(scope)));
}

void Sidebar::refresh(const LockSource* source)
{
    m_nodes->refresh(source);

    const LockCounts counts = source ? source->store().counts() : LockCounts();
    // A 0 would claim that there are none.
    const bool isComplete = source && source->isComplete();
    const bool areFindingsKnown = isComplete && counts.needAttention == 0 && countUndecidedLocks(*source) == 0;
    QList<FactTable::Row> rows;
    for (const auto& [title, count, isZeroKnown] : {std::tuple(Tr::tr("All locks"), counts.sure, isComplete),
                                       {Tr::tr("Need attention"), counts.needAttention, areFindingsKnown},
                                       {Tr::tr("With waiters"), counts.withWaiters, isComplete},
                                       {Tr::tr("Possible locks"), counts.possible, isComplete},
                                       {Tr::tr("Recently gone"), counts.gone, isComplete}}) {
        const QString text = count == 0 && !isZeroKnown ? QStringLiteral("?") : QLocale().toString(count);
        rows.append({{title}, {.text = text, .color = theme().muted, .isNumber = true}});
    }
    m_scopes->setRows(rows);
    m_scopes->setFixedHeight(int(rows.size()) * m_scopes->sizeHintForRow(0) + 2);
    showSearch(source);
}

void Sidebar::showSearch(const LockSource* source)
{
    const QList<NodeStatus> nodes = source ? source->statuses() : QList<NodeStatus>();
    const std::optional<PassProgress> progress = slowestProgress(nodes);
    const bool canDeepen = std::ranges::any_of(
        nodes, [](const NodeStatus& node) { return node.coverage == Coverage::Names || node.isCancelled; });
    const QList<int> otherDatabases = unsearchedDatabases(nodes);

    QStringList lines{source ? coverageText(nodes) : QString()};
    if (!otherDatabases.isEmpty())
        lines += Tr::tr("not searched: %1").arg(databasesText(otherDatabases));
    for (const QByteArray& glob : source ? source->search().match.mid(0, 3) : QByteArrayList())
        lines += displayText(glob, 24);
    m_coverage->setText(lines.join(u'\n'));
    m_progress->setValue(int(progress.value_or(PassProgress()).share * 100));
    m_progress->setVisible(progress.has_value());
    const bool isLive = source && source->isLive();
    m_cancel->setVisible(isLive && progress);
    m_deepen->setVisible(isLive && canDeepen && !progress);
    m_everyDatabase->setVisible(isLive && !otherDatabases.isEmpty());

    m_caveats = source ? caveats(*source) : QStringList();
    m_caveatsButton->setText("▲ " + plural(m_caveats.size(), Tr::tr("%1 caveat…"), Tr::tr("%1 caveats…")));
    m_caveatsButton->setVisible(!m_caveats.isEmpty());
}

} // namespace lockscope
