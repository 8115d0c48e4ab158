#pragma once

class QMainWindow;
class QMenu;

namespace lockscope {

/// Creates the menu with the manual, the current shortcuts of the menus of `window`, and About.
QMenu* createHelpMenu(QMainWindow* window);

} // namespace lockscope
