#include "ui/trace/HolderLookupDialog.h"

#include "core/base/Tr.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/release/LockName.h"
#include "core/locks/report/HolderLookupResult.h"
#include "core/locks/trace/Tracer.h"
#include "core/session/Session.h"
#include "ui/common/Banner.h"
#include "ui/common/Widgets.h"
#include "ui/locks/LockDelegate.h"
#include "ui/trace/TraceIndicator.h"

namespace lockscope {

HolderLookupDialog::HolderLookupDialog(Session& session, const Lock& lock, QWidget* parent)
    : StartTraceDialog(session, parent)
    , m_lockId(lock.id)
    , m_resultBanner(new Banner)
    , m_findingBanner(new Banner)
    , m_clientSummaryLabel(createParagraphLabel({}, "muted"))
    , m_overrideButton(new QPushButton(Tr::tr("Trace all the same")))
    , m_showTraceButton(new QPushButton(Tr::tr("Show the trace")))
{
    setObjectName("whoDialog");
    setWindowTitle(Tr::tr("Who holds %1?").arg(formatLockName(lock, 80)));
    m_resultBanner->setObjectName("whoAnswer");
    m_findingBanner->setObjectName("whoFinding");
    m_overrideButton->setObjectName("overrideButton");
    m_showTraceButton->setObjectName("showTraceButton");
    for (QWidget* widget : std::initializer_list<QWidget*>{m_resultBanner, m_findingBanner, m_clientSummaryLabel})
        addHeaderWidget(widget);
    addButton(m_overrideButton);
    addButton(m_showTraceButton);

    connect(m_overrideButton, &QPushButton::clicked, this, [this] { startLookup(true); });
    connect(m_showTraceButton, &QPushButton::clicked, this, [this] {
        emit traceRequested();
        accept();
    });
    trace::Tracer& tracer = session.tracer();
    tracer.guessHolders(m_lockId, {this, [this](const trace::ClientList& clients) {
                                       m_clientSummaryLabel->setText(clients.formatSummary());
                                       refresh();
                                   }});
    if (tracer.isLive())
        m_traceSession = tracer.session();
    m_refreshTimer.callOnTimeout(this, &HolderLookupDialog::refresh);
    m_refreshTimer.start(250ms);
    refresh();
}

void HolderLookupDialog::done(int result)
{
    m_refreshTimer.stop();
    if (m_traceSession && m_hasStartedTrace && result == Rejected)
        session().tracer().stop();
    StartTraceDialog::done(result);
}

void HolderLookupDialog::start()
{
    startLookup(false);
}

void HolderLookupDialog::startLookup(bool skipsLoadCheck)
{
    startTrace(skipsLoadCheck, m_lockId);
    m_traceSession = session().tracer().session();
    m_hasStartedTrace = true;
    refresh();
}

void HolderLookupDialog::refresh()
{
    const RecordPtr record = session().inspector()->getStore().findRecord(m_lockId);
    const HolderLookupResult lookupResult = lookUpHolder(record.get(), m_traceSession);
    const bool isRunning = m_traceSession && m_traceSession->stage() != trace::TraceSession::Stage::Ended;
    const QStringList lines =
        isRunning ? lookupResult.details + QStringList{formatTraceCountdown(session())} : lookupResult.details;
    const bool isWarning = lookupResult.isKnown ? lookupResult.isDisconnected : m_traceSession && !isRunning;
    const Banner::Tone tone = isWarning              ? Banner::Tone::Warning
                              : lookupResult.isKnown ? Banner::Tone::Good
                                                     : Banner::Tone::Info;
    m_resultBanner->showMessage(tone, lookupResult.headline, lines.join(u'\n'));

    if (const QList<TraceFinding> findings =
            record && record->lock.participants ? record->lock.participants->findings : QList<TraceFinding>();
        findings.isEmpty()) {
        m_findingBanner->hide();
    } else {
        const TraceFindingInfo findingInfo = getTraceFindingInfo(findings.first().kind);
        const QString title = findings.first().isInferred ? Tr::tr("%1 (inferred)").arg(Tr::tr(findingInfo.title))
                                                          : Tr::tr(findingInfo.title);
        m_findingBanner->showMessage(getSeverityTone(findingInfo.severity), title,
                                     findings.first().buildText().evidence);
    }
    m_clientSummaryLabel->setVisible(!lookupResult.isKnown && !m_clientSummaryLabel->text().isEmpty());
    setStartControlsVisible(!m_traceSession);
    setStopsOnClose(isRunning && m_hasStartedTrace);
    m_overrideButton->setVisible(m_traceSession && !isRunning
                                 && std::ranges::any_of(m_traceSession->errors(), &trace::TraceError::canBeOverridden));
    m_showTraceButton->setVisible(m_traceSession && m_traceSession->hasStarted());
    if (const int preferredHeight = heightForWidth(width()); preferredHeight > 0)
        resize(width(), preferredHeight);
}

} // namespace lockscope
