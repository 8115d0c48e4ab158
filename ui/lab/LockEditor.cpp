#include "ui/lab/LockEditor.h"

#include "core/base/Tr.h"
#include "ui/common/Theme.h"

namespace lockscope {
namespace {

enum LockMarker { RunningLine, FailingLine };

} // namespace

LockEditor::LockEditor()
{
    setObjectName("lockEditor");
    setAccessibleName(Tr::tr("The lock's code"));
    setTabWidth(2);
    setWrapMode(WrapWhitespace);
    setMarginWidth(1, 0);
    markerDefine(Background, RunningLine);
    markerDefine(Background, FailingLine);
    LockEditor::applyAppearance();
}

void LockEditor::highlightLine(int line, bool hasFailed)
{
    markerDeleteAll();
    if (line == 0)
        return;
    markerAdd(line - 1, hasFailed ? FailingLine : RunningLine);
    if (!hasFocus()) // Do not scroll while the user is typing.
        SendScintilla(SCI_ENSUREVISIBLEENFORCEPOLICY, line - 1);
}

int LockEditor::getHighlightedLine() const
{
    return markerFindNext(0, 1 << RunningLine | 1 << FailingLine) + 1;
}

void LockEditor::applyAppearance()
{
    LuaEditor::applyAppearance();
    setMarkerBackgroundColor(getTheme().accentBackground, RunningLine);
    setMarkerBackgroundColor(getTheme().dangerBackground, FailingLine);
}

} // namespace lockscope
