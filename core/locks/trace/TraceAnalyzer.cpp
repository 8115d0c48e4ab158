#include "core/locks/trace/TraceAnalyzer.h"

namespace lockscope::trace {
namespace {

/// When the queue exceeds this size, operations are applied even though an earlier one may still arrive.
constexpr size_t maxPendingUpdates = 100'000;

qint64 countAttempts(const Contention& contention)
{
    return contention.failedAttemptCount + contention.acquisitionCount;
}

template <class Row>
bool isMoreContended(const Row& a, const Row& b)
{
    const auto getSortKey = [](const Row& row) {
        return std::pair(row.contention.failedAttemptCount, row.contention.acquisitionCount);
    };
    return getSortKey(a) > getSortKey(b);
}

void appendMissingContenders(QList<Contender>& contenders, const QList<Contender>& additions)
{
    for (const Contender& addition : additions) {
        if (std::ranges::none_of(contenders, [&](const Contender& contender) {
                return contender.participant.owner == addition.participant.owner;
            }))
            contenders += addition;
    }
}

/// A Redlock client sends the same commands to every member. The statistics therefore come from the member with the
/// most attempts, and the other members add only the locks, holders and findings that it lacks.
TraceResult mergeMembers(QList<TraceResult> members)
{
    const auto countTotalAttempts = [](const TraceResult& result) {
        qint64 attemptCount = 0;
        for (const PrefixStatistics& prefixStatistics : result.prefixes)
            attemptCount += countAttempts(prefixStatistics.contention);
        return attemptCount;
    };
    std::ranges::stable_sort(members, std::greater(), countTotalAttempts);
    TraceResult mergedResult = members.takeFirst();
    QHash<DatabaseKey, qsizetype> lockIndexes;
    for (qsizetype i = 0; !members.isEmpty() && i < mergedResult.locks.size(); ++i)
        lockIndexes.insert(mergedResult.locks.at(i).key, i);

    for (const TraceResult& member : std::as_const(members)) {
        mergedResult.exceededLimits.insert_range(member.exceededLimits);
        for (const LockResult& lock : member.locks) {
            if (!lockIndexes.contains(lock.key)) {
                lockIndexes.insert(lock.key, mergedResult.locks.size());
                mergedResult.locks += lock;
            }
            appendMissingContenders(mergedResult.locks[lockIndexes[lock.key]].holders, lock.holders);
            appendMissingContenders(mergedResult.locks[lockIndexes[lock.key]].waiters, lock.waiters);
        }
        for (const TraceDiagnostic& diagnostic : member.diagnostics) {
            const auto isSame = [&](const TraceDiagnostic& existing) {
                return existing.finding.kind == diagnostic.finding.kind
                       && std::ranges::find_first_of(existing.keys, diagnostic.keys) != existing.keys.end();
            };
            if (std::ranges::any_of(mergedResult.diagnostics, isSame))
                continue;
            mergedResult.diagnostics += diagnostic;
            std::ranges::copy_if(
                member.waitForGraph, std::back_inserter(mergedResult.waitForGraph), [&](const WaitForEdge& edge) {
                    return diagnostic.finding.isOngoing() && edge.isInCycle && diagnostic.keys.contains(edge.key);
                });
        }
    }
    return mergedResult;
}

} // namespace

/// One member of a Redlock set. Without Redlock, a single member represents all servers, across which the keys are
/// sharded.
class TraceAnalyzer::SetMember {
public:
    SetMember(const LockRules& rules, ClientRegistry& clientRegistry)
        : keyFilter(rules)
        , store(clientRegistry, std::bind_front(&LockKeyFilter::removeKey, &keyFilter))
    {
    }

    LockKeyFilter keyFilter;
    TraceStore store;
    int serverCount = 0;
};

class TraceAnalyzer::ServerSink : public CaptureReader::Sink {
public:
    ServerSink(TraceAnalyzer& analyzer, SetMember& member, int keyspace, Micros clockOffset, QString address)
        : reader(member.keyFilter, *this, keyspace, clockOffset)
        , m_analyzer(analyzer)
        , m_member(member)
        , m_address(std::move(address))
    {
    }

