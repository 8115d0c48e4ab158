#include "core/deployment/ConnectionDiagnostics.h"

#include "core/base/Tr.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

using Outcome = DiagnosticStep::Outcome;

/// The commands that one feature requires, as read-only probes, and the impact if they are unavailable.
struct RequiredPermission {
    QString impactMessage;
    QList<Command> probes;
    Outcome outcome = Outcome::Warning;
};

QList<RequiredPermission> getRequiredPermissions()
{
    const QByteArray key = "lockscope:no-such-key";
    return {
        {Tr::tr("Locks cannot be found."), {{"SCAN", "0", "COUNT", "1"}}, Outcome::Failed},
        {Tr::tr("Locks cannot be read."), {{"TYPE", key}, {"PTTL", key}}, Outcome::Failed},
        {Tr::tr("Locks that are strings cannot be read."), {{"STRLEN", key}, {"GET", key}}},
        {Tr::tr("Locks that are hashes, such as Redisson's, cannot be read."), {{"HLEN", key}, {"HGETALL", key}}},
        {Tr::tr("Queues and semaphores cannot be read."),
         {{"LLEN", key},
          {"LRANGE", key, "0", "0"},
          {"SCARD", key},
          {"SMEMBERS", key},
          {"ZCARD", key},
          {"ZRANGE", key, "0", "0"}}},
        {Tr::tr("The size of a key is not known before it is read."), {{"MEMORY", "USAGE", key}}},
        {Tr::tr("Waiters cannot be counted."), {{"PUBSUB", "NUMSUB"}}},
        {Tr::tr("The progress of a search is unknown."), {{"DBSIZE"}}},
        {Tr::tr("The eviction policy and restarts are unknown."), {{"INFO", "server"}}},
        {Tr::tr("Changes are polled for, so short-lived locks can be missed."),
         {{"CLIENT", "ID"}, {"CLIENT", "TRACKING", "OFF"}}},
    };
}

/// Returns the command name, and the subcommand if there is one.
QByteArrayList getCommandName(const Command& command)
{
    return command.first(QByteArrayList{"MEMORY", "PUBSUB", "CLIENT"}.contains(command.first()) ? 2 : 1);
}

/// Returns whether `reply` reports the command as unavailable to all users. The error text differs among servers,
/// managed services and proxies.
bool isUnsupportedCommandError(const Reply& reply)
{
    static const QRegularExpression errorPattern("unknown|unsupported|not (?:support|allowed|available)|disabled",
                                                 QRegularExpression::CaseInsensitiveOption);
    return reply.isError() && !reply.isError("NOPERM") && QString::fromUtf8(reply.bytes).contains(errorPattern);
}

QList<DiagnosticStep> buildPermissionSteps(const QString& node, const Replies& replies)
{
    const QString stage = Tr::tr("Permissions");
    QList<DiagnosticStep> steps;
    bool isKeyAccessRestricted = false;
    bool isAnyDenied = false;
    bool isAnyUnsupported = false;
    auto replyIterator = replies.begin();
    for (const RequiredPermission& permission : getRequiredPermissions()) {
        QStringList deniedCommands;
        QStringList unsupportedCommands;
        for (const Command& probe : permission.probes) {
            const Reply& reply = *replyIterator++;
            if (reply.isError("CLUSTERDOWN"))
                return {{node, Tr::tr("Service"), Outcome::Failed,
                         Tr::tr("The Cluster is down, so locks cannot be read.")}};
            const bool isKeyDenied = reply.isError("NOPERM") && reply.bytes.contains("to access");
            isKeyAccessRestricted |= isKeyDenied;
            if (reply.isError("NOPERM") && !isKeyDenied)
                deniedCommands.append('+' + getCommandName(probe).join('|').toLower());
            else if (isUnsupportedCommandError(reply))
                unsupportedCommands.append(getCommandName(probe).join(' '));
        }
        if (!deniedCommands.isEmpty())
            steps.append({node, stage, permission.outcome,
                          Tr::tr("%1 That needs %2.").arg(permission.impactMessage, deniedCommands.join(u' '))});
        if (!unsupportedCommands.isEmpty()) {
            steps.append({node, stage, permission.outcome,
                          Tr::tr("%1 The server does not offer %2.")
                              .arg(permission.impactMessage, unsupportedCommands.join(", "))});
        }
        isAnyDenied |= !deniedCommands.isEmpty();
        isAnyUnsupported |= !unsupportedCommands.isEmpty();
    }
    if (isAnyDenied) {
        steps.append({node, stage, Outcome::Warning,
                      Tr::tr("Grant permissions with ACL SETUSER. A managed service may not have that command: change "
                             "the user's access rules in the provider's console.")});
    }
    if (isAnyUnsupported) {
        steps.append({node, stage, Outcome::Warning,
                      Tr::tr("No permission enables an unavailable command. The server is too old for it, its operator "
                             "or a managed service has disabled it, or a proxy does not forward it. Behind a proxy, "
                             "connect directly to the servers.")});
    }
    if (isKeyAccessRestricted)
        steps.append({node, stage, Outcome::Warning,
                      Tr::tr("This user may read only some keys. Locks on others are not shown.")});
    if (steps.isEmpty())
        steps.append({node, stage});
    return steps;
}

