#pragma once

#include <QString>

class QHeaderView;
class QSplitter;
class QWidget;

/// Restores the layout saved under `name`, and saves later changes. Call after the widget has its children and default
/// sizes.
namespace lockscope {

void persistLayout(QSplitter* splitter, const QString& name);
void persistLayout(QHeaderView* header, const QString& name);

/// Calls saveSetting(), and reports a failure in the window of `widget`.
void saveWindowSetting(const QWidget* widget, const QString& name, const QByteArray& value);

} // namespace lockscope
