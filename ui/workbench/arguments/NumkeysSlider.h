#pragma once

#include <QAbstractSlider>

namespace lockscope {

class ScriptDocument;

/// Shows the arguments in a row, with a divider between KEYS and ARGV. The slider's value is numkeys.
class NumkeysSlider : public QAbstractSlider {
    Q_OBJECT

public:
    explicit NumkeysSlider(ScriptDocument& document, QWidget* parent = nullptr);

    /// Returns the position of the divider for the value `numkeys`.
    QPoint getDividerPosition(int numkeys) const;

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// The layout of the argument chips. They stay fixed while the divider moves, and scroll only when it leaves the
    /// visible range.
    struct Geometry {
        int prefixWidth = 0;
        QRect numkeysRect;
        int left = 0;
        int pitch = 0;
        int visibleCount = 0;
    };

    Geometry computeGeometry() const;
    void updateFromDocument();
    void paintChip(QPainter& painter, const QRect& box, const QString& text, const QString& caption,
                   const QColor& color, const QColor& background) const;
    void paintDivider(QPainter& painter, const Geometry& geometry) const;

    ScriptDocument& m_document;
    int m_firstVisibleIndex = 0;
};

} // namespace lockscope
