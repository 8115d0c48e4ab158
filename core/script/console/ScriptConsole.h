#pragma once

#include "core/base/Result.h"
#include "core/redis/Reply.h"

#include <QObject>
#include <QPointer>

namespace lockscope {

class Connection;
class Node;
class ScriptRunner;

/// Sends typed commands sequentially, on dedicated connections, to the deployment and node that a ScriptRunner targets.
class ScriptConsole : public QObject {
    Q_OBJECT

public:
    explicit ScriptConsole(const ScriptRunner& runner, QObject* parent = nullptr);

    bool isBusy() const { return !m_queue.isEmpty(); }
    /// Returns the formatNodeLocation() of the current command's target. Empty if there is no connection.
    QString getNodeLocation() const;

    /// Queues one command for each line of `text`. A command that is rejected or gets no reply cancels those after it.
    /// Requires that isBusy() is false. If `text` cannot be parsed, fails and sends nothing.
    Result<void> submitCommands(const QByteArray& text);
    /// Sends the command for which confirmationNeeded() was emitted.
    void confirmCommand();
    /// Discards the command that awaits confirmation, or stops waiting for a reply.
    void cancel();

signals:
    /// Passwords in `command` are redacted.
    void commandStarted(const lockscope::Command& command);
    void confirmationNeeded(const QString& prompt);
    void replyReceived(const lockscope::Result<lockscope::Reply>& reply);

private:
    void startNextCommand();
    void sendCommand();
    void finishCommand(const Result<Reply>& reply);
    void closeConnection();

    const ScriptRunner& m_runner;
    QList<Command> m_queue;
    QPointer<Node> m_targetNode; ///< The target of the first command in m_queue.
    QPointer<Node> m_connectedNode;
    QPointer<Connection> m_connection;
    bool m_isSent = false;
};

} // namespace lockscope
