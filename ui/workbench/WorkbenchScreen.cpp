#include "ui/workbench/WorkbenchScreen.h"

#include "core/base/ApplicationInfo.h"
#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/locks/trace/Tracer.h"
#include "core/script/run/ReplyFormatting.h"
#include "core/session/Session.h"
#include "ui/common/Banner.h"
#include "ui/common/Dialogs.h"
#include "ui/common/LayoutPersistence.h"
#include "ui/common/Widgets.h"
#include "ui/workbench/ActionBanner.h"
#include "ui/workbench/NodeChooser.h"
#include "ui/workbench/ScriptTabs.h"
#include "ui/workbench/editor/ScriptEditor.h"
#include "ui/workbench/project/ProjectPanel.h"
#include "ui/workbench/project/SaveTestCaseDialog.h"
#include "ui/workbench/project/TestPanel.h"

#include <QBoxLayout>
#include <QSplitter>

namespace lockscope {

WorkbenchScreen::WorkbenchScreen(Session& session, QWidget* parent)
    : Screen(Tr::tr("&Workbench"), parent)
    , m_session(session)
    , m_store(getDataPath("workbench"))
    , m_scriptTabs(new ScriptTabs(m_store))
    , m_projectPanel(new ProjectPanel)
    , m_testPanel(new TestPanel)
    , m_nodeChooser(new NodeChooser(this))
    , m_runButtons(new QWidget)
    , m_debugButtons(new QWidget)
{
    auto* bar = new QFrame;
    setRole(bar, "toolbar");
    auto* toolbar = new QHBoxLayout(bar);
    toolbar->setContentsMargins(12, 6, 12, 6);
    addRunActions(toolbar);
    addCopyActions(toolbar);
    addFileActions(toolbar);
    addEditActions();
    toolbar->addWidget(m_nodeChooser);
    m_nodeChooser->setMinimumWidth(90);

    auto* storageBanner = new Banner;
    storageBanner->setObjectName("deskProblem");
    const auto showStorageError = [storageBanner](const QString& errorMessage) {
        storageBanner->showMessage(Banner::Tone::Warning,
                                   Tr::tr("Unsaved scripts will not be saved when Lockscope exits."), errorMessage);
    };
    connect(&m_store, &WorkbenchStore::writeFailed, storageBanner, showStorageError);

    auto* verticalSplitter = new QSplitter(Qt::Vertical);
    verticalSplitter->setChildrenCollapsible(false);
    verticalSplitter->addWidget(m_scriptTabs);
    verticalSplitter->addWidget(m_testPanel);
    verticalSplitter->setSizes({7500, 2500});
    auto* horizontalSplitter = new QSplitter;
    horizontalSplitter->setChildrenCollapsible(false);
    horizontalSplitter->addWidget(m_projectPanel);
    horizontalSplitter->addWidget(verticalSplitter);
    horizontalSplitter->setStretchFactor(1, 1);
    horizontalSplitter->setSizes({230, 1000});
    persistLayout(horizontalSplitter, "workbench-project");
    m_projectPanel->setDirectory(m_store.projectDirectory());
    m_scriptTabs->setScriptFinder(std::bind_front(&WorkbenchScreen::openReferencedScript, this));
    connect(m_projectPanel, &ProjectPanel::directoryChanged, &m_store, &WorkbenchStore::setProjectDirectory);
    connect(m_projectPanel, &ProjectPanel::scriptSelected, this, &WorkbenchScreen::openAtLine);
    connect(m_testPanel, &TestPanel::scriptSelected, this, &WorkbenchScreen::openAtLine);
    connect(m_testPanel, &TestPanel::resultsChanged, this, &WorkbenchScreen::updateTestCoverage);

    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins({});
    columnLayout->setSpacing(0);
    columnLayout->addWidget(bar);
    columnLayout->addWidget(storageBanner);
    columnLayout->addWidget(m_scriptTabs->conflictBanner());
    columnLayout->addWidget(horizontalSplitter, 1);
    if (!m_store.errorMessage().isEmpty())
        showStorageError(m_store.errorMessage());

    connect(m_scriptTabs, &ScriptTabs::paneAdded, this, &WorkbenchScreen::onPaneAdded);
    m_scriptTabs->restoreTabs();
    connect(m_scriptTabs, &QStackedWidget::currentChanged, this, &WorkbenchScreen::updateFromCurrentPane);
    connect(m_nodeChooser, &NodeChooser::nodeChanged, this, &WorkbenchScreen::updatePaneTargets);
    connect(&session, &Session::deploymentChanged, this, &WorkbenchScreen::onDeploymentChanged);
    onDeploymentChanged();
    updateFromCurrentPane();
}

WorkbenchScreen::~WorkbenchScreen()
{
    m_scriptTabs->disconnect(this);
    delete m_scriptTabs; // Delete the tabs now: they reference `m_store`, which is destroyed before ~QWidget deletes
                         // the children.
}

void WorkbenchScreen::open(const ScriptCall& call, const QString& title)
{
    m_scriptTabs->open(call, title);
}

void WorkbenchScreen::openPath(const QString& path)
{
    QFileInfo(path).isDir() ? m_projectPanel->setDirectory(QFileInfo(path).canonicalFilePath())
                            : m_scriptTabs->openFile(path);
}

void WorkbenchScreen::openAtLine(const QString& path, int line)
{
    m_scriptTabs->openFile(path);
    if (line > 0 && m_scriptTabs->getCurrentPath() == QFileInfo(path).canonicalFilePath())
        getCurrentPane().editor().goToLine(line);
}

void WorkbenchScreen::openReferencedScript(const ParsedEvalCommand& parsedCommand)
{
    if (const QString path = m_projectPanel->watcher().findReferencedScriptPath(parsedCommand); !path.isEmpty())
        return m_scriptTabs->openFile(path);
    if (const QByteArray source = m_session.tracer().findScriptSource(parsedCommand.sha.toLower()); !source.isEmpty())
        open({source}, QString::fromLatin1(parsedCommand.sha.left(8)));
}

void WorkbenchScreen::runTests()
{
    getCurrentPane().commitInput();
    QStringList paths{m_projectPanel->directory(), m_scriptTabs->getCurrentPath()};
    paths.removeAll(QString());
    if (paths.isEmpty())
        return showErrorDialog(
            this, Tr::tr("Tests"),
            Tr::tr("Tests are saved next to a script's file. Open a directory, or save this script."));
    m_testPanel->runTests(paths, m_scriptTabs->getScriptsByPath());
}

/// Only a dry run reports the state of the keys before and after the script.
void WorkbenchScreen::requestDryRunReport(ScriptEditorPane& pane,
                                          const std::function<void(const RunReport&, const QString& origin)>& callback)
{
    pane.startDryRun();
    if (pane.runner().state() != ScriptRunner::State::DryRunning)
        return;
    const auto forwardReport =
        [callback, origin = m_session.sandbox() ? QString() : m_session.getTitle()](const RunReport& report) {
            if (report.reply) // Otherwise the pane shows the error.
                callback(report, origin);
        };
    connect(&pane.runner(), &ScriptRunner::finished, this, forwardReport, Qt::SingleShotConnection);
}

void WorkbenchScreen::saveTestCase(ScriptEditorPane& pane)
{
    if (m_scriptTabs->getCurrentPath().isEmpty())
        return m_scriptTabs->saveAs(&pane, [this, &pane] { saveTestCase(pane); });
    requestDryRunReport(pane,
                        [this, path = m_scriptTabs->getCurrentPath()](const RunReport& report, const QString& origin) {
                            promptToSaveTestCase(report, path, origin, this, [this] { runTests(); });
                        });
}

void WorkbenchScreen::createExercise(ScriptEditorPane& pane)
{
    const auto requestExercise = [this, &pane](const Result<QList<NamedTestCase>>& cases, const QString& origin) {
        if (!cases)
            return showErrorDialog(this, Tr::tr("Make an exercise"), cases.error().message);
        ExerciseDraft exercise{.solution = pane.getCall(), .originServer = origin};
        std::ranges::transform(*cases, std::back_inserter(exercise.testCases), &NamedTestCase::testCase);
        emit exerciseRequested(exercise);
    };
    pane.commitInput();
    if (!pane.getCall().function.isEmpty())
        requestExercise(fail(Tr::tr("An exercise is a script for EVAL, not a function.")), {});
    else if (const QString caseFilePath = getTestFilePath(m_scriptTabs->getCurrentPath());
             !m_scriptTabs->getCurrentPath().isEmpty() && QFileInfo::exists(caseFilePath))
        requestExercise(readTestCases(caseFilePath), {});
    else
        requestDryRunReport(pane, [requestExercise](const RunReport& report, const QString& origin) {
            requestExercise(
                createTestCase(report).transform([](const NamedTestCase& testCase) { return QList{testCase}; }),
                origin);
        });
}

void WorkbenchScreen::updateTestCoverage()
{
    const QByteArray& script = getCurrentPane().document().call().script;
    m_testPanel->updateOutdatedLabel(m_scriptTabs->getCurrentPath(), script);
    getCurrentPane().editor().setUncoveredLines(m_testPanel->getUncoveredLines(m_scriptTabs->getCurrentPath(), script));
}

ScriptEditorPane& WorkbenchScreen::getCurrentPane() const
{
    return m_scriptTabs->getCurrentPane();
}

void WorkbenchScreen::onPaneAdded(ScriptEditorPane* pane)
{
    m_lastRunSummaries.remove(pane);
    updatePaneTargets();
    connect(pane, &ScriptEditorPane::callChanged, this, [this, pane] {
        m_lastRunSummaries.remove(pane);
        updateFromCurrentPane();
    });
    connect(pane, &ScriptEditorPane::sandboxRequested, &m_session, &Session::openSandbox);
    connect(&pane->runner(), &ScriptRunner::stateChanged, this, &WorkbenchScreen::updateFromCurrentPane);
    connect(&pane->runner(), &ScriptRunner::finished, this,
            [this, pane](const RunReport& report) { onFinished(pane, report); });
}

void WorkbenchScreen::onDeploymentChanged()
{
    m_nodeChooser->setDeployment(m_session.deployment());
    if (m_session.deployment())
        connect(m_session.deployment(), &Deployment::topologyChanged, this, &WorkbenchScreen::updatePaneTargets);
}

void WorkbenchScreen::updatePaneTargets()
{
    for (ScriptEditorPane* pane : m_scriptTabs->getPanes()) {
        pane->setDeployment(m_session.deployment());
        pane->runner().setNode(m_nodeChooser->getSelectedNode());
        pane->document().setMayBeOnCluster(!m_session.deployment() || m_session.deployment()->mayHaveCluster());
    }
}

void WorkbenchScreen::onFinished(ScriptEditorPane* pane, const RunReport& report)
{
    const bool isReal = report.mode == RunReport::Mode::Real;
    QStringList parts{isReal ? pane->runner().nodeLocation()
                             : Tr::tr("A private copy from %1").arg(pane->runner().nodeLocation()),
                      report.serverVersion};
    if (report.elapsed)
        parts.append(Tr::tr("replied in %1 ms").arg(double(report.elapsed->count()) / 1000, 0, 'f', 1));
    parts.removeAll(QString());
    m_lastRunSummaries[pane] = parts.join(" · ") + " · ";
    updateFromCurrentPane();

    if (!report.call.script.isEmpty()) {
        const QString outcome = report.reply ? formatBrief(*report.reply, 32) : Tr::tr("no reply");
        m_store.recordRun({QDateTime::currentDateTimeUtc(), report.call, outcome,
                           pane->document().parsedCommand().isReadOnly, !isReal});
    }
}

void WorkbenchScreen::updateFromCurrentPane()
{
    ScriptEditorPane& pane = getCurrentPane();
    const ScriptRunner::State state = pane.runner().state();
    const bool isRunningOnCopy = state == ScriptRunner::State::DryRunning || state == ScriptRunner::State::Paused;
    for (QAction* action : std::as_const(m_idleActions))
        action->setEnabled(state == ScriptRunner::State::Idle && !pane.getParseError());
    for (QAction* action : std::as_const(m_pausedActions))
        action->setEnabled(pane.runner().getDebugger());
    m_stopAction->setEnabled(isRunningOnCopy);
    m_nodeChooser->selectNodeForKeys(pane.getCall().keys);
    m_runButtons->setVisible(!pane.runner().getDebugger());
    m_debugButtons->setVisible(pane.runner().getDebugger());
    const bool isFunction = !pane.getCall().function.isEmpty() || isLibrary(pane.getCall().script);
    m_loadAction->setText(isFunction ? Tr::tr("Load with FUNCTION LOAD…") : Tr::tr("Load with SCRIPT LOAD"));
    m_runByShaAction->setVisible(!isFunction);
    updateTestCoverage();
    setFocusProxy(&pane);
    const QByteArray sha = pane.document().parsedCommand().getScriptSha();
    setStatus(
        m_lastRunSummaries.value(&pane)
        + toDisplayText(isFunction ? "FCALL " + pane.getCall().function : "SHA1 " + (sha.isEmpty() ? "?" : sha), 80));
}

} // namespace lockscope
