#pragma once

#include "core/locks/alert/FindingHook.h"
#include "core/locks/alert/Metrics.h"
#include "core/locks/record/Recorder.h"

#include <QCommandLineParser>

namespace lockscope::cli {

/// The outputs of `watch` other than standard output: a recording, the --on-finding program and a metrics file.
class WatchSinks : public QObject {
public:
    static void addOptions(QCommandLineParser& parser);

    /// `source` must outlive this object.
    explicit WatchSinks(const LockSource& source);

    /// Call before the source has produced any observation. Any failure is a usage error.
    Result<void> open(const QCommandLineParser& parser, Retention retention);
    void processEvent(const QJsonObject& event);
    /// Flushes every sink and waits for completion. Returns false if the recording or the metrics file could not be
    /// written.
    bool close();

private:
    Result<void> openRecording(const QString& path, const Retention& retention);
    Result<void> writeMetrics();
    void updateMetricsFile();

    const LockSource& m_source;
    std::optional<Recorder> m_recorder;
    std::optional<FindingHook> m_hook;
    std::optional<Metrics> m_metrics;
    QString m_metricsPath;
    QString m_metricsError;
    QTimer m_metricsTimer;
};

} // namespace lockscope::cli
