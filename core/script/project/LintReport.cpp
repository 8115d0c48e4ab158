#include "core/script/project/LintReport.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QUrl>

namespace lockscope {
namespace {

QString pathToUri(const QString& path)
{
    return QDir::isAbsolutePath(path) ? QUrl::fromLocalFile(path).toEncoded()
                                      : QUrl::toPercentEncoding(QDir::cleanPath(path), "/");
}

QJsonObject createSarifResult(const LintedFile& file, const ScriptFinding& finding)
{
    const QJsonObject location{
        {"artifactLocation", QJsonObject{{"uri", pathToUri(file.path)}}},
        {"region", QJsonObject{{"startLine", finding.line}, {"startColumn", file.getColumn(finding)}}}};
    return {{"ruleId", finding.id},
            {"level", finding.getSeverityName()},
            {"message", QJsonObject{{"text", finding.message}}},
            {"locations", QJsonArray{QJsonObject{{"physicalLocation", location}}}}};
}

} // namespace

QJsonObject lintToJson(const QList<LintedFile>& files)
{
    QJsonArray entries;
    for (const LintedFile& file : files) {
        QJsonArray findings;
        for (const ScriptFinding& finding : file.findings) {
            findings.append(QJsonObject{{"id", finding.id},
                                        {"severity", finding.getSeverityName()},
                                        {"line", finding.line},
                                        {"column", file.getColumn(finding)},
                                        {"message", finding.message}});
        }
        entries.append(QJsonObject{{"path", file.path}, {"findings", findings}});
    }
    return {{"files", entries}};
}

QJsonObject lintToSarif(const QList<LintedFile>& files)
{
    QJsonArray rules;
    QJsonArray results;
    for (const LintedFile& file : files) {
        for (const ScriptFinding& finding : file.findings) {
            if (const QJsonObject rule{{"id", finding.id}}; !rules.contains(rule))
                rules.append(rule);
            results.append(createSarifResult(file, finding));
        }
    }
    const QJsonObject driver{
        {"name", "Lockscope"}, {"version", QCoreApplication::applicationVersion()}, {"rules", rules}};
    const QJsonObject run{
        {"tool", QJsonObject{{"driver", driver}}}, {"columnKind", "utf16CodeUnits"}, {"results", results}};
    return {
        {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}, {"runs", QJsonArray{run}}};
}

} // namespace lockscope
