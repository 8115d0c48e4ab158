#include "ui/common/Screen.h"

#include "ui/common/Widgets.h"

namespace lockscope {

Screen::Screen(const QString& title, QWidget* parent)
    : QWidget(parent)
    , m_menu(new QMenu(title, this))
{
    setAccessibleName(stripMnemonic(title));
}

void Screen::setStatus(const QString& status)
{
    if (std::exchange(m_status, status) != status)
        emit statusChanged();
}

} // namespace lockscope
