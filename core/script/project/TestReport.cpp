#include "core/script/project/TestReport.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"

#include <QXmlStreamWriter>

namespace lockscope {

QString formatTestSummary(const QList<ScriptTestResult>& results)
{
    qsizetype passedCount = 0;
    qsizetype failedCount = 0;
    qsizetype errorCount = 0;
    qsizetype untestedCount = 0;
    for (const ScriptTestResult& result : results) {
        passedCount += result.cases.size() - result.countFailures();
        failedCount += result.countFailures();
        errorCount += !result.errorMessage.isEmpty();
        untestedCount += result.errorMessage.isEmpty() && result.cases.isEmpty();
    }
    QStringList messages{Tr::tr("%1 passed, %2 failed.").arg(passedCount).arg(failedCount)};
    if (errorCount > 0)
        messages.append(formatPlural(errorCount, Tr::tr("The tests of %1 script could not be run."),
                                     Tr::tr("The tests of %1 scripts could not be run.")));
    if (untestedCount > 0)
        messages.append(
            formatPlural(untestedCount, Tr::tr("%1 script has no tests."), Tr::tr("%1 scripts have no tests.")));
    return messages.join(u' ');
}

QString formatLineCoverage(const ScriptTestResult& result)
{
    if (result.cases.isEmpty())
        return {};
    if (!result.uncoveredLines)
        return Tr::tr("Line coverage is unknown.");
    QStringList lines;
    for (const int line : *result.uncoveredLines)
        lines.append(QString::number(line));
    if (lines.isEmpty())
        return {};
    return (lines.size() == 1 ? Tr::tr("No case reached line %1.") : Tr::tr("No case reached lines %1."))
        .arg(lines.join(", "));
}

QJsonObject testResultsToJson(const QList<ScriptTestResult>& results)
{
    QJsonArray files;
    for (const ScriptTestResult& result : results) {
        QJsonArray cases;
        for (const TestCaseResult& caseResult : result.cases)
            cases.append(QJsonObject{{"name", caseResult.name},
                                     {"passed", caseResult.mismatches.isEmpty()},
                                     {"differences", QJsonArray::fromStringList(caseResult.mismatches)}});
        QJsonArray lines;
        for (const int line : result.uncoveredLines.value_or(QList<int>()))
            lines.append(line);
        files.append(QJsonObject{{"path", result.path},
                                 {"error", result.errorMessage.isEmpty() ? QJsonValue() : result.errorMessage},
                                 {"cases", cases},
                                 {"unreached_lines", result.uncoveredLines ? lines : QJsonValue()}});
    }
    return {{"passed", std::ranges::all_of(results, &ScriptTestResult::hasPassed)}, {"files", files}};
}

QByteArray testResultsToJUnit(const QList<ScriptTestResult>& results)
{
    QByteArray document;
    QXmlStreamWriter xml(&document);
    const auto writeCase = [&xml](const QString& suiteName, const QString& name, const char* elementName,
                                  const QStringList& messages) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", suiteName);
        xml.writeAttribute("name", toDisplayText(name.toUtf8()));
        if (!messages.isEmpty()) {
            xml.writeStartElement(elementName);
            xml.writeAttribute("message", messages.first());
            xml.writeCharacters(messages.join(u'\n'));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    };
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    for (const ScriptTestResult& result : results) {
        const int errorCount = result.errorMessage.isEmpty() ? 0 : 1;
        if (result.cases.size() + errorCount == 0)
            continue;
        const QString suiteName = toDisplayText(result.path.toUtf8());
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", suiteName);
        xml.writeAttribute("tests", QString::number(result.cases.size() + errorCount));
        xml.writeAttribute("failures", QString::number(result.countFailures()));
        xml.writeAttribute("errors", QString::number(errorCount));
        if (errorCount > 0)
            writeCase(suiteName, getTestFilePath(result.path), "error", {toDisplayText(result.errorMessage.toUtf8())});
        for (const TestCaseResult& caseResult : result.cases)
            writeCase(suiteName, caseResult.name, "failure", caseResult.mismatches);
        if (const QString coverage = formatLineCoverage(result); !coverage.isEmpty())
            xml.writeTextElement("system-out", coverage);
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return document;
}

} // namespace lockscope
