#pragma once

#include "core/script/console/ScriptConsole.h"

#include <QTimer>
#include <QWidget>

class QPlainTextEdit;

namespace lockscope {

class ConsoleInput;
class ScriptDocument;

/// An input for plain Redis commands. The transcript appears above it after the first command.
class ConsolePane : public QWidget {
    Q_OBJECT

public:
    ConsolePane(const ScriptDocument& document, const ScriptRunner& runner, QWidget* parent = nullptr);

    /// Puts `text` in the input without sending it.
    void setInputText(const QByteArray& text);
    void clear();

    const ScriptConsole& console() const { return m_console; }

signals:
    /// Emitted when the transcript becomes visible and needs space.
    void expanded();

protected:
    void changeEvent(QEvent* event) override;

private:
    void setExpanded(bool isExpanded);
    void submitInput();
    void onCommandStarted(const Command& command);
    void onReplyReceived(const Result<Reply>& reply);
    void confirmCommand(const QString& question);
    void appendOutput(const QString& text, const QColor& color);
    void updateHint();

    ScriptConsole m_console;
    QPlainTextEdit* m_transcriptView;
    ConsoleInput* m_inputEdit;
    QWidget* m_closeButton;
    QTimer m_slowReplyTimer;
    QString m_lastTarget; ///< The server to which the transcript's last command was sent.
};

} // namespace lockscope
