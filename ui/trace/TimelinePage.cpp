#include "ui/trace/TimelinePage.h"

#include "core/base/Tr.h"
#include "core/locks/report/TraceReport.h"
#include "ui/common/Widgets.h"
#include "ui/trace/CommandPane.h"
#include "ui/trace/LaneView.h"

#include <QAction>
#include <QSplitter>
#include <QVBoxLayout>

namespace lockscope {

TimelinePage::TimelinePage()
    : m_laneView(new LaneView)
    , m_captionLabel(createParagraphLabel())
    , m_commandPane(new CommandPane(Tr::tr("Select a hold or a wait to see its commands. A double click zooms to it.")))
{
    m_captionLabel->setObjectName("episodeCaption");
    auto* headerLayout = new QHBoxLayout;
    headerLayout->addWidget(m_captionLabel, 1);
    const auto addZoomAction = [&](const char* name, const QString& text, Qt::Key key,
                                   const std::function<void()>& handler) {
        QAction* action = createAction(name, text, this, key);
        action->setShortcutContext(Qt::WidgetShortcut);
        m_laneView->addAction(action);
        connect(action, &QAction::triggered, this, handler);
        headerLayout->addWidget(createActionButton(action), 0, Qt::AlignTop);
    };
    addZoomAction("zoomOut", Tr::tr("Zoom out"), Qt::Key_Minus, [this] { m_laneView->zoomBy(0.5); });
    addZoomAction("zoomIn", Tr::tr("Zoom in"), Qt::Key_Plus, [this] { m_laneView->zoomBy(2); });
    addZoomAction("zoomToFit", Tr::tr("Show all"), Qt::Key_0, [this] { m_laneView->zoomToFit(); });

    auto* detailPane = new QWidget;
    auto* detailLayout = new QVBoxLayout(detailPane);
    detailLayout->setContentsMargins(0, 6, 0, 0);
    detailLayout->addLayout(headerLayout);
    detailLayout->addWidget(m_commandPane, 1);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_laneView);
    splitter->addWidget(detailPane);
    splitter->setSizes({440, 180});
    splitter->setChildrenCollapsible(false);
    (new QVBoxLayout(this))->addWidget(splitter);
    connect(m_laneView, &LaneView::selectionChanged, this, &TimelinePage::showSelectedSpan);
}

void TimelinePage::refresh()
{
    m_laneView->setResult(resultPtr(), filter());
}

void TimelinePage::showSelectedSpan()
{
    const trace::TimelineSpan* timelineSpan = m_laneView->getSelectedSpan();
    QString legend = Tr::tr("Filled: holds, red where it was lost and grey where it is inferred. Hollow: waits.");
    if (result().evictedSpanCount > 0)
        legend += u' ' + Tr::tr("Only the latest 20,000 commands are kept.");
    m_captionLabel->setText(timelineSpan ? describeTimelineSpan(*timelineSpan, result()) : legend);
    setRole(m_captionLabel, timelineSpan ? "" : "muted");
    m_commandPane->showCommands(timelineSpan ? timelineSpan->request.commands : QList<trace::CapturedCommandPtr>());
}

} // namespace lockscope
