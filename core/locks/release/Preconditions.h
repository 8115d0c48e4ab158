#pragma once

#include "core/locks/release/RemedyPlan.h"
#include "core/locks/release/WriteOutcome.h"

/// Preconditions for sending a write. The script compares the owner, but cannot verify the format of the key.
namespace lockscope {

/// Fails if a companion that affects `remedy` could not be read. The error names the keys and the required ACL
/// permission.
Result<void> checkCompanionsReadable(const Lock& lock, const Remedy& remedy);

/// Checks each write of `plan` against `lock`, which was just read. An element is the outcome of a write that must not
/// be sent, or nullopt if the write may be sent.
QList<std::optional<NodeOutcome>> checkWritePreconditions(const RemedyPlan& plan, const Lock& lock);

/// Returns nullopt if the queried server is authoritative for `key`, so that a missing key is really absent. Otherwise
/// returns a message that explains why the key may still exist.
std::optional<QString> findAbsenceWarning(const Keyspace& keyspace, const QByteArray& key);

/// Returns the outcome for each node of `lock` when no write is sent because of `reason`.
QList<NodeOutcome> buildUnsentOutcomes(const Deployment& deployment, const Lock& lock, const Remedy& remedy,
                                       const QString& reason);

} // namespace lockscope
