#include "core/deployment/topology/ClusterPipeline.h"

#include "core/redis/Log.h"
#include "core/redis/Slot.h"

namespace lockscope {

ClusterPipeline::ClusterPipeline(Keyspace& keyspace, QList<KeyedCommand> commands, Callback<Result<Replies>> callback)
    : QObject(&keyspace)
    , m_keyspace(keyspace)
    , m_commands(std::move(commands))
    , m_callback(std::move(callback))
    , m_replies(m_commands.size())
{
    bool isInTransaction = false;
    for (qsizetype i = 0; i < m_commands.size(); ++i) {
        if (isInTransaction)
            ++m_pendingGroups.last().commandCount;
        else
            m_pendingGroups.append(RoutingGroup{.firstIndex = i});
        const QByteArray commandName = m_commands.at(i).command.value(0);
        isInTransaction = commandName == "MULTI" || (isInTransaction && commandName != "EXEC");
    }
    sendRound();
}

void ClusterPipeline::sendRound()
{
    if (!m_callback.context())
        return deleteLater();

    QList<Node*> nodes;
    QList<QList<Command>> batches;
    m_sentGroups.clear();
    for (RoutingGroup& group : m_pendingGroups) {
        Node* node = group.redirectAddress ? m_keyspace.findNode(*group.redirectAddress) : nullptr;
        group.isAsking = group.isAsking && node;
        if (!node)
            node = m_keyspace.getMasterForKey(m_commands.at(group.firstIndex).key);
        if (!nodes.contains(node)) {
            nodes.append(node);
            batches.emplaceBack();
            m_sentGroups.emplaceBack();
        }
        const qsizetype index = nodes.indexOf(node);
        m_sentGroups[index].append(group);
        if (group.isAsking)
            batches[index].append(Command{"ASKING"});
        for (qsizetype i = 0; i < group.commandCount; ++i)
            batches[index].append(m_commands.at(group.firstIndex + i).command);
    }
    m_pendingGroups.clear();

    const auto callbacks = gatherResults<Result<Replies>>(nodes.size(), {this, &ClusterPipeline::onRoundReplies});
    for (qsizetype i = 0; i < nodes.size(); ++i)
        nodes[i]->connection().sendPipeline(batches.at(i), callbacks.at(i));
}

void ClusterPipeline::onRoundReplies(const QList<Result<Replies>>& nodeResults)
{
    std::optional<Error> error;
    for (qsizetype i = 0; i < nodeResults.size(); ++i) {
        if (!nodeResults.at(i)) {
            if (!error || nodeResults.at(i).error().kind == Error::Kind::OutcomeUnknown)
                error = nodeResults.at(i).error();
            continue;
        }
        auto replyIt = nodeResults.at(i)->begin();
        for (RoutingGroup& group : m_sentGroups[i]) {
            replyIt += group.isAsking ? 1 : 0;
            std::copy_n(replyIt, group.commandCount, m_replies.begin() + group.firstIndex);
            replyIt += group.commandCount;
            if (updateRedirection(group))
                m_pendingGroups.append(group);
            else if (!m_hasWritten)
                m_hasWritten = group.commandCount > 1 || !isReadOnlyCommand(m_commands.at(group.firstIndex).command);
        }
    }
    if (error)
        return finish(fail(error->message, m_hasWritten ? Error::Kind::OutcomeUnknown : error->kind));

    constexpr int maxRounds = 8;
    const bool isOnlyNode = !m_keyspace.coversAllKeys() && m_keyspace.getNodes().size() == 1;
    if (m_pendingGroups.isEmpty() || isOnlyNode || ++m_roundCount == maxRounds)
        return finish(m_replies);
    logForEndpoint(m_keyspace.endpoint(), redirectLog(),
                   QStringLiteral("round %1: %2 to send again, the first %3")
                       .arg(QString::number(m_roundCount), QString::number(m_pendingGroups.size()),
                            m_pendingGroups.first().redirectAddress
                                ? (m_pendingGroups.first().isAsking ? "ASK " : "MOVED ")
                                      + m_pendingGroups.first().redirectAddress->toString()
                                : QString("TRYAGAIN")));
    m_keyspace.refreshTopology();
    // Later retries are delayed, so that the slot migration can finish or a new node can be discovered.
    QTimer::singleShot(50ms * (m_roundCount - 1), this, &ClusterPipeline::sendRound);
}

/// Returns whether `group` was rejected with MOVED, ASK or TRYAGAIN, and if so stores its next target.
bool ClusterPipeline::updateRedirection(RoutingGroup& group)
{
    for (qsizetype i = group.firstIndex; i < group.firstIndex + group.commandCount; ++i) {
        const Reply& reply = m_replies.at(i);
        if (!reply.isError())
            continue;
        // An error from a script that has already run can start with any word, so the full text and the slot are
        // checked.
        if (reply.bytes == "TRYAGAIN Multiple keys request during rehashing of slot") {
            group = {.firstIndex = group.firstIndex, .commandCount = group.commandCount};
            return true;
        }
        const QByteArrayList tokens = reply.bytes.split(' ');
        if ((reply.isError("MOVED") || reply.isError("ASK")) && tokens.size() == 3
            && tokens.at(1).toInt() == computeKeySlot(m_commands.at(i).key)) {
            group.redirectAddress = parseAnnouncedAddress(tokens.at(2));
            group.isAsking = reply.isError("ASK");
            return true;
        }
    }
    return false;
}

void ClusterPipeline::finish(const Result<Replies>& result)
{
    deleteLater();
    m_callback(result);
}

} // namespace lockscope
