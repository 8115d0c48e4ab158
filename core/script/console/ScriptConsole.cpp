#include "core/script/console/ScriptConsole.h"

#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/script/callparser/CallParsers.h"
#include "core/script/console/ConsoleRules.h"
#include "core/script/model/ScriptRunner.h"
#include "core/script/run/ReplyFormatting.h"
#include "core/script/semantic/CommandTable.h"

namespace lockscope {
namespace {

/// Returns enough of the keys of `command` to select a Cluster node.
QByteArrayList getRoutingKeys(const Command& command)
{
    if (isScriptCommand(command.first()))
        return ParsedEvalCommand::fromCommand(command).call.keys;
    const QByteArray name = command.first().toUpper();
    if (QByteArrayList{"OBJECT", "MEMORY", "XINFO", "XGROUP"}.contains(name))
        return command.mid(2, 1);
    const CommandSpec* spec = findCommandSpec(name);
    return spec && spec->firstKeyIndex > 0 ? command.mid(spec->firstKeyIndex, 1) : QByteArrayList();
}

} // namespace

ScriptConsole::ScriptConsole(const ScriptRunner& runner, QObject* parent)
    : QObject(parent)
    , m_runner(runner)
{
}

QString ScriptConsole::getNodeLocation() const
{
    return m_targetNode && m_runner.deployment() ? formatNodeLocation(*m_runner.deployment(), *m_targetNode)
                                                 : QString();
}

Result<void> ScriptConsole::submitCommands(const QByteArray& text)
{
    const Result<QList<Command>> commands =
        parsePlainCommands(text, m_runner.deployment() ? m_runner.getDatabase() : 0);
    if (!commands)
        return fail(commands.error());
    m_queue = *commands;
    startNextCommand();
    return {};
}

void ScriptConsole::startNextCommand()
{
    if (m_queue.isEmpty())
        return;
    const Command command = m_queue.first();
    const QByteArray name = command.first().toUpper();
    const Deployment* deployment = m_runner.deployment();
    m_targetNode = deployment ? &m_runner.getNodeForKeys(getRoutingKeys(command)) : nullptr;
    emit commandStarted(redactPasswords(command));

    QString rejectionReason = getRejectionReason(command);
    if (rejectionReason.isEmpty() && !deployment)
        rejectionReason = Tr::tr("There is no connection. Connect to a server, or start the sandbox.");
    else if (rejectionReason.isEmpty() && deployment->access() == Access::ReadOnly && !isReadOnlyCommand(command))
        rejectionReason =
            Tr::tr("This connection is read-only, and this command is not on its list of safe reads. Allow "
                   "writes, or use the sandbox.");
    else if (rejectionReason.isEmpty() && m_runner.getKeyspace().isCluster() && (name == "MULTI" || name == "WATCH"))
        rejectionReason = Tr::tr(
            "Transactions are not supported on a Cluster: the console routes each command to the node of its key.");
    if (!rejectionReason.isEmpty())
        return finishCommand(fail(rejectionReason, Error::Kind::Rejected));

    if (const QString warning = getConfirmationWarning(command); !warning.isEmpty())
        emit confirmationNeeded(
            Tr::tr("Send %1 to %2?").arg(formatBrief(redactPasswords(command), 60), getNodeLocation()) + "\n\n"
            + warning);
    else
        sendCommand();
}

void ScriptConsole::confirmCommand()
{
    if (isBusy() && !m_isSent)
        sendCommand();
}

void ScriptConsole::cancel()
{
    if (m_isSent)
        finishCommand(fail(Tr::tr("Waiting was cancelled. The command was sent, and may have run."),
                           Error::Kind::OutcomeUnknown));
    else if (isBusy())
        finishCommand(fail(Tr::tr("Nothing was sent."), Error::Kind::NotSent));
}

void ScriptConsole::sendCommand()
{
    if (!m_targetNode)
        return finishCommand(fail(Tr::tr("The connection was closed."), Error::Kind::NotSent));
    if (!m_connection || m_connectedNode != m_targetNode) {
        closeConnection();
        m_connectedNode = m_targetNode;
        m_connection = m_targetNode->openConnection(
            this, {.shouldReconnect = false}); // A reconnect could silently discard an open transaction.
        connect(m_targetNode, &QObject::destroyed, m_connection, [this] {
            if (m_isSent)
                finishCommand(fail(Tr::tr("The connection was closed."), Error::Kind::OutcomeUnknown));
            closeConnection();
        });
    }
    m_isSent = true;
    m_connection->send(m_queue.first(),
                       {m_connection.data(),
                        [this, connection = m_connection](const Result<Reply>& reply) {
                            if (connection == m_connection)
                                finishCommand(reply.transform([this](const Reply& rawReply) {
                                    return redactPasswords(m_queue.first(), rawReply);
                                }));
                        }},
                       Connection::noTimeout);
}

void ScriptConsole::finishCommand(const Result<Reply>& reply)
{
    if (std::exchange(m_isSent, false) && !reply)
        closeConnection();
    m_queue = reply ? m_queue.mid(1) : QList<Command>();
    emit replyReceived(reply);
    startNextCommand();
}

void ScriptConsole::closeConnection()
{
    if (m_connection) {
        m_connection->deleteLater();
        m_connection = nullptr;
    }
}

} // namespace lockscope
