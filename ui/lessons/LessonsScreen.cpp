#include "ui/lessons/LessonsScreen.h"

#include "core/base/ApplicationInfo.h"
#include "core/base/Tr.h"
#include "core/lessons/grading/LessonGrader.h"
#include "core/lessons/grading/Submission.h"
#include "ui/common/Dialogs.h"
#include "ui/lessons/DrillPage.h"
#include "ui/lessons/LessonCatalog.h"
#include "ui/lessons/LockPage.h"
#include "ui/lessons/RacePage.h"
#include "ui/lessons/ScriptPage.h"
#include "ui/lessons/grading/GradesDialog.h"
#include "ui/workbench/project/TestPanel.h"

#include <QLineEdit>
#include <QScrollBar>
#include <QStackedLayout>

namespace lockscope {

LessonsScreen::LessonsScreen(Session& session, QWidget* parent)
    : Screen(Tr::tr("&Lessons"), parent)
    , m_session(session)
    , m_progress(getDataPath("lessons.json"))
    , m_stackLayout(new QStackedLayout)
    , m_catalog(new LessonCatalog)
    , m_testPanel(new TestPanel)
{
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins({});
    columnLayout->addLayout(m_stackLayout, 2);
    columnLayout->addWidget(m_testPanel, 1);
    m_stackLayout->addWidget(m_catalog);
    setFocusProxy(m_catalog);
    menu()->addSeparator();
    menu()->addAction(Tr::tr("Add a directory of l&essons…"), QKeySequence::Open, this,
                      &LessonsScreen::promptForCourseDirectory);
    menu()->addAction(Tr::tr("Reloa&d the lessons"), Qt::Key_F5, this, &LessonsScreen::reload);
    menu()
        ->addAction(Tr::tr("Chec&k my lessons"), this, &LessonsScreen::checkCustomLessons)
        ->setObjectName("checkLessons");
    menu()->addAction(Tr::tr("Grade a directory of ans&wers…"), this, [this] {
        promptForFile(this, {QFileDialog::Directory}, std::bind_front(&LessonsScreen::gradeDirectory, this));
    });
    menu()->addSeparator();
    menu()
        ->addAction(Tr::tr("Save &my answers…"), QKeySequence::Save, this, &LessonsScreen::saveAnswers)
        ->setObjectName("saveAnswers");
    menu()->addAction(Tr::tr("For&get my progress…"), this, &LessonsScreen::confirmProgressReset);

    connect(m_catalog, &LessonCatalog::lessonSelected, this, &LessonsScreen::openLesson);
    connect(m_catalog, &LessonCatalog::addDirectoryRequested, this, &LessonsScreen::promptForCourseDirectory);
    connect(m_catalog, &LessonCatalog::removalRequested, this, &LessonsScreen::removeCourseDirectory);
    connect(&m_progress, &LessonProgress::changed, this, &LessonsScreen::updateFromProgress);
}

LessonsScreen::~LessonsScreen() = default;

void LessonsScreen::openLesson(const QString& id)
{
    const QString previousId = std::exchange(m_openLessonId, id);
    setFocusProxy(m_catalog);
    m_page.reset();
    const QList<Lesson> allLessons = getLessons();
    const auto lesson = std::ranges::find(allLessons, id, &Lesson::id);
    if (lesson == allLessons.end())
        return m_catalog->focusLesson(previousId);

    m_page.reset(createPage(*lesson));
    // The connections are queued, because the slots destroy the sending page.
    connect(m_page.get(), &LessonPage::closeRequested, this, [this] { openLesson({}); }, Qt::QueuedConnection);
    connect(m_page.get(), &LessonPage::nextLessonRequested, this, &LessonsScreen::openNextLesson, Qt::QueuedConnection);
    connect(m_page.get(), &LessonPage::labRequested, this, &Screen::labRequested);
    m_testPanel->hide();
    menu()->insertActions(menu()->actions().first(), m_page->actions());
    // Keep the actions only in the menu, so that their shortcuts are active only while this screen is current.
    for (QAction* action : m_page->actions())
        m_page->removeAction(action);
    m_stackLayout->setCurrentIndex(m_stackLayout->addWidget(m_page.get()));
    setFocusProxy(m_page.get());
    setFocus();
}

void LessonsScreen::addCourseDirectory(const QString& directory)
{
    m_progress.setDirectories(m_progress.directories() + QStringList{QDir(directory).absolutePath()});
    m_openLessonId.clear();
    reload();
    QTimer::singleShot(0, m_catalog,
                       [this] { m_catalog->verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum); });
}

void LessonsScreen::showEvent(QShowEvent* event)
{
    if (m_courses.isEmpty())
        reload();
    Screen::showEvent(event);
}

