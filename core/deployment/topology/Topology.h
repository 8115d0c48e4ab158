#pragma once

#include "core/redis/Address.h"
#include "core/redis/ConnectionError.h"

#include <QStringList>

namespace lockscope {

/// The nodes of a keyspace, as its servers report them.
struct Topology {
    struct Member {
        Address address;     ///< The announced address.
        Address alias;       ///< An alternative address that a redirection may use.
        bool isSeed = false; ///< Whether this is the server that the user's URL reaches.
        /// For a replica, the index of its master in `members`. -1 for a master.
        qsizetype masterIndex = -1;
        QList<std::pair<int, int>> slotRanges; ///< The first and last slot of each range, inclusive.
        QByteArray nodeId;                     ///< Set only in a Cluster.

        bool operator==(const Member&) const = default;
    };

    QList<Member> members; ///< At least one member is a master.
    bool isCluster = false;
    bool coversAllKeys = true;
    QStringList warnings;

    bool operator==(const Topology&) const = default;
};

/// Parse the reply to CLUSTER NODES and CLUSTER SLOTS, respectively. `isSeed` is set for the node that replied. The
/// result has no members if the reply lists no master.
Topology parseClusterNodes(const QByteArray& text, bool shouldUseHostNames);
Topology parseClusterSlots(const Reply& reply);

} // namespace lockscope
