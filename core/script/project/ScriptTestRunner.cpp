#include "core/script/project/ScriptTestRunner.h"

#include "core/base/Tr.h"
#include "core/script/dryrun/Instrumentation.h"
#include "core/script/project/ScriptDirectory.h"
#include "core/script/store/ScriptFile.h"

#include <QFileInfo>

namespace lockscope {
namespace {

/// Also true for a dangling symbolic link, so that an unreadable test file is reported as an error and not as a script
/// without tests.
bool hasDirectoryEntry(const QString& path)
{
    return QFileInfo::exists(path) || QFileInfo(path).isSymLink();
}

} // namespace

qsizetype ScriptTestResult::countFailures() const
{
    return std::ranges::count_if(cases,
                                 [](const TestCaseResult& caseResult) { return !caseResult.mismatches.isEmpty(); });
}

Result<QStringList> findScriptsToTest(const QStringList& paths)
{
    QMap<QString, QString> scriptsByTestFile;
    for (const QString& path : paths) {
        for (const char* suffix : {".lua", testFileSuffix}) {
            const Result<QStringList> listedFiles = listScripts(path, suffix);
            if (!listedFiles)
                return listedFiles;
            for (const QString& file : *listedFiles) {
                const bool isTestFile = file.endsWith(testFileSuffix, Qt::CaseInsensitive);
                const QString script = isTestFile ? file.chopped(qstrlen(testFileSuffix)) + ".lua" : file;
                if (!scriptsByTestFile.contains(getTestFilePath(script)))
                    scriptsByTestFile[getTestFilePath(script)] = script;
            }
        }
    }
    if (std::ranges::none_of(scriptsByTestFile.keys(), hasDirectoryEntry))
        return fail(
            Tr::tr(
                "There are no tests in %1. Those of NAME.lua are in NAME.test.json, which \"Keep as a test\" writes.")
                .arg(paths.join(", ")));
    return scriptsByTestFile.values();
}

ScriptTestRunner::ScriptTestRunner(QStringList paths, QHash<QString, QByteArray> editedScripts, QObject* parent)
    : QObject(parent)
    , m_paths(std::move(paths))
    , m_editedScripts(std::move(editedScripts))
{
    QMetaObject::invokeMethod(this, &ScriptTestRunner::runNextScript, Qt::QueuedConnection);
}

void ScriptTestRunner::runNextScript()
{
    while (m_results.size() < m_paths.size()) {
        ScriptTestResult& result = m_results.emplaceBack(ScriptTestResult{m_paths[m_results.size()]});
        if (!hasDirectoryEntry(getTestFilePath(result.path)))
            continue;
        const Result<QByteArray> script =
            m_editedScripts.contains(result.path) ? m_editedScripts[result.path] : readScriptFile(result.path);
        const Result<QList<NamedTestCase>> cases =
            script.and_then([&](const QByteArray&) { return readTestCases(getTestFilePath(result.path)); });
        if (!cases || cases->isEmpty()) {
            result.errorMessage =
                cases ? Tr::tr("%1 has no cases.").arg(getTestFilePath(result.path)) : cases.error().message;
            continue;
        }
        m_model = std::make_shared<const SemanticModel>(*script);
        result.script = *script;
        m_pendingCases = *cases;
        m_coveredStatements.emplace();
        return runNextCase();
    }
    emit finished(m_results);
}

void ScriptTestRunner::runNextCase()
{
    if (!m_pendingCases.isEmpty())
        return m_runner.server().start({this, &ScriptTestRunner::onServerStarted});
    if (m_coveredStatements) {
        QList<int>& lines = m_results.last().uncoveredLines.emplace();
        for (qint64 statementIndex = 0; const lua::SyntaxNode* statement : findStatements(*m_model)) {
            if (!m_coveredStatements->contains(statementIndex++) && !lines.endsWith(statement->line))
                lines.append(statement->line);
        }
    }
    QMetaObject::invokeMethod(this, &ScriptTestRunner::runNextScript, Qt::QueuedConnection);
}

void ScriptTestRunner::onServerStarted(const Result<void>& startResult)
{
    if (!startResult) {
        emit finished(fail(startResult.error()));
        return;
    }
    const NamedTestCase namedCase = m_pendingCases.takeFirst();
    m_results.last().cases.append({namedCase.name});
    ScriptCall call{m_model->script()};
    ScriptTestCase testCase = namedCase.testCase;
    if (m_model->directives().isLibrary()) {
        call.function = namedCase.function.isEmpty() ? m_model->functions().value(0).name : namedCase.function;
        testCase.setupCommands =
            QList<Command>{{"FUNCTION", "FLUSH"}, {"FUNCTION", "LOAD", call.script}} + testCase.setupCommands;
    }
    const ScriptTestCase coverageCase{testCase.setupCommands, testCase.arguments};
    m_runner.runTestCases(
        {{testCase, call.buildCommand()}, {coverageCase, buildCoverageCall(*m_model, call).buildCommand()}},
        {this, &ScriptTestRunner::onCaseFinished});
}

void ScriptTestRunner::onCaseFinished(const ExecutionResult<QList<TestCaseRun>>& runs)
{
    m_results.last().cases.last().mismatches =
        runs ? runs->first().findMismatches(m_model->directives().isLibrary() ? "FCALL" : "EVAL")
             : QStringList{Tr::tr("The script did not end within 10 s, or it crashed the private server.")};
    if (m_coveredStatements && runs && runs->last().reply.type == Reply::Type::Array) {
        for (const Reply& statementIndex : runs->last().reply.elements)
            m_coveredStatements->insert(statementIndex.integer);
    } else {
        m_coveredStatements.reset();
    }
    runNextCase();
}

} // namespace lockscope