QList<Lesson> LessonsScreen::getLessons() const
{
    return collectLessons(m_courses);
}

LessonPage* LessonsScreen::createPage(const Lesson& lesson)
{
    if (std::holds_alternative<ScriptLesson>(lesson.content))
        return new ScriptPage(lesson, m_progress);
    if (std::holds_alternative<RaceLesson>(lesson.content))
        return new RacePage(lesson, m_progress);
    if (std::holds_alternative<LockLesson>(lesson.content))
        return new LockPage(lesson, m_progress);
    auto* drillPage = new DrillPage(lesson, m_progress, m_session);
    connect(drillPage, &DrillPage::locksRequested, this, &Screen::locksRequested);
    return drillPage;
}

void LessonsScreen::openNextLesson()
{
    const QList<Lesson> allLessons = getLessons();
    openLesson(
        allLessons.value(std::ranges::find(allLessons, m_openLessonId, &Lesson::id) - allLessons.begin() + 1).id);
}

void LessonsScreen::reload()
{
    m_courses = loadBundledCourses();
    for (const QString& directory : m_progress.directories())
        m_courses.append(readCourse(directory));
    updateFromProgress();
    openLesson(QString(m_openLessonId));
}

void LessonsScreen::promptForCourseDirectory()
{
    promptForFile(this, {QFileDialog::Directory}, std::bind_front(&LessonsScreen::addCourseDirectory, this));
}

void LessonsScreen::removeCourseDirectory(const QString& directory)
{
    QStringList directories = m_progress.directories();
    directories.removeAll(directory);
    m_progress.setDirectories(directories);
    reload();
}

void LessonsScreen::checkCustomLessons()
{
    if (m_progress.directories().isEmpty())
        return showErrorDialog(this, Tr::tr("Lessons"), Tr::tr("Add a directory of your own lessons first."));
    reload();
    const auto checkCourses = [courses =
                                   m_courses.last(m_progress.directories().size())](const std::stop_token& stopToken) {
        QList<ScriptTestResult> results;
        for (const Course& course : courses)
            results += LessonGrader(stopToken).validateLessons(course);
        return results;
    };
    m_testPanel->beginRun(QFileInfo(m_progress.directories().first()).path());
    m_checkTask.start<QList<ScriptTestResult>>(
        checkCourses,
        {m_testPanel, [this](const QList<ScriptTestResult>& results) { m_testPanel->showResults(results); }});
}

void LessonsScreen::gradeDirectory(const QString& directory)
{
    (new GradesDialog(directory, getLessons(), this))->open();
}

void LessonsScreen::saveAnswers()
{
    const Submission submission = Submission::fromProgress({}, getLessons(), m_progress);
    if (submission.answers.isEmpty())
        return showErrorDialog(this, Tr::tr("Not saved"), Tr::tr("You have not answered any exercise yet."));
    auto* nameEdit = new QLineEdit;
    nameEdit->setObjectName("learnerName");
    showFormDialog(
        this, Tr::tr("Save my answers"), {{Tr::tr("Your name"), nameEdit}},
        Tr::tr("One file with your %1 answers, to submit to your teacher. For a solved exercise, it has the last "
               "answer that passed.")
            .arg(submission.answers.size()),
        Tr::tr("Save…"), [this, nameEdit, submission] {
            const Submission namedSubmission{nameEdit->text().simplified(), submission.answers};
            promptToSaveFile(
                this,
                QString(namedSubmission.learnerName.isEmpty() ? "answers" : namedSubmission.learnerName).remove(u'/')
                    + ".json",
                {"JSON (*.json)"}, [namedSubmission](const QString&) { return namedSubmission.toJson(); });
        });
    nameEdit->setFocus();
}

void LessonsScreen::confirmProgressReset()
{
    promptForConfirmation(this, Tr::tr("Forget my progress"),
                          Tr::tr("Mark every lesson as not done, and delete your answers?"), Tr::tr("Forget"),
                          [this] { m_progress.resetProgress(); });
}

void LessonsScreen::updateFromProgress()
{
    m_catalog->showCourses(m_courses, m_progress);
    const QList<Lesson> allLessons = getLessons();
    const auto completedCount = std::ranges::count_if(
        allLessons, [this](const Lesson& lesson) { return m_progress.listRemainingParts(lesson).isEmpty(); });
    const QString progressText = Tr::tr("Lessons done: %1 of %2").arg(completedCount).arg(allLessons.size());
    setStatus(m_progress.errorMessage().isEmpty() ? progressText : progressText + " · " + m_progress.errorMessage());
}

} // namespace lockscope
