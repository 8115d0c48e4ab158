#include "core/locks/formats/Formats.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Glob.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/FormatRegistry.h"
#include "core/locks/formats/Tokens.h"

namespace lockscope {

namespace {

const LockRules::Rule* findMatchingRule(QByteArrayView key, const LockRules& rules)
{
    const auto it =
        std::ranges::find_if(rules.locks, [key](const auto& rule) { return matchesKeyPattern(rule.pattern, key); });
    return it == rules.locks.end() ? nullptr : &*it;
}

const std::vector<const KeyNamingScheme*>& getNamingSchemes()
{
    return FormatRegistry::getCurrent().namingSchemes();
}

template <class Predicate>
bool matchesAnyScheme(const Predicate& predicate)
{
    return std::ranges::any_of(getNamingSchemes(),
                               [&](const KeyNamingScheme* namingScheme) { return predicate(*namingScheme); });
}

template <class... Arguments>
QByteArrayList collectFromSchemes(QByteArrayList (KeyNamingScheme::*method)(const Arguments&...) const,
                                  const Arguments&... arguments)
{
    QByteArrayList results;
    for (const KeyNamingScheme* namingScheme : getNamingSchemes())
        results += (namingScheme->*method)(arguments...);
    return results;
}

QByteArrayList collectUnreadableCompanions(const RecognitionContext& context, const Remedy& remedy)
{
    QByteArrayList keys;
    if (context.mayHaveCompanions()) {
        for (const auto& format : getAllFormats())
            keys += format->findUnreadableCompanions(context, remedy);
    }
    return keys;
}

std::optional<LockState> decodeWithFormat(const Format& format, const RecognitionContext& context)
{
    std::optional<LockState> state = format.decodeLock(context);
    if (state) {
        state->format = QByteArray::fromRawData(format.traits().id, qsizetype(qstrlen(format.traits().id)));
        state->isUnverified = !collectUnreadableCompanions(context, {}).isEmpty();
        if (context.isDeclared)
            state->confidence = Confidence::Certain;
    }
    return state;
}

FormatChoice makeFormatChoice(const Format& format)
{
    return {format.traits().id, format.getTitle()};
}

} // namespace

bool matchesKeyPattern(QByteArrayView pattern, QByteArrayView key)
{
    const bool mayBeWrapped = key.startsWith('\xac') || key.startsWith('"');
    return matchesGlob(pattern, key) || (mayBeWrapped && matchesGlob(pattern, unwrapKey(key.toByteArray())));
}

QByteArray findAssignedFormat(QByteArrayView key, const LockRules& rules)
{
    const LockRules::Rule* rule = findMatchingRule(key, rules);
    return rule ? rule->format : QByteArray();
}

bool isExcludedByRules(QByteArrayView key, const LockRules& rules)
{
    return std::ranges::any_of(rules.excludedPatterns,
                               [key](const auto& pattern) { return matchesKeyPattern(pattern, key); });
}

bool isCompanion(const KeySnapshot& keySnapshot)
{
    return matchesAnyScheme(
        [&keySnapshot](const KeyNamingScheme& namingScheme) { return namingScheme.isCompanion(keySnapshot); });
}

bool nameSuggestsLock(QByteArrayView key, const LockRules& rules)
{
    const QByteArrayView name = key.startsWith(jdkStringHeader) && key.size() > 7 ? key.sliced(7) : key;
    const auto isKnownLockName = [name](const KeyNamingScheme& namingScheme) { return namingScheme.isLockName(name); };
    return (getNameHint(name) != NameHint::None || matchesAnyScheme(isKnownLockName) || findMatchingRule(key, rules))
           && !isExcludedByRules(key, rules);
}

QByteArrayList getParentLockKeys(const QByteArray& key)
{
    QByteArrayList locks;
    for (const KeyNamingScheme* namingScheme : getNamingSchemes())
        namingScheme->addParentLockKeys(key, locks);
    return locks;
}

bool hashNameSuggestsLock(QByteArrayView key)
{
    return matchesAnyScheme([key](const KeyNamingScheme& namingScheme) { return namingScheme.isLockHashName(key); });
}

std::optional<HashFieldSelector> findFieldSelector(QByteArrayView key)
{
    for (const KeyNamingScheme* namingScheme : getNamingSchemes()) {
        if (std::optional<HashFieldSelector> fieldSelector = namingScheme->findFieldSelector(key))
            return fieldSelector;
    }
    return std::nullopt;
}

QByteArray extractSecret(QByteArrayView key)
{
    for (const KeyNamingScheme* namingScheme : getNamingSchemes()) {
        if (QByteArray secret = namingScheme->extractSecret(key); !secret.isEmpty())
            return secret;
    }
    return {};
}

bool hasCustomTransitions(QByteArrayView name)
{
    return matchesAnyScheme(
        [name](const KeyNamingScheme& namingScheme) { return namingScheme.hasCustomTransitions(name); });
}

bool valueMaySuggestLock(const QByteArray& value)
{
    return value.size() >= 16 || value.contains("lock");
}

bool fieldSuggestsLock(const QByteArray& field)
{
    return std::ranges::any_of(getAllFormats(), [&](const auto& format) { return format->isSignatureField(field); });
}

bool stringSuggestsLock(const QByteArray& key, const QByteArray& value, bool isTruncated)
{
    const QByteArray name = unwrapKey(key);
    const QByteArray text = unwrapValue(value);
    return matchesAnyScheme(
        [&](const KeyNamingScheme& namingScheme) { return namingScheme.mayBeLockString(name, text, isTruncated); });
}

bool memberSuggestsLock(const QByteArray& member)
{
    return std::ranges::any_of(getAllFormats(), [&](const auto& format) { return format->isSignatureMember(member); });
}

bool isBareToken(const QByteArray& key, const QByteArray& value)
{
    const QByteArray text = unwrapValue(value);
    if (!token::isHex32(text) && !token::isUuid(text) && !token::isBase64(text, 22, "=="))
        return false;
    const QByteArray name = unwrapKey(key);
    return !isCommonDataName(name) && !isCredentialOrIdName(name);
}

QByteArrayList getWaiterChannelGlobs()
{
    return collectFromSchemes(&KeyNamingScheme::getWaiterChannelGlobs);
}

QByteArrayList getAwaitedLockKeys(const QByteArray& channel)
{
    return collectFromSchemes(&KeyNamingScheme::getAwaitedLockKeys, channel);
}

Companions getCompanions(const KeySnapshot& mainKey, const LockRules& rules)
{
    Companions companions;
    if (mainKey.isOversized || isExcludedByRules(mainKey.key, rules))
        return companions;
    for (const auto& format : getAllFormats())
        format->addCompanions(mainKey, companions);
    return companions;
}

QByteArrayList getWaiterChannels(const LockSnapshot& snapshot)
{
    return snapshot.companions.isEmpty() ? QByteArrayList()
                                         : collectFromSchemes(&KeyNamingScheme::getWaiterChannels, snapshot);
}

std::optional<LockState> recogniseLock(const LockSnapshot& snapshot, const LockRules& rules)
{
    std::optional<LockState> state = recogniseLockEvenIfFree(snapshot, rules);
    if (state && state->isFree())
        state.reset();
    return state;
}

std::optional<LockState> recogniseLockEvenIfFree(const LockSnapshot& snapshot, const LockRules& rules)
{
    const KeySnapshot& mainKey = snapshot.mainKey;
    // A fencing token has "lock" in its name and may match a user pattern, but deleting it would corrupt the lock.
    if (mainKey.isOversized || isCompanion(mainKey) || isExcludedByRules(mainKey.key, rules))
        return std::nullopt;

    const LockRules::Rule* rule = findMatchingRule(mainKey.key, rules);
    RecognitionContext context(snapshot);
    context.isDeclared = rule != nullptr;
    if (const Format* assignedFormat = rule ? findFormat(rule->format) : nullptr) {
        context.isFormatAssigned = true;
        if (auto state = decodeWithFormat(*assignedFormat, context))
            return state;
        // The rule applies only to keys of its assigned format. Other formats must recognise the key without the rule.
        context.isFormatAssigned = context.isDeclared = false;
    }
    for (const auto& format : getAllFormats()) {
        if (auto state = decodeWithFormat(*format, context))
            return state;
    }
    return std::nullopt;
}

FindingExemption getLockExemption(const LockState& state, const LockSnapshot& snapshot)
{
    const Format* format = findFormat(state.format);
    return format ? format->getExemption(snapshot) : FindingExemption::None;
}

QString describeExemption(FindingExemption exemption)
{
    switch (exemption) {
    case FindingExemption::RateLimit:
        return Tr::tr("It is not stuck: it is a rate limit, and is meant to stay until it expires.");
    case FindingExemption::JobFound:
        return Tr::tr("It is not stuck: its job is still queued, scheduled, to be retried, or running.");
    case FindingExemption::JobMissing:
        return Tr::tr("Its job was not found in this library's default job keys in this database.");
    case FindingExemption::JobUnknown:
        return Tr::tr("Its job may merely be queued: not every queue could be read.");
    default:
        return {};
    }
}

QStringList getCandidateLibraries(const LockState& state, const LockSnapshot& snapshot)
{
    const Format* format = findFormat(state.format);
    return format ? format->getLibraries(snapshot) : QStringList();
}

QByteArrayList listUnreadableCompanions(const LockSnapshot& snapshot, const Remedy& remedy)
{
    return collectUnreadableCompanions(RecognitionContext(snapshot), remedy);
}

bool mayRemainInCompanion(const LockState& previousState, const LockSnapshot& snapshot)
{
    const RecognitionContext context(snapshot);
    const auto makeUnverifiedCheck = [&context](Remedy::Kind kind) {
        return [&context, kind](const QByteArray& owner) {
            return !collectUnreadableCompanions(context, {kind, owner}).isEmpty();
        };
    };
    return std::ranges::any_of(previousState.holders, makeUnverifiedCheck(Remedy::Kind::Release), &Holder::owner)
           || std::ranges::any_of(previousState.queue, makeUnverifiedCheck(Remedy::Kind::RemoveWaiter), &Waiter::owner);
}

QByteArray stripOwnerRole(const QByteArray& owner)
{
    QByteArray strippedOwner = owner;
    for (const KeyNamingScheme* namingScheme : getNamingSchemes())
        strippedOwner = namingScheme->stripOwnerRole(strippedOwner);
    return strippedOwner;
}

QByteArray getOwnerProcess(const QByteArray& owner)
{
    const QByteArray strippedOwner = stripOwnerRole(owner);
    const QByteArray process = token::parseOrigin(strippedOwner).process;
    return process.isEmpty() ? strippedOwner : process;
}

QString formatTitle(const QByteArray& format)
{
    const Format* knownFormat = findFormat(format);
    return knownFormat ? knownFormat->getTitle() : toDisplayText(format);
}

QList<FormatChoice> getFormatChoices()
{
    QList<FormatChoice> choices;
    for (const auto& format : getAllFormats())
        choices += makeFormatChoice(*format);
    std::ranges::sort(choices, {}, [](const FormatChoice& choice) { return choice.title.toCaseFolded(); });
    return choices;
}

QList<FormatChoice> getWakeableFormats()
{
    QList<FormatChoice> choices;
    for (const auto& format : getAllFormats()) {
        if (format->isWakeable())
            choices += makeFormatChoice(*format);
    }
    return choices;
}

QStringList explainRecognition(const LockSnapshot& snapshot, const LockRules& rules)
{
    const std::optional<LockState> state = recogniseLock(snapshot, rules);
    if (!state)
        return {};

    QStringList reasons;
    const QByteArray& key = snapshot.mainKey.key;
    const LockRules::Rule* rule = findMatchingRule(key, rules);
    if (rule)
        reasons += Tr::tr("It matches your pattern %1.").arg(toDisplayText(rule->pattern));
    if (const NameHint hint = getNameHint(unwrapKey(key)); hint == NameHint::Strong)
        reasons += Tr::tr("Its name contains a lock keyword.");
    else if (hint == NameHint::Weak)
        reasons += Tr::tr("Its name contains a word that is sometimes used for locks.");

    if (rule && rule->format == state->format)
        reasons += Tr::tr("You chose the format %1 for that pattern.").arg(formatTitle(state->format));
    else
        reasons += findFormat(state->format)->explainLock(snapshot).recognitionReason;
    if (const QStringList libraries = getCandidateLibraries(*state, snapshot); libraries.size() > 1)
        reasons +=
            Tr::tr("These libraries store identical data, and cannot be distinguished: %1.").arg(libraries.join(", "));
    for (const KeySnapshot& companion : snapshot.companions) {
        if (companion.key != JobQueueKeys::companionKey)
            reasons += Tr::tr("The companion key %1 exists.").arg(toDisplayText(companion.key));
    }
    if (findFormat(state->format)->isEmbeddedInData())
        reasons += Tr::tr("The hash holds other data too. Only the lock's fields are read or changed.");
    for (const QByteArray& companion : listUnreadableCompanions(snapshot))
        reasons +=
            Tr::tr("The companion key %1 cannot be read, so the format is unverified.").arg(toDisplayText(companion));
    if (unwrapKey(key) != key || unwrapValue(snapshot.mainKey.value) != snapshot.mainKey.value)
        reasons += Tr::tr("A serialiser wrapped its key or value. It is shown unwrapped, and compared as stored.");
    if (state->confidence == Confidence::Possible)
        reasons += Tr::tr("Ordinary data can look the same, so it is only a possible lock.");
    reasons.removeAll(QString());
    return reasons;
}

} // namespace lockscope
