#pragma once

#include <QPlainTextEdit>

namespace lockscope {

/// A multi-line editor for URLs. Enter activates the dialog's default button, and Shift+Enter inserts a line break.
class UrlEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    UrlEdit();

signals:
    /// Emitted after a whole line is pasted, and when the focus moves to another field.
    void editingFinished();
    /// Emitted when a file is dropped or pasted.
    void fileReceived(const QString& path);

protected:
    void insertFromMimeData(const QMimeData* source) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace lockscope
