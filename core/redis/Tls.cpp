#include "core/redis/Tls.h"

#include "core/base/Tr.h"

#include <QFile>
#include <QSslKey>

namespace lockscope {
namespace {

Result<QByteArray> readPemFile(const QString& path)
{
    constexpr qint64 maxFileSize = 4 * 1024 * 1024;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        return fail(Tr::tr("could not read %1: %2").arg(path, file.errorString()));
    return file.read(maxFileSize);
}

Result<QList<QSslCertificate>> readCertificates(const QString& path)
{
    return readPemFile(path).and_then([&path](const QByteArray& pem) -> Result<QList<QSslCertificate>> {
        QList<QSslCertificate> certificates = QSslCertificate::fromData(pem);
        if (certificates.isEmpty())
            return fail(Tr::tr("%1 holds no certificate in PEM form").arg(path));
        return certificates;
    });
}

Result<QSslKey> readPrivateKey(const QString& path)
{
    return readPemFile(path).and_then([&path](const QByteArray& pem) -> Result<QSslKey> {
        if (pem.contains("ENCRYPTED"))
            return fail(Tr::tr("the key in %1 has a passphrase, which is not supported").arg(path));
        for (const QSsl::KeyAlgorithm algorithm : {QSsl::Rsa, QSsl::Ec}) {
            if (QSslKey key(pem, algorithm); !key.isNull())
                return key;
        }
        return fail(Tr::tr("%1 holds no RSA or EC private key in PEM form").arg(path));
    });
}

} // namespace

Result<QSslConfiguration> loadTlsConfiguration(const TlsOptions& options)
{
    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setPeerVerifyMode(options.shouldVerifyPeer ? QSslSocket::VerifyPeer : QSslSocket::VerifyNone);
    if (!options.caFile.isEmpty()) {
        const auto caCertificates = readCertificates(options.caFile);
        if (!caCertificates)
            return fail(caCertificates.error());
        configuration.setCaCertificates(*caCertificates);
    }
    if (!options.certificateFile.isEmpty()) {
        const auto certificateChain = readCertificates(options.certificateFile);
        if (!certificateChain)
            return fail(certificateChain.error());
        const auto key = readPrivateKey(options.keyFile.isEmpty() ? options.certificateFile : options.keyFile);
        if (!key)
            return fail(key.error());
        configuration.setLocalCertificateChain(*certificateChain);
        configuration.setPrivateKey(*key);
    }
    return configuration;
}

} // namespace lockscope
