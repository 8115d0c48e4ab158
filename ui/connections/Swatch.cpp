#include "ui/connections/Swatch.h"

#include <QPainter>

namespace lockscope {

QIcon createSwatchIcon(const QString& color)
{
    if (!QColor::isValidColorName(color))
        return {};
    QPixmap pixmap(64, 64);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(color));
    painter.drawEllipse(8, 8, 48, 48);
    painter.end();
    return pixmap;
}

} // namespace lockscope
