#pragma once

#include "core/locks/inspect/LockFilter.h"
#include "ui/common/Screen.h"

#include <QTimer>

class QComboBox;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace lockscope {

class Banner;
class EmptyState;
class GroupTable;
class Inspector;
class LockActions;
class LockDetail;
class LockTable;
class RecordActions;
class Session;
class Sidebar;

/// Shows the live locks of the session's deployment, or the locks of a recording.
class LocksScreen : public Screen {
    Q_OBJECT

public:
    explicit LocksScreen(Session& session, QWidget* parent = nullptr);

private:
    QLayout* createToolbar();
    void createLayout();
    void createMenus();
    void focusFirstRow();
    void selectFirstSandboxFinding();
    void showNodeMenu(const QPoint& position);

    void onSourceChanged();
    void applyFilter();
    void selectGroup(const std::optional<LockFilter::GroupSelection>& group, const QString& label);
    void refresh();
    void updateCurrentPage();
    void updateWarnings();

    Session& m_session;
    LockTable* m_table;
    LockActions* m_actions;
    RecordActions* m_recordActions;
    Sidebar* m_sidebar;
    QLineEdit* m_filterEdit;
    QPushButton* m_groupFilterButton;
    QComboBox* m_groupingComboBox;
    Banner* m_warningBanner;
    QStackedWidget* m_pageStack;
    GroupTable* m_groupTable;
    EmptyState* m_emptyState;
    LockDetail* m_detailPane;
    std::optional<LockFilter::GroupSelection> m_selectedGroup;
    QTimer m_refreshTimer;
    bool m_isInitialSelectionDone = false;
};

} // namespace lockscope
