#include "ui/lab/LabPane.h"

#include "core/base/Tr.h"
#include "core/lab/LabFormatting.h"
#include "ui/common/Banner.h"
#include "ui/common/Widgets.h"
#include "ui/diagram/SequenceDiagram.h"
#include "ui/lab/LockEditor.h"
#include "ui/lab/ScheduleToolBar.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QInputMethod>
#include <QTabBar>

#include <algorithm>

namespace lockscope {
namespace {

bool isLimitation(const std::optional<lab::ModelCheckResult>& checkResult, lab::ViolationKind violationKind)
{
    return checkResult
           && std::ranges::contains(checkResult->limitations, violationKind, &lab::Counterexample::violationKind);
}

QString formatViolationTitle(const std::optional<lab::ModelCheckResult>& checkResult, lab::ViolationKind violationKind)
{
    return isLimitation(checkResult, violationKind) ? Tr::tr("%1 (needs a failover)").arg(getTitle(violationKind))
                                                    : getTitle(violationKind);
}

} // namespace

LabPane::LabPane()
    : m_searchAction(createAction("breakIt", {}, this, Qt::CTRL | Qt::Key_Return))
    , m_puzzleAction(createAction("puzzle", Tr::tr("Puzzle"), this, Qt::CTRL | Qt::Key_P))
    , m_exportImageAction(createAction("savePicture", Tr::tr("Save the diagram as a picture…"), this))
    , m_editor(new LockEditor)
    , m_statusBanner(new Banner)
    , m_violationTabBar(new QTabBar)
    , m_diagram(new SequenceDiagram)
    , m_captionLabel(createParagraphLabel())
    , m_scheduleToolBar(new ScheduleToolBar(m_lab))
{
    m_statusBanner->setObjectName("labStatus");
    m_captionLabel->setObjectName("labCaption");
    m_captionLabel->setContentsMargins(10, 2, 10, 2);
    m_violationTabBar->setObjectName("violations");
    m_violationTabBar->setAccessibleName(Tr::tr("Violations"));
    m_violationTabBar->setExpanding(false);
    m_violationTabBar->setStyleSheet("QTabBar::tab { padding: 4px 8px; }");

    auto* sidePanel = new QWidget;
    auto* columnLayout = new QVBoxLayout(sidePanel);
    columnLayout->setContentsMargins({});
    columnLayout->setSpacing(0);
    columnLayout->addWidget(m_violationTabBar);
    columnLayout->addWidget(m_statusBanner);
    columnLayout->addWidget(m_diagram, 1);
    columnLayout->addWidget(m_captionLabel);
    columnLayout->addWidget(m_scheduleToolBar);
    addWidget(m_editor);
    addWidget(sidePanel);
    setChildrenCollapsible(false);
    setSizes({4000, 6000});
    setFocusProxy(m_editor);

    connect(m_searchAction, &QAction::triggered, this, &LabPane::toggleSearch);
    connect(m_puzzleAction, &QAction::triggered, &m_lab, &lab::Lab::startPuzzle);
    connect(m_exportImageAction, &QAction::triggered, m_diagram, &SequenceDiagram::exportImage);
    connect(m_editor, &LuaEditor::edited, this, [this] { m_lab.setCode(m_editor->getScript()); });
    connect(m_violationTabBar, &QTabBar::tabBarClicked, &m_lab, &lab::Lab::showViolation);
    connect(m_violationTabBar, &QTabBar::currentChanged, &m_lab, &lab::Lab::showViolation);
    connect(m_diagram, &QListWidget::currentRowChanged, this, &LabPane::updateCaption);
    connect(&m_lab, &lab::Lab::edited, this, [this] { m_editor->setScript(m_lab.experiment().code); });
    connect(&m_lab, &lab::Lab::changed, this, &LabPane::updateFromLab);
    connect(&m_lab, &lab::Lab::progressed, this, [this](qint64 scheduleCount) {
        if (m_lab.isSearching())
            m_statusBanner->showMessage(
                Banner::Tone::Info, Tr::tr("Searching…"),
                Tr::tr("%1 schedules so far.").arg(QLocale(QLocale::English).toString(scheduleCount)));
    });
    updateFromLab();
}

LabPane::~LabPane()
{
    m_diagram->disconnect(this);
    m_violationTabBar->disconnect();
}

QList<QAction*> LabPane::getMenuActions() const
{
    return QList{m_searchAction, m_puzzleAction} + m_scheduleToolBar->actions() + QList{m_exportImageAction};
}

void LabPane::toggleSearch()
{
    QGuiApplication::inputMethod()->commit();
    m_lab.isSearching() ? m_lab.stopSearch() : m_lab.startSearch();
}

void LabPane::updateFromLab()
{
    const QList<RaceEvent> events = convertToRaceEvents(m_lab.trace().steps);
    const QList<bool> clearedClientFlags(m_lab.experiment().scenario.clientCount, false);
    m_searchAction->setText(m_lab.isSearching() ? Tr::tr("Stop") : Tr::tr("Break it"));
    m_exportImageAction->setEnabled(!events.isEmpty());
    QString conclusion;
    for (const lab::ScheduleStep& step : m_lab.trace().steps) {
        if (!step.violations.isEmpty())
            conclusion = describeViolation(step, step.violations.first());
    }
    m_diagram->setDiagram(
        {{"Redis"},
         events,
         events.isEmpty() ? RaceEvent::LaneStates{clearedClientFlags, clearedClientFlags} : events.last().laneStates,
         true,
         conclusion});
    updateViolationTabs();
    updateCaption();
}

void LabPane::updateViolationTabs()
{
    const QList<lab::Counterexample> violations = m_lab.result() && !m_lab.puzzle()
                                                      ? m_lab.result()->violations + m_lab.result()->limitations
                                                      : QList<lab::Counterexample>();
    const QSignalBlocker signalBlocker(m_violationTabBar);
    while (m_violationTabBar->count() > violations.size())
        m_violationTabBar->removeTab(0);
    while (m_violationTabBar->count() < violations.size())
        m_violationTabBar->addTab({});
    for (int i = 0; i < violations.size(); ++i) {
        m_violationTabBar->setTabText(i, formatViolationTitle(m_lab.result(), violations[i].violationKind));
        if (violations[i].trace.schedule == m_lab.experiment().schedule)
            m_violationTabBar->setCurrentIndex(i);
    }
    m_violationTabBar->setVisible(violations.size() > 1);
}

void LabPane::updateStatus()
{
    using enum Banner::Tone;
    const lab::ExecutionTrace& executionTrace = m_lab.trace();
    const std::optional<lab::ModelCheckResult>& checkResult = m_lab.result();
    const std::optional<lab::LabError> error =
        executionTrace.error || !checkResult ? executionTrace.error : checkResult->failureTrace.error;
    const bool isStopped = error && error->kind == lab::LabError::Kind::Stopped;
    const bool isViolationSelected = !executionTrace.steps.value(m_diagram->currentRow()).violations.isEmpty();
    const auto violatingStep = std::find_if(
        isViolationSelected ? executionTrace.steps.rend() - m_diagram->currentRow() - 1 : executionTrace.steps.rbegin(),
        executionTrace.steps.rend(), [](const lab::ScheduleStep& step) { return !step.violations.isEmpty(); });

    if (m_lab.isSearching()) {
        m_statusBanner->showMessage(Info, Tr::tr("Searching…"), describeScenario(m_lab.experiment().scenario));
    } else if (!m_lab.isTraceCurrent()) {
        if (!checkResult
            && m_statusBanner->property("role") == "banner-good") // The success message applied to the previous code.
            m_statusBanner->showMessage(Info, Tr::tr("The code has changed."));
    } else if (error && !isStopped) {
        m_statusBanner->showMessage(Warning, Tr::tr("The lab cannot run this code."), describeError(*error));
    } else if (m_lab.puzzle()) {
        showPuzzleStatus();
    } else if (violatingStep != executionTrace.steps.rend()) {
        const QString incompleteNotice = checkResult && !checkResult->isExhaustive
                                             ? u' ' + Tr::tr("The search did not finish, so there may be more.")
                                             : QString();
        const lab::ScheduleStep::InvariantViolation& violation = violatingStep->violations.last();
        const bool needsFailover = isLimitation(checkResult, violation.violationKind);
        const QString passMessage =
            needsFailover && checkResult->hasPassed() ? u' ' + describePass(*checkResult) : QString();
        m_statusBanner->showMessage(needsFailover ? Warning : Danger,
                                    formatViolationTitle(checkResult, violation.violationKind),
                                    describeViolation(*violatingStep, violation) + passMessage + incompleteNotice);
    } else if (checkResult && checkResult->violations.isEmpty()) {
        m_statusBanner->showMessage(checkResult->isExhaustive && checkResult->limitations.isEmpty() ? Good : Warning,
                                    checkResult->isExhaustive ? describePass(*checkResult) : Tr::tr("None so far."),
                                    describeCoverage(*checkResult));
    } else if (m_lab.isViolationFixed()) {
        m_statusBanner->showMessage(Info, Tr::tr("The same schedule no longer breaks it."),
                                    Tr::tr("Another schedule may. Press Break it to check them all."));
    } else {
        m_statusBanner->showMessage(Info,
                                    Tr::tr("Break it checks every schedule. Or schedule the steps manually, below."),
                                    Tr::tr("Each redis.call is one round trip, and anything may happen between two."));
    }
}

void LabPane::showPuzzleStatus()
{
    using enum Banner::Tone;
    const auto [violationKind, maxActions] = *m_lab.puzzle();
    const qsizetype usedMoveCount = m_lab.trace().findViolationStep(violationKind) + 1;
    const QString goalText = Tr::tr("%1, in %2 moves.").arg(getPuzzleGoal(violationKind), QString::number(maxActions));
    if (usedMoveCount == 0)
        return m_statusBanner->showMessage(Info, goalText, Tr::tr("Moves so far: %1").arg(m_lab.trace().steps.size()));
    const QString violationText = lab::describeCounterexample({violationKind, m_lab.trace()});
    if (usedMoveCount <= maxActions)
        m_statusBanner->showMessage(Good, Tr::tr("Solved. There is no shorter schedule."), violationText);
    else
        m_statusBanner->showMessage(
            Warning, Tr::tr("That took %1 moves. It can be done in %2.").arg(usedMoveCount).arg(maxActions),
            violationText);
}

void LabPane::updateCaption()
{
    updateStatus();
    const lab::ExecutionTrace& executionTrace = m_lab.trace();
    const int row = m_diagram->currentRow();
    const lab::ScheduleStep step = executionTrace.steps.value(row);
    QStringList sentences;
    if (row >= 0 && row < executionTrace.steps.size()) {
        const QString outcome = formatStepOutcome(step);
        const QString outcomeSentence = step.function.isEmpty() || outcome.isEmpty()
                                            ? QString()
                                            : getClientName(step.action.client) + u' ' + outcome + ". ";
        sentences.append(QString::number(row + 1) + ": " + outcomeSentence + describeKeys(step.keys));
    }
    if (executionTrace.skippedActionCount > 0)
        sentences.append(formatPlural(executionTrace.skippedActionCount,
                                      Tr::tr("%1 move was not possible, and is skipped."),
                                      Tr::tr("%1 moves were not possible, and are skipped.")));
    m_captionLabel->setText(sentences.join(u'\n'));
    if (m_lab.isTraceCurrent())
        m_editor->highlightLine(executionTrace.error ? executionTrace.error->line : step.line,
                                executionTrace.error || !step.violations.isEmpty());
}

} // namespace lockscope
