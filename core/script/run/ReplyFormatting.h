#pragma once

#include "core/script/run/RunReport.h"

#include <QJsonObject>

namespace lockscope {

/// Returns `reply` limited to 2,000 elements and 64 KiB, which the UI can display without delay.
Reply truncateReply(const Reply& reply);

/// Formats `reply` as redis-cli does on a terminal, except that UTF-8 is not escaped.
QString formatRedisCliReply(const Reply& reply);

/// Formats the value as one line of at most `maxLength` characters, such as `OK`, `"v"` or `[1, nil]`.
QString formatBrief(const Reply& reply, qsizetype maxLength = 120);
QString formatBrief(const Command& command, qsizetype maxLength = 120);
QString formatBrief(const std::optional<KeyState>& state, qsizetype maxLength = 120);

/// Like formatBrief(), but decodes a string that contains JSON or MessagePack.
QString formatDecodedReply(const Reply& reply);

QJsonValue replyToJson(const Reply& reply);
/// Returns the output of `eval --json`.
QJsonObject reportToJson(const RunReport& report);

/// Returns the script line number in an error `reply`, or 0 if there is none.
int parseErrorLine(const Reply& reply);

/// Returns messages that explain the reply in `report` and the conversions applied to the script's return value.
QStringList explainReply(const RunReport& report);

} // namespace lockscope
