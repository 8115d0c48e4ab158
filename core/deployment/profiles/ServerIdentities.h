#pragma once

#include "core/base/Result.h"
#include "core/deployment/Profile.h"

#include <QMap>
#include <QStringList>

/// Stores the last known server identities for the URLs of connections that have a safety flag. The flag then also
/// applies when the same server is reached through a proxy, a port forward or a Unix socket.
namespace lockscope {

class Deployment;
class Keyspace;

/// The ids and addresses of the nodes that one URL resolves to.
struct ServerIdentities {
    QStringList ids; ///< Run ids, replication ids and Cluster node ids, sorted.
    QList<Address> addresses;

    bool operator==(const ServerIdentities&) const = default;
};

/// Keyed by the result of formatServerKey().
using IdentitiesByServer = QMap<QString, ServerIdentities>;

QString getIdentityFilePath();

/// Returns the map key for the servers of `endpoint`. Credentials, the database and TLS settings are ignored.
QString formatServerKey(const Endpoint& endpoint);

/// Returns the ids and addresses that the nodes of `keyspace` have reported so far.
ServerIdentities readServerIdentities(const Keyspace& keyspace);

/// Returns the identities in the file, merged with those that this process failed to write.
IdentitiesByServer loadServerIdentities();

/// Stores the identities for each URL of `deployment` that also belongs to a connection with a safety flag.
void storeServerIdentities(const Deployment& deployment);

/// Calls storeServerIdentities() whenever the nodes of `deployment` change or reconnect.
void trackServerIdentities(Deployment& deployment);

/// Fails if the saved connections or the identity file cannot be read. An unreadable safety flag must not be treated as
/// unset.
Result<void> checkSafetyFlagsReadable();

} // namespace lockscope
