#pragma once

#include "core/base/Time.h"
#include "core/redis/Address.h"

#include <QList>
#include <QMap>

namespace lockscope {

struct TlsOptions {
    bool isEnabled = false;
    bool shouldVerifyPeer = true;
    QString caFile; ///< If empty, the system's CA certificates are used.
    QString certificateFile;
    QString keyFile;
    QString serverName; ///< Sent as SNI and matched against the certificate. If empty, the host is used.

    bool operator==(const TlsOptions&) const = default;
};

struct SentinelOptions {
    QByteArray masterName; ///< If set, the endpoint's host and port are those of the first Sentinel.
    QList<Address> otherAddresses;
    QByteArray password; ///< If empty, the Sentinels use the data nodes' credentials or no authentication.

    bool operator==(const SentinelOptions&) const = default;
};

/// The address and credentials of one server, and the settings for connecting to the nodes that it announces.
struct Endpoint {
    QString host;
    quint16 port = 6379;
    QByteArray user;
    QByteArray password;
    int database = 0;
    Millis connectTimeout = 3s;
    Millis replyTimeout = 5s;

    QString socketPath; ///< If set, overrides `host` and `port`.
    QString sshHost;    ///< `[user@]host[:port]`, or a host alias from the user's ssh configuration.
    TlsOptions tls;
    SentinelOptions sentinel;
    QMap<QString, Address> addressMap;   ///< Maps the "host:port" that a node announces to a reachable address.
    bool isThisNodeOnly = false;         ///< Disables connections to other Cluster nodes and to replicas.
    bool isPasswordMissing = false;      ///< A password is required, but it was not stored and has not been supplied.
    bool isDatabaseZeroExplicit = false; ///< `database` is 0 because the user specified it, not by default.

    bool hasExplicitDatabase() const { return database != 0 || isDatabaseZeroExplicit; }
    void setExplicitDatabase(int index)
    {
        database = index;
        isDatabaseZeroExplicit = index == 0;
    }

    /// Returns "host:port" or the socket path, which identifies the node in messages and JSON.
    QString formatAddress() const;

    /// Also true if the password is required but missing.
    bool hasPassword() const { return isPasswordMissing || !password.isEmpty() || !sentinel.password.isEmpty(); }

    /// Returns the URL without passwords.
    QString toUrl() const;
    /// Returns the URL with the password. Use only for the clipboard, on the user's request.
    QString toUrlWithPassword() const;

    /// Returns `text`, which may include server output, with this endpoint's passwords masked.
    QString redactSecrets(QString text) const;
    /// Fails if both `sshHost` and `socketPath` are set, because the SSH tunnel cannot forward to a unix socket.
    Result<void> checkTunnel() const;

    /// Returns the endpoint of the node that this server announces at `announcedAddress`.
    Endpoint deriveNodeEndpoint(const Address& announcedAddress) const;

    bool operator==(const Endpoint&) const = default;
};

/// Parses `redis[s]://[user:password@]host[:port][/db]`, `host:port`, `unix:///path[?db=N]` or
/// `redis[s]+sentinel://[user:password@]host:port[,host:port]/name[/db]`.
Result<Endpoint> parseUrl(const QString& text);

} // namespace lockscope
