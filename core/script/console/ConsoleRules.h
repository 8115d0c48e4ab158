#pragma once

#include "core/redis/Reply.h"

#include <QString>

/// The console's command policy, which applies regardless of the connection's access mode.
namespace lockscope {

/// Return the reason why `command` is rejected or needs confirmation, or an empty string if that does not apply.
QString getRejectionReason(const Command& command);
QString getConfirmationWarning(const Command& command);

/// Returns `command` for display. If it can contain a password, the arguments from the password onwards are replaced by
/// "***".
Command redactPasswords(const Command& command);
Reply redactPasswords(const Command& command, Reply reply);

} // namespace lockscope
