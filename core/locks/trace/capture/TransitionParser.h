#pragma once

#include "core/locks/trace/capture/LockKeyFilter.h"
#include "core/locks/trace/capture/ScriptClassifier.h"

#include <span>

/// Parses the commands on locks whose format classifies its own transitions.
namespace lockscope::trace {

struct TransitionParseResult {
    QByteArrayList handledKeys; ///< The keys that a format has handled, even if the lock did not change.
    QList<LockOperation> operations;
};

TransitionParseResult parseScriptTransitions(LockKeyFilter& keyFilter, int keyspace, const ScriptLines& script);
/// Parses a command that is not a script, on the key `name`.
TransitionParseResult parseCommandTransition(LockKeyFilter& keyFilter, int keyspace, const MonitorLine& line,
                                             const QByteArray& name);

} // namespace lockscope::trace
