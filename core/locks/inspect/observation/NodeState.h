#pragma once

#include <QByteArrayList>
#include <QString>

#include <optional>

namespace lockscope {

/// The health of a node, and the features that it permits.
struct NodeState {
    /// Unrecorded marks an interval for which a recording has no data. The node itself may have been healthy.
    enum class Health { Connecting, Ok, Unreachable, Denied, Unrecorded };

    /// A feature that a node denied. Each one reduces the available detail, but none prevents the search.
    enum DeniedFeature {
        SubscriberCounts = 0x1,
        KeyTracking = 0x2,
        Info = 0x4,
        FieldExpiry = 0x8,
        FieldSampling = 0x10, ///< Only in recordings of version 1.
        FieldReads = 0x20,
        /// The node is a replica. Unlike `isReplica`, this flag is also set for a replica that is searched as a master.
        Writing = 0x40,
    };
    Q_DECLARE_FLAGS(DeniedFeatures, DeniedFeature)

    Health health = Health::Connecting;
    QString error; ///< The node's address, followed by the server or network error message.
    bool isReplica = false;
    QByteArray evictionPolicy; ///< Empty unless the server is known to evict keys.
    qint64 evictedKeyCount = 0;
    /// The databases that have keys. nullopt if the server does not report them.
    std::optional<QList<int>> databases;
    /// The server pushes changes to keys with these prefixes. All other keys are polled.
    QByteArrayList trackedPrefixes;
    DeniedFeatures deniedFeatures;

    bool isDown() const { return health >= Health::Unreachable; }
    bool operator==(const NodeState&) const = default;
};

} // namespace lockscope
