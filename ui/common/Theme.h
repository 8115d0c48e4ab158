#pragma once

#include <QColor>
#include <QFont>

namespace lockscope {

enum class Appearance { Light, Dark };

/// Semantic colors. Each `xBackground` is the low-contrast background for the foreground color `x`.
struct Theme {
    bool isDark;
    QColor surface; ///< Background of content areas.
    QColor panel;   ///< Background of bars and side panes.
    QColor border;
    QColor text;
    QColor muted;
    QColor accent, accentBackground; ///< Also used for KEYS.
    QColor argv, argvBackground;
    QColor good, goodBackground;
    QColor warning, warningBackground;
    QColor danger, dangerBackground;
    QColor keyword; ///< Color of Lua keywords.
};

/// Returns the current theme. Call it when painting; a widget that caches a color must reload it on
/// QEvent::PaletteChange.
const Theme& getTheme();

/// Sets the application's style, palette and style sheet.
void applyTheme(Appearance appearance);

/// Returns the font for keys, values and code. It inherits the size of the application's font.
QFont getMonospaceFont();
QFont scaleFont(QFont font, double factor);

} // namespace lockscope
