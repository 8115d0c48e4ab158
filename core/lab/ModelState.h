#pragma once

#include "core/lab/CommandCache.h"
#include "core/lab/LockInterpreter.h"

#include <array>

namespace lockscope::lab {

struct ClientState {
    enum class Status : quint8 { Idle, Active, Finished, Crashed };
    enum class Function : quint8 { None, Acquire, Release, Renew };

    Status status = Status::Idle;
    Function runningFunction = Function::None;
    quint8 holdCount = 0;
    /// True from a successful acquire until the last release begins, or until renew reports that the lock is lost.
    bool isInCriticalSection = false;
    bool hasWritten = false;
    bool hasRenewed = false;
    bool hasReentered = false;
    bool hasReleased = false; ///< Set by the last release, and cleared when any client starts.
    /// Whether this client has been the only active one since another client released the lock.
    bool followsRelease = false;
    bool hasUnreplicatedWrite = false; ///< Whether the client has written since the replica last synchronised. After a
                                       ///< failover, this means that the write was lost.
    bool isWatchInvalidated = false;
    const ProgramState* programState = nullptr;
    std::optional<double> fencingToken;

    bool operator==(const ClientState&) const = default;
};

/// All data that determines the possible next actions. Schedules that reach equal states have the same continuations.
struct ModelState {
    std::array<ClientState, maxClients + 1>
        clients; ///< The client after the scenario's last one is used only to prove that a lock is stuck.
    const ModelKeyspace* keys = nullptr;
    const ModelKeyspace* replicaKeys = nullptr; ///< Null if no further failover is possible.
    std::optional<double> maxFencingToken;      ///< The highest fencing token that the guarded resource has accepted.
    bool hasLiveLeaseExpired = false;           ///< Whether the lease of an active client has expired.
    bool hasFailedOver = false;

    bool operator==(const ModelState&) const = default;
};

inline size_t qHash(const ModelState& state, size_t seed = 0)
{
    for (const ClientState& client : state.clients)
        seed =
            qHashMulti(seed, client.programState, int(client.status), client.hasWritten, client.hasUnreplicatedWrite);
    return qHashMulti(seed, state.keys, state.replicaKeys, state.hasLiveLeaseExpired,
                      state.maxFencingToken.value_or(0));
}

} // namespace lockscope::lab
