#include "core/locks/inspect/observation/Observation.h"

#include "core/keys/KeyNameHints.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"

#include <algorithm>

namespace lockscope {

QString formatReadError(const KeyReadError& readError, const ObservationSource& source)
{
    return readError.cause == KeyReadError::Cause::ConnectionLost ? readError.detail
                                                                  : source.address + ": " + readError.detail;
}

LockSnapshot toLockSnapshot(const KeyObservation& keyObservation)
{
    LockSnapshot snapshot{.mainKey = keyObservation.mainKey.getSnapshot()
                                         ? *keyObservation.mainKey.getSnapshot()
                                         : KeySnapshot{.key = keyObservation.mainKey.key},
                          .subscriberCounts = keyObservation.subscriberCounts,
                          .epochMs = keyObservation.serverEpochMs,
                          .acceptsBareToken = keyObservation.acceptsBareToken};
    for (const KeyReadResult& companion : keyObservation.companions) {
        if (companion.getSnapshot())
            snapshot.companions += *companion.getSnapshot();
        else if (companion.getError())
            snapshot.unknownCompanions += companion.key;
    }
    return snapshot;
}

bool isOversizedLockCandidate(const KeyObservation& keyObservation, const LockRules& rules)
{
    const KeySnapshot* mainKey = keyObservation.mainKey.getSnapshot();
    // A hash with a field selector is application data of any size, and only its lock fields are read.
    if (!mainKey || !mainKey->isOversized || keyObservation.isOnReplica || !nameSuggestsLock(mainKey->key, rules)
        || isCompanion(*mainKey) || findFieldSelector(mainKey->key))
        return false;
    const auto matchesKey = [mainKey](const LockRules::Rule& rule) {
        return matchesKeyPattern(rule.pattern, mainKey->key);
    };
    if (std::ranges::any_of(rules.locks, matchesKey))
        return true;
    // A large value under a name such as `users:locked` or `cache:door-lock` is application data.
    const QByteArray name = unwrapKey(mainKey->key);
    return !isCommonDataName(name) && (getNameHint(name) != NameHint::Weak || name.toLower().contains("semaphore"));
}

Observation stripValues(Observation observation, const LockRules& rules)
{
    const auto clearValue = [](KeyReadResult& readResult) {
        if (const KeySnapshot* snapshot = readResult.getSnapshot())
            readResult.state =
                KeySnapshot{.key = readResult.key, .type = KeyType::Other, .isOversized = snapshot->isOversized};
    };
    auto& keyObservation = std::get<KeyObservation>(observation.payload);
    // Only the value distinguishes a free lock from data, so classify the key before the value is removed.
    if (const auto state = recogniseLockEvenIfFree(toLockSnapshot(keyObservation), rules); state && state->isFree())
        keyObservation.mainKey.state = KeyAbsent();
    clearValue(keyObservation.mainKey);
    std::ranges::for_each(keyObservation.companions, clearValue);
    return observation;
}

} // namespace lockscope
