#include "ui/diagram/DiagramExport.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QImage>
#include <QRegularExpression>
#include <QScreen>
#include <QSvgGenerator>

namespace lockscope {
namespace {

QSize computeImageSize(const Diagram& diagram, const QFont& font)
{
    int height = DiagramPainter::getHeaderHeight(font);
    for (const RaceEvent& event : diagram.events)
        height += DiagramPainter::getRowHeight(font, event);
    const int lineHeight = QFontMetrics(font).height();
    return {lineHeight * 60, height + lineHeight * (diagram.conclusion.isEmpty() ? 1 : 4)};
}

void drawDiagram(QPaintDevice* device, const Diagram& diagram, const QFont& font)
{
    const QSize size = computeImageSize(diagram, font);
    DiagramPainter painter(device, font, diagram, size.width());
    painter.drawHeader();
    int top = DiagramPainter::getHeaderHeight(font);
    for (int row = 0; row < diagram.events.size(); ++row) {
        painter.drawRow(row, top, false);
        top += DiagramPainter::getRowHeight(font, diagram.events[row]);
    }
    painter.drawFooter(top, size.height());
}

} // namespace

QByteArray exportDiagramAsSvg(const Diagram& diagram, const QFont& font)
{
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(
        qRound(QGuiApplication::primaryScreen()->logicalDotsPerInch())); // Matches the DPI of the font metrics.
    svg.setSize(computeImageSize(diagram, font));
    svg.setViewBox(QRect({}, svg.size()));
    svg.setTitle("Lockscope");
    drawDiagram(&svg, diagram, font);
    // Use generic font families, because the viewer's machine may lack the application's fonts.
    static const QRegularExpression monospacePattern(R"(font-family="[^"]*Mono[^"]*)");
    return QString::fromUtf8(buffer.data())
        .replace(monospacePattern, R"(font-family="DejaVu Sans Mono, monospace)")
        .replace("Sans Serif", "sans-serif")
        .toUtf8();
}

QByteArray exportDiagramAsPng(const Diagram& diagram, const QFont& font)
{
    QImage image(computeImageSize(diagram, font) * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    drawDiagram(&image, diagram, font);
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

} // namespace lockscope
