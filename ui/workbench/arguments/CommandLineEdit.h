#pragma once

#include <QPlainTextEdit>

namespace lockscope {

class ScriptDocument;

/// Edits the call as a redis-cli command line, synchronized with the ScriptDocument in both directions.
class CommandLineEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit CommandLineEdit(ScriptDocument& document, QWidget* parent = nullptr);

    /// Shows the rejected command `text` unchanged, so that the user can correct it.
    void showVerbatim(const QByteArray& text);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    /// Emitted when a complete command is pasted. The receiver replaces the whole call with `text`.
    void commandPasted(const QByteArray& text);

protected:
    void insertFromMimeData(const QMimeData* source) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void updateFromDocument();
    void setCommandText(const QString& text);
    void onTextChanged();
    void highlightArguments();

    ScriptDocument& m_document;
    bool m_isSyncing = false;
};

} // namespace lockscope
