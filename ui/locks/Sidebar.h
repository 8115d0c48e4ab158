#pragma once

#include "core/locks/inspect/LockFilter.h"

#include <QFrame>

class QLabel;
class QProgressBar;
class QPushButton;

namespace lockscope {

class ReadOnlyTable;
class LockSource;
class LockActions;
class NodeList;

/// The panel next to the lock table. It shows the nodes, the scope filter, and the search progress and coverage.
class Sidebar : public QFrame {
    Q_OBJECT

public:
    explicit Sidebar(const LockActions& actions, QWidget* parent = nullptr);

    NodeList* nodeList() const { return m_nodeList; }
    LockFilter::Scope getScope() const;
    void setScope(LockFilter::Scope newScope);

    /// `source` may be null.
    void refresh(const LockSource* source);

signals:
    void scopeChanged();

private:
    void updateSearchSection(const LockSource* source);

    NodeList* m_nodeList;
    ReadOnlyTable* m_scopeTable;
    QLabel* m_coverageLabel;
    QProgressBar* m_progressBar;
    QPushButton* m_cancelButton;
    QPushButton* m_deepSearchButton;
    QPushButton* m_allDatabasesButton;
    QPushButton* m_warningsButton;
    QStringList m_coverageWarnings;
};

} // namespace lockscope
