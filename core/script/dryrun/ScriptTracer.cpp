#include "core/script/dryrun/ScriptTracer.h"

#include "core/base/BundledScript.h"
#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/redis/MonitorLine.h"
#include "core/redis/Protocol.h"
#include "core/script/lua/SourceRewriter.h"
#include "core/script/semantic/SemanticModel.h"

#include <QUuid>

namespace lockscope {
namespace {

Reply createCaughtErrorReply()
{
    return {.type = Reply::Type::Error, .bytes = Tr::tr("an error, which the script caught").toUtf8()};
}

} // namespace

std::optional<Reply> decodeTraceEvent(const QByteArray& encoded)
{
    ReplyParser parser;
    parser.feed(encoded);
    return parser.parseNextReply().value_or(std::nullopt);
}

ScriptTracer::ScriptTracer(EventSink sink)
    : m_sink(sink)
    , m_marker(QUuid::createUuid().toByteArray(QUuid::Id128))
{
}

QByteArray ScriptTracer::instrumentScript(const QByteArray& script) const
{
    using Kind = lua::SyntaxNode::Kind;
    const SemanticModel model(script);
    if ((model.syntaxError() && model.syntaxError()->isCertain) || !model.tree().isComplete)
        return script;

    lua::SourceRewriter rewriter;
    for (const lua::SyntaxNode* statement : model.findReturnStatements())
        rewriter.wrapSpan({statement->children.first()->span.begin, statement->children.last()->span.end},
                          " __trace.result(", ")");
    for (const lua::SyntaxNode& node : model.tree().nodes) {
        const QByteArray path = resolveGlobalPath(&node);
        const bool isCalled = node.parent && node.parent->kind == Kind::Call && node.parent->children.first() == &node;
        if (isCalled && (path == "redis.log" || path == "redis.debug")) {
            rewriter.wrapSpan({node.span.end, node.parent->span.end},
                              "(__trace.wrapLogCall(" + QByteArray::number(node.line) + ", '"
                                  + path.mid(path.indexOf('.') + 1) + "')",
                              ")");
        }
        if ((path != "redis.call" && path != "redis.pcall") || node.isAssignmentTarget()
            || node.parent->kind == Kind::Parentheses || node.parent->kind == Kind::Declare)
            continue;
        const QByteArray beforeHook = "(__trace.before(" + QByteArray::number(node.line) + ')';
        if (isCalled) {
            rewriter.wrapSpan(node.parent->span, " __trace.after(", ")");
            rewriter.wrapSpan({node.span.end, node.parent->span.end}, beforeHook, ")");
        } else { // The function is passed as a value, as in pcall(redis.call, …).
            rewriter.wrapSpan(node.span, " function(...) return __trace.after(", beforeHook + "(...))) end ");
        }
    }

    const QByteArray isDebugged = m_sink == EventSink::Debugger ? "true" : "false";
    const QByteArray prologue = "local __trace = loadstring("
                                + lua::formatStringLiteral(loadBundledScript("workbench/tracer")) + ")('" + m_marker
                                + "', " + isDebugged + "); ";
    const QByteArray tracedScript = lua::addPrologueAndEpilogue(rewriter.applyTo(script), prologue);
    const std::optional<lua::SyntaxError> error =
        lua::checkSyntax(tracedScript); // The instrumented script may exceed a limit of the Lua compiler.
    return error && error->isCertain ? script : tracedScript;
}

void ScriptTracer::processMonitorLine(const QByteArray& monitorLine)
{
    MonitorLine line;
    const Command arguments =
        parseMonitorLine(monitorLine, line) && !line.hasUnescapedQuote() ? line.toCommand() : Command();
    m_hasParseError |= arguments.isEmpty();
    m_hasEnded |= arguments == getEndMarkerCommand();
    m_byteCount += monitorLine.size();
    m_isFull |= m_byteCount > maxBytes;
    if (m_isFull || !line.isFromScript())
        return;

    if (arguments.size() == 2 && arguments[1].startsWith(m_marker))
        return processEvent(arguments[1].at(m_marker.size()), arguments[1].mid(m_marker.size() + 1));
    if (m_callState != CallState::Announced) {
        m_hasUnknownReplies = true;
        appendCall({});
    }
    if (m_isFull)
        return;
    m_calls.last().arguments = arguments;
    m_executedCommands.append(arguments);
    m_callState = CallState::Executed;
}

void ScriptTracer::processDebugMessage(const QByteArray& text)
{
    if (text.size() > m_marker.size() && text.startsWith(m_marker))
        processEvent(text.at(m_marker.size()), text.mid(m_marker.size() + 1));
}

void ScriptTracer::appendCall(const TracedCall& call)
{
    m_isFull |= m_calls.size() == maxCalls;
    if (!m_isFull)
        m_calls.append(call);
}

void ScriptTracer::processEvent(char kind, const QByteArray& encoded)
{
    const std::optional<Reply> value = decodeTraceEvent(encoded);
    m_isFull |= kind == 'x';
    if (kind == 'v') {
        m_result = value.value_or(Reply());
    } else if (m_isFull) {
        return;
    } else if (kind == 'o' && m_output.size() == maxCalls) {
        m_isOutputTruncated = true;
    } else if (kind == 'o' && value) {
        m_output.append({int((*value)[0].integer), m_calls.size(), toDisplayText((*value)[1].bytes)});
    } else if (kind == 'r' && !m_calls.isEmpty()) {
        m_calls.last().reply = value;
        m_hasUnknownReplies |= !value;
        m_callState = CallState::Idle;
    } else if (kind == 'c' && value) {
        TracedCall call{.line = int((*value)[0].integer),
                        .reply = createCaughtErrorReply()}; // The reply event replaces this default.
        for (const Reply& argument : value->elements.mid(1))
            call.arguments.append(argument.bytes);
        appendCall(call);
        m_callState = CallState::Announced;
    }
}

void ScriptTracer::fillReport(RunReport& report) const
{
    if (m_hasParseError) {
        return report.warnings.append(
            Tr::tr("The calls could not be traced, so a key that is not declared may have looked absent. The private "
                   "server's MONITOR does not escape quotes, as in Valkey 8.1.1. Install a later version."));
    }
    report.calls = m_calls;
    report.output = m_output;
    if (!m_calls.isEmpty() && m_calls.last().reply == createCaughtErrorReply() && m_result.isNil()) {
        if (!report.reply || m_isFull)
            report.calls.last().reply.reset();
        else if (report.reply->isError())
            report.calls.last().reply = *report.reply;
    }
    if (!m_result.isNil())
        report.luaValue = m_result[0].bytes;
    for (qsizetype i = 1; i < m_result.elements.size(); i += 2)
        report.conversions.append({ReplyConversion::Kind(m_result[i].integer), m_result[i + 1].bytes});

    if (m_isFull) {
        report.warnings.append(Tr::tr("Only the first %1 calls were traced. A key that is not declared, and that only "
                                      "later calls use, looked absent to the script.")
                                   .arg(QLocale(QLocale::English).toString(m_calls.size())));
    }
    if (m_isOutputTruncated)
        report.warnings.append(Tr::tr("Only the first 10,000 lines of redis.log and redis.debug are listed."));
    if (m_hasUnknownReplies)
        report.warnings.append(
            Tr::tr("Some replies are not shown: they are too large, or redis.call was called indirectly."));
}

} // namespace lockscope
