#include "core/locks/formats/declarative/DeclarativeFormat.h"

#include "core/base/Language.h"
#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/declarative/Heuristics.h"
#include "core/locks/formats/declarative/Storage.h"
#include "core/locks/formats/declarative/Transitions.h"

#include <ranges>

namespace lockscope {
namespace {

using Certainty = FormatVariant::Certainty;

/// Returns the values for template expansion: one set of captures for each way in which `key` matches `keys`, up to
/// `maxCount`.
QList<Pattern::Captures> extractCaptures(const Patterns& keys, const QByteArray& key, const QByteArray& owner,
                                         qsizetype maxCount = 1)
{
    const Pattern* pattern = findMatchingPattern(keys, key);
    QList<Pattern::Captures> captureSets =
        pattern ? pattern->extractCaptures(key, maxCount) : QList{Pattern::Captures()};
    for (Pattern::Captures& captures : captureSets)
        captures.insert({{"key", key}, {"owner", owner}});
    return captureSets;
}

/// Returns the owner of the first holder, or an empty array.
QByteArray getFirstOwner(const FormatVariant& variant, const RecognitionContext& context)
{
    const std::optional<LockState> state = storage::decodeLock(variant, context);
    return state ? state->holders.value(0).owner : QByteArray();
}

std::optional<QByteArray> expandTemplate(const Pattern& name, const FormatVariant& variant,
                                         const RecognitionContext& context)
{
    return name.expandTemplate(
        extractCaptures(variant.keys, context.getMainKey().key, getFirstOwner(variant, context)).first());
}

/// Returns the keys that are deleted with the last holder. They are read with the lock, so the journal records them
/// too.
QByteArrayList getCleanupKeys(const FormatVariant& variant, const RecognitionContext& context)
{
    QByteArrayList keys;
    for (const FormatVariant::CleanupKey& cleanupKey : variant.cleanupKeys) {
        if (const auto key = cleanupKey.member ? std::nullopt : expandTemplate(cleanupKey.key, variant, context);
            key && *key != context.getMainKey().key)
            keys += *key;
    }
    return keys;
}

bool hasRequiredCompanions(const FormatVariant& variant, const RecognitionContext& context)
{
    return std::ranges::all_of(variant.companions, [&](const FormatVariant::Companion& companion) {
        if (!companion.isRequired)
            return true;
        const KeyReadResult readResult =
            context.getCompanion(expandTemplate(companion.key, variant, context).value_or(QByteArray()),
                                 companion.fields.isEmpty() ? KeyType::String : KeyType::Hash);
        const KeySnapshot* keySnapshot = readResult.getSnapshot();
        return keySnapshot && (companion.fields.isEmpty() || !keySnapshot->members.isEmpty())
               && (companion.value.isEmpty() || findMatchingPattern(companion.value, keySnapshot->value));
    });
}

bool matchesVariant(const FormatVariant& variant, const RecognitionContext& context)
{
    return variant.isHash() == (context.getMainKey().type == KeyType::Hash) && variant.matchesKey(context.name)
           && storage::matchesContent(variant, context) && hasRequiredCompanions(variant, context);
}

/// Whether only some fields of `hash` were read. A release must not delete the unread fields.
bool isPartiallyRead(const KeySnapshot& hash)
{
    const std::optional<HashFieldSelector> fieldSelector = findFieldSelector(hash.key);
    const auto isSelectedField = [&](const KeySnapshot::Member& member) {
        return fieldSelector->fields.contains(member.name);
    };
    return fieldSelector && (fieldSelector->fields.isEmpty() || std::ranges::any_of(hash.members, isSelectedField));
}

std::optional<Confidence> computeConfidence(const FormatVariant& variant, const RecognitionContext& context,
                                            const LockState& state)
{
    if (variant.certainty != Certainty::Certain && variant.storage == FormatVariant::Storage::Hash)
        return classifyCountHash(context, state);
    if (variant.certainty == Certainty::ByName)
        return variant.isHash() ? classifyRecord(context, state) : classifyString(context);
    if (variant.leasePolicy == FormatVariant::LeasePolicy::Always && !state.ttl && !context.isNamedAsLock())
        return Confidence::Possible;
    if (context.isNamedAsLock() || (variant.certainty == Certainty::Certain && !variant.keys.isEmpty()))
        return Confidence::Certain;
    // Only the value suggests a lock, and sessions store tokens of every syntax.
    if (isCommonDataName(context.name))
        return std::nullopt;
    return variant.certainty == Certainty::Certain ? Confidence::Certain : Confidence::Possible;
}

std::optional<ScriptFragment> buildWakeFragment(const FormatVariant& variant, const QByteArray& key,
                                                const QByteArray& owner)
{
    constexpr qsizetype maxCaptureSets = 8;
    if (!variant.wake)
        return std::nullopt;
    const FormatVariant::WakeConfig& wake = *variant.wake;
    ScriptFragment fragment{wake.isList ? "wake/signal-list" : "wake/publish"};
    const Patterns keys = wake.key ? Patterns{*wake.key} : variant.keys;
    for (const Pattern::Captures& captures : extractCaptures(keys, key, owner, wake.key ? maxCaptureSets : 1)) {
        for (const Pattern& target : wake.targets) {
            const std::optional<QByteArray> name = target.expandTemplate(captures);
            if (name && wake.isList)
                return ScriptFragment{fragment.script, {*name}};
            if (name)
                fragment.argv += {*name, wake.message ? wake.message->expandTemplate(captures).value_or(key) : key};
        }
    }
    return fragment.argv.isEmpty() ? std::nullopt : std::optional(fragment);
}

/// Returns the first wake channel if each of its subscribers is a waiter of this lock.
std::optional<QByteArray> findWaiterChannel(const FormatVariant& variant, const RecognitionContext& context)
{
    const auto wake = variant.wake && variant.wake->countsWaiters
                          ? buildWakeFragment(variant, context.getMainKey().key, getFirstOwner(variant, context))
                          : std::nullopt;
    return wake ? std::optional(wake->argv.first()) : std::nullopt;
}

std::optional<ScriptFragment> buildCleanupFragment(const FormatVariant& variant, const QByteArray& key,
                                                   const QByteArray& owner, const KeyAccessPredicate& canAccessKey)
{
    ScriptFragment fragment{"wake/delete-keys"};
    const Pattern::Captures captures = extractCaptures(variant.keys, key, owner).first();
    for (const FormatVariant::CleanupKey& cleanupKey : variant.cleanupKeys) {
        const std::optional<QByteArray> name = cleanupKey.key.expandTemplate(captures);
        if (!name || *name == key || !canAccessKey(*name))
            continue;
        fragment.keys += *name;
        fragment.argv += cleanupKey.member
                             ? "member " + cleanupKey.member->expandTemplate(captures).value_or(QByteArray())
                             : QByteArray(cleanupKey.needsSameOwner ? "same" : "key");
    }
    return fragment.keys.isEmpty() ? std::nullopt : std::optional(fragment);
}

/// Generates the recognition reason for a variant whose file does not define one.
QString describePatterns(const FormatVariant& variant)
{
    const auto joinPatterns = [](const Patterns& patterns) {
        const auto texts = patterns | std::views::transform(&Pattern::text) | std::ranges::to<QStringList>();
        return texts.join(", ");
    };
    QStringList sentences;
    if (!variant.keys.isEmpty())
        sentences += Tr::tr("Its name matches %1.").arg(joinPatterns(variant.keys));
    if (!variant.fields.isEmpty())
        sentences += Tr::tr("Its fields match %1.").arg(joinPatterns(variant.fields));
    if (!variant.values.isEmpty())
        sentences += Tr::tr("Its value matches %1.").arg(joinPatterns(variant.values));
    return sentences.join(u' ');
}

} // namespace

DeclarativeFormat::DeclarativeFormat(FormatDefinition definition)
    : Format({.id = definition.id.constData(),
              .ownerUniqueness = definition.ownerUniqueness,
              .unlockMethod = definition.unlockMethod})
    , m_definition(std::move(definition))
    , m_hasCompanions(std::ranges::any_of(m_definition.variants, [](const FormatVariant& variant) {
        return !variant.companions.isEmpty() || !variant.cleanupKeys.isEmpty() || variant.jobQueues
               || (variant.wake && (variant.wake->isList || variant.wake->countsWaiters));
    }))
{
}

QString DeclarativeFormat::getTitle() const
{
    return m_definition.title.getTranslation(getLanguageCode());
}

FormatExplanation DeclarativeFormat::explainLock(const LockSnapshot& snapshot) const
{
    const FormatVariant& variant = selectVariant(snapshot);
    const QString language = getLanguageCode();
    QString releaseEffect = variant.releaseEffect.isEmpty()
                                ? Tr::tr("If its unlock does not check the owner, it will delete its successor's lock.")
                                : variant.releaseEffect.getTranslation(language);
    QStringList cleanupKeyNames;
    for (const QByteArray& key : getCleanupKeys(variant, RecognitionContext(snapshot))) {
        if (std::ranges::count(snapshot.companions, key, &KeySnapshot::key) > 0)
            cleanupKeyNames += formatKey(key);
    }
    if (!cleanupKeyNames.isEmpty())
        releaseEffect +=
            u' ' + Tr::tr("Releasing the last holder may also delete these keys: %1.").arg(cleanupKeyNames.join(", "));
    return {variant.recognitionReason.isEmpty() ? describePatterns(variant)
                                                : variant.recognitionReason.getTranslation(language),
            releaseEffect};
}

QStringList DeclarativeFormat::getLibraries(const LockSnapshot& snapshot) const
{
    return selectVariant(snapshot).libraries;
}

QByteArray DeclarativeFormat::extractSecret(const QByteArray& key) const
{
    for (const FormatVariant& variant : m_definition.variants) {
        if (const QByteArray secret = variant.extractSecret(key); !secret.isEmpty())
            return secret;
    }
    return {};
}

bool DeclarativeFormat::isSignatureField(const QByteArray& field) const
{
    return std::ranges::any_of(m_definition.variants, [&field](const FormatVariant& variant) {
        return variant.keys.isEmpty() && variant.certainty < Certainty::ByName && !variant.fields.isEmpty()
               && findMatchingPattern(variant.fields, unwrapValue(field));
    });
}

void DeclarativeFormat::addCompanions(const KeySnapshot& mainKey, Companions& companions) const
{
    if (!m_hasCompanions)
        return;
    for (const FormatVariant& variant : m_definition.variants) {
        if (mainKey.type != (variant.isHash() ? KeyType::Hash : KeyType::String) || !variant.matchesKey(mainKey.key))
            continue;
        const LockSnapshot snapshot{mainKey};
        const RecognitionContext context(snapshot);
        if (!storage::matchesContent(variant, context))
            continue;
        for (const QByteArray& key : getCleanupKeys(variant, context)) {
            if (!companions.keys.contains(key))
                companions.keys += key;
        }
        for (const FormatVariant::Companion& companion : variant.companions) {
            const std::optional<QByteArray> key = expandTemplate(companion.key, variant, context);
            if (key && !companions.keys.contains(*key))
                companions.keys += *key;
            if (key && !companion.fields.isEmpty())
                companions.fieldSelectors.insert(*key, {companion.fields});
        }
        if (variant.wake && variant.wake->isList) // The list is read only to check that the ACL permits access to it.
            companions.keys += buildWakeFragment(variant, mainKey.key, getFirstOwner(variant, context))
                                   .value_or(ScriptFragment())
                                   .keys;
        if (const std::optional<QByteArray> channel = findWaiterChannel(variant, context))
            companions.channels += *channel;
        if (variant.jobQueues && !mainKey.ttl) {
            companions.jobQueues = &*variant.jobQueues;
            companions.jobIds = variant.isHash() ? QByteArrayList() : QByteArrayList{mainKey.value};
            std::ranges::transform(mainKey.members, std::back_inserter(companions.jobIds), &KeySnapshot::Member::name);
        }
    }
}

std::optional<LockState> DeclarativeFormat::decodeLock(const RecognitionContext& context) const
{
    const auto decodeVariant = [&context](const FormatVariant& variant) {
        std::optional<LockState> state = storage::decodeLock(variant, context);
        if (state && variant.isHash() && !variant.isEmbeddedInData && isPartiallyRead(context.getMainKey()))
            state.reset();
        if (const auto channel = state ? findWaiterChannel(variant, context) : std::nullopt)
            state->waiterCount = context.getSubscriberCount(*channel);
        return state;
    };
    if (context.isFormatAssigned) {
        const FormatVariant& variant = selectVariant(context.snapshot());
        // A hash that was read in full has fields outside the variant, which must not be decoded as holders.
        return storage::matchesContent(variant, context) || (!variant.isHash() && context.acceptsAnyOwner())
                   ? decodeVariant(variant)
                   : std::nullopt;
    }
    for (const FormatVariant& variant : m_definition.variants) {
        const bool isUnnamed = variant.certainty == Certainty::ByName && !context.isDeclared
                               && context.hint == NameHint::None && !context.isBareToken;
        if (variant.certainty == Certainty::Manual || isUnnamed || !matchesVariant(variant, context))
            continue;
        std::optional<LockState> state = decodeVariant(variant);
        if (state && state->holders.isEmpty())
            return state;
        if (const auto confidence = state ? computeConfidence(variant, context, *state) : std::nullopt) {
            state->confidence = *confidence;
            return state;
        }
    }
    return std::nullopt;
}

/// A SET of application data over a lock leaves an arbitrary value with no TTL, under a name without a lock word.
bool DeclarativeFormat::mayBeData(const LockSnapshot& snapshot) const
{
    const KeySnapshot& mainKey = snapshot.mainKey;
    const FormatVariant& lastVariant = m_definition.variants.last();
    return lastVariant.certainty == Certainty::ByName && !lastVariant.isHash() && lastVariant.values.isEmpty()
           && !mainKey.ttl && getNameHint(unwrapKey(mainKey.key)) != NameHint::Strong;
}

FindingExemption DeclarativeFormat::getExemption(const LockSnapshot& snapshot) const
{
    const auto mayBeExempt = [](const FormatVariant& variant) { return variant.isRateLimit || variant.jobQueues; };
    if (std::ranges::none_of(m_definition.variants, mayBeExempt))
        return FindingExemption::None;
    const FormatVariant& variant = selectVariant(snapshot);
    if (variant.isRateLimit || !variant.jobQueues || snapshot.mainKey.ttl)
        return variant.isRateLimit ? FindingExemption::RateLimit : FindingExemption::None;

    const KeyReadResult jobsResult =
        RecognitionContext(snapshot).getCompanion(JobQueueKeys::companionKey, KeyType::Hash);
    const qsizetype holderCount = std::max<qsizetype>(snapshot.mainKey.members.size(), 1);
    if (!jobsResult.getSnapshot() || jobsResult.getSnapshot()->members.size() < holderCount)
        return jobsResult.getError() ? FindingExemption::JobUnknown : FindingExemption::JobMissing;
    const bool isSearchComplete =
        std::ranges::none_of(jobsResult.getSnapshot()->members, &QByteArray::isEmpty, &KeySnapshot::Member::value);
    return isSearchComplete ? FindingExemption::JobFound : FindingExemption::JobSearchPending;
}

bool DeclarativeFormat::isPersistentByDesign() const
{
    return std::ranges::count(m_definition.variants, FormatVariant::LeasePolicy::Never, &FormatVariant::leasePolicy)
           > 0;
}

bool DeclarativeFormat::isEmbeddedInData() const
{
    return std::ranges::any_of(m_definition.variants, &FormatVariant::isEmbeddedInData);
}

/// A variant that matches by name alone does not identify one library.
bool DeclarativeFormat::isWakeable() const
{
    const FormatVariant& variant = m_definition.variants.last();
    return variant.wake && variant.certainty != Certainty::ByName;
}

std::optional<RemedyScript> DeclarativeFormat::buildRemedyScript(const LockSnapshot& snapshot, const Remedy& remedy,
                                                                 const KeyAccessPredicate& canAccessKey) const
{
    const FormatVariant& variant = selectVariant(snapshot);
    const QByteArray& key = snapshot.mainKey.key;
    const std::optional<ScriptFragment> mutation = storage::buildMutation(variant, snapshot.mainKey, remedy);
    std::optional<ScriptFragment> finalFragment = buildWakeFragment(variant, key, remedy.owner);
    if (!mutation || (remedy.kind == Remedy::Kind::Wake && !finalFragment))
        return std::nullopt;
    if (remedy.kind == Remedy::Kind::Release && !finalFragment)
        finalFragment = buildCleanupFragment(variant, key, remedy.owner, canAccessKey);
    return finalFragment && remedy.kind != Remedy::Kind::DropHold ? RemedyScript{*mutation, *finalFragment}
                                                                  : RemedyScript{*mutation};
}

std::optional<LockTransition> DeclarativeFormat::parseTransition(const TracedKeyAccess& keyAccess) const
{
    for (const FormatVariant& variant : m_definition.variants) {
        if (!keyAccess.isFormatAssigned && (variant.certainty != Certainty::Certain || variant.keys.isEmpty()))
            continue;
        if (const auto transition = keyAccess.isFormatAssigned || variant.matchesKey(keyAccess.key)
                                        ? parseVariantTransition(variant, keyAccess)
                                        : std::nullopt)
            return transition;
    }
    return std::nullopt;
}

const FormatVariant& DeclarativeFormat::selectVariant(const LockSnapshot& snapshot) const
{
    const QList<FormatVariant>& variants = m_definition.variants;
    if (variants.size() == 1)
        return variants.first();
    const RecognitionContext context(snapshot);
    auto it =
        std::ranges::find_if(variants, [&](const FormatVariant& variant) { return matchesVariant(variant, context); });
    if (it == variants.end()) {
        it = std::ranges::find_if(variants, [&](const FormatVariant& variant) {
            return !variant.isRateLimit && storage::matchesContent(variant, context);
        });
    }
    return it == variants.end() ? variants.last() : *it;
}

} // namespace lockscope
