#include "core/locks/inspect/discovery/ReadQueue.h"

#include "core/deployment/SearchSettings.h"

#include <numeric>

namespace lockscope {
namespace {

/// Small enough that processing the responses never stalls the GUI thread.
constexpr qsizetype batchSize = 500;
constexpr qsizetype maxThrottledKeysPerLane = 200;

} // namespace

ReadQueue::ReadQueue(const ObservationReader::Target& target, const LockRules& rules, QObject* parent)
    : QObject(parent)
    , m_target(target)
    , m_rules(rules)
{
    for (QTimer* timer : {&m_sendTimer, &m_throttleTimer}) {
        timer->setSingleShot(true);
        connect(timer, &QTimer::timeout, this, &ReadQueue::sendBatch);
    }
}

void ReadQueue::enqueueKey(Lane lane, QByteArray key)
{
    if (lane == Lane::Urgent) {
        // If a burst of pushes overflows the lane, the sweep and the next scan read the dropped keys.
        if (m_urgentKeys.contains(key) || m_urgentKeys.size() > 2 * SearchSettings::maxLocks)
            return;
        m_urgentKeys.insert(key);
    }
    m_lanes.at(size_t(lane)).push_back(std::move(key));
    if (!m_sendTimer.isActive())
        m_sendTimer.start();
}

void ReadQueue::clear(Lane lane)
{
    Q_ASSERT(lane != Lane::Urgent);
    m_lanes.at(size_t(lane)).clear();
}

void ReadQueue::setSearchThrottled(bool isThrottled)
{
    m_isSearchThrottled = isThrottled;
    m_throttleTimer.stop();
    m_sendTimer.start();
}

bool ReadQueue::isThrottled(Lane lane) const
{
    return lane == Lane::Focus || lane == Lane::Sweep || (m_isSearchThrottled && lane != Lane::Urgent);
}

void ReadQueue::sendBatch()
{
    if (std::reduce(m_inFlightCounts.begin(), m_inFlightCounts.end()) > 0)
        return;

    QList<KeyReadRequest> keys;
    for (size_t i = 0; i < laneCount; ++i) {
        const auto lane = Lane(i);
        const qsizetype laneLimit = !isThrottled(lane)           ? batchSize
                                    : m_throttleTimer.isActive() ? 0
                                                                 : maxThrottledKeysPerLane;
        m_inFlightCounts.at(i) = std::min({laneLimit, size(lane), batchSize - keys.size()});
        for (qsizetype takenCount = 0; takenCount < m_inFlightCounts.at(i); ++takenCount) {
            keys.append({std::move(m_lanes.at(i).front()), lane == Lane::Speculative, lane == Lane::Probe});
            m_lanes.at(i).pop_front();
            if (lane == Lane::Urgent)
                m_urgentKeys.remove(keys.last().key);
        }
    }
    if (!keys.isEmpty())
        new ObservationReader(m_target, keys, m_rules, {this, &ReadQueue::onBatch}, this);
}

void ReadQueue::onBatch(const ObservationBatch& batch)
{
    const qsizetype totalCount = std::reduce(m_inFlightCounts.begin(), m_inFlightCounts.end());
    qsizetype throttledCount = 0;
    for (size_t i = 0; i < laneCount; ++i)
        throttledCount += isThrottled(Lane(i)) ? m_inFlightCounts.at(i) : 0;
    if (throttledCount > 0)
        m_throttleTimer.start(Millis(1s) * (batch.commandCount * throttledCount / totalCount)
                              / throttledCommandsPerSecond);
    m_inFlightCounts = {};

    for (qsizetype i = 0; i < batch.keys.size(); ++i) {
        const KeyReadError* readError = std::get<KeyObservation>(batch.observations.at(i).payload).mainKey.getError();
        if (readError && readError->cause == KeyReadError::Cause::RetryNeeded)
            enqueueKey(batch.keys.at(i).isSpeculative ? Lane::Speculative : Lane::LockName, batch.keys.at(i).key);
    }
    m_sendTimer.start();
    emit batchRead(batch);
}

} // namespace lockscope
