#include "core/lab/LockInterpreter.h"

#include "core/base/BundledScript.h"
#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/lab/ScriptValidation.h"
#include "core/script/lua/SourceRewriter.h"

#include <QRegularExpression>

#include <ranges>

namespace lockscope::lab {
namespace {

/// Returns the code in the form that resources/lua/lab/client.lua loads. Redis forbids new globals, so the code's
/// globals are declared as locals.
QByteArray buildChunk(const SemanticModel& model)
{
    QByteArrayList globals{"acquire", "release", "renew"};
    const QByteArrayList injectedNames{"redis", "pcall", "xpcall", "print"};
    lua::SourceRewriter rewriter;
    for (const lua::SyntaxNode& node : model.tree().nodes) {
        if (node.isGlobal(node.text) && node.isAssignmentTarget() && !globals.contains(node.text)
            && !injectedNames.contains(node.text))
            globals.append(node.text);
    }
    for (const RedisCall& call : model.calls()) {
        if (call.node->parent->kind == lua::SyntaxNode::Kind::Return) // A tail call would lose its line number.
            rewriter.wrapSpan(call.node->span, "(", ")");
    }
    return lua::addPrologueAndEpilogue(rewriter.applyTo(model.script()),
                                       "local " + injectedNames.join(',') + " = ...; local " + globals.join(',') + "; ",
                                       "return {acquire = acquire, release = release, renew = renew}");
}

QByteArray formatLuaValue(const Reply& reply)
{
    switch (reply.type) {
    case Reply::Type::Nil:
        return "false";
    case Reply::Type::Status:
        return "{ok=" + lua::formatStringLiteral(reply.bytes) + '}';
    case Reply::Type::Error:
        return "{err=" + lua::formatStringLiteral(reply.bytes) + '}';
    case Reply::Type::Integer:
        return QByteArray::number(reply.integer);
    case Reply::Type::Bulk:
        return lua::formatStringLiteral(reply.bytes);
    case Reply::Type::Array:
        break;
    }
    const auto elements = reply.elements | std::views::transform(formatLuaValue) | std::ranges::to<QByteArrayList>();
    return '{' + elements.join(',') + '}';
}

LabError parseLuaError(const QByteArray& error)
{
    static const QRegularExpression locationPattern(R"(^(?:ERR )?(?:user_script:\d+: )?lock:(\d+): )");
    static const QRegularExpression shaPattern(R"( script: \w{40}, on)");
    const QString text = toDisplayText(error, 400).remove(shaPattern);
    const QRegularExpressionMatch match = locationPattern.match(text);
    return {LabError::Kind::Error, Tr::tr("The lock's code failed: %1").arg(text.mid(match.capturedLength())),
            match.captured(1).toInt()};
}

Transaction updateTransaction(Transaction transaction, const Command& command, const Reply& reply)
{
    const QByteArray name = command.first().toUpper();
    if (name == "EXEC" || name == "DISCARD" || (name == "UNWATCH" && !transaction.queuedCommands))
        return {};
    if (reply.isError())
        return transaction;
    if (transaction.queuedCommands)
        transaction.queuedCommands->append(command);
    else if (name == "MULTI")
        transaction.queuedCommands.emplace();
    else if (name == "WATCH")
        transaction.watchedKeys += command.mid(1);
    return transaction;
}

} // namespace

LockInterpreter::LockInterpreter(BlockingServer& server, const QByteArray& code)
    : m_server(server)
{
    const SemanticModel model(code);
    if (const std::optional<LabError> error = findValidationError(model)) {
        server.setError(*error);
        return;
    }
    m_chunk = buildChunk(model);
    const Reply loadReply = executeHistory({});
    const auto definesFunction = [&](const QByteArray& name) {
        return std::ranges::count(loadReply.elements, name, &Reply::bytes) > 0;
    };
    m_hasRenew = definesFunction("renew");
    if (loadReply[0].bytes == "sends")
        server.setError({LabError::Kind::Invalid, Tr::tr("Redis is called outside acquire, release and renew."),
                         int(loadReply[1].integer)});
    else if (!definesFunction("acquire") || !definesFunction("release"))
        server.setError(
            {LabError::Kind::Invalid, Tr::tr("A lock needs the functions acquire(key, me) and release(key, me).")});
}

const ProgramState* LockInterpreter::getInitialState(int client)
{
    const ProgramState*& cachedState = m_transitions[{nullptr, QByteArray::number(client)}];
    if (!cachedState)
        cachedState = &m_states.emplace_back(ProgramState{client});
    return cachedState;
}

const ProgramState* LockInterpreter::callFunction(const ProgramState* previousState, const char* function)
{
    if (const ProgramState* cachedState = m_transitions.value({previousState, function}))
        return cachedState;
    return computeNextState(previousState, function,
                            {previousState->client,
                             previousState->calls + QByteArrayList{lua::formatStringLiteral(function)},
                             previousState->replies, 0, previousState->transaction});
}

const ProgramState* LockInterpreter::applyReply(const ProgramState* previousState, const Reply& reply)
{
    const QByteArray luaValue = formatLuaValue(reply);
    if (const ProgramState* cachedState = m_transitions.value({previousState, luaValue}))
        return cachedState;
    return computeNextState(previousState, luaValue,
                            {previousState->client, previousState->calls,
                             previousState->replies + QByteArrayList{luaValue}, previousState->sentCommandCount + 1,
                             updateTransaction(previousState->transaction, previousState->nextCommand, reply)});
}

Reply LockInterpreter::executeHistory(const ProgramState& programState)
{
    const Command command{"EVAL",
                          loadBundledScript("lab/client"),
                          "0",
                          m_chunk,
                          lockKey,
                          getClientName(programState.client).toLatin1(),
                          '{' + programState.calls.join(',') + '}',
                          '{' + programState.replies.join(',') + '}'};
    const Replies replies = m_server.runCommands({command, command});
    if (replies[0].isError() || replies[0][0].bytes == "fails")
        m_server.setError(parseLuaError(replies[0].isError() ? replies[0].bytes : replies[0][1].bytes));
    else if (replies[0] != replies[1])
        m_server.setError(createNondeterminismError(
            Tr::tr("Given the same replies twice, the code behaved differently."), int(replies[0][1].integer)));
    return replies[0];
}

const ProgramState* LockInterpreter::computeNextState(const ProgramState* previousState, const QByteArray& event,
                                                      ProgramState nextState)
{
    const Reply executionReply = executeHistory(nextState);
    if (executionReply[0].bytes == "sends") {
        nextState.line = int(executionReply[1].integer);
        std::ranges::transform(executionReply[2].elements, std::back_inserter(nextState.nextCommand), &Reply::bytes);
        if (const std::optional<LabError> error = findValidationError(nextState.nextCommand, nextState.line))
            m_server.setError(*error);
    } else if (executionReply[1].bytes != "nothing") {
        nextState.returnValue =
            executionReply[1].bytes == "yes" ? ProgramState::ReturnValue::True : ProgramState::ReturnValue::False;
    }
    if (!nextState.nextCommand.isEmpty() && nextState.sentCommandCount == maxCommandsPerCall) {
        m_server.setError({LabError::Kind::NonTerminating,
                           Tr::tr("One call sent over 40 commands. Check for an infinite loop: acquire must make one "
                                  "attempt and return true or false."),
                           nextState.line});
    }
    if (nextState.returnValue == ProgramState::ReturnValue::True && !executionReply[2].isNil()
        && nextState.calls.last().contains("acquire")) {
        bool isNumber = false;
        nextState.fencingToken = executionReply[2].bytes.toDouble(&isNumber);
        if (!isNumber)
            m_server.setError({LabError::Kind::Error,
                               Tr::tr("The second return value of acquire is a fencing token, so it must be a number."),
                               previousState->line});
    }
    return m_transitions[{previousState, event}] = &m_states.emplace_back(std::move(nextState));
}

} // namespace lockscope::lab
