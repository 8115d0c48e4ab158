#include "core/deployment/Deployment.h"

#include "core/base/Tr.h"

namespace lockscope {
namespace {

bool isSameServer(const Node* first, const Node* second)
{
    const Connection& firstConnection = first->connection();
    const Connection& secondConnection = second->connection();
    if (!firstConnection.info().runId.isEmpty() && !secondConnection.info().runId.isEmpty())
        return firstConnection.info().runId == secondConnection.info().runId;
    return first->formatAddress() == second->formatAddress()
           && firstConnection.endpoint().sshHost == secondConnection.endpoint().sshHost
           && firstConnection.endpoint().tls.serverName == secondConnection.endpoint().tls.serverName
           && firstConnection.endpoint().sentinel.masterName == secondConnection.endpoint().sentinel.masterName;
}

bool haveCommonMaster(const Keyspace* first, const Keyspace* second)
{
    const QList<Node*> masters = first->masters();
    return std::ranges::find_first_of(masters, second->masters(), isSameServer) != masters.end();
}

} // namespace

Deployment::Deployment(Profile profile, QObject* parent)
    : QObject(parent)
    , m_profile(std::move(profile))
{
    m_writeAccessTimer.setSingleShot(true);
    m_writeAccessTimer.callOnTimeout(this, &Deployment::expireWriteAccess);
    for (const Endpoint& endpoint : std::as_const(m_profile.endpoints))
        addKeyspace(endpoint);
}

void Deployment::addKeyspace(const Endpoint& endpoint)
{
    Keyspace* keyspace = m_keyspaces.emplaceBack(new Keyspace(endpoint, this));
    keyspace->setAccess(m_access);
    connect(keyspace, &Keyspace::topologyChanged, this, &Deployment::topologyChanged);
}

void Deployment::addDatabase(int keyspaceIndex, int database)
{
    QList<Endpoint> members;
    for (const Keyspace* member :
         m_keyspaces.sliced(keyspaceIndex - keyspaceIndex % getLockSetSize(), getLockSetSize()))
        members.emplaceBack(member->endpoint()).database = database;
    for (qsizetype firstIndex = 0; firstIndex < m_keyspaces.size(); firstIndex += getLockSetSize()) {
        if (std::ranges::equal(m_keyspaces.sliced(firstIndex, getLockSetSize()), members, {}, &Keyspace::endpoint))
            return;
    }
    for (const Endpoint& member : std::as_const(members))
        addKeyspace(member);
    emit topologyChanged();
}

bool Deployment::spansDatabases() const
{
    for (qsizetype firstIndex = 0; firstIndex < m_keyspaces.size(); firstIndex += getLockSetSize()) {
        if (m_keyspaces.at(firstIndex)->endpoint().database != m_keyspaces.first()->endpoint().database)
            return true;
    }
    return false;
}

QList<Node*> Deployment::getNodes() const
{
    QList<Node*> nodes;
    for (const Keyspace* keyspace : m_keyspaces) {
        if (!isDuplicate(keyspace))
            nodes += keyspace->getNodes();
    }
    return nodes;
}

QList<Node*> Deployment::getServers() const
{
    QList<Node*> servers;
    QSet<QString> addresses;
    for (Node* node : getNodes()) {
        if (!addresses.contains(node->formatAddress()))
            servers += node;
        addresses += node->formatAddress();
    }
    return servers;
}

bool Deployment::isSettled() const
{
    return std::ranges::all_of(m_keyspaces, &Keyspace::isSettled);
}

void Deployment::waitUntilSettled() const
{
    while (!isSettled())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

bool Deployment::mayHaveCluster() const
{
    return std::ranges::any_of(m_keyspaces, [](const Keyspace* keyspace) {
        return keyspace->isCluster() || keyspace->masters().first()->connection().info().version.isNull()
               || keyspace->masters().first()->connection().info().isCluster;
    });
}

QString Deployment::getNodeLabel(const Node* node) const
{
    for (qsizetype i = 0; i < std::min(m_profile.labels.size(), m_keyspaces.size()); ++i) {
        if (m_keyspaces.at(i)->endpoint().formatAddress() == node->formatAddress())
            return m_profile.labels.at(i);
    }
    QStringList addresses;
    for (const Node* candidate : getNodes())
        addresses += candidate->formatAddress();
    addresses.removeDuplicates();
    const qsizetype index = addresses.indexOf(node->formatAddress());
    return index < 26 ? QString(QChar(char16_t(u'A' + index))) : QString::number(index + 1);
}

QStringList Deployment::getWarnings(Millis maxLease) const
{
    QStringList warnings;
    for (qsizetype i = 0; i < m_keyspaces.size(); ++i) {
        const Keyspace* keyspace = m_keyspaces.at(i);
        const QString address = keyspace->endpoint().formatAddress();
        if (const Keyspace* originalKeyspace = findOriginalKeyspace(keyspace)) {
            if (!originalKeyspace->isCluster()) { // No warning for a Cluster, because client configurations normally
                                                  // list several of its nodes.
                warnings.append(Tr::tr("%1 and %2 serve the same keyspace. Specify only one of them.")
                                    .arg(originalKeyspace->endpoint().formatAddress(), address));
            }
            continue;
        }
        warnings += keyspace->getWarnings();
        if (!m_profile.isRedlock || i >= getLockSetSize()) // Later keyspaces are other databases of the same servers.
            continue;
        for (const Keyspace* earlierKeyspace : m_keyspaces.first(i)) {
            if (haveCommonMaster(earlierKeyspace, keyspace)) {
                warnings.append(
                    Tr::tr("%1 and %2 are the same server, listed twice. Redlock needs independent servers: "
                           "this one has two votes.")
                        .arg(earlierKeyspace->endpoint().formatAddress(), address));
            }
        }
        for (const Node* member : keyspace->masters())
            warnings += getRedlockWarnings(*member, maxLease);
    }
    warnings.removeDuplicates();
    return warnings;
}

const Keyspace* Deployment::findOriginalKeyspace(const Keyspace* keyspace) const
{
    if (m_profile.isRedlock) // In a Redlock set, each URL counts toward the quorum.
        return nullptr;
    for (const Keyspace* earlierKeyspace : m_keyspaces) {
        if (earlierKeyspace == keyspace)
            break;
        // A different ACL user may have access to different keys.
        if (earlierKeyspace->endpoint().database == keyspace->endpoint().database
            && earlierKeyspace->endpoint().user == keyspace->endpoint().user && earlierKeyspace->coversAllKeys()
            && earlierKeyspace->masters().first()->hasResponded() && haveCommonMaster(earlierKeyspace, keyspace))
            return earlierKeyspace;
    }
    return nullptr;
}

QStringList Deployment::getRedlockWarnings(const Node& member, Millis maxLease) const
{
    if (!member.connection().isReady())
        return {};
    const ServerInfo& info = member.connection().info();
    QStringList warnings;
    if (info.isReplica) {
        warnings.append(Tr::tr("%1 is a replica, so it cannot vote. Redlock needs independent masters.")
                            .arg(member.formatAddress()));
    }
    if (info.isInfoDenied) {
        warnings.append(
            Tr::tr("%1 cannot be checked for a restart or for being listed twice. That needs the permission +info.")
                .arg(member.formatAddress()));
    }
    const bool isFirstStart = m_profile.isNewlyStarted && !member.hasRestarted();
    if (info.startedAt && now() - *info.startedAt < maxLease && !isFirstStart) {
        warnings.append(Tr::tr("%1 restarted less than one lease (%2) ago. It may have lost a lock that is still held, "
                               "and can grant it again.")
                            .arg(member.formatAddress(), formatDuration(maxLease)));
    }
    return warnings;
}

bool Deployment::isAnyNodeReady() const
{
    return std::ranges::any_of(getNodes(), [](const Node* node) { return node->connection().isReady(); });
}

void Deployment::expireWriteAccess()
{
    if (m_profile.isProduction)
        setAccess(Access::ReadOnly);
}

void Deployment::setAccess(Access access)
{
    access == Access::ReadWrite ? m_writeAccessTimer.start(writeAccessTimeout) : m_writeAccessTimer.stop();
    if (std::exchange(m_access, access) == access)
        return;
    for (Keyspace* keyspace : std::as_const(m_keyspaces))
        keyspace->setAccess(access);
    emit accessChanged(access);
}

} // namespace lockscope
