#pragma once

#include "core/locks/inspect/discovery/ObservationReader.h"

#include <QSet>

#include <array>
#include <deque>

namespace lockscope {

/// The queue of keys to read on one master. Only one batch is in flight at a time, so results arrive in order.
class ReadQueue : public QObject {
    Q_OBJECT

public:
    /// In priority order. All lanes except Urgent share a command budget: see setSearchThrottled().
    enum class Lane {
        Urgent,      ///< Keys whose change was pushed, or that are about to expire.
        Probe,       ///< Keys that have a waiter, or that the user entered.
        Focus,       ///< Keys that are visible on the screen.
        LockName,    ///< Scanned keys whose names suggest a lock.
        Sweep,       ///< The periodic poll of all tracked locks.
        Speculative, ///< Keys selected by a scan that examines every key.
    };

    /// This rate uses about 1% of a server core.
    static constexpr int throttledCommandsPerSecond = 3000;

    /// `rules` must outlive the queue.
    ReadQueue(const ObservationReader::Target& target, const LockRules& rules, QObject* parent);

    void enqueueKey(Lane lane, QByteArray key);
    void clear(Lane lane);
    /// With `isThrottled` false, the lanes that a search fills are exempt from the budget. That applies while the user
    /// waits for the search.
    void setSearchThrottled(bool isThrottled);

    qsizetype size(Lane lane) const { return qsizetype(m_lanes.at(size_t(lane)).size()); }
    /// Whether `lane` has no queued keys and none in flight.
    bool isDrained(Lane lane) const { return size(lane) == 0 && !m_inFlightCounts.at(size_t(lane)); }

signals:
    void batchRead(const lockscope::ObservationBatch& batch);

private:
    static constexpr size_t laneCount = 6;

    bool isThrottled(Lane lane) const;
    void sendBatch();
    void onBatch(const ObservationBatch& batch);

    ObservationReader::Target m_target;
    const LockRules& m_rules;
    std::array<std::deque<QByteArray>, laneCount> m_lanes;
    std::array<qsizetype, laneCount> m_inFlightCounts{};
    QSet<QByteArray> m_urgentKeys;
    QTimer m_sendTimer;
    QTimer m_throttleTimer;
    bool m_isSearchThrottled = false;
};

} // namespace lockscope
