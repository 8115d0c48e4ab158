#include "ui/workbench/arguments/CommandLineEdit.h"

#include "core/base/Tr.h"
#include "core/script/callparser/CallParsers.h"
#include "core/script/callparser/ExportFormat.h"
#include "core/script/model/ScriptDocument.h"
#include "ui/common/Widgets.h"
#include "ui/workbench/WorkbenchColors.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QRegularExpression>
#include <QScopedValueRollback>

namespace lockscope {
namespace {

/// Laying out a longer line would delay every keystroke in the editor.
constexpr qsizetype maxCommandLineLength = 20'000;

} // namespace

CommandLineEdit::CommandLineEdit(ScriptDocument& document, QWidget* parent)
    : QPlainTextEdit(parent)
    , m_document(document)
{
    setObjectName("commandLine");
    setAccessibleName(Tr::tr("Command line"));
    setRole(this, "code");
    this->document()->setDefaultFont(getMonospaceFont());
    setTabChangesFocus(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(this, &QPlainTextEdit::textChanged, this, &CommandLineEdit::onTextChanged);
    connect(&document, &ScriptDocument::changed, this, &CommandLineEdit::updateFromDocument);
    updateFromDocument();
}

QSize CommandLineEdit::sizeHint() const
{
    return {200, 3 * QFontMetrics(getMonospaceFont()).lineSpacing() + 20};
}

void CommandLineEdit::showVerbatim(const QByteArray& text)
{
    setCommandText(QString::fromUtf8(text.left(4 * maxCommandLineLength)).trimmed());
}

void CommandLineEdit::updateFromDocument()
{
    if (m_isSyncing)
        return;
    qsizetype totalSize = 0;
    for (const QByteArray& argument : m_document.parsedCommand().buildCommand())
        totalSize += argument.size() + 1;
    setCommandText(totalSize > maxCommandLineLength ? QString(maxCommandLineLength + 1, u' ')
                                                    : formatForPrompt(m_document.parsedCommand()).trimmed());
}

void CommandLineEdit::setCommandText(const QString& text)
{
    const QScopedValueRollback syncGuard(m_isSyncing, true);
    const bool isTooLong = text.size() > maxCommandLineLength;
    setReadOnly(isTooLong);
    setPlaceholderText(isTooLong
                           ? Tr::tr("Too long to show here. \"Copy as\" gives the whole line, and pasting still works.")
                           : Tr::tr("Paste a call: a command, source code or a log line"));
    setPlainText(isTooLong ? QString() : text);
    moveCursor(QTextCursor::End); // Scrolls to the arguments, which are at the end.
    highlightArguments();
}

void CommandLineEdit::onTextChanged()
{
    if (m_isSyncing)
        return;
    const QScopedValueRollback syncGuard(m_isSyncing, true);
    // toPlainText() would convert a non-breaking space to a plain space, which redis-cli does not do.
    m_document.setParsedCommand(parseEvalCommand(document()
                                                     ->toRawText()
                                                     .replace(QChar::ParagraphSeparator, u'\n')
                                                     .replace(QChar::LineSeparator, u'\n')
                                                     .toUtf8()));
    highlightArguments();
}

void CommandLineEdit::highlightArguments()
{
    static const QRegularExpression tokenPattern(R"((?:"(?:[^"\\]++|\\.)*+"|'(?:\\'|[^'])*+'|[^\s"']++)++)");
    constexpr qsizetype firstArgumentIndex = 3;
    constexpr qsizetype maxHighlightedTokens = 200;
    const ScriptCall& call = m_document.call();
    QList<QRegularExpressionMatch> tokens;
    for (const QRegularExpressionMatch& match : tokenPattern.globalMatch(toPlainText()))
        tokens.append(match);

    QList<QTextEdit::ExtraSelection> selections;
    const bool isParsed =
        !m_document.parsedCommand().error && tokens.size() == firstArgumentIndex + call.keys.size() + call.argv.size();
    for (qsizetype i = firstArgumentIndex; isParsed && i < std::min(tokens.size(), maxHighlightedTokens); ++i) {
        QTextEdit::ExtraSelection& selection =
            selections.emplaceBack(QTextEdit::ExtraSelection{QTextCursor(document())});
        selection.cursor.setPosition(int(tokens[i].capturedStart()));
        selection.cursor.setPosition(int(tokens[i].capturedEnd()), QTextCursor::KeepAnchor);
        selection.format.setForeground(
            getTableColor(i - firstArgumentIndex < call.keys.size() ? ArgumentTable::Keys : ArgumentTable::Argv));
    }
    setExtraSelections(selections);
}

void CommandLineEdit::insertFromMimeData(const QMimeData* source)
{
    static const QRegularExpression commandPattern(
        R"(^\s*(?:\S*[>$] *)?(?:(?:eval|evalsha|fcall)(?:_ro)?|redis-cli)\s)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    const QByteArray text = source->text().toUtf8();
    // Lua code pasted into the middle of the line is a fragment of the script, not a new call.
    const bool isFullReplacement =
        m_document.call().script.isEmpty() || textCursor().selectedText().size() == toPlainText().size();
    const auto isCall = [isFullReplacement](const ParsedEvalCommand& parsedCommand) {
        return parsedCommand.hasUsableCall() && (isFullReplacement || !parsedCommand.isBareLua);
    };
    if (isReadOnly() || text.size() > maxCommandLineLength || source->text().contains(commandPattern)
        || std::ranges::any_of(parseEvalCommands(text), isCall) || (text.contains(' ') && hasOnlyPlainCommands(text)))
        emit commandPasted(text);
    else
        QPlainTextEdit::insertFromMimeData(source);
}

void CommandLineEdit::keyPressEvent(QKeyEvent* event)
{
    if (isReadOnly() && event->matches(QKeySequence::Paste))
        emit commandPasted(QGuiApplication::clipboard()->text().toUtf8());
    else
        QPlainTextEdit::keyPressEvent(event);
}

void CommandLineEdit::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (!isAppearanceChange(event))
        return;
    document()->setDefaultFont(getMonospaceFont());
    highlightArguments();
}

} // namespace lockscope
