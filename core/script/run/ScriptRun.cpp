#include "core/script/run/ScriptRun.h"

#include "core/base/Tr.h"
#include "core/deployment/Keyspace.h"

namespace lockscope {

QString formatServerVersion(const ServerInfo& info)
{
    return info.version.isNull() ? QString() : info.product + u' ' + info.version.toString();
}

ScriptRun::ScriptRun(ParsedEvalCommand parsedCommand, Keyspace& keyspace, Node* preferredNode, Purpose purpose,
                     QObject* parent)
    : QObject(parent)
    , m_parsedCommand(std::move(parsedCommand))
    , m_purpose(purpose)
    , m_keyspace(&keyspace)
    , m_node(preferredNode)
{
    if (keyspace.isSettled())
        connectToTargetNode();
    else
        connect(&keyspace, &Keyspace::topologyChanged, this, &ScriptRun::connectToTargetNode, Qt::SingleShotConnection);
}

Node* ScriptRun::node() const
{
    return m_node;
}

void ScriptRun::killScript(const Callback<Result<Reply>>& callback)
{
    if (m_sentAt)
        m_killConnection->send({m_parsedCommand.call.function.isEmpty() ? "SCRIPT" : "FUNCTION", "KILL"}, callback,
                               Connection::noTimeout);
    else
        callback.post(fail(Tr::tr("The script has not been sent yet."), Error::Kind::NotSent));
}

void ScriptRun::connectToTargetNode()
{
    if (!m_node || !m_parsedCommand.call.keys.isEmpty())
        m_node = m_keyspace->getMasterForKey(m_parsedCommand.call.keys.value(0));
    m_connection = m_node->openConnection(this, {.shouldReconnect = false});
    m_killConnection = m_node->openConnection(this, {.shouldReconnect = false});
    m_killConnection->send({"PING"}, {this, &ScriptRun::onKillConnectionReady});
}

void ScriptRun::onKillConnectionReady(const Result<Reply>&)
{
    m_connection->send({"PING"}, {this, &ScriptRun::onLoggedIn});
}

void ScriptRun::onLoggedIn(const Result<Reply>& pingReply)
{
    if (!pingReply)
        return finish(fail(pingReply.error().message, Error::Kind::NotSent));
    if (m_parsedCommand.call.function.isEmpty() || !m_parsedCommand.hasScript())
        send();
    else
        listLibraries(*m_connection, {this, &ScriptRun::onLibraries});
}

/// FCALL runs the server's version of the library, so it is not sent if that is known to differ from the one in the
/// editor.
void ScriptRun::onLibraries(const LibraryListResult& libraries)
{
    if (!libraries) {
        m_warnings = {Tr::tr("It is not known whether the server has this version of the library."),
                      libraries.error().message};
        return send();
    }
    const QByteArray& code = m_parsedCommand.call.script;
    const auto loadedLibrary = std::ranges::find(*libraries, getLibraryName(code), &FunctionLibrary::name);
    m_needsLoad = loadedLibrary == libraries->end() || loadedLibrary->code.trimmed() != code.trimmed();
    if (!m_needsLoad)
        return send();
    finish(fail(loadedLibrary == libraries->end()
                    ? Tr::tr("The server does not have this library, so nothing was sent.")
                    : Tr::tr("The server has another version of this library, so nothing was sent."),
                Error::Kind::Rejected));
}

void ScriptRun::send()
{
    m_sentAt = Clock::now();
    m_connection->send(m_purpose == Purpose::Load ? Command{"SCRIPT", "LOAD", m_parsedCommand.call.script}
                                                  : m_parsedCommand.buildCommand(),
                       {this, &ScriptRun::onReply}, Connection::noTimeout);
}

void ScriptRun::onReply(const Result<Reply>& reply)
{
    // A script can return any error, so MOVED does not prove that the script did not run. It is sent again only if a
    // read of its key, which updates the slot map, resolves to another node.
    if (!reply || !reply->isError("MOVED") || m_parsedCommand.call.keys.isEmpty() || !m_keyspace
        || std::exchange(m_isRedirected, true))
        return finish(reply);
    const QByteArray key = m_parsedCommand.call.keys.first();
    m_keyspace->send({key, {"TYPE", key}}, {this, [this, key, reply](const Result<Reply>&) {
                                                if (m_keyspace && m_keyspace->getMasterForKey(key) != m_node)
                                                    connectToTargetNode();
                                                else
                                                    finish(reply);
                                            }});
}

void ScriptRun::finish(const Result<Reply>& reply)
{
    RunReport report{.call = m_parsedCommand.call,
                     .reply = reply,
                     .serverVersion = formatServerVersion(m_connection->info()),
                     .needsLoad = m_needsLoad,
                     .warnings = m_warnings};
    if (m_purpose == Purpose::Load)
        report.call = {};
    if (reply && m_sentAt)
        report.elapsed = duration_cast<std::chrono::microseconds>(Clock::now() - *m_sentAt);
    emit finished(report);
}

} // namespace lockscope
