#pragma once

#include "core/base/Platform.h"

#include <QProcess>
#include <QTemporaryDir>

namespace lockscope::test {

/// A private D-Bus daemon, which becomes the session bus of this process and its children. Construct it before the
/// first use of the session bus.
class TestBus {
public:
    TestBus()
    {
        const QByteArray address = "unix:path=" + m_directory.filePath("bus").toUtf8();
        qputenv("DBUS_SESSION_BUS_ADDRESS", address);
        qputenv("HOME", m_directory.path().toUtf8());
        platform::killOnParentExit(m_daemon);
        m_daemon.start("dbus-daemon", {"--session", "--nofork", "--print-address", "--address=" + address});
        if (!m_daemon.waitForReadyRead())
            qFatal("dbus-daemon did not start");
    }

    ~TestBus()
    {
        m_daemon.kill();
        m_daemon.waitForFinished();
    }

    Q_DISABLE_COPY_MOVE(TestBus)

private:
    QTemporaryDir m_directory;
    QProcess m_daemon;
};

} // namespace lockscope::test
