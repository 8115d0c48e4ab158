#pragma once

#include "core/locks/engine/QuorumResult.h"

namespace lockscope {

class Worker;

/// The faults with which the sandbox can create a stuck lock.
enum class SandboxFault {
    NoExpiry,    ///< A crash between SETNX and EXPIRE.
    LongHeld,    ///< A missing unlock while a watchdog renews the lease.
    CountRising, ///< Each call acquires the lock once more than it releases it.
    DeadHolder,  ///< The holder stops renewing a long lease.
    SplitOwners, ///< Two clients are configured with different masters.
    NoMajority,  ///< A client is configured with only two of the five masters.
    Deadlock,    ///< Two clients acquire the key and its getDeadlockPartnerKey() in opposite orders.
};

/// Makes the lock `key` stuck by running real clients, which `parent` owns. Requires five `masters`. Each client is
/// named `serviceName` plus a number. Returns the first worker, which is about to acquire the lock, or null if the
/// fault needs no worker.
Worker* injectFault(SandboxFault fault, const QByteArray& key, const QByteArray& serviceName,
                    const MasterConnections& masters, QObject* parent);

/// Returns the key of the second lock in a Deadlock fault.
QByteArray getDeadlockPartnerKey(const QByteArray& key);

} // namespace lockscope
