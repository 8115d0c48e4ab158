#include "core/locks/release/WriteOutcome.h"

#include "core/base/Tr.h"

#include <array>

namespace lockscope {

namespace {

constexpr std::array outcomeIds{"unknown", "refused", "owner-changed", "done", "absent"};
constexpr std::array remedyIds{"release", "drop-hold", "set-expiry", "remove-waiter", "wake"};

} // namespace

WriteOutcome getOverallOutcome(const QList<NodeOutcome>& nodes)
{
    return nodes.isEmpty() ? WriteOutcome::Unknown : std::ranges::min(nodes, {}, &NodeOutcome::outcome).outcome;
}

QString getStableId(WriteOutcome outcome, Remedy::Kind kind)
{
    return outcome == WriteOutcome::Done && kind == Remedy::Kind::Release ? "released" : outcomeIds.at(size_t(outcome));
}

QString getStableId(Remedy::Kind kind)
{
    return remedyIds.at(size_t(kind));
}

QString getOutcomeTitle(WriteOutcome outcome, Remedy::Kind kind)
{
    switch (outcome) {
    case WriteOutcome::Unknown:
        return Tr::tr("Outcome unknown");
    case WriteOutcome::Refused:
        return Tr::tr("Refused");
    case WriteOutcome::OwnerChanged:
        return kind == Remedy::Kind::RemoveWaiter ? Tr::tr("Queue changed") : Tr::tr("Owner changed");
    case WriteOutcome::Done:
        return kind == Remedy::Kind::Release ? Tr::tr("Released") : Tr::tr("Done");
    case WriteOutcome::Absent:
        return Tr::tr("Already gone");
    }
    std::unreachable();
}

QString describeNodeOutcome(const NodeOutcome& node, Remedy::Kind kind)
{
    QString text = getOutcomeTitle(node.outcome, kind) + u'.';
    if (node.isWoken)
        text += u' '
                + (*node.isWoken ? Tr::tr("Any waiters were notified.") : Tr::tr("The waiters could not be notified."));
    return node.detail.isEmpty() ? text : text + u' ' + node.detail;
}

QJsonObject toJson(const NodeOutcome& node, Remedy::Kind kind)
{
    QJsonObject object{{"address", node.address},
                       {"outcome", getStableId(node.outcome, kind)},
                       {"woken", node.isWoken ? QJsonValue(*node.isWoken) : QJsonValue()}};
    if (!node.detail.isEmpty())
        object["message"] = node.detail;
    return object;
}

NodeOutcome nodeOutcomeFromJson(const QJsonObject& object, Remedy::Kind kind)
{
    NodeOutcome node{.address = object["address"].toString(), .detail = object["message"].toString()};
    for (size_t i = 0; i < outcomeIds.size(); ++i) {
        if (object["outcome"] == getStableId(WriteOutcome(i), kind))
            node.outcome = WriteOutcome(i);
    }
    if (object["woken"].isBool())
        node.isWoken = object["woken"].toBool();
    return node;
}

std::optional<Remedy::Kind> remedyKindFromId(const QString& id)
{
    const auto* it = std::ranges::find_if(remedyIds, [&](const char* knownId) { return id == knownId; });
    return it == remedyIds.end() ? std::nullopt : std::optional(Remedy::Kind(it - remedyIds.begin()));
}

} // namespace lockscope
