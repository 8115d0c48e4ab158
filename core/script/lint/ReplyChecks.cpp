#include "core/script/lint/LintRule.h"

// Lint rules for the use of replies that may be nil, and of array replies.
namespace lockscope::lint {
namespace {

bool requiresNonNilValue(const SyntaxNode* node)
{
    while (node->parent->kind == Kind::Parentheses)
        node = node->parent;
    return node->parent->kind == Kind::Binary && isOneOf(node->parent->text, "+ - * / % ^ .. < > <= >=");
}

/// Whether `value` is built only from literals, KEYS and ARGV. A key or field that comes from a reply or a loop may be
/// known to exist.
bool isConstantOrArgument(const SemanticModel& model, const SyntaxNode* value, int remainingDepth = 8)
{
    const SyntaxNode* origin = resolveOrigin(value);
    if (origin->kind == Kind::Binary && remainingDepth > 0)
        return isConstantOrArgument(model, origin->children[0], remainingDepth - 1)
               && isConstantOrArgument(model, origin->children[1], remainingDepth - 1);
    return origin->kind == Kind::String || origin->kind == Kind::Number || model.resolveReference(origin);
}

void checkNullableReplies(LintContext& context)
{
    // An earlier call on the same key may have created the key or verified that it exists.
    QSet<const RedisCall*> nullableCalls;
    QHash<QByteArray, qsizetype> firstAccessOffsets;
    for (const RedisCall& call : context.model.calls()) {
        const QByteArray key = context.getKeySource(call);
        if (!isOneOf(call.name, "GET HGET GETDEL GETEX GETSET ZSCORE ZRANK ZREVRANK LINDEX LPOP RPOP"))
            firstAccessOffsets.insert(key, firstAccessOffsets.value(key, call.node->span.end));
        else if (std::ranges::all_of(call.arguments, [&](const SyntaxNode* argument) {
                     return isConstantOrArgument(context.model, argument);
                 }))
            nullableCalls.insert(&call);
    }
    QList<std::pair<const SyntaxNode*, const RedisCall*>> uses;
    QSet<QByteArray> testedKeys;
    for (const SyntaxNode& node : context.model.tree().nodes) {
        const RedisCall* call = context.model.resolveCall(unwrapTonumber(&node));
        if (!nullableCalls.contains(call) || node.kind == Kind::Parentheses)
            continue;
        if (isTestedForNil(&node) || findComparedOperand(&node))
            testedKeys.insert(context.getKeySource(*call));
        else if (requiresNonNilValue(&node)
                 && firstAccessOffsets.value(context.getKeySource(*call), node.span.end) >= node.span.end)
            uses.append({&node, call});
    }
    for (const auto& [node, call] : std::as_const(uses)) {
        if (!testedKeys.contains(context.getKeySource(*call)) && nullableCalls.remove(call)) {
            context.reportFinding(
                "maybe-missing", Warning, node,
                Tr::tr("%1 returns false when the value is missing, and the script then fails here. Add a "
                       "default, as in (… or 0).")
                    .arg(QString::fromLatin1(call->name)));
        }
    }
}

void checkArrayReplyIndexing(LintContext& context)
{
    const bool mayBeResp3 = callsSetresp(context);
    QSet<QByteArray> assignedElements;
    for (const SyntaxNode* element : context.findNodes(Kind::Index)) {
        const RedisCall* call = context.model.resolveCall(element->children[0]);
        if (call && element->isAssignmentTarget())
            assignedElements.insert(context.model.getSourceText(element));
        if (!call || assignedElements.contains(context.model.getSourceText(element))
            || !isOneOf(call->name,
                        "HGETALL HMGET HKEYS HVALS MGET LRANGE SMEMBERS KEYS TIME SCAN HSCAN SSCAN ZSCAN ZRANGE "
                        "ZREVRANGE ZRANGEBYSCORE ZREVRANGEBYSCORE ZPOPMIN ZPOPMAX XRANGE XREVRANGE"))
            continue;
        const SyntaxNode* key = resolveOrigin(element->children[1]);
        const QString name = QString::fromLatin1(call->name);
        if (key->kind == Kind::Number && key->text == "0") {
            context.reportFinding("index-zero", Error, element,
                                  Tr::tr("%1 is always nil: Lua counts from 1, so the first is %2.")
                                      .arg(context.formatSourceExcerpt(element),
                                           context.formatSourceExcerpt(element->children[0]) + "[1]"));
        } else if (key->kind == Kind::String && key->text != "err" && !mayBeResp3) {
            context.reportFinding(
                "reply-field", Error, element,
                (name == u"HGETALL"
                     ? Tr::tr("%1 is always nil: %2 replies with a list of field, value, field, value. Use "
                              "HGET, or iterate over it in pairs.")
                     : Tr::tr("%1 is always nil: %2 replies with a list, which has no named fields."))
                    .arg(context.formatSourceExcerpt(element), name));
        }
    }
}

} // namespace

QList<LintRule> getReplyRules()
{
    return {checkNullableReplies, checkArrayReplyIndexing};
}

} // namespace lockscope::lint
