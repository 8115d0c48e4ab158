#pragma once

#include "core/lessons/runtime/RaceEvent.h"

#include <QPainter>

namespace lockscope {

/// The data of a sequence diagram.
struct Diagram {
    QStringList nodes;
    QList<RaceEvent> events;
    RaceEvent::LaneStates scene; ///< The current state of the clients and nodes.
    bool hasKeys = false;        ///< Whether the events include the state of the keys.
    QString conclusion;          ///< Text drawn below an exported image.
};

/// Draws the parts of a diagram. Client A's lane is on the left, the other clients' lanes are on the right, and the
/// nodes are between them.
class DiagramPainter {
public:
    DiagramPainter(QPaintDevice* device, const QFont& font, const Diagram& diagram, int width);

    static int getHeaderHeight(const QFont& font);
    static int getRowHeight(const QFont& font, const RaceEvent& event);

    /// Draws the legend and the lane names.
    void drawHeader();
    /// A lane is a thick bar while its client believes that it holds the lock, and is omitted after the client crashes.
    void drawLanes(const RaceEvent::LaneStates& scene, int top, int bottom);
    /// Draws the final state of the lanes, and `Diagram::conclusion`.
    void drawFooter(int top, int bottom);
    void drawRow(qsizetype row, int top, bool isCurrent);

private:
    int getClientX(int client) const;
    int getNodeX(int node) const;
    /// Returns the x coordinate at which the labels of `client` start, past the lanes on its side.
    int getTextX(int client) const;
    void drawLegend();
    void drawExchange(const RaceEvent& event, int top, int height);
    QRect drawReply(const std::optional<Reply>& reply, const QString& text, QPoint anchor, Qt::Alignment alignment);
    void drawArrowHead(QPoint tip, int direction, const QColor& color);
    /// Draws `text` on a rounded rectangle whose left edge, center or right edge is at `anchor`, according to
    /// `alignment`. Returns the rectangle.
    QRect drawTag(const QString& text, const QFont& font, QPoint anchor, Qt::Alignment alignment,
                  const QColor& foreground, const QColor& background, int padding = 0, int reservedWidth = 0);

    QPainter m_painter;
    const Diagram& m_diagram;
    QFont m_font;
    int m_lineHeight; ///< The height of one text line, in pixels.
    int m_width;      ///< The total width, in pixels.
    int m_lanesWidth; ///< The remaining width shows the keys, if they are known and fit.
    QColor m_background;
};

} // namespace lockscope
