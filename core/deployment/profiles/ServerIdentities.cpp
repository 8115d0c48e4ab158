#include "core/deployment/profiles/ServerIdentities.h"

#include "core/base/ApplicationInfo.h"
#include "core/base/Files.h"
#include "core/base/KeyValuePairs.h"
#include "core/deployment/Deployment.h"
#include "core/deployment/profiles/ProfileStore.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QLockFile>
#include <QSet>
#include <QTimer>

#include <algorithm>

namespace lockscope {
namespace {

/// The entries whose write failed, for example on a full disk. They still apply in this process.
IdentitiesByServer& getUnwrittenIdentities()
{
    static IdentitiesByServer identities;
    return identities;
}

Result<IdentitiesByServer> readIdentityFile()
{
    return VersionedJsonFile{getIdentityFilePath()}.read("servers").transform([](const QJsonObject& json) {
        IdentitiesByServer servers;
        for (const QJsonValue entry : json.value("servers").toArray()) {
            ServerIdentities& identities = servers[entry["server"].toString()];
            identities.ids = entry["ids"].toVariant().toStringList();
            for (const QJsonValue address : entry["addresses"].toArray())
                identities.addresses.append({address["host"].toString(), quint16(address["port"].toInt())});
        }
        return servers;
    });
}

Result<void> writeIdentityFile(const IdentitiesByServer& servers)
{
    QJsonArray entries;
    for (const auto& [key, identities] : getKeyValuePairs(servers)) {
        QJsonArray addresses;
        for (const Address& address : identities.addresses)
            addresses.append(QJsonObject{{"host", address.host}, {"port", address.port}});
        entries.append(QJsonObject{
            {"server", key}, {"ids", QJsonArray::fromStringList(identities.ids)}, {"addresses", addresses}});
    }
    return VersionedJsonFile{getIdentityFilePath()}.write({{"servers", entries}});
}

/// Adds `updates` to the file, and removes the entries that are not in `flaggedKeys`.
bool updateIdentityFile(const IdentitiesByServer& updates, const QSet<QString>& flaggedKeys)
{
    QLockFile lock(getIdentityFilePath() + ".lock");
    Result<IdentitiesByServer> servers = lock.tryLock(200ms) ? readIdentityFile() : fail(QString());
    if (!servers)
        return false;
    servers->insert(updates);
    servers->removeIf([&](IdentitiesByServer::iterator entry) { return !flaggedKeys.contains(entry.key()); });
    return writeIdentityFile(*servers).has_value();
}

QSet<QString> loadFlaggedServerKeys()
{
    QSet<QString> keys;
    for (const Profile& profile : ProfileStore::openSaved().load().value_or(QList<Profile>())) {
        for (const Endpoint& endpoint :
             profile.isProduction || profile.isTraceForbidden ? profile.endpoints : QList<Endpoint>())
            keys += formatServerKey(endpoint);
    }
    return keys;
}

bool hasIdentifiedAllNodes(const Keyspace& keyspace)
{
    return keyspace.coversAllKeys() && !keyspace.endpoint().isThisNodeOnly
           && std::ranges::all_of(keyspace.getNodes(), [](const Node* node) {
                  return node->connection().isReady() && !node->connection().info().isInfoDenied;
              });
}

ServerIdentities mergeIdentities(ServerIdentities identities, const ServerIdentities& otherIdentities)
{
    identities.ids += otherIdentities.ids;
    identities.ids.sort();
    identities.ids.removeDuplicates();
    for (const Address& address : otherIdentities.addresses) {
        if (!identities.addresses.contains(address))
            identities.addresses += address;
    }
    return identities;
}

} // namespace

QString getIdentityFilePath()
{
    return getDataPath("server-identities.json");
}

QString formatServerKey(const Endpoint& endpoint)
{
    return QStringList{endpoint.formatAddress(), QString::fromUtf8(endpoint.sentinel.masterName), endpoint.sshHost,
                       endpoint.tls.serverName}
        .join(u' ')
        .trimmed();
}

ServerIdentities readServerIdentities(const Keyspace& keyspace)
{
    ServerIdentities identities;
    for (const Node* node : keyspace.getNodes()) {
        if (node->isPlaceholder())
            continue;
        const ServerInfo& info = node->connection().info();
        for (const QByteArray& id : {info.runId, info.replicationId, info.nodeId}) {
            if (id.count('0') < id.size()) // An id of zeros is a placeholder, which unrelated servers share.
                identities.ids += QString::fromLatin1(id);
        }
        if (node->endpoint().socketPath.isEmpty())
            identities.addresses.append({node->endpoint().host, node->endpoint().port});
    }
    identities.ids.sort();
    identities.ids.removeDuplicates();
    return identities;
}

IdentitiesByServer loadServerIdentities()
{
    IdentitiesByServer servers = readIdentityFile().value_or(IdentitiesByServer());
    servers.insert(getUnwrittenIdentities());
    return servers;
}

void storeServerIdentities(const Deployment& deployment)
{
    const QSet<QString> flaggedKeys = loadFlaggedServerKeys();
    if (flaggedKeys.isEmpty())
        return;
    const IdentitiesByServer storedIdentities = loadServerIdentities();
    IdentitiesByServer updates;
    for (const Keyspace* keyspace : deployment.keyspaces().first(deployment.profile().endpoints.size())) {
        const QString key = formatServerKey(keyspace->endpoint());
        if (!flaggedKeys.contains(key) || !keyspace->isSettled())
            continue;
        // Ids are removed only if every node was identified and one has a new id (a restart or a replacement). A node
        // that is not visible from this connection keeps its safety flags.
        const ServerIdentities previousIdentities = storedIdentities.value(key);
        ServerIdentities identities = readServerIdentities(*keyspace);
        const bool hasNewId = std::ranges::any_of(
            identities.ids, [&](const QString& id) { return !previousIdentities.ids.contains(id); });
        if (!hasNewId || !hasIdentifiedAllNodes(*keyspace))
            identities = mergeIdentities(previousIdentities, identities);
        if (identities != previousIdentities)
            updates.insert(key, identities);
    }
    if (updates.isEmpty())
        return;
    IdentitiesByServer& unwrittenIdentities = getUnwrittenIdentities();
    unwrittenIdentities.insert(updates);
    if (updateIdentityFile(unwrittenIdentities, flaggedKeys))
        unwrittenIdentities.clear();
}

void trackServerIdentities(Deployment& deployment)
{
    // The timer coalesces the signals of many nodes into one read of the files.
    auto* timer = new QTimer(&deployment);
    timer->setSingleShot(true);
    timer->callOnTimeout(&deployment, [&deployment] { storeServerIdentities(deployment); });
    QObject::connect(&deployment, &Deployment::topologyChanged, timer, [&deployment, timer] {
        for (const Node* node : deployment.getServers())
            QObject::connect(node, &Node::identityChanged, timer, qOverload<>(&QTimer::start), Qt::UniqueConnection);
        timer->start();
    });
}

Result<void> checkSafetyFlagsReadable()
{
    if (const Result<QList<Profile>> profiles = ProfileStore::openSaved().load(); !profiles)
        return fail(profiles.error());
    return readIdentityFile().transform([](const IdentitiesByServer&) { });
}

} // namespace lockscope
