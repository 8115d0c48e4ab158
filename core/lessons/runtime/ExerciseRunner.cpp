#include "core/lessons/runtime/ExerciseRunner.h"

#include "core/base/Tr.h"

#include <algorithm>

namespace lockscope {
namespace {

constexpr Millis exerciseTimeout = 5s;

Error createServerStoppedError()
{
    return Error{Error::Kind::Invalid,
                 Tr::tr("A script did not end, or it crashed the lesson's server. Look for an endless "
                        "loop. The next run gets a new server.")};
}

/// Returns the first of `runs` that has a mismatch, or the first run if all passed.
TestCaseRun selectReportedRun(const QList<TestCaseRun>& runs)
{
    const auto failedRun =
        std::ranges::find_if(runs, [](const TestCaseRun& run) { return !run.findFirstMismatch().isEmpty(); });
    return failedRun == runs.end() ? runs.first() : *failedRun;
}

} // namespace

ExerciseRunner::ExerciseRunner(QObject* parent)
    : QObject(parent)
{
}

template <class T>
Callback<ExecutionResult<T>> ExerciseRunner::closeOnError(const Callback<Result<T>>& callback)
{
    return {&m_runner->server(), [this, callback](const ExecutionResult<T>& result) {
                callback.post(result.transform_error([](const ExecutionError&) { return createServerStoppedError(); }));
                if (!result)
                    closeServer();
            }};
}

void ExerciseRunner::openStep(const ScriptStep& step, const Callback<Result<void>>& callback)
{
    m_step = step;
    if (m_runner
        && (m_runner->server().isCluster() != step.isOnCluster || (m_deployment && !m_runner->server().isRunning())))
        closeServer();
    if (!m_runner)
        m_runner = std::make_unique<TestCaseRunner>(
            exerciseTimeout,
            ScratchServerOptions{.isCluster = step.isOnCluster, .configuration = {"notify-keyspace-events Ex"}});

    const auto onStarted = [this, callback](const Result<void>& startResult) {
        callback.post(startResult);
        if (!startResult) {
            closeServer();
        } else if (!m_deployment) {
            m_deployment = std::make_unique<Deployment>(Profile{.endpoints = {m_runner->server().endpoint()}});
            m_deployment->setAccess(Access::ReadWrite);
        }
    };
    m_runner->server().start({&m_runner->server(), onStarted});
}

void ExerciseRunner::resetServer(const Callback<Result<void>>& callback)
{
    if (!m_deployment)
        return callback.post(fail(createServerStoppedError()));
    m_runner->runSetup(m_step.testCases.first(), closeOnError(callback));
}

void ExerciseRunner::inspectRun(const Reply& reply, const RunCallback& callback)
{
    if (!m_deployment)
        return callback.post(fail(createServerStoppedError()));
    m_runner->readState(m_step.testCases.first(), reply, closeOnError(callback));
}

void ExerciseRunner::runTestCases(const Command& command, const RunCallback& callback)
{
    if (!m_deployment)
        return callback.post(fail(createServerStoppedError()));
    QList<TestCaseInvocation> invocations;
    for (const ScriptTestCase& testCase : std::as_const(m_step.testCases))
        invocations.append(TestCaseInvocation{testCase, command});
    const auto onRuns = [callback](const Result<QList<TestCaseRun>>& runs) {
        callback(runs.transform(selectReportedRun));
    };
    m_runner->runTestCases(invocations, closeOnError<QList<TestCaseRun>>({this, onRuns}));
}

void ExerciseRunner::closeServer()
{
    m_deployment.reset();
    m_runner.reset();
}

} // namespace lockscope
