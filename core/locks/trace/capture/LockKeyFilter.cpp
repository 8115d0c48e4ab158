#include "core/locks/trace/capture/LockKeyFilter.h"

#include "core/keys/KeyNameHints.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Format.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/trace/OwnerTokens.h"
#include "core/locks/trace/capture/OwnerRedaction.h"
#include "core/locks/trace/capture/ScriptClassifier.h"
#include "core/locks/trace/capture/ValueDigest.h"

namespace lockscope::trace {
namespace {

using enum LockOperation::Kind;

enum class LockConfidence {
    None,
    Possible, ///< One client set and deleted the key, as with a lock or a one-time token.
    Certain,
};

/// A waiter retries at regular intervals, whereas requests to a rate limiter arrive irregularly.
bool hasRegularIntervals(const QList<Micros>& times)
{
    QList<Micros> intervals;
    for (qsizetype i = 1; i < times.size(); ++i)
        intervals += times[i] - times[i - 1];
    return intervals.size() >= 4 && std::ranges::max(intervals) < 2 * std::ranges::min(intervals)
           && std::ranges::max(intervals) < 1500ms;
}

/// Whether `latest` retries one of `attempts`. A redelivered message also finds its idempotency marker again, but not
/// repeatedly within seconds.
bool isRetry(const QList<LockOperation>& attempts, const LockOperation& latest)
{
    QList<Micros> clientAttemptTimes;
    qsizetype ownerAttemptCount = 0;
    bool hasOtherClient = false;
    for (const LockOperation& attempt : attempts) {
        const bool isRecent = latest.time() - attempt.time() < 5s;
        ownerAttemptCount += isRecent && attempt.owner == latest.owner ? 1 : 0;
        hasOtherClient |= attempt.client() != latest.client();
        if (isRecent && attempt.client() == latest.client())
            clientAttemptTimes += attempt.time();
    }
    if (token::isConstant(latest.owner))
        return hasOtherClient && !isThrottleName(latest.key.name)
               && hasRegularIntervals(clientAttemptTimes += latest.time());
    return (ownerAttemptCount >= 2 && !clientAttemptTimes.isEmpty() && (hasOtherClient || latest.owner.size() >= 8))
           || (clientAttemptTimes.size() >= 2 && hasOtherClient && !isThrottleName(latest.key.name));
}

/// Returns the confidence that a key is a lock, given the `earlier` operations and the `latest` one.
LockConfidence evaluateConfidence(const QList<LockOperation>& earlierOperations, const LockOperation& latest)
{
    const auto isOwnerAttempt = [&](const LockOperation& candidate) {
        return candidate.isAttempt() && candidate.owner == latest.owner;
    };
    const auto isMismatched = [&](const LockOperation& candidate) {
        return candidate.isAttempt()
               && (differInSerialisation(candidate.owner, latest.owner)
                   || (!latest.mismatchedKey.isEmpty() && isOwnerAttempt(candidate)));
    };
    if (latest.mayBeRelease() && std::ranges::any_of(earlierOperations, isMismatched))
        return LockConfidence::Certain;
    if (latest.kind == Released || latest.kind == ReleasedIfOwner)
        return std::ranges::any_of(earlierOperations, isOwnerAttempt) ? LockConfidence::Certain : LockConfidence::None;
    if (isCommonDataName(unwrapKey(latest.key.name)))
        return LockConfidence::None;
    if (latest.kind == Renewed || (latest.kind == RenewedIfOwner && latest.newOwner.isEmpty()))
        return std::ranges::any_of(earlierOperations, isOwnerAttempt) ? LockConfidence::Certain : LockConfidence::None;
    // Rate limiter scripts also read a timestamp and return.
    if (latest.ownerForm == LockOperation::OwnerForm::Pending)
        return LockConfidence::None;

    QList<LockOperation> attempts = earlierOperations;
    attempts.removeIf(
        [](const LockOperation& candidate) { return candidate.kind != Attempted && candidate.kind != Refused; });
    if (latest.kind == Attempted || latest.kind == Refused)
        return isRetry(attempts, latest) ? LockConfidence::Certain : LockConfidence::None;

    const auto ownAttempt = std::ranges::find(attempts, latest.client(), &LockOperation::client);
    // A script that compares and sets the key updates data, and does not implement a lock.
    if (latest.kind != Removed || ownAttempt == attempts.end()
        || std::ranges::count(earlierOperations, Acquired, &LockOperation::kind) > 0)
        return LockConfidence::None;
    // Two clients never have the same token, but they may store the same data.
    const auto isCompetingAttempt = [&](const LockOperation& candidate) {
        return candidate.client() != latest.client()
               && (candidate.owner != ownAttempt->owner || token::isConstant(candidate.owner));
    };
    if (std::ranges::any_of(attempts, isCompetingAttempt))
        return LockConfidence::Certain;
    return !ownAttempt->lease || latest.time() - ownAttempt->time() < *ownAttempt->lease ? LockConfidence::Possible
                                                                                         : LockConfidence::None;
}

/// Whether `first` equals `second` with a prefix or a serialiser wrapper, or vice versa.
bool differInPrefix(const QByteArray& first, const QByteArray& second)
{
    const QByteArray firstName = unwrapKey(first);
    const QByteArray secondName = unwrapKey(second);
    return first != second && (firstName.endsWith(secondName) || secondName.endsWith(firstName));
}

/// Returns `operations` with the value masked, and without the GET that would cause a finding.
QList<LockOperation> maskOperations(QList<LockOperation> operations)
{
    operations.removeIf([](const LockOperation& candidate) {
        return candidate.kind != Attempted && candidate.kind != LeaseSet && candidate.kind != Removed;
    });
    for (LockOperation& operation : operations) {
        if (operation.kind != Attempted)
            continue;
        MonitorLine line;
        operation.owner = CapturedCommand::placeholder.toByteArray();
        operation.format = "plain";
        const QByteArray commandText = operation.command->text.split('\n').first();
        parseMonitorArguments(commandText, line.arguments);
        operation.command = std::make_shared<const CapturedCommand>(
            CapturedCommand{operation.time(), operation.client(), {}, formatCapturedText(line, 2)});
    }
    return operations;
}

} // namespace

LockKeyFilter::LockKeyFilter(LockRules rules)
    : m_rules(std::move(rules))
{
}

bool LockKeyFilter::prefilterOperation(LockOperation& operation) const
{
    if (operation.key.name.size() > maxNameSize || operation.owner.size() > maxNameSize)
        return false;
    if (operation.isFormatTransition)
        return true;
    // A document is an owner only if an attempt has stored it.
    if (operation.kind == Overwritten
        && !(isLock(operation.key) && (mayBeToken(operation.owner) || m_locksByToken.contains(operation.owner))))
        operation.owner.clear();
    if (!operation.newOwner.isEmpty() && !isLock(operation.key))
        return false; // This is a compare-and-set of application data.
    if (operation.isKeyIndependent())
        return true; // In a Cluster, the operation may come from another node before the lock is known.
    if (!operation.hasOwner())
        return isTracked(operation.key);
    if (mayBeOwner(operation.key.name, operation.owner))
        return !isExcludedByRules(operation.key.name, m_rules) && !isCompanion({.key = operation.key.name});
    return identifiesLock(operation);
}

QList<LockOperation> LockKeyFilter::filterOperation(LockOperation&& operation)
{
    if (operation.isKeyIndependent())
        return {std::move(operation)};
    if (!operation.hasOwner() && m_lockFields.contains(operation.key))
        return expandToFields(operation);
    if (operation.ownerForm == LockOperation::OwnerForm::Digest)
        resolveDigest(operation);
    if ((operation.kind == OwnerMismatched && !operation.lease) || operation.kind == ReleasedIfOwner
        || operation.kind == RenewedIfOwner)
        resolveMismatchedKey(operation);
    const DatabaseKey key = operation.key;
    m_hasFieldKeys |= !key.field.isEmpty();
    if (operation.isFormatTransition) {
        m_locks.insert(key, true);
        markTracked(key);
        return {std::move(operation)};
    }
    const bool isPossiblyTracked = mayBeTracked(key.name);
    if (isPossiblyTracked && isLock(key))
        return acceptOperations({std::move(operation)});

    QList<LockOperation>* bufferedOperations = isPossiblyTracked ? m_undecidedKeys[key] : nullptr;
    const LockConfidence confidence = operation.hasOwner() && identifiesLock(operation) ? LockConfidence::Certain
                                      : bufferedOperations ? evaluateConfidence(*bufferedOperations, operation)
                                                           : LockConfidence::None;
    if (confidence != LockConfidence::None) {
        QList<LockOperation> operations = bufferedOperations ? std::move(*bufferedOperations) : QList<LockOperation>();
        m_undecidedKeys.remove(key);
        operations += std::move(operation);
        return confidence == LockConfidence::Certain ? acceptOperations(std::move(operations))
                                                     : maskOperations(std::move(operations));
    }

    if (operation.kind == Overwritten || operation.kind == Removed || operation.kind == Invalidated) {
        m_undecidedKeys.remove(key);
    } else if (!bufferedOperations) {
        if (operation.isAttempt() || operation.lease) {
            bufferedOperations = new QList<LockOperation>;
            bufferedOperations->append(std::move(operation));
            m_undecidedKeys.insert(key, bufferedOperations);
            markTracked(key);
        }
    } else {
        if (operation.kind == Read && bufferedOperations->last().kind == Read)
            bufferedOperations->removeLast();
        if (bufferedOperations->size() == maxBufferedOperations)
            bufferedOperations->removeAt(1); // Keep the first operation, which is the most likely to have succeeded.
        *bufferedOperations += std::move(operation);
    }
    return {};
}

bool LockKeyFilter::mayHaveTransition(const DatabaseKey& key) const
{
    return hasCustomTransitions(key.name) || (mayBeTracked(key.name) && m_transitionFormats.contains(key))
           || !findAssignedFormat(key.name, m_rules).isEmpty();
}

std::optional<std::pair<LockTransition, QByteArray>> LockKeyFilter::findTransition(const DatabaseKey& key,
                                                                                   TracedKeyAccess keyAccess)
{
    if (key.name.size() > maxNameSize || isExcludedByRules(key.name, m_rules))
        return std::nullopt;
    const QByteArray* cachedFormatId = m_transitionFormats[key];
    const QByteArray knownFormatId = cachedFormatId ? *cachedFormatId : findAssignedFormat(key.name, m_rules);
    for (const auto& format : getAllFormats()) {
        const QByteArray id = format->traits().id;
        keyAccess.isFormatAssigned = id == knownFormatId;
        if (const std::optional<LockTransition> transition = format->parseTransition(keyAccess)) {
            m_transitionFormats.insert(key, new QByteArray(id));
            markTracked(key);
            return std::pair(*transition, id);
        }
    }
    return std::nullopt;
}

/// Returns the state that the key would be recognised as if the owner of `operation` had acquired it.
std::optional<LockState> LockKeyFilter::recogniseAsAcquired(const LockOperation& operation,
                                                            const LockRules& rules) const
{
    LockSnapshot snapshot{.mainKey = {.key = operation.key.name, .type = KeyType::String, .ttl = operation.lease},
                          .companions = operation.companions};
    if (operation.isHash) {
        snapshot.mainKey.type = KeyType::Hash;
        snapshot.mainKey.members = {{operation.owner, "1"}};
        if (operation.isReadWrite)
            snapshot.mainKey.members += KeySnapshot::Member{"mode", "read"};
    } else {
        snapshot.mainKey.value = operation.owner;
    }
    return recogniseLock(snapshot, rules);
}

bool LockKeyFilter::identifiesLock(const LockOperation& operation) const
{
    if (operation.ownerForm == LockOperation::OwnerForm::Digest)
        return getNameHint(operation.key.name) == NameHint::Strong;
    // Only a renewal compares a value in order to store it again with a new lease.
    if (operation.kind == RenewedIfOwner && operation.lease && mayBeToken(operation.owner)
        && !isCommonDataName(unwrapKey(operation.key.name)))
        return true;
    if (!nameSuggestsLock(operation.key.name, m_rules) && !valueMaySuggestLock(operation.owner))
        return false;
    const std::optional<LockState> state = recogniseAsAcquired(operation, m_rules);
    // A write with SET NX compensates for a name or a token that is ambiguous by itself.
    const bool isIndicative =
        !operation.isHash && operation.kind != Acquired && operation.kind != OwnerMismatched
        && (mayBeToken(operation.owner) || (operation.lease && mayBeOwner(operation.key.name, operation.owner)));
    return state && (state->confidence == Confidence::Certain || isIndicative);
}

QList<LockOperation> LockKeyFilter::acceptOperations(QList<LockOperation> operations)
{
    for (LockOperation& operation : operations) {
        const auto lockIt = m_locks.constFind(operation.key);
        if (!operation.hasOwner() || (lockIt != m_locks.cend() && (*lockIt || !operation.isAttempt())))
            continue;
        LockRules matchAllRules = m_rules;
        matchAllRules.locks += LockRules::Rule{"*"};
        operation.format = recogniseAsAcquired(operation, matchAllRules).value_or(LockState{.format = "plain"}).format;
        // A refusal does not access the fencing token, and may not show that the lock is a hash.
        m_locks.insert(operation.key, operation.kind == Acquired || operation.kind == Attempted);
        markTracked(operation.key);
        const DatabaseKey& key = operation.key;
        if (const DatabaseKey hashKey{key.name, key.database, key.keyspace};
            !key.field.isEmpty() && !m_lockFields.contains(hashKey, key.field))
            m_lockFields.insert(hashKey, key.field);
    }
    for (LockOperation& operation : operations) {
        if (operation.owner.isEmpty() || operation.kind == Blocked)
            continue;
        if (!operation.isHash && operation.ownerForm == LockOperation::OwnerForm::Value && !operation.mayBeRelease())
            indexOwner(operation.key, operation.newOwner.isEmpty() ? operation.owner : operation.newOwner);
        for (QByteArray* value : {&operation.owner, &operation.newOwner}) {
            if (const QByteArray redactedValue = redactOwner(operation.key.name, *value, m_rules);
                redactedValue != *value)
                operation.command =
                    redactCommand(operation.command, std::exchange(*value, redactedValue), redactedValue);
        }
    }
    return operations;
}

void LockKeyFilter::redactSnapshot(const DatabaseKey& key, LockState& state)
{
    for (Holder& holder : state.holders) {
        if (holder.isAnonymous())
            continue;
        indexOwner(key, holder.owner);
        holder.owner = redactOwner(key.name, holder.owner, m_rules);
    }
}

CapturedCommandPtr LockKeyFilter::redactValues(CapturedCommandPtr command, const LockOperation& operation) const
{
    if (operation.isFormatTransition)
        return command;
    const QByteArray redactedValue = redactOwner(operation.key.name, operation.owner, m_rules);
    return redactedValue == operation.owner ? command : redactCommand(command, operation.owner, redactedValue);
}

void LockKeyFilter::indexOwner(const DatabaseKey& key, const QByteArray& owner)
{
    if (const QByteArray digest = computeValueDigest(owner); !m_ownersByDigest[digest])
        m_ownersByDigest.insert(digest, new QByteArray(owner));
    const QByteArray token = unwrapToken(owner);
    if (const DatabaseKey* knownKey = m_locksByToken[token]; !knownKey || *knownKey != key)
        m_locksByToken.insert(token, new DatabaseKey(key));
}

/// Replaces the operand of IFDEQ with the value that has this digest, if that value has been seen.
void LockKeyFilter::resolveDigest(LockOperation& operation) const
{
    const QByteArray* owner = m_ownersByDigest[operation.owner];
    if (const QList<LockOperation>* bufferedOperations = owner ? nullptr : m_undecidedKeys[operation.key]) {
        for (const LockOperation& earlierOperations : *bufferedOperations)
            owner = computeValueDigest(earlierOperations.owner) == operation.owner ? &earlierOperations.owner : owner;
    }
    if (owner) {
        operation.owner = *owner;
        operation.ownerForm = LockOperation::OwnerForm::Value;
    }
}

/// If `operation` names a key that no client has attempted, and its owner has attempted a key that differs only in its
/// prefix, redirects `operation` to that key.
void LockKeyFilter::resolveMismatchedKey(LockOperation& operation) const
{
    const DatabaseKey requestedKey = operation.key;
    if (m_locks.value(requestedKey) || m_undecidedKeys.contains(requestedKey))
        return;
    const auto redirectToKey = [&](const DatabaseKey& key) {
        operation.kind = OwnerMismatched;
        operation.key = key;
        operation.mismatchedKey = requestedKey.name;
        operation.lease.reset();
    };
    if (const DatabaseKey* lock = m_locksByToken[unwrapToken(operation.owner)];
        lock && lock->database == requestedKey.database && differInPrefix(lock->name, requestedKey.name))
        return redirectToKey(*lock);

    const auto isOwnAttempt = [&](const LockOperation& candidate) {
        return candidate.isAttempt() && candidate.owner == operation.owner;
    };
    for (qsizetype i = requestedKey.name.indexOf(':'); i >= 0; i = requestedKey.name.indexOf(':', i + 1)) {
        const DatabaseKey unprefixedKey{requestedKey.name.sliced(i + 1), requestedKey.database, requestedKey.keyspace};
        if (const QList<LockOperation>* bufferedOperations = m_undecidedKeys[unprefixedKey];
            bufferedOperations && std::ranges::any_of(*bufferedOperations, isOwnAttempt))
            return redirectToKey(unprefixedKey);
    }
}

/// Expands `operation` on a whole hash into one operation for each field that is a lock.
QList<LockOperation> LockKeyFilter::expandToFields(const LockOperation& operation) const
{
    QList<LockOperation> operations;
    if (operation.kind == Read || (operation.kind == LeaseSet && !operation.lease))
        return operations;
    for (const QByteArray& field : m_lockFields.values(operation.key)) {
        LockOperation& fieldOperation = operations.emplaceBack(operation);
        fieldOperation.key.field = field;
        fieldOperation.owner.clear();
        fieldOperation.expiryMode = ExpiryMode::IfShorter; // A field cannot outlive its key.
    }
    return operations;
}

void LockKeyFilter::markTracked(const DatabaseKey& key)
{
    const auto addNameHash = [this](const DatabaseKey& trackedKey) {
        m_nameHashes.set(computeNameHash(trackedKey.name));
    };
    if (++m_hashCount > 10 * maxUndecidedKeys) {
        m_nameHashes.reset();
        m_hashCount = 0;
        std::ranges::for_each(m_locks.keys() + m_undecidedKeys.keys() + m_transitionFormats.keys(), addNameHash);
    }
    addNameHash(key);
    const auto needsEscape = [](char byte) { return byte < ' ' || byte > '~' || byte == '"' || byte == '\\'; };
    m_hasEscapedName |= std::ranges::any_of(key.name, needsEscape);
}

} // namespace lockscope::trace
