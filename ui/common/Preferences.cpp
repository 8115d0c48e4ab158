#include "ui/common/Preferences.h"

#include "core/base/Language.h"
#include "core/base/Settings.h"
#include "core/base/Tr.h"
#include "ui/common/LayoutPersistence.h"
#include "ui/common/Theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenu>

#include <cmath>

namespace lockscope {
namespace {

constexpr auto appearanceKey = "view/appearance";
constexpr auto languageKey = "view/language";
constexpr auto zoomKey = "view/zoom";

void applyLanguage()
{
    const QString languageCode = getSetting(languageKey);
    setLanguage(QLocale(languageCode.isEmpty() ? QLocale::system().uiLanguages().value(0) : languageCode));
}

/// Each element of `choices` is a pair of a setting value and its menu title.
void addChoices(QMenu* menu, const char* key, const QList<std::pair<QString, QString>>& choices,
                const std::function<void()>& applySetting)
{
    auto* group = new QActionGroup(menu);
    for (const auto& [value, title] : choices) {
        QAction* action = menu->addAction(title, menu, [menu, key, settingValue = value, applySetting] {
            saveWindowSetting(menu, key, settingValue.toUtf8());
            applySetting();
        });
        action->setObjectName(key + (u'/' + value));
        action->setCheckable(true);
        action->setChecked(getSetting(key) == value.toUtf8());
        group->addAction(action);
    }
}

} // namespace

Preferences::Preferences(QObject* parent)
    : QObject(parent)
    , m_basePointSize(QApplication::font().pointSizeF())
{
    applyLanguage();
    applyAppearance();
    connect(&m_desktopScheme, &DesktopScheme::changed, this, &Preferences::applyAppearance);
}

void Preferences::addActionsTo(QMenu* menu)
{
    menu->addAction(Tr::tr("Larger text"), this, [this, menu] { zoomBy(+1, menu); })
        ->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
    menu->addAction(Tr::tr("Smaller text"), QKeySequence::ZoomOut, this, [this, menu] { zoomBy(-1, menu); });
    menu->addAction(Tr::tr("Normal text"), Qt::CTRL | Qt::Key_0, this,
                    [this, menu] { zoomBy(-getSetting(zoomKey).toInt(), menu); });
    menu->addSeparator();
    addChoices(menu->addMenu(Tr::tr("&Appearance")), appearanceKey,
               {{"", Tr::tr("System default")}, {"light", Tr::tr("Light")}, {"dark", Tr::tr("Dark")}},
               [this] { applyAppearance(); });
    // Each language name is untranslated, so that it is recognizable in any UI language.
    addChoices(menu->addMenu("&Language · 언어"), languageKey,
               {{"", Tr::tr("System default")}, {"en", "English"}, {"ko", "한국어"}}, [this] {
                   applyLanguage();
                   emit languageChanged();
               });
}

void Preferences::applyAppearance() const
{
    QFont font = QApplication::font();
    font.setPointSizeF(m_basePointSize * std::pow(1.125, getSetting(zoomKey).toInt()));
    QApplication::setFont(font);

    const QString appearance = getSetting(appearanceKey);
    applyTheme((appearance.isEmpty() ? m_desktopScheme.isDark() : appearance == "dark") ? Appearance::Dark
                                                                                        : Appearance::Light);
}

void Preferences::zoomBy(int steps, const QMenu* menu)
{
    saveWindowSetting(menu, zoomKey, QByteArray::number(std::clamp(getSetting(zoomKey).toInt() + steps, -2, 8)));
    applyAppearance();
}

} // namespace lockscope
