#include "ui/diagram/SequenceDiagram.h"

#include "core/base/Tr.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/diagram/DiagramExport.h"

#include <QPaintEvent>

namespace lockscope {

SequenceDiagram::SequenceDiagram()
{
    setObjectName("sequenceDiagram");
    setAccessibleName(Tr::tr("Sequence diagram"));
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(
        Qt::ScrollBarAlwaysOn); // Keeps the lanes from shifting when the scroll bar would appear.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    updateRows();
}

void SequenceDiagram::setDiagram(const Diagram& diagram)
{
    const bool hasRowCountChanged = diagram.events.size() != count();
    m_diagram = diagram;
    while (count() > diagram.events.size())
        delete takeItem(count() - 1);
    while (count() < diagram.events.size())
        addItem(QString());
    updateRows();
    if (hasRowCountChanged) {
        setCurrentRow(count() - 1);
        scrollToBottom();
    }
    update();
    viewport()->update();
}

void SequenceDiagram::exportImage()
{
    promptToSaveFile(this, "race.svg", {Tr::tr("SVG (*.svg)"), Tr::tr("PNG (*.png)")},
                     [diagram = m_diagram, font = font()](const QString& path) {
                         return path.endsWith(".png", Qt::CaseInsensitive) ? exportDiagramAsPng(diagram, font)
                                                                           : exportDiagramAsSvg(diagram, font);
                     });
}

void SequenceDiagram::updateRows()
{
    setViewportMargins(0, DiagramPainter::getHeaderHeight(font()), 0, 0);
    for (int row = 0; row < count(); ++row) {
        item(row)->setText(describeRaceEvent(m_diagram.events.at(row), m_diagram.nodes));
        item(row)->setToolTip(formatPlainToolTip(item(row)->text()));
        item(row)->setSizeHint({1, DiagramPainter::getRowHeight(font(), m_diagram.events.at(row))});
    }
}

bool SequenceDiagram::event(QEvent* event)
{
    if (event->type() == QEvent::FontChange)
        updateRows();
    // The scroll area's own paint event covers the margins around the viewport, where the header is drawn.
    if (event->type() != QEvent::Paint)
        return QListWidget::event(event);
    DiagramPainter(this, font(), m_diagram, viewport()->width()).drawHeader();
    return true;
}

void SequenceDiagram::resizeEvent(QResizeEvent* event)
{
    QListWidget::resizeEvent(event);
    scrollTo(currentIndex());
}

void SequenceDiagram::paintEvent(QPaintEvent* event)
{
    DiagramPainter painter(viewport(), font(), m_diagram, viewport()->width());
    int bottom = 0;
    for (int row = 0; row < count(); ++row) {
        const QRect rowRect = visualItemRect(item(row));
        if (rowRect.bottom() >= event->rect().top() && rowRect.top() <= event->rect().bottom())
            painter.drawRow(row, rowRect.top(), row == currentRow());
        bottom = rowRect.bottom() + 1;
    }
    painter.drawLanes(m_diagram.events.value(count() - 1).laneStates, bottom, viewport()->height());
}

} // namespace lockscope
