#include "core/deployment/profiles/SafetyFlagVerification.h"

#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/deployment/profiles/Keychain.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "core/deployment/profiles/ServerIdentities.h"

#include <QTimer>

#include <functional>

namespace lockscope {
namespace {

QList<Profile> loadOtherProfilesWithFlag(const Profile& profile, Profile::SafetyFlag flag)
{
    QList<Profile> profiles = ProfileStore::openSaved().load().value_or(QList<Profile>());
    profiles.removeIf(
        [&](const Profile& savedProfile) { return savedProfile.name == profile.name || !(savedProfile.*flag); });
    return profiles;
}

void callWhenSettled(const Deployment& deployment, const QObject* context, const std::function<void()>& function)
{
    if (deployment.isSettled())
        return function();
    QObject::connect(
        &deployment, &Deployment::topologyChanged, context,
        [&deployment, context, function] { callWhenSettled(deployment, context, function); }, Qt::SingleShotConnection);
}

/// The state of one verifyServerSafetyFlags() call. Deletes itself and its connections on completion.
class SafetyFlagVerifier : public QObject {
public:
    SafetyFlagVerifier(const Deployment& deployment, Profile::SafetyFlag flag,
                       Callback<Result<ServerSafetyFlags>> callback)
        : QObject(const_cast<Deployment*>(&deployment))
        , m_deployment(deployment)
        , m_flag(flag)
        , m_callback(std::move(callback))
    {
        callWhenSettled(deployment, this,
                        [this] { findServerSafetyFlags(m_deployment, {this, &SafetyFlagVerifier::onStoredFlags}); });
    }

private:
    void onStoredFlags(const ServerSafetyFlags& flags)
    {
        const bool isFlagSet =
            m_flag == &Profile::isProduction ? !flags.productionName.isEmpty() : flags.isTraceForbidden;
        if (isFlagSet)
            return finish(flags);
        if (!m_deployment.isAnyNodeReady()) {
            const Node& node = *m_deployment.getNodes().first();
            return finish(fail(Tr::tr("Cannot check whether %1 is a marked server, so nothing was sent: %2")
                                   .arg(node.endpoint().formatAddress(), node.connection().getFailureCause()),
                               Error::Kind::NotSent));
        }
        const QList<Profile> profiles = loadOtherProfilesWithFlag(m_deployment.profile(), m_flag);
        const auto profileCallbacks = gatherResults<bool>(
            profiles.size(),
            {this, [this](const QList<bool>&) {
                 findServerSafetyFlags(
                     m_deployment, {this, [this](const ServerSafetyFlags& refreshedFlags) { finish(refreshedFlags); }});
             }});
        for (qsizetype index = 0; index < profiles.size(); ++index)
            fetchPasswords(profiles.at(index), {this, std::bind_front(&SafetyFlagVerifier::refreshIdentities, this,
                                                                      profileCallbacks.at(index))});
    }

    void refreshIdentities(const Callback<bool>& callback, const Profile& profile)
    {
        const auto* flaggedDeployment = new Deployment(profile, this);
        callWhenSettled(*flaggedDeployment, this, [flaggedDeployment, callback] {
            storeServerIdentities(*flaggedDeployment);
            callback.post(true);
        });
    }

    void finish(const Result<ServerSafetyFlags>& flags)
    {
        deleteLater();
        m_callback(flags);
    }

    const Deployment& m_deployment;
    Profile::SafetyFlag m_flag;
    Callback<Result<ServerSafetyFlags>> m_callback;
};

} // namespace

bool needsSafetyFlagVerification(const Profile& profile, Profile::SafetyFlag flag)
{
    return !profile.isNewlyStarted && !(profile.*flag) && !loadOtherProfilesWithFlag(profile, flag).isEmpty();
}

void verifyServerSafetyFlags(const Deployment& deployment, Profile::SafetyFlag flag,
                             const Callback<Result<ServerSafetyFlags>>& callback)
{
    new SafetyFlagVerifier(deployment, flag, callback);
}

void verifyServerSafetyFlagsWithRetry(const Deployment& deployment, Profile::SafetyFlag flag,
                                      const Callback<ServerSafetyFlags>& callback)
{
    const auto onResult = [&deployment, flag, callback](const Result<ServerSafetyFlags>& flags) {
        if (flags)
            return callback(*flags);
        QTimer::singleShot(1s, &deployment, [&deployment, flag, callback] {
            if (callback.context())
                verifyServerSafetyFlagsWithRetry(deployment, flag, callback);
        });
    };
    verifyServerSafetyFlags(deployment, flag, {callback.context(), onResult});
}

} // namespace lockscope
