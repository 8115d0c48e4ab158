#include "ui/workbench/results/ScriptTraceView.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/run/FieldChanges.h"
#include "core/script/run/ReplyFormatting.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Widgets.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace lockscope {

ScriptTraceView::ScriptTraceView(QWidget* parent)
    : QWidget(parent)
    , m_callTable(ReadOnlyTable::createCodeTable("calls", Tr::tr("Calls"), 3))
    , m_changesTitleLabel(createSectionLabel(Tr::tr("Changes")))
    , m_changeTable(ReadOnlyTable::createCodeTable("changes", Tr::tr("Changes"), 3))
    , m_warningLabel(createParagraphLabel({}, "warning"))
{
    m_warningLabel->setObjectName("copyWarnings");
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins(14, 10, 12, 6);
    columnLayout->addWidget(createSectionLabel(Tr::tr("Calls")));
    columnLayout->addWidget(m_callTable, 3);
    columnLayout->addWidget(m_changesTitleLabel);
    columnLayout->addWidget(m_changeTable, 3);

    // The warnings are in a scroll area, so that a long list does not displace the calls.
    auto* scrollArea = createScrollArea(m_warningLabel);
    scrollArea->setAccessibleName(Tr::tr("Warnings"));
    scrollArea->setMaximumHeight(fontMetrics().lineSpacing() * 7 / 2);
    m_warningLabel->setAlignment(Qt::AlignTop);
    m_warningsArea = scrollArea;
    columnLayout->addWidget(scrollArea, 1);

    connect(m_callTable, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
        if (const int line = row ? row->text(0).toInt() : 0)
            emit lineSelected(line);
    });
    showReport({});
}

void ScriptTraceView::showCalls(const RunReport& report)
{
    m_callTable->clear();
    auto outputIt = report.output.begin();
    const auto addOutputBefore = [&](qsizetype call) {
        for (; outputIt != report.output.end() && outputIt->precedingCallCount <= call; ++outputIt)
            m_callTable->addRow({{QString::number(outputIt->line), &Theme::muted}, {outputIt->text, &Theme::good}});
    };
    for (qsizetype callIndex = 0; const TracedCall& call : report.calls) {
        addOutputBefore(callIndex++);
        const auto color = call.reply && call.reply->isError() ? &Theme::danger : &Theme::text;
        m_callTable->addRow({{call.line > 0 ? QString::number(call.line) : "?", &Theme::muted},
                             {formatBrief(call.arguments, 300), color},
                             {"→ " + (call.reply ? formatDecodedReply(*call.reply) : "?"), color}});
    }
    addOutputBefore(report.calls.size());
    m_callTable->fitColumns();

    QStringList warnings;
    for (const QString& warning : report.warnings)
        warnings.append("▲ " + warning);
    m_warningLabel->setText(warnings.join(u'\n'));
    m_warningsArea->setVisible(!warnings.isEmpty());
}

void ScriptTraceView::showReport(const RunReport& report)
{
    const bool isTraced = report.mode != RunReport::Mode::Real && report.reply;
    showCalls(report);
    m_callTable->setHint(isTraced ? Tr::tr("The script made no calls.")
                                  : Tr::tr("A dry run lists each redis.call here, with its reply."));

    m_changesTitleLabel->show();
    m_changeTable->show();
    m_changeTable->clear();
    m_changeTable->setHint(isTraced ? Tr::tr("The script used no keys.")
                                    : Tr::tr("A dry run shows each key here, before and after."));
    for (const KeyChange& change : report.keyChanges) {
        QTreeWidgetItem* row =
            m_changeTable->addRow({{toDisplayText(change.key, 200), &Theme::accent},
                                   {formatBrief(change.before, 300), &Theme::muted},
                                   {change.isChanged ? "→ " + formatBrief(change.after, 300) : Tr::tr("unchanged"),
                                    change.isChanged ? &Theme::text : &Theme::muted}});
        const FieldChangeList fields = change.isChanged ? computeFieldChanges(change) : FieldChangeList();
        if (fields.omittedCount > 0) // Added first, so that it is visible without scrolling.
            m_changeTable->addRow({{"…", &Theme::warning}, {}, {fields.formatOmission(), &Theme::warning}}, row);
        for (const FieldChange& field : fields.changes) {
            m_changeTable->addRow({{field.name},
                                   {field.before.value_or(Tr::tr("absent")), &Theme::muted},
                                   {"→ " + field.after.value_or(Tr::tr("absent"))}},
                                  row);
        }
    }
    m_changeTable->expandAll();
    m_changeTable->fitColumns();
}

void ScriptTraceView::showPausedState(const RunReport& report)
{
    showCalls(report);
    m_callTable->setHint(Tr::tr("No calls so far."));
    m_callTable->scrollToBottom();
    m_changesTitleLabel->hide();
    m_changeTable->hide();
}

} // namespace lockscope
