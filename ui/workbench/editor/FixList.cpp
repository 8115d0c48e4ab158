#include "ui/workbench/editor/FixList.h"

#include "core/base/Tr.h"
#include "core/script/model/ScriptDocument.h"
#include "ui/common/Banner.h"
#include "ui/common/Widgets.h"

#include <QBoxLayout>

namespace lockscope {

FixList::FixList(ScriptDocument& document, QWidget* parent)
    : QScrollArea(parent)
    , m_document(document)
{
    setObjectName("fixList");
    setAccessibleName(Tr::tr("Findings and fixes"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&document, &ScriptDocument::analysed, this, &FixList::rebuildRows);
    rebuildRows();
}

void FixList::applyNearestFix(int line)
{
    QList<ScriptFinding> fixableFindings = m_document.analysis().findings;
    fixableFindings.removeIf([](const ScriptFinding& finding) { return !finding.fix; });
    const auto matchIt = std::ranges::find(fixableFindings, line, &ScriptFinding::line);
    if (!fixableFindings.isEmpty())
        m_document.applyFix(*(matchIt == fixableFindings.end() ? fixableFindings.first() : *matchIt).fix);
}

void FixList::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    updateHeight();
}

void FixList::rebuildRows()
{
    constexpr int maxRows = 12;
    auto* container = new QWidget;
    setRole(container, "panel");
    auto* columnLayout = new QVBoxLayout(container);
    columnLayout->setContentsMargins(12, 6, 12, 6);
    columnLayout->setSpacing(4);
    for (const ScriptFinding& finding : m_document.analysis().findings) {
        if ((finding.fix || finding.line == 0) && columnLayout->count() < maxRows)
            columnLayout->addWidget(createRow(finding));
    }
    setVisible(columnLayout->count() > 0);
    setWidget(container);
    container->show();
    updateHeight();
}

void FixList::updateHeight()
{
    constexpr int maxLines = 6;
    setFixedHeight(std::clamp(widget()->heightForWidth(width()), 0, maxLines * fontMetrics().height()));
}

QWidget* FixList::createRow(const ScriptFinding& finding)
{
    const bool isError = finding.severity == ScriptFinding::Severity::Error;
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(createPlainLabel(getToneSymbol(isError ? Banner::Tone::Danger : Banner::Tone::Warning),
                                       isError ? "danger" : "warning"));
    layout->addWidget(createParagraphLabel(
                          finding.line > 0 ? Tr::tr("Line %1: %2").arg(QString::number(finding.line), finding.message)
                                           : finding.message),
                      1);
    if (finding.fix) {
        auto* button = new QPushButton(escapeMnemonics(finding.fix->label));
        button->setObjectName("fix-" + finding.id);
        connect(button, &QPushButton::clicked, this, [this, fix = *finding.fix] {
            emit fixSelected();
            m_document.applyFix(fix);
        });
        layout->addWidget(button);
    }
    return row;
}

} // namespace lockscope
