#include "core/deployment/Seeds.h"

#include "core/deployment/Deployment.h"

namespace lockscope {
namespace {

bool hasReadyMaster(const Keyspace* keyspace)
{
    return keyspace->isSettled() && std::ranges::any_of(keyspace->masters(), [](const Node* node) {
               return node->connection().isReady() && !node->connection().info().isReplica;
           });
}

} // namespace

void selectSeed(const Profile& profile, const Callback<Profile>& callback)
{
    auto* probeDeployment = new Deployment(profile);
    QObject::connect(callback.context(), &QObject::destroyed, probeDeployment, &QObject::deleteLater);
    QObject::connect(probeDeployment, &Deployment::topologyChanged, probeDeployment, [probeDeployment, callback] {
        const QList<Keyspace*>& keyspaces = probeDeployment->keyspaces();
        const auto selectedIt = std::ranges::find_if(keyspaces, hasReadyMaster);
        if (selectedIt == keyspaces.end() && !probeDeployment->isSettled())
            return;
        Profile singleSeedProfile = probeDeployment->profile();
        singleSeedProfile.endpoints = {
            singleSeedProfile.endpoints.at(selectedIt == keyspaces.end() ? 0 : selectedIt - keyspaces.begin())};
        probeDeployment->disconnect();
        QObject::connect(probeDeployment, &QObject::destroyed,
                         [callback, singleSeedProfile] { callback.post(singleSeedProfile); });
        probeDeployment->deleteLater();
    });
}

} // namespace lockscope
