#include "ui/trace/TraceScreen.h"

#include "core/base/Tr.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/release/PlanSet.h"
#include "core/locks/report/TraceReport.h"
#include "core/locks/trace/FileTraceSession.h"
#include "core/locks/trace/Tracer.h"
#include "core/session/Session.h"
#include "ui/common/Banner.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/release/ReleaseDialog.h"
#include "ui/trace/ContentionPage.h"
#include "ui/trace/FindingsPage.h"
#include "ui/trace/GraphPage.h"
#include "ui/trace/ScriptsPage.h"
#include "ui/trace/StartTraceDialog.h"
#include "ui/trace/TimelinePage.h"
#include "ui/trace/TraceIndicator.h"

#include <QLineEdit>
#include <QProgressBar>
#include <QStackedWidget>
#include <QTabWidget>
#include <QVBoxLayout>

namespace lockscope {

TraceScreen::TraceScreen(Session& session, QWidget* parent)
    : Screen(Tr::tr("&Trace"), parent)
    , m_session(session)
    , m_startAction(createAction("newTrace", Tr::tr("&Start a trace…"), this, Qt::CTRL | Qt::Key_R))
    , m_stopAction(createAction("endTrace", Tr::tr("Stop"), this, Qt::CTRL | Qt::Key_Period))
    , m_openAction(createAction("openCapture", Tr::tr("&Open a capture…"), this, QKeySequence::Open))
    , m_exportAction(createAction("saveTrace", Tr::tr("Export…"), this, QKeySequence::Save))
    , m_filterEdit(new QLineEdit)
    , m_progressBar(new QProgressBar)
    , m_warningBanner(new Banner)
    , m_overrideButton(new QPushButton(Tr::tr("Trace all the same")))
    , m_pageStack(new QStackedWidget)
    , m_tabWidget(new QTabWidget)
    , m_findingsPage(new FindingsPage)
    , m_graphPage(new GraphPage)
{
    auto* scriptsPage = new ScriptsPage;
    m_tabWidget->setObjectName("traceTabs");
    m_tabWidget->addTab(m_findingsPage, Tr::tr("Findings"));
    m_tabWidget->addTab(new TimelinePage, Tr::tr("Timeline"));
    m_tabWidget->addTab(m_graphPage, Tr::tr("Waits for"));
    m_tabWidget->addTab(new ContentionPage, Tr::tr("Contention"));
    m_tabWidget->addTab(scriptsPage, Tr::tr("Scripts"));
    createLayout();
    menu()->addActions({m_startAction, m_stopAction, m_openAction, m_exportAction});
    menu()->addAction(Tr::tr("&Filter"), QKeySequence::Find, m_filterEdit, qOverload<>(&QWidget::setFocus));
    setFocusProxy(m_tabWidget);

    trace::Tracer& tracer = session.tracer();
    connect(m_startAction, &QAction::triggered, this, [this] { (new StartTraceDialog(m_session, this))->open(); });
    connect(m_stopAction, &QAction::triggered, &tracer, &trace::Tracer::stop);
    connect(m_openAction, &QAction::triggered, this,
            [this] { promptForFile(this, {}, std::bind_front(&TraceScreen::openCapture, this)); });
    connect(m_exportAction, &QAction::triggered, this, &TraceScreen::exportTrace);
    connect(m_overrideButton, &QPushButton::clicked, this, [this, &tracer] {
        tracer.start(m_session.profile(), {tracer.getLiveSession()->options().duration, true});
    });
    connect(m_findingsPage, &TracePage::releaseRequested, this, &TraceScreen::proposeDeadlockRelease);
    connect(m_graphPage, &TracePage::releaseRequested, this, &TraceScreen::proposeDeadlockRelease);
    connect(scriptsPage, &ScriptsPage::workbenchRequested, this, &Screen::workbenchRequested);
    connect(m_tabWidget, &QTabWidget::currentChanged, this, &TraceScreen::refresh);
    connect(m_filterEdit, &QLineEdit::textChanged, this, &TraceScreen::refresh);
    connect(&tracer, &trace::Tracer::changed, this, &TraceScreen::refresh);
    m_refreshTimer.setSingleShot(true);
    m_refreshTimer.callOnTimeout(this, &TraceScreen::refresh);
    refresh();
}

void TraceScreen::openCapture(const QString& path)
{
    m_session.tracer().openCapture(path, m_session.profile().rules);
}

void TraceScreen::showEvent(QShowEvent* event)
{
    Screen::showEvent(event);
    refresh();
}

void TraceScreen::createLayout()
{
    m_filterEdit->setObjectName("traceFilter");
    m_filterEdit->setAccessibleName(Tr::tr("Filter"));
    m_filterEdit->setPlaceholderText(Tr::tr("Filter by lock or client"));
    m_filterEdit->setClearButtonEnabled(true);
    m_progressBar->setAccessibleName(Tr::tr("Trace progress"));
    m_progressBar->setTextVisible(false);
    m_warningBanner->setObjectName("traceCaveats");
    m_overrideButton->setObjectName("overrideTraceButton");
    m_warningBanner->addButton(m_overrideButton);
    m_pageStack->addWidget(createWelcomePage());
    m_pageStack->addWidget(m_tabWidget);

    auto* toolbar = new QHBoxLayout;
    toolbar->addWidget(createActionButton(m_startAction, "primary"));
    toolbar->addWidget(createActionButton(m_stopAction));
    toolbar->addWidget(createActionButton(m_openAction));
    toolbar->addWidget(m_progressBar, 2);
    toolbar->addStretch(1);
    toolbar->addWidget(m_filterEdit, 1);
    toolbar->addWidget(createActionButton(m_exportAction));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 10, 12, 0);
    layout->addLayout(toolbar);
    layout->addWidget(m_warningBanner);
    layout->addWidget(m_pageStack, 1);
}

