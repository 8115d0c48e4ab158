#include "core/locks/release/NodeWrite.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/release/Preconditions.h"
#include "core/redis/Redirection.h"

namespace lockscope {

namespace {

QString formatServerError(const QByteArray& error)
{
    return Tr::tr("The server replied: %1").arg(toDisplayText(error, 300));
}

} // namespace

NodeWrite::NodeWrite(Keyspace& keyspace, NodeWriteRequest request, Callback<NodeOutcome> callback)
    : QObject(&keyspace)
    , m_keyspace(keyspace)
    , m_request(std::move(request))
    , m_callback(std::move(callback))
    , m_result{m_request.address}
{
    if (m_request.call)
        m_keyspace.send({m_request.call->keys.first(), m_request.call->buildCommand()},
                        {this, &NodeWrite::onChangeReply});
    else
        finish(WriteOutcome::Refused, Tr::tr("The key is not a lock on this node."));
}

void NodeWrite::onChangeReply(const Result<Reply>& reply)
{
    if (!reply) {
        const Error& error = reply.error();
        if (error.kind == Error::Kind::OutcomeUnknown)
            return finish(WriteOutcome::Unknown,
                          Tr::tr("The script was sent, and may have run. %1").arg(error.message));
        if (error.kind == Error::Kind::NotSent)
            return finish(WriteOutcome::Unknown,
                          Tr::tr("Nothing was sent, so it may still have the lock. %1").arg(error.message));
        return finish(WriteOutcome::Refused, error.message);
    }
    if (const std::optional<QString> message = describeRedirection(*reply))
        return finish(WriteOutcome::Refused, *message);
    if (reply->isError())
        return finish(WriteOutcome::Refused, formatServerError(reply->bytes));

    const QByteArray& status = (*reply)[0].bytes;
    if (status == "done" && m_request.separateWake)
        m_keyspace.send(*m_request.separateWake, {this, &NodeWrite::onWakeReply});
    else if (status == "done")
        parseWakeReply(*reply);
    else if (status == "absent")
        onAbsent();
    else if (status == "owner-changed")
        finish(WriteOutcome::OwnerChanged, {});
    else if (status == "count-changed")
        finish(WriteOutcome::Refused, Tr::tr("The count has changed since the lock was read."));
    else if (status == "has-expiry")
        finish(m_request.mayKeepExpiry ? WriteOutcome::Done : WriteOutcome::Refused,
               Tr::tr("The lock already has a TTL."));
    else if (status == "held")
        finish(WriteOutcome::Refused, Tr::tr("The lock is held, so its waiters could not acquire it."));
    else
        finish(WriteOutcome::Unknown, Tr::tr("The script returned an unexpected reply."));
}

void NodeWrite::onAbsent()
{
    const std::optional<QString> absenceWarning = findAbsenceWarning(m_keyspace, m_request.call->keys.first());
    finish(absenceWarning ? WriteOutcome::Unknown : WriteOutcome::Absent, absenceWarning.value_or(QString()));
}

void NodeWrite::onWakeReply(const Result<Reply>& reply)
{
    if (reply && !reply->isError())
        return parseWakeReply(*reply);
    m_result.isWoken = false;
    finish(WriteOutcome::Done, reply ? formatServerError(reply->bytes) : reply.error().message);
}

void NodeWrite::parseWakeReply(const Reply& reply)
{
    // The status is followed by the errors of PUBLISH and SPUBLISH. Both commands must succeed only on a Cluster that
    // supports sharded channels.
    QByteArray publishError = reply[1].bytes;
    if (publishError.isEmpty() && m_request.isCluster && !reply[2].bytes.toLower().contains("unknown"))
        publishError = reply[2].bytes;
    if (!reply[1].isNil())
        m_result.isWoken = publishError.isEmpty();
    finish(WriteOutcome::Done, publishError.isEmpty() ? QString() : formatServerError(publishError));
}

void NodeWrite::finish(WriteOutcome outcome, const QString& detail)
{
    m_result.outcome = outcome;
    m_result.detail = detail;
    m_callback.post(m_result);
    deleteLater();
}

} // namespace lockscope
