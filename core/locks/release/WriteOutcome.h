#pragma once

#include "core/locks/formats/Remedy.h"

#include <QJsonObject>

#include <optional>

namespace lockscope {

/// Ordered from the most severe. The overall outcome is the most severe outcome of any node.
enum class WriteOutcome { Unknown, Refused, OwnerChanged, Done, Absent };

struct NodeOutcome {
    QString address;
    WriteOutcome outcome = WriteOutcome::Unknown;
    std::optional<bool> isWoken; ///< Whether the waiters were notified. Nullopt if there was no notification to send.
    QString detail;              ///< A sentence with the reason or the current holder.
};

WriteOutcome getOverallOutcome(const QList<NodeOutcome>& nodes);

/// Returns "released" (or "done" for a remedy other than a release), "owner-changed", etc.
QString getStableId(WriteOutcome outcome, Remedy::Kind kind);
/// Returns "release", "drop-hold", etc.
QString getStableId(Remedy::Kind kind);
/// Returns "Released", "Owner changed", etc.
QString getOutcomeTitle(WriteOutcome outcome, Remedy::Kind kind);
/// Returns the outcome's title, whether the waiters were notified, and `node.detail`.
QString describeNodeOutcome(const NodeOutcome& node, Remedy::Kind kind);

QJsonObject toJson(const NodeOutcome& node, Remedy::Kind kind);
NodeOutcome nodeOutcomeFromJson(const QJsonObject& object, Remedy::Kind kind);
std::optional<Remedy::Kind> remedyKindFromId(const QString& id);

} // namespace lockscope
