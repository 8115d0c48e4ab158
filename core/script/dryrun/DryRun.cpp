#include "core/script/dryrun/DryRun.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/deployment/Keyspace.h"
#include "core/script/dryrun/DryRunWarnings.h"
#include "core/script/dryrun/ReleaseMismatchSearch.h"
#include "core/script/run/ScriptRun.h"

#include <utility>

namespace lockscope {
namespace {

Error toDryRunError(const ExecutionError& error, Millis timeout)
{
    switch (error.cause) {
    case ExecutionError::Cause::Timeout:
        return {
            Error::Kind::Rejected,
            Tr::tr(
                "The script was still running after %1, so the private server was stopped. Check for an infinite loop.")
                .arg(formatDuration(timeout))};
    case ExecutionError::Cause::ServerStopped:
        return {Error::Kind::Rejected,
                Tr::tr("The script crashed the private server, or used more than its 512 MiB of memory. Your own "
                       "server was not modified: do not run this script there.")};
    case ExecutionError::Cause::UnreadableReply:
        return {Error::Kind::Rejected, Tr::tr("The reply could not be read: %1").arg(error.connectionError)};
    }
    std::unreachable();
}

} // namespace

DryRun::DryRun(ParsedEvalCommand parsedCommand, Keyspace& source, DryRunOptions options, QObject* parent)
    : QObject(parent)
    , m_parsedCommand(std::move(parsedCommand))
    , m_source(&source)
    , m_options(options)
    , m_report{.mode = RunReport::Mode::Dry, .call = m_parsedCommand.call}
{
    QMetaObject::invokeMethod(this, &DryRun::start, Qt::QueuedConnection);
}

void DryRun::start()
{
    if (!m_parsedCommand.hasScript() && (m_parsedCommand.call.function.isEmpty() || !m_source))
        return abortRun({Error::Kind::Invalid,
                         Tr::tr("A dry run needs the script's source, and this command only references it.")});
    if (m_source && !m_source->isSettled()) {
        connect(m_source, &Keyspace::topologyChanged, this, &DryRun::start, Qt::SingleShotConnection);
        return;
    }
    if (m_source && m_parsedCommand.call.keys.isEmpty() && m_source->masters().first()->downSince()) {
        const Node& node = *m_source->masters().first();
        return abortRun({Error::Kind::NotSent, node.formatAddress() + ": " + node.connection().getFailureCause()});
    }
    if (!m_parsedCommand.hasScript())
        return fetchLibraryForFunction(m_parsedCommand.call.function,
                                       m_source->getMasterForKey(m_parsedCommand.call.keys.value(0))->connection(),
                                       {this, &DryRun::onSourceLibrary});
    m_parsedCommand.sha.clear();
    fetchKeys(m_parsedCommand.call.keys);
}

void DryRun::onSourceLibrary(const Result<FunctionLibrary>& library)
{
    if (!library)
        return abortRun(library.error());
    m_report.call.script = m_parsedCommand.call.script = library->code;
    fetchKeys(m_parsedCommand.call.keys);
}

ParsedEvalCommand DryRun::buildEvalCommand(const QByteArray& script) const
{
    const ScriptCall& call = m_parsedCommand.call;
    return {{call.function.isEmpty() ? script : convertToEvalScript(script, call.function, m_functionFlags), call.keys,
             call.argv},
            m_parsedCommand.isReadOnly};
}

Reply DryRun::restoreErrorLocation(Reply reply, const ScriptCall& sentCall) const
{
    const ScriptCall& call = m_parsedCommand.call;
    if (reply.isError() && call.function.isEmpty())
        reply.bytes.replace(sentCall.computeSha(), call.computeSha());
    else if (reply.isError())
        reply.bytes = convertToFunctionError(reply.bytes).replace(sentCall.computeSha(), call.function);
    return reply;
}

void DryRun::fetchKeys(const QByteArrayList& keys)
{
    QByteArrayList newKeys;
    for (const QByteArray& key : keys) {
        if (!m_knownKeys.contains(key))
            newKeys.append(*m_knownKeys.insert(key));
    }
    if (m_roundCount > 0)
        m_undeclaredKeys += newKeys;

    if (!m_source)
        return abortRun({Error::Kind::NotSent, Tr::tr("The connection was closed.")});
    if (m_knownKeys.size() > maxKeys)
        return abortRun(
            {Error::Kind::Invalid,
             Tr::tr("A dry run copies at most 10,000 keys, and this script uses %1.").arg(m_knownKeys.size())});
    if (newKeys.isEmpty())
        return onFetched({});
    auto* keyFetch = new KeyFetcher(*m_source, newKeys, m_options.allowsLargeKeys, {this, &DryRun::onFetched}, this);
    connect(keyFetch, &KeyFetcher::largeKeyRefused, this, [this] { m_report.needsLargeKeys = true; });
}

void DryRun::onFetched(const Result<QList<KeyCopy>>& copies)
{
    if (!copies)
        return abortRun(copies.error());
    if (!m_source)
        return abortRun({Error::Kind::NotSent, Tr::tr("The connection was closed.")});
    m_privateServer.addCopies(*copies);
    if (m_roundCount > 0 && std::ranges::none_of(*copies, [](const KeyCopy& copy) { return copy.state.has_value(); }))
        return finalizeReport();
    if (m_roundCount == maxRounds) {
        return abortRun({Error::Kind::Rejected, Tr::tr("The script keeps accessing more keys that are not in KEYS, so "
                                                       "the copy is incomplete. Declare them in KEYS.")});
    }
    m_privateServer.reset({this, &DryRun::onReset});
}

void DryRun::onReset(const Result<void>& result)
{
    if (!result)
        return abortRun(result.error());
    m_report.serverVersion = formatServerVersion(m_privateServer.server().connection().info());
    if (m_roundCount > 0 || m_parsedCommand.call.function.isEmpty())
        beginRound();
    else // Only FUNCTION LOAD can validate the library and report the flags of the function.
        m_privateServer.server().connection().send({"FUNCTION", "LOAD", m_parsedCommand.call.script},
                                                   {this, &DryRun::onLoaded});
}

void DryRun::onLoaded(const Result<Reply>& reply)
{
    if (!reply || (reply->isError() && !reply->bytes.contains("unknown command")))
        onRejected(reply);
    else
        listLibraries(m_privateServer.server().connection(), {this, &DryRun::onPrivateLibraries});
}

void DryRun::onPrivateLibraries(const LibraryListResult& libraries)
{
    if (!libraries)
        return abortRun({Error::Kind::Rejected,
                         Tr::tr("The private server cannot run functions: %1").arg(libraries.error().message)});
    const FunctionLibrary library = libraries->value(0);
    const QByteArray name = library.findFunctionName(m_parsedCommand.call.function);
    if (name.isEmpty())
        return m_privateServer.server().connection().send(m_parsedCommand.buildCommand(), {this, &DryRun::onRejected});
    m_parsedCommand.call.function = name;
    m_functionFlags = library.flagsByFunction[name];
    beginRound();
}

void DryRun::onRejected(const Result<Reply>& reply)
{
    m_report.reply = reply;
    emit finished(m_report);
}

void DryRun::beginRound()
{
    ++m_roundCount;
    m_tracer = ScriptTracer();
    m_monitorConnection = m_privateServer.server().openConnection(this);
    connect(m_monitorConnection, &Connection::pushed, this, &DryRun::onMonitorLines);
    m_monitorConnection->send({"MONITOR"}, {this, &DryRun::onMonitoring});
}

void DryRun::onMonitoring(const Result<Reply>& reply)
{
    if (!reply)
        return abortRun(reply.error());
    ParsedEvalCommand tracedCommand = buildEvalCommand(m_parsedCommand.call.script);
    tracedCommand.call.script = m_tracer.instrumentScript(tracedCommand.call.script);
    m_sentCall = tracedCommand.call;
    m_privateServer.server().execute({tracedCommand.buildCommand()}, m_options.timeout, {this, &DryRun::onExecuted});
}

void DryRun::onMonitorLines(const Replies& lines)
{
    for (const Reply& line : lines)
        m_tracer.processMonitorLine(line.bytes);
    if (m_tracer.isFull())
        closeMonitor();
    findKeysIfTraceComplete();
}

void DryRun::onExecuted(const ExecutionResult<Replies>& replies)
{
    if (!replies)
        return abortRun(toDryRunError(replies.error(), m_options.timeout));
    m_report.reply = restoreErrorLocation(replies->first(), m_sentCall);
    m_privateServer.server().connection().send(m_tracer.getEndMarkerCommand(), {this, &DryRun::onEndMarkerReply});
}

void DryRun::onEndMarkerReply(const Result<Reply>& reply)
{
    if (!reply)
        return abortRun(toDryRunError({ExecutionError::Cause::ServerStopped}, m_options.timeout));
    m_isAwaitingTrace = true;
    if (m_monitorConnection)
        connect(m_monitorConnection, &Connection::stateChanged, this, &DryRun::findKeysIfTraceComplete);
    findKeysIfTraceComplete();
}

void DryRun::findKeysIfTraceComplete()
{
    if (!m_isAwaitingTrace)
        return;
    if (!m_tracer.hasEnded() && !m_tracer.isFull()) {
        if (!m_monitorConnection->isReady())
            abortRun(
                {Error::Kind::Rejected,
                 Tr::tr("The script's calls could not be traced: %1").arg(m_monitorConnection->getFailureCause())});
        return;
    }
    m_isAwaitingTrace = false;
    closeMonitor();
    QList<Command> getKeysCommands;
    for (const Command& command : m_tracer.executedCommands())
        getKeysCommands.append(Command{"COMMAND", "GETKEYS"} + command);
    m_privateServer.server().connection().sendPipeline(getKeysCommands, {this, &DryRun::onCommandKeys});
}

void DryRun::onCommandKeys(const Result<Replies>& replies)
{
    if (!replies)
        return abortRun(replies.error());
    QByteArrayList keys;
    for (const Reply& reply : *replies) {
        for (const Reply& key : reply.elements)
            keys.append(key.bytes);
    }
    fetchKeys(keys);
}

void DryRun::finalizeReport()
{
    m_tracer.fillReport(m_report);
    m_report.warnings +=
        collectDryRunWarnings(m_parsedCommand.call, m_tracer.executedCommands(), m_undeclaredKeys,
                              m_source->getMasterForKey(m_parsedCommand.call.keys.value(0))->connection().info(),
                              m_privateServer.server().connection().info());
    m_report.warnings += collectOrderWarnings(m_report.calls, m_privateServer.copies());
    m_privateServer.compareKeys(m_report, {this, &DryRun::onCompared});
}

void DryRun::onCompared(const RunReport& report)
{
    if (m_source)
        new ReleaseMismatchSearch(*m_source, report, {this, &DryRun::finished}, this);
    else
        emit finished(report);
}

void DryRun::abortRun(const Error& error)
{
    m_isAwaitingTrace = false;
    closeMonitor();
    m_privateServer.server().kill();
    m_report.reply = fail(error);
    if (m_undeclaredKeys.isEmpty()) // Otherwise the traced calls may have treated existing keys as missing.
        m_tracer.fillReport(m_report);
    emit finished(m_report);
}

void DryRun::closeMonitor()
{
    if (!m_monitorConnection)
        return;
    m_monitorConnection->disconnect(this);
    std::exchange(m_monitorConnection, nullptr)->deleteLater();
}

} // namespace lockscope
