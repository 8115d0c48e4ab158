#pragma once

#include "core/locks/trace/TraceResult.h"
#include "ui/common/Screen.h"

#include <QTimer>

class QLineEdit;
class QProgressBar;
class QPushButton;
class QStackedWidget;
class QTabWidget;

namespace lockscope {

class Banner;
class FindingsPage;
class GraphPage;
class Session;

/// Shows the session's trace, from a live server or a capture file.
class TraceScreen : public Screen {
    Q_OBJECT

public:
    explicit TraceScreen(Session& session, QWidget* parent = nullptr);

    void openCapture(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void createLayout();
    QWidget* createWelcomePage() const;
    void refresh();
    void updateWarnings();
    void proposeDeadlockRelease(const QList<trace::HeldLock>& deadlockVictims);
    void exportTrace();

    Session& m_session;
    QAction* m_startAction;
    QAction* m_stopAction;
    QAction* m_openAction;
    QAction* m_exportAction;
    QLineEdit* m_filterEdit;
    QProgressBar* m_progressBar;
    Banner* m_warningBanner;
    QPushButton* m_overrideButton;
    QStackedWidget* m_pageStack;
    QTabWidget* m_tabWidget;
    FindingsPage* m_findingsPage;
    GraphPage* m_graphPage;
    QTimer m_refreshTimer;
};

} // namespace lockscope
