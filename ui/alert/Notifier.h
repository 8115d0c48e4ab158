#pragma once

#include "core/locks/alert/Alert.h"

#include <QTimer>

class QWidget;

namespace lockscope {

/// Sends urgent alerts as desktop notifications while no window is active; each notification replaces the previous one.
/// An alert for a pinned lock always goes to both the status bar and the desktop.
class Notifier : public QObject {
    Q_OBJECT

public:
    explicit Notifier(QWidget* window);

    void reportAlerts(const QList<Alert>& alerts);

private:
    void sendNotification();

    QWidget* m_window;
    QList<Alert> m_pendingAlerts;
    uint m_lastNotificationId = 0;
    QTimer m_throttleTimer;
};

} // namespace lockscope
