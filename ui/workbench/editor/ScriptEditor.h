#pragma once

#include "ui/workbench/editor/LuaEditor.h"

#include <QTimer>

namespace lockscope {

class ScriptDocument;

/// Edits a ScriptDocument's script, and shows its bound values, findings and debugger markers.
class ScriptEditor : public LuaEditor {
    Q_OBJECT

public:
    explicit ScriptEditor(ScriptDocument& document, QWidget* parent = nullptr);

    /// Commits the input method's preedit text to the script.
    void commitInput();

    /// Returns the condition of each breakpoint, keyed by line. An empty condition is always true.
    QMap<int, QByteArray> getBreakpoints() const;
    void toggleBreakpoint(int line);
    void setBreakpoint(int line, const QByteArray& condition);
    /// Highlights the `lines` that no test executed.
    void setUncoveredLines(const QList<int>& lines);

    /// A `line` of 0 clears the marker. The failed line is also cleared at the next change.
    void setPausedLine(int line);
    void setFailedLine(int line);
    int getPausedLine() const;
    int getFailedLine() const;

    void paste() override;

signals:
    void breakpointsChanged();
    /// Emitted when the margin is clicked with Shift.
    void conditionRequested(int line);
    /// Emitted when a complete EVAL command is pasted. `text` is not inserted into the script.
    void commandPasted(const QByteArray& text);

protected:
    void applyAppearance() override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void removeBreakpoint(int line);
    void markLine(int line, int symbolMarker, int backgroundMarker);
    void updateDecorations();
    void showIndicators();
    void showAnnotations();

    ScriptDocument& m_document;
    /// Keyed by the handle of the breakpoint's marker, which moves with its line.
    QHash<int, QByteArray> m_conditions;
    /// Delays annotations until typing pauses, because incomplete tokens cause false findings.
    QTimer m_debounceTimer;
};

} // namespace lockscope
