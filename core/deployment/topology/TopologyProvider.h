#pragma once

#include "core/deployment/topology/Topology.h"

#include <QObject>

namespace lockscope {

/// The interface for discovering the nodes of a keyspace.
class TopologyProvider : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Queries the topology again. Cheap to call often, and emits nothing if no node can be queried.
    virtual void refreshTopology() = 0;

signals:
    void topologyDiscovered(const lockscope::Topology& topology);
    /// Emitted when no master can be determined.
    void failed(const lockscope::ConnectionError& failure);
};

} // namespace lockscope
