#pragma once

#include <QFrame>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace lockscope {

class LuaEditor;

/// A plain-text find and replace bar. Hidden until open() is called.
class FindBar : public QFrame {
    Q_OBJECT

public:
    explicit FindBar(LuaEditor& editor, QWidget* parent = nullptr);

    void open();
    void findNext();
    void findPrevious();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Sets Scintilla's target to the first match from position `from` toward `to`. Returns whether there is a match.
    bool findInRange(long from, long to);
    void selectMatch(long from, bool isForward);
    void replaceTarget();
    void replace();
    void replaceAll();

    LuaEditor& m_editor;
    QLineEdit* m_searchEdit;
    QLineEdit* m_replacementEdit;
    QCheckBox* m_matchCaseCheckBox;
    QLabel* m_statusLabel;
};

} // namespace lockscope
