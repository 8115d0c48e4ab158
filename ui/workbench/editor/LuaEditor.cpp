#include "ui/workbench/editor/LuaEditor.h"

#include "core/script/semantic/Completion.h"
#include "ui/workbench/WorkbenchColors.h"

#include <QInputMethodEvent>
#include <QScopedValueRollback>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexerlua.h>

namespace lockscope {

LuaEditor::LuaEditor(QWidget* parent)
    : QsciScintilla(parent)
{
    setUtf8(true);
    setEolMode(EolUnix);
    setLexer(new QsciLexerLua(this));
    setFrameShape(QFrame::NoFrame);
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setTabWidth(4);
    setBackspaceUnindents(true);
    setBraceMatching(StrictBraceMatch);
    setWrapMode(WrapWord);
    setWrapIndentMode(WrapIndentIndented);
    setExtraAscent(3);
    setExtraDescent(2);
    setMarginLineNumbers(0, true);
    SendScintilla(SCI_SETMARGINLEFT, 0UL, 8L);
    SendScintilla(SCI_AUTOCSETSEPARATOR, ' ');
    SendScintilla(SCI_AUTOCSETORDER, SC_ORDER_CUSTOM);

    // Unbind the shortcuts that the menus use.
    for (const Qt::Key key : {Qt::Key_T, Qt::Key_L, Qt::Key_D, Qt::Key_Slash, Qt::Key_Plus, Qt::Key_Minus}) {
        for (const QKeyCombination shortcut : {Qt::CTRL | key, Qt::CTRL | Qt::SHIFT | key}) {
            if (QsciCommand* command = standardCommands()->boundTo(shortcut.toCombined()))
                command->setKey(0);
        }
    }

    connect(this, &QsciScintilla::textChanged, this, &LuaEditor::onTextChanged);
    connect(this, &QsciScintilla::linesChanged, this, &LuaEditor::updateLineNumberMargin);
    connect(this, &QsciScintillaBase::SCN_ZOOM, this, &LuaEditor::updateLineNumberMargin);
    connect(this, &QsciScintillaBase::SCN_CHARADDED, this, &LuaEditor::onCharacterTyped);
}

QByteArray LuaEditor::getByteRange(long begin, long end) const
{
    return bytes(int(begin), int(end)).left(end - begin); // Drops the NUL terminator that bytes() appends.
}

QByteArray LuaEditor::getScript() const
{
    return getByteRange(0, length());
}

void LuaEditor::setScript(const QByteArray& newScript)
{
    const QByteArray currentScript = this->getScript();
    if (currentScript == newScript)
        return;
    const qsizetype prefixLength = std::ranges::mismatch(currentScript, newScript).in1 - currentScript.begin();
    const qsizetype suffixLength = std::mismatch(currentScript.rbegin(), currentScript.rend() - prefixLength,
                                                 newScript.rbegin(), newScript.rend() - prefixLength)
                                       .first
                                   - currentScript.rbegin();

    const QScopedValueRollback settingGuard(m_isSettingScript, true);
    const bool wasReadOnly = isReadOnly();
    setReadOnly(false);
    SendScintilla(SCI_SETTARGETRANGE, prefixLength, currentScript.size() - suffixLength);
    SendScintilla(SCI_REPLACETARGET, uintptr_t(newScript.size() - prefixLength - suffixLength),
                  newScript.constData() + prefixLength);
    setReadOnly(wasReadOnly);
    setEolMode(newScript.contains("\r\n") ? EolWindows : EolUnix);
}

int LuaEditor::getCurrentLine() const
{
    return int(SendScintilla(SCI_LINEFROMPOSITION, SendScintilla(SCI_GETCURRENTPOS))) + 1;
}

void LuaEditor::goToLine(int line)
{
    SendScintilla(SCI_GOTOLINE, line - 1);
}

void LuaEditor::toggleComment()
{
    const long end = std::max(SendScintilla(SCI_GETSELECTIONSTART), SendScintilla(SCI_GETSELECTIONEND) - 1);
    const long lastRow = SendScintilla(SCI_LINEFROMPOSITION, end);
    QList<int> rows;
    for (long row = SendScintilla(SCI_LINEFROMPOSITION, SendScintilla(SCI_GETSELECTIONSTART)); row <= lastRow; ++row) {
        if (!text(int(row)).trimmed().isEmpty())
            rows.append(int(row));
    }
    const bool isCommentedOut =
        std::ranges::all_of(rows, [this](int row) { return text(row).trimmed().startsWith(u"--"); });

    beginUndoAction();
    for (const int row : std::as_const(rows)) {
        const long start = SendScintilla(SCI_GETLINEINDENTPOSITION, row);
        if (isCommentedOut)
            SendScintilla(SCI_DELETERANGE, start, text(row).trimmed().startsWith(u"-- ") ? 3L : 2L);
        else
            SendScintilla(SCI_INSERTTEXT, uintptr_t(start), "-- ");
    }
    endUndoAction();
}

void LuaEditor::showCompletions()
{
    const lua::Completions completions = lua::findCompletions(getScriptBeforeCursor());
    if (!completions.candidates.isEmpty())
        SendScintilla(SCI_AUTOCSHOW, uintptr_t(completions.typedLength), completions.candidates.join(' ').constData());
}

QByteArray LuaEditor::getScriptBeforeCursor() const
{
    return getByteRange(0, SendScintilla(SCI_GETCURRENTPOS));
}

bool LuaEditor::isInCommentOrString()
{
    const long cursor = SendScintilla(SCI_GETCURRENTPOS);
    recolor(int(SendScintilla(SCI_POSITIONFROMLINE, getCurrentLine() - 1)), int(cursor));
    return QList<long>{QsciLexerLua::Comment,   QsciLexerLua::LineComment,   QsciLexerLua::String,
                       QsciLexerLua::Character, QsciLexerLua::LiteralString, QsciLexerLua::UnclosedString}
        .contains(SendScintilla(SCI_GETSTYLEAT, cursor - 1));
}

void LuaEditor::onTextChanged()
{
    if (!m_isSettingScript)
        emit edited();
}

void LuaEditor::onCharacterTyped(int character)
{
    const QByteArray textBeforeCursor = getScriptBeforeCursor();
    const lua::Completions completions = lua::findCompletions(textBeforeCursor);
    if (completions.typedLength > 0
        && (isListActive() || completions.isCommand || (completions.isMember && !isInCommentOrString())))
        return showCompletions();
    if (character > 127 || !QByteArrayView("(,)'\"").contains(char(character)))
        return;
    SendScintilla(SCI_CALLTIPCANCEL);
    if (const QByteArray callTip = lua::getCallTip(textBeforeCursor).toUtf8(); !callTip.isEmpty())
        SendScintilla(SCI_CALLTIPSHOW, uintptr_t(SendScintilla(SCI_GETCURRENTPOS)), callTip.constData());
}

void LuaEditor::updateLineNumberMargin()
{
    setMarginWidth(0, QString::number(std::max(lines(), 10)) + u'0');
}

void LuaEditor::defineStyle(int style, const QColor& color, const QColor& background)
{
    const QFont font = lexer()->font(QsciLexerLua::Default);
    SendScintilla(SCI_STYLESETFONT, uintptr_t(style), font.family().toUtf8().constData());
    SendScintilla(SCI_STYLESETSIZEFRACTIONAL, style, long(font.pointSizeF() * int(SC_FONT_SIZE_MULTIPLIER)));
    SendScintilla(SCI_STYLESETFORE, style, color);
    SendScintilla(SCI_STYLESETBACK, style, background);
}

void LuaEditor::applyAppearance()
{
    const Theme& colors = getTheme();
    QFont font = scaleFont(getMonospaceFont(), 1.1);
    // Scintilla accepts only one font family and cannot disable ligatures. Skip the first family, whose ligatures would
    // obscure == and ~=.
    font.setFamilies(font.families().mid(1));
    font.setFamilies({QFontInfo(font).family()});

    QsciLexer* luaLexer = lexer();
    luaLexer->setDefaultPaper(colors.surface);
    luaLexer->setDefaultColor(colors.text);
    luaLexer->setDefaultFont(font);
    luaLexer->setPaper(colors.surface);
    luaLexer->setColor(colors.text);
    luaLexer->setFont(font);
    luaLexer->setEolFill(false);
    luaLexer->setColor(colors.keyword, QsciLexerLua::Keyword);
    for (const int style : {QsciLexerLua::Comment, QsciLexerLua::LineComment, QsciLexerLua::Preprocessor})
        luaLexer->setColor(colors.muted, style);
    for (const int style :
         {QsciLexerLua::String, QsciLexerLua::Character, QsciLexerLua::LiteralString, QsciLexerLua::UnclosedString})
        luaLexer->setColor(colors.good, style);

    defineStyle(STYLE_DEFAULT, colors.text, colors.surface);
    defineStyle(STYLE_LINENUMBER, colors.muted, colors.panel);
    defineStyle(STYLE_BRACELIGHT, colors.text, colors.border);
    defineStyle(STYLE_BRACEBAD, colors.danger, colors.surface);
    setCaretForegroundColor(colors.text);
    setSelectionBackgroundColor(colors.accentBackground);
    resetSelectionForegroundColor();
    setCallTipsBackgroundColor(colors.panel);
    setCallTipsForegroundColor(colors.text);
    updateLineNumberMargin();
}

void LuaEditor::changeEvent(QEvent* event)
{
    QsciScintilla::changeEvent(event);
    if (isAppearanceChange(event) && lexer())
        applyAppearance();
}

/// Escape moves the focus out of the editor, because Tab indents.
void LuaEditor::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && !isListActive() && !isCallTipActive())
        QWidget::focusNextPrevChild(true); // NOLINT(bugprone-parent-virtual-call): Scintilla's keeps the focus.
    else
        QsciScintilla::keyPressEvent(event);
}

/// Splits an event that has both a commit and a preedit string, because QScintilla drops its preedit. Hangul input
/// sends such an event at each new syllable.
void LuaEditor::inputMethodEvent(QInputMethodEvent* event)
{
    if (event->commitString().isEmpty() || event->preeditString().isEmpty())
        return QsciScintilla::inputMethodEvent(event);
    QInputMethodEvent commitEvent;
    commitEvent.setCommitString(event->commitString(), event->replacementStart(), event->replacementLength());
    QsciScintilla::inputMethodEvent(&commitEvent);
    QInputMethodEvent preeditEvent(event->preeditString(), event->attributes());
    QsciScintilla::inputMethodEvent(&preeditEvent);
}

} // namespace lockscope
