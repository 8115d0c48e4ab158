#include "core/locks/trace/Tracer.h"

#include "core/deployment/profiles/ServerIdentities.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/trace/FileTraceSession.h"
#include "core/locks/trace/live/ContendedLockReader.h"
#include "core/locks/trace/live/OwnerTracker.h"

namespace lockscope::trace {
namespace {

/// The server does not count waiters that poll. Each of them appears in the trace within this time.
constexpr Micros maxPollInterval = 2s;

/// Checks the lock `id` and, transitively, the locks that its waiters hold, since a deadlock cycle would pass through
/// those.
bool areParticipantsResolved(const LockStore& store, const LockId& id)
{
    const RecordPtr targetRecord = store.findRecord(id);
    if (!targetRecord || targetRecord->goneAt)
        return true;
    // The next attempt of each waiter confirms a deadlock that is only inferred so far.
    const auto isUnconfirmed = [](const TraceFinding& finding) { return finding.isOngoing() && finding.isInferred; };
    if (!UnresolvedParticipants::fromRecord(*targetRecord).isEmpty()
        || (targetRecord->lock.participants
            && std::ranges::any_of(targetRecord->lock.participants->findings, isUnconfirmed)))
        return false;

    QMultiHash<QByteArray, RecordPtr> contendedLocks; // Keyed by holder.
    for (const RecordPtr& record : store.records()) {
        for (const Holder& holder :
             !record->goneAt && record->getState().waiterCount > 0 ? record->getState().holders : QList<Holder>())
            contendedLocks.insert(stripOwnerRole(holder.owner), record);
    }
    for (QList<RecordPtr> pendingRecords{targetRecord}; !pendingRecords.isEmpty();) {
        const RecordPtr record = pendingRecords.takeLast();
        if (UnresolvedParticipants::fromRecord(*record).waiterCount > 0)
            return false;
        for (const Participant& waiter : record->lock.getTracedWaiters()) {
            pendingRecords += contendedLocks.values(stripOwnerRole(waiter.owner));
            contendedLocks.remove(stripOwnerRole(waiter.owner));
        }
    }
    return true;
}

} // namespace

Tracer::Tracer() = default;

Tracer::~Tracer() = default;

const FileTraceSession* Tracer::getFileSession() const
{
    return qobject_cast<const FileTraceSession*>(session());
}

void Tracer::guessHolders(const LockId& id, const Callback<ClientList>& callback)
{
    m_ownerTracker->guessHolders(id, callback);
}

void Tracer::setInspector(Inspector* inspector)
{
    if (getLiveSession())
        m_session.reset();
    m_inspector = inspector;
    m_ownerTracker = inspector ? std::make_unique<OwnerTracker>(*inspector) : nullptr;
    emit changed();
}

void Tracer::start(const Profile& profile, const LiveTraceSession::Options& options,
                   const std::optional<LockId>& targetLock)
{
    m_targetLock = targetLock;
    Profile guardedProfile = profile;
    guardedProfile.isTraceForbidden |= !profile.isNewlyStarted && !checkSafetyFlagsReadable();
    setSession(std::make_unique<LiveTraceSession>(m_inspector->deployment(), guardedProfile, options));
}

void Tracer::openCapture(const QString& path, const LockRules& rules)
{
    setSession(std::make_unique<FileTraceSession>(path, rules));
}

QByteArray Tracer::findScriptSource(const QByteArray& sha) const
{
    for (const ScriptUsage& script : m_session ? m_session->result()->scripts : QList<ScriptUsage>()) {
        if (ScriptCall{script.source}.computeSha() == sha)
            return script.source;
    }
    return {};
}

void Tracer::stop()
{
    if (m_session)
        m_session->stop();
}

void Tracer::setSession(std::unique_ptr<TraceSession> newSession)
{
    m_session = std::move(newSession);
    connect(m_session.get(), &TraceSession::updated, this, &Tracer::onUpdated);
    emit changed();
}

void Tracer::onUpdated()
{
    const TraceResult& result = *m_session->result();
    if (getLiveSession())
        m_ownerTracker->applyTraceResult(result);
    if (isLive() && m_targetLock && result.endTime - result.startTime >= maxPollInterval) {
        if (areParticipantsResolved(m_inspector->getStore(), *m_targetLock))
            m_session->stop();
    }
    emit changed();
}

UnresolvedParticipants UnresolvedParticipants::fromRecord(const LockRecord& record)
{
    const LockState& state = record.getState();
    UnresolvedParticipants unresolved;
    unresolved.holderCount = std::ranges::count_if(state.holders, [&record](const Holder& holder) {
        return std::ranges::all_of(record.lock.findClients(holder.owner), &Client::isInferred);
    });
    QByteArrayList seenOwners;
    for (const Participant& waiter : record.lock.getTracedWaiters())
        seenOwners += waiter.owner;
    unresolved.waiterCount = countUnseenWaiters(state, seenOwners);
    return unresolved;
}

} // namespace lockscope::trace
