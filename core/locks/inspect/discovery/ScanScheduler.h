#pragma once

#include "core/locks/inspect/discovery/ScanPass.h"

namespace lockscope {

/// Schedules the search of one master as a sequence of passes: first the keys whose names suggest a lock, then all
/// others. In a live search, background passes follow indefinitely.
class ScanScheduler : public QObject {
    Q_OBJECT

public:
    /// `context` and `readQueue` must outlive the scheduler.
    ScanScheduler(Keyspace& keyspace, int keyspaceIndex, Node& node, const DiscoveryContext& context,
                  ReadQueue& readQueue);

    /// Restarts the search. The passes after the first use ScanRate::Throttled, unless the search requests full speed.
    void restart(ScanRate initialRate);
    void cancel();
    /// Cancels the running passes. A live search retries after a delay.
    void handleFailure(const Error& error);
    /// Call this when the node has reconnected. A live search restarts, because failed commands may now succeed and
    /// keys may have changed.
    void resume();
    /// Call this periodically.
    void startRunIfDue();

    ScanPass& pass() { return m_pass; }
    const ScanPass& pass() const { return m_pass; }
    /// Whether this is the initial search, which the user is waiting for.
    bool isInitial() const { return m_isInitial; }
    bool isRunning() const { return m_runContext != nullptr; }
    const std::optional<Error>& lastError() const { return m_lastError; }

signals:
    void stateChanged();

private:
    void reportPayload(decltype(Observation::payload) payload);
    /// Passes the node's own role and slots to `callback`, or an empty array if slot migration need not be checked.
    void requestSlots(const Callback<QByteArray>& callback);
    void beginRun();
    void startPass(ScanPassKind passKind, ScanRate rate);
    void onPassEnded(const PassEnded& result);
    void endRun(const QByteArray& currentSlots);
    void cancelRun();

    Keyspace& m_keyspace;
    int m_keyspaceIndex;
    Node& m_node;
    const DiscoveryContext& m_context;
    ScanPass m_pass;

    std::unique_ptr<QObject> m_runContext; ///< The callback context of the passes of one run.
    bool m_isInitial = true;
    ScanRate m_initialRate = ScanRate::Full;
    bool m_isCancelled = false;
    QByteArray m_slotsAtStart;
    bool m_haveSlotsMoved = false;
    std::optional<Error> m_lastError;
    Millis m_retryDelay{}; ///< The delay after the latest failure.
    Instant m_nextRunAt;
};

} // namespace lockscope
