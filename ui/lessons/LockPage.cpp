#include "ui/lessons/LockPage.h"

#include "core/base/Tr.h"
#include "core/lab/LabFormatting.h"
#include "ui/common/Banner.h"
#include "ui/common/LayoutPersistence.h"
#include "ui/lab/LabPane.h"
#include "ui/lab/LockEditor.h"
#include "ui/lessons/LessonText.h"

namespace lockscope {

LockPage::LockPage(const Lesson& lesson, LessonProgress& progress)
    : LessonPage(lesson, progress)
    , m_content(std::get<LockLesson>(lesson.content))
    , m_resultBanner(new Banner)
    , m_explanationLabel(new LessonLabel("why"))
    , m_solutionAction(addMenuAction("lessonSolution", Tr::tr("Show a &solution"), {}, &LockPage::showSolution))
    , m_solutionButton(createActionButton(m_solutionAction, "flat"))
    , m_pane(new LabPane)
{
    m_resultBanner->setObjectName("lessonResult");
    m_solutionAction->setVisible(!m_content.solution.isEmpty());
    addMenuAction("lessonReset", Tr::tr("Start &over"), Qt::CTRL | Qt::Key_R, &LockPage::resetCode);
    addActions(m_pane->getMenuActions());
    addToTextColumn(new LessonLabel("intro", lesson.intro));
    addToTextColumn(createParagraphLabel(describeScenario(m_content.initialExperiment.scenario), "muted"));
    for (QWidget* widget : QWidgetList{m_resultBanner, m_explanationLabel, m_solutionButton})
        addToTextColumn(widget)->hide();
    footerLayout().addWidget(createActionButton(m_pane->searchAction(), "primary"));
    footerLayout().addStretch();
    footerLayout().addWidget(createActionButton(addMenuAction(
        "lessonNext", Tr::tr("&Next lesson"), Qt::CTRL | Qt::Key_PageDown, &LockPage::nextLessonRequested)));
    m_pane->setSizes({4600, 5400});
    persistLayout(m_pane, "lock-lesson");
    setWorkArea(m_pane, "lock-lesson-guide", 320);

    const QByteArray draft = progress.getAttempt(lesson, 0).draft;
    loadCode(draft.isEmpty() ? m_content.initialExperiment.code : draft);
    m_pane->editor().SendScintilla(QsciScintillaBase::SCI_EMPTYUNDOBUFFER);
    connect(&m_pane->lab(), &lab::Lab::edited, this, &LockPage::onEdited);
    connect(&m_pane->lab(), &lab::Lab::searched, this, &LockPage::onSearchFinished);
}

void LockPage::loadCode(const QByteArray& code)
{
    m_pane->lab().openExperiment({code, m_content.initialExperiment.scenario});
}

void LockPage::resetCode()
{
    loadCode(m_content.initialExperiment.code);
}

void LockPage::showSolution()
{
    progress().markAssisted(lesson(), 0);
    loadCode(m_content.solution);
}

void LockPage::onEdited()
{
    const QByteArray& code = m_pane->lab().experiment().code;
    progress().setDraft(lesson(), 0, code == m_content.initialExperiment.code ? QByteArray() : code);
    m_resultBanner->hide();
}

void LockPage::onSearchFinished()
{
    const bool isSolved = m_pane->lab().result()->hasPassed();
    m_explanationLabel->showText(isSolved ? m_content.explanation : m_content.hint);
    m_solutionButton->setVisible(!isSolved && m_solutionAction->isVisible());
    if (isSolved)
        progress().markPassed(lesson(), 0, m_pane->lab().experiment().code);
    m_resultBanner->showMessage(isSolved ? Banner::Tone::Good : Banner::Tone::Warning,
                                isSolved ? formatSolvedMessage(0) : Tr::tr("Not yet"));
    scrollTextColumn(true);
}

} // namespace lockscope
