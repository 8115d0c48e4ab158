#pragma once

#include "core/deployment/Thresholds.h"
#include "core/locks/inspect/LockRecord.h"

#include <QAction>

namespace lockscope {

class Session;

/// Actions that pin, acknowledge and mute the selected locks, and that open the alert log.
class AlertActions : public QObject {
    Q_OBJECT

public:
    AlertActions(Session& session, QWidget* screen);

    void setSelection(const QList<RecordPtr>& records);
    QList<QAction*> getSelectionActions() const
    {
        return {m_pinAction, m_acknowledgeAction, m_muteAction, m_unmuteAction};
    }

    QAction* const showLogAction;

signals:
    /// `filter` is the filter text that matches the lock.
    void lockRequested(const QString& filter);

private:
    using MuteEditFunction = QList<MuteRule> (*)(QList<MuteRule>, const LockRecord&, qint64);

    void setPinned(bool isPinned);
    void editMutes(MuteEditFunction editFunction);
    void promptForMute();

    Session& m_session;
    QWidget* m_screen;
    QAction* m_pinAction;
    QAction* m_acknowledgeAction;
    QAction* m_muteAction;
    QAction* m_unmuteAction;
    QList<RecordPtr> m_selectedRecords;
};

} // namespace lockscope
