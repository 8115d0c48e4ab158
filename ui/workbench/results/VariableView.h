#pragma once

#include "core/script/run/RunReport.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTreeWidgetItem;

namespace lockscope {

class ReadOnlyTable;

/// Shows the watches and the call stack with each frame's locals, at the line where the debugger paused or the script
/// failed.
class VariableView : public QWidget {
    Q_OBJECT

public:
    explicit VariableView(QWidget* parent = nullptr);

    /// The watch expressions are retained across debugging sessions.
    const QByteArrayList& watches() const { return m_watches; }
    void showStack(const RunReport& report, bool isPaused);

signals:
    void watchesChanged();
    void lineSelected(int line);
    void closeRequested();

private:
    void addWatch();
    void removeCurrentWatch();
    void restoreExpansion(QTreeWidgetItem* row);

    QLabel* m_locationLabel;
    QLineEdit* m_watchEdit;
    QWidget* m_closeButton;
    ReadOnlyTable* m_variableTable;
    QByteArrayList m_watches;
    QSet<QString> m_expandedPaths; ///< The paths of the values that the user has expanded.
};

} // namespace lockscope
