#pragma once

#include "core/script/testcase/Expectation.h"

namespace lockscope {

/// One run of a script on an empty server, with its expected results. Used by lesson exercises and by project tests.
struct ScriptTestCase {
    QList<Command> setupCommands;
    /// Overrides numkeys, KEYS and ARGV of the call. If empty, the call's arguments are used.
    QByteArrayList arguments;
    QJsonValue expectedReply = QJsonValue::Undefined;
    QList<StateAssertion> assertions;
};

/// The replies from one run of a test case.
struct TestCaseRun {
    ScriptTestCase testCase;
    Reply reply;
    Replies assertionReplies; ///< One reply for each of `testCase.assertions`.
    Replies setupReplies;

    /// Returns one message for each difference from the expectations of `testCase`. `subject` names the call in the
    /// messages.
    QStringList findMismatches(const QString& subject = "EVAL") const;
    /// Returns the first of findMismatches(), or an empty string.
    QString findFirstMismatch() const { return findMismatches().value(0); }
};

} // namespace lockscope
