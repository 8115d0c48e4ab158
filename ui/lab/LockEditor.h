#pragma once

#include "ui/workbench/editor/LuaEditor.h"

namespace lockscope {

/// An editor for a lock's code that can highlight one line.
class LockEditor : public LuaEditor {
    Q_OBJECT

public:
    LockEditor();

    /// A `line` of 0 clears the highlight.
    void highlightLine(int line, bool hasFailed);
    int getHighlightedLine() const;

protected:
    void applyAppearance() override;
};

} // namespace lockscope
