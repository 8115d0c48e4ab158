#include "tests/core/redis/ConnectionHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestBastion.h"
#include "tests/support/TestCertificates.h"
#include "tests/support/TestNode.h"
#include "tests/support/TestProxy.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

class TransportTest : public QObject {
    Q_OBJECT

private slots:
    void tlsIsVerifiedByDefault()
    {
        const TestCertificates certificates;
        const TestNode node(certificates.getServerConfiguration(), TestNode::Mode::Server,
                            certificates.getClientOptions());
        const auto pingWithTls = [&node](const std::function<void(TlsOptions&)>& modifyOptions) {
            Endpoint endpoint = node.endpoint();
            modifyOptions(endpoint.tls);
            return pingEndpoint(endpoint);
        };
        QCOMPARE(pingEndpoint(node.endpoint()), "PONG");
        VERIFY_CONTAINS(pingWithTls([](TlsOptions& tls) { tls.caFile.clear(); }), "not trusted");
        VERIFY_CONTAINS(pingWithTls([](TlsOptions& tls) { tls.serverName = "other.test"; }),
                        "not for the host name other.test");
        VERIFY_CONTAINS(pingWithTls([](TlsOptions& tls) { tls.keyFile = tls.caFile; }),
                        "holds no RSA or EC private key");
        VERIFY_CONTAINS(pingWithTls([](TlsOptions& tls) { tls.caFile += ".gone"; }), "could not read");
        VERIFY_CONTAINS(pingWithTls([](TlsOptions& tls) { tls.certificateFile.clear(); }),
                        QRegularExpression("TLS failed|closed"));
        VERIFY_CONTAINS(pingWithTls([](TlsOptions& tls) { tls.isEnabled = false; }),
                        QRegularExpression("closed|protocol"));
        QCOMPARE(pingWithTls([](TlsOptions& tls) { tls.caFile.clear(), tls.shouldVerifyPeer = false; }), "PONG");
    }

    void tlsToPlaintextPortReportsTlsError()
    {
        const TestNode node;
        Endpoint endpoint = node.endpoint();
        endpoint.tls.isEnabled = true;
        endpoint.connectTimeout = 1s;
        VERIFY_CONTAINS(pingEndpoint(endpoint), "TLS");
    }

    void sniDefaultsToHostUnlessOverridden()
    {
        const TestCertificates certificates("DNS:cache.example.test,DNS:localhost");
        const TestNode node(certificates.getServerConfiguration(), TestNode::Mode::Server,
                            certificates.getClientOptions());
        const TestProxy router(
            node.endpoint()); // An SNI router reads the server name from the unencrypted ClientHello.
        Endpoint endpoint = router.endpoint();
        endpoint.host = "localhost";
        QCOMPARE(pingEndpoint(endpoint), "PONG");
        VERIFY_CONTAINS(router.requests(), "localhost");
        VERIFY_NOT_CONTAINS(router.requests(), "cache.example.test");
        endpoint.tls.serverName = "cache.example.test";
        QCOMPARE(pingEndpoint(endpoint), "PONG");
        VERIFY_CONTAINS(router.requests(), "cache.example.test");
        VERIFY_NOT_CONTAINS(router.requests(), TestNode::password);
    }

    void sshTunnelForwardsPlaintextAndTlsAndReportsErrors()
    {
        const TestBastion bastion;
        const TestCertificates certificates;
        const TestNode tlsNode(certificates.getServerConfiguration(), TestNode::Mode::Server,
                               certificates.getClientOptions());
        Endpoint endpoint = tlsNode.endpoint();
        endpoint.sshHost = "bastion";
        QCOMPARE(pingEndpoint(endpoint), "PONG");
        QVERIFY(bastion.hasForwardedTo(endpoint.port));

        TestNode plaintextNode;
        endpoint = plaintextNode.endpoint();
        endpoint.sshHost = "stranger";
        VERIFY_CONTAINS(pingEndpoint(endpoint), "Permission denied");

        endpoint.sshHost = "bastion";
        const QByteArray largeValue(3'000'000, 'x');
        plaintextNode.runCommand({"SET", "large", largeValue});
        Connection connection(endpoint);
        QCOMPARE_EQ(sendAndWait(connection, {"GET", "large"})->bytes, largeValue);
        plaintextNode.kill();
        TRY_VERIFY_CONTAINS(connection.getFailureCause(), "Connection refused");
        plaintextNode.restart();
        QVERIFY(waitUntil([&] { return connection.isReady(); }));
    }
};

LOCKSCOPE_TEST(TransportTest)

} // namespace lockscope::test

#include "TransportTest.moc"
