#pragma once

#include "core/base/Result.h"
#include "core/deployment/Thresholds.h"
#include "core/locks/inspect/LockRecord.h"

namespace lockscope {

/// Marks the findings of `record` that `mutes` match, and sorts them after the others.
void applyMutes(LockRecord& record, const QList<MuteRule>& mutes, qint64 epochMs);

/// A server finding is muted only by a mute with `findingId` and a pattern that matches `address`.
MuteState getServerMuteState(const char* findingId, const QString& address, const QList<MuteRule>& mutes);

/// Returns `mutes` with an acknowledgement for each active finding of `record`, and without the entries that expired by
/// `epochMs`.
QList<MuteRule> addAcknowledgements(QList<MuteRule> mutes, const LockRecord& record, qint64 epochMs);

/// Returns `mutes` without the entries that match a finding of `record`.
QList<MuteRule> removeMatchingMutes(QList<MuteRule> mutes, const LockRecord& record, qint64 epochMs);

/// Parses `GLOB` or `FINDING=GLOB`. Fails if FINDING has the syntax of a finding id but is unknown.
Result<MuteRule> parseMute(const QByteArray& text);
QByteArray formatMute(const MuteRule& mute);

/// Returns `title` with a suffix if the finding is muted or acknowledged.
QString appendMuteState(const QString& title, MuteState muteState);

} // namespace lockscope
