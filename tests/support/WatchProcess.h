#pragma once

#include "core/base/Platform.h"
#include "tests/support/Await.h"
#include "tests/support/Paths.h"

#include <QProcess>

namespace lockscope::test {

/// A running `lockscope-cli watch --json` process.
class WatchProcess : public QProcess {
public:
    explicit WatchProcess(const QStringList& arguments)
    {
        platform::killOnParentExit(*this);
        connect(this, &QProcess::readyReadStandardOutput, [this] { stdoutData += readAllStandardOutput(); });
        connect(this, &QProcess::readyReadStandardError, [this] { stderrData += readAllStandardError(); });
        start(getProgramPath("lockscope-cli"), QStringList{"watch", "--json"} + arguments);
        if (!waitForOutput("\"ready\""))
            qFatal("The watch never got ready: %s", stderrData.constData());
    }

    ~WatchProcess() override { disconnect(); }

    bool waitForOutput(const QByteArray& text) const
    {
        return waitUntil([&] { return stdoutData.contains(text) || stderrData.contains(text); });
    }

    /// Sends SIGTERM, or SIGKILL if `isForced`. Returns the exit code, or -1 if the process does not exit within a
    /// minute.
    int stopAndWait(bool isForced = false)
    {
        isForced ? kill() : terminate();
        return waitUntil([this] { return state() == NotRunning; }, 1min) ? exitCode() : -1;
    }

    QByteArray stdoutData;
    QByteArray stderrData;
};

} // namespace lockscope::test
