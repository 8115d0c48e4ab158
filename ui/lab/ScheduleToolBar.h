#pragma once

#include "core/lab/Lab.h"

#include <QFrame>

class QMenu;

namespace lockscope {

/// Buttons for building a schedule manually: step a client, apply another enabled action, or undo.
class ScheduleToolBar : public QFrame {
    Q_OBJECT

public:
    /// actions() returns the entries for the screen's menu.
    explicit ScheduleToolBar(lab::Lab& lab);

private:
    void updateFromLab();
    void populateOtherActionsMenu();

    lab::Lab& m_lab;
    QList<QWidget*> m_stepButtons;
    QList<QAction*> m_stepActions;
    QAction* m_backAction;
    QAction* m_clearAction;
    QMenu* m_otherActionsMenu;
};

} // namespace lockscope
