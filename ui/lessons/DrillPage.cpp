#include "ui/lessons/DrillPage.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/demo/Sandbox.h"
#include "core/session/Session.h"
#include "ui/common/Banner.h"
#include "ui/common/Widgets.h"
#include "ui/lessons/LessonText.h"
#include "ui/lessons/QuestionBox.h"

#include <QRandomGenerator>
#include <QScrollArea>
#include <QScrollBar>

namespace lockscope {
namespace {

template <class T>
T pickRandomElement(const QList<T>& list)
{
    return list.at(QRandomGenerator::global()->bounded(list.size()));
}

} // namespace

DrillPage::DrillPage(const Lesson& lesson, LessonProgress& progress, Session& session)
    : LessonPage(lesson, progress)
    , m_content(std::get<DrillLesson>(lesson.content))
    , m_session(session)
    , m_progressLabel(createParagraphLabel())
    , m_ticketBanner(new Banner)
    , m_lockQuestionBox(new QuestionBox("whichLock"))
    , m_causeQuestionBox(new QuestionBox("whichCause"))
    , m_resultBanner(new Banner)
    , m_explanationLabel(new LessonLabel("why"))
    , m_startAction(
          addMenuAction("drillStart", Tr::tr("&Start a new drill"), Qt::CTRL | Qt::Key_R, &DrillPage::startDrill))
    , m_showLocksAction(addMenuAction("drillLook", Tr::tr("Go to the &Locks screen"), {}, &DrillPage::locksRequested))
    , m_checkAction(addMenuAction("drillCheck", Tr::tr("&Check"), Qt::CTRL | Qt::Key_Return, &DrillPage::checkAnswers))
{
    addToTextColumn(new LessonLabel("intro", lesson.intro));
    addToTextColumn(
        createParagraphLabel(Tr::tr("Starting a drill switches the window's connection to the sandbox."), "muted"));
    addToTextColumn(m_progressLabel);
    footerLayout().addWidget(createActionButton(m_startAction, "primary"));
    footerLayout().addStretch();
    setWorkArea(createAnswerPane());

    m_showLocksAction->setEnabled(false);
    m_checkAction->setEnabled(false);
    m_lockQuestionBox->setQuestion({});
    m_causeQuestionBox->setQuestion({});
    m_ticketBanner->showMessage(Banner::Tone::Info, Tr::tr("No drill is running. Start a new drill to get a ticket."));
    connect(&session, &Session::deploymentChanged, this, &DrillPage::onDeploymentChanged);
    connect(&progress, &LessonProgress::changed, this, &DrillPage::updateProgressLabel);
    updateProgressLabel();
}

QWidget* DrillPage::createAnswerPane()
{
    m_ticketBanner->setObjectName("ticket");
    m_ticketBanner->addButton(createActionButton(m_showLocksAction));
    m_resultBanner->setObjectName("lessonResult");
    auto* questionLayout = new QHBoxLayout;
    questionLayout->addWidget(m_lockQuestionBox, 1, Qt::AlignTop);
    questionLayout->addWidget(m_causeQuestionBox, 2, Qt::AlignTop);

    auto* answerPane = new QWidget;
    auto* columnLayout = new QVBoxLayout(answerPane);
    columnLayout->setContentsMargins(20, 16, 20, 16);
    columnLayout->setSpacing(12);
    columnLayout->addWidget(m_ticketBanner);
    columnLayout->addLayout(questionLayout);
    columnLayout->addWidget(createActionButton(m_checkAction), 0, Qt::AlignLeft);
    columnLayout->addWidget(m_resultBanner);
    columnLayout->addWidget(m_explanationLabel);
    columnLayout->addStretch();

    auto* scrollArea = createScrollArea(answerPane);
    scrollArea->setFocusPolicy(Qt::NoFocus);
    // The result is appended at the bottom, so scroll there when the range grows.
    connect(scrollArea->verticalScrollBar(), &QScrollBar::rangeChanged, this, [this, scrollArea](int, int maximum) {
        scrollArea->verticalScrollBar()->setValue(m_resultBanner->isHidden() ? 0 : maximum);
    });
    return scrollArea;
}

void DrillPage::startDrill()
{
    m_drill.reset();
    m_checkAction->setEnabled(false);
    m_session.openSandbox();
    m_isWaitingForSandbox = true;
    onDeploymentChanged();
}

void DrillPage::onDeploymentChanged()
{
    if (!m_isWaitingForSandbox)
        return;
    const bool isStarting = m_session.sandbox() && !m_session.deployment() && m_session.sandboxError().isEmpty();
    m_isWaitingForSandbox = isStarting;
    if (isStarting)
        m_ticketBanner->showMessage(Banner::Tone::Info, Tr::tr("Starting the sandbox…"));
    else if (m_session.sandbox() && m_session.deployment())
        injectFault();
    else
        m_ticketBanner->showMessage(Banner::Tone::Danger, Tr::tr("The sandbox did not start."),
                                    m_session.sandboxError());
}

void DrillPage::injectFault()
{
    const QList<int> unsolvedCases = progress().listRemainingParts(lesson());
    m_caseIndex = unsolvedCases.isEmpty() ? QRandomGenerator::global()->bounded(lesson().getPartCount())
                                          : pickRandomElement(unsolvedCases);
    const QByteArray service = pickRandomElement(m_content.services);
    m_drill = std::make_unique<Drill>(*m_session.sandbox(), m_content.cases.at(m_caseIndex).fault, service);

    Question lockQuestion{.text = LocalizedText::fromString(Tr::tr("Which lock is stuck?")),
                          .answerIndex = int(m_drill->keys().indexOf(m_drill->stuckKey()))};
    for (const QByteArray& key : m_drill->keys())
        lockQuestion.choices.append(LocalizedText::fromString(u'`' + toDisplayText(key) + u'`'));
    Question causeQuestion{.text = LocalizedText::fromString(Tr::tr("Why?")), .answerIndex = m_caseIndex};
    for (const DrillCase& drillCase : std::as_const(m_content.cases))
        causeQuestion.choices.append(drillCase.cause);
    m_lockQuestionBox->setQuestion(lockQuestion);
    m_causeQuestionBox->setQuestion(causeQuestion);

    m_ticketBanner->showMessage(
        Banner::Tone::Warning, Tr::tr("Ticket: one of the %1 jobs is stuck.").arg(toDisplayText(service)),
        Tr::tr("Watch its locks for up to a minute: some causes show only over time. Release the "
               "stuck one, then come back here and report."));
    m_resultBanner->hide();
    m_explanationLabel->showText({});
    m_showLocksAction->setEnabled(true);
    m_checkAction->setEnabled(true);
}

void DrillPage::checkAnswers()
{
    m_drill->countLockedNodes({m_drill.get(), std::bind_front(&DrillPage::onLockedNodesCounted, this)});
}

void DrillPage::onLockedNodesCounted(const Result<int>& lockedNodeCount)
{
    const auto showUnsolved = [this](const QString& reason) {
        m_resultBanner->showMessage(Banner::Tone::Warning, Tr::tr("Not yet"), reason);
    };
    if (!lockedNodeCount)
        return showUnsolved(lockedNodeCount.error().message);
    if (!m_lockQuestionBox->isCorrect() || !m_causeQuestionBox->isCorrect())
        return showUnsolved(Tr::tr("Choose a lock and a cause."));
    if (m_lockQuestionBox->isCorrect() == false)
        return showUnsolved(Tr::tr("That lock is healthy: it keeps changing owner."));
    if (m_causeQuestionBox->isCorrect() == false)
        return showUnsolved(
            Tr::tr("The right lock, but another cause. Look at its lease, its count, its nodes and who holds it."));
    if (*lockedNodeCount > 0) {
        return showUnsolved(formatPlural(
            *lockedNodeCount, Tr::tr("Your diagnosis is right. Now release the lock: it is still on %1 node."),
            Tr::tr("Your diagnosis is right. Now release the lock: it is still on %1 nodes.")));
    }
    if (m_drill->hasHealthyWorkerLostLock())
        return showUnsolved(
            Tr::tr("A healthy lock was released too, so two workers may have run at once. Start a new drill."));

    m_resultBanner->showMessage(Banner::Tone::Good, Tr::tr("Solved"));
    m_lockQuestionBox->revealAnswer();
    m_causeQuestionBox->revealAnswer();
    m_explanationLabel->showText(m_content.cases.at(m_caseIndex).explanation);
    progress().markCompleted(lesson(), m_caseIndex);
}

void DrillPage::updateProgressLabel()
{
    const int partCount = lesson().getPartCount();
    m_progressLabel->setText(Tr::tr("Kinds of fault solved: %1 of %2")
                                 .arg(partCount - progress().listRemainingParts(lesson()).size())
                                 .arg(partCount));
}

} // namespace lockscope
