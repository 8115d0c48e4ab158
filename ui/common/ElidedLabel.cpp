#include "ui/common/ElidedLabel.h"

#include "ui/common/Widgets.h"

#include <QStylePainter>

namespace lockscope {

ElidedLabel::ElidedLabel(const char* role)
{
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setRole(this, role);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    const QRect area = contentsRect().adjusted(std::max(indent(), 0), 0, 0, 0);
    QStylePainter(this).drawItemText(area, int(alignment()), palette(), isEnabled(),
                                     fontMetrics().elidedText(text(), Qt::ElideRight, area.width()), foregroundRole());
}

} // namespace lockscope
