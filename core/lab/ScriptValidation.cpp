#include "core/lab/ScriptValidation.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/semantic/CommandTable.h"

#include <QRegularExpression>

namespace lockscope::lab {
namespace {

bool isNameInList(const QByteArray& name, const char* names)
{
    return QByteArray(names).split(' ').contains(name);
}

LabError createRandomOrClockError(const QByteArray& name, int line)
{
    return createNondeterminismError(Tr::tr("%1 depends on randomness or on a clock.").arg(toDisplayText(name)), line);
}

std::optional<LabError> validateCommandName(const QByteArray& name, int line)
{
    if (isNameInList(name,
                     "TIME RANDOMKEY SPOP SRANDMEMBER HRANDFIELD ZRANDMEMBER XADD INFO LASTSAVE EXPIREAT PEXPIREAT "
                     "EXPIRETIME PEXPIRETIME"))
        return createRandomOrClockError(name, line);
    if (isNameInList(name, "SELECT MOVE SWAPDB MIGRATE HEXPIRE HPEXPIRE HEXPIREAT HPEXPIREAT HSETEX HGETEX"))
        return LabError{LabError::Kind::Invalid,
                        Tr::tr("The lab does not support %1: it models one database and one TTL for each key.")
                            .arg(toDisplayText(name)),
                        line};
    return {};
}

const lua::SyntaxNode* findRandomOrClockCall(const SemanticModel& model)
{
    const auto& nodes = model.tree().nodes;
    const auto it = std::ranges::find_if(nodes, [](const lua::SyntaxNode& node) {
        return node.kind == lua::SyntaxNode::Kind::Index
               && isNameInList(resolveGlobalPath(&node), "math.random os.time os.clock os.date");
    });
    return it == nodes.end() ? nullptr : &*it;
}

} // namespace

LabError createNondeterminismError(const QString& cause, int line)
{
    return {LabError::Kind::NotDeterministic,
            Tr::tr("The lock is not deterministic, so its schedules cannot be compared. %1 Use `me` as the token, and "
                   "a TTL as the lease.")
                .arg(cause),
            line};
}

std::optional<LabError> findValidationError(const SemanticModel& model)
{
    constexpr qsizetype maxCodeBytes = 64 * 1024;
    using enum LabError::Kind;
    if (model.script().size() > maxCodeBytes)
        return LabError{
            Invalid,
            Tr::tr("The lock's code is %1 bytes, over the limit of 64 KiB. Shorten it.").arg(model.script().size())};
    if (const std::optional<lua::SyntaxError>& error = model.syntaxError())
        return LabError{
            Invalid,
            Tr::tr("Lua syntax error: %1").arg(error->message.section(QRegularExpression(R"(user_script:\d+: )"), -1)),
            error->line};
    if (const lua::SyntaxNode* callNode = findRandomOrClockCall(model))
        return createRandomOrClockError(resolveGlobalPath(callNode), callNode->line);
    for (const lua::SyntaxNode& node : model.tree().nodes) {
        if (node.kind == lua::SyntaxNode::Kind::Return && !node.findEnclosingFunction())
            return LabError{Invalid,
                            Tr::tr("A lock needs the functions acquire(key, me) and release(key, me), and must not "
                                   "return a value at the top level."),
                            node.line};
        if (node.isGlobal(node.text)
            && isNameInList(node.text,
                            "io os require dofile loadfile package debug load loadstring getfenv setfenv _G server"))
            return LabError{Invalid,
                            Tr::tr("%1 is not available in the lab. A lock can only access Redis, through redis.call.")
                                .arg(toDisplayText(node.text)),
                            node.line};
    }
    return {};
}

std::optional<LabError> findValidationError(const Command& command, int line)
{
    const QByteArray name = command.first().toUpper();
    const CommandSpec* spec = findCommandSpec(name);
    const bool isAllowedClientCommand =
        isNameInList(name, "EVAL EVAL_RO EVALSHA EVALSHA_RO MULTI EXEC DISCARD WATCH UNWATCH WAIT")
        || (name == "SCRIPT" && command.value(1).toUpper() == "LOAD");
    if (!spec)
        return LabError{LabError::Kind::Error,
                        Tr::tr("Neither Redis nor Valkey has a command named %1.").arg(toDisplayText(name, 40)), line};
    if (spec->effect == CommandSpec::Effect::Forbidden && !isAllowedClientCommand)
        return LabError{LabError::Kind::Invalid, Tr::tr("A lock in the lab may not send %1.").arg(toDisplayText(name)),
                        line};
    if (!isNameInList(name, "EVAL EVAL_RO SCRIPT"))
        return validateCommandName(name, line);

    const SemanticModel scriptModel(command.value(name == "SCRIPT" ? 2 : 1));
    if (const lua::SyntaxNode* callNode = findRandomOrClockCall(scriptModel))
        return createRandomOrClockError(resolveGlobalPath(callNode), line);
    for (const RedisCall& call : scriptModel.calls()) {
        if (std::optional<LabError> error = validateCommandName(call.name, line))
            return error;
    }
    return {};
}

} // namespace lockscope::lab
