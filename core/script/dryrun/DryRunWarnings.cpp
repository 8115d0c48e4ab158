#include "core/script/dryrun/DryRunWarnings.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/redis/Slot.h"
#include "core/script/run/ScriptRun.h"
#include "core/script/semantic/CommandTable.h"

namespace lockscope {
namespace {

QString getCommandWarning(const Command& command)
{
    const QByteArray name = command.value(0).toUpper();
    const auto isNameInList = [&](const char* names) { return QByteArray(names).split(' ').contains(name); };
    const auto hasOption = [&](const char* option) {
        return std::ranges::any_of(command.mid(2),
                                   [&](const QByteArray& argument) { return argument.toUpper() == option; });
    };
    const QString nameText = toDisplayText(name, 40);

    if (isNameInList("KEYS SCAN RANDOMKEY DBSIZE FLUSHDB FLUSHALL CLUSTERSCAN")
        || (isNameInList("SORT SORT_RO") && (hasOption("BY") || hasOption("GET"))))
        return Tr::tr(
                   "%1 accessed only the copied keys. On your server it accesses every key, so the result can differ.")
            .arg(nameText);
    if (isNameInList("SELECT SWAPDB MOVE") || (name == "COPY" && hasOption("DB")))
        return Tr::tr("%1 uses another database. Those are not copied, and changes to them are not shown.")
            .arg(nameText);
    if (isNameInList("PUBLISH SPUBLISH PUBSUB"))
        return Tr::tr("%1 found no subscribers, because the copy has none.").arg(nameText);
    if (isNameInList("TIME INFO CLUSTER MEMORY OBJECT LASTSAVE SLOWLOG WAIT WAITAOF"))
        return Tr::tr("%1 describes the private server on this computer, not your server.").arg(nameText);
    if (isNameInList("SPOP SRANDMEMBER HRANDFIELD ZRANDMEMBER"))
        return Tr::tr("%1 returns random results, so a real run can differ.").arg(nameText);
    return {};
}

QString getVersionWarning(const ServerInfo& sourceInfo, const ServerInfo& privateInfo)
{
    if (sourceInfo.version.isNull())
        return Tr::tr("This ran on %1. Your server does not report its version.").arg(formatServerVersion(privateInfo));
    if (sourceInfo.product == privateInfo.product
        && QVersionNumber::commonPrefix(sourceInfo.version, privateInfo.version).segmentCount() >= 2)
        return {};
    return Tr::tr("This ran on %1, and your server is %2. Commands and messages can differ.")
        .arg(formatServerVersion(privateInfo), formatServerVersion(sourceInfo));
}

} // namespace

QStringList collectOrderWarnings(const QList<TracedCall>& calls, const QList<KeyCopy>& copies)
{
    constexpr QByteArrayView compactHashTypeBytes =
        "\x0d\x10\x19"; // The first byte of a DUMP of a compactly encoded hash, which preserves field order.
    constexpr qsizetype maxCompactFields = 128;
    QStringList warnings;
    for (const TracedCall& call : calls) {
        const QByteArray name = call.arguments.value(0).toUpper();
        const bool isHashCommand = QByteArrayList{"HGETALL", "HKEYS", "HVALS", "HSCAN"}.contains(name);
        if (!call.reply
            || (!isHashCommand && !QByteArrayList{"SMEMBERS", "SSCAN", "SUNION", "SINTER", "SDIFF"}.contains(name)))
            continue;
        const Replies& items = name.endsWith("SCAN") ? (*call.reply)[1].elements : call.reply->elements;
        const qsizetype elementCount = name == "HGETALL" || name == "HSCAN" ? items.size() / 2 : items.size();
        const auto copy = std::ranges::find(copies, call.arguments.value(1), &KeyCopy::key);
        const bool isCompact = copy == copies.end() || !copy->state
                               || (!copy->dump.isEmpty() && compactHashTypeBytes.contains(copy->dump.front()));
        const bool preservesOrder = isHashCommand && isCompact && elementCount <= maxCompactFields;
        if (elementCount > 1 && !preservesOrder) {
            warnings.append(
                Tr::tr("%1 replies in no fixed order. If the script depends on that order, a real run can differ.")
                    .arg(QString::fromLatin1(name)));
        }
    }
    warnings.removeDuplicates();
    return warnings;
}

QStringList collectDryRunWarnings(const ScriptCall& call, const QList<Command>& executedCommands,
                                  const QByteArrayList& undeclaredKeys, const ServerInfo& sourceInfo,
                                  const ServerInfo& privateInfo)
{
    QStringList warnings{getVersionWarning(sourceInfo, privateInfo)};
    if (!undeclaredKeys.isEmpty()) {
        warnings.append(Tr::tr("The script uses keys that are not in KEYS, so they were looked up too: %1")
                            .arg(toDisplayText(undeclaredKeys.join(", "), 200)));
    }

    const QByteArrayList keys = call.keys + undeclaredKeys;
    const auto isInOtherSlot = [&](const QByteArray& key) {
        return computeKeySlot(key) != computeKeySlot(keys.first());
    };
    if (sourceInfo.isCluster && std::ranges::any_of(call.keys, isInOtherSlot))
        warnings.append(
            Tr::tr("Your Cluster would refuse this with CROSSSLOT, because the keys are in different slots."));
    else if (sourceInfo.isCluster && !keys.isEmpty()
             && (call.keys.isEmpty() || std::ranges::any_of(keys, isInOtherSlot)))
        warnings.append(Tr::tr("On your Cluster the script fails if a key that is not in KEYS is on another node."));

    for (const Command& command : executedCommands) {
        warnings.append(getCommandWarning(command));
        if (sourceInfo.isReplica && isWriteCommand(command.value(0).toUpper()))
            warnings.append(
                Tr::tr("Your server is a replica, which normally refuses the writes that this script makes."));
    }
    warnings.removeAll(QString());
    warnings.removeDuplicates();
    return warnings;
}

} // namespace lockscope
