#pragma once

#include "core/script/run/RunReport.h"

#include <QWidget>

class QLabel;

namespace lockscope {

class ReadOnlyTable;

/// Shows a script's run on the private copy: its calls and output, and its keys before and after.
class ScriptTraceView : public QWidget {
    Q_OBJECT

public:
    explicit ScriptTraceView(QWidget* parent = nullptr);

    void showReport(const RunReport& report);
    /// Shows the calls made before the debugger paused.
    void showPausedState(const RunReport& report);

signals:
    void lineSelected(int line);

private:
    void showCalls(const RunReport& report);

    ReadOnlyTable* m_callTable;
    QLabel* m_changesTitleLabel;
    ReadOnlyTable* m_changeTable;
    QLabel* m_warningLabel;
    QWidget* m_warningsArea = nullptr;
};

} // namespace lockscope
