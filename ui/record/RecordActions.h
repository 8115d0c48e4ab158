#pragma once

#include <QAction>

namespace lockscope {

class Session;

/// Actions that record the connection, set the retention limits and open a recording.
class RecordActions : public QObject {
    Q_OBJECT

public:
    RecordActions(Session& session, QWidget* screen);

    QAction* const recordAction;
    QAction* const editLimitsAction;
    QAction* const openAction;

private:
    void updateActions();
    void promptForLimits();

    Session& m_session;
    QWidget* m_screen;
};

QString getRecordingFileFilter();

/// Opens the recording at `path` on the Locks screen, or shows an error dialog.
void openRecording(Session& session, const QString& path, QWidget* parent);

} // namespace lockscope
