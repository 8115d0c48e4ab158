#include "core/locks/inspect/discovery/ScanScheduler.h"

#include "core/redis/Log.h"

namespace lockscope {
namespace {

constexpr Millis runInterval = 500ms;

/// Extracts the flags, epoch and slots of the replying node from `nodes`, a reply to CLUSTER NODES.
QByteArray extractOwnSlots(const QByteArray& nodes)
{
    for (const QByteArray& line : nodes.split('\n')) {
        if (const QByteArrayList fields = line.split(' '); fields.value(2).contains("myself"))
            return (QByteArrayList{fields.at(2), fields.value(6)} + fields.mid(8)).join(' ');
    }
    return {};
}

} // namespace

ScanScheduler::ScanScheduler(Keyspace& keyspace, int keyspaceIndex, Node& node, const DiscoveryContext& context,
                             ReadQueue& readQueue)
    : m_keyspace(keyspace)
    , m_keyspaceIndex(keyspaceIndex)
    , m_node(node)
    , m_context(context)
    , m_pass(keyspace, keyspaceIndex, node, context, readQueue)
{
    connect(&m_pass, &ScanPass::progressed, this, [this](const PassProgress& progress) { reportPayload(progress); });
    connect(&m_pass, &ScanPass::ended, this, &ScanScheduler::onPassEnded);
    connect(&m_pass, &ScanPass::failed, this, &ScanScheduler::handleFailure);
    connect(&m_pass, &ScanPass::commandsSent, this, [this] {
        if (std::exchange(m_lastError, std::nullopt))
            emit stateChanged();
    });
}

void ScanScheduler::restart(ScanRate initialRate)
{
    cancelRun();
    m_isInitial = true;
    m_initialRate = initialRate;
    m_isCancelled = false;
    m_nextRunAt = {};
    reportPayload(SearchStarted());
    startRunIfDue();
    emit stateChanged();
}

void ScanScheduler::cancel()
{
    if (!std::exchange(m_isInitial, false))
        return;
    cancelRun();
    m_isCancelled = true;
    reportPayload(SearchEnded{.isCancelled = true});
    emit stateChanged();
}

void ScanScheduler::handleFailure(const Error& error)
{
    logForEndpoint(m_node.endpoint(), searchLog(), "failed: " + error.message);
    cancelRun();
    m_lastError = error;
    // Back off, because each denied command adds an entry to the server's ACL log.
    m_retryDelay = error.kind == Error::Kind::Rejected ? std::clamp<Millis>(m_retryDelay * 2, 2s, 30s) : 1s;
    m_nextRunAt = m_context.search.isLive ? now() + m_retryDelay : Instant::max();
    emit stateChanged();
}

void ScanScheduler::resume()
{
    if (!m_context.search.isLive)
        return;
    m_lastError.reset();
    if (!m_isCancelled)
        restart(m_isInitial ? m_initialRate : ScanRate::Throttled);
}

void ScanScheduler::startRunIfDue()
{
    if (!m_runContext && !m_isCancelled && now() >= m_nextRunAt && m_node.connection().isReady())
        beginRun();
}

void ScanScheduler::reportPayload(decltype(Observation::payload) payload)
{
    m_context.reportObservation({makeObservationSource(m_keyspaceIndex, m_node), Timestamp::now(), std::move(payload)});
}

void ScanScheduler::requestSlots(const Callback<QByteArray>& callback)
{
    if (!m_keyspace.isCluster() || !(m_isInitial || m_haveSlotsMoved))
        return callback({});
    m_node.connection().send({"CLUSTER", "NODES"}, {callback.context(), [this, callback](const Result<Reply>& reply) {
                                                        if (!reply)
                                                            return handleFailure(reply.error());
                                                        callback(extractOwnSlots(reply->bytes));
                                                    }});
}

void ScanScheduler::beginRun()
{
    m_runContext = std::make_unique<QObject>();
    requestSlots({m_runContext.get(), [this](const QByteArray& currentSlots) {
                      m_slotsAtStart = currentSlots;
                      // After the initial search, one pass examines both the names and the contents.
                      startPass(m_context.search.isFiltered() ? ScanPassKind::Matches
                                : m_isInitial                 ? ScanPassKind::Names
                                                              : ScanPassKind::AllKeys,
                                m_initialRate);
                  }});
}

void ScanScheduler::startPass(ScanPassKind passKind, ScanRate rate)
{
    m_pass.start(passKind,
                 !m_isInitial                     ? ScanRate::Background
                 : m_context.search.isUnthrottled ? ScanRate::Full
                                                  : rate,
                 m_isInitial);
    if (m_isInitial)
        reportPayload(PassProgress{passKind});
}

void ScanScheduler::onPassEnded(const PassEnded& result)
{
    m_lastError.reset();
    m_retryDelay = {};
    if (m_isInitial) {
        constexpr std::array names{"names", "hashes", "shapes", "matches"};
        logForEndpoint(m_node.endpoint(), searchLog(),
                       QStringLiteral("ended the pass over %1 of %2 keys after %3 ms")
                           .arg(names.at(size_t(result.passKind)))
                           .arg(m_pass.keyCount())
                           .arg((now() - result.startedAt.monotonic).count()));
    }
    reportPayload(result);

    if (result.passKind == ScanPassKind::Names)
        startPass(ScanPassKind::AllKeys, ScanRate::Throttled);
    else
        requestSlots({m_runContext.get(), std::bind_front(&ScanScheduler::endRun, this)});
}

void ScanScheduler::endRun(const QByteArray& currentSlots)
{
    // The keys of a partly migrated slot move in one direction, so a second search finds any that the first missed.
    m_haveSlotsMoved = currentSlots != m_slotsAtStart || (currentSlots.contains('[') && !m_haveSlotsMoved);
    m_runContext.reset();
    m_isInitial = false;
    m_nextRunAt = m_context.search.isLive ? now() + runInterval : Instant::max();
    reportPayload(SearchEnded{.haveSlotsMoved = m_haveSlotsMoved});
    emit stateChanged();
}

void ScanScheduler::cancelRun()
{
    m_runContext.reset();
    m_pass.stop();
}

} // namespace lockscope
