#pragma once

#include "core/redis/Reply.h"

#include <QJsonValue>

namespace lockscope {

/// A command that reads server state, and its expected reply.
struct StateAssertion {
    Command command;
    QJsonValue expected;
};

/// `expected` is null, a number, a string, an array of expectations, or one of the objects in docs/script-tests.md.
/// Undefined matches any reply except an error.
bool matchesExpectation(const Reply& reply, const QJsonValue& expected);
bool isExpectation(const QJsonValue& expected);
/// Returns an expectation that `reply` matches. For an error it uses the message without the script location.
QJsonValue createExpectation(const Reply& reply);

/// Returns an expectation that matches any stream id, for an id that XADD generated from the clock.
QJsonValue createStreamIdExpectation();

/// Formats `command` in redis-cli prompt syntax.
QString formatPromptCommand(const Command& command);

/// Describes how `reply` differs from `expected`. `subject` names the command in the message. Empty if the reply
/// matches.
QString describeMismatch(const QString& subject, const Reply& reply, const QJsonValue& expected);
/// Describes the first of `assertions` that its element of `replies` does not match. Empty if all match.
QString describeMismatch(const QList<StateAssertion>& assertions, const Replies& replies);

QList<Command> getAssertionCommands(const QList<StateAssertion>& assertions);

} // namespace lockscope
