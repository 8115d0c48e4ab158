#pragma once

#include "core/locks/trace/LockOperation.h"
#include "core/locks/trace/capture/CommandKind.h"
#include "core/locks/trace/capture/LockKeyFilter.h"

namespace lockscope::trace {

/// The MONITOR lines of one script execution: the client's command, and the script's calls.
struct ScriptLines {
    MonitorLine call;
    std::vector<MonitorLine> innerCalls;

    /// Returns the index of ARGV[1] in `call`.
    qsizetype getFirstArgvIndex() const;
};

/// Returns the operation of `script` on each key that it accesses like a lock, for any library. The caller sets
/// LockOperation::command. A script that only reads a tracked key, and has no owner argument, yields a Read.
QList<LockOperation> classifyScript(const ScriptLines& script, const LockKeyFilter& keyFilter, int keyspace);

/// Returns CapturedCommand::text for `script`, without its source and without the data that is unrelated to the locks
/// of `operations`.
QByteArray formatCapturedText(const ScriptLines& script, const QList<LockOperation>& operations);
/// Returns CapturedCommand::text for a plain command. Only the first `shownCount` arguments are included.
QByteArray formatCapturedText(const MonitorLine& line, qsizetype shownCount);
/// Like formatCapturedText(), for `arguments` that need not be adjacent in their line.
QByteArray formatArguments(const MonitorArguments& arguments, qsizetype shownCount);

} // namespace lockscope::trace
