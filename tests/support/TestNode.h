#pragma once

#include "core/redis/Connection.h"
#include "tests/support/Await.h"

#include <QProcess>
#include <QTemporaryDir>

namespace lockscope::test {

/// Returns a free loopback port such that port + 10,000, which a Cluster node uses for its bus, is also free.
quint16 findUnusedPort();

/// A real server that is a member of a larger topology. Unlike a TestServer, it has a configuration file, which a
/// Sentinel requires, and the same password as every other TestNode. "$port" in `configuration` is replaced by the
/// node's port.
class TestNode {
public:
    enum class Mode { Server, Sentinel };
    static constexpr auto password = "test-node-secret";

    explicit TestNode(const QByteArrayList& configuration = {}, Mode mode = Mode::Server, TlsOptions tls = {});
    ~TestNode();

    const Endpoint& endpoint() const { return m_endpoint; }
    QByteArray getPort() const { return QByteArray::number(m_endpoint.port); }
    QString getAddress() const { return m_endpoint.formatAddress(); }
    QString getUrl() const { return m_endpoint.toUrlWithPassword(); }
    QString getPath(const QString& name) const { return m_directory.filePath(name); }

    /// Runs the event loop until the reply arrives.
    Reply runCommand(const Command& command);
    /// Makes this node a replica of `master`, and returns when the initial synchronization is complete.
    void replicateFrom(const Endpoint& master);

    void kill();
    /// Restarts the server on the same port, with any data that it has saved.
    void restart();
    void suspendProcess();
    void resumeProcess();

private:
    bool start();

    Mode m_mode;
    Endpoint m_endpoint;
    QTemporaryDir m_directory;
    QProcess m_process;
    std::unique_ptr<Connection> m_client;
};

/// Returns `master` with the user's approval to send its password to `replica`.
inline Endpoint approveReplica(Endpoint master, const TestNode& replica)
{
    master.addressMap[replica.getAddress()] = {replica.endpoint().host, replica.endpoint().port};
    return master;
}

/// Returns a replica that is synchronized with `master` and also accepts the password of `master`.
inline std::unique_ptr<TestNode> startReplica(const Endpoint& master)
{
    auto replica = std::make_unique<TestNode>();
    replica->replicateFrom(master);
    return replica;
}

} // namespace lockscope::test
