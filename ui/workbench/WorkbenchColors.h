#pragma once

#include "core/script/semantic/SemanticModel.h"
#include "ui/common/Theme.h"

#include <QEvent>

namespace lockscope {

inline QColor getTableColor(ArgumentTable table)
{
    return table == ArgumentTable::Keys ? getTheme().accent : getTheme().argv;
}

inline QColor getTableBackground(ArgumentTable table)
{
    return table == ArgumentTable::Keys ? getTheme().accentBackground : getTheme().argvBackground;
}

/// Returns whether `event` may have changed the theme or the application's font.
inline bool isAppearanceChange(const QEvent* event)
{
    return event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange
           || event->type() == QEvent::StyleChange;
}

} // namespace lockscope
