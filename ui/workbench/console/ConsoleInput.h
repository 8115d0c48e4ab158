#pragma once

#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

namespace lockscope {

class ScriptDocument;

/// A command input with history. It completes command names, and then the script's keys and arguments.
class ConsoleInput : public QLineEdit {
    Q_OBJECT

public:
    explicit ConsoleInput(const ScriptDocument& document, QWidget* parent = nullptr);

    /// All consoles share one history. It is never persisted, because commands can contain sensitive data.
    void addToHistory(const QString& line);

    /// `hint` is drawn right-aligned in the space after the text.
    void setHint(const QString& hint);

signals:
    void escapePressed();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    bool handleKey(int key);
    void navigateHistory(int offset);
    QString getTokenBeforeCursor() const;
    void showCompletions();
    void insertCompletion(const QString& completion);

    static inline QStringList sharedHistory;

    const ScriptDocument& m_document;
    QStringListModel m_completionModel;
    QCompleter m_completer{&m_completionModel};
    QString m_hint;
    qsizetype m_historyOffset = 0;
    QString m_pendingText; ///< The text that was typed before history navigation began.
};

} // namespace lockscope
