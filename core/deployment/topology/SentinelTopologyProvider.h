#pragma once

#include "core/deployment/topology/TopologyProvider.h"
#include "core/redis/Connection.h"

namespace lockscope {

/// Queries every Sentinel for the master, and uses the reply with the highest configuration epoch.
class SentinelTopologyProvider : public TopologyProvider {
    Q_OBJECT

public:
    explicit SentinelTopologyProvider(const Endpoint& endpoint);

    void refreshTopology() override;

private:
    struct SentinelState {
        Connection* connection = nullptr;
        bool isQueryPending = false;
        qint64 configEpoch = -1; ///< Negative while the Sentinel reports no master.
        Topology topology;
        std::optional<ConnectionError> failure;
    };

    void onSentinelReplies(qsizetype index, const Result<Replies>& replies);
    void publishTopology();

    QByteArray m_masterName;
    QList<SentinelState> m_sentinels;
    Topology m_latestTopology;
};

} // namespace lockscope
