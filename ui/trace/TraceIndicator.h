#pragma once

#include <QTimer>
#include <QWidget>

class QPushButton;

namespace lockscope {

class Session;

/// Shows the remaining time of a live trace and a Stop button on every screen. Hidden while no live trace runs.
class TraceIndicator : public QWidget {
    Q_OBJECT

public:
    explicit TraceIndicator(Session& session, QWidget* parent = nullptr);

signals:
    void traceRequested();

private:
    void refresh();

    Session& m_session;
    QPushButton* m_stateButton;
    QTimer m_countdownTimer;
};

/// Returns text such as "Tracing: 32 s left", or an empty string if no live trace runs.
QString formatTraceCountdown(Session& session);

} // namespace lockscope
