#include "ui/WindowManager.h"

#include "ui/connections/ConnectionControls.h"

#include <QEventLoopLocker>

namespace lockscope {

WindowManager::WindowManager()
{
    connect(&m_preferences, &Preferences::languageChanged, this, &WindowManager::retranslateWindows,
            Qt::QueuedConnection);
}

WindowManager::Entry& WindowManager::addWindow()
{
    createWindow(m_entries.emplace_back());
    return m_entries.back();
}

void WindowManager::createWindow(Entry& entry)
{
    entry.window = std::make_unique<MainWindow>(entry.session, &m_preferences);
    const MainWindow* window = entry.window.get();
    connect(window, &MainWindow::newWindowRequested, this,
            [this, window](const std::optional<Profile>& profile) { openAdjacentWindow(*window, profile); });
    connect(
        window, &MainWindow::closed, this,
        [this, &entry] { m_entries.remove_if([&entry](const Entry& candidate) { return &candidate == &entry; }); },
        Qt::QueuedConnection);
}

void WindowManager::openAdjacentWindow(const MainWindow& sourceWindow, const std::optional<Profile>& profile)
{
    MainWindow& window = *addWindow().window;
    window.move(sourceWindow.pos() + QPoint(40, 40));
    window.show();
    profile ? window.connectionControls().open(*profile) : window.connectionControls().promptForConnection();
}

/// Recreates each window, because strings are translated only when widgets are constructed.
void WindowManager::retranslateWindows()
{
    const QEventLoopLocker eventLoopLocker;
    for (Entry& entry : m_entries) {
        const MainWindow::NavigationState navigationState = entry.window->getNavigationState();
        entry.window->disconnect(this);
        entry.window->close();
        entry.window.reset(); // Destroy the old window first, so that it saves the state that the new one loads.
        createWindow(entry);
        entry.window->show();
        entry.window->restoreNavigationState(navigationState);
    }
}

} // namespace lockscope
