#pragma once

#include "core/locks/inspect/Lock.h"

#include <QDialog>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QSpinBox;
class QVBoxLayout;

namespace lockscope {

class Session;

/// Describes the performance cost of a trace, and starts one after confirmation. Deletes itself when closed, and closes
/// when the deployment changes.
class StartTraceDialog : public QDialog {
    Q_OBJECT

public:
    StartTraceDialog(Session& session, QWidget* parent);

protected:
    /// The default implementation starts a trace and closes the dialog.
    virtual void start();
    void startTrace(bool skipsLoadCheck, const std::optional<LockId>& targetLock);

    Session& session() const { return m_session; }
    /// Adds `widget` above the cost description.
    void addHeaderWidget(QWidget* widget);
    void addButton(QPushButton* button);
    void setStopsOnClose(bool shouldStop);
    /// Shows or hides the cost description, the duration field and the start button.
    void setStartControlsVisible(bool isVisible);

private:
    /// Disables tracing, so that only a search without a trace can be started, and shows `reason` instead of the cost
    /// estimate.
    void forbidTrace(const QString& reason);

    Session& m_session;
    QVBoxLayout* m_headerLayout;
    QWidget* m_startControls;
    QSpinBox* m_durationSpinBox;
    QHBoxLayout* m_buttonLayout;
    QPushButton* m_closeButton;
    QPushButton* m_startButton;
    QLabel* m_cost;
    bool m_isForbidden = false;
};

} // namespace lockscope
