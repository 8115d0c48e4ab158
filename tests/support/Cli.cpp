#include "tests/support/Cli.h"

#include "tests/support/Await.h"
#include "tests/support/Paths.h"

#include <QJsonDocument>
#include <QProcess>

namespace lockscope::test {

QJsonObject CliResult::parseJson() const
{
    return QJsonDocument::fromJson(stdoutData).object();
}

CliResult runCli(const QStringList& arguments, const QByteArray& input)
{
    QProcess process;
    process.start(getProgramPath("lockscope-cli"), arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool hasEnded = waitUntil([&] { return process.state() == QProcess::NotRunning; }, 2min);
    const bool isNormalExit = hasEnded && process.exitStatus() == QProcess::NormalExit;
    return {isNormalExit ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace lockscope::test
