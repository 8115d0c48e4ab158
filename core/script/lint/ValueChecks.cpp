#include "core/script/lint/LintRule.h"
#include "core/script/semantic/ReplyConversion.h"

#include <cmath>

// Lint rules for Lua values that behave differently from the Redis replies that they represent.
namespace lockscope::lint {
namespace {

bool repliesWithInteger(const RedisCall* call)
{
    return call
           && isOneOf(call->name,
                      "EXISTS HEXISTS SISMEMBER SETNX HSETNX MSETNX DEL UNLINK HDEL SADD SREM ZREM EXPIRE "
                      "PEXPIRE PERSIST TTL PTTL INCR DECR INCRBY DECRBY HINCRBY LLEN HLEN SCARD ZCARD STRLEN");
}

void checkNilComparison(LintContext& context)
{
    if (callsSetresp(context))
        return; // In RESP3 a missing key is nil.

    QSet<const RedisCall*> callsComparedWithFalse;
    for (const SyntaxNode* booleanNode : context.findNodes(Kind::Boolean)) {
        if (const SyntaxNode* otherOperand = findComparedOperand(booleanNode))
            callsComparedWithFalse.insert(context.model.resolveCall(otherOperand));
    }
    for (const SyntaxNode* nilNode : context.findNodes(Kind::Nil)) {
        const RedisCall* call =
            findComparedOperand(nilNode) ? context.model.resolveCall(findComparedOperand(nilNode)) : nullptr;
        if (call && !callsComparedWithFalse.contains(call) && !repliesWithInteger(call)) {
            context.reportFinding("nil-compare", Error, nilNode->parent,
                                  Tr::tr("A reply is never nil in Lua: a missing value is returned as false."),
                                  createReplacementFix(nilNode, "false"));
        }
    }
}

bool isNumeric(const LintContext& context, const SyntaxNode* expression)
{
    const SyntaxNode* origin = resolveOrigin(expression);
    return origin->kind == Kind::Number || (origin->kind == Kind::Unary && origin->text != "not")
           || (origin->kind == Kind::Binary && isOneOf(origin->text, "+ - * / % ^"))
           || (origin->kind == Kind::Call && resolveGlobalPath(origin->children[0]) == "tonumber")
           || repliesWithInteger(context.model.resolveCall(origin));
}

void checkStringComparison(LintContext& context)
{
    for (const SyntaxNode* comparison : context.findNodes(Kind::Binary)) {
        for (int operandIndex = 0; operandIndex < 2 && isOneOf(comparison->text, "== ~= < > <= >="); ++operandIndex) {
            const SyntaxNode* operand = comparison->children[operandIndex];
            const RedisCall* call = context.model.resolveCall(operand);
            const bool isString =
                context.model.resolveReference(operand) || (call && isOneOf(call->name, "GET HGET ZSCORE LINDEX"));
            if (!isString || !isNumeric(context, comparison->children[1 - operandIndex]))
                continue;
            const QString message =
                findComparedOperand(operand)
                    ? Tr::tr("%1 is a string, and a string never equals a number. Use tonumber.")
                    : Tr::tr("%1 is a string, and comparing it with a number is an error. Use tonumber.");
            context.reportFinding(
                "string-compare", Error, comparison, message.arg(context.formatSourceExcerpt(operand)),
                createReplacementFix(operand, "tonumber(" + context.model.getSourceText(operand) + ')'));
        }
    }
}

bool isUsedAsCondition(const SyntaxNode* node)
{
    for (const SyntaxNode* parent = node->parent;; node = parent, parent = node->parent) {
        const bool isLogical = parent->kind == Kind::Binary && isOneOf(parent->text, "and or");
        if (isLogical && parent->text == "and" && parent->children[0] == node)
            return true;
        if (!isLogical && parent->kind != Kind::Parentheses) {
            return parent->kind == Kind::If || parent->kind == Kind::While || parent->kind == Kind::Repeat
                   || (parent->kind == Kind::Unary && parent->text == "not");
        }
    }
}

void checkIntegerCondition(LintContext& context)
{
    for (const SyntaxNode& node : context.model.tree().nodes) {
        const RedisCall* call = context.model.resolveCall(&node);
        if (node.kind == Kind::Parentheses || !repliesWithInteger(call) || !isUsedAsCondition(&node))
            continue;
        const QByteArray source = context.model.getSourceText(&node);
        std::optional<ScriptFix> fix;
        if (node.parent->kind != Kind::Unary)
            fix = createReplacementFix(&node, source + " > 0");
        else if (!findComparedOperand(
                     node.parent)) // No fix is offered for `not x == 1`, because its intent is ambiguous.
            fix = createReplacementFix(node.parent, source + " == 0");
        context.reportFinding("exists-condition", Error, &node,
                              Tr::tr("%1 replies with a number, and in Lua every number is true, even 0.")
                                  .arg(QString::fromLatin1(call->name)),
                              fix);
    }
}

void checkStatusComparison(LintContext& context)
{
    for (const SyntaxNode* stringNode : context.findNodes(Kind::String)) {
        const SyntaxNode* reply = findComparedOperand(stringNode);
        const RedisCall* call = reply ? context.model.resolveCall(reply) : nullptr;
        if (!call || !isOneOf(call->name, "SET SETEX PSETEX MSET HMSET RENAME LSET LTRIM RESTORE TYPE")
            || (call->name == "SET"
                && (stringNode->text != "OK" || call->getConstantArgument(call->arguments.size() - 1) == "GET"
                    || call->getConstantArgument(3) == "GET"))) // With its GET option, SET replies with a string.
            continue;
        const QByteArray source = context.model.getSourceText(reply);
        context.reportFinding(
            "status-compare", Error, stringNode->parent,
            Tr::tr("%1 replies with a status, which Lua gets as the table {ok=%2}. It never equals a string.")
                .arg(QString::fromLatin1(call->name), context.formatSourceExcerpt(stringNode)),
            createReplacementFix(reply, call->name == "SET" ? '(' + source + " or {}).ok" : source + ".ok"));
    }
}

std::optional<double> evaluateConstantNumber(const LintContext& context, const SyntaxNode* expression)
{
    const SyntaxNode* origin = resolveOrigin(expression);
    if (origin->kind == Kind::Unary && origin->text == "-" && origin->children[0]->kind == Kind::Number)
        return -origin->children[0]->text.toDouble();
    if (unwrapTonumber(origin) == origin && origin->kind != Kind::Number)
        return std::nullopt;
    bool isNumber = false;
    const double number = context.getConstantValue(unwrapTonumber(origin)).value_or("").toDouble(&isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

void reportLossyConversions(LintContext& context, const SyntaxNode* value)
{
    const auto reportConversion = [&](const SyntaxNode* node, ReplyConversion::Kind kind, const QByteArray& detail) {
        context.reportFinding("lossy-return", Warning, node, ReplyConversion{kind, detail}.formatMessage());
    };
    if (const std::optional<double> number = evaluateConstantNumber(context, value)) {
        const QByteArray numberText = QByteArray::number(*number, 'g', QLocale::FloatingPointShortest);
        if (std::abs(*number) >= 0x1p53)
            reportConversion(value, ReplyConversion::Kind::PrecisionLoss, QByteArray::number(*number, 'f', 0));
        else if (*number != std::trunc(*number))
            reportConversion(value, ReplyConversion::Kind::TruncatedFraction, numberText);
    }
    if (value->kind != Kind::Table)
        return;

    const auto lastNonNil = std::find_if(value->children.rbegin(), value->children.rend(),
                                         [](const SyntaxNode* item) { return item->kind != Kind::Nil; });
    const auto precedesNonNil = [&](const SyntaxNode* item) {
        return lastNonNil != value->children.rend() && item->span.begin < (*lastNonNil)->span.begin;
    };
    QByteArrayList fieldNames;
    int index = 0;
    for (const SyntaxNode* item : value->children) {
        if (item->kind == Kind::Field) {
            if (item->children[0]->kind == Kind::String)
                fieldNames.append(item->children[0]->text);
        } else if (++index; item->kind == Kind::Nil && precedesNonNil(item)) {
            reportConversion(item, ReplyConversion::Kind::NilInArray, QByteArray::number(index));
        } else {
            reportLossyConversions(context, item);
        }
    }
    const auto isProtocolField = [](const QByteArray& name) {
        return isOneOf(name, "ok err map set double big_number verbatim_string");
    };
    if (!fieldNames.isEmpty() && std::ranges::none_of(fieldNames, isProtocolField))
        reportConversion(value, ReplyConversion::Kind::DroppedFields, fieldNames.join(", "));
}

void checkLossyReturns(LintContext& context)
{
    for (const SyntaxNode* statement : context.model.findReturnStatements())
        reportLossyConversions(context, statement->children.first());
}

} // namespace

QList<LintRule> getValueRules()
{
    return {checkNilComparison, checkStringComparison, checkIntegerCondition, checkStatusComparison, checkLossyReturns};
}

} // namespace lockscope::lint
