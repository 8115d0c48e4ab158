#include "core/session/Session.h"

#include "core/base/Tr.h"
#include "core/demo/Sandbox.h"
#include "core/deployment/profiles/Keychain.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "core/deployment/profiles/ProfileWatcher.h"
#include "core/deployment/profiles/ServerIdentities.h"
#include "core/locks/alert/AlertLog.h"
#include "core/locks/alert/AlertMonitor.h"
#include "core/locks/formats/FormatFiles.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/trace/Tracer.h"
#include "core/session/RecordingController.h"

namespace lockscope {

Session::Session(QObject* parent)
    : QObject(parent)
    , m_formatErrors(loadFormats())
    , m_tracer(std::make_unique<trace::Tracer>())
    , m_recordingController(std::make_unique<RecordingController>())
    , m_alertLog(std::make_unique<AlertLog>())
{
    connect(new ProfileWatcher(this), &ProfileWatcher::changed, this, &Session::refreshSafetyFlags);
    connect(this, &Session::alertsRaised, m_alertLog.get(), &AlertLog::appendAlerts);
    connect(m_recordingController.get(), &RecordingController::errorOccurred, this,
            [this](const QString& errorMessage) {
                emit alertsRaised({{.kind = Event::Kind::Gap,
                                    .epochMs = Timestamp::now().epochMs,
                                    .connectionName = getTitle(),
                                    .message = errorMessage}});
            });
}

Session::~Session() = default;

void Session::open(const Profile& profile)
{
    if (!m_sandbox && m_deployment && m_deployment->hasSameConnectionSettings(profile)
        && m_deployment->isAnyNodeReady())
        return applyProfile(profile);
    const auto previousSandbox = std::move(m_sandbox);
    m_sandboxError.clear();
    replaceDeployment(std::make_unique<Deployment>(profile));
}

void Session::applyProfile(const Profile& profile)
{
    m_profile = profile;
    m_deployment->setProfile(profile);
    m_deployment->setAccess(Access::ReadOnly);
    m_inspector->setThresholds(profile.thresholds);
    m_inspector->setRules(profile.rules);
    if (profile.search != m_inspector->getSearch())
        m_inspector->setSearch(profile.search);
    m_alertMonitor->setConnectionName(getTitle());
    cachePasswords(profile);
    m_recordingController->setLiveSource(m_inspector.get(), m_profile);
    refreshSafetyFlags();
    emit profileEdited();
}

void Session::openSandbox()
{
    if (m_sandbox && m_sandboxError.isEmpty())
        return;
    m_sandboxError.clear();
    m_sandbox = std::make_unique<Sandbox>();
    connect(m_sandbox.get(), &Sandbox::ready, this, [this] {
        if (m_deployment)
            return;
        auto deployment = std::make_unique<Deployment>(m_sandbox->getProfile());
        deployment->setAccess(Access::ReadWrite);
        replaceDeployment(std::move(deployment));
    });
    connect(m_sandbox.get(), &Sandbox::failed, this, [this](const QString& cause) {
        if (m_deployment) // A user may shut down a sandbox node. That is an outage, not a startup failure.
            return;
        m_sandboxError = cause;
        emit deploymentChanged();
    });
    replaceDeployment(nullptr);
}

QString Session::getTitle() const
{
    return m_sandbox ? Tr::tr("Sandbox") : m_deployment ? m_profile.getTitle() : Tr::tr("Not connected");
}

void Session::setRules(const LockRules& rules)
{
    m_profile.rules = rules;
    m_inspector->setRules(rules);
    emit profileEdited();
}

void Session::setThresholds(const Thresholds& thresholds)
{
    m_profile.thresholds = thresholds;
    m_inspector->setThresholds(thresholds);
    emit profileEdited();
}

void Session::setSearch(const SearchSettings& search)
{
    m_profile.search = search;
    if (search != m_inspector->getSearch())
        m_inspector->setSearch(search);
    emit profileEdited();
}

void Session::setMutes(const QList<MuteRule>& mutes)
{
    Thresholds thresholds = m_profile.thresholds;
    thresholds.mutes = mutes;
    setThresholds(thresholds);
}

void Session::setRecording(bool isEnabled, const Retention& retention)
{
    m_profile.isRecorded = isEnabled;
    m_profile.retention = retention;
    m_recordingController->setLiveSource(m_inspector.get(), m_profile);
    emit profileEdited();
}

void Session::restartSearch()
{
    m_formatErrors = loadFormats();
    if (m_inspector)
        m_inspector->restartSearch();
}

/// Caches the passwords only after authentication has succeeded, so that a mistyped one is prompted for again.
void Session::cachePasswordsIfConnected()
{
    if (!m_deployment->isAnyNodeReady())
        return;
    cachePasswords(m_profile);
    disconnect(m_inspector.get(), &LockSource::observed, this, &Session::cachePasswordsIfConnected);
}

void Session::refreshSafetyFlags()
{
    if (m_sandbox || !m_deployment)
        return;
    applySafetyFlags();
    storeServerIdentities(*m_deployment);
    // After a reconnection, the same address may belong to another server.
    for (const Node* node : m_deployment->getServers())
        connect(node, &Node::identityChanged, this, &Session::refreshSafetyFlags, Qt::UniqueConnection);
    m_safetyFlagsRequest = std::make_unique<QObject>();
    findServerSafetyFlags(*m_deployment, {m_safetyFlagsRequest.get(), [this](const ServerSafetyFlags& safetyFlags) {
                                              m_serverSafetyFlags = safetyFlags;
                                              applySafetyFlags();
                                          }});
}

void Session::applySafetyFlags()
{
    m_profile.isTraceForbidden = m_serverSafetyFlags.isTraceForbidden
                                 || ProfileStore::openSaved().hasSafetyFlag(m_profile, &Profile::isTraceForbidden);
    if (m_tracer->isLive() && (m_profile.isTraceForbidden || !checkSafetyFlagsReadable()))
        m_tracer->stop();

    const bool wasProduction =
        std::exchange(m_profile.isProduction, !m_serverSafetyFlags.productionName.isEmpty()
                                                  || ProfileStore::openSaved().isProduction(m_profile));
    m_deployment->setProfile(m_profile);
    if (wasProduction == m_profile.isProduction)
        return;
    m_deployment->expireWriteAccess();
    emit productionChanged();
}

void Session::replaceDeployment(std::unique_ptr<Deployment> deployment)
{
    m_formatErrors = loadFormats();
    m_profile = deployment ? deployment->profile() : Profile();
    m_serverSafetyFlags = {};
    m_safetyFlagsRequest.reset();
    auto inspector = deployment ? std::make_unique<Inspector>(*deployment, m_profile.search) : nullptr;
    m_deployment.swap(deployment);
    m_inspector.swap(inspector);
    m_tracer->setInspector(m_inspector.get());
    m_alertMonitor = m_inspector ? std::make_unique<AlertMonitor>(*m_inspector, getTitle()) : nullptr;
    if (m_inspector) {
        connect(m_deployment.get(), &Deployment::topologyChanged, this, &Session::refreshSafetyFlags);
        connect(m_alertMonitor.get(), &AlertMonitor::alertsRaised, this, &Session::alertsRaised);
        connect(m_inspector.get(), &LockSource::observed, this, &Session::cachePasswordsIfConnected);
    }
    m_recordingController->setLiveSource(m_inspector.get(), m_profile);
    emit deploymentChanged();
    refreshSafetyFlags(); // The saved profile may have changed during a password prompt.
}

} // namespace lockscope
