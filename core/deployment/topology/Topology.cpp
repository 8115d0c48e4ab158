#include "core/deployment/topology/Topology.h"

#include "core/redis/Slot.h"

namespace lockscope {
namespace {

void addSlots(Topology::Member& member, qint64 firstSlot, qint64 lastSlot)
{
    if (firstSlot >= 0 && firstSlot <= lastSlot && lastSlot < slotCount && member.slotRanges.size() < slotCount)
        member.slotRanges.emplaceBack(int(firstSlot), int(lastSlot));
}

/// Parses the line `id ip:port@bus[,hostname] flags master ping pong epoch link slots…`.
std::optional<Topology::Member> parseNodeLine(const QByteArrayList& tokens, bool shouldUseHostNames)
{
    const auto address = parseAnnouncedAddress(tokens.value(1).split('@').first());
    const QByteArrayList flags = tokens.value(2).split(',');
    if (tokens.size() < 8 || !address || flags.contains("handshake"))
        return std::nullopt;

    Topology::Member member{.address = *address, .isSeed = flags.contains("myself"), .nodeId = tokens.first()};
    const QByteArray hostName = tokens.at(1).split(',').value(1);
    if (const auto hostNameAddress = parseAnnouncedAddress(hostName, address->port);
        hostNameAddress && !hostName.isEmpty())
        member.alias = shouldUseHostNames ? std::exchange(member.address, *hostNameAddress) : *hostNameAddress;
    for (const QByteArray& range : tokens.mid(8)) {
        if (!range.startsWith(
                '[')) // A bracketed entry is a migrating or importing slot, which ASK redirections handle.
            addSlots(member, range.split('-').first().toInt(), range.split('-').last().toInt());
    }
    // Skips a failed master that has been replaced. A live master without slots is kept, because it may be importing
    // its first slot.
    if (flags.contains("master") && member.slotRanges.isEmpty() && (flags.contains("fail") || flags.contains("fail?")))
        return std::nullopt;
    return member;
}

} // namespace

Topology parseClusterNodes(const QByteArray& text, bool shouldUseHostNames)
{
    struct NodeLine {
        QByteArray masterId;
        Topology::Member member;
    };
    QList<NodeLine> lines;
    for (const QByteArray& line : text.left(4 * 1024 * 1024).split('\n')) {
        const QByteArrayList tokens = line.trimmed().split(' ');
        if (const auto member = parseNodeLine(tokens, shouldUseHostNames))
            lines.append({tokens.at(3), *member});
    }
    // Each node lists the members in a different order.
    std::ranges::sort(
        lines, {}, [](const NodeLine& line) { return std::tie(line.member.address.host, line.member.address.port); });

    Topology topology{.isCluster = true};
    QHash<QByteArray, qsizetype> masterIndexById;
    for (const NodeLine& line : std::as_const(lines)) {
        if (line.masterId == "-") {
            masterIndexById.insert(line.member.nodeId, topology.members.size());
            topology.members.append(line.member);
        }
    }
    for (NodeLine& line : lines) {
        line.member.masterIndex = masterIndexById.value(line.masterId, -1);
        if (line.member.masterIndex >= 0)
            topology.members.append(line.member);
    }
    return topology;
}

Topology parseClusterSlots(const Reply& reply)
{
    Topology topology{.isCluster = true};
    QHash<QString, qsizetype> indexByAddress;
    const auto findOrAddMember = [&](const Reply& node, qsizetype masterIndex) -> qsizetype {
        const auto address = parseAnnouncedAddress(node[0].bytes, node[1].integer);
        if (!address)
            return -1;
        if (!indexByAddress.contains(address->toString())) {
            indexByAddress.insert(address->toString(), topology.members.size());
            topology.members.append({.address = *address, .masterIndex = masterIndex, .nodeId = node[2].bytes});
        }
        return indexByAddress.value(address->toString());
    };
    for (const Reply& range : reply.elements) {
        const qsizetype masterIndex = findOrAddMember(range[2], -1);
        if (masterIndex < 0 || topology.members.at(masterIndex).masterIndex >= 0)
            continue;
        addSlots(topology.members[masterIndex], range[0].integer, range[1].integer);
        for (qsizetype i = 3; i < range.elements.size(); ++i)
            findOrAddMember(range[i], masterIndex);
    }
    return topology;
}

} // namespace lockscope
