#include "core/deployment/topology/SentinelTopologyProvider.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"

namespace lockscope {

SentinelTopologyProvider::SentinelTopologyProvider(const Endpoint& endpoint)
    : m_masterName(endpoint.sentinel.masterName)
{
    for (const Address& address : QList{Address{endpoint.host, endpoint.port}} + endpoint.sentinel.otherAddresses) {
        Endpoint sentinel = endpoint;
        sentinel.host = address.host;
        sentinel.port = address.port;
        sentinel.database = 0;
        if (!endpoint.sentinel.password.isEmpty()) {
            sentinel.user.clear();
            sentinel.password = endpoint.sentinel.password;
        }
        m_sentinels.append({.connection = new Connection(sentinel, {.isSentinel = true}, this)});
    }
}

void SentinelTopologyProvider::refreshTopology()
{
    for (qsizetype i = 0; i < m_sentinels.size(); ++i) {
        if (std::exchange(m_sentinels[i].isQueryPending, true))
            continue;
        // Only GET-MASTER-ADDR-BY-NAME returns the new master immediately after its promotion.
        m_sentinels[i].connection->sendPipeline(
            {{"SENTINEL", "GET-MASTER-ADDR-BY-NAME", m_masterName},
             {"SENTINEL", "MASTER", m_masterName},
             {"SENTINEL", "REPLICAS", m_masterName}},
            {this, std::bind_front(&SentinelTopologyProvider::onSentinelReplies, this, i)});
    }
}

void SentinelTopologyProvider::onSentinelReplies(qsizetype index, const Result<Replies>& replies)
{
    SentinelState& sentinel = m_sentinels[index];
    const Connection& connection = *sentinel.connection;
    const QString address = connection.endpoint().formatAddress();
    sentinel = {.connection = sentinel.connection};

    if (!replies) {
        const bool isLoginFailure = connection.getFailedStage() == ConnectionError::Stage::Login;
        sentinel.failure = {connection.getFailedStage(), Tr::tr("Sentinel %1").arg(replies.error().message),
                            isLoginFailure
                                ? Tr::tr("If the Sentinels have a password of their own, give it under Network in "
                                         "the connection's settings, or end the URL with ?sentinel_password=….")
                                : connection.getFailureAdvice()};
    } else if (const Reply& addressReply = replies->first(); addressReply.isError()) {
        sentinel.failure = {
            ConnectionError::Stage::Service,
            Tr::tr("%1 did not answer as a Sentinel: %2")
                .arg(address, connection.endpoint().redactSecrets(toDisplayText(addressReply.bytes)).left(120)),
            Tr::tr("Check that the port is a Sentinel's (usually 26379), and the user's permissions.")};
    } else if (const auto master = parseAnnouncedAddress(addressReply[0].bytes, addressReply[1].bytes.toLongLong())) {
        sentinel.configEpoch = std::max(0LL, replies->at(1).toFieldMap().value("config-epoch").toLongLong());
        QList<Topology::Member>& members = sentinel.topology.members;
        members.append({.address = *master});
        for (const Reply& entry : replies->at(2).elements) {
            const auto fields = entry.toFieldMap();
            const auto replica = parseAnnouncedAddress(fields.value("ip"), fields.value("port").toLongLong());
            // A Sentinel lists a dead replica indefinitely.
            if (replica && replica != master && !fields.value("flags").contains("s_down")
                && !connection.endpoint().isThisNodeOnly)
                members.append({.address = *replica, .masterIndex = 0});
        }
    } else {
        sentinel.failure = {ConnectionError::Stage::Service,
                            Tr::tr("Sentinel %1 knows no master named %2").arg(address, toQuotedText(m_masterName)),
                            Tr::tr("Check the name: SENTINEL MASTERS lists them.")};
    }
    publishTopology();
}

void SentinelTopologyProvider::publishTopology()
{
    QStringList causes;
    for (const SentinelState& sentinel : std::as_const(m_sentinels)) {
        if (sentinel.failure)
            causes.append(sentinel.failure->cause);
    }

    const SentinelState& newestSentinel = *std::ranges::max_element(m_sentinels, {}, &SentinelState::configEpoch);
    if (newestSentinel.configEpoch >= 0) {
        m_latestTopology = newestSentinel.topology;
        if (!causes.isEmpty())
            m_latestTopology.warnings = {Tr::tr("Not every Sentinel reports the master (%1).").arg(causes.join("; "))};
        return emit topologyDiscovered(m_latestTopology);
    }
    if (causes.size() < m_sentinels.size())
        return;

    ConnectionError failure = *m_sentinels.first().failure;
    failure.cause = causes.join("; ");
    if (m_latestTopology.members.isEmpty())
        return emit failed(failure);
    m_latestTopology.warnings = {
        Tr::tr("No Sentinel reports the master, so a failover would not be detected (%1).").arg(failure.cause)};
    emit topologyDiscovered(m_latestTopology);
}

} // namespace lockscope
