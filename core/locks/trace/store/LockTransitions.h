#pragma once

#include "core/locks/formats/FormatTracing.h"
#include "core/locks/formats/LockState.h"
#include "core/locks/trace/store/LockRequestTable.h"

/// The rules by which an operation, or a snapshot of the key, changes a LockRequestTable.
namespace lockscope::trace {

// AcquireTransitions.cpp
void applyAttempted(LockRequestTable& table, const LockOperation& operation);
void applyAcquired(LockRequestTable& table, const LockOperation& operation);
void applyRefused(LockRequestTable& table, const LockOperation& operation);
void applyBlocked(LockRequestTable& table, const LockOperation& operation);

// HoldTransitions.cpp
/// Returns the hold of the owner of `operation`, which a script has proven, and adds it if it was not known.
LockRequest& proveHold(LockRequestTable& table, const LockOperation& operation);
/// Handles Renewed, Reentered and CountDecremented.
void applyRenewed(LockRequestTable& table, const LockOperation& operation);
void applyRenewedIfOwner(LockRequestTable& table, const LockOperation& operation);
void applyLeaseSet(LockRequestTable& table, const LockOperation& operation);
void applyOverwritten(LockRequestTable& table, const LockOperation& operation);
/// If the owner of the only hold is a timestamp that has passed, ends that hold as expired.
void expireByTimestamp(LockRequestTable& table);

// ReleaseTransitions.cpp
void applyReleased(LockRequestTable& table, const LockOperation& operation);
void applyReleasedIfOwner(LockRequestTable& table, const LockOperation& operation);
void applyOwnerMismatched(LockRequestTable& table, const LockOperation& operation);
void applyRemoved(LockRequestTable& table, const LockOperation& operation, FormatTracing::UnlockMethod unlockMode);
void applyHolderCountSet(LockRequestTable& table, const LockOperation& operation);
/// If `operation` targets a hold but uses another key or serialisation, reports the mismatch and returns true.
bool reportMismatch(LockRequestTable& table, const LockOperation& operation);

// SnapshotTransitions.cpp
/// The server read `state` between `time` and `time + latency`.
void applySnapshot(LockRequestTable& table, const LockState& state, Micros time, Micros latency);

} // namespace lockscope::trace
