#pragma once

#include "core/base/Callback.h"
#include "core/script/callparser/ParsedEvalCommand.h"
#include "core/script/functions/FunctionLibrary.h"
#include "core/script/run/RunReport.h"

#include <QPointer>

namespace lockscope {

class Connection;
class Keyspace;
class Node;
struct ServerInfo;

/// Formats the product and version, such as "Redis 7.0.15". Empty if the server does not report its version.
QString formatServerVersion(const ServerInfo& info);

/// One run of a script on the user's server, with a dedicated connection and no timeout. It starts on construction.
class ScriptRun : public QObject {
    Q_OBJECT

public:
    enum class Purpose {
        Run,
        Load, ///< Sends SCRIPT LOAD to the node that would run the script.
    };

    /// The script runs on the master that owns its first key. A script without keys runs on `preferredNode`, if that is
    /// not null.
    ScriptRun(ParsedEvalCommand parsedCommand, Keyspace& keyspace, Node* preferredNode = nullptr,
              Purpose purpose = Purpose::Run, QObject* parent = nullptr);

    /// The target node. Null before routing, and after the node is destroyed.
    Node* node() const;

    /// Sends SCRIPT KILL or FUNCTION KILL. The server replies only after the script exceeds its time limit, 5 s by
    /// default.
    void killScript(const Callback<Result<Reply>>& callback);

signals:
    void finished(const lockscope::RunReport& report);

private:
    void connectToTargetNode();
    void onKillConnectionReady(const Result<Reply>& pingReply);
    void onLoggedIn(const Result<Reply>& pingReply);
    void onLibraries(const LibraryListResult& libraries);
    void send();
    void onReply(const Result<Reply>& reply);
    void finish(const Result<Reply>& reply);

    ParsedEvalCommand m_parsedCommand;
    Purpose m_purpose;
    QPointer<Keyspace> m_keyspace;
    QPointer<Node> m_node;
    Connection* m_connection = nullptr;
    /// Authenticated before the script is sent, because a busy server accepts no new client.
    Connection* m_killConnection = nullptr;
    std::optional<Clock::time_point> m_sentAt;
    bool m_isRedirected = false;
    bool m_needsLoad = false;
    QStringList m_warnings;
};

} // namespace lockscope
