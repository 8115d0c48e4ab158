#pragma once

#include "core/locks/trace/LockOperation.h"

#include <QPlainTextEdit>

namespace lockscope {

/// Shows the captured commands of the selected item.
class CommandPane : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit CommandPane(const QString& placeholder, QWidget* parent = nullptr);

    /// Shows `commands` in timestamp order. If the text is unchanged, the scroll position and selection are preserved.
    void showCommands(QList<trace::CapturedCommandPtr> commands);
    void showText(const QString& text);

protected:
    void changeEvent(QEvent* event) override;
};

} // namespace lockscope
