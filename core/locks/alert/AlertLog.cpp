#include "core/locks/alert/AlertLog.h"

#include "core/base/ApplicationInfo.h"
#include "core/base/Bytes.h"
#include "core/base/Files.h"
#include "core/base/Tr.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>

namespace lockscope {
namespace {

constexpr int alertLogVersion = 1;

QString getRotatedPath(const QString& path)
{
    return path + ".1";
}

QByteArray serializeAlert(const Alert& alert)
{
    const QJsonObject json{{"version", alertLogVersion},
                           {"event", getEventName(alert.kind)},
                           {"time", formatIsoTime(alert.epochMs)},
                           {"connection", alert.connectionName},
                           {"subject", bytesToStoredJson(alert.subject)},
                           {"database", alert.database},
                           {"id", QString(alert.findingId)},
                           {"message", alert.message},
                           {"muted", alert.isMuted}};
    return QJsonDocument(json).toJson(QJsonDocument::Compact) + '\n';
}

std::optional<Alert> parseAlert(const QByteArray& line)
{
    const QJsonObject json = QJsonDocument::fromJson(line).object();
    const QDateTime time = QDateTime::fromString(json["time"].toString(), Qt::ISODateWithMs);
    for (int kind = 0; json["version"] == alertLogVersion && time.isValid() && kind <= int(Event::Kind::Overflow);
         ++kind) {
        if (json["event"] == getEventName(Event::Kind(kind))) {
            return Alert{Event::Kind(kind),
                         time.toMSecsSinceEpoch(),
                         json["connection"].toString(),
                         bytesFromJson(json["subject"]),
                         json["database"].toInt(),
                         json["id"].toString().toUtf8(),
                         json["message"].toString(),
                         json["muted"].toBool()};
        }
    }
    return std::nullopt;
}

Result<void> rotateAndAppend(const QString& path, const QByteArray& lines)
{
    if (QFileInfo(path).size() >= AlertLog::maxFileSize) {
        QFile::remove(getRotatedPath(path));
        QFile::rename(path, getRotatedPath(path));
    }
    return appendLines(path, lines);
}

Result<QList<Alert>> readAlertFiles(const QString& path)
{
    QList<Alert> alerts;
    for (const QString& filePath : {getRotatedPath(path), path}) {
        QFile file(filePath);
        if (file.exists() && !file.open(QIODevice::ReadOnly))
            return fail(Tr::tr("Could not read %1: %2").arg(filePath, file.errorString()));
        while (!file.atEnd()) {
            if (const std::optional<Alert> alert = parseAlert(file.readLine()))
                alerts.prepend(*alert);
        }
    }
    std::ranges::stable_sort(alerts, std::greater(), &Alert::epochMs);
    return alerts;
}

} // namespace

QString AlertLog::getPath()
{
    return getDataPath("findings.jsonl");
}

void AlertLog::appendAlerts(const QList<Alert>& alerts)
{
    QByteArray lines;
    for (const Alert& alert : alerts)
        lines += serializeAlert(alert);
    const auto onWritten = [this](const Result<void>& writeResult) {
        if (!writeResult)
            emit failed(writeResult.error().message);
    };
    m_executor.runTask<Result<void>>([logPath = getPath(), lines] { return rotateAndAppend(logPath, lines); },
                                     {this, onWritten});
}

void AlertLog::readAlerts(const Callback<Result<QList<Alert>>>& callback)
{
    m_executor.runTask([logPath = getPath()] { return readAlertFiles(logPath); }, callback);
}

} // namespace lockscope
