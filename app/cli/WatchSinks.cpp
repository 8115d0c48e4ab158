#include "app/cli/WatchSinks.h"

#include "app/cli/Console.h"
#include "core/base/Files.h"
#include "core/locks/inspect/Inspector.h"

#include <QEventLoop>
#include <QFileInfo>

namespace lockscope::cli {
namespace {

Result<Retention> parseRetention(const QCommandLineParser& parser, Retention retention)
{
    if ((parser.isSet("keep-mb") || parser.isSet("keep-days")) && !parser.isSet("record"))
        return fail("--keep-mb and --keep-days require --record.");
    const auto isInRange = [](double value, double minValue, double maxValue) {
        return value >= minValue && value <= maxValue;
    };
    if (parser.isSet("keep-mb")) {
        const double megabytes = parser.value("keep-mb").toDouble();
        if (!isInRange(megabytes, 0.1, 1e6))
            return fail("--keep-mb takes a number of megabytes, from 0.1 to 1000000.");
        retention.maxBytes = qint64(megabytes * Retention::megabyte);
    }
    if (parser.isSet("keep-days")) {
        const double days = parser.value("keep-days").toDouble();
        if (!isInRange(days, 0.0001, 3650))
            return fail("--keep-days takes a number of days, from 0.0001 to 3650.");
        retention.maxAge = round<Millis>(days * 24h);
    }
    return retention;
}

} // namespace

void WatchSinks::addOptions(QCommandLineParser& parser)
{
    parser.addOption({"record", "Record to FILE, appending if it exists.", "FILE"});
    parser.addOption({"keep-mb", "Maximum size of the recording. The default is 1000.", "MB"});
    parser.addOption({"keep-days", "Maximum age of recorded data. The default is 7.", "DAYS"});
    parser.addOption({"on-finding",
                      "Run PROGRAM for each finding and lost server, with the event as JSON on standard input.",
                      "PROGRAM"});
    parser.addOption({"metrics", "Write Prometheus metrics to FILE, for node_exporter.", "FILE"});
}

WatchSinks::WatchSinks(const LockSource& source)
    : m_source(source)
{
}

Result<void> WatchSinks::open(const QCommandLineParser& parser, Retention retention)
{
    const Result<Retention> limits = parseRetention(parser, retention);
    if (!limits)
        return fail(limits.error());
    if (parser.isSet("on-finding")) {
        const Result<QString> path = FindingHook::resolveProgram(parser.value("on-finding"));
        if (!path)
            return fail(path.error());
        connect(&m_hook.emplace(*path), &FindingHook::messageLogged, this, printError);
    }
    if (const Result<void> openResult =
            parser.isSet("record") ? openRecording(parser.value("record"), *limits) : Result<void>();
        !openResult || !parser.isSet("metrics"))
        return openResult;

    m_metricsPath = parser.value("metrics");
    if (m_recorder && QFileInfo(m_metricsPath) == QFileInfo(parser.value("record")))
        return fail("--metrics names a recording, and would replace it.");
    if (const Result<void> checkResult = checkReplaceable(m_metricsPath, "# HELP lockscope_", "Lockscope metrics");
        !checkResult)
        return checkResult;
    m_metrics.emplace(m_source);
    m_metricsTimer.callOnTimeout(this, &WatchSinks::updateMetricsFile);
    m_metricsTimer.start(2s);
    return writeMetrics();
}

void WatchSinks::processEvent(const QJsonObject& event)
{
    if (m_hook)
        m_hook->processEvent(event);
    if (m_metrics && event["event"] == "ready")
        updateMetricsFile();
}

bool WatchSinks::close()
{
    m_metricsTimer.stop();
    if (m_metrics)
        updateMetricsFile();
    if (m_recorder)
        m_recorder->finish();
    const bool isRecorded = !m_recorder || m_recorder->isWriting();
    m_recorder.reset();
    if (m_hook && !m_hook->isIdle()) {
        QEventLoop loop;
        connect(&*m_hook, &FindingHook::becameIdle, &loop, &QEventLoop::quit);
        QTimer::singleShot(FindingHook::runTimeout, &loop, [&loop] {
            printError("The --on-finding program timed out before it processed all events.");
            loop.quit();
        });
        loop.exec();
    }
    const bool hasHookAllEvents = !m_hook || (m_hook->isIdle() && !m_hook->hasDroppedEvents());
    return isRecorded && m_metricsError.isEmpty() && hasHookAllEvents;
}

Result<void> WatchSinks::openRecording(const QString& path, const Retention& retention)
{
    const auto* inspector = qobject_cast<const Inspector*>(&m_source);
    const auto writer = std::make_shared<RecordingWriter>(
        path, inspector ? RecordedServers(inspector->deployment().profile()) : RecordedServers());
    return writer->open().transform([&] {
        connect(&m_recorder.emplace(m_source, writer, retention), &Recorder::errorMessageChanged, this, [this, path] {
            const QString& errorMessage = m_recorder->errorMessage();
            printError(errorMessage.isEmpty() ? "Recording to " + path + " has resumed normally."
                       : m_recorder->isWriting()
                           ? errorMessage
                           : errorMessage + " (Recorded data is kept, and recording resumes when possible.)");
        });
    });
}

Result<void> WatchSinks::writeMetrics()
{
    return writeFile(m_metricsPath,
                     m_metrics->formatMetrics(m_metricsTimer.isActive(),
                                              m_recorder ? std::optional(m_recorder->isWriting()) : std::nullopt));
}

void WatchSinks::updateMetricsFile()
{
    const Result<void> writeResult = writeMetrics();
    const QString errorMessage = writeResult ? QString() : writeResult.error().message;
    if (std::exchange(m_metricsError, errorMessage) != errorMessage && !writeResult)
        printError(errorMessage);
}

} // namespace lockscope::cli
