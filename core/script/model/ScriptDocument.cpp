#include "core/script/model/ScriptDocument.h"

#include "core/script/callparser/Numkeys.h"
#include "core/script/functions/FunctionLibrary.h"

#include <QtConcurrentRun>

namespace lockscope {

ScriptDocument::ScriptDocument(QObject* parent)
    : QObject(parent)
    , m_analysis(analyseScript({}))
{
    connect(&m_analysisWatcher, &QFutureWatcherBase::finished, this, &ScriptDocument::onAnalysed);
}

void ScriptDocument::setParsedCommand(ParsedEvalCommand parsedCommand)
{
    if (!parsedCommand.hasUsableCall()) {
        ParsedEvalCommand currentCommand = m_parsedCommand;
        currentCommand.error = parsedCommand.error;
        return replaceParsedCommand(currentCommand);
    }
    // The function name may be partly typed, so the current library is retained for any function name.
    const bool isLibraryCall = !parsedCommand.call.function.isEmpty() && isLibrary(call().script);
    if (!parsedCommand.hasScript() && (parsedCommand.refersToScript(call().script) || isLibraryCall))
        parsedCommand.call.script = m_parsedCommand.call.script;
    replaceParsedCommand(parsedCommand);
}

void ScriptDocument::setCall(ScriptCall call)
{
    if (call.script == m_unindentedScript)
        call.script = m_indentedScript;
    ParsedEvalCommand parsedCommand = call.script == m_parsedCommand.call.script
                                          ? m_parsedCommand
                                          : ParsedEvalCommand{.isReadOnly = m_parsedCommand.isReadOnly};
    parsedCommand.call = call;
    parsedCommand.error.reset();
    parsedCommand.warnings.clear();
    replaceParsedCommand(parsedCommand);
}

void ScriptDocument::setScript(const QByteArray& script)
{
    setCall(call().withScript(script));
}

void ScriptDocument::setValues(ArgumentTable table, const QByteArrayList& values)
{
    setCall(call().withArguments(table == ArgumentTable::Keys ? values : call().keys,
                                 table == ArgumentTable::Argv ? values : call().argv));
}

void ScriptDocument::setFunction(const QByteArray& name)
{
    setCall({call().script, call().keys, call().argv, name});
}

void ScriptDocument::setNumkeys(qsizetype numkeys)
{
    setCall(withNumkeys(call(), numkeys));
}

void ScriptDocument::hideIndent()
{
    const QByteArray unindentedScript = lua::removeCommonIndent(call().script);
    if (unindentedScript == getDisplayedScript())
        return;
    m_indentedScript = call().script;
    m_unindentedScript = unindentedScript;
    startAnalysis();
    emit changed();
}

void ScriptDocument::applyFix(const ScriptFix& fix)
{
    if (isAnalysed())
        setCall(fix.applyTo(getDisplayedCall()));
}

void ScriptDocument::setFindingsHidden(bool areHidden)
{
    if (std::exchange(m_areFindingsHidden, areHidden) != areHidden)
        startAnalysis();
}

void ScriptDocument::setFileName(const QString& name)
{
    if (std::exchange(m_fileName, name) != name)
        startAnalysis();
}

void ScriptDocument::setMayBeOnCluster(bool mayBeOnCluster)
{
    if (std::exchange(m_mayBeOnCluster, mayBeOnCluster) != mayBeOnCluster)
        startAnalysis();
}

void ScriptDocument::replaceParsedCommand(ParsedEvalCommand parsedCommand)
{
    parsedCommand.isBareLua = false;
    if (!parsedCommand.call.script.isEmpty() && !isLibrary(parsedCommand.call.script))
        parsedCommand.call.function.clear();
    else if (parsedCommand.call.function.isEmpty())
        parsedCommand.call.function = SemanticModel(parsedCommand.call.script).functions().value(0).name;
    if (parsedCommand == m_parsedCommand)
        return;
    m_parsedCommand = parsedCommand;
    startAnalysis();
    emit changed();
}

void ScriptDocument::startAnalysis()
{
    m_isReanalysisPending = std::exchange(m_isAnalysing, true);
    if (m_isReanalysisPending)
        return;
    LintOptions options = LintOptions::fromParsedCommand(m_parsedCommand);
    options.fileName = m_fileName.toUtf8();
    options.mayBeOnCluster = m_mayBeOnCluster;
    m_analysisWatcher.setFuture(QtConcurrent::run(analyseScript, getDisplayedCall(), options));
}

void ScriptDocument::onAnalysed()
{
    m_isAnalysing = false;
    if (m_isReanalysisPending)
        return startAnalysis();
    m_analysis = m_analysisWatcher.result();
    if (m_areFindingsHidden)
        m_analysis.findings.clear();
    emit analysed();
}

} // namespace lockscope
