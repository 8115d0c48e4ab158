#include "ui/trace/CommandPane.h"

#include "core/base/Tr.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

namespace lockscope {

CommandPane::CommandPane(const QString& placeholder, QWidget* parent)
    : QPlainTextEdit(parent)
{
    setObjectName("commands");
    setAccessibleName(Tr::tr("Commands"));
    setPlaceholderText(placeholder);
    setReadOnly(true);
    setTabChangesFocus(true);
    setLineWrapMode(NoWrap);
    setFont(getMonospaceFont());
    setRole(this, "code");
}

void CommandPane::showCommands(QList<trace::CapturedCommandPtr> commands)
{
    std::ranges::stable_sort(commands, {}, &trace::CapturedCommand::time);
    commands.erase(std::unique(commands.begin(), commands.end()), commands.end());
    QStringList lines;
    for (const trace::CapturedCommandPtr& command : std::as_const(commands))
        lines += command->formatLines();
    showText(lines.join(u'\n'));
}

void CommandPane::showText(const QString& text)
{
    if (text != toPlainText())
        setPlainText(text);
}

void CommandPane::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::StyleChange && font() != getMonospaceFont())
        setFont(getMonospaceFont());
}

} // namespace lockscope
