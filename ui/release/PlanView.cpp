#include "ui/release/PlanView.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/release/LockName.h"
#include "core/locks/release/PlanFormatting.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/release/OutcomeTone.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QPlainTextEdit>

namespace lockscope {

PlanView::PlanView(bool isScriptVisible, QWidget* parent)
    : QWidget(parent)
    , m_keyLabel(createParagraphLabel())
    , m_ownerLabel(createParagraphLabel())
    , m_clientLabel(createParagraphLabel())
    , m_adviceBanner(new Banner)
    , m_nodesTitleLabel(createSectionLabel({}))
    , m_nodeTree(new ReadOnlyTable(2, 1))
    , m_scriptView(new QPlainTextEdit)
{
    m_keyLabel->setObjectName("planKey");
    m_ownerLabel->setObjectName("planOwner");
    m_clientLabel->setObjectName("planClient");
    m_adviceBanner->setObjectName("planAdvice");
    for (QLabel* label : {m_keyLabel, m_ownerLabel})
        label->setFont(getMonospaceFont());

    m_nodeTree->setObjectName("planNodes");
    m_nodeTree->setAccessibleName(Tr::tr("Nodes"));
    m_nodeTree->setSelectionMode(QAbstractItemView::NoSelection);

    m_scriptView->setObjectName("planScript");
    m_scriptView->setAccessibleName(Tr::tr("Script and arguments"));
    m_scriptView->setReadOnly(true);
    m_scriptView->setTabChangesFocus(true);
    m_scriptView->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_scriptView->setFont(getMonospaceFont());
    setRole(m_scriptView, "code");

    auto* formLayout = new QFormLayout;
    formLayout->addRow(createPlainLabel(Tr::tr("Lock"), "muted"), m_keyLabel);
    formLayout->addRow(createPlainLabel(Tr::tr("Owner"), "muted"), m_ownerLabel);
    formLayout->addRow(createPlainLabel(Tr::tr("Client"), "muted"), m_clientLabel);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(formLayout);
    layout->addWidget(m_adviceBanner);
    layout->addWidget(m_nodesTitleLabel);
    layout->addWidget(m_nodeTree);
    auto* scriptCheckBox = new QCheckBox(Tr::tr("Script and arguments"));
    layout->addWidget(scriptCheckBox);
    layout->addWidget(m_scriptView, 1);
    layout->addStretch();
    scriptCheckBox->setChecked(isScriptVisible);
    m_scriptView->setVisible(isScriptVisible);
    connect(scriptCheckBox, &QCheckBox::toggled, m_scriptView, &QWidget::setVisible);
}

void PlanView::showPlan(const RemedyPlan& plan, const ReleaseResult* result)
{
    // The key and the owner are truncated here; the script's arguments show them in full.
    constexpr qsizetype maxLength = 72;
    m_keyLabel->setText(QStringLiteral("%1  (%2)").arg(formatLockName(plan.lock, maxLength), formatTitle(plan.format)));
    m_ownerLabel->setText(plan.remedy.kind == Remedy::Kind::Wake
                              ? Tr::tr("nobody")
                              : toDisplayText(unwrapValue(plan.remedy.owner), maxLength));
    m_ownerLabel->setToolTip(formatPlainToolTip(formatPlanOwner(plan)));
    const QString client = formatClientOrigin(plan.lock.findClients(plan.remedy.owner));
    m_clientLabel->setText(client.isEmpty() ? Tr::tr("not known") : client);
    const QStringList warnings = buildPlanWarnings(plan);
    m_adviceBanner->showMessage(warnings.isEmpty() ? Banner::Tone::Info : Banner::Tone::Warning,
                                describeConsequence(plan), warnings.join(u'\n'));
    m_adviceBanner->setVisible(!result);
    m_scriptView->setPlainText(formatPlanScript(plan));
    showNodes(plan, result);
}

void PlanView::showNodes(const RemedyPlan& plan, const ReleaseResult* result)
{
    const Instant readAt = std::ranges::max(plan.lock.nodeLocks, {}, &NodeLockState::readAt).readAt;
    m_nodesTitleLabel->setText(
        result ? Tr::tr("Nodes")
               : Tr::tr("Nodes, as read at %1").arg(formatTimeOfDay(Timestamp::now().withInstant(readAt).epochMs)));
    m_nodeTree->clear();
    for (qsizetype i = 0; i < plan.lock.nodeLocks.size(); ++i) {
        const NodeLockState& nodeState = plan.lock.nodeLocks.at(i);
        ReadOnlyTable::Row cells{{formatNodeName(nodeState.address, nodeState.database)},
                                 {describeNodeLock(nodeState, plan.remedy)}};
        if (result) {
            const NodeOutcome& node = result->entry.outcomes.at(i);
            cells = {
                {result->entry.formatNode(i)},
                {getToneSymbol(getOutcomeTone(node.outcome)) + u' ' + describeNodeOutcome(node, plan.remedy.kind)}};
        }
        m_nodeTree->addRow(cells);
    }
    constexpr int maxRows = 5;
    m_nodeTree->setFixedHeight(m_nodeTree->sizeHintForRow(0) * std::min(maxRows, m_nodeTree->topLevelItemCount()) + 2);
}

} // namespace lockscope