QWidget* TraceScreen::createWelcomePage() const
{
    QLabel* descriptionLabel = createParagraphLabel(
        Tr::tr("A trace monitors the commands that clients send. It identifies the process of each holder and waiter, "
               "and finds deadlocks and faulty lock code.")
            + "\n\n" + Tr::tr("To avoid connecting Lockscope to production, make a capture there and open it here:"),
        "muted");
    QLabel* commandLabel = createParagraphLabel("timeout 45 redis-cli monitor > capture.txt");
    commandLabel->setFont(getMonospaceFont());
    auto* welcomePage = new QWidget;
    auto* layout = new QVBoxLayout(welcomePage);
    layout->addStretch(2);
    for (QLabel* label : {createParagraphLabel(Tr::tr("Who holds it, and who waits for whom?"), "strong"),
                          descriptionLabel, commandLabel}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addStretch(3);
    return welcomePage;
}

void TraceScreen::refresh()
{
    const trace::Tracer& tracer = m_session.tracer();
    const trace::TraceSession* traceSession = tracer.session();
    const bool hasResult =
        traceSession && (traceSession->result()->lineCount > 0 || !traceSession->result()->diagnostics.isEmpty());
    m_startAction->setEnabled(m_session.inspector() && !tracer.isLive());
    m_openAction->setEnabled(!tracer.isLive());
    m_stopAction->setEnabled(tracer.isBusy());
    m_exportAction->setEnabled(hasResult);
    m_filterEdit->setEnabled(hasResult);
    m_progressBar->setVisible(tracer.isBusy());
    m_progressBar->setValue(traceSession ? int(traceSession->getProgress() * 100) : 0);
    if (tracer.isBusy() && isVisible())
        m_refreshTimer.start(250ms);
    m_pageStack->setCurrentIndex(hasResult ? 1 : 0);
    if (!isVisible())
        return;

    updateWarnings();
    if (!traceSession)
        return setStatus({});
    const trace::TraceResult& result = *traceSession->result();
    m_findingsPage->setLive(tracer.getLiveSession() != nullptr);
    m_graphPage->setLive(tracer.getLiveSession() != nullptr);
    m_tabWidget->setTabText(0, result.diagnostics.isEmpty() ? Tr::tr("Findings")
                                                            : Tr::tr("Findings (%1)").arg(result.diagnostics.size()));
    static_cast<TracePage*>(m_tabWidget->currentWidget())
        ->setResult(traceSession->result(), m_filterEdit->text().trimmed());

    QStringList statusParts{tracer.getFileSession() ? QFileInfo(tracer.getFileSession()->path()).fileName()
                                                    : formatTraceCountdown(m_session)};
    if (result.lineCount > 0) {
        const QDateTime endTime = QDateTime::fromMSecsSinceEpoch(floor<Millis>(result.endTime).count());
        statusParts +=
            {formatTraceSummary(*traceSession), Tr::tr("as of %1").arg(endTime.toString("yyyy-MM-dd HH:mm:ss"))};
    }
    statusParts.removeAll(QString());
    setStatus(statusParts.join(" · "));
}

void TraceScreen::updateWarnings()
{
    const trace::TraceSession* traceSession = m_session.tracer().session();
    QStringList warnings = traceSession ? listTraceWarnings(*traceSession).mid(0, 6) : QStringList();
    if (traceSession && traceSession->getVerdict().isComplete() && traceSession->result()->lineCount == 0)
        warnings = {Tr::tr("The trace has no command in it.")};
    if (warnings.isEmpty())
        return m_warningBanner->hide();
    m_overrideButton->setVisible(!m_session.tracer().isBusy()
                                 && std::ranges::any_of(traceSession->errors(), &trace::TraceError::canBeOverridden));
    SearchVerdict checkResult = traceSession->getVerdict();
    if (m_session.tracer().isBusy()) // The progress bar already shows that the trace is unfinished.
        checkResult.gaps.setFlag(SearchVerdict::TraceUnfinished, false);
    m_warningBanner->showMessage(checkResult.isComplete() ? Banner::Tone::Info : Banner::Tone::Warning,
                                 warnings.first(), warnings.mid(1).join(u'\n'));
}

void TraceScreen::proposeDeadlockRelease(const QList<trace::HeldLock>& deadlockVictims)
{
    Inspector* inspector = m_session.inspector();
    const Result<PlanSet> planSet = planDeadlockReleases(*inspector, deadlockVictims);
    if (!planSet)
        return showErrorDialog(this, Tr::tr("Nothing was changed"), planSet.error().message);
    auto* dialog = new ReleaseDialog(*inspector, *planSet, this);
    connect(dialog, &ReleaseDialog::lockWritten, inspector, &Inspector::recordWrite);
    dialog->open();
}

void TraceScreen::exportTrace()
{
    QByteArray json;
    writeTraceJson(
        *m_session.tracer().session(), [&json](const QByteArray& chunk) { json += chunk; }, RedactionMode::Redacted);
    promptToSaveFile(this, "trace", {"JSON (*.json)"}, [json](const QString&) { return json; });
}

} // namespace lockscope
