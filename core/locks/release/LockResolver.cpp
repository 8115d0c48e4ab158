#include "core/locks/release/LockResolver.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/base/WaitFor.h"
#include "core/deployment/Deployment.h"
#include "core/keys/Glob.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Format.h"
#include "core/locks/formats/PrintedNames.h"
#include "core/locks/formats/Secrets.h"
#include "core/locks/inspect/LockReader.h"
#include "core/locks/inspect/discovery/KeyScanner.h"
#include "core/locks/release/LockName.h"

#include <set>

namespace lockscope {
namespace {

using KeyVisitor = std::function<void(const QByteArray& key)>;

/// Returns the databases in which any master has keys.
std::set<int> listNonEmptyDatabases(const Deployment& deployment)
{
    std::set<int> databases;
    for (const Node* node : deployment.getServers())
        databases.insert_range(node->connection().info().keyCountByDatabase.keys());
    return databases;
}

/// Calls `visitKey` for each key that matches `glob`. The scan of each master stops after about `maxKeyCount` keys.
Result<void> scanKeys(const Deployment& deployment, const QByteArray& glob, qint64 maxKeyCount,
                      const KeyVisitor& visitKey)
{
    for (const Keyspace* keyspace : deployment.keyspaces()) {
        for (const QPointer<Node> master : keyspace->masters()) {
            const Error topologyError{Error::Kind::NotSent, Tr::tr("The topology changed during the scan.")};
            if (!master)
                return fail(topologyError);
            KeyScanner scanCommand(*master, nullptr);
            const auto result = waitForCallback<Result<void>>([&](const Callback<Result<void>>& callback) {
                const auto finishScan = [&scanCommand, callback](const Result<void>& status) {
                    scanCommand.stop();
                    callback(status);
                };
                QObject::connect(master, &QObject::destroyed, &scanCommand,
                                 [finishScan, topologyError] { finishScan(fail(topologyError)); });
                QObject::connect(&scanCommand, &KeyScanner::failed, [finishScan](const Error& error) {
                    finishScan(fail(error.message, Error::Kind::NotSent));
                });
                QObject::connect(&scanCommand, &KeyScanner::pageFound, [&, finishScan](const Replies& keys) {
                    for (const Reply& key : keys)
                        visitKey(key.bytes);
                    if (!scanCommand.isRunning() || scanCommand.visitedCount() >= maxKeyCount)
                        finishScan({});
                });
                scanCommand.start(KeyScanner::Mode::Continuous, {"MATCH", glob});
            });
            if (!result)
                return result;
        }
    }
    return {};
}

/// Returns the keys, other than `printedText` itself, whose printed form is `printedText`.
Result<QByteArrayList> findAlternativeKeys(const Deployment& deployment, const QByteArray& printedText)
{
    QByteArrayList keys = listStoredKeys(printedText).mid(1);
    if (!containsMaskedSecret(printedText))
        return keys;
    for (const QByteArray& name : listStoredKeys(printedText)) {
        if (name != printedText
            && unwrapKey(name) != name) // The scan for the unwrapped name also finds its serialised forms.
            continue;
        const QByteArray glob = escapeGlob(name);
        const auto addKey = [&](const QByteArray& key) {
            if (key != printedText && matchesPrintedKey(glob, key) && !keys.contains(key))
                keys += key;
        };
        const Result<void> scanResult =
            scanKeys(deployment, widenGlobForScan(glob), std::numeric_limits<qint64>::max(), addKey);
        if (!scanResult)
            return fail(scanResult.error());
    }
    return keys;
}

/// Returns one candidate per database.
QList<ResolvedLock> readInEachDatabase(Deployment& deployment, const QByteArray& key, const LockQuery& query)
{
    LockRules rules = deployment.profile().rules;
    if (!query.format.isEmpty())
        rules.locks.prepend({escapeGlob(key), query.format});
    QList<ResolvedLock> candidates;
    for (int keyspace = 0; keyspace < deployment.keyspaces().size(); keyspace += deployment.getLockSetSize()) {
        const LockId id{key, keyspace};
        candidates.append(
            {waitForCallback<Lock>([&](const auto& callback) { readLock(deployment, id, rules, callback); }), rules,
             query.owner.value_or(QByteArray())});
    }
    return candidates;
}

/// Returns the owners of the holders and queued waiters of `lock` that `printedText` may refer to.
QByteArrayList findOwners(const Lock& lock, const QByteArray& printedText)
{
    QList<Holder> participants = lock.getHolders();
    for (const Waiter& waiter : lock.exists() ? lock.getLeadingNode().lock->queue : QList<Waiter>())
        participants += Holder{.owner = waiter.owner};
    return findPrintedOwners(printedText, participants);
}

/// Ordered from the worst match to the best.
enum class MatchRank { Absent, Data, Unknown, OtherOwner, Exact };

MatchRank rankMatch(const ResolvedLock& candidate, const LockQuery& query)
{
    const Lock& lock = candidate.lock;
    if (lock.exists())
        return !query.owner || !findOwners(lock, *query.owner).isEmpty() ? MatchRank::Exact : MatchRank::OtherOwner;
    if (std::ranges::contains(lock.nodeLocks, NodeLockState::State::Unknown, &NodeLockState::state))
        return MatchRank::Unknown;
    const auto hasData = [](const NodeLockState& nodeLock) { return nodeLock.snapshot.mainKey.exists(); };
    return std::ranges::any_of(lock.nodeLocks, hasData) ? MatchRank::Data : MatchRank::Absent;
}

/// Returns whether SCAN proves that `key` does not exist. SCAN also lists the keys that an ACL denies.
bool isAbsentFromScan(const Deployment& deployment, const QByteArray& key)
{
    bool isListed = false;
    const auto visitKey = [&isListed](const QByteArray& /*key*/) { isListed = true; };
    return scanKeys(deployment, escapeGlob(key), std::numeric_limits<qint64>::max(), visitKey) && !isListed;
}

/// Returns whether the keys differ only in letter case, a prefix, or one edit.
bool isSimilarKey(const QByteArray& typedKey, const QByteArray& storedKey)
{
    constexpr qsizetype minSuffixSize = 4;
    const QByteArray typedLower = typedKey.toLower();
    const QByteArray storedLower = unwrapKey(storedKey).toLower();
    const qsizetype shorterSize = std::min(typedLower.size(), storedLower.size());
    const qsizetype prefixSize = std::ranges::mismatch(typedLower, storedLower).in1 - typedLower.begin();
    const qsizetype suffixSize =
        std::mismatch(typedLower.rbegin(), typedLower.rend(), storedLower.rbegin(), storedLower.rend()).first
        - typedLower.rbegin();
    const qsizetype differenceSize =
        std::max(typedLower.size(), storedLower.size()) - std::min(prefixSize + suffixSize, shorterSize);
    const bool isTransposition = differenceSize == 2 && typedLower.size() == storedLower.size()
                                 && typedLower[prefixSize] == storedLower[prefixSize + 1]
                                 && typedLower[prefixSize + 1] == storedLower[prefixSize];
    return differenceSize <= 1 || isTransposition || (suffixSize == shorterSize && suffixSize >= minSuffixSize);
}

QString formatDatabases(const std::set<int>& databases)
{
    QStringList databaseNumbers;
    for (const int database : databases)
        databaseNumbers += QString::number(database);
    return (databaseNumbers.size() == 1 ? Tr::tr("database %1") : Tr::tr("databases %1"))
        .arg(databaseNumbers.join(", "));
}

} // namespace

Result<ResolvedLock> resolveLock(Deployment& deployment, const LockQuery& query)
{
    deployment.waitUntilSettled();
    if (!deployment.profile().hasExplicitDatabases()) {
        for (const int database : listNonEmptyDatabases(deployment))
            deployment.addDatabase(0, database);
        deployment.waitUntilSettled();
    }

    const auto getRank = [&query](const ResolvedLock& candidate) { return rankMatch(candidate, query); };
    QList<ResolvedLock> candidates = readInEachDatabase(deployment, query.key, query);
    if (!query.isLiteral || !std::ranges::contains(candidates, MatchRank::Exact, getRank)) {
        const Result<QByteArrayList> keys = findAlternativeKeys(deployment, query.key);
        if (!keys)
            return fail(keys.error());
        for (const QByteArray& key : *keys)
            candidates += readInEachDatabase(deployment, key, query);
    }

    // An ACL that allows "lock:*" denies the serialised forms of those keys, whether or not they exist.
    if (getRank(candidates.first()) != MatchRank::Unknown
        && getRank(*std::ranges::max_element(candidates, {}, getRank)) == MatchRank::Unknown) {
        candidates.removeIf([&](const ResolvedLock& candidate) {
            const QByteArray& key = candidate.lock.id.key;
            return key != query.key && getRank(candidate) == MatchRank::Unknown && isAbsentFromScan(deployment, key);
        });
    }

    ResolvedLock bestCandidate = *std::ranges::max_element(candidates, {}, getRank);
    QStringList exactMatchNames;
    for (const ResolvedLock& candidate : std::as_const(candidates)) {
        if (getRank(candidate) == MatchRank::Exact)
            exactMatchNames +=
                Tr::tr("%1 (database %2)").arg(toQuotedText(candidate.lock.id.key)).arg(candidate.lock.getDatabase());
    }
    if (exactMatchNames.size() > 1) {
        return fail(Tr::tr("The key is ambiguous: it names %1. Put the database in the URL, or give the stored bytes "
                           "with --quoted-input.")
                        .arg(exactMatchNames.join(", ")),
                    Error::Kind::Rejected);
    }
    const QByteArrayList owners = query.owner ? findOwners(bestCandidate.lock, *query.owner) : QByteArrayList();
    if (owners.size() > 1 || (!owners.isEmpty() && isSharedLabel(*query.owner, owners.first()))) {
        return fail(
            Tr::tr("The owner is ambiguous: it may name %1. Give it in full.").arg(toDisplayText(owners.join(", "))),
            Error::Kind::Rejected);
    }
    if (owners.isEmpty() && bestCandidate.lock.exists() && containsMaskedSecret(bestCandidate.owner)) {
        return fail(
            Tr::tr("The masked owner is not known to match the holder. Give the owner as the locks command prints it."),
            Error::Kind::Rejected);
    }
    bestCandidate.owner = owners.value(0, bestCandidate.owner);

    const bool areDatabasesUnknown = !deployment.profile().hasExplicitDatabases()
                                     && !deployment.keyspaces().first()->isCluster()
                                     && deployment.getServers().first()->connection().info().isInfoDenied;
    if (getRank(bestCandidate) == MatchRank::Absent && areDatabasesUnknown) {
        return fail(
            Tr::tr("The key is not in database 0, and may be in another: INFO is denied, so it is not known which "
                   "have keys. Put the database in the URL."),
            Error::Kind::NotSent);
    }
    return bestCandidate;
}

QString describeMissingKey(Deployment& deployment, const QByteArray& key)
{
    constexpr qint64 maxKeyCount = 100'000;
    constexpr qsizetype maxSuggestionCount = 5;
    std::set<int> readDatabases;
    for (const Keyspace* keyspace : deployment.keyspaces())
        readDatabases.insert(keyspace->endpoint().database);
    QStringList messages{Tr::tr("No such key holds a lock in %1.").arg(formatDatabases(readDatabases))};

    std::set<int> otherDatabases = listNonEmptyDatabases(deployment);
    std::erase_if(otherDatabases, [&](int database) { return readDatabases.contains(database); });
    if (!otherDatabases.empty())
        messages += Tr::tr("Not read, although there are keys: %1.").arg(formatDatabases(otherDatabases));

    // The suggestions are optional, so a scan error is ignored.
    QStringList similarKeys;
    std::ignore = scanKeys(deployment, "*", maxKeyCount, [&](const QByteArray& storedKey) {
        if (similarKeys.size() == maxSuggestionCount || storedKey == key || !isSimilarKey(key, storedKey))
            return;
        SecretMask mask;
        for (const auto& format : getAllFormats())
            mask.addKey(format->traits().id, storedKey);
        similarKeys += formatCliArgument(unwrapKey(mask(storedKey)));
    });
    similarKeys.removeDuplicates();
    if (!similarKeys.isEmpty())
        messages += Tr::tr("Similar keys: %1.").arg(similarKeys.join(", "));
    return messages.join(u' ');
}

} // namespace lockscope
