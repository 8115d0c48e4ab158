#include "core/script/testcase/TestCaseRunner.h"

#include <functional>

namespace lockscope {
namespace {

QList<Command> buildSetupCommands(const ScriptTestCase& testCase)
{
    return QList<Command>{{"FLUSHALL"}} + testCase.setupCommands;
}

QList<Command> buildPipeline(const QList<TestCaseInvocation>& invocations)
{
    QList<Command> commands;
    for (const auto& [testCase, call] : invocations) {
        commands += buildSetupCommands(testCase);
        commands.append(testCase.arguments.isEmpty() ? call : call.mid(0, 2) + testCase.arguments);
        commands += getAssertionCommands(testCase.assertions);
    }
    return commands;
}

/// Splits `replies`, the replies to buildPipeline(invocations), into one run per invocation.
QList<TestCaseRun> splitRepliesByTestCase(const QList<TestCaseInvocation>& invocations, const Replies& replies)
{
    QList<TestCaseRun> runs;
    qsizetype flushIndex = 0;
    for (const TestCaseInvocation& invocation : invocations) {
        const ScriptTestCase& testCase = invocation.testCase;
        const qsizetype callIndex = flushIndex + 1 + testCase.setupCommands.size();
        runs.append(TestCaseRun{testCase, replies.at(callIndex), replies.mid(callIndex + 1, testCase.assertions.size()),
                                replies.mid(flushIndex + 1, testCase.setupCommands.size())});
        flushIndex = callIndex + 1 + testCase.assertions.size();
    }
    return runs;
}

} // namespace

TestCaseRunner::TestCaseRunner(Millis timeout, ScratchServerOptions serverOptions)
    : m_timeout(timeout)
    , m_server(std::move(serverOptions))
{
}

void TestCaseRunner::runTestCases(const QList<TestCaseInvocation>& invocations,
                                  const Callback<ExecutionResult<QList<TestCaseRun>>>& callback)
{
    const auto onReplies = [invocations, callback](const ExecutionResult<Replies>& replies) {
        callback(replies.transform(std::bind_front(splitRepliesByTestCase, invocations)));
    };
    m_server.execute(buildPipeline(invocations), m_timeout, {callback.context(), onReplies});
}

void TestCaseRunner::runSetup(const ScriptTestCase& testCase, const Callback<ExecutionResult<void>>& callback)
{
    const auto onReplies = [callback](const ExecutionResult<Replies>& replies) {
        callback(replies.transform([](const Replies&) { }));
    };
    m_server.execute(buildSetupCommands(testCase), m_timeout, {callback.context(), onReplies});
}

void TestCaseRunner::readState(const ScriptTestCase& testCase, const Reply& reply,
                               const Callback<ExecutionResult<TestCaseRun>>& callback)
{
    const auto onReplies = [testCase, reply, callback](const ExecutionResult<Replies>& replies) {
        callback(replies.transform(
            [&](const Replies& assertionReplies) { return TestCaseRun{testCase, reply, assertionReplies}; }));
    };
    m_server.execute(getAssertionCommands(testCase.assertions), m_timeout, {callback.context(), onReplies});
}

} // namespace lockscope
