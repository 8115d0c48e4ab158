#include "core/locks/trace/live/KeyMapping.h"

#include "core/deployment/Deployment.h"

namespace lockscope::trace {
namespace {

/// Returns the index of the first keyspace that is on the same servers as `keyspace`.
int findFirstColocatedKeyspace(const Deployment& deployment, int keyspace)
{
    const QList<Keyspace*>& keyspaces = deployment.keyspaces();
    const QByteArray serverId = keyspaces.at(keyspace)->masters().first()->getServerId();
    const auto hasServer = [&serverId](const Keyspace* candidate) {
        return std::ranges::count(candidate->masters(), serverId, &Node::getServerId) > 0;
    };
    return int(std::ranges::find_if(keyspaces, hasServer) - keyspaces.begin());
}

} // namespace

DatabaseKey toDatabaseKey(const Deployment& deployment, const Lock& lock)
{
    return {lock.id.key, lock.getDatabase(), findFirstColocatedKeyspace(deployment, lock.id.keyspace)};
}

std::optional<LockId> toLockId(const Deployment& deployment, const DatabaseKey& key)
{
    if (!key.field.isEmpty())
        return std::nullopt; // The inspector tracks whole keys, not individual hash fields.
    const QList<Keyspace*>& keyspaces = deployment.keyspaces();
    const int firstKeyspace = findFirstColocatedKeyspace(deployment, key.keyspace);
    for (int index = 0; index < keyspaces.size(); ++index) {
        const int setKeyspace = index - index % deployment.getLockSetSize();
        if (keyspaces.at(index)->endpoint().database == key.database
            && findFirstColocatedKeyspace(deployment, setKeyspace) == firstKeyspace)
            return LockId{key.name, setKeyspace};
    }
    return std::nullopt;
}

} // namespace lockscope::trace
