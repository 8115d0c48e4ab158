#include "tests/support/TestSentinel.h"

namespace lockscope::test {

TestSentinel::TestSentinel(const QByteArrayList& configuration)
    : sentinel(QByteArrayList{"sentinel monitor mymaster 127.0.0.1 " + master.getPort() + " 1",
                              "sentinel auth-pass mymaster " + master.endpoint().password,
                              "sentinel down-after-milliseconds mymaster 2000",
                              "sentinel failover-timeout mymaster 3000"}
                   + configuration,
               TestNode::Mode::Sentinel)
{
    const auto isReplicaKnown = [this] {
        return sentinel.runCommand({"SENTINEL", "REPLICAS", "mymaster"})[0].toFieldMap().value("master-link-status")
               == "ok";
    };
    if (!waitUntil(isReplicaKnown))
        qFatal("The Sentinel did not find the replica");
}

Endpoint TestSentinel::endpoint() const
{
    Endpoint endpoint = sentinel.endpoint();
    endpoint.sentinel.masterName = "mymaster";
    return endpoint;
}

} // namespace lockscope::test
