#include "core/lab/BlockingServer.h"

#include "core/base/Tr.h"
#include "core/base/WaitFor.h"

namespace lockscope::lab {
namespace {

Error formatExecutionError(const ExecutionError& error)
{
    return {
        .message =
            error.cause == ExecutionError::Cause::ServerStopped
                ? Tr::tr("The code crashed the private server, or exceeded its memory limit.")
                : Tr::tr("The code did not finish within 5 s, or its reply is too large. Check for an endless loop.")};
}

} // namespace

BlockingServer::BlockingServer(std::stop_token stopToken)
    : m_stopToken(std::move(stopToken))
{
    if (const Result<void> startResult =
            waitUnlessStopped<void>(m_stopToken, [this](const auto& callback) { m_server.start(callback); });
        !hasFailed() && !startResult)
        setError({LabError::Kind::NoServer, startResult.error().message});
}

Replies BlockingServer::runCommands(const QList<Command>& commands)
{
    if (hasFailed())
        return Replies(commands.size());
    const Result<Replies> replies =
        waitUnlessStopped<Replies>(m_stopToken, [&](const Callback<Result<Replies>>& callback) {
            const auto onReplies = [callback](const ExecutionResult<Replies>& result) {
                callback(result.transform_error(formatExecutionError));
            };
            m_server.execute(commands, replyTimeout, {callback.context(), onReplies});
        });
    if (!hasFailed() && !replies)
        setError({LabError::Kind::NonTerminating, replies.error().message});
    return replies.value_or(Replies(commands.size()));
}

void BlockingServer::setError(const LabError& error)
{
    if (!m_error)
        m_error = error;
}

bool BlockingServer::hasFailed()
{
    if (m_stopToken.stop_requested())
        setError({LabError::Kind::Stopped, Tr::tr("The search was stopped.")});
    return m_error.has_value();
}

} // namespace lockscope::lab
