#pragma once

#include "core/locks/formats/Secrets.h"
#include "core/locks/trace/TraceSession.h"

/// Formats a trace as text and JSON for the GUI and the CLI.
namespace lockscope {

/// Returns text such as "45.0 s, 12,034 commands, 7 locks, 1 finding". If there is no finding and the verdict is
/// incomplete, the text ends with a warning instead of the finding count.
QString formatTraceSummary(const trace::TraceSession& session);
/// Returns every reason why the result of `session` may be incomplete, most severe first.
QStringList listTraceWarnings(const trace::TraceSession& session);

/// Returns "order:42" or "order:42 (database 3)".
QString formatLockName(const trace::DatabaseKey& key);
/// Returns the median, the 99th percentile and the maximum: "12 ms / 90 ms / 120 ms". Returns a dash if `durations` is
/// empty.
QString formatPercentiles(const trace::DurationHistogram& durations);
/// Returns the client with the largest share of the total hold time: "billing-2 (61%)". Returns an empty string if no
/// hold was observed.
QString formatTopClient(const trace::Contention& contention, const trace::TraceResult& result);
/// Formats the holders of `lock` at the end of the trace.
QString formatTraceHolders(const trace::LockResult& lock);
QString formatContenderLabel(const trace::Contender& contender);
/// Returns a sentence with the smallest set of releases that breaks the deadlock. Returns an empty string if
/// `diagnostic` has no victims.
QString formatDeadlockVictims(const trace::TraceDiagnostic& diagnostic);
/// Describes the participant of `span`, its wait and hold durations, and how the span ended.
QString describeTimelineSpan(const trace::TimelineSpan& span, const trace::TraceResult& result);
/// Returns "Takes", "Renews", "Unlocks", etc.
QString formatScriptRole(const trace::ScriptUsage& script);

/// Writes the output of `lockscope-cli trace --json` in chunks.
void writeTraceJson(const trace::TraceSession& session, const std::function<void(const QByteArray&)>& writeChunk,
                    RedactionMode redactionMode = RedactionMode::Unredacted);

} // namespace lockscope
