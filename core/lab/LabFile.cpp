#include "core/lab/LabFile.h"

#include "core/base/ApplicationInfo.h"
#include "core/base/Bytes.h"

#include <QJsonArray>

namespace lockscope::lab {

QString getLabFilePath(int windowNumber)
{
    return getDataPath(windowNumber == 1 ? QStringLiteral("lab.json")
                                         : QStringLiteral("lab-%1.json").arg(windowNumber));
}

Result<Experiment> readLabFile(const QString& path)
{
    return VersionedJsonFile{path}.read("faults").transform([](const QJsonObject& json) {
        const auto readIds = [&](const char* name) { return json[name].toVariant().toStringList(); };
        return Experiment{bytesFromJson(json["code"]),
                          {std::clamp(json["clients"].toInt(), 2, maxClients),
                           parseFaults(readIds("faults")).value_or(QList<Fault>()), json["twice"].toBool(),
                           parseViolationKinds(readIds("tolerate")).value_or(QList<ViolationKind>()),
                           json["failover_limitations"].toBool()}};
    });
}

Result<void> writeLabFile(const QString& path, const Experiment& experiment)
{
    QJsonObject json = scenarioToJson(experiment.scenario);
    json["code"] = bytesToStoredJson(experiment.code);
    json["failover_limitations"] = experiment.scenario.hasFailoverLimitations;
    return VersionedJsonFile{path}.write(json);
}

QJsonObject scenarioToJson(const Scenario& scenario)
{
    return {{"clients", scenario.clientCount},
            {"faults", QJsonArray::fromStringList(getIds(scenario.faults))},
            {"twice", scenario.allowsReentry},
            {"tolerate", QJsonArray::fromStringList(getIds(scenario.ignoredViolations))}};
}

} // namespace lockscope::lab
