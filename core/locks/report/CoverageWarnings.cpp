#include "core/locks/report/CoverageWarnings.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/formats/Secrets.h"
#include "core/locks/inspect/LockSource.h"
#include "core/locks/release/LockName.h"

namespace lockscope {
namespace {

QString describeScanLimit(ScanLimitReason limitReason)
{
    switch (limitReason) {
    case ScanLimitReason::TooManyKeys:
        return Tr::tr("it has more than 200,000 keys");
    case ScanLimitReason::TooManyMatches:
        return Tr::tr("more than 200,000 keys would have to be examined");
    case ScanLimitReason::Eviction:
        return Tr::tr(
            "too many keys could be locks by their type and size, and reading them would change which keys it evicts");
    case ScanLimitReason::UnknownEviction:
        return Tr::tr("its eviction policy is unknown, and reading every key could affect eviction");
    case ScanLimitReason::None:
        break;
    }
    return {};
}

/// Explains why the coverage of `node` is lower than requested. Returns an empty string if the coverage is as
/// requested.
QString describeCoverageGap(const NodeStatus& node, const QString& nodeLabel)
{
    if (node.isDown())
        return node.error;
    if (node.isCancelled)
        return Tr::tr("%1: the search was cancelled, so locks may be missing.").arg(nodeLabel);
    if (node.coverage != Coverage::Names || node.limitReason == ScanLimitReason::None || node.isSearching)
        return {};
    const QString messageTemplate =
        node.hashesListedAt
            ? Tr::tr(
                  "On %1, the hashes and the keys that are named like locks were examined, and no others, because %2.")
            : Tr::tr("On %1, not every key was examined, because %2. Locks under other names may be missing.");
    return messageTemplate.arg(nodeLabel, describeScanLimit(node.limitReason));
}

QString describeOversizedKeys(const QByteArrayList& keys)
{
    constexpr qsizetype maxListedKeys = 5;
    QStringList names;
    for (const QByteArray& key : keys.mid(0, maxListedKeys))
        names += toDisplayText(SecretMask({}, key)(key), 200);
    if (keys.size() > maxListedKeys)
        names += QStringLiteral("…");
    return Tr::tr("Some keys are too large to examine, and may be locks by their name or your pattern: %1.")
        .arg(names.join(", "));
}

} // namespace

QStringList listNodeLimitations(const NodeStatus& node)
{
    QStringList messages;
    if (node.countMismatch) {
        messages += Tr::tr("SCAN ended after about %1 keys, but the server counts %2. A proxy may have ended it early, "
                           "or cover one shard only. Connect to the servers themselves.")
                        .arg(node.countMismatch->listedCount)
                        .arg(node.countMismatch->expectedCount);
    }
    if (node.haveSlotsMoved)
        messages += Tr::tr("Slots moved during the search, and a key that moved may have been missed.");
    if (!node.deniedKeyError.isEmpty()) {
        messages += Tr::tr("Some keys cannot be read, and may be locks. That needs +@read and their key pattern (%1).")
                        .arg(node.deniedKeyError);
    }
    if (!node.oversizedKeys.isEmpty())
        messages += describeOversizedKeys(node.oversizedKeys.keys());
    if (node.reliesOnWaiterPoll() && !node.waiterPoll->isAllowed)
        messages += Tr::tr("Locks are not found by their waiters. That needs the permission +pubsub|channels.");
    if (node.isAwaitedKeyDenied()) {
        messages += Tr::tr("A client waits for %1, in this database or another, and this user may not read that key.")
                        .arg(toDisplayText(node.waiterPoll->deniedKey, 200));
    }
    if (node.hasUnreadHashes)
        messages +=
            Tr::tr("Some hashes could not be examined: they are denied to this user, or SCAN does not support TYPE.");
    if (node.deniedFeatures.testFlag(NodeState::FieldSampling))
        messages +=
            Tr::tr("Hashes with more than %1 fields were skipped. They need the permission +hrandfield.").arg(100);
    if (node.deniedFeatures.testFlag(NodeState::SubscriberCounts))
        messages += Tr::tr("Waiters cannot be counted. That needs the permission +pubsub.");
    if (node.deniedFeatures.testFlag(NodeState::FieldExpiry))
        messages += Tr::tr("The TTL of a hash field cannot be read. That needs the permission +hpttl.");
    if (node.deniedFeatures.testFlag(NodeState::FieldReads))
        messages += Tr::tr("Locks that are fields among other data, as Huey's and Magento's are, were skipped. They "
                           "need the permissions +hmget and +hscan.");
    if (node.deniedFeatures.testFlag(NodeState::KeyTracking)) {
        messages += Tr::tr(
            "Changes are polled. Pushing needs +client|id, +client|tracking, +subscribe and &__redis__:invalidate.");
    }
    if (node.deniedFeatures.testFlag(NodeState::Info) && !node.isReplica) {
        messages += Tr::tr("The version, the eviction policy and which databases have keys are unknown. That needs "
                           "the permission +info.");
    }
    return messages;
}

QStringList listCoverageWarnings(const LockSource& source)
{
    QStringList messages;
    if (source.inspectionState().nodes().isOverflowing())
        messages += formatOverflowMessage();
    for (const NodeStatus& node : source.getNodeStatuses()) {
        const QString nodeLabel = formatNodeName(node.address, node.database);
        if (const QString coverageGap = describeCoverageGap(node, nodeLabel); !coverageGap.isEmpty())
            messages += coverageGap;
        for (const QString& limitation : listNodeLimitations(node))
            messages += nodeLabel + ": " + limitation;
    }
    if (source.getStore().counts().unverifiedCount > 0
        && std::ranges::none_of(source.getNodeStatuses(), &NodeStatus::isDown))
        messages += Tr::tr("Some locks cannot be read in full. This user must be allowed their companion keys too.");
    if (source.getVerdict().gaps & SearchVerdict::DatabasesUnknown)
        messages += Tr::tr("Only database 0 was searched. If all locks are in it, end the URL with /0.");
    messages.removeDuplicates();
    return messages;
}

} // namespace lockscope
