#pragma once

#include "ui/diagram/DiagramPainter.h"

/// Renders the whole diagram for slides, at a fixed width that is independent of the window.
namespace lockscope {

QByteArray exportDiagramAsSvg(const Diagram& diagram, const QFont& font);
/// Renders the diagram at a device pixel ratio of 2.
QByteArray exportDiagramAsPng(const Diagram& diagram, const QFont& font);

} // namespace lockscope
