#include "tests/bench/Measurement.h"

#include <QFile>
#include <QRegularExpression>
#include <QTemporaryFile>

#include <unistd.h>

#include <cstdio>

namespace lockscope::test {
namespace {

QByteArray readProcFile(qint64 processId, const char* name)
{
    QFile file(QStringLiteral("/proc/%1/%2").arg(processId).arg(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

double readStatusMegabytes(qint64 processId, const QString& field)
{
    return QRegularExpression(field + ":\\s*(\\d+)").match(readProcFile(processId, "status")).captured(1).toDouble()
           / 1024;
}

void printMeasurement(const QString& label, double value, const QString& suffix)
{
    std::printf("  %-68s %9.2f %s\n", qPrintable(label), value, qPrintable(suffix));
    std::fflush(stdout);
}

void reportAgainstTarget(const QString& label, double value, const QString& suffix, bool isTargetMet)
{
    printMeasurement(label, value, suffix + (isTargetMet ? ": met" : ": MISSED"));
    QVERIFY2(isTargetMet, qPrintable(label));
}

} // namespace

PopulatedServer::PopulatedServer(qint64 keyCount, qint64 lockCount, const QByteArrayList& configuration)
    : TestServer(configuration + QByteArrayList{"enable-debug-command yes"})
{
    runCommand({"DEBUG", "POPULATE", QByteArray::number(keyCount - lockCount), "cache:item"});
    QList<Command> commands;
    for (qint64 i = 0; i < lockCount; ++i) {
        commands.append({"SET", "lock:job:" + QByteArray::number(i),
                         QUuid::createUuid().toByteArray(QUuid::WithoutBraces), "EX", "7200"});
        if (commands.size() == 1000 || i == lockCount - 1)
            runPipeline(std::exchange(commands, {}));
    }
    runEventLoopFor(1s); // Waits for the server to finish rehashing.
}

Seconds PopulatedServer::getCommandTime(const QByteArray& commandName)
{
    return std::chrono::microseconds(
        readInfoField("commandstats", "cmdstat_" + commandName + ":.*?", "usec=").toLongLong());
}

void PopulatedServer::addHashes(qint64 hashCount)
{
    for (qint64 createdCount = 0; createdCount < hashCount; createdCount += 10'000) {
        runCommand(
            {"EVAL",
             "for i = ARGV[1] + 1, ARGV[2] do redis.call('HSET', 'customer:' .. i, 'name', 'Ada', 'visits', i) end",
             "0", QByteArray::number(createdCount), QByteArray::number(std::min(createdCount + 10'000, hashCount))});
    }
}

qint64 PopulatedServer::getProcessId()
{
    return readInfoField("server", "", "process_id:").toLongLong();
}

QByteArray PopulatedServer::readInfoField(const QByteArray& section, const QByteArray& linePattern,
                                          const QByteArray& field)
{
    return QRegularExpression(linePattern + field + "(\\d+)")
        .match(runCommand({"INFO", section}).bytes)
        .captured(1)
        .toLatin1();
}

Seconds timeProgram(const QString& program, const QStringList& arguments, QByteArray* output)
{
    QTemporaryFile file;
    if (!file.open())
        qFatal("No temporary file");
    QProcess process;
    process.setStandardOutputFile(file.fileName());
    QEventLoop loop;
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);

    const auto startTime = Clock::now();
    process.start(program, arguments);
    if (!process.waitForStarted())
        qFatal("Could not start %s", qPrintable(program));
    loop.exec();
    const Seconds elapsed = Clock::now() - startTime;
    if (process.exitCode() != 0)
        qFatal("%s failed: %s", qPrintable(program), process.readAllStandardError().constData());
    if (output)
        *output = file.readAll();
    return elapsed;
}

double measurePeakMegabytes(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    process.start(program, arguments);
    double maxMegabytes = 0;
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(2))
        maxMegabytes = std::max(maxMegabytes, readStatusMegabytes(process.processId(), "VmHWM"));
    return maxMegabytes;
}

Seconds getCpuTime(qint64 processId)
{
    const QByteArrayList fields = readProcFile(processId, "stat").split(')').last().split(' ');
    return Seconds((fields.value(12).toDouble() + fields.value(13).toDouble()) / double(::sysconf(_SC_CLK_TCK)));
}

double getResidentMegabytes(qint64 processId)
{
    return readStatusMegabytes(processId, "VmRSS");
}

void runEventLoopFor(Millis duration)
{
    QEventLoop loop;
    QTimer::singleShot(duration, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

double computePercentile(QList<double> values, double fraction)
{
    std::ranges::sort(values);
    return values.at(qRound(fraction * double(values.size() - 1)));
}

void reportMeasurement(const QString& label, double value, const QString& unit)
{
    printMeasurement(label, value, unit);
}

void reportAtMost(const QString& label, double value, double target, const QString& unit)
{
    reportAgainstTarget(label, value, QStringLiteral("%1, at most %2").arg(unit).arg(target), value <= target);
}

void reportAtLeast(const QString& label, double value, double target, const QString& unit)
{
    reportAgainstTarget(label, value, QStringLiteral("%1, at least %2").arg(unit).arg(target), value >= target);
}

} // namespace lockscope::test
