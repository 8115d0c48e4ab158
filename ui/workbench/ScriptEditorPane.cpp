#include "ui/workbench/ScriptEditorPane.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/callparser/CallParsers.h"
#include "core/script/callparser/Numkeys.h"
#include "core/script/run/ReplyFormatting.h"
#include "core/script/store/ScriptFile.h"
#include "ui/common/Dialogs.h"
#include "ui/common/LayoutPersistence.h"
#include "ui/common/Widgets.h"
#include "ui/workbench/ActionBanner.h"
#include "ui/workbench/arguments/ArgumentPane.h"
#include "ui/workbench/arguments/CommandLineEdit.h"
#include "ui/workbench/arguments/NumkeysSlider.h"
#include "ui/workbench/console/ConsolePane.h"
#include "ui/workbench/editor/FindBar.h"
#include "ui/workbench/editor/FixList.h"
#include "ui/workbench/editor/ScriptEditor.h"
#include "ui/workbench/functions/FunctionChooser.h"
#include "ui/workbench/results/ReplyView.h"
#include "ui/workbench/results/ScriptTraceView.h"
#include "ui/workbench/results/VariableView.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QSplitter>

namespace lockscope {
namespace {

QSplitter* createPaneSplitter(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                              int firstPercent)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes({firstPercent * 100, (100 - firstPercent) * 100});
    return splitter;
}

} // namespace

ScriptEditorPane::ScriptEditorPane(QWidget* parent)
    : QWidget(parent)
    , m_editor(new ScriptEditor(m_document))
    , m_findBar(new FindBar(*m_editor))
    , m_fixList(new FixList(m_document, this))
    , m_commandLineEdit(new CommandLineEdit(m_document))
    , m_commandSection(new QWidget)
    , m_console(new ConsolePane(m_document, m_runner))
    , m_banner(new ActionBanner)
    , m_replyView(new ReplyView)
    , m_variableView(new VariableView)
    , m_traceView(new ScriptTraceView)
{
    QSplitter* topSplitter = createPaneSplitter("top", Qt::Horizontal, createEditorPanel(), createArgumentPanel(), 58);
    QSplitter* bottomSplitter = createPaneSplitter("bottom", Qt::Horizontal, createReplyPanel(), m_traceView, 58);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(createPaneSplitter("rows", Qt::Vertical, topSplitter, bottomSplitter, 62));
    setFocusProxy(m_editor);

    connect(topSplitter, &QSplitter::splitterMoved, bottomSplitter,
            [topSplitter, bottomSplitter] { bottomSplitter->setSizes(topSplitter->sizes()); });
    connect(bottomSplitter, &QSplitter::splitterMoved, topSplitter,
            [topSplitter, bottomSplitter] { topSplitter->setSizes(bottomSplitter->sizes()); });
    connect(m_editor, &ScriptEditor::commandPasted, this, &ScriptEditorPane::loadCommandText);
    connect(m_commandLineEdit, &CommandLineEdit::commandPasted, this, &ScriptEditorPane::loadCommandText);
    connect(m_fixList, &FixList::fixSelected, m_editor, qOverload<>(&QWidget::setFocus));
    connect(m_traceView, &ScriptTraceView::lineSelected, m_editor, &LuaEditor::goToLine);
    connect(&m_document, &ScriptDocument::changed, this, &ScriptEditorPane::onDocumentChanged);
    connect(&m_runner, &ScriptRunner::stateChanged, this, &ScriptEditorPane::onStateChanged);
    connect(&m_runner, &ScriptRunner::finished, this, &ScriptEditorPane::onFinished);
    connect(m_editor, &ScriptEditor::conditionRequested, this, &ScriptEditorPane::promptForCondition);
    connect(m_variableView, &VariableView::lineSelected, m_editor, &LuaEditor::goToLine);
    connect(m_variableView, &VariableView::closeRequested, this, [this] { showVariables({}, false); });
    connect(m_editor, &ScriptEditor::breakpointsChanged, this, [this] {
        if (Debugger* debugger = m_runner.getDebugger())
            debugger->setBreakpoints(m_editor->getBreakpoints());
    });
    connect(m_variableView, &VariableView::watchesChanged, this, [this] {
        if (Debugger* debugger = m_runner.getDebugger())
            debugger->setWatches(m_variableView->watches());
    });
}

