#pragma once

#include "ui/workbench/arguments/ArgumentModel.h"

#include <QFrame>

class QTreeView;

namespace lockscope {

/// The pane that edits KEYS or ARGV.
class ArgumentPane : public QFrame {
    Q_OBJECT

public:
    ArgumentPane(ScriptDocument& document, ArgumentTable table, QWidget* parent = nullptr);

    /// Commits the text of the open value editor.
    void commitInput();

private:
    /// Returns -1 if the current row has no value.
    int getCurrentBoundRow() const;
    void addValue();
    void removeValue();
    void moveValue(int offset);
    void openMultilineEditor();

    ArgumentModel m_model;
    QTreeView* m_view;
};

} // namespace lockscope
