#include "core/script/dryrun/Debugger.h"

#include "core/base/BundledScript.h"
#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/script/callparser/CommandTokenizer.h"
#include "core/script/dryrun/Instrumentation.h"
#include "core/script/lua/SourceRewriter.h"
#include "core/script/run/ReplyFormatting.h"
#include "core/script/run/ScriptRun.h"
#include "core/script/semantic/CommandTable.h"

#include <QRegularExpression>
#include <QUuid>

#include <array>

namespace lockscope {
namespace {

constexpr Millis stepTimeout = 30s;
constexpr qint64 unlimitedDepth = 1'000'000;

/// debugger.lua encodes an undefined variable as "?name", and a write command that it blocked as "!name".
QString formatEvaluationError(const QByteArray& encodedError)
{
    if (encodedError.startsWith('!'))
        return Tr::tr("%1 writes, so it was not sent").arg(toDisplayText(encodedError.mid(1), 60));
    return encodedError.startsWith('?') ? Tr::tr("%1 is not available here").arg(toDisplayText(encodedError.mid(1), 60))
                                        : toDisplayText(encodedError, 200);
}

/// Returns the text that debugger.lua or tracer.lua passed to redis.debug. Empty if `logLine` is another LDB line.
QByteArray decodeDebugMessage(const QByteArray& logLine)
{
    if (!logLine.startsWith("<debug>"))
        return {};
    QByteArrayView message = QByteArrayView(logLine).sliced(logLine.indexOf(':') + 1);
    if (message.startsWith(" \""))
        return QByteArray::fromPercentEncoding(tokenizePromptCommand(message).value_or(Command()).value(0));
    return QByteArray::fromPercentEncoding(message.toByteArray().mid(1)); // Valkey 9.1 does not quote it.
}

QByteArray replaceErrorLine(const QByteArray& error, int line)
{
    static const QRegularExpression lineNumberPattern(R"(@user_(?:script|function): ?\K\d+)");
    return QString::fromLatin1(error).replace(lineNumberPattern, QString::number(line)).toLatin1();
}

} // namespace

Debugger::Debugger(const ParsedEvalCommand& parsedCommand, Keyspace& source, DryRunOptions options, QObject* parent)
    : QObject(parent)
    , m_dryRun(parsedCommand, source, options)
    , m_marker(QUuid::createUuid().toByteArray(QUuid::Id128))
    , m_report{.mode = RunReport::Mode::Debug, .call = parsedCommand.call}
    , m_maxPauseDepth(unlimitedDepth)
{
    connect(&m_dryRun, &DryRun::finished, this, &Debugger::onDryRunFinished, Qt::QueuedConnection);
}

void Debugger::setWatches(const QByteArrayList& watches)
{
    m_watches = watches;
    if (!m_supportsEval || !std::exchange(m_isPaused, false))
        return;
    sendStepSettings(true, {this, &Debugger::onLog});
}

void Debugger::resumeExecution(StepMode mode)
{
    if (!std::exchange(m_isPaused, false))
        return;
    m_maxPauseDepth = std::array<qint64, 4>{unlimitedDepth, m_callDepth, m_callDepth - 1, 0}.at(size_t(mode));
    continueScript();
}

void Debugger::onDryRunFinished(const RunReport& report)
{
    const std::optional<lua::SyntaxError> error = lua::checkSyntax(report.call.script);
    if (!m_dryRun.hasRun() || (error && error->isCertain)) {
        emit finished(report);
        return;
    }
    m_report.call = report.call;
    m_dryRunReply = report.reply.value_or(Reply());
    // Debugging continues after a failed dry run, because an infinite loop or a crash is a reason to debug.
    m_warnings =
        report.reply
            ? report.warnings
            : QStringList{Tr::tr("The preliminary dry run failed, so a key that is not in KEYS may look absent: %1")
                              .arg(report.reply.error().message)};
    m_dryRun.privateServer().reset({this, &Debugger::onReset});
}

void Debugger::onReset(const Result<void>& result)
{
    if (!result)
        return abortSession(result.error().message);
    m_report.serverVersion = formatServerVersion(m_dryRun.privateServer().server().connection().info());
    m_supportsEval =
        !m_report.serverVersion.startsWith(u"Valkey"); // Valkey's LDB replies to `eval` with invalid RESP, or crashes.
    if (!m_supportsEval)
        m_warnings.append(
            Tr::tr("On Valkey, a new watch or condition takes effect at the next start of the debugger."));
    m_connection = m_dryRun.privateServer().server().openConnection(this);
    connect(m_connection, &Connection::pushed, this,
            [this](const Replies& replies) { onScriptReply(replies.first()); });
    connect(m_connection, &Connection::stateChanged, this, [this] {
        if (m_hasEnded && m_connection && !m_connection->isReady())
            abortSession(Tr::tr("The reply could not be read: %1").arg(m_connection->getFailureCause()));
    });
    // LDB would pause at lua-time-limit, so the limit is raised. SCRIPT DEBUG cannot be pipelined.
    const auto onDebugging = [this](const Result<Reply>& reply) {
        reply && !reply->isError() ? startSession()
                                   : abortSession(reply ? toDisplayText(reply->bytes) : reply.error().message);
    };
    m_connection->send({"CONFIG", "SET", "lua-time-limit", "600000"},
                       {this, [this, onDebugging](const Result<Reply>&) {
                            m_connection->send({"SCRIPT", "DEBUG", "SYNC"}, {this, onDebugging});
                        }});
}

void Debugger::startSession()
{
    const SemanticModel model(m_report.call.script);
    const std::optional<InstrumentedScript> instrumentedScript = instrumentForDebugger(model);
    if (!instrumentedScript)
        return abortSession(
            Tr::tr("The script is too close to one of Lua's limits for the debugger to instrument it."));
    if (instrumentedScript->omitsLocals)
        m_warnings.append(Tr::tr("The script has so many locals that only the innermost are shown."));
    for (const lua::SyntaxNode* statement : findStatements(model))
        m_statementLines.append(statement->line);

    QByteArrayList writeCommands = getCommandNames();
    writeCommands.removeIf(std::not_fn(isWriteCommand));
    ParsedEvalCommand parsedCommand = m_dryRun.buildEvalCommand(instrumentedScript->script);
    parsedCommand.call.script = m_tracer.instrumentScript(lua::addPrologueAndEpilogue(
        parsedCommand.call.script,
        "local __debug = loadstring(" + lua::formatStringLiteral(loadBundledScript("workbench/debugger")) + ")('"
            + m_marker + "', ' " + writeCommands.join(' ') + " ', {" + encodeStepSettings().join()
            + "}); local function __end(ok, ...) if not ok then __debug.failed() "
              "error((...), 0) end return ... end return __end(xpcall(function(...) ",
        "end, function(problem) return problem end))"));
    m_sentCall = parsedCommand.call;
    m_connection->send(parsedCommand.buildCommand(), {this, &Debugger::onLog}, stepTimeout);
}

Debugger::Breakpoints Debugger::resolveBreakpoints() const
{
    Breakpoints resolvedBreakpoints;
    for (const auto& [line, condition] : getKeyValuePairs(m_breakpoints)) {
        if (const auto nextStatement = std::ranges::lower_bound(m_statementLines, line);
            nextStatement != m_statementLines.end())
            resolvedBreakpoints[*nextStatement] = condition;
    }
    return resolvedBreakpoints;
}

/// Encodes the pause depth, breakpoints and watches as a Lua table, split into string literals that each end with a
/// comma. LDB limits an argument to 1,024 bytes.
QByteArrayList Debugger::encodeStepSettings() const
{
    constexpr qsizetype chunkSize = 240;
    QByteArray luaSource = "{depth = " + QByteArray::number(m_maxPauseDepth) + ", breakpoints = {";
    const Breakpoints resolvedBreakpoints = resolveBreakpoints();
    for (const auto& [line, condition] : getKeyValuePairs(resolvedBreakpoints))
        luaSource += '[' + QByteArray::number(line) + "] = " + lua::formatStringLiteral(condition) + ',';
    luaSource += "}, watches = {";
    for (const QByteArray& watch : m_watches)
        luaSource += lua::formatStringLiteral(watch) + ',';
    luaSource += "}}";

    QByteArrayList chunks;
    for (qsizetype offset = 0; offset < luaSource.size(); offset += chunkSize)
        chunks.append(lua::formatStringLiteral(luaSource.mid(offset, chunkSize)) + ',');
    return chunks;
}

void Debugger::sendStepSettings(bool reportsState, const Callback<Result<Reply>>& callback)
{
    m_connection->send(Command{"eval", "getmetatable(KEYS).applySettings({"} + encodeStepSettings()
                           + Command{reportsState ? "}, true)" : "})"},
                       callback, stepTimeout);
}

void Debugger::continueScript()
{
    const auto sendContinue = [this](const Result<Reply>&) {
        m_connection->send({"continue"}, {this, &Debugger::onLog}, stepTimeout);
    };
    if (m_supportsEval && m_callDepth > 0)
        sendStepSettings(false, {this, sendContinue});
    else
        sendContinue({});
}

void Debugger::onLog(const Result<Reply>& log)
{
    if (!log)
        return abortSession(
            Tr::tr("The private server stopped responding: the script crashed it, or is in an infinite loop."));
    m_stopEvent.reset();
    m_frames.clear();
    for (const Reply& entry : log->elements)
        parseLogLine(entry.bytes);
    m_hasEnded |= log->isError();

    if (m_hasEnded) {
        m_report.stack.clear();
        m_report.watches.clear();
        if (m_stopEvent)
            applyStopEvent(*m_stopEvent);
        if (log->isError()) // Otherwise the script's reply follows as an unsolicited message.
            onScriptReply(*log);
    } else if (!m_stopEvent) { // LDB paused without a stop event: at the start, or after redis.breakpoint().
        m_maxPauseDepth = unlimitedDepth;
        continueScript();
    } else if (applyStopEvent(*m_stopEvent); shouldPause((*m_stopEvent)[0].bytes)) {
        m_isPaused = true;
        emit paused();
    } else {
        continueScript();
    }
}

void Debugger::parseLogLine(const QByteArray& text)
{
    m_hasEnded |= text == "<endsession>";
    const QByteArray eventText = decodeDebugMessage(text);
    if (!eventText.startsWith(m_marker))
        return m_tracer.processDebugMessage(eventText);

    const Reply value = decodeTraceEvent(eventText.mid(m_marker.size() + 1)).value_or(Reply());
    if (eventText.mid(m_marker.size(), 1) == "f")
        m_frames.append(
            {toDisplayText(value[0].bytes), int(value[1].integer), ValueNode::fromLuaValue({}, value[2]).children});
    else
        m_stopEvent = value;
}

/// Without `eval` the step settings cannot be updated, so the script stops before every statement and this function
/// filters the stops.
bool Debugger::shouldPause(const QByteArray& reason) const
{
    const Breakpoints resolvedBreakpoints = resolveBreakpoints();
    return m_supportsEval || m_callDepth <= m_maxPauseDepth
           || (resolvedBreakpoints.contains(getCurrentLine())
               && (reason != "step" || resolvedBreakpoints[getCurrentLine()].isEmpty()));
}

void Debugger::applyStopEvent(const Reply& stopEvent)
{
    m_callDepth = stopEvent[2].integer;
    m_report.stack = m_frames;
    m_report.watches.clear();
    for (qsizetype i = 0; i < stopEvent[3].elements.size(); i += 2) {
        const QString expression = QString::fromUtf8(stopEvent[3][i].bytes);
        const Reply& value = stopEvent[3][i + 1];
        m_report.watches.append(value.isError()
                                    ? ValueNode{expression, u'(' + formatEvaluationError(value.bytes) + u')'}
                                    : ValueNode::fromLuaValue(expression, value));
    }
    m_report.warnings = m_warnings;
    if (stopEvent[0].bytes == "long")
        m_report.warnings.prepend(Tr::tr("The script ran 500,000 statements without reaching a breakpoint, and was "
                                         "paused. Check for an infinite loop."));
    else if (stopEvent[0].bytes == "bad-condition")
        m_report.warnings.prepend(
            Tr::tr("The breakpoint's condition failed: %1").arg(formatEvaluationError(stopEvent[1].bytes)));
    m_tracer.fillReport(m_report);
}

void Debugger::onScriptReply(const Reply& reply)
{
    if (!m_hasEnded)
        return;
    m_connection->disconnect(this);
    m_report.reply = m_dryRun.restoreErrorLocation(reply, m_sentCall);
    if (!m_report.stack.isEmpty()) { // The error was caught and raised again, which lost its line number.
        QByteArray& error = m_report.reply->bytes;
        const QByteArray errorAtDryRunLine = replaceErrorLine(error, parseErrorLine(m_dryRunReply));
        error =
            errorAtDryRunLine == m_dryRunReply.bytes ? errorAtDryRunLine : replaceErrorLine(error, getCurrentLine());
    }
    m_report.warnings = m_warnings;
    m_tracer.fillReport(m_report);
    m_dryRun.privateServer().compareKeys(m_report, {this, [this](RunReport report) {
                                                        report.warnings.removeDuplicates();
                                                        emit finished(report);
                                                    }});
}

void Debugger::abortSession(const QString& errorMessage)
{
    if (m_connection)
        m_connection->disconnect(this);
    m_dryRun.privateServer().server().kill();
    m_report.stack.clear();
    m_report.reply = fail(errorMessage, Error::Kind::Rejected);
    emit finished(m_report);
}

} // namespace lockscope
