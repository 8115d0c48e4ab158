#pragma once

#include "core/deployment/Profile.h"
#include "core/locks/inspect/Lock.h"
#include "core/locks/trace/TraceSession.h"
#include "core/locks/trace/live/ClientList.h"
#include "core/locks/trace/live/LoadGuard.h"

#include <QTimer>

namespace lockscope::trace {

class MonitorConnection;

/// Traces every master of a deployment. It checks their load first, and ends after Options::duration. If MONITOR cannot
/// run on any master, it reports the possible deadlocks that the keys and their subscribers suggest.
class LiveTraceSession : public TraceSession {
    Q_OBJECT

public:
    static constexpr Millis defaultDuration = 45s;
    static constexpr Millis maxDuration = 1h;

    struct Options {
        Millis duration = defaultDuration;
        /// Starts despite an overridable TraceError. The limits that stop a running trace still apply.
        bool skipsLoadCheck = false;
    };

    /// `deployment` must outlive the session. `profile` is the deployment's profile, with any later edits.
    LiveTraceSession(Deployment& deployment, const Profile& profile, Options options);
    ~LiveTraceSession() override;

    const Options& options() const { return m_options; }
    Millis getRemainingTime() const;
    bool isClientListDenied() const { return m_isClientListDenied; }
    double getProgress() const override;
    void stop() override;

private:
    struct MonitoredServer {
        std::unique_ptr<MonitorConnection> monitor;
        int keyspace = 0;
        Millis clockOffset{};
        CaptureReader* reader = nullptr; ///< Null until MONITOR has started.
    };

    void onTopologyChanged();
    QSet<QString> getMasterAddresses() const;
    void checkServers();
    void onChecked(const QList<std::optional<TraceError>>& errors);
    void openMonitors(const ClientList& clients);
    void onOpened(const QList<std::optional<TraceError>>& failures);
    void attachReader(MonitoredServer& server);
    void publishUpdate();
    void pollContendedLocks();
    void onLocksRead(const QList<Lock>& locks);
    void applyClientList(const ClientList& clients);
    void detectSuspension();
    void addUnseenWaiters(TraceResult& result) const;
    void requestEvictionCounts(const QHash<QString, ServerLoad>& baselines);
    void closeMonitors();
    void inferWithoutMonitor();

    Deployment& m_deployment;
    LockRules m_rules;
    bool m_isForbidden;
    Options m_options;
    std::vector<MonitoredServer> m_servers;
    QSet<QString> m_masterAddresses;
    Millis m_clockOffset{}; ///< The trace's reference clock minus the local clock.
    /// The context of all pending callbacks. Replacing it cancels them.
    std::unique_ptr<QObject> m_callbackContext = std::make_unique<QObject>();
    std::optional<QList<Lock>> m_firstPolledLocks;
    QList<Lock> m_latestPolledLocks;
    Instant m_lastHeartbeatAt;
    QTimer m_heartbeatTimer;
    QTimer m_endTimer;
    QTimer m_publishTimer;
    bool m_isEnding = false;
    bool m_isClientListDenied = false;
};

} // namespace lockscope::trace
