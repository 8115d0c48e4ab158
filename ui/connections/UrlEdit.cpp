#include "ui/connections/UrlEdit.h"

#include "ui/common/Theme.h"

#include <QMimeData>
#include <QTextBlock>
#include <QUrl>

namespace lockscope {

UrlEdit::UrlEdit()
{
    setFont(getMonospaceFont());
    setTabChangesFocus(true);
    setFixedHeight(fontMetrics().lineSpacing() * 4 + 20);
}

void UrlEdit::insertFromMimeData(const QMimeData* source)
{
    if (const QUrl url = source->urls().value(0); url.isLocalFile())
        return emit fileReceived(url.toLocalFile());
    // Do not parse after a partial paste, such as a host name inserted into an incomplete URL.
    const bool isWholeLine =
        textCursor().atBlockEnd() && textCursor().selectionStart() <= textCursor().block().position();
    QPlainTextEdit::insertFromMimeData(source);
    if (isWholeLine)
        emit editingFinished();
}

void UrlEdit::focusOutEvent(QFocusEvent* event)
{
    QPlainTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::ActiveWindowFocusReason && event->reason() != Qt::PopupFocusReason)
        emit editingFinished();
}

void UrlEdit::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QPlainTextEdit::keyPressEvent(event);
    else if (event->modifiers().testFlag(Qt::ShiftModifier))
        insertPlainText("\n");
    else
        event->ignore();
}

} // namespace lockscope
