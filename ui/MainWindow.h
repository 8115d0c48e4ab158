#pragma once

#include "core/deployment/Profile.h"

#include <QMainWindow>
#include <QTimer>

class QLabel;
class QStackedWidget;
class QTabBar;

namespace lockscope {

class ConnectionControls;
class Preferences;
class Screen;
class Session;
class TraceScreen;
class WorkbenchScreen;

/// The top-level window: a top bar, menus and a status bar around the current screen.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `session` must outlive the window.
    explicit MainWindow(Session& session, Preferences* preferences = nullptr);

    ConnectionControls& connectionControls() const { return *m_connectionControls; }
    void reopenLastConnection();
    /// Opens `path` as a recording, a Lua script, a script directory or `redis-cli monitor` output.
    void openFile(const QString& path);
    void showScreen(Screen* screen);

    /// The current screen and lesson, which are restored when the window is recreated.
    struct NavigationState {
        int screenIndex = 0;
        QString lessonId;
    };
    NavigationState getNavigationState() const;
    void restoreNavigationState(const NavigationState& state);

signals:
    /// If `profile` is nullopt, the new window prompts for a connection.
    void newWindowRequested(const std::optional<lockscope::Profile>& profile);
    void closed();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* createTopBar(Session& session);
    void addScreen(Screen* screen, QMenu* viewMenu);
    void onCurrentScreenChanged();
    void updateTitle();
    void updateStatus();
    Screen* getCurrentScreen() const;

    Session& m_session;
    ConnectionControls* m_connectionControls;
    QTabBar* m_tabBar;
    QStackedWidget* m_screenStack;
    QLabel* m_statusLabel;
    WorkbenchScreen* m_workbenchScreen;
    TraceScreen* m_traceScreen;
    QTimer m_titleTimer;
};

} // namespace lockscope
