#pragma once

#include "core/redis/Endpoint.h"

#include <QTemporaryDir>

namespace lockscope::test {

/// A private certificate authority created with openssl, a server certificate for `subjectAltNames`, and a client
/// certificate.
class TestCertificates {
public:
    explicit TestCertificates(const QString& subjectAltNames = "DNS:cache.example.test,IP:127.0.0.1");

    /// Returns the configuration lines with which a TestNode accepts only TLS and requires a client certificate.
    QByteArrayList getServerConfiguration() const;
    TlsOptions getClientOptions() const;
    /// Returns getClientOptions() as lockscope-cli arguments.
    QStringList getClientArguments() const;

private:
    QTemporaryDir m_directory;
};

} // namespace lockscope::test
