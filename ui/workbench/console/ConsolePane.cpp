#include "ui/workbench/console/ConsolePane.h"

#include "core/base/Tr.h"
#include "core/script/run/ReplyFormatting.h"
#include "core/script/semantic/Completion.h"
#include "core/script/testcase/Expectation.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/workbench/WorkbenchColors.h"
#include "ui/workbench/console/ConsoleInput.h"

#include <QBoxLayout>
#include <QMessageBox>
#include <QScrollBar>

namespace lockscope {

ConsolePane::ConsolePane(const ScriptDocument& document, const ScriptRunner& runner, QWidget* parent)
    : QWidget(parent)
    , m_console(runner)
    , m_transcriptView(createCodeView("consoleTranscript"))
    , m_inputEdit(new ConsoleInput(document))
{
    QPushButton* clearButton = createCloseButton("clearConsoleButton", Tr::tr("Clear the console"));
    m_closeButton = clearButton;
    m_transcriptView->setAccessibleName(Tr::tr("Console replies"));
    m_transcriptView->setMaximumBlockCount(5000);
    m_transcriptView->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_transcriptView->setMinimumHeight(fontMetrics().lineSpacing() * 3);
    setFocusProxy(m_inputEdit);

    auto* inputLayout = new QHBoxLayout;
    inputLayout->addWidget(createSectionLabel(Tr::tr("Console")));
    inputLayout->addWidget(m_inputEdit, 1);
    inputLayout->addWidget(clearButton);
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins(14, 6, 14, 6);
    columnLayout->setSpacing(4);
    columnLayout->addWidget(m_transcriptView, 1);
    columnLayout->addLayout(inputLayout);

    connect(clearButton, &QPushButton::clicked, this, &ConsolePane::clear);
    connect(m_inputEdit, &QLineEdit::returnPressed, this, &ConsolePane::submitInput);
    connect(m_inputEdit, &QLineEdit::textChanged, this, &ConsolePane::updateHint);
    connect(m_inputEdit, &ConsoleInput::escapePressed, &m_console, &ScriptConsole::cancel);
    connect(&m_console, &ScriptConsole::commandStarted, this, &ConsolePane::onCommandStarted);
    connect(&m_console, &ScriptConsole::replyReceived, this, &ConsolePane::onReplyReceived);
    connect(&m_console, &ScriptConsole::confirmationNeeded, this, &ConsolePane::confirmCommand);
    m_slowReplyTimer.setSingleShot(true);
    m_slowReplyTimer.callOnTimeout(this, &ConsolePane::updateHint);
    clear();
}

void ConsolePane::setInputText(const QByteArray& text)
{
    m_inputEdit->setText(QString::fromUtf8(text.trimmed()));
    m_inputEdit->setFocus();
}

void ConsolePane::clear()
{
    m_console.cancel();
    m_transcriptView->clear();
    m_lastTarget.clear();
    setExpanded(false);
    updateHint();
}

void ConsolePane::setExpanded(bool isExpanded)
{
    const bool isExpanding = isExpanded && m_transcriptView->isHidden();
    m_transcriptView->setVisible(isExpanded);
    m_closeButton->setVisible(isExpanded);
    layout()->activate();
    setMaximumHeight(isExpanded ? QWIDGETSIZE_MAX : minimumSizeHint().height());
    if (isExpanding)
        emit expanded();
}

void ConsolePane::submitInput()
{
    if (m_console.isBusy())
        return;
    if (const Result<void> submitResult = m_console.submitCommands(m_inputEdit->text().toUtf8()))
        m_inputEdit->clear();
    else
        appendOutput(submitResult.error().message, getTheme().danger);
}

void ConsolePane::onCommandStarted(const Command& command)
{
    if (const QString target = m_console.getNodeLocation();
        !target.isEmpty() && std::exchange(m_lastTarget, target) != target)
        appendOutput("# " + target, getTheme().muted);
    m_inputEdit->addToHistory(formatPromptCommand(command));
    appendOutput("> " + formatBrief(command, 2000), getTheme().accent);
    m_slowReplyTimer.start(500ms);
}

void ConsolePane::onReplyReceived(const Result<Reply>& reply)
{
    m_slowReplyTimer.stop();
    const Result<Reply> truncatedReply = reply.transform(truncateReply);
    appendOutput(truncatedReply ? formatRedisCliReply(*truncatedReply) : truncatedReply.error().message,
                 truncatedReply && !truncatedReply->isError() ? getTheme().text : getTheme().danger);
    if (reply && *truncatedReply != *reply)
        appendOutput(Tr::tr("Only the start of this reply is shown."), getTheme().muted);
    else if (const ValueNode decodedValue = ValueNode::fromBytes({}, reply ? reply->bytes : QByteArray());
             !decodedValue.encoding.isEmpty())
        appendOutput(decodedValue.getDisplayText(), getTheme().muted);
    updateHint();
}

void ConsolePane::confirmCommand(const QString& question)
{
    m_slowReplyTimer.stop();
    const QMessageBox* box = promptForConfirmation(this, Tr::tr("Console"), question, Tr::tr("Send"), [] { });
    connect(box, &QDialog::finished, this, [this, box] {
        const bool isConfirmed = box->buttonRole(box->clickedButton()) == QMessageBox::AcceptRole;
        isConfirmed ? m_console.confirmCommand() : m_console.cancel();
    });
}

void ConsolePane::appendOutput(const QString& text, const QColor& color)
{
    QTextCursor cursor(m_transcriptView->document());
    cursor.movePosition(QTextCursor::End);
    QTextCharFormat format;
    if (color != getTheme().text) // Text without an explicit color adapts to theme changes.
        format.setForeground(color);
    cursor.insertText((cursor.atStart() ? "" : "\n") + text, format);
    setExpanded(true);
    m_transcriptView->setTextCursor(cursor);
    m_transcriptView->verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
}

void ConsolePane::updateHint()
{
    const QString text = m_inputEdit->text().trimmed();
    if (m_console.isBusy() && !m_slowReplyTimer.isActive())
        m_inputEdit->setHint(Tr::tr("Waiting for the reply. Escape stops waiting."));
    else if (text.contains(u'\n'))
        m_inputEdit->setHint(Tr::tr("%1 lines. Enter sends them one after the other.").arg(text.count(u'\n') + 1));
    else
        m_inputEdit->setHint(lua::getCommandSignature(text.section(u' ', 0, 0).toUtf8()));
}

void ConsolePane::changeEvent(QEvent* event)
{
    QWidget::changeEvent(event);
    if (isAppearanceChange(event)) {
        m_transcriptView->document()->setDefaultFont(getMonospaceFont());
        m_inputEdit->setFont(getMonospaceFont());
        setExpanded(!m_transcriptView->isHidden());
    }
}

} // namespace lockscope
