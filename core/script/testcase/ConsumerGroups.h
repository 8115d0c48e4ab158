#pragma once

#include "core/script/testcase/Expectation.h"

#include <optional>

/// Builds test case setup commands and assertions for a stream's consumer groups. Each `groups` parameter is a result
/// of findConsumerGroups().
namespace lockscope {

Command createStreamInfoCommand(const QByteArray& key);
/// Returns the groups in `streamInfo`, the reply to createStreamInfoCommand(). Returns nil if the key is not a stream.
Reply findConsumerGroups(const Reply& streamInfo);

/// Returns the commands that recreate `groups` with their consumers and pending entries on a stream that contains
/// `entries`, an XRANGE reply. Returns nullopt if a pending entry has been deleted from the stream, since XCLAIM cannot
/// recreate it.
std::optional<QList<Command>> createGroupSetup(const QByteArray& key, const Reply& groups, const Reply& entries);

/// Returns assertions that the stream `key` has exactly `groups`. Idle times are not compared.
QList<StateAssertion> createGroupAssertions(const QByteArray& key, const Reply& groups);

} // namespace lockscope
