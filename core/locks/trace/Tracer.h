#pragma once

#include "core/locks/inspect/LockRecord.h"
#include "core/locks/trace/live/LiveTraceSession.h"

namespace lockscope {
class Inspector;
}

namespace lockscope::trace {

class FileTraceSession;
class OwnerTracker;

/// Owns the window's current trace session, and forwards its results to the inspector of the Locks screen.
class Tracer : public QObject {
    Q_OBJECT

public:
    Tracer();
    ~Tracer() override;

    /// Ends and discards a live trace. Call it again, with another inspector or null, before `inspector` is destroyed.
    void setInspector(Inspector* inspector);

    /// start() and openCapture() replace the current session. If `targetLock` is set, the trace ends once the holders
    /// and waiters of that lock are identified.
    void start(const Profile& profile, const LiveTraceSession::Options& options,
               const std::optional<LockId>& targetLock = {});
    void openCapture(const QString& path, const LockRules& rules);
    void stop();

    /// Returns null before the first session.
    const TraceSession* session() const { return m_session.get(); }
    /// These return null unless the session has the requested type.
    const LiveTraceSession* getLiveSession() const { return qobject_cast<const LiveTraceSession*>(session()); }
    const FileTraceSession* getFileSession() const;
    bool isBusy() const { return m_session && m_session->stage() != TraceSession::Stage::Ended; }
    bool isLive() const { return getLiveSession() && isBusy(); }

    /// Returns the source of the traced script whose SHA-1 is `sha`, or an empty array if there is none.
    QByteArray findScriptSource(const QByteArray& sha) const;

    /// See OwnerTracker::guessHolders(). An inspector must be set.
    void guessHolders(const LockId& id, const Callback<ClientList>& callback);

signals:
    void changed();

private:
    void setSession(std::unique_ptr<TraceSession> newSession);
    void onUpdated();

    Inspector* m_inspector = nullptr;
    std::unique_ptr<OwnerTracker> m_ownerTracker;
    std::unique_ptr<TraceSession> m_session;
    std::optional<LockId> m_targetLock;
};

/// Counts the holders and waiters of a lock whose clients are not identified yet.
struct UnresolvedParticipants {
    qsizetype holderCount = 0; ///< Holders for which no client was observed.
    qint64 waiterCount = 0;    ///< Waiters that the server counts, but that were not observed.

    static UnresolvedParticipants fromRecord(const LockRecord& record);
    bool isEmpty() const { return holderCount == 0 && waiterCount == 0; }
};

} // namespace lockscope::trace
