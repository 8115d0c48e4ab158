#include "core/deployment/profiles/ServerSafetyFlags.h"

#include "core/deployment/Deployment.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "core/deployment/profiles/ServerIdentities.h"

#include <QFileInfo>
#include <QHostInfo>
#include <QSet>

namespace lockscope {
namespace {

using AddressesByHost = QHash<QString, QList<QHostAddress>>;

QList<Profile> loadOtherFlaggedProfiles(const Profile& profile)
{
    QList<Profile> profiles = ProfileStore::openSaved().load().value_or(QList<Profile>());
    profiles.removeIf([&](const Profile& savedProfile) {
        return savedProfile.name == profile.name || !(savedProfile.isProduction || savedProfile.isTraceForbidden);
    });
    return profiles;
}

/// Returns `endpoints` with one endpoint for each Sentinel of a group.
QList<Endpoint> expandSentinels(const QList<Endpoint>& endpoints)
{
    QList<Endpoint> expanded = endpoints;
    for (const Endpoint& endpoint : endpoints) {
        for (const Address& otherAddress : endpoint.sentinel.otherAddresses) {
            Endpoint& sentinel = expanded.emplaceBack(endpoint);
            sentinel.host = otherAddress.host;
            sentinel.port = otherAddress.port;
        }
    }
    return expanded;
}

/// Returns the endpoints of `profile` and of the nodes last discovered through them.
QList<Endpoint> listKnownEndpoints(const Profile& profile, const IdentitiesByServer& identities)
{
    QList<Endpoint> endpoints = expandSentinels(profile.endpoints);
    for (const Endpoint& endpoint : profile.endpoints) {
        for (const Address& address : identities.value(formatServerKey(endpoint)).addresses)
            endpoints.append({.host = address.host, .port = address.port, .sshHost = endpoint.sshHost});
    }
    return endpoints;
}

/// Whether the stored identities of `profile` contain one of `ids`.
bool hasAnyServerId(const Profile& profile, const IdentitiesByServer& identities, const QSet<QString>& ids)
{
    return std::ranges::any_of(profile.endpoints, [&](const Endpoint& endpoint) {
        const QStringList knownIds = identities.value(formatServerKey(endpoint)).ids;
        return std::ranges::any_of(knownIds, [&](const QString& id) { return ids.contains(id); });
    });
}

/// Two endpoints reach the same host if their returned sets intersect.
QSet<QString> listHostIdentities(const Endpoint& endpoint, const AddressesByHost& addresses)
{
    // A loopback address refers to a different machine for each SSH tunnel.
    const QString loopbackIdentity = "loopback of " + endpoint.sshHost;
    const QString host = endpoint.host.toLower();
    QSet<QString> identities{host == "localhost" || QHostAddress(host).isLoopback() ? loopbackIdentity : host};
    for (const QHostAddress& address : addresses.value(endpoint.host))
        identities += address.isLoopback() ? loopbackIdentity : address.toString();
    return identities;
}

bool isSameServerEndpoint(const Endpoint& first, const Endpoint& second, const AddressesByHost& addresses)
{
    if (!first.socketPath.isEmpty() || !second.socketPath.isEmpty())
        return first.sshHost == second.sshHost && QFileInfo(first.socketPath) == QFileInfo(second.socketPath);
    return first.port == second.port && first.sentinel.masterName == second.sentinel.masterName
           && listHostIdentities(first, addresses).intersects(listHostIdentities(second, addresses));
}

} // namespace

void findServerSafetyFlags(const Deployment& deployment, const Callback<ServerSafetyFlags>& callback)
{
    const QList<Profile> flaggedProfiles = loadOtherFlaggedProfiles(deployment.profile());
    QList<Endpoint> ownEndpoints = expandSentinels(deployment.profile().endpoints);
    for (const Node* node : deployment.getServers())
        ownEndpoints += node->endpoint();
    const IdentitiesByServer identities = loadServerIdentities();
    QSet<QString> ownIds;
    for (const Keyspace* keyspace : deployment.keyspaces()) {
        for (const QString& id : readServerIdentities(*keyspace).ids)
            ownIds += id;
    }

    // Only hosts with equal ports can be the same server, so only those are resolved.
    QSet<QString> hosts;
    for (const Profile& profile : flaggedProfiles) {
        for (const Endpoint& flaggedEndpoint : listKnownEndpoints(profile, identities)) {
            for (const Endpoint& ownEndpoint : std::as_const(ownEndpoints)) {
                if (ownEndpoint.port == flaggedEndpoint.port)
                    hosts << ownEndpoint.host << flaggedEndpoint.host;
            }
        }
    }
    const auto compareEndpoints = [=](const QList<std::pair<QString, QList<QHostAddress>>>& lookups) {
        const AddressesByHost addresses(lookups.begin(), lookups.end());
        const auto isSame = [&](const Endpoint& a, const Endpoint& b) { return isSameServerEndpoint(a, b, addresses); };
        ServerSafetyFlags flags;
        for (const Profile& profile : flaggedProfiles) {
            if (!hasAnyServerId(profile, identities, ownIds)
                && std::ranges::find_first_of(ownEndpoints, listKnownEndpoints(profile, identities), isSame)
                       == ownEndpoints.end())
                continue;
            flags.isTraceForbidden |= profile.isTraceForbidden;
            if (profile.isProduction && flags.productionName.isEmpty())
                flags.productionName = profile.name;
        }
        callback(flags);
    };
    const auto callbacks =
        gatherResults<std::pair<QString, QList<QHostAddress>>>(hosts.size(), {callback.context(), compareEndpoints});
    for (qsizetype index = 0; const QString& host : std::as_const(hosts)) {
        const auto& lookupCallback = callbacks.at(index++);
        if (const QHostAddress literalAddress(host); !literalAddress.isNull() || host.isEmpty())
            lookupCallback.post({host, {literalAddress}});
        else
            QHostInfo::lookupHost(
                host, const_cast<QObject*>(callback.context()),
                [lookupCallback, host](const QHostInfo& info) { lookupCallback({host, info.addresses()}); });
    }
}

} // namespace lockscope
