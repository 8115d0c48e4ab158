#include "core/keys/Serialised.h"
#include "core/script/callparser/Numkeys.h"
#include "core/script/lint/LintRule.h"
#include "core/script/semantic/RequiredReferences.h"

#include <cmath>

// Lint rules for the binding of arguments to KEYS[i] and ARGV[i].
namespace lockscope {
namespace lint {
namespace {

QString explainUnboundReference(const ArgumentReference& reference, const ScriptCall& call)
{
    const QString name = reference.toString();
    const QString numkeys = QString::number(call.keys.size());
    if (reference.table == ArgumentTable::Keys) {
        const qint64 argvIndex = reference.index - call.keys.size();
        if (argvIndex > call.argv.size())
            return Tr::tr("%1 is nil: numkeys is %2.").arg(name, numkeys);
        return Tr::tr("%1 is nil: numkeys is %2, so argument %3, %4, is %5.")
            .arg(name, numkeys, QString::number(reference.index), quoteValue(call.argv[argvIndex - 1]),
                 formatReference(ArgumentTable::Argv, argvIndex));
    }
    if (!call.argv.isEmpty())
        return Tr::tr("%1 is nil: ARGV ends at %2.").arg(name, formatReference(ArgumentTable::Argv, call.argv.size()));
    return call.keys.isEmpty() ? Tr::tr("%1 is nil: there are no arguments.").arg(name)
                               : Tr::tr("%1 is nil: numkeys is %2, so every argument is a key.").arg(name, numkeys);
}

void checkUnboundReferences(LintContext& context)
{
    if (!context.options.hasArguments)
        return;
    bool isAnyUnbound = false;
    for (const ArgumentReference& reference : findRequiredReferences(context.model)) {
        if (reference.getBoundValue(context.call))
            continue;
        isAnyUnbound = true;
        context.reportFinding(reference.table == ArgumentTable::Keys ? "unbound-key" : "unbound-arg", Error,
                              reference.node, explainUnboundReference(reference, context.call));
    }
    const auto matchingNumkeys = isAnyUnbound ? findMatchingNumkeys(context.model, context.call) : std::nullopt;
    if (!matchingNumkeys)
        return;
    const ScriptCall correctedCall = withNumkeys(context.call, *matchingNumkeys);
    if (context.options.isSplitByComma) {
        if (std::ranges::any_of(context.call.keys,
                                [](const QByteArray& key) { return key.endsWith(',') || key.startsWith(','); }))
            return; // The comma-in-key rule reports this case more precisely.
        context.reportFinding(
            "numkeys-mismatch", Warning, nullptr,
            Tr::tr("With --eval, every argument before a comma between spaces is a key. This matches the "
                   "script: --eval FILE %1")
                .arg(formatCommaSyntax(correctedCall)),
            createArgumentFix(Tr::tr("Insert the comma"), correctedCall));
    } else {
        context.reportFinding(
            "numkeys-mismatch", Warning, nullptr,
            Tr::tr("numkeys is %1, but %2 matches this script. It counts only the keys, not all the arguments.")
                .arg(context.call.keys.size())
                .arg(*matchingNumkeys),
            createArgumentFix(Tr::tr("Set numkeys to %1").arg(*matchingNumkeys), correctedCall));
    }
}

void checkIndexZero(LintContext& context)
{
    for (const ArgumentReference& reference : context.model.references()) {
        if (reference.index != 0)
            continue;
        // If the script also uses an index above 0, every index may be off by one, so no fix is offered.
        const bool isCertain = context.model.getMaxIndex(reference.table) == 0;
        const QString firstElementText = formatReference(reference.table, 1);
        context.reportFinding(
            "index-zero", Error, reference.node,
            Tr::tr("%1 is always nil: Lua counts from 1, so the first is %2.")
                .arg(reference.toString(), firstElementText),
            isCertain ? std::optional(createReplacementFix(
                            reference.node, context.model.getSourceText(reference.node->children[0]) + "[1]"))
                      : std::nullopt);
    }
}

void checkUnusedArguments(LintContext& context)
{
    for (const ArgumentTable table : {ArgumentTable::Keys, ArgumentTable::Argv}) {
        QSet<qint64> usedIndexes;
        for (const ArgumentReference& reference : context.model.references()) {
            if (reference.table == table)
                usedIndexes.insert(reference.index);
        }
        const QByteArrayList& values = getTableValues(context.call, table);
        for (qsizetype i = 1; i <= values.size() && !context.model.isAccessedDynamically(table); ++i) {
            if (!usedIndexes.contains(i)) {
                context.reportFinding(
                    table == ArgumentTable::Keys ? "unused-key" : "unused-arg", Warning, nullptr,
                    Tr::tr("The script never reads %1, %2.").arg(formatReference(table, i), quoteValue(values[i - 1])));
            }
        }
    }
}

bool mustBeInteger(const LintContext& context, const SyntaxNode* node)
{
    const RedisCall* call = node->parent->kind == Kind::Call ? context.model.resolveCall(node->parent) : nullptr;
    const qsizetype position = call ? call->arguments.mid(0, 10).indexOf(node) : -1;
    return (position == 2 && isOneOf(call->name, "EXPIRE PEXPIRE EXPIREAT PEXPIREAT SETEX PSETEX INCRBY DECRBY"))
           || (position == 3 && call->name == "HINCRBY")
           || (position > 2 && isOneOf(call->name, "SET GETEX")
               && isOneOf(call->getConstantArgument(position - 1), "EX PX EXAT PXAT"));
}

/// Returns the integer in `value` if a client's serialiser wrapped it, as JSON does by turning 30000 into "30000".
/// Otherwise returns nullopt.
std::optional<QByteArray> unwrapNumber(const QByteArray& value)
{
    const bool isQuoted = value.size() > 2 && value.startsWith('\'') && value.endsWith('\'');
    const QByteArray unwrappedValue = isQuoted ? value.sliced(1).chopped(1) : unwrapValue(value);
    return unwrappedValue != value && parseRedisInteger(unwrappedValue) ? std::optional(unwrappedValue) : std::nullopt;
}

void checkNumericArguments(LintContext& context)
{
    for (const SyntaxNode& node : context.model.tree().nodes) {
        const SyntaxNode* operand = unwrapTonumber(&node);
        const ArgumentReference* reference = context.model.resolveReference(operand);
        const std::optional<QByteArray> value = reference ? reference->getBoundValue(context.call) : std::nullopt;
        if (!value || value->isEmpty() || containsPlaceholder(*value) || reference->table != ArgumentTable::Argv
            || parseRedisInteger(*value))
            continue;
        bool isNumber = false;
        const double number = value->toDouble(&isNumber);
        isNumber |= value->startsWith("0x");
        const bool isConverted = operand != &node;
        const bool needsInteger = mustBeInteger(context, &node);
        const bool needsNumber =
            needsInteger || (node.parent->kind == Kind::Binary && isOneOf(node.parent->text, "+ - * / % ^"));

        if (const std::optional<QByteArray> unwrappedValue = unwrapNumber(*value)) {
            if (isConverted ? node.kind != Kind::Call : !needsNumber)
                continue;
            ScriptCall correctedCall = context.call;
            correctedCall.argv[reference->index - 1] = *unwrappedValue;
            const bool isQuoted = value->size() == unwrappedValue->size() + 2;
            context.reportFinding(
                "not-a-number", Error, isConverted ? operand : &node,
                isQuoted
                    ? Tr::tr("%1 must be a number here, but its %2 bytes include the quotes: %3. A "
                             "client's JSON serializer adds them.")
                          .arg(reference->toString(), QString::number(value->size()), toDisplayText(*value))
                    : Tr::tr("%1 must be a number here, but a client's serializer has wrapped %2 in %3 "
                             "bytes. Send it as plain text.")
                          .arg(reference->toString(), toDisplayText(*unwrappedValue), QString::number(value->size())),
                createArgumentFix(isQuoted ? Tr::tr("Remove the quotes") : Tr::tr("Unwrap it"), correctedCall));
        } else if (needsNumber && !isNumber) {
            context.reportFinding(
                "not-a-number", Error, &node,
                Tr::tr("%1 must be a number here, but it is %2.").arg(reference->toString(), quoteValue(*value)));
        } else if (needsInteger && (!isConverted || number != std::trunc(number))) {
            context.reportFinding("not-a-number", Error, &node,
                                  Tr::tr("%1 must be an integer in plain digits here, but it is %2.")
                                      .arg(reference->toString(), quoteValue(*value)));
        }
    }
}

} // namespace

QList<LintRule> getBindingRules()
{
    return {checkUnboundReferences, checkIndexZero, checkUnusedArguments, checkNumericArguments};
}

} // namespace lint

} // namespace lockscope
