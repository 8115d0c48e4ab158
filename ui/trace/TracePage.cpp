#include "ui/trace/TracePage.h"

#include <QEvent>

namespace lockscope {

void TracePage::changeEvent(QEvent* event)
{
    QWidget::changeEvent(event);
    if (isVisible() && (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange))
        QMetaObject::invokeMethod(this, &TracePage::refresh, Qt::QueuedConnection);
}

} // namespace lockscope
