#include "ui/diagram/DiagramPainter.h"

#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/lessons/runtime/RaceClient.h"
#include "core/script/run/ReplyFormatting.h"
#include "ui/common/Theme.h"

namespace lockscope {
namespace {

QColor getClientColor(int client)
{
    return std::array{getTheme().accent, getTheme().argv, getTheme().keyword, getTheme().good}.at(client);
}

QColor getClientBackground(int client)
{
    return std::array{getTheme().accentBackground, getTheme().argvBackground, getTheme().panel,
                      getTheme().goodBackground}
        .at(client);
}

QFont getLegendFont(const QFont& font)
{
    return scaleFont(font, 0.85);
}

QString formatReplyLabel(const std::optional<Reply>& reply)
{
    return reply ? formatBrief(*reply, 30) : Tr::tr("no answer");
}

} // namespace

DiagramPainter::DiagramPainter(QPaintDevice* device, const QFont& font, const Diagram& diagram, int width)
    : m_painter(device)
    , m_diagram(diagram)
    , m_font(font)
    , m_lineHeight(QFontMetrics(font).height())
    , m_width(width)
    , m_lanesWidth(diagram.hasKeys && width > 46 * m_lineHeight ? width - 15 * m_lineHeight : width)
{
    m_painter.setRenderHint(QPainter::Antialiasing);
}

int DiagramPainter::getHeaderHeight(const QFont& font)
{
    return QFontMetrics(getLegendFont(font)).height() + QFontMetrics(font).height() + 14;
}

int DiagramPainter::getRowHeight(const QFont& font, const RaceEvent& event)
{
    return QFontMetrics(font).height() * (event.replies.size() > 1 ? 2 : 1) + 14;
}

void DiagramPainter::drawLegend()
{
    const QFontMetrics metrics(getLegendFont(m_font));
    int x = 8;
    m_painter.setFont(getLegendFont(m_font));
    m_painter.setPen(getTheme().muted);
    for (const auto& [color, legendText] : {std::pair(getTheme().accent, Tr::tr("believes that it holds the lock")),
                                            {getTheme().danger, Tr::tr("multiple holders")}}) {
        m_painter.fillRect(x, 4, 8, metrics.height() - 4, color);
        m_painter.drawText(x + 13, 2 + metrics.ascent(), legendText);
        x += metrics.horizontalAdvance(legendText) + 30;
    }
}

void DiagramPainter::drawHeader()
{
    m_painter.fillRect(0, 0, m_width, getHeaderHeight(m_font), getTheme().surface);
    drawLegend();
    const RaceEvent::LaneStates& scene = m_diagram.scene;
    QFont boldFont = m_font;
    boldFont.setBold(true);
    const int y = getHeaderHeight(m_font) - m_lineHeight / 2 - 6;
    for (int client = 0; client < scene.isHolding.size(); ++client) {
        const bool hasSpaceForState = scene.isHolding.size() == 2 && m_diagram.nodes.size() <= 3;
        const QString pattern = hasSpaceForState && scene.hasCrashed[client]  ? Tr::tr("%1 has crashed")
                                : hasSpaceForState && scene.isHolding[client] ? Tr::tr("%1 believes")
                                                                              : "%1";
        drawTag(pattern.arg(getClientName(client)), boldFont,
                {getClientX(client) + (client == 0 ? -1 : 1) * m_lineHeight * 7 / 8, y},
                client == 0 ? Qt::AlignLeft : Qt::AlignRight, getClientColor(client), getClientBackground(client), 3);
    }
    for (int node = 0; node < m_diagram.nodes.size(); ++node) {
        const bool isStopped = scene.stoppedNodes.contains(node);
        const QString pattern = isStopped                        ? Tr::tr("%1 down")
                                : !scene.isMaster.contains(node) ? "%1"
                                : scene.isMaster[node]           ? Tr::tr("%1 master")
                                                                 : Tr::tr("%1 replica");
        drawTag(pattern.arg(m_diagram.nodes[node]), boldFont, {getNodeX(node), y}, Qt::AlignHCenter,
                isStopped ? getTheme().danger : getTheme().text,
                isStopped ? getTheme().dangerBackground : getTheme().panel, 3);
    }
    if (m_lanesWidth < m_width) {
        m_painter.setPen(getTheme().muted);
        m_painter.drawText(QRect(m_lanesWidth + 8, y - m_lineHeight, m_width, 2 * m_lineHeight), Qt::AlignVCenter,
                           Tr::tr("Keys afterwards"));
    }
}

void DiagramPainter::drawLanes(const RaceEvent::LaneStates& scene, int top, int bottom)
{
    const auto drawLane = [&](int x, int width, const QColor& color) {
        m_painter.fillRect(x - width / 2, top, width, bottom - top, color);
    };
    for (int node = 0; node < m_diagram.nodes.size(); ++node) {
        if (!scene.stoppedNodes.contains(node))
            drawLane(getNodeX(node), 2, getTheme().border);
    }
    for (int client = 0; client < m_diagram.scene.isHolding.size(); ++client) {
        if (scene.isHolding.value(client))
            drawLane(getClientX(client), 10, scene.isContested() ? getTheme().danger : getClientColor(client));
        else if (!scene.hasCrashed.value(client))
            drawLane(getClientX(client), 2, getTheme().border);
    }
}

void DiagramPainter::drawFooter(int top, int bottom)
{
    m_painter.fillRect(0, top, m_width, bottom - top, getTheme().surface);
    drawLanes(m_diagram.events.value(m_diagram.events.size() - 1).laneStates, top, top + m_lineHeight);
    m_painter.setFont(m_font);
    m_painter.setPen(getTheme().text);
    m_painter.drawText(QRect(8, top + m_lineHeight, m_width - 16, bottom - top - m_lineHeight),
                       Qt::AlignVCenter | Qt::TextWordWrap, m_diagram.conclusion);
}

void DiagramPainter::drawRow(qsizetype row, int top, bool isCurrent)
{
    const RaceEvent& event = m_diagram.events.at(row);
    const int height = getRowHeight(m_font, event);
    m_background = event.isViolation ? getTheme().dangerBackground : isCurrent ? getTheme().panel : getTheme().surface;
    m_painter.fillRect(0, top, m_width, height, m_background);
    const int centerY = top + height / 2;
    const int transitionY = event.replies.isEmpty() ? centerY : top + height - 6;
    drawLanes(m_diagram.events.value(row - 1).laneStates, top, transitionY);
    drawLanes(event.laneStates, transitionY, top + height);

    const bool hasClient = event.clientIndex != RaceStep::noClient;
    const QString note = event.annotation.isEmpty() ? event.label : event.label + "  ·  " + event.annotation;
    if (hasClient && !event.replies.isEmpty()) {
        drawExchange(event, top, height);
    } else if (hasClient) {
        drawTag(getClientName(event.clientIndex) + u' ' + note, m_font, {getTextX(event.clientIndex), centerY},
                event.clientIndex == 0 ? Qt::AlignLeft : Qt::AlignRight, getTheme().text,
                getClientBackground(event.clientIndex), 4);
    } else if (!event.replies.isEmpty()) {
        drawTag(event.label + " → " + formatReplyLabel(event.replies.first()), getMonospaceFont(),
                {getNodeX(event.replies.firstKey()), centerY}, Qt::AlignHCenter, getTheme().text,
                getTheme().warningBackground, 4);
    } else {
        const int x = event.nodeIndices.isEmpty()
                          ? m_lanesWidth / 2
                          : (getNodeX(event.nodeIndices.first()) + getNodeX(event.nodeIndices.last())) / 2;
        drawTag(note, m_font, {x, centerY}, Qt::AlignHCenter, getTheme().text, getTheme().warningBackground, 4);
    }
    const QRect keysRect(m_lanesWidth + 8, top, m_width - m_lanesWidth - 12, height);
    m_painter.setFont(m_font);
    m_painter.setPen(event.keysDescription == m_diagram.events.value(row - 1).keysDescription ? getTheme().muted
                                                                                              : getTheme().text);
    m_painter.drawText(keysRect, Qt::AlignVCenter,
                       QFontMetrics(m_font).elidedText(event.keysDescription, Qt::ElideRight, keysRect.width()));
}

int DiagramPainter::getClientX(int client) const
{
    return client == 0 ? m_lineHeight * 5 / 4
                       : m_lanesWidth - m_lineHeight * 5 / 4
                             - int(m_diagram.scene.isHolding.size() - 1 - client) * m_lineHeight * 2;
}

int DiagramPainter::getNodeX(int node) const
{
    return getClientX(0) + (getClientX(1) - getClientX(0)) * (node + 1) / int(m_diagram.nodes.size() + 1);
}

int DiagramPainter::getTextX(int client) const
{
    return client == 0 ? getClientX(0) + 9 : getClientX(1) - 9;
}

/// A single node's reply is drawn on the command's line. Replies from several nodes are drawn on their lanes, on a
/// second line.
void DiagramPainter::drawExchange(const RaceEvent& event, int top, int height)
{
    const int direction = event.clientIndex == 0 ? 1 : -1;
    const Qt::Alignment alignment = event.clientIndex == 0 ? Qt::AlignLeft : Qt::AlignRight;
    const auto getNextAnchor = [direction](const QRect& tag) {
        return QPoint(direction > 0 ? tag.right() : tag.left(), tag.center().y());
    };
    const int startX = getClientX(event.clientIndex) + 5 * direction;
    const int endX = getNodeX(event.clientIndex == 0 ? event.replies.lastKey() : event.replies.firstKey());
    const bool isMultiNode = event.replies.size() > 1;
    const int arrowY = top + m_lineHeight + (isMultiNode ? 6 : 8);

    // The command is drawn to the left of its reply for clients on either side.
    QRect lastTagRect(QPoint(getTextX(event.clientIndex), top + 3), QSize(1, m_lineHeight));
    const QString reply = "→ " + formatReplyLabel(event.replies.first());
    if (!isMultiNode && event.clientIndex > 0)
        lastTagRect = drawReply(event.replies.first(), reply, getNextAnchor(lastTagRect), alignment);
    const int reservedWidth =
        m_lineHeight * 2
        + (isMultiNode || event.clientIndex > 0 ? 0 : QFontMetrics(getMonospaceFont()).horizontalAdvance(reply) + 12);
    lastTagRect = drawTag(event.label, getMonospaceFont(), getNextAnchor(lastTagRect), alignment, getTheme().text,
                          m_background, 0, reservedWidth);
    if (!isMultiNode && event.clientIndex == 0)
        lastTagRect = drawReply(event.replies.first(), reply, getNextAnchor(lastTagRect), alignment);
    const QString annotation =
        event.repeatCount > 1 ? event.annotation + " × " + QString::number(event.repeatCount) : event.annotation;
    if (!annotation.isEmpty())
        drawTag(annotation, m_font, getNextAnchor(lastTagRect), alignment, getTheme().muted, m_background, 0,
                event.clientIndex == 0 ? m_lanesWidth - getTextX(1) : getTextX(0));

    m_painter.setPen(QPen(getClientColor(event.clientIndex), 2));
    m_painter.drawLine(startX, arrowY, endX - 4 * direction, arrowY);
    for (const auto& [node, nodeReply] : getKeyValuePairs(event.replies)) {
        drawArrowHead({getNodeX(node), arrowY}, direction, getClientColor(event.clientIndex));
        if (isMultiNode)
            drawReply(nodeReply, formatReplyLabel(nodeReply), {getNodeX(node), top + height - m_lineHeight / 2 - 3},
                      Qt::AlignHCenter);
    }
}

QRect DiagramPainter::drawReply(const std::optional<Reply>& reply, const QString& text, QPoint anchor,
                                Qt::Alignment alignment)
{
    const bool isSuccess = reply && isGranted(*reply);
    return drawTag(text, reply ? getMonospaceFont() : m_font, anchor, alignment,
                   isSuccess ? getTheme().good : getTheme().text,
                   isSuccess ? getTheme().goodBackground : getTheme().border);
}

void DiagramPainter::drawArrowHead(QPoint tip, int direction, const QColor& color)
{
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(color);
    m_painter.drawPolygon(QPolygon({tip, tip + QPoint(-9 * direction, -4), tip + QPoint(-9 * direction, 4)}));
}

QRect DiagramPainter::drawTag(const QString& text, const QFont& font, QPoint anchor, Qt::Alignment alignment,
                              const QColor& foreground, const QColor& background, int padding, int reservedWidth)
{
    const int leftSpace = anchor.x();
    const int rightSpace = m_lanesWidth - anchor.x();
    const int availableWidth = alignment == Qt::AlignLeft    ? rightSpace
                               : alignment == Qt::AlignRight ? leftSpace
                                                             : 2 * std::min(leftSpace, rightSpace);
    const int margins = 2 * (6 + padding);
    const QFontMetrics metrics(font);
    const QString elidedText = metrics.elidedText(text, Qt::ElideRight, availableWidth - margins - reservedWidth);
    if (elidedText.size() < 2 && elidedText != text)
        return {anchor, anchor};

    QRect box(0, 0, metrics.horizontalAdvance(elidedText) + margins, metrics.height() + 2 * padding);
    box.moveCenter(anchor);
    if (alignment == Qt::AlignLeft)
        box.moveLeft(anchor.x());
    else if (alignment == Qt::AlignRight)
        box.moveRight(anchor.x());

    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(background);
    m_painter.drawRoundedRect(box, 5, 5);
    m_painter.setPen(foreground);
    m_painter.setFont(font);
    m_painter.drawText(box, Qt::AlignCenter, elidedText);
    return box;
}

} // namespace lockscope
