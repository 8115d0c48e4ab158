#include "ui/trace/TraceIndicator.h"

#include "core/base/Tr.h"
#include "core/locks/trace/Tracer.h"
#include "core/session/Session.h"
#include "ui/common/Widgets.h"

#include <QHBoxLayout>

namespace lockscope {

TraceIndicator::TraceIndicator(Session& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_stateButton(new QPushButton)
{
    setObjectName("traceIndicator");
    setRole(m_stateButton, "running");
    auto* stopButton = new QPushButton(Tr::tr("Stop"));
    stopButton->setObjectName("stopTraceButton");
    auto* rowLayout = new QHBoxLayout(this);
    rowLayout->setContentsMargins({});
    rowLayout->addWidget(m_stateButton);
    rowLayout->addWidget(stopButton);

    connect(m_stateButton, &QPushButton::clicked, this, &TraceIndicator::traceRequested);
    connect(stopButton, &QPushButton::clicked, &session.tracer(), &trace::Tracer::stop);
    connect(&session.tracer(), &trace::Tracer::changed, this, &TraceIndicator::refresh);
    m_countdownTimer.setSingleShot(true);
    m_countdownTimer.callOnTimeout(this, &TraceIndicator::refresh);
    setHidden(true);
    QMetaObject::invokeMethod(this, &TraceIndicator::refresh, Qt::QueuedConnection);
}

void TraceIndicator::refresh()
{
    const QString text = formatTraceCountdown(m_session);
    m_stateButton->setText("● " + text);
    setVisible(!text.isEmpty());
    if (!text.isEmpty())
        m_countdownTimer.start(250ms);
}

QString formatTraceCountdown(Session& session)
{
    if (!session.tracer().isLive())
        return {};
    const trace::LiveTraceSession& traceSession = *session.tracer().getLiveSession();
    return traceSession.hasStarted()
               ? Tr::tr("Tracing: %1 s left").arg(ceil<std::chrono::seconds>(traceSession.getRemainingTime()).count())
               : Tr::tr("Checking the servers first…");
}

} // namespace lockscope
