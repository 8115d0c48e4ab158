#include "tests/support/TestBastion.h"

#include "core/base/Platform.h"
#include "tests/support/TestNode.h"

#include <QStandardPaths>

namespace lockscope::test {

TestBastion::TestBastion()
{
    for (const char* keyName : {"host", "bastion", "stranger"})
        QProcess::execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", m_directory.filePath(keyName)});
    const QString directory = m_directory.path();
    const QString port = QString::number(findUnusedPort());
    writeConfigFile("sshd_config",
                    QString("ListenAddress 127.0.0.1:%2\nHostKey %1/host\nAuthorizedKeysFile %1/bastion.pub\n"
                            "PidFile none\nStrictModes no\nPasswordAuthentication no\nPermitOpen 127.0.0.1:*\n"
                            "KbdInteractiveAuthentication no\nKexAlgorithms curve25519-sha256\nLogLevel DEBUG1\n")
                        .arg(directory, port));
    writeConfigFile("ssh_config",
                    QString("HostName 127.0.0.1\nPort %2\nIdentityFile %1/%n\nIdentitiesOnly yes\nIdentityAgent none\n"
                            "UserKnownHostsFile %1/known_hosts\nStrictHostKeyChecking accept-new\n")
                        .arg(directory, port));
    writeConfigFile("ssh", QString("#!/bin/sh\nexec '%2' -F '%1/ssh_config' \"$@\"\n")
                               .arg(directory, QStandardPaths::findExecutable("ssh")));
    qputenv("PATH", directory.toUtf8() + ':' + m_originalPath);

    QDir().mkpath("/run/sshd"); // Only an sshd that runs as root needs this directory, and only root can create it.
    platform::killOnParentExit(m_sshd);
    m_sshd.start("/usr/sbin/sshd",
                 {"-D", "-f", m_directory.filePath("sshd_config"), "-E", m_directory.filePath("log")});
    if (!waitUntil([this] { return readLog().contains("Server listening"); }))
        qFatal("sshd did not start: %s", readLog().constData());
}

TestBastion::~TestBastion()
{
    qputenv("PATH", m_originalPath);
    m_sshd.kill();
    m_sshd.waitForFinished();
}

bool TestBastion::hasForwardedTo(quint16 port) const
{
    return readLog().contains("target 127.0.0.1 port " + QByteArray::number(port));
}

void TestBastion::authorizeUnknownKey() const
{
    for (const QString suffix : {"", ".pub"}) {
        QFile::remove(m_directory.filePath("stranger" + suffix));
        QFile::copy(m_directory.filePath("bastion" + suffix), m_directory.filePath("stranger" + suffix));
    }
}

void TestBastion::writeConfigFile(const QString& name, const QString& text) const
{
    QFile file(m_directory.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(text.toUtf8()) < 0)
        qFatal("Could not write %s", qPrintable(name));
    file.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

QByteArray TestBastion::readLog() const
{
    QFile file(m_directory.filePath("log"));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace lockscope::test