QList<DiagnosticStep> buildConnectionSteps(const Connection& connection)
{
    using enum ConnectionError::Stage;
    const Endpoint& endpoint = connection.endpoint();
    const bool isTunnelled = !endpoint.sshHost.isEmpty();
    const bool isUnixSocket = !endpoint.socketPath.isEmpty();

    QList<std::pair<ConnectionError::Stage, QString>> stages;
    if (!isTunnelled && !isUnixSocket)
        stages.emplaceBack(Dns, Tr::tr("DNS"));
    stages.emplaceBack(Tcp, isTunnelled ? Tr::tr("SSH") : isUnixSocket ? Tr::tr("Socket") : Tr::tr("TCP"));
    if (endpoint.tls.isEnabled)
        stages.emplaceBack(Tls, Tr::tr("TLS"));
    stages += {{Protocol, Tr::tr("Redis")}, {Login, Tr::tr("Login")}};
    if (!connection.isReady())
        stages.emplaceBack(Service, Tr::tr("Service"));

    QList<DiagnosticStep> steps;
    for (const auto& [stage, name] : std::as_const(stages)) {
        DiagnosticStep& step = steps.emplaceBack(DiagnosticStep{endpoint.formatAddress(), name});
        if (!connection.isReady() && stage >= connection.getFailedStage()) {
            step.outcome = Outcome::Failed;
            step.detail = Tr::tr("%1. %2").arg(connection.getFailureCause(), connection.getFailureAdvice()).trimmed();
            break;
        }
        if (stage == Tls && !endpoint.tls.shouldVerifyPeer) {
            step.outcome = Outcome::Warning;
            step.detail =
                Tr::tr("The certificate is not verified, so a man-in-the-middle could impersonate this server.");
        }
    }
    return steps;
}

} // namespace

Outcome getWorstOutcome(const QList<DiagnosticStep>& steps)
{
    return steps.isEmpty() ? Outcome::Passed : std::ranges::max(steps, {}, &DiagnosticStep::outcome).outcome;
}

QString formatDiagnostics(const QList<DiagnosticStep>& steps)
{
    const auto getOutcomeSymbol = [](Outcome outcome) { return QString(QStringView(u"✓▲■").at(int(outcome))); };
    QStringList lines;
    qsizetype headingIndex = -1;
    QString node;
    for (const DiagnosticStep& step : steps) {
        if (std::exchange(node, step.node) != step.node || headingIndex < 0) {
            headingIndex = lines.size();
            lines.append(step.node);
        }
        if (!lines.at(headingIndex).endsWith(u' ' + step.stage))
            lines[headingIndex] =
                QString(lines.at(headingIndex) + "  " + getOutcomeSymbol(step.outcome) + u' ' + step.stage).trimmed();
        if (!step.detail.isEmpty())
            lines.append("    " + getOutcomeSymbol(step.outcome) + u' ' + step.detail);
    }
    return lines.join(u'\n');
}

ConnectionDiagnostics::ConnectionDiagnostics(const Profile& profile, Callback<QList<DiagnosticStep>> callback,
                                             QObject* parent)
    : QObject(parent)
    , m_deployment(profile)
    , m_callback(std::move(callback))
{
    connect(&m_deployment, &Deployment::topologyChanged, this, &ConnectionDiagnostics::probeWhenSettled);
}

void ConnectionDiagnostics::probeWhenSettled()
{
    if (!m_deployment.isSettled() || std::exchange(m_hasProbed, true))
        return;
    QList<Command> probes;
    for (const RequiredPermission& permission : getRequiredPermissions())
        probes += permission.probes;

    const QList<Node*> nodes = m_deployment.getNodes();
    auto callbacks = gatherResults<QList<DiagnosticStep>>(nodes.size(), {this, &ConnectionDiagnostics::onProbed});
    for (Node* probedNode : nodes) {
        const auto reportSteps = [node = QPointer(probedNode),
                                  nodeCallback = callbacks.takeFirst()](const Result<Replies>& replies) {
            QList<DiagnosticStep> steps = node ? buildConnectionSteps(node->connection()) : QList<DiagnosticStep>();
            if (node && replies)
                steps += buildPermissionSteps(node->formatAddress(), *replies);
            nodeCallback(steps);
        };
        probedNode->connection().sendPipeline(probes, {this, reportSteps});
    }
}

void ConnectionDiagnostics::onProbed(const QList<QList<DiagnosticStep>>& stepsByNode)
{
    QList<DiagnosticStep> steps;
    for (const QList<DiagnosticStep>& nodeSteps : stepsByNode)
        steps += nodeSteps;
    QStringList recipients;
    for (const Keyspace* keyspace : m_deployment.keyspaces())
        recipients += keyspace->passwordRecipients();
    recipients.removeDuplicates();
    if (!recipients.isEmpty()) {
        steps.append({{},
                      Tr::tr("Password"),
                      Outcome::Passed,
                      Tr::tr("The password is also sent to the nodes that the servers announce: %1. With This node "
                             "only (--this-node-only), it is not sent to replicas or other Cluster nodes.")
                          .arg(recipients.join(", "))});
    }
    for (const QString& warning : m_deployment.getWarnings())
        steps.append({{}, Tr::tr("Deployment"), Outcome::Warning, warning});
    m_callback.post(steps);
}

} // namespace lockscope
