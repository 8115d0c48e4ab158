#pragma once

#include "core/sandbox/ScratchServer.h"
#include "core/script/testcase/ScriptTestCase.h"

namespace lockscope {

/// A test case, and the EVAL or FCALL command that it tests.
struct TestCaseInvocation {
    ScriptTestCase testCase;
    Command call;
};

/// Runs the test cases of a project or a lesson on a scratch server. Each request requires that server().start() has
/// succeeded. A request that fails kills the server, and the next start() restarts it.
class TestCaseRunner {
public:
    /// `timeout` applies to each request as a whole.
    explicit TestCaseRunner(Millis timeout, ScratchServerOptions serverOptions = {});

    ScratchServer& server() { return m_server; }

    /// For each invocation: flushes the server, sends the setup commands and the call, and reads the state.
    void runTestCases(const QList<TestCaseInvocation>& invocations,
                      const Callback<ExecutionResult<QList<TestCaseRun>>>& callback);

    /// Flushes the server and sends the setup commands of `testCase`, before another client sends the script call.
    void runSetup(const ScriptTestCase& testCase, const Callback<ExecutionResult<void>>& callback);
    /// Reads the state that `testCase` asserts, after another client's script call returned `reply`.
    void readState(const ScriptTestCase& testCase, const Reply& reply,
                   const Callback<ExecutionResult<TestCaseRun>>& callback);

private:
    Millis m_timeout;
    ScratchServer m_server;
};

} // namespace lockscope
