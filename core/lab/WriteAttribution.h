#pragma once

#include "core/lab/ModelState.h"
#include "core/lab/ScheduleStep.h"

/// Attributes each write to a client, which the server does not record. The attribution determines whose lease expires
/// and whose lock a command removes.
namespace lockscope::lab {

struct AttributedWrite {
    ModelKeyspace keys;
    QByteArrayList modifiedKeys;
    QList<ScheduleStep::InvariantViolation> violations;
};

/// Applies `commandResult`, the result of the `commands` that `client` sent, to the keys of `state`, and detects
/// changes to another holder's lock.
AttributedWrite attributeWrite(const CommandResult& commandResult, const QList<Command>& commands,
                               const ModelState& state, int client);

/// Returns the clients that have modified `key` and have neither finished nor crashed.
QList<const ClientState*> findActiveWriters(const ModelKey& key, const ModelState& state);

} // namespace lockscope::lab
