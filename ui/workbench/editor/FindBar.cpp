#include "ui/workbench/editor/FindBar.h"

#include "core/base/Tr.h"
#include "ui/common/Widgets.h"
#include "ui/workbench/editor/LuaEditor.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace lockscope {

using Sci = QsciScintillaBase;

FindBar::FindBar(LuaEditor& editor, QWidget* parent)
    : QFrame(parent)
    , m_editor(editor)
    , m_searchEdit(new QLineEdit)
    , m_replacementEdit(new QLineEdit)
    , m_matchCaseCheckBox(new QCheckBox(Tr::tr("Match case")))
    , m_statusLabel(createPlainLabel({}, "muted"))
{
    setObjectName("findBar");
    setRole(this, "bar");
    auto* grid = new QGridLayout(this);
    const auto addField = [grid](int row, QLineEdit* field, const char* name, const QString& description) {
        field->setObjectName(name);
        field->setPlaceholderText(description);
        field->setAccessibleName(description);
        grid->addWidget(field, row, 0);
    };
    const auto addButton = [this, grid](int row, int column, const char* name, const QString& text,
                                        void (FindBar::*handler)()) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, handler);
        grid->addWidget(button, row, column);
    };
    addField(0, m_searchEdit, "findText", Tr::tr("Find"));
    addField(1, m_replacementEdit, "replacementText", Tr::tr("Replace with"));
    addButton(0, 1, "findNextButton", Tr::tr("Next"), &FindBar::findNext);
    addButton(0, 2, "findPreviousButton", Tr::tr("Previous"), &FindBar::findPrevious);
    addButton(1, 1, "replaceButton", Tr::tr("Replace"), &FindBar::replace);
    addButton(1, 2, "replaceAllButton", Tr::tr("Replace all"), &FindBar::replaceAll);
    grid->addWidget(m_matchCaseCheckBox, 0, 3);
    grid->addWidget(m_statusLabel, 1, 3);
    grid->setColumnStretch(0, 1);

    connect(m_searchEdit, &QLineEdit::textEdited, this,
            [this] { selectMatch(m_editor.SendScintilla(Sci::SCI_GETSELECTIONSTART), true); });
    connect(m_searchEdit, &QLineEdit::returnPressed, this, &FindBar::findNext);
    connect(m_replacementEdit, &QLineEdit::returnPressed, this, &FindBar::replace);
    hide();
}

void FindBar::open()
{
    if (m_editor.hasSelectedText() && !m_editor.selectedText().contains(u'\n'))
        m_searchEdit->setText(m_editor.selectedText());
    show();
    m_searchEdit->selectAll();
    m_searchEdit->setFocus();
}

void FindBar::findNext()
{
    selectMatch(m_editor.SendScintilla(Sci::SCI_GETSELECTIONEND), true);
}

void FindBar::findPrevious()
{
    selectMatch(m_editor.SendScintilla(Sci::SCI_GETSELECTIONSTART), false);
}

void FindBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape)
        return QFrame::keyPressEvent(event);
    m_editor.setFocus();
    hide();
}

bool FindBar::findInRange(long from, long to)
{
    const QByteArray text = m_searchEdit->text().toUtf8();
    m_editor.SendScintilla(Sci::SCI_SETSEARCHFLAGS, m_matchCaseCheckBox->isChecked() ? int(Sci::SCFIND_MATCHCASE) : 0);
    m_editor.SendScintilla(Sci::SCI_SETTARGETRANGE, from, to);
    return !text.isEmpty()
           && m_editor.SendScintilla(Sci::SCI_SEARCHINTARGET, uintptr_t(text.size()), text.constData()) >= 0;
}

void FindBar::selectMatch(long from, bool isForward)
{
    const long end = isForward ? m_editor.length() : 0;
    const bool isFound = findInRange(from, end) || findInRange(m_editor.length() - end, end);
    if (isFound)
        m_editor.SendScintilla(Sci::SCI_SETSEL, m_editor.SendScintilla(Sci::SCI_GETTARGETSTART),
                               m_editor.SendScintilla(Sci::SCI_GETTARGETEND));
    m_statusLabel->setText(isFound || m_searchEdit->text().isEmpty() ? QString() : Tr::tr("Not found"));
}

void FindBar::replaceTarget()
{
    const QByteArray text = m_replacementEdit->text().toUtf8();
    m_editor.SendScintilla(Sci::SCI_REPLACETARGET, uintptr_t(text.size()), text.constData());
}

void FindBar::replace()
{
    if (!findInRange(m_editor.SendScintilla(Sci::SCI_GETSELECTIONSTART),
                     m_editor.SendScintilla(Sci::SCI_GETSELECTIONEND)))
        return findNext();
    replaceTarget();
    selectMatch(m_editor.SendScintilla(Sci::SCI_GETTARGETEND), true);
}

void FindBar::replaceAll()
{
    int replacementCount = 0;
    {
        const QSignalBlocker signalBlocker(m_editor);
        m_editor.beginUndoAction();
        for (long from = 0; !m_editor.isReadOnly() && findInRange(from, m_editor.length()); ++replacementCount) {
            replaceTarget();
            from = m_editor.SendScintilla(Sci::SCI_GETTARGETEND);
        }
        m_editor.endUndoAction();
    }
    emit m_editor.edited();
    m_statusLabel->setText(Tr::tr("%1 replaced").arg(replacementCount));
}

} // namespace lockscope
