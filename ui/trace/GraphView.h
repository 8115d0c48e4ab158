#pragma once

#include "core/locks/trace/TraceResult.h"

#include <QGraphicsView>

namespace lockscope {

/// Draws the wait-for graph: a box for each owner, and an arrow labeled with the lock from each waiter to its holder.
/// Owners without waiters are on the left. A cycle is red, and its members share one column.
class GraphView : public QGraphicsView {
    Q_OBJECT

public:
    static constexpr qsizetype maxEdges = 150;

    explicit GraphView(QWidget* parent = nullptr);

    /// Draws at most `maxEdges` edges, with the edges of cycles first.
    void setGraph(QList<trace::WaitForEdge> graph);

private:
    struct Box {
        QStringList lines;
        bool isInCycle = false;
        int column = -1; ///< Counted from the right; -1 until the box is placed.
        QRectF area;
    };
    struct Arrow {
        qsizetype from;
        qsizetype to;
        QString label;
        bool isInCycle;
        bool isInferred;
    };

    void layOutBox(qsizetype boxIndex, int column, double& top);
    void drawItem(const Box& box);
    void drawItem(const Arrow& arrow);
    double getLineHeight() const { return fontMetrics().height(); }

    QList<Box> m_boxes;
    QList<Arrow> m_arrows;
};

} // namespace lockscope
