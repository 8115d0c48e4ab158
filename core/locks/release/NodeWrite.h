#pragma once

#include "core/locks/release/RemedyPlan.h"
#include "core/locks/release/WriteOutcome.h"

namespace lockscope {

/// Sends one write exactly once, reads its reply, and deletes itself. Only ReleaseJob, which journals the write, should
/// create one.
class NodeWrite : public QObject {
    Q_OBJECT

public:
    NodeWrite(Keyspace& keyspace, NodeWriteRequest request, Callback<NodeOutcome> callback);

private:
    void onChangeReply(const Result<Reply>& reply);
    void onAbsent();
    void onWakeReply(const Result<Reply>& reply);
    void parseWakeReply(const Reply& reply);
    void finish(WriteOutcome outcome, const QString& detail);

    Keyspace& m_keyspace;
    NodeWriteRequest m_request;
    Callback<NodeOutcome> m_callback;
    NodeOutcome m_result;
};

} // namespace lockscope
