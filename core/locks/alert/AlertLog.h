#pragma once

#include "core/base/Result.h"
#include "core/base/SerialExecutor.h"
#include "core/locks/alert/Alert.h"

namespace lockscope {

/// Logs the alerts of all the user's windows as one JSON object per line. A file that reaches `maxFileSize` bytes is
/// rotated, and one rotated file is kept.
class AlertLog : public QObject {
    Q_OBJECT

public:
    static constexpr qint64 maxFileSize = 2'000'000;
    static QString getPath();

    void appendAlerts(const QList<Alert>& alerts);
    /// Reads the alerts, newest first. Skips lines that are corrupt or have a newer version.
    void readAlerts(const Callback<Result<QList<Alert>>>& callback);

signals:
    void failed(const QString& errorMessage);

private:
    SerialExecutor m_executor;
};

} // namespace lockscope
