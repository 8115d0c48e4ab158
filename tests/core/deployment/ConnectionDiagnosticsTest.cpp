#include "core/deployment/ConnectionDiagnostics.h"

#include "tests/core/redis/ConnectionHelpers.h"
#include "tests/support/Assertions.h"
#include "tests/support/MalformedReplyServer.h"
#include "tests/support/TestCertificates.h"
#include "tests/support/TestNode.h"
#include "tests/support/TestRunner.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace lockscope::test {

class ConnectionDiagnosticsTest : public QObject {
    Q_OBJECT

    static QString runDiagnostics(const QList<Endpoint>& endpoints)
    {
        QObject parentObject;
        return formatDiagnostics(awaitCallback<QList<DiagnosticStep>>([&](const auto& callback) {
            new ConnectionDiagnostics({.endpoints = endpoints}, callback, &parentObject);
        }));
    }

private slots:
    void diagnosticsStopAtFirstFailedStep()
    {
        const TestCertificates certificates;
        const TestNode node(certificates.getServerConfiguration(), TestNode::Mode::Server,
                            certificates.getClientOptions());
        Endpoint endpoint = node.endpoint();
        QCOMPARE(runDiagnostics({endpoint}),
                 node.getAddress() + "  ✓ DNS  ✓ TCP  ✓ TLS  ✓ Redis  ✓ Login  ✓ Permissions");
        endpoint.password = "wrong";
        VERIFY_CONTAINS(runDiagnostics({endpoint}), "✓ Redis  ■ Login\n    ■ wrong user or password. Check both");
        endpoint.tls.caFile.clear();
        VERIFY_CONTAINS(runDiagnostics({endpoint}), QRegularExpression("✓ TCP  ■ TLS\n.*--cacert.*--insecure"));
        endpoint.port = findUnusedPort();
        VERIFY_CONTAINS(runDiagnostics({endpoint}), "✓ DNS  ■ TCP\n    ■ connection refused");
        endpoint.host = "no..name"; // The name is invalid, so no DNS query is sent.
        VERIFY_CONTAINS(runDiagnostics({endpoint}), "■ DNS\n    ■ host not found");

        const MalformedReplyServer httpServer("HTTP/1.1 400 Bad Request\r\n");
        VERIFY_CONTAINS(runDiagnostics({httpServer.endpoint(), node.endpoint()}),
                        QRegularExpression("■ Redis\n.*Check the port.*\n.*✓ Permissions"));
    }

    void diagnosticsListEachMissingPermission()
    {
        TestNode node({"rename-command PUBSUB \"\"", "rename-command CONFIG \"\""});
        node.runCommand({"ACL", "SETUSER", "ops", "on", ">pw", "~lock:*", "+@all", "-info", "-client", "-hgetall"});
        const QString report = runDiagnostics({parseUrl("redis://ops:pw@" + node.getAddress()).value()});
        for (const char* expectedText :
             {"▲ Permissions", "+info", "+client|id +client|tracking", "does not offer PUBSUB NUMSUB",
              "provider's console", "needs +hgetall.", "only some keys"})
            VERIFY_CONTAINS(report, expectedText);
        VERIFY_NOT_CONTAINS(report, "+get");
        VERIFY_NOT_CONTAINS(report, "+pubsub");
    }

    /// twemproxy 0.5 replies to PING, but closes the connection on an unknown command and discards the pending replies.
    void proxyDisconnectIsNotReportedAsTlsError()
    {
        QTcpServer proxy;
        QVERIFY(proxy.listen(QHostAddress::LocalHost));
        connect(&proxy, &QTcpServer::newConnection, this, [&proxy] {
            QTcpSocket* client = proxy.nextPendingConnection();
            connect(client, &QTcpSocket::readyRead, client, [client] {
                if (client->readAll() == "*1\r\n$4\r\nPING\r\n")
                    client->write("+PONG\r\n");
                else
                    client->close();
            });
        });
        const QString report = runDiagnostics({{.host = "127.0.0.1", .port = proxy.serverPort()}});
        VERIFY_CONTAINS(report, QRegularExpression("twemproxy.*servers behind it"));
        VERIFY_NOT_CONTAINS(report, "TLS");
    }
};

LOCKSCOPE_TEST(ConnectionDiagnosticsTest)

} // namespace lockscope::test

#include "ConnectionDiagnosticsTest.moc"
