#include "ui/trace/GraphView.h"

#include "core/base/Tr.h"
#include "core/locks/report/TraceReport.h"
#include "ui/common/Theme.h"

#include <QGraphicsSimpleTextItem>

namespace lockscope {
namespace {

// These sizes are multiples of the line height.
constexpr double boxWidth = 13;
constexpr double boxHeight = 2.8;
constexpr double columnGap = 13;
constexpr double rowGap = 1;
constexpr double cycleGap = 3.6;

} // namespace

GraphView::GraphView(QWidget* parent)
    : QGraphicsView(parent)
{
    setObjectName("graphView");
    setAccessibleName(Tr::tr("Waits for"));
    setScene(new QGraphicsScene(this));
    setFrameShape(NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setDragMode(ScrollHandDrag);
}

void GraphView::setGraph(QList<trace::WaitForEdge> graph)
{
    std::ranges::stable_partition(graph, &trace::WaitForEdge::isInCycle);
    m_boxes.clear();
    m_arrows.clear();
    QByteArrayList names;
    const auto findOrAddBox = [&](const QByteArray& name, const QStringList& lines) {
        if (!names.contains(name)) {
            names += name;
            m_boxes += Box{lines};
        }
        return names.indexOf(name);
    };
    const auto getContenderBox = [&](const trace::Contender& contender) {
        const QString client = formatClientLabel(contender.participant.clients);
        return findOrAddBox(contender.actor, {client.isEmpty() ? Tr::tr("an unknown client") : client,
                                              formatLabel(Participant{contender.participant.owner})});
    };
    QStringList description;
    for (const trace::WaitForEdge& edge : graph.mid(0, maxEdges)) {
        const qsizetype from = getContenderBox(edge.waiter);
        const qsizetype to = edge.holder
                                 ? getContenderBox(*edge.holder)
                                 : findOrAddBox('\n' + edge.key.name, {Tr::tr("a client that sent no command")});
        m_arrows += Arrow{from, to, formatLockName(edge.key), edge.isInCycle,
                          edge.waiter.isInferred || (edge.holder && edge.holder->isInferred)};
        m_boxes[from].isInCycle |= edge.isInCycle;
        description += Tr::tr("%1 waits for %2, which %3 holds.")
                           .arg(m_boxes[from].lines.first(), formatLockName(edge.key), m_boxes[to].lines.first());
    }
    setAccessibleDescription(description.join(u' '));

    // Roots are placed in three passes: cycle members, boxes without outgoing edges, then all remaining boxes.
    double top = 0;
    for (int passIndex = 0; passIndex < 3; ++passIndex) {
        for (qsizetype box = 0; box < m_boxes.size(); ++box) {
            const bool isRoot = passIndex == 0 ? m_boxes[box].isInCycle
                                               : passIndex == 2 || std::ranges::count(m_arrows, box, &Arrow::from) == 0;
            if (isRoot && m_boxes[box].column < 0)
                layOutBox(box, 0, top);
        }
    }

    scene()->clear();
    setBackgroundBrush(getTheme().surface);
    for (const Arrow& arrow : std::as_const(m_arrows))
        drawItem(arrow);
    for (const Box& box : std::as_const(m_boxes))
        drawItem(box);
    if (m_boxes.isEmpty())
        scene()
            ->addSimpleText(Tr::tr("Nobody was seen waiting at the end of the trace."), font())
            ->setBrush(getTheme().muted);
    setSceneRect(
        scene()->itemsBoundingRect().adjusted(-getLineHeight(), -getLineHeight(), getLineHeight(), getLineHeight()));
}

/// Places the waiters of `boxIndex` from `top` downward, and centers the box vertically on them. The next member of its
/// cycle is placed below.
void GraphView::layOutBox(qsizetype boxIndex, int column, double& top)
{
    m_boxes[boxIndex].column = column;
    const double initialTop = top;
    const auto isUnplaced = [this](qsizetype otherIndex) { return m_boxes[otherIndex].column < 0; };
    for (const Arrow& arrow : std::as_const(m_arrows)) {
        if (arrow.to == boxIndex && isUnplaced(arrow.from) && !m_boxes[arrow.from].isInCycle)
            layOutBox(arrow.from, column + 1, top);
    }
    top = std::max(top, initialTop + (boxHeight + rowGap) * getLineHeight());
    m_boxes[boxIndex].area = {-column * (boxWidth + columnGap) * getLineHeight(),
                              (initialTop + top - (boxHeight + rowGap) * getLineHeight()) / 2,
                              boxWidth * getLineHeight(), boxHeight * getLineHeight()};
    if (!m_boxes[boxIndex].isInCycle)
        return;
    top += (cycleGap - rowGap) * getLineHeight();
    for (const Arrow& arrow : std::as_const(m_arrows)) {
        if (arrow.from == boxIndex && arrow.isInCycle && isUnplaced(arrow.to))
            layOutBox(arrow.to, column, top);
    }
}

void GraphView::drawItem(const Box& box)
{
    QPainterPath outline;
    outline.addRoundedRect(box.area, 6, 6);
    scene()->addPath(outline, QPen(box.isInCycle ? getTheme().danger : getTheme().border, 1.5),
                     box.isInCycle ? getTheme().dangerBackground : getTheme().panel);
    double y = box.area.center().y() - double(box.lines.size()) * getLineHeight() / 2;
    for (QColor color = getTheme().text; const QString& line : box.lines) {
        QGraphicsSimpleTextItem* text = scene()->addSimpleText(
            fontMetrics().elidedText(line, Qt::ElideMiddle, int(box.area.width() - getLineHeight())), font());
        text->setBrush(std::exchange(color, getTheme().muted));
        text->setPos(box.area.center().x() - text->boundingRect().width() / 2, std::exchange(y, y + getLineHeight()));
    }
}

void GraphView::drawItem(const Arrow& arrow)
{
    const QRectF from = m_boxes[arrow.from].area;
    const QRectF to = m_boxes[arrow.to].area;
    const auto getRightAnchor = [](const QRectF& area, double offsetY = 0) {
        return QPointF(area.right(), area.center().y() + offsetY);
    };
    const auto isBetween = [&](const Box& box) {
        return box.area.left() == from.left() && box.area.top() > from.top() && box.area.top() < to.top();
    };

    QPainterPath path;
    bool isLabelBeside = true;
    if (from.left() < to.left()) {
        const QPointF end(to.left(), to.center().y());
        const QPointF controlOffset((end.x() - from.right()) / 6, 0);
        path.moveTo(getRightAnchor(from));
        path.cubicTo(getRightAnchor(from) + controlOffset * 5, end - controlOffset, end);
        isLabelBeside = false;
    } else if (from.left() == to.left() && from.top() < to.top() && std::ranges::none_of(m_boxes, isBetween)) {
        path.moveTo(from.center().x(), from.bottom());
        path.lineTo(to.center().x(), to.top());
    } else {
        const QPointF curveOffset(4 * getLineHeight() + std::abs(from.top() - to.top()) / 8, 0);
        const double anchorOffset = getLineHeight() / 2;
        path.moveTo(getRightAnchor(from, anchorOffset));
        path.cubicTo(getRightAnchor(from, anchorOffset) + curveOffset, getRightAnchor(to, -anchorOffset) + curveOffset,
                     getRightAnchor(to, -anchorOffset));
    }

    const QColor color = arrow.isInCycle ? getTheme().danger : getTheme().muted;
    scene()->addPath(path, QPen(color, arrow.isInCycle ? 2 : 1.3, arrow.isInferred ? Qt::DashLine : Qt::SolidLine));
    const QTransform tipTransform = QTransform::fromTranslate(path.currentPosition().x(), path.currentPosition().y())
                                        .rotate(-path.angleAtPercent(0.99));
    scene()->addPolygon(tipTransform.map(QPolygonF{{0, 0}, {-10, -5}, {-10, 5}}), Qt::NoPen, color);

    const QFontMetrics metrics(getMonospaceFont());
    QGraphicsSimpleTextItem* text = scene()->addSimpleText(
        metrics.elidedText(arrow.label, Qt::ElideMiddle,
                           int((isLabelBeside ? 2 * columnGap : columnGap - 2) * getLineHeight())),
        getMonospaceFont());
    text->setBrush(arrow.isInCycle ? getTheme().danger : getTheme().text);
    text->setPos(isLabelBeside ? path.pointAtPercent(0.5) + QPointF(8, -metrics.height() / 2.0)
                               : getRightAnchor(from) + QPointF(8, from.top() > to.top() ? 3 : -metrics.height() - 3));
}

} // namespace lockscope
