#include "core/locks/report/SearchSummary.h"

#include "core/base/Tr.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/release/LockName.h"
#include "core/locks/report/UndecidedLocks.h"

#include <set>

namespace lockscope {
namespace {

/// Ordered by increasing coverage.
enum class ScanDepth { None, Names, NamesAndHashes, Match, All };

ScanDepth getScanDepth(const NodeStatus& node)
{
    switch (node.isDown() ? Coverage::None : node.coverage) {
    case Coverage::None:
        return ScanDepth::None;
    case Coverage::Names:
        return node.hashesListedAt ? ScanDepth::NamesAndHashes : ScanDepth::Names;
    case Coverage::Match:
        return ScanDepth::Match;
    case Coverage::All:
        break;
    }
    return ScanDepth::All;
}

QString formatScanDepth(ScanDepth depth)
{
    return depth == ScanDepth::All              ? Tr::tr("every key examined")
           : depth == ScanDepth::Match          ? Tr::tr("matching keys examined")
           : depth == ScanDepth::NamesAndHashes ? Tr::tr("names and hashes examined")
                                                : Tr::tr("not every key examined");
}

QString formatScanProgress(const PassProgress& progress)
{
    const QString messageTemplate = progress.passKind == ScanPassKind::Names    ? Tr::tr("searching by name… %1%")
                                    : progress.passKind == ScanPassKind::Hashes ? Tr::tr("examining hashes… %1%")
                                    : progress.passKind == ScanPassKind::Matches
                                        ? Tr::tr("examining matching keys… %1%")
                                        : Tr::tr("examining every key… %1%");
    return messageTemplate.arg(int(progress.fraction * 100));
}

QList<NodeStatus> filterMasters(QList<NodeStatus> nodes)
{
    nodes.removeIf([](const NodeStatus& node) { return node.isReplica; });
    return nodes;
}

bool isStillSearching(const NodeStatus& node)
{
    return node.isSearching && !node.isDown();
}

/// Returns the earliest value of `field` among the reachable `nodes`.
std::optional<Timestamp> findEarliestTimestamp(const QList<NodeStatus>& nodes,
                                               std::optional<Timestamp> NodeStatus::* field)
{
    std::optional<Timestamp> earliestTimestamp;
    for (const NodeStatus& node : nodes) {
        if (node.*field && !node.isDown()
            && (!earliestTimestamp || (node.*field)->monotonic < earliestTimestamp->monotonic))
            earliestTimestamp = node.*field;
    }
    return earliestTimestamp;
}

QString formatAsOf(const Timestamp& timestamp, Instant currentTime)
{
    const QString time = timestamp.toDateTime().toLocalTime().toString("HH:mm:ss");
    const auto age = std::chrono::floor<std::chrono::seconds>(currentTime - timestamp.monotonic);
    return age < 2s ? Tr::tr("as of %1").arg(time)
                    : Tr::tr("as of %1 (%2 ago)").arg(time, formatDuration(age).remove(".0"));
}

QString formatSearchScope(const QList<NodeStatus>& masters, Instant currentTime)
{
    std::set<int> databases;
    for (const NodeStatus& node : masters)
        databases.insert(node.database);
    QStringList parts{formatCoverage(masters)};
    if (!databases.empty())
        parts += formatDatabaseList({databases.begin(), databases.end()});

    const std::optional<Timestamp> nameScanTime = findEarliestTimestamp(masters, &NodeStatus::listedAt);
    const std::optional<Timestamp> hashScanTime = findEarliestTimestamp(masters, &NodeStatus::hashesListedAt);
    if (nameScanTime && std::ranges::none_of(masters, isStillSearching))
        parts += formatAsOf(hashScanTime && hashScanTime->monotonic < nameScanTime->monotonic ? *hashScanTime
                                                                                              : *nameScanTime,
                            currentTime);
    return parts.join(", ");
}

QString describeNodesDown(const QList<NodeStatus>& masters)
{
    QHash<QString, QString>
        downNodeNames; // Maps an address to the node's name, which includes the database if only one database is down.
    for (const NodeStatus& node : masters) {
        if (node.isDown())
            downNodeNames.insert(node.address, downNodeNames.contains(node.address)
                                                   ? node.address
                                                   : formatNodeName(node.address, node.database));
    }
    return downNodeNames.size() == 1 ? Tr::tr("all on %1, which cannot be read").arg(*downNodeNames.cbegin())
                                     : Tr::tr("all on %1 nodes that cannot be read").arg(downNodeNames.size());
}

/// Lists the gaps of the SearchVerdict, followed by the keys that the user has excluded.
QStringList listCoverageGaps(const LockSource& source, const QList<NodeStatus>& masters)
{
    const auto gaps = source.getVerdict().gaps;
    const QList<int> otherDatabases = listUnsearchedDatabases(masters);
    const auto hasUnknownDatabases = [](const NodeStatus& node) {
        return node.health == NodeState::Health::Ok && !node.otherDatabases;
    };
    QStringList descriptions;
    if (gaps & SearchVerdict::NodeDown)
        descriptions += describeNodesDown(masters);
    if (gaps & SearchVerdict::SearchCancelled)
        descriptions += Tr::tr("keys not scanned before the search stopped");
    if (gaps & SearchVerdict::ScanEndedEarly)
        descriptions += Tr::tr("keys that SCAN omitted");
    if (gaps & SearchVerdict::KeysNotExamined)
        descriptions += Tr::tr("locks under other names");
    if (gaps & SearchVerdict::SlotsMoved)
        descriptions += Tr::tr("keys that moved between nodes");
    if (gaps & SearchVerdict::KeysDenied)
        descriptions += Tr::tr("keys that this user may not read");
    if (gaps & SearchVerdict::LockLimitReached)
        descriptions += Tr::tr("locks past the limit of 100,000");
    if (gaps & SearchVerdict::ServersNotSearched)
        descriptions += Tr::tr("keys on the servers that are not searched");
    if (std::ranges::any_of(masters, [](const NodeStatus& node) { return !node.oversizedKeys.isEmpty(); }))
        descriptions += Tr::tr("keys that are too large to examine");
    if (source.getStore().counts().unverifiedCount > 0 && !(gaps & SearchVerdict::NodeDown))
        descriptions += Tr::tr("the holders of locks that cannot be read in full");
    if (source.getSearch().isFiltered())
        descriptions += Tr::tr("keys that do not match");
    if (!otherDatabases.isEmpty())
        descriptions += Tr::tr("the keys in %1").arg(formatDatabaseList(otherDatabases));
    if (std::ranges::any_of(masters, hasUnknownDatabases))
        descriptions += Tr::tr("any keys in other databases");
    return descriptions;
}

QString formatHeadline(const LockSource& source, const QList<NodeStatus>& masters)
{
    const LockCounts& counts = source.getStore().counts();
    if (counts.certainCount == 0 && !source.isInitialScanDone())
        return Tr::tr("Looking for locks");
    if (counts.certainCount == 0 && std::ranges::all_of(masters, &NodeStatus::isDown))
        return Tr::tr("No node can be read, so the locks are unknown");
    if (counts.certainCount == 0 && !source.isComplete())
        return Tr::tr("None found, but the search was partial");

    QStringList parts{formatPlural(counts.certainCount, Tr::tr("%1 lock"), Tr::tr("%1 locks"))};
    if (counts.needsAttentionCount > 0)
        parts += formatPlural(counts.needsAttentionCount, Tr::tr("%1 needs attention"), Tr::tr("%1 need attention"));
    if (const qsizetype undecidedCount = countUndecidedLocks(source); undecidedCount > 0)
        parts += Tr::tr("%1 without a TTL may be stuck").arg(undecidedCount);
    return parts.join(", ");
}

} // namespace

QString SearchSummary::formatDetails() const
{
    return scopeText + u'.'
           + (coverageGaps.isEmpty() ? QString() : u' ' + Tr::tr("Could be missed: %1.").arg(coverageGaps.join("; ")));
}

QString SearchSummary::formatLine() const
{
    return headline + "; " + formatDetails();
}

SearchSummary buildSearchSummary(const LockSource& source)
{
    const QList<NodeStatus> masters = filterMasters(source.getNodeStatuses());
    if (std::ranges::count(masters, NodeState::Health::Unrecorded, &NodeState::health) > 0)
        return {Tr::tr("The locks at this time are unknown"),
                Tr::tr("nothing was recorded, and any listed locks are from an earlier time")};
    SearchSummary summary{formatHeadline(source, masters),
                          formatSearchScope(masters, source.getCurrentTime().monotonic),
                          listCoverageGaps(source, masters)};

    // This gap does not make the search incomplete, because every list is a snapshot. Each pass reads the new keys, but
    // only some of the keys that were previously classified as data.
    const std::optional<Timestamp> listedTime = findEarliestTimestamp(masters, &NodeStatus::listedAt);
    const std::optional<Timestamp> examinedTime = findEarliestTimestamp(masters, &NodeStatus::allExaminedAt);
    if (listedTime && examinedTime && listedTime->monotonic - examinedTime->monotonic > 10s) {
        summary.coverageGaps += Tr::tr("data that turned into a lock since %1")
                                    .arg(examinedTime->toDateTime().toLocalTime().toString("HH:mm:ss"));
    }
    return summary;
}

QString formatCoverage(const QList<NodeStatus>& nodes)
{
    if (const std::optional<PassProgress> progress = findSlowestProgress(nodes))
        return formatScanProgress(*progress);
    if (nodes.isEmpty() || std::ranges::any_of(filterMasters(nodes), isStillSearching))
        return Tr::tr("searching…");

    QHash<QString, ScanDepth> depthByAddress; // The depth of a node is the minimum over its databases.
    for (const NodeStatus& node : filterMasters(nodes))
        depthByAddress[node.address] = std::min(getScanDepth(node), depthByAddress.value(node.address, ScanDepth::All));
    QStringList parts;
    for (const ScanDepth depth : {ScanDepth::All, ScanDepth::Match, ScanDepth::NamesAndHashes, ScanDepth::Names}) {
        const qsizetype nodeCount = std::ranges::count(depthByAddress, depth);
        if (nodeCount > 0) {
            parts += depthByAddress.size() == 1 ? formatScanDepth(depth)
                                                : Tr::tr("%1 on %2 of %3 nodes")
                                                      .arg(formatScanDepth(depth))
                                                      .arg(nodeCount)
                                                      .arg(depthByAddress.size());
        }
    }
    return parts.isEmpty() ? Tr::tr("no node fully searched") : parts.join(", ");
}

std::optional<PassProgress> findSlowestProgress(const QList<NodeStatus>& nodes)
{
    std::optional<PassProgress> slowestProgress;
    const auto getProgressKey = [](const PassProgress& progress) {
        return std::pair(progress.passKind, progress.fraction);
    };
    for (const NodeStatus& node : nodes) {
        if (node.progress && !node.isDown()
            && (!slowestProgress || getProgressKey(*node.progress) < getProgressKey(*slowestProgress)))
            slowestProgress = node.progress;
    }
    return slowestProgress;
}

QList<int> listUnsearchedDatabases(const QList<NodeStatus>& nodes)
{
    std::set<int> databases;
    for (const NodeStatus& node : filterMasters(nodes))
        std::ranges::copy(node.otherDatabases.value_or(QList<int>()), std::inserter(databases, databases.end()));
    return {databases.begin(), databases.end()};
}

QString formatDatabaseList(const QList<int>& databases)
{
    constexpr qsizetype maxListedDatabases = 8;
    QStringList databaseNumbers;
    for (const int database : databases.mid(0, maxListedDatabases))
        databaseNumbers += QString::number(database);
    const QString joinedNumbers = databaseNumbers.join(", ");
    if (databases.size() > maxListedDatabases)
        return Tr::tr("databases %1 and %2 more").arg(joinedNumbers).arg(databases.size() - maxListedDatabases);
    return (databases.size() == 1 ? Tr::tr("database %1") : Tr::tr("databases %1")).arg(joinedNumbers);
}

QString formatTrafficStatus(const Inspector& inspector)
{
    QList<NodeStatus> reachableMasters = filterMasters(inspector.getNodeStatuses());
    reachableMasters.removeIf([](const NodeStatus& node) { return node.isDown(); });
    if (reachableMasters.isEmpty())
        return {};
    const qsizetype pushedCount = std::ranges::count_if(reachableMasters, &NodeStatus::hasKeyTracking);
    const QString updateModeText =
        pushedCount == reachableMasters.size() ? Tr::tr("changes to known locks are pushed")
        : pushedCount == 0
            ? Tr::tr("changes are polled")
            : Tr::tr("changes are pushed on %1 of %2 nodes").arg(pushedCount).arg(reachableMasters.size());
    return updateModeText + " · " + Tr::tr("%1 commands/s").arg(inspector.getCommandsPerSecond());
}

} // namespace lockscope