ScriptEditorPane::~ScriptEditorPane()
{
    m_document.disconnect();
    delete findChild<QSplitter*>("rows"); // Delete the views now: they reference `m_document`, which is destroyed
                                          // before ~QWidget deletes the children.
}

QWidget* ScriptEditorPane::createEditorPanel()
{
    auto* sidePanel = new QWidget;
    auto* columnLayout = new QVBoxLayout(sidePanel);
    columnLayout->setContentsMargins({});
    columnLayout->setSpacing(0);
    columnLayout->addWidget(m_findBar);
    columnLayout->addWidget(m_editor, 1);
    columnLayout->addWidget(m_fixList);

    QSplitter* verticalSplitter = createPaneSplitter("editorRows", Qt::Vertical, sidePanel, m_console, 100);
    connect(
        m_console, &ConsolePane::expanded, verticalSplitter,
        [verticalSplitter] {
            verticalSplitter->setSizes({verticalSplitter->height() * 55 / 100, verticalSplitter->height() * 45 / 100});
        },
        Qt::QueuedConnection);
    return verticalSplitter;
}

QWidget* ScriptEditorPane::createArgumentPanel()
{
    QLabel* splitLabel = createParagraphLabel(describeSplit({}));
    splitLabel->setObjectName("splitSentence");
    connect(&m_document, &ScriptDocument::changed, splitLabel,
            [this, splitLabel] { splitLabel->setText(describeSplit(getCall())); });

    auto* paneLayout = new QHBoxLayout;
    paneLayout->setSpacing(10);
    paneLayout->addWidget(new ArgumentPane(m_document, ArgumentTable::Keys), 1);
    paneLayout->addWidget(new ArgumentPane(m_document, ArgumentTable::Argv), 1);

    auto* sidePanel = new QWidget;
    auto* columnLayout = new QVBoxLayout(sidePanel);
    columnLayout->setContentsMargins(14, 10, 12, 10);
    auto* headerLayout = new QHBoxLayout;
    headerLayout->addWidget(createSectionLabel(Tr::tr("How numkeys splits the arguments")), 1);
    headerLayout->addWidget(new FunctionChooser(m_document, sidePanel));
    columnLayout->addLayout(headerLayout);
    columnLayout->addWidget(new NumkeysSlider(m_document));
    columnLayout->addWidget(splitLabel);
    columnLayout->addLayout(paneLayout, 1);
    return sidePanel;
}

QWidget* ScriptEditorPane::createReplyPanel()
{
    m_banner->setObjectName("padNotice");
    auto* headerLayout = new QHBoxLayout;
    headerLayout->addWidget(createSectionLabel(Tr::tr("Command line")));
    headerLayout->addWidget(createPlainLabel(Tr::tr("paste or edit; the panes update"), "muted"), 1);

    auto* sectionLayout = new QVBoxLayout(m_commandSection);
    sectionLayout->setContentsMargins({});
    sectionLayout->addLayout(headerLayout);
    sectionLayout->addWidget(m_commandLineEdit);

    auto* sidePanel = new QWidget;
    auto* columnLayout = new QVBoxLayout(sidePanel);
    columnLayout->setContentsMargins(14, 10, 14, 6);
    columnLayout->addWidget(m_commandSection);
    columnLayout->addWidget(m_banner);
    columnLayout->addWidget(m_replyView, 1);
    columnLayout->addWidget(m_variableView, 2);
    m_variableView->hide();
    return sidePanel;
}

void ScriptEditorPane::persistSplitters(const QString& name)
{
    for (const char* splitterName : {"top", "bottom", "rows"})
        persistLayout(findChild<QSplitter*>(splitterName), name + u'-' + splitterName);
}

