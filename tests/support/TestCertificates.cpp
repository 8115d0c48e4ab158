#include "tests/support/TestCertificates.h"

#include <QProcess>

namespace lockscope::test {

TestCertificates::TestCertificates(const QString& subjectAltNames)
{
    const auto issueCertificate = [this](const QString& name, const QString& extraArguments) {
        const QString arguments = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
                                  "-subj /CN=%1 -keyout %1.key -out %1.crt %2";
        QProcess openssl;
        openssl.setWorkingDirectory(m_directory.path());
        openssl.start("openssl", QProcess::splitCommand(arguments.arg(name, extraArguments)));
        if (!openssl.waitForFinished() || openssl.exitCode() != 0)
            qFatal("openssl failed: %s", openssl.readAllStandardError().constData());
    };
    const QString signingArguments = "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE";
    issueCertificate("ca", {});
    issueCertificate("server", signingArguments + " -addext subjectAltName=" + subjectAltNames);
    issueCertificate("client", signingArguments);
}

QByteArrayList TestCertificates::getServerConfiguration() const
{
    const QByteArray directory = m_directory.path().toUtf8();
    return {"port 0",
            "tls-port $port",
            "tls-cluster yes",
            "tls-replication yes",
            "tls-ca-cert-file " + directory + "/ca.crt",
            "tls-cert-file " + directory + "/server.crt",
            "tls-key-file " + directory + "/server.key"};
}

TlsOptions TestCertificates::getClientOptions() const
{
    return {.isEnabled = true,
            .caFile = m_directory.filePath("ca.crt"),
            .certificateFile = m_directory.filePath("client.crt"),
            .keyFile = m_directory.filePath("client.key")};
}

QStringList TestCertificates::getClientArguments() const
{
    const TlsOptions options = getClientOptions();
    return {"--cacert", options.caFile, "--cert", options.certificateFile, "--key-file", options.keyFile};
}

} // namespace lockscope::test