    void onOperation(LockOperation operation) override
    {
        if (QString scriptId = m_analyzer.m_clientRegistry.resolveConnectionId(operation.client(), m_address);
            scriptId != operation.client()) {
            auto command = std::make_shared<CapturedCommand>(*operation.command);
            command->client = std::move(scriptId);
            operation.command = std::move(command);
        }
        if (m_member.serverCount == 1)
            return m_analyzer.applyOperation(m_member, operation);
        const Micros time = operation.time();
        m_analyzer.m_pendingUpdates.emplace(
            time, [this, operation = std::move(operation)] { m_analyzer.applyOperation(m_member, operation); });
        if (m_analyzer.m_pendingUpdates.size() > maxPendingUpdates)
            m_analyzer.applyPendingUpTo(m_analyzer.m_pendingUpdates.begin()->first);
    }

    void onClientInfo(const QString& client, const QByteArray& name, const QByteArray& library) override
    {
        m_analyzer.updateClient({client, name, library, m_address});
    }

    void onScriptSource(const QByteArray& sha, const QByteArray& source) override
    {
        m_analyzer.m_scriptSources.insert(sha, new QByteArray(source), source.size() + 100);
    }

    CaptureReader reader;

private:
    TraceAnalyzer& m_analyzer;
    SetMember& m_member;
    QString m_address;
};

TraceAnalyzer::TraceAnalyzer(const LockRules& rules, int lockSetSize)
{
    for (int i = 0; i < lockSetSize; ++i)
        m_members.push_back(std::make_unique<SetMember>(rules, m_clientRegistry));
}

TraceAnalyzer::~TraceAnalyzer() = default;

CaptureReader& TraceAnalyzer::addServer(int keyspace, Micros clockOffset, const QString& address)
{
    const int index = keyspace % int(m_members.size());
    SetMember& member = *m_members.at(index);
    ++member.serverCount;
    return m_servers.emplace_back(std::make_unique<ServerSink>(*this, member, keyspace - index, clockOffset, address))
        ->reader;
}

void TraceAnalyzer::applySnapshot(const DatabaseKey& key, int keyspace, LockState state, Micros time, Micros latency)
{
    // Queue the snapshot, so that it is applied only after all lines up to `time` have arrived.
    SetMember& member = *m_members.at(keyspace % m_members.size());
    member.keyFilter.redactSnapshot(key, state);
    m_pendingUpdates.emplace(time, [&member, key, state = std::move(state), time, latency] {
        member.store.applySnapshot(key, state, time, latency);
    });
}

void TraceAnalyzer::applyPendingUpTo(Micros time)
{
    while (!m_pendingUpdates.empty() && m_pendingUpdates.begin()->first <= time)
        m_pendingUpdates.extract(m_pendingUpdates.begin()).mapped()();
}

void TraceAnalyzer::finish()
{
    Micros lastLineTime{};
    for (const auto& server : m_servers) {
        server->reader.flush();
        lastLineTime = std::max(lastLineTime, server->reader.progress().lastLineTime);
    }
    applyPendingUpTo(lastLineTime);
    m_pendingUpdates.clear(); // Discard snapshots that are later than the last line.
}

TraceResult TraceAnalyzer::buildResult()
{
    CaptureReader::Progress totalProgress;
    for (const auto& server : m_servers) {
        const CaptureReader::Progress& progress = server->reader.progress();
        totalProgress = {totalProgress.lineCount + progress.lineCount,
                         totalProgress.skippedLineCount + progress.skippedLineCount,
                         {},
                         std::max(totalProgress.lastLineTime, progress.lastLineTime)};
    }
    // Do not advance past a queued operation, which may be a renewal.
    const Micros now = m_pendingUpdates.empty() ? totalProgress.lastLineTime
                                                : std::min(totalProgress.lastLineTime, m_pendingUpdates.begin()->first);
    QList<TraceResult> members;
    for (const auto& member : m_members)
        members += member->store.buildResult(now);

    TraceResult result = mergeMembers(std::move(members));
    result.startTime = getStartTime().value_or(now);
    result.endTime = now;
    result.lineCount = totalProgress.lineCount;
    result.skippedLineCount = totalProgress.skippedLineCount;
    result.hasSharedConnections = m_clientRegistry.hasProxy();
    result.scripts = m_scripts.values();
    if (m_hasOmittedScripts)
        result.exceededLimits.insert(TraceLimit::Scripts);
    std::ranges::stable_sort(result.scripts, std::greater(), &ScriptUsage::callCount);
    std::ranges::sort(result.locks, {}, [](const LockResult& lock) {
        return std::tie(lock.key.name, lock.key.database, lock.key.keyspace, lock.key.field);
    });
    std::ranges::stable_sort(result.locks, isMoreContended<LockResult>);
    std::ranges::sort(result.prefixes, {}, &PrefixStatistics::prefix);
    std::ranges::stable_sort(result.prefixes, isMoreContended<PrefixStatistics>);
    std::ranges::stable_sort(result.diagnostics, {}, [](const TraceDiagnostic& diagnostic) {
        const TraceFinding::Kind kind = diagnostic.finding.kind;
        return std::tuple(getTraceFindingInfo(kind).severity != Severity::Critical, kind, diagnostic.finding.hasEnded);
    });

    const auto addClient = [&](const QString& address) {
        if (!address.isEmpty() && !result.clients.contains(address))
            result.clients.insert(address, m_clientRegistry.getClient(address, now));
    };
    for (const TimelineSpan& span : std::as_const(result.spans))
        addClient(span.request.attemptClient);
    for (const LockResult& lock : std::as_const(result.locks))
        std::ranges::for_each(lock.contention.byClient, addClient, &Contention::ClientStatistics::client);
    return result;
}

qint64 TraceAnalyzer::getLostLineCount() const
{
    qint64 lostLineCount = 0;
    for (const auto& server : m_servers)
        lostLineCount += server->reader.validator().getLostLineCount();
    return lostLineCount;
}

QByteArrayList TraceAnalyzer::getUntracedLockNames() const
{
    QByteArrayList names;
    for (const auto& server : m_servers)
        names += server->reader.untracedLockDetector().getLockNames();
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
}

void TraceAnalyzer::applyOperation(SetMember& member, const LockOperation& operation)
{
    member.store.applyOperation(operation, getStartTime().value_or(operation.time()));
    if (!operation.command->scriptId.isEmpty() && !m_clientRegistry.isOwnConnection(operation.client()))
        recordScriptUse(operation);
}

void TraceAnalyzer::recordScriptUse(const LockOperation& operation)
{
    using enum LockOperation::Kind;
    const QByteArray& scriptId = operation.command->scriptId;
    // One script call may renew many locks. Count the call once.
    const CapturedCommandPtr previousCommand = std::exchange(m_latestScriptCommand, operation.command);
    if (previousCommand && previousCommand->time == operation.time() && previousCommand->client == operation.client())
        return;
    if (m_scripts.size() == maxScripts && !m_scripts.contains(scriptId)) {
        m_hasOmittedScripts = true;
        return;
    }
    ScriptUsage& usage = m_scripts[scriptId];
    ++usage.callCount;
    // Prefer a call that succeeded as the sample: it shows more of the script than a call that returned early.
    const auto isPartialRun = [](LockOperation::Kind kind) {
        return kind == Refused || kind == OwnerMismatched || kind == CountDecremented || kind == Reentered;
    };
    if (!usage.sampleCommand || isPartialRun(usage.role) || !isPartialRun(operation.kind)) {
        usage.id = scriptId;
        usage.role = operation.kind;
        usage.sampleCommand = operation.command;
    }
    if (const QByteArray* source = usage.source.isEmpty() ? m_scriptSources[scriptId] : nullptr)
        usage.source = *source;
}

std::optional<Micros> TraceAnalyzer::getStartTime() const
{
    std::optional<Micros> startTime;
    for (const auto& server : m_servers) {
        if (const std::optional<Micros> serverStartTime = server->reader.progress().firstLineTime)
            startTime = std::min(*serverStartTime, startTime.value_or(*serverStartTime));
    }
    return startTime;
}

} // namespace lockscope::trace