void ScriptEditorPane::applyLessonLayout()
{
    // On a projector the script needs the full width, so the arguments replace the call trace.
    auto* bottomSplitter = findChild<QSplitter*>("bottom");
    findChild<QSplitter*>("top")->disconnect(bottomSplitter);
    bottomSplitter->insertWidget(0, findChild<QSplitter*>("top")->widget(1));
    m_traceView->hide();
    bottomSplitter->setSizes({5800, 4200, 0});
    findChild<QSplitter*>("rows")->setSizes({4800, 5200});
    persistSplitters("script-lesson");
}

void ScriptEditorPane::commitInput()
{
    m_editor->commitInput();
    for (ArgumentPane* pane : findChildren<ArgumentPane*>())
        pane->commitInput();
}

void ScriptEditorPane::loadCall(const ScriptCall& scriptCall)
{
    applyCommand({scriptCall});
}

void ScriptEditorPane::loadCommandText(const QByteArray& text)
{
    const QList<ParsedEvalCommand> parsedCommands = parseEvalCommands(text);
    QList<ParsedEvalCommand> evalCommands = parsedCommands;
    evalCommands.removeIf(std::mem_fn(&ParsedEvalCommand::isNotEval));
    if (evalCommands.isEmpty() && hasOnlyPlainCommands(text))
        return m_console->setInputText(text);
    if (evalCommands.size() > 1 || !formatUnreadCalls(evalCommands).isEmpty())
        return showCommandMenu(evalCommands);

    const ScriptEditorPane& pane = applyPaste(evalCommands.value(0, parsedCommands.value(0, parseEvalCommand({}))));
    if (pane.getParseError()) {
        pane.m_commandLineEdit->showVerbatim(text);
    } else if (parsedCommands.size() > 1 && pane.m_banner->isHidden()) {
        pane.m_banner->showWithActions(
            Banner::Tone::Info, Tr::tr("Only the script call was imported."),
            Tr::tr("The other lines that you pasted are not run. The console runs plain commands."));
    }
}

void ScriptEditorPane::showCommandMenu(const QList<ParsedEvalCommand>& commands)
{
    constexpr qsizetype maxMenuItems = 40;
    auto* menu = new QMenu(this);
    menu->setObjectName("commandChoice");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QString heading = commands.size() > maxMenuItems
                                ? Tr::tr("You pasted %1 commands. Choose one of the first 40:")
                                : Tr::tr("You pasted %1 commands. Choose one:");
    if (const QString unreadCalls = formatUnreadCalls(commands); unreadCalls.isEmpty()) {
        menu->addAction(heading.arg(commands.size()))->setEnabled(false);
    } else {
        menu->addAction(unreadCalls)->setEnabled(false);
        menu->addAction(Tr::tr("Choose one of the first %1:").arg(std::min(commands.size(), maxMenuItems)))
            ->setEnabled(false);
    }
    for (const ParsedEvalCommand& parsedCommand : commands.mid(0, maxMenuItems)) {
        Command arguments = parsedCommand.buildCommand();
        arguments[1] =
            parsedCommand.missingScriptReason.isEmpty() ? toDisplayText(arguments[1].simplified(), 60).toUtf8() : "?";
        menu->addAction(
            escapeMnemonics(parsedCommand.hasUsableCall() ? formatBrief(arguments) : parsedCommand.error->reason), this,
            [this, parsedCommand] { applyPaste(parsedCommand); });
    }
    menu->popup(m_commandLineEdit->mapToGlobal(QPoint()));
}

ScriptEditorPane& ScriptEditorPane::applyPaste(const ParsedEvalCommand& parsedCommand)
{
    commitInput();
    ScriptEditorPane& pane = m_pasteTargetResolver ? *m_pasteTargetResolver(parsedCommand) : *this;
    pane.applyCommand(parsedCommand);
    if (parsedCommand.hasScript())
        pane.m_document.hideIndent();
    return pane;
}

