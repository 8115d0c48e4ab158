#pragma once

#include "ui/trace/StartTraceDialog.h"

#include <QPointer>
#include <QTimer>

namespace lockscope {

class Banner;

namespace trace {
class TraceSession;
}

/// Identifies a lock's holder: first by inference from CLIENT LIST, then with a trace that runs until the holder is
/// known. Closing the dialog stops a trace that it started.
class HolderLookupDialog : public StartTraceDialog {
    Q_OBJECT

public:
    HolderLookupDialog(Session& session, const Lock& lock, QWidget* parent);

    void done(int result) override;

signals:
    void traceRequested();

protected:
    void start() override;

private:
    void startLookup(bool skipsLoadCheck);
    void refresh();

    LockId m_lockId;
    Banner* m_resultBanner;
    Banner* m_findingBanner;
    QLabel* m_clientSummaryLabel;
    QPushButton* m_overrideButton;
    QPushButton* m_showTraceButton;
    QPointer<const trace::TraceSession> m_traceSession; ///< The trace session that the dialog shows.
    bool m_hasStartedTrace = false;                     ///< Whether this dialog started `m_traceSession`.
    QTimer m_refreshTimer;
};

} // namespace lockscope
