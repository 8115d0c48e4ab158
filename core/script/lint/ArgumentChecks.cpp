#include "core/redis/Slot.h"
#include "core/script/callparser/Numkeys.h"
#include "core/script/lint/LintRule.h"

#include <QRegularExpression>

// Lint rules for the arguments only. They also apply when the script text is unknown.
namespace lockscope::lint {
namespace {

/// Whether KEYS may contain values that were intended for ARGV, judging by the indexes that the script reads.
bool mayHaveArgvInKeys(const LintContext& context)
{
    return context.call.argv.isEmpty()
           && (context.call.script.isEmpty() || context.model.getMaxIndex(ArgumentTable::Argv) > 0
               || (!context.model.isAccessedDynamically(ArgumentTable::Keys)
                   && context.model.getMaxIndex(ArgumentTable::Keys) < context.call.keys.size()));
}

void checkNumkeysInKeys(LintContext& context)
{
    const QByteArrayList& keys = context.call.keys;
    const std::optional<qint64> numkeys = parseRedisInteger(keys.value(0));
    if (!numkeys || keys.size() < 2 || *numkeys < 0 || *numkeys >= keys.size() || !mayHaveArgvInKeys(context))
        return;
    const ScriptCall correctedCall = withNumkeys(context.call.withArguments(keys.sliced(1), {}), *numkeys);
    context.reportFinding(
        "numkeys-as-key", Warning, nullptr,
        Tr::tr("KEYS[1] is \"%1\", which looks like a numkeys. redis-cli --eval takes none: a comma between "
               "spaces ends the keys, as in --eval FILE %2")
            .arg(QString::number(*numkeys), formatCommaSyntax(correctedCall)),
        createArgumentFix(Tr::tr("Use it as numkeys"), correctedCall));
}

void checkMisplacedComma(LintContext& context)
{
    ScriptCall correctedCall = context.call;
    for (qsizetype i = 0; i < correctedCall.keys.size() && mayHaveArgvInKeys(context); ++i) {
        const QByteArray key = correctedCall.keys[i];
        const bool isLeading = key.startsWith(',');
        if (!isLeading && !key.endsWith(','))
            continue;
        correctedCall.keys[i] = isLeading ? key.sliced(1) : key.chopped(1);
        if (correctedCall.keys[i].isEmpty())
            correctedCall.keys.removeAt(i);
        context.reportFinding(
            "comma-in-key", Warning, nullptr,
            Tr::tr("%1 is %2, comma included. Only a comma with a space on each side ends the keys, and only "
                   "after --eval.")
                .arg(formatReference(ArgumentTable::Keys, i + 1), quoteValue(key)),
            createArgumentFix(Tr::tr("End the keys at the comma"), withNumkeys(correctedCall, isLeading ? i : i + 1)));
        return;
    }
    if (correctedCall.argv.size() > 1 && correctedCall.argv.first() == ","
        && !context.model.isAccessedDynamically(ArgumentTable::Argv)
        && context.model.getMaxIndex(ArgumentTable::Argv) < correctedCall.argv.size()) {
        correctedCall.argv.removeFirst();
        context.reportFinding(
            "stray-comma", Warning, nullptr,
            Tr::tr("ARGV[1] is a comma. EVAL splits by numkeys; the comma belongs to redis-cli --eval."),
            createArgumentFix(Tr::tr("Remove the comma"), correctedCall));
    }
}

void checkCurlyQuotes(LintContext& context)
{
    const QByteArrayList arguments = context.call.keys + context.call.argv;
    const auto it = std::ranges::find_if(
        arguments, [](const QByteArray& argument) { return argument.startsWith("“") || argument.startsWith("‘"); });
    if (it != arguments.end()) {
        context.reportFinding(
            "curly-quotes", Warning, nullptr,
            Tr::tr("%1 starts with a curly quote. redis-cli treats it as part of the argument, and splits "
                   "at the spaces after it.")
                .arg(quoteValue(*it)));
    }
}

/// Reports explanatory text after the arguments. A command copied from notes often has such text on the same line.
void checkTrailingProse(LintContext& context)
{
    static const QRegularExpression wordPattern(R"(^\(?[\p{L}']+[.,:;!?)]*$)");
    const QByteArrayList& argv = context.call.argv;
    static const QRegularExpression durationPattern(R"(^(?:took|in|after) [\d.]+ ?[mµun]?s\b|^\([\d.]+ ?[mµun]?s\)$)");
    const qsizetype usedArgvCount = context.model.getMaxIndex(ArgumentTable::Argv);
    const bool mayUseAll = !context.options.hasScript || context.model.isAccessedDynamically(ArgumentTable::Argv);
    if ((mayUseAll && !context.options.isEmbeddedInText) || argv.size() <= usedArgvCount)
        return;
    QByteArrayList arguments = context.call.keys + argv;
    const qsizetype firstUnusedIndex = context.call.keys.size() + usedArgvCount;
    const auto isCommentMarker = [&](qsizetype i) { return isOneOf(arguments[i], "# // -- - -> => : – — → ←"); };
    const auto followsColon = [&](qsizetype i) { return i > 0 && arguments[i - 1].endsWith(':'); };
    qsizetype proseStartIndex = firstUnusedIndex;
    const auto isDuration = [&](qsizetype i) {
        return QString::fromUtf8(arguments.mid(i, 3).join(' ')).contains(durationPattern);
    };
    while (proseStartIndex < arguments.size() && !isCommentMarker(proseStartIndex) && !followsColon(proseStartIndex)
           && !isDuration(proseStartIndex))
        ++proseStartIndex;
    const bool hasMarker =
        proseStartIndex + 1 < arguments.size() || (proseStartIndex < arguments.size() && isDuration(proseStartIndex));
    if (!hasMarker)
        proseStartIndex = firstUnusedIndex;
    const QByteArrayList trailingArguments = arguments.sliced(proseStartIndex);
    const qsizetype wordCount = std::ranges::count_if(trailingArguments, [](const QByteArray& argument) {
        return QString::fromUtf8(argument).contains(wordPattern);
    });
    if (!isDuration(proseStartIndex)
        && wordCount < (hasMarker ? trailingArguments.size() / 2 + 1 - isCommentMarker(proseStartIndex)
                                  : std::max<qsizetype>(trailingArguments.size(), 4)))
        return;

    if (!isCommentMarker(proseStartIndex) && followsColon(proseStartIndex))
        arguments[proseStartIndex - 1].chop(1);
    context.reportFinding(
        "maybe-prose", Warning, nullptr,
        Tr::tr("Is %1 a comment? Each word of it is sent as an argument.").arg(quoteValue(trailingArguments.join(' '))),
        createArgumentFix(
            Tr::tr("Remove these arguments"),
            withNumkeys(context.call.withArguments(arguments.first(proseStartIndex), {}), context.call.keys.size())));
}

/// Returns `firstKey` and `otherKey` with hash tags that map them to one slot. `firstKey` is unchanged if possible.
QByteArrayList addCommonHashTag(const QByteArray& firstKey, const QByteArray& otherKey)
{
    const qsizetype braceIndex = firstKey.indexOf('{');
    for (const QByteArray& tag :
         {firstKey.mid(braceIndex + 1, firstKey.indexOf('}', braceIndex) - braceIndex - 1), firstKey}) {
        const QByteArray taggedKey = '{' + tag + "}:" + otherKey;
        if (tag.size() <= 30 && computeKeySlot(taggedKey) == computeKeySlot(firstKey))
            return {firstKey, taggedKey};
    }
    return {"{tag}:" + firstKey, "{tag}:" + otherKey};
}

void checkCrossSlot(LintContext& context)
{
    constexpr qsizetype maxListedKeys = 6;
    const QByteArrayList& keys = context.call.keys;
    const auto isInOtherSlot = [&](const QByteArray& key) {
        return computeKeySlot(key) != computeKeySlot(keys.first());
    };
    const auto otherSlotKey = std::ranges::find_if(keys, isInOtherSlot);
    if (otherSlotKey == keys.end() || !context.options.mayBeOnCluster)
        return;

    QByteArrayList listedKeys = keys.mid(0, maxListedKeys);
    if (!listedKeys.contains(*otherSlotKey))
        listedKeys.append(*otherSlotKey);
    QStringList slotDescriptions;
    for (const QByteArray& key : std::as_const(listedKeys))
        slotDescriptions.append(Tr::tr("%1 is in slot %2").arg(quoteValue(key), QString::number(computeKeySlot(key))));

    const QByteArrayList taggedKeys = addCommonHashTag(keys.first(), *otherSlotKey);
    const QString example = toDisplayText(taggedKeys[0], 70) + ", " + toDisplayText(taggedKeys[1], 70);
    context.reportFinding(
        "cross-slot", Warning, nullptr,
        Tr::tr("A Cluster refuses this with CROSSSLOT: %1. Give the keys one hash tag, as in %2. On a single "
               "server it does not matter.")
            .arg(slotDescriptions.join(", "), example));
}

} // namespace

QList<LintRule> getArgumentRules()
{
    return {checkNumkeysInKeys, checkMisplacedComma, checkCurlyQuotes, checkTrailingProse, checkCrossSlot};
}

} // namespace lockscope::lint
