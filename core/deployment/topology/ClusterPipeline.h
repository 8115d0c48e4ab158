#pragma once

#include "core/deployment/Keyspace.h"

namespace lockscope {

/// Executes one Keyspace::sendPipeline() on a Cluster: splits the commands by master and follows MOVED, ASK and
/// TRYAGAIN. Resends only commands that a node did not execute. Deletes itself after calling the callback.
class ClusterPipeline : public QObject {
    Q_OBJECT

public:
    ClusterPipeline(Keyspace& keyspace, QList<KeyedCommand> commands, Callback<Result<Replies>> callback);

private:
    /// Commands that must go to the same node: a single command, or MULTI through EXEC.
    struct RoutingGroup {
        qsizetype firstIndex = 0;
        qsizetype commandCount = 1;
        std::optional<Address> redirectAddress;
        bool isAsking = false;
    };

    void sendRound();
    void onRoundReplies(const QList<Result<Replies>>& nodeResults);
    bool updateRedirection(RoutingGroup& group);
    void finish(const Result<Replies>& result);

    Keyspace& m_keyspace;
    QList<KeyedCommand> m_commands;
    Callback<Result<Replies>> m_callback;
    Replies m_replies;
    QList<RoutingGroup> m_pendingGroups;
    QList<QList<RoutingGroup>> m_sentGroups; ///< One list per node queried in the current round.
    int m_roundCount = 0;
    bool m_hasWritten = false;
};

} // namespace lockscope
