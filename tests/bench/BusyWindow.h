#pragma once

#include "core/session/Session.h"
#include "tests/bench/Measurement.h"
#include "ui/MainWindow.h"

namespace lockscope::test {

/// The real main window with 100,000 locks, 1,000 changes per second, and simulated sorting, filtering and scrolling.
class BusyWindow : public QObject {
public:
    BusyWindow();

    /// Returns the longest event loop stall since the previous call or, on the first call, since the window opened.
    double takeMaxStallMs() { return std::exchange(m_maxStallMs, 0); }
    qint64 observedChangeCount() const { return m_observedChangeCount; }

private:
    void sendChanges();
    void simulateUserInput();

    PopulatedServer m_server{100'000, 100'000};
    Connection m_writer{m_server.endpoint(), {.access = Access::ReadWrite}};
    Session m_session;
    MainWindow m_window{m_session};
    QTimer m_heartbeatTimer;
    QTimer m_changeTimer;
    QTimer m_inputTimer;
    Clock::time_point m_lastHeartbeat;
    Instant m_startTime;
    double m_maxStallMs = 0;
    qint64 m_sentChangeCount = 0;
    qint64 m_observedChangeCount = 0;
    int m_inputTickCount = 0;
};

} // namespace lockscope::test
