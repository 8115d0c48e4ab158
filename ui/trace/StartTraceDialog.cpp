#include "ui/trace/StartTraceDialog.h"

#include "core/base/Tr.h"
#include "core/deployment/profiles/SafetyFlagVerification.h"
#include "core/deployment/profiles/ServerIdentities.h"
#include "core/locks/trace/Tracer.h"
#include "core/session/Session.h"
#include "ui/common/Widgets.h"

#include <QFormLayout>
#include <QSpinBox>

namespace lockscope {

StartTraceDialog::StartTraceDialog(Session& session, QWidget* parent)
    : QDialog(parent)
    , m_session(session)
    , m_headerLayout(new QVBoxLayout)
    , m_startControls(new QWidget)
    , m_durationSpinBox(new QSpinBox)
    , m_buttonLayout(new QHBoxLayout)
    , m_closeButton(new QPushButton(Tr::tr("Close")))
    , m_startButton(new QPushButton(Tr::tr("Start the trace")))
    , m_cost(createParagraphLabel(trace::formatOverheadWarning()))
{
    setObjectName("traceDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Trace %1").arg(session.getTitle()));
    m_durationSpinBox->setObjectName("traceSeconds");
    m_durationSpinBox->setRange(1, int(trace::LiveTraceSession::maxDuration / 1s));
    m_durationSpinBox->setValue(int(trace::LiveTraceSession::defaultDuration / 1s));
    m_durationSpinBox->setSuffix(Tr::tr(" s"));
    m_durationSpinBox->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_startButton->setObjectName("startTraceButton");
    m_startButton->setDefault(true);
    setRole(m_startButton, "primary");

    auto* form = new QFormLayout(m_startControls);
    form->setContentsMargins({});
    m_cost->setObjectName("traceCost");
    form->addRow(m_cost);
    form->addRow(Tr::tr("&End after at most"), m_durationSpinBox);
    const QString forbiddenText = Tr::tr("This connection's settings forbid a trace. Without one, the keys and their "
                                         "subscribers can still suggest a deadlock.");
    if (const Result<void> readCheckResult = checkSafetyFlagsReadable(); !readCheckResult && !session.sandbox()) {
        forbidTrace(Tr::tr("Cannot start a trace while the saved marks are unreadable: %1")
                        .arg(readCheckResult.error().message));
    } else if (session.profile().isTraceForbidden) {
        forbidTrace(forbiddenText);
    } else if (session.deployment() && needsSafetyFlagVerification(session.profile(), &Profile::isTraceForbidden)) {
        m_startButton->setEnabled(false);
        verifyServerSafetyFlagsWithRetry(*session.deployment(), &Profile::isTraceForbidden,
                                         {this, [this, forbiddenText](const ServerSafetyFlags& safetyFlags) {
                                              if (safetyFlags.isTraceForbidden)
                                                  forbidTrace(forbiddenText);
                                              m_startButton->setEnabled(true);
                                          }});
    }

    m_buttonLayout->addStretch();
    m_buttonLayout->addWidget(m_closeButton);
    m_buttonLayout->addWidget(m_startButton);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->addLayout(m_headerLayout);
    layout->addWidget(m_startControls);
    layout->addStretch();
    layout->addLayout(m_buttonLayout);
    setMinimumWidth(fontMetrics().averageCharWidth() * 90);

    connect(m_closeButton, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_startButton, &QPushButton::clicked, this, [this] { start(); });
    connect(&session, &Session::deploymentChanged, this, &QDialog::reject);
}

void StartTraceDialog::start()
{
    startTrace(false, {});
    accept();
}

void StartTraceDialog::startTrace(bool skipsLoadCheck, const std::optional<LockId>& targetLock)
{
    Profile profile = m_session.profile();
    profile.isTraceForbidden |= m_isForbidden;
    m_session.tracer().start(profile, {m_durationSpinBox->value() * 1s, skipsLoadCheck}, targetLock);
}

void StartTraceDialog::forbidTrace(const QString& reason)
{
    m_isForbidden = true;
    m_cost->setText(reason);
    static_cast<QFormLayout*>(m_startControls->layout())->setRowVisible(m_durationSpinBox, false);
    m_startButton->setText(Tr::tr("Check without a trace"));
}

void StartTraceDialog::addHeaderWidget(QWidget* widget)
{
    m_headerLayout->addWidget(widget);
}

void StartTraceDialog::addButton(QPushButton* button)
{
    button->setAutoDefault(false);
    m_buttonLayout->insertWidget(m_buttonLayout->count() - 2, button);
}

void StartTraceDialog::setStopsOnClose(bool shouldStop)
{
    m_closeButton->setText(shouldStop ? Tr::tr("Stop and close") : Tr::tr("Close"));
}

void StartTraceDialog::setStartControlsVisible(bool isVisible)
{
    m_startControls->setVisible(isVisible);
    m_startButton->setVisible(isVisible);
}

} // namespace lockscope
