#include "ui/lessons/RacePage.h"

#include "core/base/Tr.h"
#include "core/locks/inspect/Inspector.h"
#include "ui/common/Banner.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/diagram/SequenceDiagram.h"
#include "ui/lessons/FreePlayPanel.h"
#include "ui/lessons/LessonText.h"
#include "ui/lessons/QuestionBox.h"
#include "ui/lessons/RaceCounterPanel.h"
#include "ui/locks/LockTable.h"

#include <QCheckBox>

namespace lockscope {

RacePage::RacePage(const Lesson& lesson, LessonProgress& progress)
    : LessonPage(lesson, progress)
    , m_race(std::get<RaceLesson>(lesson.content))
    , m_questionBox(new QuestionBox("question"))
    , m_scriptLabel(createParagraphLabel())
    , m_resultBanner(new Banner)
    , m_outcomeLabel(new LessonLabel("why"))

    , m_diagram(new SequenceDiagram)
    , m_codeView(createCodeView("raceCode"))
    , m_fixCheckBox(new QCheckBox)
    , m_captionLabel(new LessonLabel("caption"))
    , m_lockTable(new LockTable)
    , m_counterPanel(new RaceCounterPanel)
    , m_stepAction(addMenuAction("raceStep", Tr::tr("&Step"), Qt::CTRL | Qt::Key_Return, &RacePage::advanceStep))
    , m_playAction(addMenuAction("racePlay", Tr::tr("&Play"), Qt::CTRL | Qt::Key_P, &RacePage::scheduleNextStep))
    , m_restartAction(addMenuAction("raceRestart", Tr::tr("Start &over"), Qt::CTRL | Qt::Key_R, &RacePage::restart))
    , m_fixAction(addMenuAction("raceFix", Tr::tr("With the &fix"), Qt::CTRL | Qt::Key_F, &RacePage::restart))
    , m_showCodeAction(addMenuAction("raceCode", Tr::tr("&Code"), Qt::CTRL | Qt::Key_U, &RacePage::updateDiagram))
    , m_openInLabAction(
          addMenuAction("raceToLab", Tr::tr("Open in the la&b"), Qt::CTRL | Qt::Key_B, &RacePage::openInLab))
{
    addMenuAction("savePicture", Tr::tr("Save the diagram as a picture…"), {}, &RacePage::exportImage);
    m_codeView->setAccessibleName(Tr::tr("The lock's code"));
    m_showCodeAction->setCheckable(true);
    m_playAction->setCheckable(true);
    m_fixAction->setCheckable(true);
    m_stepTimer.setSingleShot(true);
    connect(&m_stepTimer, &QTimer::timeout, this, &RacePage::advanceStep);
    connect(m_diagram, &QListWidget::currentRowChanged, this, &RacePage::updateCaption);

    m_resultBanner->setObjectName("lessonResult");
    m_scriptLabel->setFont(getMonospaceFont());
    addToTextColumn(new LessonLabel("intro", lesson.intro));
    for (QWidget* widget : QWidgetList{m_questionBox, m_resultBanner, m_outcomeLabel, m_scriptLabel})
        addToTextColumn(widget);
    footerLayout().addWidget(createActionButton(m_openInLabAction));
    footerLayout().addStretch();
    footerLayout().addWidget(createActionButton(addMenuAction(
        "lessonNext", Tr::tr("&Next lesson"), Qt::CTRL | Qt::Key_PageDown, &RacePage::nextLessonRequested)));
    setWorkArea(createWorkArea());
    restart();
}

RacePage::~RacePage()
{
    m_diagram->disconnect(this);
    m_lockTable->setSource(nullptr);
}

void RacePage::changeEvent(QEvent* event)
{
    LessonPage::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        updateFontMetrics();
}

void RacePage::updateFontMetrics()
{
    m_lockTable->setFixedHeight(fontMetrics().height() * 9 / 2);
    m_captionLabel->setMinimumHeight(fontMetrics().height() * 5 / 2);
    m_codeView->document()->setDefaultFont(scaleFont(getMonospaceFont(), 1.2));
}

void RacePage::hideEvent(QHideEvent* event)
{
    m_playAction->setChecked(false);
    scheduleNextStep();
    LessonPage::hideEvent(event);
}

QWidget* RacePage::createToolBar()
{
    m_fixCheckBox->setObjectName("fixSwitch");
    connect(m_fixCheckBox, &QCheckBox::clicked, m_fixAction, &QAction::trigger);
    connect(m_fixAction, &QAction::toggled, m_fixCheckBox, &QCheckBox::setChecked);

    auto* bar = new QFrame;
    setRole(bar, "toolbar");
    auto* rowLayout = new QHBoxLayout(bar);
    rowLayout->setContentsMargins(12, 6, 12, 6);
    rowLayout->addWidget(createActionButton(m_stepAction, "primary"));
    rowLayout->addWidget(createActionButton(m_playAction));
    rowLayout->addWidget(createActionButton(m_restartAction));
    rowLayout->addWidget(createActionButton(m_showCodeAction));
    rowLayout->addStretch();
    rowLayout->addWidget(m_fixCheckBox);
    return bar;
}

QWidget* RacePage::createWorkArea()
{
    m_lockTable->setCompact();

    m_captionLabel->setContentsMargins(14, 2, 14, 2);
    updateFontMetrics();
    auto* captionBar = new QFrame;
    setRole(captionBar, "bar");
    auto* captionRow = new QHBoxLayout(captionBar);
    captionRow->setContentsMargins({});
    captionRow->addWidget(m_captionLabel);

    auto* liveStateLayout = new QHBoxLayout;
    liveStateLayout->addWidget(m_lockTable, 1);
    liveStateLayout->addWidget(m_counterPanel);

    auto* workArea = new QWidget;
    m_workAreaLayout = new QVBoxLayout(workArea);
    m_workAreaLayout->setContentsMargins({});
    m_workAreaLayout->setSpacing(0);
    m_workAreaLayout->addWidget(createToolBar());
    m_workAreaLayout->addWidget(m_codeView, 1);
    m_workAreaLayout->addWidget(m_diagram, 1);
    m_workAreaLayout->addWidget(captionBar);
    m_workAreaLayout->addLayout(liveStateLayout);
    return workArea;
}

void RacePage::restart()
{
    const Race& race = m_fixAction->isChecked() ? m_race.fixedRace : m_race.brokenRace;
    m_lockTable->setSource(nullptr);
    m_inspector.reset();
    m_freePlayPanel.reset();
    m_hasConcluded = m_isInFreePlay = false;
    m_playAction->setChecked(false);
    m_runner = std::make_unique<RaceRunner>(race);
    connect(m_runner.get(), &RaceRunner::stateChanged, this, &RacePage::onRunStateChanged);
    connect(m_runner.get(), &RaceRunner::eventsChanged, this, &RacePage::updateDiagram);

    updateDiagram();
    m_questionBox->setQuestion(race.question);
    m_resultBanner->hide();
    m_outcomeLabel->showText({});

    scrollTextColumn(false);
    updateCaption();
    onRunStateChanged();
}

/// Until the first event, the lock's code is shown instead of the diagram.
void RacePage::updateDiagram()
{
    const Race& race = m_runner->race();
    m_diagram->setDiagram({race.nodeNames, m_runner->events(), m_runner->getLaneStates()});
    const QString jobComment =
        "-- " + Tr::tr("Each client's job: acquire, GET counter, SET it one higher, release.") + "\n";
    const QString code = race.experiment
                             ? jobComment + QString::fromUtf8(race.experiment->code).replace("\n\n", "\n").trimmed()
                             : QString();
    if (m_codeView->toPlainText() != code)
        m_codeView->setPlainText(code);
    const bool isCodeVisible = !code.isEmpty() && (m_runner->events().isEmpty() || m_showCodeAction->isChecked());
    m_codeView->setVisible(isCodeVisible);
    m_diagram->setVisible(!isCodeVisible);
    m_showCodeAction->setEnabled(race.experiment.has_value());
    m_openInLabAction->setEnabled(race.experiment.has_value());
}

void RacePage::exportImage()
{
    m_diagram->exportImage();
}

void RacePage::openInLab()
{
    lab::Experiment experiment = *m_runner->race().experiment;
    experiment.schedule = m_runner->events().value(m_diagram->currentRow()).labSchedule;
    emit labRequested(experiment);
}

/// The fix is named only once it is enabled or the broken variant has been run.
void RacePage::updateFixLabel()
{
    const bool isFixRevealed = m_fixAction->isChecked() || progress().isCompleted(lesson(), 0);
    m_fixCheckBox->setText(isFixRevealed ? escapeMnemonics(Tr::tr("Fix: %1").arg(stripLessonMarkup(m_race.fix)))
                                         : Tr::tr("With the fix"));
}

void RacePage::advanceStep()
{
    m_showCodeAction->setChecked(false);
    m_runner->advanceStep();
}

void RacePage::scheduleNextStep()
{
    if (!m_playAction->isChecked() || m_runner->state() != RaceRunner::State::Ready)
        return m_stepTimer.stop();
    const qsizetype captionLength =
        m_runner->events().isEmpty() ? 0 : m_runner->events().last().narration.toString().size();
    m_stepTimer.start(500ms + 35ms * captionLength);
}

void RacePage::onRunStateChanged()
{
    using enum RaceRunner::State;
    const RaceRunner::State state = m_runner->state();
    if (!m_inspector && m_runner->deployment()) {
        m_inspector = std::make_unique<Inspector>(*m_runner->deployment());
        m_lockTable->setSource(m_inspector.get());
    }
    if (state == Failed)
        m_resultBanner->showMessage(Banner::Tone::Danger, Tr::tr("The lesson cannot continue. Start over."),
                                    m_runner->errorMessage());
    if (state == Finished && !std::exchange(m_hasConcluded, true))
        showConclusion();

    // The Step action stays enabled during a step; otherwise its button would lose the focus at every press.
    const bool hasEnded = m_hasConcluded || state == Failed;
    m_stepAction->setEnabled(!hasEnded);
    m_playAction->setEnabled(!hasEnded);
    m_playAction->setChecked(m_playAction->isChecked() && !hasEnded);
    scheduleNextStep();
    m_counterPanel->updateFromRunner(*m_runner);
    updateFixLabel();
    if (m_freePlayPanel && state == Finished)
        m_freePlayPanel->updateFromScene(m_runner->getLaneStates());
    if (m_isInFreePlay && state == Finished)
        evaluateFreePlay();
}

void RacePage::evaluateFreePlay()
{
    m_outcomeLabel->showText({});
    if (!m_runner->getLaneStates().isContested())
        return m_resultBanner->showMessage(Banner::Tone::Info, Tr::tr("Your own experiment"));
    m_resultBanner->showMessage(
        Banner::Tone::Danger, Tr::tr("Both think they hold it"),
        Tr::tr("Each got a majority, and two majorities share a node. That node had lost the first lock: it restarted "
               "empty, or the lease expired. So a master that crashed must stay offline for a whole lease."));
}

void RacePage::updateCaption()
{
    const QList<RaceEvent> pastEvents = m_runner->events().mid(0, m_diagram->currentRow() + 1);
    // Skip events without a caption, such as watchdog renewals.
    const auto captionEvent = std::find_if(pastEvents.rbegin(), pastEvents.rend(),
                                           [](const RaceEvent& event) { return !event.narration.isEmpty(); });
    const LocalizedText initialCaption =
        LocalizedText::fromString(Tr::tr("Every arrow is a real command. Predict, then press Step or Play."));
    m_captionLabel->showText(captionEvent == pastEvents.rend() ? initialCaption : captionEvent->narration);
    const QByteArray script = pastEvents.isEmpty() || m_hasConcluded ? QByteArray() : pastEvents.last().script;
    static const QRegularExpression commentPattern(
        "^--.*\\n", QRegularExpression::MultilineOption); // Comments duplicate the caption.
    const QString annotation = pastEvents.isEmpty() || m_hasConcluded
                                   ? QString()
                                   : pastEvents.last().annotation; // The diagram may elide this text.
    m_scriptLabel->setText((annotation + "\n\n" + QString::fromUtf8(script).remove(commentPattern)).trimmed());
    m_scriptLabel->setVisible(!m_scriptLabel->text().isEmpty());
}

void RacePage::showConclusion()
{
    const Race& race = m_runner->race();
    m_scriptLabel->hide();
    scrollTextColumn(true);
    if (!m_runner->errorMessage().isEmpty()) {
        return m_resultBanner->showMessage(
            Banner::Tone::Warning,
            lesson().isBundled()
                ? Tr::tr("This run differs from the lesson, perhaps because a lease expired. Start over.")
                : Tr::tr("The result differs from the lesson's expected result. Its author should check it."),
            m_runner->errorMessage());
    }

    if (m_fixAction->isChecked())
        m_resultBanner->showMessage(Banner::Tone::Good, Tr::tr("The fix works"));
    else
        m_resultBanner->showMessage(Banner::Tone::Danger, Tr::tr("The lock failed. Now turn on the fix."));
    m_questionBox->revealAnswer();
    m_outcomeLabel->showText(race.outcome);

    progress().markCompleted(lesson(), m_fixAction->isChecked() ? 1 : 0);
    if (race.freePlayHint.isEmpty())
        return;
    m_captionLabel->showText(race.freePlayHint);
    m_freePlayPanel = std::make_unique<FreePlayPanel>(race);
    m_workAreaLayout->insertWidget(m_workAreaLayout->indexOf(m_diagram) + 1, m_freePlayPanel.get());
    connect(m_freePlayPanel.get(), &FreePlayPanel::stepRequested, this, [this](RaceStep step) {
        step.narration = m_runner->race().freePlayHint;
        m_isInFreePlay = true;
        m_runner->enqueueUserStep(step);
    });
}

} // namespace lockscope
