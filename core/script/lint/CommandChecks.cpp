#include "core/script/lint/LintRule.h"
#include "core/script/semantic/CommandTable.h"

// Lint rules for the arguments of redis.call.
namespace lockscope::lint {
namespace {

void checkUnknownCommands(LintContext& context)
{
    for (const RedisCall& call : context.model.calls()) {
        const CommandSpec* spec = findCommandSpec(call.name);
        const QString name = toDisplayText(call.name, 40);
        if (spec && spec->effect == CommandSpec::Effect::Forbidden) {
            context.reportFinding("barred-command", Error, call.arguments.first(),
                                  Tr::tr("A script may not call %1.").arg(name));
        } else if (!spec && call.name.contains(' ')) {
            context.reportFinding(
                "unknown-command", Error, call.arguments.first(),
                Tr::tr("Unknown command \"%1\". Pass each word as an argument of its own.").arg(name));
        } else if (!spec && !call.name.isEmpty()
                   && !call.name.contains('.')) { // A name that contains a dot is a module command.
            context.reportFinding("unknown-command", Error, call.arguments.first(),
                                  Tr::tr("Neither Redis nor Valkey has a command named %1.").arg(name));
        }
    }
}

void checkArity(LintContext& context)
{
    for (const RedisCall& call : context.model.calls()) {
        const qsizetype argumentCount = call.arguments.size();
        if (argumentCount == 0)
            context.reportFinding("wrong-arity", Error, call.node, Tr::tr("redis.call needs a command."));
        const CommandSpec* spec = findCommandSpec(call.name);
        if (!spec || call.isVariadic)
            continue;

        const QString name = QString::fromLatin1(call.name);
        const QString expectedCountText =
            formatPlural(std::abs(spec->arity) - 1, Tr::tr("%1 argument"), Tr::tr("%1 arguments"));
        const bool hasIncompletePair =
            isOneOf(call.name, "HSET HMSET") ? argumentCount % 2 == 1 : spec->keyStep == 2 && argumentCount % 2 == 0;
        if (!spec->acceptsArgumentCount(argumentCount)) {
            const QString messageFormat = spec->arity < 0 ? Tr::tr("%1 takes at least %2, and gets %3 here.")
                                                          : Tr::tr("%1 takes %2, and gets %3 here.");
            context.reportFinding("wrong-arity", Error, call.node,
                                  messageFormat.arg(name, expectedCountText, QString::number(argumentCount - 1)));
        } else if (hasIncompletePair) {
            context.reportFinding("wrong-arity", Error, call.node,
                                  Tr::tr("%1 takes pairs, and the last one has no value.").arg(name));
        }
    }
}

void checkArgumentTypes(LintContext& context)
{
    for (const RedisCall& call : context.model.calls()) {
        for (const SyntaxNode* argument : call.arguments) {
            const SyntaxNode* origin = resolveOrigin(argument);
            const bool isBoolean = origin->kind == Kind::Boolean
                                   || (origin->kind == Kind::Unary && origin->text == "not")
                                   || (origin->kind == Kind::Binary && isOneOf(origin->text, "== ~= < > <= >="));
            if (!isBoolean && origin->kind != Kind::Nil && origin->kind != Kind::Table)
                continue;
            context.reportFinding("argument-type", Error, argument,
                                  Tr::tr("%1 is a Lua %2, and redis.call takes only strings and numbers.")
                                      .arg(context.formatSourceExcerpt(argument), isBoolean ? "boolean"
                                                                                  : origin->kind == Kind::Nil
                                                                                      ? "nil"
                                                                                      : "table"));
        }
    }
}

/// Returns the operands of a chain of `..`, or `expression` itself. Expansion stops at 32 operands, too many for a key.
QList<const SyntaxNode*> flattenConcatenation(const SyntaxNode* expression)
{
    QList<const SyntaxNode*> operands{resolveOrigin(expression)};
    for (qsizetype i = 0; i < operands.size() && operands.size() < 32;) {
        const SyntaxNode* operand = operands[i];
        if (operand->kind == Kind::Binary && operand->text == "..") {
            operands[i] = resolveOrigin(operand->children[0]);
            operands.insert(i + 1, resolveOrigin(operand->children[1]));
        } else {
            ++i;
        }
    }
    return operands;
}

void checkUndeclaredKey(LintContext& context, const RedisCall& call, const SyntaxNode* key)
{
    QStringList argvReferences;
    for (const SyntaxNode* operand : flattenConcatenation(key)) {
        const ArgumentReference* reference = context.model.resolveReference(operand);
        if (reference && reference->table == ArgumentTable::Argv)
            argvReferences.append(reference->toString());
        else if (operand->kind != Kind::String && operand->kind != Kind::Number)
            return; // The key is derived from KEYS, or from a value that is known only at run time.
    }
    const QString name = QString::fromLatin1(call.name);
    argvReferences.removeDuplicates();
    if (!argvReferences.isEmpty()) {
        context.reportFinding(
            "arg-as-key", Warning, key,
            Tr::tr("%1 takes a key here, and it comes from %2. Pass keys in KEYS, so that a Cluster can "
                   "route the script.")
                .arg(name, argvReferences.join(", ")));
        return;
    }
    const qsizetype keyIndex = context.call.keys.indexOf(context.getConstantValue(key).value_or(QByteArray()));
    context.reportFinding(
        "hardcoded-key", Warning, key,
        Tr::tr("The key %1 is hard-coded in the script. Pass it in KEYS, so that a Cluster can route the script.")
            .arg(context.formatSourceExcerpt(key)),
        keyIndex < 0 || key->kind != Kind::String
            ? std::nullopt
            : std::optional(createReplacementFix(key, formatReference(ArgumentTable::Keys, keyIndex + 1).toUtf8())));
}

void checkUndeclaredKeys(LintContext& context)
{
    for (const RedisCall& call : context.model.calls()) {
        const CommandSpec* spec = findCommandSpec(call.name);
        for (qsizetype i = 1; spec && i < call.arguments.size(); ++i) {
            if (spec->hasKeyAt(i, call.arguments.size()))
                checkUndeclaredKey(context, call, call.arguments[i]);
        }
    }
}

/// Reports an element of KEYS that is used only as a value. A key name that is also stored as a value is legitimate.
void checkKeysUsedAsValues(LintContext& context)
{
    QList<std::tuple<const ArgumentReference*, const SyntaxNode*, const RedisCall*>> valueUses;
    QSet<qint64> indexesWithOtherUses;
    for (const SyntaxNode& node : context.model.tree().nodes) {
        const ArgumentReference* reference = context.model.resolveReference(&node);
        if (!reference || reference->table != ArgumentTable::Keys || node.parent->kind == Kind::Declare)
            continue;
        const RedisCall* call = node.parent->kind == Kind::Call ? context.model.resolveCall(node.parent) : nullptr;
        const CommandSpec* spec = call ? findCommandSpec(call->name) : nullptr;
        if (spec && spec->firstKeyIndex > 0 && !spec->hasKeyAt(call->arguments.indexOf(&node), call->arguments.size()))
            valueUses.append({reference, &node, call});
        else
            indexesWithOtherUses.insert(reference->index);
    }
    for (const auto& [reference, node, call] : std::as_const(valueUses)) {
        if (!indexesWithOtherUses.contains(reference->index)
            && !context.model.isAccessedDynamically(ArgumentTable::Keys)) {
            context.reportFinding("key-as-value", Warning, node,
                                  Tr::tr("%1 takes a value here, not a key, so %2 belongs in ARGV. A Cluster routes by "
                                         "everything in KEYS.")
                                      .arg(QString::fromLatin1(call->name), reference->toString()));
        }
    }
}

} // namespace

QList<LintRule> getCommandRules()
{
    return {checkUnknownCommands, checkArity, checkArgumentTypes, checkUndeclaredKeys, checkKeysUsedAsValues};
}

} // namespace lockscope::lint
