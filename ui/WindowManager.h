#pragma once

#include "core/session/Session.h"
#include "ui/MainWindow.h"
#include "ui/common/Preferences.h"

#include <list>

namespace lockscope {

/// Owns the main windows. Each window has its own session, which is destroyed with the window.
class WindowManager : public QObject {
    Q_OBJECT

public:
    struct Entry {
        Session session;
        std::unique_ptr<MainWindow> window;
    };

    WindowManager();

    /// Creates a hidden window whose session has no connection.
    Entry& addWindow();
    const std::list<Entry>& entries() const { return m_entries; }

private:
    void createWindow(Entry& entry);
    void openAdjacentWindow(const MainWindow& sourceWindow, const std::optional<Profile>& profile);
    void retranslateWindows();

    Preferences m_preferences;
    std::list<Entry> m_entries;
};

} // namespace lockscope
