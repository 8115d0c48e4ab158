#include "ui/common/LayoutPersistence.h"

#include "core/base/Settings.h"
#include "ui/common/Widgets.h"

#include <QHeaderView>
#include <QSplitter>
#include <QTimer>

namespace lockscope {
namespace {

template <class Widget, class... Signals>
void persistWidgetState(Widget* widget, const QString& name, Signals... changeSignals)
{
    const QString key = "layout/" + name;
    widget->restoreState(getSetting(key));

    auto* debounceTimer = new QTimer(widget);
    debounceTimer->setSingleShot(true);
    debounceTimer->setInterval(300);
    debounceTimer->callOnTimeout(widget, [widget, key] { saveWindowSetting(widget, key, widget->saveState()); });
    (QObject::connect(widget, changeSignals, debounceTimer, qOverload<>(&QTimer::start)), ...);
}

} // namespace

void saveWindowSetting(const QWidget* widget, const QString& name, const QByteArray& value)
{
    if (const Result<void> saveResult = saveSetting(name, value); !saveResult)
        showStatusError(widget, saveResult.error().message);
}

void persistLayout(QSplitter* splitter, const QString& name)
{
    persistWidgetState(splitter, name, &QSplitter::splitterMoved);
}

void persistLayout(QHeaderView* header, const QString& name)
{
    persistWidgetState(header, name, &QHeaderView::sectionResized, &QHeaderView::sectionMoved,
                       &QHeaderView::sortIndicatorChanged);
}

} // namespace lockscope
