#include "ui/release/ReleaseDialog.h"

#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/release/Liveness.h"
#include "core/locks/release/LockName.h"
#include "core/locks/release/PlanFormatting.h"
#include "ui/common/Widgets.h"
#include "ui/connections/AllowWrites.h"
#include "ui/release/IncidentReportExport.h"
#include "ui/release/OutcomeTone.h"
#include "ui/release/PlanView.h"

#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QScreen>
#include <QSpinBox>
#include <QTreeWidget>

#include <ranges>

namespace lockscope {

namespace {

enum PlanColumn { LockColumn, OwnerColumn, ResultColumn };

/// Exceeds the renewal period, at the default lease, of every library that recreates a deleted lock.
constexpr Millis reappearWatchDuration = 60s;

QString formatPlanNote(const RemedyPlan& plan)
{
    const QList<Holder> holders = plan.lock.getHolders();
    const auto holder = std::ranges::find(holders, plan.remedy.owner, &Holder::owner);
    if (holder != holders.end() && holder->hasExpired)
        return Tr::tr("its own lease has expired");
    if (plan.lock.exists() && plan.lock.countQuorum().competingCount > 0) {
        const auto nodeCount = std::ranges::count_if(
            plan.lock.nodeLocks, [&](const NodeLockState& copy) { return isHeldBy(copy, plan.remedy.owner); });
        return Tr::tr("on %1 of %2 nodes").arg(nodeCount).arg(plan.lock.nodeLocks.size());
    }
    const QStringList warnings = buildPlanWarnings(plan);
    return warnings.isEmpty() ? QString() : getToneSymbol(Banner::Tone::Warning) + u' ' + warnings.first();
}

QStringList collectResultDetails(const ReleaseResult& releaseResult, bool isSingleResult)
{
    QStringList details{releaseResult.journalError};
    for (qsizetype i = 0; i < releaseResult.entry.outcomes.size(); ++i) {
        const NodeOutcome& node = releaseResult.entry.outcomes.at(i);
        if (node.isWoken == false)
            details += Tr::tr("The waiters could not be notified, so they sleep until their own timeout.");
        if (isSingleResult && !node.detail.isEmpty())
            details += releaseResult.entry.outcomes.size() == 1
                           ? node.detail
                           : releaseResult.entry.formatNode(i) + ": " + node.detail;
    }
    if (releaseResult.getOutcome() == WriteOutcome::Unknown)
        details += Tr::tr("Nothing is retried automatically. Check the lock before you try again.");
    if (releaseResult.entry.hasReappeared)
        details += getReappearanceAdvice();
    details.removeAll(QString());
    return details;
}

} // namespace

ReleaseDialog::ReleaseDialog(Inspector& inspector, const PlanSet& planSet, QWidget* parent)
    : QDialog(parent)
    , m_inspector(inspector)
    , m_deployment(inspector.deployment())
    , m_plans(planSet.plans)
    , m_proposalVerdict(planSet.verdict)
    , m_batch(m_deployment, inspector.getRules())
    , m_planTree(new QTreeWidget(this))
    , m_planView(new PlanView(m_plans.size() <= 3))
    , m_livenessBanner(new Banner)
    , m_resultBanner(new Banner)
    , m_expirySpinBox(new QSpinBox(this))
    , m_noteEdit(new QLineEdit)
    , m_confirmButton(new QPushButton)
    , m_closeButton(new QPushButton(Tr::tr("Cancel")))
    , m_copyReportButton(new QPushButton(Tr::tr("Copy the report")))
    , m_saveReportButton(new QPushButton(Tr::tr("Save the report…")))
{
    setObjectName("releaseDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("%1 on %2").arg(getRemedyTitle(getRemedyKind()), m_deployment.profile().getTitle()));
    populatePlanTree(planSet.isPreselected);
    createLayout(planSet);

    connect(&inspector, &QObject::destroyed, this, [this] { delete this; });
    connect(m_planTree, &QTreeWidget::currentItemChanged, this, &ReleaseDialog::showCurrentPlan);
    connect(m_planTree, &QTreeWidget::itemChanged, this, &ReleaseDialog::updateConfirmButton);
    connect(m_expirySpinBox, &QSpinBox::valueChanged, this, &ReleaseDialog::setExpiry);
    connect(m_closeButton, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_confirmButton, &QPushButton::clicked, this,
            [this] { requireWriteAccess(m_deployment, this, [this] { startBatch(); }); });
    connect(&m_batch, &ReleaseBatch::planExecuted, this, &ReleaseDialog::onResultReady);
    connect(&m_batch, &ReleaseBatch::lockReappeared, this, &ReleaseDialog::onLockReappeared);
    connect(&m_batch, &ReleaseBatch::successorObserved, this, &ReleaseDialog::showResult);
    connect(m_copyReportButton, &QPushButton::clicked, this, [this] { copyReports(createIncidentReports(), this); });
    connect(m_saveReportButton, &QPushButton::clicked, this,
            [this] { promptToSaveReports(createIncidentReports(), this); });
    m_refreshTimer.callOnTimeout(this, &ReleaseDialog::showLiveness);
    m_refreshTimer.start(1s);
    showCurrentPlan();
    updateConfirmButton();
}

void ReleaseDialog::populatePlanTree(const QList<bool>& preselected)
{
    m_planTree->setObjectName("releaseChoices");
    m_planTree->setAccessibleName(Tr::tr("Holders to act on"));
    m_planTree->setHeaderLabels({Tr::tr("Lock"), Tr::tr("Owner"), Tr::tr("Remark")});
    m_planTree->setRootIsDecorated(false);
    m_planTree->setUniformRowHeights(true);
    m_planTree->header()->setDefaultSectionSize(240);
    const int rowHeight = fontMetrics().height() + 8;
    m_planTree->setMaximumHeight(rowHeight * (int(m_plans.size()) + 2));
    auto notes = m_plans | std::views::transform(formatPlanNote) | std::ranges::to<QStringList>();
    for (qsizetype i = 0; i < m_plans.size(); ++i) {
        const RemedyPlan& plan = m_plans.at(i);
        // A warning that is shared by more than two rows is abbreviated. The plan view shows it in full for the current
        // row.
        const QString warningSymbol = getToneSymbol(Banner::Tone::Warning);
        const QString note = notes[i].startsWith(warningSymbol) && notes.count(notes[i]) > 2
                                 ? warningSymbol + u' ' + Tr::tr("see below")
                                 : notes[i];
        auto* item = new QTreeWidgetItem(m_planTree, {formatLockName(plan.lock), formatPlanOwner(plan), note});
        item->setToolTip(ResultColumn, formatPlainToolTip(notes[i]));
        item->setSizeHint(LockColumn, {0, rowHeight});
        item->setCheckState(LockColumn, preselected.at(i) || m_plans.size() == 1 ? Qt::Checked : Qt::Unchecked);
    }
    m_planTree->setCurrentItem(m_planTree->topLevelItem(int(std::max<qsizetype>(0, preselected.indexOf(true)))));
    m_planTree->setVisible(m_plans.size() > 1);
}

void ReleaseDialog::createLayout(const PlanSet& planSet)
{
    constexpr int maxExpirySeconds = 7 * 24 * 3600;
    m_livenessBanner->setObjectName("liveness");
    m_resultBanner->setObjectName("releaseResult");
    m_expirySpinBox->setObjectName("releaseExpiry");
    m_expirySpinBox->setRange(1, maxExpirySeconds);
    m_expirySpinBox->setSuffix(Tr::tr(" s"));
    m_expirySpinBox->setValue(int(m_plans.first().remedy.expiry / 1s));
    m_expirySpinBox->setVisible(getRemedyKind() == Remedy::Kind::SetExpiry);
    m_noteEdit->setObjectName("releaseNote");
    m_noteEdit->setPlaceholderText(Tr::tr("Reason (optional), saved in the journal."));

    auto* form = new QFormLayout;
    if (getRemedyKind() == Remedy::Kind::SetExpiry)
        form->addRow(Tr::tr("&Expire in"), m_expirySpinBox);
    form->addRow(Tr::tr("&Note"), m_noteEdit);
    QLabel* productionLabel =
        createPlainLabel(Tr::tr("PRODUCTION") + " · " + m_deployment.profile().getTitle(), "production");
    productionLabel->setObjectName("releaseProductionMark");
    QLabel* summaryLabel =
        createParagraphLabel(summarizeByProcess(planSet, &m_inspector.getStore()).join(u'\n'), "strong");
    summaryLabel->setObjectName("releaseSummary");

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(productionLabel);
    layout->addWidget(m_livenessBanner);
    layout->addWidget(m_resultBanner);
    layout->addWidget(summaryLabel);
    productionLabel->setVisible(m_deployment.profile().isProduction);
    summaryLabel->setVisible(m_plans.size() > 2);
    connect(&m_batch, &ReleaseBatch::planExecuted, summaryLabel, &QWidget::hide);
    for (const QString& note : describeSkippedLocks(planSet))
        layout->addWidget(createParagraphLabel(note, "muted"));
    layout->addWidget(m_planTree, 100);
    layout->addWidget(m_planView, 1);
    layout->addLayout(form);
    layout->addLayout(createButtons());
    m_noteEdit->setFocus();
    resize(QSize(940, 660).boundedTo(screen()->availableSize() - QSize(0, 40)));
}

QLayout* ReleaseDialog::createButtons()
{
    auto* rowLayout = new QHBoxLayout;
    for (const auto& [button, name] : {std::pair(m_copyReportButton, "copyReportButton"),
                                       {m_saveReportButton, "saveReportButton"},
                                       {m_closeButton, "closeReleaseButton"},
                                       {m_confirmButton, "confirmReleaseButton"}}) {
        button->setObjectName(name);
        button->setAutoDefault(false);
        rowLayout->addWidget(button);
    }
    rowLayout->insertStretch(rowLayout->indexOf(m_closeButton));
    m_copyReportButton->hide();
    m_saveReportButton->hide();
    setRole(m_confirmButton, getRemedyKind() == Remedy::Kind::Release ? "danger" : "primary");
    return rowLayout;
}

QList<qsizetype> ReleaseDialog::getCheckedRows() const
{
    QList<qsizetype> rows;
    for (int row = 0; row < m_planTree->topLevelItemCount(); ++row) {
        if (m_planTree->topLevelItem(row)->checkState(LockColumn) == Qt::Checked)
            rows += row;
    }
    return rows;
}

void ReleaseDialog::showCurrentPlan()
{
    const qsizetype row = std::max(0, m_planTree->currentIndex().row());
    const qsizetype index = m_startedRows.indexOf(row);
    const bool hasResult = index >= 0 && index < m_batch.results().size();
    m_planView->showPlan(m_plans.at(row), hasResult ? &m_batch.results().at(index) : nullptr);
    showLiveness();
}

void ReleaseDialog::showLiveness()
{
    if (!m_startedRows.isEmpty() || getRemedyKind() == Remedy::Kind::Wake
        || getRemedyKind() == Remedy::Kind::RemoveWaiter)
        return m_livenessBanner->hide();
    const RemedyPlan& plan = m_plans.at(std::max(0, m_planTree->currentIndex().row()));
    const Liveness liveness = estimateLiveness(plan, m_inspector.getStore(), now());
    m_livenessBanner->showMessage(
        liveness.estimate == Liveness::Estimate::Alive ? Banner::Tone::Warning : Banner::Tone::Info,
        (m_plans.size() > 1 ? formatLockName(plan.lock, 60) + " · " : QString()) + liveness.headline,
        liveness.qualifier);
}

void ReleaseDialog::updateConfirmButton()
{
    if (!m_startedRows.isEmpty())
        return;
    const qsizetype checkedCount = getCheckedRows().size();
    m_confirmButton->setEnabled(checkedCount > 0);
    m_confirmButton->setText(
        m_plans.size() == 1
            ? getRemedyTitle(getRemedyKind())
            : Tr::tr("%1 (%2 of %3)").arg(getRemedyTitle(getRemedyKind())).arg(checkedCount).arg(m_plans.size()));
}

void ReleaseDialog::setExpiry(int seconds)
{
    for (RemedyPlan& plan : m_plans)
        plan = planRemedy(m_deployment, plan.lock, {getRemedyKind(), plan.remedy.owner, seconds * 1s}).value_or(plan);
    showCurrentPlan();
}

void ReleaseDialog::startBatch()
{
    if (!m_startedRows.isEmpty())
        return;
    m_startedRows = getCheckedRows();
    QList<RemedyPlan> plans;
    for (const qsizetype row : std::as_const(m_startedRows))
        plans += m_plans.at(row);
    for (int row = 0; row < m_planTree->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_planTree->topLevelItem(row);
        item->setFlags(item->flags() & ~Qt::ItemIsUserCheckable);
        item->setText(ResultColumn, {});
        item->setToolTip(ResultColumn, {});
    }
    m_planTree->headerItem()->setText(ResultColumn, Tr::tr("Result"));
    m_closeButton->setText(plans.size() > 1 ? Tr::tr("Stop") : Tr::tr("Close"));
    m_closeButton->setDefault(true);
    m_closeButton->setFocus();
    m_confirmButton->hide();
    m_livenessBanner->hide();
    m_expirySpinBox->setEnabled(false);
    m_noteEdit->setEnabled(false);
    m_resultBanner->showMessage(Banner::Tone::Info, Tr::tr("Working…"));
    m_batch.start(plans, m_noteEdit->text().trimmed(), reappearWatchDuration);
}

void ReleaseDialog::onResultReady(qsizetype index)
{
    showResult(index);
    const ReleaseResult& releaseResult = m_batch.results().at(index);
    if (!releaseResult.lockAfterWrite.nodeLocks.isEmpty())
        emit lockWritten(
            releaseResult.lockAfterWrite.id,
            QStringLiteral("%1: %2").arg(getRemedyTitle(getRemedyKind()), releaseResult.entry.formatOutcome()));
}

void ReleaseDialog::onLockReappeared(qsizetype index)
{
    showResult(index);
    emit lockWritten(m_batch.results().at(index).lockAfterWrite.id, getReappearanceAdvice());
}

void ReleaseDialog::showResult(qsizetype index)
{
    const QList<ReleaseResult>& results = m_batch.results();
    const int row = int(m_startedRows.at(index));
    m_planTree->topLevelItem(row)->setText(ResultColumn, formatOutcomeWithSymbol(results.at(index).entry));
    if (row == m_planTree->currentIndex().row())
        showCurrentPlan();
    if (!m_batch.hasExecutedAll())
        return m_resultBanner->showMessage(Banner::Tone::Info,
                                           Tr::tr("Working… %1 of %2").arg(results.size()).arg(m_startedRows.size()));

    Banner::Tone tone =
        (m_proposalVerdict | m_batch.getVerdict()).isComplete() ? Banner::Tone::Info : Banner::Tone::Warning;
    QStringList explanations;
    for (const ReleaseResult& releaseResult : results) {
        tone = std::max({tone, getOutcomeTone(releaseResult.entry),
                         releaseResult.journalError.isEmpty() ? tone : Banner::Tone::Danger});
        explanations += collectResultDetails(releaseResult, results.size() == 1);
    }
    explanations.prepend(describeSuccessors(results, m_inspector.getStore().clientCache()));
    explanations.removeAll(QString());
    explanations.removeDuplicates();
    const QString headline = m_proposalVerdict.isComplete()
                                 ? summarizeResults(results)
                                 : Tr::tr("%1, but other locks may remain").arg(summarizeResults(results));
    m_resultBanner->showMessage(tone, headline, explanations.join(u'\n'));
    m_closeButton->setText(Tr::tr("Close"));
    m_copyReportButton->show();
    m_saveReportButton->show();
}

QList<IncidentReport> ReleaseDialog::createIncidentReports() const
{
    QList<IncidentReport> reports;
    QSet<LockId> reportedIds;
    for (qsizetype i = 0; i < m_batch.results().size(); ++i) {
        const Lock& plannedLock = m_plans.at(m_startedRows.at(i)).lock;
        const Lock& resultingLock = m_batch.results().at(i).lockAfterWrite;
        if (reportedIds.contains(plannedLock.id))
            continue;
        reportedIds.insert(plannedLock.id);
        const RecordPtr record = m_inspector.getStore().findRecord(plannedLock.id);
        reports.append(
            record ? IncidentReport(m_inspector, *record)
                   : IncidentReport(m_inspector, resultingLock.nodeLocks.isEmpty() ? plannedLock : resultingLock));
    }
    return reports;
}

} // namespace lockscope
