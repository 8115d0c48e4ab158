#pragma once

#include "core/redis/Connection.h"
#include "core/sandbox/ServerProcess.h"
#include "tests/support/Await.h"

namespace lockscope::test {

/// A real, disposable Redis server with its own client connection. It is ready when the constructor returns.
class TestServer {
public:
    explicit TestServer(const QByteArrayList& configuration = {});

    const Endpoint& endpoint() const { return m_process.endpoint(); }
    QString getAddress() const { return endpoint().formatAddress(); }
    QString getUrl() const { return endpoint().toUrlWithPassword(); }

    /// Both functions run the event loop until the replies arrive.
    Reply runCommand(const Command& command);
    Replies runPipeline(const QList<Command>& commands);
    /// Adds `keyCount` string keys that are not locks.
    void populateKeys(qint64 keyCount);
    /// Returns the number of calls of `commandName` since the server started or since CONFIG RESETSTAT.
    qint64 getCallCount(const QByteArray& commandName);

    void kill();
    /// Restarts the server on the same port, without data.
    void restart();
    void suspendProcess();
    void resumeProcess();

private:
    ServerProcess m_process;
    std::unique_ptr<Connection> m_client;
};

} // namespace lockscope::test
