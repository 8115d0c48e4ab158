#pragma once

#include "core/lab/Lab.h"

#include <QSplitter>

class QLabel;
class QTabBar;

namespace lockscope {

class Banner;
class LockEditor;
class ScheduleToolBar;
class SequenceDiagram;

/// Shows a lock's code, its schedule and the model checker's result. Used by the Lab screen and by lessons.
class LabPane : public QSplitter {
    Q_OBJECT

public:
    LabPane();
    ~LabPane() override;

    lab::Lab& lab() { return m_lab; }
    LockEditor& editor() { return *m_editor; }
    /// Returns the actions for the owning screen's menu.
    QList<QAction*> getMenuActions() const;
    /// The action that starts a search, or stops the running one.
    QAction* searchAction() const { return m_searchAction; }
    QAction* puzzleAction() const { return m_puzzleAction; }

private:
    void toggleSearch();
    void updateFromLab();
    void updateViolationTabs();
    void updateStatus();
    void showPuzzleStatus();
    void updateCaption();

    lab::Lab m_lab;
    QAction* m_searchAction;
    QAction* m_puzzleAction;
    QAction* m_exportImageAction;
    LockEditor* m_editor;
    Banner* m_statusBanner;
    QTabBar* m_violationTabBar;
    SequenceDiagram* m_diagram;
    QLabel* m_captionLabel;
    ScheduleToolBar* m_scheduleToolBar;
};

} // namespace lockscope
