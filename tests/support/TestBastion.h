#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace lockscope::test {

/// A private sshd on loopback. While it exists, `ssh` on PATH runs the system's ssh with a private configuration, in
/// which the hosts "bastion" and "stranger" both resolve to this sshd. Only the key of "bastion" is authorized.
class TestBastion {
public:
    TestBastion();
    ~TestBastion();

    /// Returns whether a client has requested forwarding to `port`.
    bool hasForwardedTo(quint16 port) const;
    /// Returns the number of connections so far, whether or not they authenticated.
    qsizetype countConnections() const { return readLog().count("Connection from"); }
    /// Gives the host "stranger" an authorized key.
    void authorizeUnknownKey() const;

private:
    void writeConfigFile(const QString& name, const QString& text) const;
    QByteArray readLog() const;

    QTemporaryDir m_directory;
    QProcess m_sshd;
    QByteArray m_originalPath = qgetenv("PATH");
};

} // namespace lockscope::test
