#pragma once

#include <QJsonObject>
#include <QStringList>

namespace lockscope::test {

struct CliResult {
    int exitCode = -1;
    QByteArray stdoutData;
    QByteArray stderrData;

    QJsonObject parseJson() const;
};

/// Runs the real lockscope-cli and runs the event loop until the process exits. The exit code is -1 after a crash or a
/// timeout of 2 minutes.
CliResult runCli(const QStringList& arguments, const QByteArray& input = {});

} // namespace lockscope::test
