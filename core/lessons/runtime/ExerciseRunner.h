#pragma once

#include "core/deployment/Deployment.h"
#include "core/lessons/Lesson.h"
#include "core/script/testcase/TestCaseRunner.h"

namespace lockscope {

/// Runs the commands of a script lesson on a private server. If a script hangs or crashes the server, the next
/// openStep() replaces the server.
class ExerciseRunner : public QObject {
    Q_OBJECT

public:
    using RunCallback = Callback<Result<TestCaseRun>>;

    explicit ExerciseRunner(QObject* parent = nullptr);

    /// Starts the kind of server that `step` requires. After `callback` has received success, the functions below apply
    /// to `step`.
    void openStep(const ScriptStep& step, const Callback<Result<void>>& callback);
    /// The deployment for the workbench. Null unless a step is open.
    Deployment* deployment() const { return m_deployment.get(); }

    /// Flushes the server and runs the setup of the first test case, before a run in the workbench.
    void resetServer(const Callback<Result<void>>& callback);
    /// Reads the server state after the workbench run that returned `reply`.
    void inspectRun(const Reply& reply, const RunCallback& callback);
    /// Runs `command` in each test case, starting from an empty server. Passes `callback` the first failing run or, if
    /// all pass, the first run.
    void runTestCases(const Command& command, const RunCallback& callback);

private:
    /// Wraps `callback` so that an execution error closes the server and is converted to a message for the learner.
    template <class T>
    Callback<ExecutionResult<T>> closeOnError(const Callback<Result<T>>& callback);
    void closeServer();

    ScriptStep m_step;
    std::unique_ptr<TestCaseRunner> m_runner;
    std::unique_ptr<Deployment> m_deployment;
};

} // namespace lockscope
