#include "ui/lessons/ScriptPage.h"

#include "core/base/Tr.h"
#include "core/script/run/ReplyFormatting.h"
#include "ui/common/Banner.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/lessons/LessonText.h"
#include "ui/lessons/QuestionBox.h"
#include "ui/workbench/ScriptEditorPane.h"
#include "ui/workbench/arguments/DividerActions.h"
#include "ui/workbench/console/ConsolePane.h"

#include <QStackedWidget>
#include <QTabBar>

namespace lockscope {
namespace {

/// Formats the server's replies, one line for each command.
QString formatRunTranscript(const TestCaseRun& testRun)
{
    QStringList lines{"EVAL → " + formatBrief(testRun.reply)};
    for (qsizetype i = 0; i < testRun.assertionReplies.size(); ++i)
        lines.append(formatPromptCommand(testRun.testCase.assertions[i].command) + " → "
                     + formatBrief(testRun.assertionReplies[i]));
    return lines.join(u'\n');
}

QString formatCommandList(const QList<Command>& commands)
{
    QStringList lines;
    for (const Command& command : commands)
        lines.append(formatPromptCommand(command));
    return lines.join("; ");
}

/// Formats the mismatch of a failed test case, with its setup commands and arguments.
QString formatTestFailure(const TestCaseRun& testRun)
{
    QStringList lines;
    if (!testRun.testCase.setupCommands.isEmpty())
        lines.append(Tr::tr("After: %1").arg(formatCommandList(testRun.testCase.setupCommands)));
    if (!testRun.testCase.arguments.isEmpty())
        lines.append(Tr::tr("Called with: %1").arg(formatPromptCommand(testRun.testCase.arguments)));
    lines.append(testRun.findFirstMismatch());
    return lines.join(u'\n');
}

} // namespace

ScriptPage::ScriptPage(const Lesson& lesson, LessonProgress& progress)
    : LessonPage(lesson, progress)
    , m_steps(std::get<ScriptLesson>(lesson.content).steps)
    , m_stepTabBar(new QTabBar)
    , m_kindLabel(addToTextColumn(createSectionLabel({})))
    , m_textLabel(addToTextColumn(new LessonLabel("stepText")))
    , m_setupLabel(addToTextColumn(createParagraphLabel({}, "muted")))
    , m_questionBox(addToTextColumn(new QuestionBox("question")))
    , m_resultBanner(addToTextColumn(new Banner))
    , m_explanationLabel(addToTextColumn(new LessonLabel("why")))
    , m_workAreaStack(new QStackedWidget)
    , m_rawCommandLabel(createParagraphLabel())
    , m_editorPane(new ScriptEditorPane)
{
    QAction* runAction = addMenuAction("lessonRun", Tr::tr("&Run"), Qt::CTRL | Qt::Key_Return, &ScriptPage::runScript);
    m_checkAction =
        addMenuAction("lessonCheck", Tr::tr("&Check"), Qt::CTRL | Qt::SHIFT | Qt::Key_Return, &ScriptPage::checkAnswer);
    m_solutionAction = addMenuAction("lessonSolution", Tr::tr("Show a &solution"), {}, &ScriptPage::showSolution);
    addMenuAction("lessonReset", Tr::tr("Start this step &over"), Qt::CTRL | Qt::Key_R, &ScriptPage::resetStep);
    QAction* nextAction =
        addMenuAction("lessonNext", Tr::tr("&Next"), Qt::CTRL | Qt::Key_PageDown, &ScriptPage::goToNextStep);
    addMenuAction("lessonBack", Tr::tr("&Previous"), Qt::CTRL | Qt::Key_PageUp, &ScriptPage::goToPreviousStep);
    addActions(createDividerActions([this]() -> ScriptDocument& { return m_editorPane->document(); }, this));

    m_checkButton = createActionButton(m_checkAction);
    m_solutionButton = addToTextColumn(createActionButton(m_solutionAction, "flat"));
    footerLayout().addWidget(createActionButton(runAction, "primary"));
    footerLayout().addWidget(m_checkButton);
    footerLayout().addStretch();
    footerLayout().addWidget(createActionButton(nextAction));

    m_resultBanner->setObjectName("lessonResult");

    m_rawCommandLabel->setAlignment(Qt::AlignCenter);
    m_editorPane->applyLessonLayout();
    m_workAreaStack->addWidget(m_editorPane);
    m_workAreaStack->addWidget(m_rawCommandLabel);
    setWorkArea(m_workAreaStack);

    addBelowTitle(m_stepTabBar);
    m_stepTabBar->setObjectName("lessonSteps");
    m_stepTabBar->setAccessibleName(Tr::tr("Steps"));
    m_stepTabBar->setExpanding(false);
    m_stepTabBar->setStyleSheet("QTabBar::tab { padding: 4px 8px; }");
    for (qsizetype i = 0; i < m_steps.size(); ++i)
        m_stepTabBar->addTab({});
    m_stepTabBar->setCurrentIndex(progress.listRemainingParts(lesson).value(0));
    connect(m_stepTabBar, &QTabBar::currentChanged, this, &ScriptPage::showStep);
    connect(&m_editorPane->console().console(), &ScriptConsole::commandStarted, this, [this](const Command& command) {
        if (!isReadOnlyCommand(command) && command.first().toUpper() != "KEYS")
            setHasManualWrites(true);
    });
    connect(&progress, &LessonProgress::changed, this, &ScriptPage::updateTabLabels);
    updateTabLabels();
    showStep();
}

const ScriptStep& ScriptPage::getCurrentStep() const
{
    return m_steps.at(m_stepTabBar->currentIndex());
}

bool ScriptPage::isUnmodified() const
{
    return m_editorPane->getCall() == m_loadedCommand.call && m_editorPane->getParseError() == m_loadedCommand.error;
}

void ScriptPage::showStep()
{
    m_stepContext = std::make_unique<QObject>();
    connect(m_editorPane, &ScriptEditorPane::replied, m_stepContext.get(),
            std::bind_front(&ScriptPage::onReplied, this));

    const bool isExercise = getCurrentStep().isExercise;
    m_kindLabel->setText(isExercise ? Tr::tr("Exercise") : Tr::tr("Predict, then run"));
    m_textLabel->showText(getCurrentStep().text);
    setHasManualWrites(false);
    m_questionBox->setQuestion(getCurrentStep().question);
    m_resultBanner->hide();
    m_explanationLabel->showText({});
    m_checkAction->setEnabled(isExercise);
    m_checkButton->setVisible(isExercise);
    m_solutionAction->setEnabled(!getCurrentStep().solution.isEmpty());
    m_solutionButton->hide();
    scrollTextColumn(false);

    m_editorPane->document().setFindingsHidden(true);
    loadCommand(getCurrentStep().command);
    m_loadedCommand = {.call = m_editorPane->getCall(), .error = m_editorPane->getParseError()};
    if (const QByteArray draft = progress().getAttempt(lesson(), m_stepTabBar->currentIndex()).draft; !draft.isEmpty())
        m_editorPane->loadCommandText(draft);
    if (isExercise) {
        connect(m_editorPane, &ScriptEditorPane::callChanged, m_stepContext.get(), [this] {
            progress().setDraft(lesson(), m_stepTabBar->currentIndex(), isUnmodified() ? QByteArray() : getAnswer());
        });
    }
    // The editor would reveal the error of an invalid numkeys, so it is hidden until the server has replied.
    m_rawCommandLabel->setText(formatPromptCommand(getCurrentStep().command));
    m_rawCommandLabel->setFont(scaleFont(getMonospaceFont(), 1.5));
    m_workAreaStack->setCurrentWidget(
        m_loadedCommand.error && getCurrentStep().question ? static_cast<QWidget*>(m_rawCommandLabel) : m_editorPane);
    m_editorPane->console().clear();
    // Start the server now: a Cluster node takes two seconds to start, during which the learner reads the text.
    m_exerciseRunner.openStep(getCurrentStep(), {m_stepContext.get(), [this](const Result<void>& openResult) {
                                                     m_editorPane->setDeployment(m_exerciseRunner.deployment());
                                                     if (openResult)
                                                         m_exerciseRunner.resetServer({});
                                                 }});
}

void ScriptPage::setHasManualWrites(bool hasManualWrites)
{
    m_hasManualWrites = hasManualWrites;
    const QList<Command>& setup = getCurrentStep().testCases.first().setupCommands;
    m_setupLabel->setText(hasManualWrites ? Tr::tr("The next run starts from the keys as you left them in the console.")
                          : setup.isEmpty() ? Tr::tr("Each run starts on an empty server.")
                                            : Tr::tr("Each run starts after: %1").arg(formatCommandList(setup)));
}

void ScriptPage::updateTabLabels()
{
    for (int i = 0; i < m_stepTabBar->count(); ++i)
        m_stepTabBar->setTabText(i, QString::number(i + 1) + (progress().isCompleted(lesson(), i) ? "✓" : ""));
}

void ScriptPage::loadCommand(const Command& command)
{
    m_editorPane->loadCommandText(formatPromptCommand(command).toUtf8());
}

void ScriptPage::goToNextStep()
{
    if (m_stepTabBar->currentIndex() + 1 < m_stepTabBar->count())
        m_stepTabBar->setCurrentIndex(m_stepTabBar->currentIndex() + 1);
    else
        emit nextLessonRequested();
}

void ScriptPage::goToPreviousStep()
{
    m_stepTabBar->setCurrentIndex(m_stepTabBar->currentIndex() - 1);
}

void ScriptPage::resetStep()
{
    progress().setDraft(lesson(), m_stepTabBar->currentIndex(), {});
    showStep();
}

QByteArray ScriptPage::getAnswer() const
{
    return formatPromptCommand(m_editorPane->getCall().buildCommand()).toUtf8();
}

void ScriptPage::showSolution()
{
    progress().markAssisted(lesson(), m_stepTabBar->currentIndex());
    loadCommand(getCurrentStep().solution);
}

void ScriptPage::runWhenServerReady(void (ScriptPage::*continuation)())
{
    m_exerciseRunner.openStep(getCurrentStep(),
                              {m_stepContext.get(), [this, continuation](const Result<void>& openResult) {
                                   openResult ? (this->*continuation)() : showFailure(openResult.error().message);
                               }});
}

void ScriptPage::runScript()
{
    runWhenServerReady(&ScriptPage::runFromCleanState);
}

void ScriptPage::runFromCleanState()
{
    m_wasRunUnmodified = isUnmodified() && !m_hasManualWrites;
    m_editorPane->document().setFindingsHidden(getCurrentStep().isExercise);
    m_workAreaStack->setCurrentWidget(m_editorPane);
    if (m_editorPane->getParseError() && m_wasRunUnmodified) // The editor would refuse to send this command.
        return m_exerciseRunner.runTestCases(
            getCurrentStep().command, {m_stepContext.get(), std::bind_front(&ScriptPage::onStateCaptured, this)});
    if (m_editorPane->getParseError())
        return showFailure(m_editorPane->getParseError()->formatMessage());

    m_editorPane->setDeployment(m_exerciseRunner.deployment());
    if (std::exchange(m_hasManualWrites, false)) {
        m_setupLabel->setText(Tr::tr(
            "This run started from the keys as you left them in the console. The next starts from the initial state."));
        return m_editorPane->run();
    }
    setHasManualWrites(false);
    m_exerciseRunner.resetServer({m_stepContext.get(), [this](const Result<void>& resetResult) {
                                      resetResult ? m_editorPane->run() : showFailure(resetResult.error().message);
                                  }});
}

void ScriptPage::onReplied(const ScriptCall&, const Result<Reply>& reply)
{
    if (!reply)
        return showFailure(reply.error().message);
    m_exerciseRunner.inspectRun(*reply, {m_stepContext.get(), std::bind_front(&ScriptPage::onStateCaptured, this)});
}

void ScriptPage::onStateCaptured(const Result<TestCaseRun>& testRun)
{
    using enum Banner::Tone;
    if (!testRun)
        return showFailure(testRun.error().message);
    scrollTextColumn(true);
    const QString transcript = formatRunTranscript(*testRun);
    if (getCurrentStep().isExercise)
        return m_resultBanner->showMessage(Info, Tr::tr("The server replied. Press Check when you are done."),
                                           transcript);
    if (!m_wasRunUnmodified) {
        m_explanationLabel->showText({});
        return m_resultBanner->showMessage(Info, Tr::tr("Your own experiment"), transcript);
    }

    const std::optional<bool> isCorrect = m_questionBox->isCorrect();
    if (!testRun->findFirstMismatch().isEmpty())
        m_resultBanner->showMessage(
            Warning,
            lesson().isBundled()
                ? Tr::tr("This server differs from the lesson")
                : Tr::tr("The result differs from the lesson's expected result. Its author should check it."),
            testRun->findFirstMismatch());
    else if (!isCorrect)
        m_resultBanner->showMessage(Info, Tr::tr("The server replied"), transcript);
    else if (*isCorrect)
        m_resultBanner->showMessage(Good, Tr::tr("As you predicted"), transcript);
    else
        m_resultBanner->showMessage(Warning, Tr::tr("Not what you predicted"), transcript);
    m_questionBox->revealAnswer();
    m_explanationLabel->showText(getCurrentStep().explanation);
    progress().markCompleted(lesson(), m_stepTabBar->currentIndex());
}

void ScriptPage::checkAnswer()
{
    runWhenServerReady(&ScriptPage::evaluateAnswer);
}

void ScriptPage::evaluateAnswer()
{
    if (m_editorPane->getParseError())
        return showFailure(m_editorPane->getParseError()->formatMessage());
    setHasManualWrites(false);
    m_exerciseRunner.runTestCases(
        m_editorPane->getCall().buildCommand(),
        {m_stepContext.get(), std::bind_front(&ScriptPage::onAnswerEvaluated, this, getAnswer())});
}

void ScriptPage::onAnswerEvaluated(const QByteArray& submittedAnswer, const Result<TestCaseRun>& testRun)
{
    if (!testRun)
        return showFailure(testRun.error().message);
    scrollTextColumn(true);
    const bool isSolved = testRun->findFirstMismatch().isEmpty();
    m_explanationLabel->showText(isSolved ? getCurrentStep().explanation : getCurrentStep().hint);
    m_solutionButton->setVisible(!isSolved && m_solutionAction->isEnabled());
    m_editorPane->document().setFindingsHidden(isSolved);
    if (!isSolved)
        return m_resultBanner->showMessage(Banner::Tone::Warning, Tr::tr("Not yet"), formatTestFailure(*testRun));
    m_resultBanner->showMessage(Banner::Tone::Good, formatSolvedMessage(m_stepTabBar->currentIndex()),
                                formatRunTranscript(*testRun));
    progress().markPassed(lesson(), m_stepTabBar->currentIndex(), submittedAnswer);
}

void ScriptPage::showFailure(const QString& message)
{
    m_resultBanner->showMessage(Banner::Tone::Danger, Tr::tr("The run did not complete"), message);
    scrollTextColumn(true);
}

} // namespace lockscope
