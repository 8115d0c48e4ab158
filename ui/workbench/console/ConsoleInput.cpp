#include "ui/workbench/console/ConsoleInput.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/model/ScriptDocument.h"
#include "core/script/semantic/CommandTable.h"
#include "ui/common/Theme.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QPainter>

namespace lockscope {

ConsoleInput::ConsoleInput(const ScriptDocument& document, QWidget* parent)
    : QLineEdit(parent)
    , m_document(document)
{
    setObjectName("consoleInput");
    setAccessibleName(Tr::tr("Console"));
    setHint({});
    setFont(getMonospaceFont());
    setMaxLength(std::numeric_limits<int>::max()); // Otherwise a long paste would be truncated and still sent.
    m_completer.setWidget(this);
    m_completer.setCaseSensitivity(Qt::CaseInsensitive);
    connect(this, &QLineEdit::textEdited, this, &ConsoleInput::showCompletions);
    connect(&m_completer, qOverload<const QString&>(&QCompleter::activated), this, &ConsoleInput::insertCompletion);
}

void ConsoleInput::addToHistory(const QString& line)
{
    constexpr qsizetype maxLines = 200;
    sharedHistory.removeAll(line);
    sharedHistory = QStringList{line} + sharedHistory.mid(0, maxLines - 1);
    m_historyOffset = 0;
}

void ConsoleInput::setHint(const QString& hint)
{
    m_hint = hint;
    setPlaceholderText(hint.isEmpty() ? Tr::tr("A plain command, such as HGETALL key") : QString());
    setAccessibleDescription(hint);
    update();
}

void ConsoleInput::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    const QRect hintRect = rect().adjusted(fontMetrics().horizontalAdvance(text().left(400) + "    "), 0, -8, 0);
    QPainter painter(this);
    painter.setPen(getTheme().muted);
    painter.drawText(hintRect, Qt::AlignRight | Qt::AlignVCenter,
                     fontMetrics().elidedText(m_hint, Qt::ElideRight, hintRect.width()));
}

bool ConsoleInput::event(QEvent* event)
{
    const bool isHandled = event->type() == QEvent::KeyPress && handleKey(static_cast<QKeyEvent*>(event)->key());
    return isHandled || QLineEdit::event(event);
}

/// Returns whether `key` was handled. The completer's popup forwards its key events here first.
bool ConsoleInput::handleKey(int key)
{
    QAbstractItemView* popup = m_completer.popup();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (popup->isVisible() && (key == Qt::Key_Tab || (isEnter && popup->currentIndex().isValid())))
        insertCompletion(popup->currentIndex().isValid() ? popup->currentIndex().data().toString()
                                                         : m_completer.currentCompletion());
    else if (isEnter)
        emit returnPressed();
    else if (key == Qt::Key_Escape && !popup->isVisible())
        emit escapePressed();
    else if (key == Qt::Key_Up || key == Qt::Key_Down)
        navigateHistory(key == Qt::Key_Up ? 1 : -1);
    else
        return false;
    popup->hide();
    return true;
}

void ConsoleInput::navigateHistory(int offset)
{
    if (m_historyOffset == 0)
        m_pendingText = text();
    m_historyOffset = std::clamp<qsizetype>(m_historyOffset + offset, 0, sharedHistory.size());
    setText(m_historyOffset == 0 ? m_pendingText : sharedHistory.at(m_historyOffset - 1));
}

QString ConsoleInput::getTokenBeforeCursor() const
{
    return text().first(cursorPosition()).section(u' ', -1);
}

void ConsoleInput::showCompletions()
{
    const QString prefix = getTokenBeforeCursor();
    const ScriptCall& call = m_document.call();
    QStringList completions;
    for (const QByteArray& completion :
         prefix.size() == cursorPosition() ? getCommandNames() : (call.keys + call.argv).mid(0, 200)) {
        if (completion.size() <= 200)
            completions.append(formatCliArgument(completion));
    }
    completions.removeDuplicates();
    m_completionModel.setStringList(completions);
    m_completer.setCompletionPrefix(prefix);
    if (prefix.isEmpty()
        || (m_completer.completionCount() == 1 && m_completer.currentCompletion().size() == prefix.size()))
        m_completer.popup()->hide();
    else
        m_completer.complete();
}

void ConsoleInput::insertCompletion(const QString& completion)
{
    cursorBackward(true, int(getTokenBeforeCursor().size()));
    insert(completion + u' ');
}

} // namespace lockscope
