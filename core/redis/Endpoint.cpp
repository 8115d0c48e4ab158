#include "core/redis/Endpoint.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"

#include <QHostAddress>

namespace lockscope {
namespace {

bool isLoopbackHost(const QString& host)
{
    return host == "localhost" || QHostAddress(host).isLoopback();
}

QString buildUrl(const Endpoint& endpoint, const QByteArray& userInfo)
{
    const QString database = endpoint.hasExplicitDatabase() ? QString::number(endpoint.database) : QString();
    if (!endpoint.socketPath.isEmpty()) {
        return "unix://" + userInfo + endpoint.socketPath.toUtf8().toPercentEncoding("/")
               + (database.isEmpty() ? QString() : "?db=" + database);
    }
    QString url = endpoint.tls.isEnabled ? "rediss" : "redis";
    if (endpoint.sentinel.masterName.isEmpty()) {
        url += "://" + userInfo + endpoint.formatAddress();
    } else {
        url += "+sentinel://" + userInfo + endpoint.formatAddress();
        for (const Address& otherAddress : endpoint.sentinel.otherAddresses)
            url += u',' + otherAddress.toString();
        url += '/' + endpoint.sentinel.masterName.toPercentEncoding();
    }
    return database.isEmpty() ? url : url + u'/' + database;
}

} // namespace

QString Endpoint::formatAddress() const
{
    return socketPath.isEmpty() ? Address{host, port}.toString() : socketPath;
}

QString Endpoint::toUrl() const
{
    // Without the colon, the text before the @ would be parsed as a password.
    return buildUrl(*this, user.isEmpty() ? QByteArray() : user.toPercentEncoding() + ":@");
}

QString Endpoint::toUrlWithPassword() const
{
    if (password.isEmpty())
        return toUrl();
    // redis-cli parses an empty user name as a user named "".
    const QByteArray userName = user.isEmpty() ? "default" : user.toPercentEncoding();
    return buildUrl(*this, userName + ':' + password.toPercentEncoding() + '@');
}

QString Endpoint::redactSecrets(QString text) const
{
    // The longer secret is masked first, because it may contain the shorter one.
    const auto [shorterSecret, longerSecret] =
        std::minmax({password, sentinel.password}, [](const auto& a, const auto& b) { return a.size() < b.size(); });
    for (const QByteArray& secret : {longerSecret, shorterSecret}) {
        if (secret.isEmpty())
            continue;
        for (const QString& secretText : {toDisplayText(secret), QString::fromUtf8(secret)})
            text.replace(secretText, "***", Qt::CaseInsensitive);
    }
    return text;
}

/// Before OpenSSH 9.4, `ssh -W /path` opens a shell instead, and the password would be sent to that shell.
Result<void> Endpoint::checkTunnel() const
{
    if (sshHost.isEmpty() || socketPath.isEmpty())
        return {};
    return fail(Tr::tr("A unix socket cannot be reached through the SSH tunnel. Forward it with ssh -L, and connect to "
                       "the local end."));
}

Endpoint Endpoint::deriveNodeEndpoint(const Address& announcedAddress) const
{
    // An announced loopback address refers to the server's machine, which may not be the local machine.
    const bool isOnSameHost =
        announcedAddress.host.isEmpty() || (isLoopbackHost(announcedAddress.host) && !isLoopbackHost(host));
    const Address directAddress{isOnSameHost && !host.isEmpty() ? host : announcedAddress.host, announcedAddress.port};
    const Address mappedAddress = addressMap.value(announcedAddress.toString(), directAddress);

    Endpoint nodeEndpoint = *this;
    nodeEndpoint.host = mappedAddress.host;
    nodeEndpoint.port = mappedAddress.port;
    nodeEndpoint.socketPath.clear();
    nodeEndpoint.sentinel = {};
    // Certificates rarely list IP addresses, so a node that announces no host name is verified against the
    // user-supplied name.
    if (!announcedAddress.host.isEmpty() && !isOnSameHost && QHostAddress(announcedAddress.host).isNull())
        nodeEndpoint.tls.serverName = announcedAddress.host;
    else if (tls.serverName.isEmpty() && QHostAddress(host).isNull())
        nodeEndpoint.tls.serverName = host;
    return nodeEndpoint;
}

} // namespace lockscope
