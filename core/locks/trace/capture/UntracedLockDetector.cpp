#include "core/locks/trace/capture/UntracedLockDetector.h"

#include "core/base/KeyValuePairs.h"
#include "core/keys/KeyNameHints.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Format.h"
#include "core/locks/formats/Formats.h"

#include <algorithm>

namespace lockscope::trace {
namespace {

constexpr qsizetype maxUntracedCandidates = 10'000;
/// The formats' generated owners and markers have at least this many bytes. The shortest is `__write__`.
constexpr qsizetype minSignatureMemberSize = 9;

bool isSetAddition(const MonitorLine& line)
{
    return line[0].equalsKeyword("zadd") || line[0].equalsKeyword("sadd");
}

/// Returns a set that contains only the last member of `line`.
KeySnapshot makeSetSnapshot(const MonitorLine& line)
{
    const bool isSorted = line[0].equalsKeyword("zadd") || line[0].equalsKeyword("zrem");
    const qint64 epochMs = floor<Millis>(line.time).count();
    const bool hasScore = line[0].equalsKeyword("zadd");
    const QByteArray score = hasScore ? line[line.size() - 2].unescape() : QByteArray::number(epochMs);
    KeySnapshot set{.key = line[1].unescape(),
                    .type = isSorted ? KeyType::SortedSet : KeyType::Set,
                    .members = {{line[line.size() - 1].unescape(), score}}};
    // A lock script scores a holder with its deadline, and lets the key expire with the last holder.
    if (const qint64 deadlineMs = parseScore(set.members.first()); line.isFromScript() && deadlineMs > epochMs)
        set.ttl = Millis(deadlineMs - epochMs);
    return set;
}

/// Returns the lock whose holders a format stores in the companion `set`, or a null array.
QByteArray findParentLock(const KeySnapshot& set, const QByteArrayList& parentKeys)
{
    for (const QByteArray& key : parentKeys) {
        // The main key of such a lock is either absent or a count of free permits.
        for (const KeySnapshot& mainKey :
             {KeySnapshot{.key = key}, KeySnapshot{.key = key, .type = KeyType::String, .value = "0"}}) {
            const std::optional<LockState> state = recogniseLock({.mainKey = mainKey, .companions = {set}}, {});
            if (state && std::ranges::contains(state->holders, set.members.first().name, &Holder::owner))
                return key;
        }
    }
    return {};
}

/// Sets such as `users:locked`, `lock:stats` and `cache:door-lock` are application data.
bool isLockSetName(const QByteArray& key)
{
    const QByteArray name = unwrapKey(key);
    const NameHint hint = getNameHint(name);
    return hint != NameHint::None && !isCommonDataName(name)
           && (name.toLower().contains("semaphore")
               || (hint == NameHint::Strong && !isCounterName(name) && !isSettingName(name)));
}

/// Returns the member of `set`, each prefix and suffix of its key, its hash tag, and the keys of its script.
QByteArrayList listRelatedKeys(const KeySnapshot& set, QByteArrayView scriptLines)
{
    constexpr qsizetype maxRelatedKeys = 32;
    const QByteArray& key = set.key;
    QByteArrayList keys{set.members.first().name.left(maxNameSize)};
    if (const qsizetype start = key.indexOf('{'), end = key.indexOf('}'); start >= 0 && end > start)
        keys += key.sliced(start + 1, end - start - 1);
    if (MonitorLine script;
        !scriptLines.isEmpty() && parseMonitorLine(scriptLines.first(scriptLines.indexOf('\n')), script)) {
        const qsizetype keyCount = std::min<qsizetype>(script[2].escaped.toInt(), maxRelatedKeys / 2);
        for (qsizetype i = 0; i < keyCount; ++i)
            keys += script[3 + i].unescape().left(maxNameSize);
    }
    for (qsizetype i = 0; i < key.size() && keys.size() < maxRelatedKeys; ++i) {
        if (QByteArrayView(":._-/").contains(key.at(i)))
            keys << key.first(i) << key.sliced(i + 1);
    }
    return keys;
}

} // namespace

UntracedLockDetector::UntracedLockDetector(const LockKeyFilter& keyFilter, int keyspace)
    : m_keyFilter(keyFilter)
    , m_keyspace(keyspace)
{
}

void UntracedLockDetector::recordSetWrite(const MonitorLine& line, QByteArrayView scriptLines)
{
    if (line.size() < 3 || line[1].escaped.size() > maxNameSize || m_candidates.size() == maxUntracedCandidates)
        return;
    const QByteArray key = line[1].unescapeShallow();
    const MonitorArgument member = line[line.size() - 1];
    const LockRules& rules = m_keyFilter.rules();
    const auto isDeclared = [&] {
        return std::ranges::any_of(rules.locks,
                                   [&](const LockRules::Rule& rule) { return matchesKeyPattern(rule.pattern, key); });
    };
    const QByteArrayList parentKeys = getParentLockKeys(key);
    // The formats write their sets from scripts, so the members of a client's own commands need no check.
    const bool hasSignatureMember = line.isFromScript() && member.escaped.size() >= minSignatureMemberSize
                                    && memberSuggestsLock(member.unescapeShallow());
    if (parentKeys.isEmpty() && !hasSignatureMember && getNameHint(key) == NameHint::None && !isDeclared())
        return;
    if (m_candidates.contains({key, line.database, m_keyspace}) || isExcludedByRules(key, rules)
        || isCompanion({.key = key}))
        return;

    const KeySnapshot set = makeSetSnapshot(line);
    Candidate candidate{.lockName = findParentLock(set, parentKeys)};
    if (candidate.lockName.isNull()) {
        const auto isRecognised = [&] {
            const std::optional<LockState> state =
                recogniseLock({.mainKey = set, .epochMs = floor<Millis>(line.time).count()}, {});
            return state && state->confidence == Confidence::Certain;
        };
        if (!(isSetAddition(line) && (isLockSetName(key) || isDeclared())) && !isRecognised())
            return;
        candidate = {set.key, listRelatedKeys(set, scriptLines)};
    }
    if (!isExcludedByRules(candidate.lockName, rules) && !isCompanionOfTracedLock(candidate, line.database))
        m_candidates.insert({set.key, line.database, m_keyspace}, candidate);
}

QByteArrayList UntracedLockDetector::getLockNames() const
{
    QByteArrayList names;
    // Check again, because a waiter may write to a companion before the trace sees its lock.
    for (const auto& [key, candidate] : getKeyValuePairs(m_candidates)) {
        if (!isCompanionOfTracedLock(candidate, key.database))
            names += candidate.lockName;
    }
    return names;
}

bool UntracedLockDetector::isCompanionOfTracedLock(const Candidate& candidate, int database) const
{
    return std::ranges::any_of(candidate.relatedKeys,
                               [&](const QByteArray& key) { return m_keyFilter.isLock({key, database, m_keyspace}); });
}

} // namespace lockscope::trace
