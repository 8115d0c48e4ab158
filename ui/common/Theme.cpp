#include "ui/common/Theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QToolTip>

namespace lockscope {
namespace {

// clang-format off
const Theme lightTheme{
    .isDark = false, .surface = 0xffffff, .panel = 0xf4f5f7, .border = 0xd9dde3, .text = 0x1c2128, .muted = 0x636c78,
    .accent = 0x1f66d0, .accentBackground = 0xe1eaf8, .argv = 0xa85400, .argvBackground = 0xfdeedc,
    .good = 0x1a7f45, .goodBackground = 0xe3f4e9, .warning = 0x9a6408, .warningBackground = 0xfdf5e3,
    .danger = 0xc62d2d, .dangerBackground = 0xfcebeb, .keyword = 0x7440c4,
};
const Theme darkTheme{
    .isDark = true, .surface = 0x1a1d22, .panel = 0x23272e, .border = 0x3a404a, .text = 0xe4e7eb, .muted = 0x9aa3af,
    .accent = 0x6aa5f8, .accentBackground = 0x24364f, .argv = 0xf0a85a, .argvBackground = 0x43321d,
    .good = 0x56c487, .goodBackground = 0x1d3729, .warning = 0xe3b24d, .warningBackground = 0x3a311b,
    .danger = 0xf27d7d, .dangerBackground = 0x432426, .keyword = 0xc19cf5,
};
// clang-format on

const Theme* currentTheme = &lightTheme;

QPalette createPalette(const Theme& colors)
{
    QPalette palette(colors.panel, colors.surface);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText,
                            QPalette::ToolTipText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.muted);
    }
    palette.setColor(QPalette::Base, colors.surface);
    palette.setColor(QPalette::AlternateBase, colors.panel);
    palette.setColor(QPalette::ToolTipBase, colors.panel);
    palette.setColor(QPalette::Highlight, colors.accentBackground);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Link, colors.accent);
    return palette;
}

QString createStyleSheet(const Theme& colors)
{
    QFile file(":/style/lockscope.qss");
    if (!file.open(QIODevice::ReadOnly))
        qFatal("The style sheet is not bundled");
    QString styleSheet = QString::fromUtf8(file.readAll());

    // A variable must precede any variable that is a prefix of its name.
    const std::initializer_list<std::pair<const char*, QColor>> variables{
        {"$accentWash", colors.accentBackground},
        {"$argvWash", colors.argvBackground},
        {"$goodWash", colors.goodBackground},
        {"$warningWash", colors.warningBackground},
        {"$dangerWash", colors.dangerBackground},
        {"$surface", colors.surface},
        {"$panel", colors.panel},
        {"$border", colors.border},
        {"$text", colors.text},
        {"$muted", colors.muted},
        {"$accent", colors.accent},
        {"$argv", colors.argv},
        {"$good", colors.good},
        {"$warning", colors.warning},
        {"$danger", colors.danger},
    };
    for (const auto& [name, color] : variables)
        styleSheet.replace(name, color.name());
    return styleSheet.replace("$small", QString::number(QApplication::font().pointSizeF() * 0.87) + "pt");
}

} // namespace

const Theme& getTheme()
{
    return *currentTheme;
}

void applyTheme(Appearance appearance)
{
    currentTheme = appearance == Appearance::Dark ? &darkTheme : &lightTheme;

    QApplication::setStyle("Fusion");
    QApplication::setPalette(createPalette(getTheme()));
    QToolTip::setPalette(QApplication::palette());
    qApp->setStyleSheet(createStyleSheet(getTheme()));
}

QFont getMonospaceFont()
{
    QFont font; // No point size is set, so that widgets with this font inherit the zoom level.
    font.setFamilies(
        {"JetBrains Mono", "DejaVu Sans Mono", QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
    font.setStyleHint(QFont::Monospace);
    font.setStyleStrategy(QFont::PreferNoShaping); // Disables ligatures, so that ~= is displayed as two characters.
    return font;
}

QFont scaleFont(QFont font, double factor)
{
    font.setPointSizeF(font.pointSizeF() * factor);
    return font;
}

} // namespace lockscope
