#pragma once

#include "ui/diagram/DiagramPainter.h"

#include <QListWidget>

namespace lockscope {

/// Shows a race as a sequence diagram, with a lane for each client and node and a row for each event. It is a
/// QListWidget, which provides keyboard and screen reader navigation.
class SequenceDiagram : public QListWidget {
    Q_OBJECT

public:
    SequenceDiagram();

    const Diagram& diagram() const { return m_diagram; }
    /// If the row count changes, the last row becomes current.
    void setDiagram(const Diagram& diagram);
    /// Prompts for a path and saves the diagram as SVG or PNG.
    void exportImage();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void updateRows();

    Diagram m_diagram;
};

} // namespace lockscope