void ScriptEditorPane::applyCommand(ParsedEvalCommand parsedCommand)
{
    commitInput();
    const Result<QByteArray> script =
        parsedCommand.scriptFile.isEmpty() ? parsedCommand.call.script : readScriptFile(parsedCommand.scriptFile);
    if (script) {
        parsedCommand.call.script = *script;
        parsedCommand.scriptFile.clear();
    } else if (!getCall().script.isEmpty()) {
        parsedCommand.call.script = getCall().script;
    }
    m_document.setParsedCommand(parsedCommand);
    if (m_runner.state() == ScriptRunner::State::Idle) {
        m_replyView->showHint(Tr::tr("Run the script to see its reply here."));
        m_traceView->showReport({});
    }
    if (!script)
        m_banner->showWithActions(Banner::Tone::Warning, Tr::tr("Only the arguments were imported."),
                                  script.error().message);
}

void ScriptEditorPane::onDocumentChanged()
{
    if (m_runner.getDebugger())
        m_runner.stop();
    m_replyView->markOutdated();
    showVariables({}, false);
    if (m_runner.state() != ScriptRunner::State::RunningLong || getParseError())
        updateCommandBanner();
    emit callChanged();
}

void ScriptEditorPane::updateCommandBanner()
{
    using enum Banner::Tone;
    const ParsedEvalCommand& parsedCommand = m_document.parsedCommand();
    QStringList warnings{parsedCommand.hasScript() ? QString() : parsedCommand.missingScriptReason};
    for (const EvalParseWarning& warning : parsedCommand.warnings)
        warnings.append(warning.message);
    warnings.removeAll(QString());

    if (const QByteArray inputText = m_commandLineEdit->toPlainText().toUtf8();
        parsedCommand.isNotEval() && hasOnlyPlainCommands(inputText)) {
        m_banner->showWithActions(Info, Tr::tr("This is a plain command, and calls no script."), {},
                                  {{"toConsoleButton", Tr::tr("Move it to the console"), [this, inputText] {
                                        m_document.setCall(getCall());
                                        m_console->setInputText(inputText);
                                    }}});
    } else if (parsedCommand.error) {
        QList<ActionBanner::Action> bannerActions;
        if (!parsedCommand.error->fixLabel.isEmpty())
            bannerActions.append(
                {"fixLineButton", parsedCommand.error->fixLabel, [this] { m_document.setCall(getCall()); }});
        m_banner->showWithActions(Danger,
                                  parsedCommand.error->redisError.isEmpty() ? Tr::tr("This command cannot be sent.")
                                                                            : parsedCommand.error->redisError,
                                  parsedCommand.error->reason, bannerActions);
    } else if (!warnings.isEmpty()) {
        m_banner->showWithActions(Warning, Tr::tr("Check the parsed command."), warnings.join(u' '));
    } else if (!parsedCommand.call.function.isEmpty() && !parsedCommand.hasScript()) {
        m_banner->showWithActions(Info, Tr::tr("FCALL references a function, and does not contain its source."),
                                  Tr::tr("A dry run takes its library from the server."),
                                  {{"openLibraryButton", Tr::tr("Open the library"), [this] { fetchLibrary(); }}});
    } else if (!parsedCommand.sha.isEmpty() && !parsedCommand.hasScript()) {
        m_banner->showWithActions(
            Info, Tr::tr("EVALSHA references a script, and does not contain its source."),
            Tr::tr("It runs if the node has that script. No tab, no script of the open directory and no "
                   "trace has it: to check or debug it, paste it into the editor."));
    } else {
        m_banner->hide();
    }
}

void ScriptEditorPane::promptForCondition(int line)
{
    auto* conditionEdit = new QLineEdit(QString::fromUtf8(m_editor->getBreakpoints().value(line)));
    conditionEdit->setObjectName("condition");
    conditionEdit->setPlaceholderText("i == 3 and owner ~= ARGV[1]");
    showFormDialog(
        this, Tr::tr("Breakpoint on line %1").arg(line), {{Tr::tr("Pause if"), conditionEdit}},
        Tr::tr("A Lua expression, which may use the locals in scope. Without one, it always pauses."), Tr::tr("Set"),
        [this, line, conditionEdit] { m_editor->setBreakpoint(line, conditionEdit->text().trimmed().toUtf8()); });
    conditionEdit->setFocus();
}

} // namespace lockscope
