#include "ui/MainWindow.h"

#include "core/base/Settings.h"
#include "core/base/Tr.h"
#include "core/locks/alert/AlertLog.h"
#include "core/locks/alert/AlertMonitor.h"
#include "core/locks/record/AsyncRecordingPlayer.h"
#include "core/session/RecordingController.h"
#include "core/session/Session.h"
#include "ui/alert/Notifier.h"
#include "ui/common/ElidedLabel.h"
#include "ui/common/LayoutPersistence.h"
#include "ui/common/Preferences.h"
#include "ui/common/Widgets.h"
#include "ui/connections/ConnectionControls.h"
#include "ui/help/HelpMenu.h"
#include "ui/journal/JournalScreen.h"
#include "ui/lab/LabScreen.h"
#include "ui/lessons/LessonsScreen.h"
#include "ui/lessons/grading/ExerciseDialog.h"
#include "ui/locks/LocksScreen.h"
#include "ui/record/RecordActions.h"
#include "ui/trace/TraceIndicator.h"
#include "ui/trace/TraceScreen.h"
#include "ui/workbench/WorkbenchScreen.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileInfo>
#include <QMenuBar>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>

namespace lockscope {

MainWindow::MainWindow(Session& session, Preferences* preferences)
    : m_session(session)
    , m_connectionControls(new ConnectionControls(session, this))
    , m_tabBar(new QTabBar)
    , m_screenStack(new QStackedWidget)
    , m_statusLabel(new ElidedLabel("muted"))
    , m_workbenchScreen(new WorkbenchScreen(session))
    , m_traceScreen(new TraceScreen(session))
{
    QMenu* connectionMenu = menuBar()->addMenu(Tr::tr("&Connection"));
    connectionMenu->addActions(m_connectionControls->getActions());
    connectionMenu->addSeparator();
    connectionMenu
        ->addAction(Tr::tr("New w&indow…"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, this,
                    [this] { emit newWindowRequested({}); })
        ->setObjectName("newWindow");
    connectionMenu->addAction(Tr::tr("&Quit"), Qt::CTRL | Qt::Key_Q, qApp, &QApplication::closeAllWindows,
                              Qt::QueuedConnection);
    connect(m_connectionControls, &ConnectionControls::newWindowRequested, this, &MainWindow::newWindowRequested);

    auto* viewMenu = new QMenu(Tr::tr("&View"), this);
    addScreen(new LocksScreen(session), viewMenu);
    addScreen(m_workbenchScreen, viewMenu);
    addScreen(new LessonsScreen(session), viewMenu);
    addScreen(new JournalScreen, viewMenu);
    addScreen(m_traceScreen, viewMenu);
    addScreen(new LabScreen, viewMenu);
    viewMenu->addSeparator();
    if (preferences)
        preferences->addActionsTo(viewMenu);
    menuBar()->addMenu(viewMenu);
    menuBar()->addMenu(createHelpMenu(this));

    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(createTopBar(session));
    layout->addWidget(m_screenStack, 1);

    m_statusLabel->setObjectName("status");
    m_statusLabel->setIndent(10);
    statusBar()->addWidget(m_statusLabel, 1);
    statusBar()->setSizeGripEnabled(false);

    connect(m_tabBar, &QTabBar::currentChanged, this, &MainWindow::onCurrentScreenChanged);
    connect(&session, &Session::deploymentChanged, this, &MainWindow::updateTitle);
    connect(&session.recordingController(), &RecordingController::sourceChanged, this, &MainWindow::updateTitle);
    connect(&session, &Session::alertsRaised, this, &MainWindow::updateTitle);
    connect(&session, &Session::alertsRaised, new Notifier(this), &Notifier::reportAlerts);
    connect(&session.alertLog(), &AlertLog::failed, this, std::bind_front(showStatusError, this));
    m_titleTimer.callOnTimeout(this, &MainWindow::updateTitle);
    m_titleTimer.start(500ms);
    updateTitle();
    onCurrentScreenChanged();

    resize(
        QSize(1360, 800).boundedTo(screen()->availableSize() - QSize(0, 40))); // Reserves 40 pixels for the title bar.
    restoreGeometry(getSetting("layout/window"));
}

void MainWindow::reopenLastConnection()
{
    m_connectionControls->reopenLastConnection();
}

void MainWindow::openFile(const QString& path)
{
    if (isRecording(path) || path.endsWith(".lockscope", Qt::CaseInsensitive))
        return openRecording(m_session, path, this);
    if (QFileInfo(path).isDir() || path.endsWith(".lua", Qt::CaseInsensitive)) {
        if (!m_session.deployment())
            reopenLastConnection();
        m_workbenchScreen->openPath(path);
        return showScreen(m_workbenchScreen);
    }
    m_traceScreen->openCapture(path);
    showScreen(m_traceScreen);
}

void MainWindow::showScreen(Screen* screen)
{
    m_tabBar->setCurrentIndex(m_screenStack->indexOf(screen));
    screen->setFocus();
}

MainWindow::NavigationState MainWindow::getNavigationState() const
{
    return {m_tabBar->currentIndex(), findChild<LessonsScreen*>()->openLessonId()};
}

void MainWindow::restoreNavigationState(const NavigationState& state)
{
    showScreen(static_cast<Screen*>(m_screenStack->widget(state.screenIndex)));
    if (!state.lessonId.isEmpty())
        findChild<LessonsScreen*>()->openLesson(state.lessonId);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    saveWindowSetting(this, "layout/window", saveGeometry());
    QMainWindow::closeEvent(event);
    emit closed();
}

void MainWindow::resizeEvent(QResizeEvent* event)
{
    QMainWindow::resizeEvent(event);
    setRole(m_tabBar, width() < 86 * fontInfo().pixelSize() ? "narrow-screens" : "screens");
    m_tabBar->setIconSize(m_tabBar->iconSize()); // Forces QTabBar to recompute its tab sizes.
}

QWidget* MainWindow::createTopBar(Session& session)
{
    m_tabBar->setObjectName("screenTabs");
    m_tabBar->setAccessibleName(Tr::tr("Screens"));
    m_tabBar->setExpanding(false);
    setRole(m_tabBar, "screens");

    auto* bar = new QFrame;
    setRole(bar, "bar");
    auto* rowLayout = new QHBoxLayout(bar);
    rowLayout->setContentsMargins(12, 0, 12, 0);
    rowLayout->addWidget(m_connectionControls->selectorButton());
    rowLayout->addWidget(m_tabBar, 1, Qt::AlignBottom);
    auto* indicator = new TraceIndicator(session);
    connect(indicator, &TraceIndicator::traceRequested, this, [this] { showScreen(m_traceScreen); });
    rowLayout->addWidget(indicator);
    rowLayout->addWidget(m_connectionControls->accessIndicator());
    return bar;
}

void MainWindow::addScreen(Screen* screen, QMenu* viewMenu)
{
    const QString title = screen->accessibleName();
    const int index = m_screenStack->addWidget(screen);
    m_tabBar->addTab(title);

    viewMenu->addAction(title, Qt::CTRL | Qt::Key(Qt::Key_1 + index), this, [this, screen] { showScreen(screen); });

    connect(screen, &Screen::statusChanged, this, &MainWindow::updateStatus);
    connect(screen, &Screen::connectionSettingsRequested, m_connectionControls,
            &ConnectionControls::editCurrentConnection);
    connect(screen, &Screen::locksRequested, this, [this] { showScreen(findChild<LocksScreen*>()); });
    connect(screen, &Screen::labRequested, this, [this](const lab::Experiment& experiment) {
        findChild<LabScreen*>()->open(experiment);
        showScreen(findChild<LabScreen*>());
    });
    connect(screen, &Screen::exerciseRequested, this, [this](const ExerciseDraft& exercise) {
        promptForExercise(exercise, this, [this](const QString& courseDirectory) {
            showScreen(findChild<LessonsScreen*>());
            findChild<LessonsScreen*>()->addCourseDirectory(courseDirectory);
        });
    });
    connect(screen, &Screen::traceRequested, this, [this] { showScreen(m_traceScreen); });
    connect(screen, &Screen::workbenchRequested, this, [this](const ScriptCall& call, const QString& name) {
        m_workbenchScreen->open(call, name);
        showScreen(m_workbenchScreen);
    });
}

void MainWindow::onCurrentScreenChanged()
{
    // A menu's shortcuts are active only while the menu is in the menu bar.
    menuBar()->removeAction(getCurrentScreen()->menu()->menuAction());
    m_screenStack->setCurrentIndex(m_tabBar->currentIndex());
    menuBar()->insertMenu(menuBar()->actions().at(1), getCurrentScreen()->menu());
    m_connectionControls->setInUse(getCurrentScreen()->usesConnection());
    updateStatus();
}

void MainWindow::updateTitle()
{
    const qsizetype alertCount = m_session.alertMonitor() ? m_session.alertMonitor()->countActiveIssues() : 0;
    const RecordingController& controller = m_session.recordingController();
    const QString badge =
        alertCount == 0 ? QString()
                        : (controller.isReplaying() ? Tr::tr("(%1 now)") : QStringLiteral("(%1)")).arg(alertCount);
    const QString name = controller.getActivePlayer() == controller.connectionPlayer()
                             ? m_session.getTitle()
                             : QFileInfo(controller.getActivePlayer()->path()).fileName();
    setWindowTitle((badge + u' ' + (controller.isReplaying() ? Tr::tr("Replay of %1").arg(name) : name)).trimmed());
    if (const QString tabText = (m_screenStack->widget(0)->accessibleName() + u' ' + badge).trimmed();
        tabText != m_tabBar->tabText(0))
        m_tabBar->setTabText(0, tabText);
}

void MainWindow::updateStatus()
{
    m_statusLabel->setText(getCurrentScreen()->status());
    m_statusLabel->setToolTip(formatPlainToolTip(m_statusLabel->text()));
}

Screen* MainWindow::getCurrentScreen() const
{
    return static_cast<Screen*>(m_screenStack->currentWidget());
}

} // namespace lockscope
