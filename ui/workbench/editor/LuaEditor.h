#pragma once

#include <Qsci/qsciscintilla.h>

namespace lockscope {

/// A themed QScintilla editor for Lua whose text is a byte array. Its line numbers are 1-based.
class LuaEditor : public QsciScintilla {
    Q_OBJECT

public:
    explicit LuaEditor(QWidget* parent = nullptr);

    QByteArray getScript() const;
    /// Replaces only the range that differs from `newScript`, as one undo step.
    void setScript(const QByteArray& newScript);

    int getCurrentLine() const;
    void goToLine(int line);
    void toggleComment();
    void showCompletions();

signals:
    /// Emitted when the text changes, except by setScript().
    void edited();

protected:
    virtual void applyAppearance();
    /// Sets the font and colors of a `style` that the lexer does not use.
    void defineStyle(int style, const QColor& color, const QColor& background);

    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override;

private:
    QByteArray getByteRange(long begin, long end) const;
    QByteArray getScriptBeforeCursor() const;
    bool isInCommentOrString();
    void onTextChanged();
    void onCharacterTyped(int character);
    void updateLineNumberMargin();

    bool m_isSettingScript = false;
};

} // namespace lockscope
