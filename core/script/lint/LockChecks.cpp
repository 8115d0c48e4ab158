#include "core/keys/KeyNameHints.h"
#include "core/script/lint/LintRule.h"
#include "core/script/semantic/CommandTable.h"

#include <QRegularExpression>

// Lint rules for locks. A key is classified as a lock by its own name, by its name in the script, or by the name of the
// file or function.
namespace lockscope::lint {
namespace {

constexpr auto expiryCommands = "EXPIRE PEXPIRE EXPIREAT PEXPIREAT";

/// The code that one call can run: a whole script, or one library function and the helpers that it may use.
struct LockCheckScope {
    LintContext& context;
    QByteArray name;
    /// Null for a whole script. Findings outside it are dropped, because those in helpers would repeat for each
    /// function.
    const SyntaxNode* functionNode = nullptr;
    QList<RedisCall> calls;
    QList<const SyntaxNode*> nodes;

    void reportWarning(const char* id, const SyntaxNode* node, const QString& message) const
    {
        if (!functionNode || functionNode->span.contains(node->span))
            context.reportFinding(id, Warning, node, message);
    }
};

/// Matches names such as "unlock" and "lock_renew", but not "unlock_account".
bool isLockScriptName(const QByteArray& name)
{
    static const QRegularExpression lockNamePattern(
        R"((?:^|[\W_]|(?-i:(?=[A-Z])))(?:un|try|red|re)?(?:locks?|mutex)(?:[\W_]?(?:acquire|release|renew|extend|refresh|script|v?\d+))*$)",
        QRegularExpression::CaseInsensitiveOption);
    return QString::fromUtf8(name).contains(lockNamePattern);
}

bool isOnLock(const LockCheckScope& scope, const RedisCall& call)
{
    const SemanticModel& model = scope.context.model;
    const SyntaxNode* key = call.arguments.value(1);
    if (!key)
        return false;
    QByteArrayList names{scope.context.getConstantValue(key).value_or(""), key->local ? key->text : ""};
    if (const ArgumentReference* reference = model.resolveReference(key)) {
        names.append(model.directives().getArgumentName(reference->table, reference->index).toUtf8());
        if (model.getMaxIndex(ArgumentTable::Keys) == 1 && isLockScriptName(scope.name))
            return true;
    }
    return std::ranges::any_of(
        names, [](const QByteArray& name) { return getNameHint(name) == NameHint::Strong && !isCounterName(name); });
}

/// A weaker test than isOnLock(), for command patterns that rarely occur outside locks.
bool mayBeOnLock(const LockCheckScope& scope, const RedisCall& call)
{
    static const QRegularExpression nonLockPattern("rate|limit|throttl|count|cache|invalid|stale|etag|version",
                                                   QRegularExpression::CaseInsensitiveOption);
    if (call.arguments.size() < 2)
        return false;
    const QByteArray key = scope.context.getConstantValue(call.arguments[1]).value_or("");
    return isOnLock(scope, call)
           || (!isCommonDataName(key) && !QString::fromUtf8(key + ' ' + scope.name).contains(nonLockPattern));
}

bool haveSameKey(const LockCheckScope& scope, const RedisCall& firstCall, const RedisCall& secondCall)
{
    return scope.context.getKeySource(firstCall) == scope.context.getKeySource(secondCall);
}

bool callsAnyCommand(const LockCheckScope& scope, const char* names)
{
    return std::ranges::any_of(scope.calls,
                               [&](const RedisCall& call) { return call.name.isEmpty() || isOneOf(call.name, names); });
}

bool hasOption(const RedisCall& call, const char* options)
{
    for (qsizetype i = call.name == "SET" ? 3 : 2; i < call.arguments.size(); ++i) {
        if (isOneOf(call.getConstantArgument(i), options))
            return true;
    }
    return false;
}

bool deletesUnconditionally(const RedisCall& call)
{
    return isOneOf(call.name, "DEL UNLINK") || (call.name == "DELEX" && call.arguments.size() == 2 && !call.isVariadic);
}

bool setsExpiry(const RedisCall& call)
{
    return isOneOf(call.name, expiryCommands);
}

bool setsIfAbsent(const RedisCall& call)
{
    return call.name == "SETNX" || (call.name == "SET" && hasOption(call, "NX"));
}

/// Whether every write and PUBLISH in `scope` satisfies `predicate`. PUBLISH counts because a library's deliberate
/// force release also notifies the waiters.
bool allWritesMatch(const LockCheckScope& scope, const std::function<bool(const RedisCall&)>& predicate)
{
    return std::ranges::all_of(scope.calls, [&](const RedisCall& call) {
        return predicate(call) || !(isWriteCommand(call.name) || call.name.endsWith("PUBLISH"));
    });
}

bool checksOwner(const LockCheckScope& scope)
{
    if (callsAnyCommand(scope, "HEXISTS SISMEMBER ZSCORE HGETALL HMGET HKEYS SMEMBERS ZRANGE MGET DIGEST"))
        return true;
    // Testing only whether the value exists, or returning it, does not verify the owner.
    const QList<const SyntaxNode*> returnStatements = scope.context.model.findReturnStatements();
    return std::ranges::any_of(scope.nodes, [&](const SyntaxNode* node) {
        const RedisCall* call = scope.context.model.resolveCall(node);
        if (!call || !isOneOf(call->name, "GET HGET"))
            return false;
        if (const SyntaxNode* otherOperand = findComparedOperand(node))
            return otherOperand->kind != Kind::Nil && otherOperand->kind != Kind::Boolean;
        const SyntaxNode* parent = node->parent;
        const bool ignoresValue = QList{Kind::Declare, Kind::Parentheses, Kind::If, Kind::Block}.contains(parent->kind)
                                  || parent->text == "not" || parent->text == "and"
                                  || returnStatements.contains(parent);
        return !ignoresValue || call->name == "HGET";
    });
}

void checkMissingOwnerCheck(const LockCheckScope& scope)
{
    if (checksOwner(scope))
        return;
    const bool isDeleteOnly = allWritesMatch(scope, deletesUnconditionally);
    const bool isRenewOnly = allWritesMatch(scope, setsExpiry);
    for (const RedisCall& call : scope.calls) {
        if (isDeleteOnly && deletesUnconditionally(call) && isOnLock(scope, call)) {
            scope.reportWarning(
                "no-owner-check", call.node,
                Tr::tr("This deletes the lock without an owner check. If your lease expired, another client "
                       "may hold it: compare the stored token with yours first."));
        } else if (isRenewOnly && setsExpiry(call) && isOnLock(scope, call)) {
            scope.reportWarning(
                "no-owner-check", call.node,
                Tr::tr("This renews the lock without an owner check. If your lease expired, another client "
                       "may hold it: compare the stored token with yours first."));
        }
    }
}

/// Returns the span of the code that runs only when the owner check `condition` finds another owner's token. Returns
/// nullopt unless `condition` is in the first condition of an `if`.
std::optional<lua::SourceSpan> findNonOwnerSpan(const SyntaxNode* condition, bool isTrueForNonOwner)
{
    while (condition->parent->kind == Kind::Parentheses || condition->parent->text == "not"
           || (condition->parent->text == "and" && isTrueForNonOwner)) {
        condition = condition->parent;
        isTrueForNonOwner ^= condition->text == "not";
        if (condition->text == "not" && resolveOrigin(condition->children[0])->text == "and")
            return std::nullopt;
    }
    const SyntaxNode* ifStatement = condition->parent;
    if (ifStatement->kind != Kind::If || ifStatement->children[0] != condition)
        return std::nullopt;
    const SyntaxNode* body = ifStatement->children[1];
    if (isTrueForNonOwner)
        return body->span;
    const bool endsWithReturn = !body->children.isEmpty() && body->children.last()->kind == Kind::Return;
    if (ifStatement->children.size() > 3 || (!endsWithReturn && ifStatement->children.size() == 2))
        return std::nullopt;
    return lua::SourceSpan{body->span.end, endsWithReturn ? ifStatement->parent->span.end : ifStatement->span.end};
}

void checkInvertedOwnerCheck(const LockCheckScope& scope)
{
    const QString message =
        Tr::tr("The owner check is inverted: this modifies the lock only when another client holds it.");
    const auto modifiesLock = [](const RedisCall& call) { return deletesUnconditionally(call) || setsExpiry(call); };
    QList<const RedisCall*> modifyingCalls;
    for (const RedisCall& call : scope.calls) {
        if (call.name == "DELEX" && hasOption(call, "IFNE IFDNE") && isOnLock(scope, call))
            scope.reportWarning("inverted-owner-check", call.node, message);
        if (modifiesLock(call) && modifyingCalls.size() <= maxFindingsPerId && mayBeOnLock(scope, call))
            modifyingCalls.append(&call);
    }
    if (!allWritesMatch(scope, modifiesLock))
        return;
    for (const SyntaxNode* node : scope.nodes) {
        const RedisCall* readCall = scope.context.model.resolveCall(node);
        const SyntaxNode* otherOperand = readCall ? findComparedOperand(node) : nullptr;
        const bool isFieldExistenceTest = otherOperand && readCall->name == "HEXISTS"
                                          && isOneOf(otherOperand->text, "0 1") && isOnLock(scope, *readCall);
        if (!isFieldExistenceTest
            && !(otherOperand && isOneOf(readCall->name, "GET HGET")
                 && scope.context.model.resolveReference(otherOperand)))
            continue;
        if (node->parent->parent->text == "and"
            && !isOnLock(scope, *readCall)) // This pattern is also used to delete other data after it has changed.
            continue;
        const auto nonOwnerSpan = findNonOwnerSpan(
            node->parent, (node->parent->text == "~=") != (isFieldExistenceTest && otherOperand->text == "0"));
        for (const RedisCall* call : nonOwnerSpan ? modifyingCalls : QList<const RedisCall*>()) {
            if (nonOwnerSpan->contains(call->node->span) && haveSameKey(scope, *readCall, *call))
                scope.reportWarning("inverted-owner-check", call->node, message);
        }
    }
}

void checkAcquireWithoutExpiry(const LockCheckScope& scope)
{
    if (callsAnyCommand(scope, expiryCommands))
        return;
    const bool callsExists = callsAnyCommand(scope, "EXISTS");
    for (const RedisCall& call : scope.calls) {
        bool mayExpire = call.isVariadic;
        for (qsizetype i = 3; call.name == "SET" && i < call.arguments.size(); ++i)
            mayExpire |= !isOneOf(call.getConstantArgument(i), "NX GET");
        const bool isAcquisition =
            isOneOf(call.name, "SET SETNX HSETNX") || (callsExists && isOneOf(call.name, "HSET HINCRBY"));
        if (isAcquisition && !mayExpire && isOnLock(scope, call)) {
            scope.reportWarning(
                "no-expiry", call.node,
                Tr::tr("This acquires the lock with no TTL, so it never expires if its holder crashes. Use "
                       "SET with NX and PX, or add a PEXPIRE."));
        }
    }
}

bool setsUnconditionally(const RedisCall& call)
{
    for (qsizetype i = 3; call.name == "SET" && i < call.arguments.size(); i += 2) {
        if (!isOneOf(call.getConstantArgument(i), "EX PX EXAT PXAT"))
            return false;
    }
    return isOneOf(call.name, "SET SETEX PSETEX") && !call.isVariadic;
}

void checkAcquireWithoutNx(const LockCheckScope& scope)
{
    // Any other command could be the test that the lock is free.
    const auto isBlindWrite = [](const RedisCall& call) { return setsUnconditionally(call) || setsExpiry(call); };
    if (!std::ranges::all_of(scope.calls, isBlindWrite))
        return;
    for (const RedisCall& call : scope.calls) {
        if (setsUnconditionally(call) && isOnLock(scope, call)) {
            scope.reportWarning("no-nx", call.node,
                                Tr::tr("This acquires the lock even while another client holds it. Use SET with NX."));
        }
    }
}

bool isConditional(const SyntaxNode* node)
{
    while (node->parent && node->parent->kind != Kind::If && node->parent->kind != Kind::Binary)
        node = node->parent;
    return node->parent;
}

void checkUnconditionalExpiry(const LockCheckScope& scope)
{
    const QList<RedisCall>& calls = scope.calls;
    const auto acquireCall = std::ranges::find_if(calls, setsIfAbsent);
    const auto expiryCall = std::find_if(acquireCall, calls.end(), setsExpiry);
    const auto isInOtherBranch = [&](const RedisCall& call) {
        const SyntaxNode* ifStatement = call.node->parent->parent;
        return setsExpiry(call) && ifStatement && ifStatement->kind == Kind::If && ifStatement->children.size() == 3
               && ifStatement->children[1] == expiryCall->node->parent && ifStatement->children[2] == call.node->parent;
    };
    if (expiryCall == calls.end() || (isConditional(expiryCall->node) && std::ranges::none_of(calls, isInOtherBranch))
        || hasOption(*expiryCall, "NX")
        || !allWritesMatch(scope, [](const RedisCall& call) { return setsIfAbsent(call) || setsExpiry(call); }))
        return;
    const lua::SourceSpan spanBetweenCalls{acquireCall->node->span.end, expiryCall->node->span.begin};
    const auto mayExitEarly = [&](const SyntaxNode* node) {
        const bool raisesError =
            node->kind == Kind::Call && isOneOf(resolveGlobalPath(node->children[0]), "error assert");
        return (raisesError || node->kind == Kind::Return) && spanBetweenCalls.begin <= node->span.end
               && node->span.end <= spanBetweenCalls.end;
    };
    const bool initializesCounter =
        scope.context.getConstantValue(acquireCall->arguments.value(2, acquireCall->node)) == "0";
    if ((isConditional(expiryCall->node) || std::ranges::none_of(scope.nodes, mayExitEarly)) && !initializesCounter
        && haveSameKey(scope, *acquireCall, *expiryCall) && mayBeOnLock(scope, *acquireCall)) {
        scope.reportWarning(
            "expiry-either-way", expiryCall->node,
            Tr::tr("This runs even when the lock was not acquired, so each waiter renews the holder's lease, "
                   "and a crashed holder's lock may never expire. Use SET with NX and PX."));
    }
}

LockCheckScope createScope(LintContext& context, const LibraryFunction& function)
{
    const auto isInOtherFunction = [&](const SyntaxNode* node) {
        return std::ranges::any_of(context.model.functions(), [&](const LibraryFunction& otherFunction) {
            return otherFunction.callback && otherFunction.callback != function.callback
                   && otherFunction.callback->span.contains(node->span);
        });
    };
    const bool isNamedByFile = !function.callback || isOneOf(function.name, "acquire release renew extend take");
    LockCheckScope scope{context, isNamedByFile ? context.options.fileName : function.name, function.callback,
                         context.model.calls()};
    scope.calls.removeIf([&](const RedisCall& call) { return isInOtherFunction(call.node); });
    for (const SyntaxNode& node : context.model.tree().nodes) {
        if (node.parent && !isInOtherFunction(&node))
            scope.nodes.append(&node);
    }
    return scope;
}

void checkLockScripts(LintContext& context)
{
    constexpr qsizetype maxFunctions = 50;
    const QList<LibraryFunction>& functions = context.model.functions();
    for (const LibraryFunction& function :
         functions.isEmpty() ? QList<LibraryFunction>(1) : functions.mid(0, functions.size() > maxFunctions ? 0 : -1)) {
        const LockCheckScope scope = createScope(context, function);
        for (const auto rule : {checkMissingOwnerCheck, checkInvertedOwnerCheck, checkAcquireWithoutExpiry,
                                checkAcquireWithoutNx, checkUnconditionalExpiry})
            rule(scope);
    }
}

} // namespace

QList<LintRule> getLockRules()
{
    return {checkLockScripts};
}

} // namespace lockscope::lint
