#include "core/demo/Worker.h"

#include "core/demo/Subscriber.h"

#include <QRandomGenerator>
#include <QUuid>

#include <ranges>

namespace lockscope {
namespace {

MasterConnections getWorkerMasters(const WorkerConfig& config, const MasterConnections& sharedMasters, QObject* parent)
{
    const auto endpoints =
        sharedMasters | std::views::transform(&Connection::endpoint) | std::ranges::to<QList<Endpoint>>();
    return config.clientName.isEmpty() ? sharedMasters : connectToMasters(endpoints, parent, config.clientName);
}

} // namespace

WorkerConfig makeRedissonConfig(const QByteArray& key, Millis lease, Millis workDuration, const QByteArray& clientName)
{
    const QByteArray threadId = QByteArray::number(QRandomGenerator::global()->bounded(1, 99));
    return {.lock = {.key = key,
                     .kind = LockSpec::Kind::Reentrant,
                     .lease = lease,
                     .channel = "redisson_lock__channel:{" + key + '}',
                     .retryDelay = lease / 3},
            .owner = QUuid::createUuid().toByteArray(QUuid::WithoutBraces) + ':' + threadId,
            .workDuration = workDuration,
            .clientName = clientName};
}

Worker::Worker(const MasterConnections& masters, const WorkerConfig& config, QObject* parent)
    : QObject(parent)
    , m_masters(getWorkerMasters(config, masters, this))
    , m_config(config)
    , m_lock(m_masters, config.lock, config.owner)
    , m_watchdog(m_lock)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] { (this->*m_nextStep)(); });
    connect(&m_watchdog, &Watchdog::lost, this, &Worker::onLost);
    connect(&m_lock, &Redlock::quorumRequestFinished, this, &Worker::onQuorumResult);
    startCycle();
}

Worker::~Worker() = default;

void Worker::startCycle()
{
    m_lock.tryAcquire({this, &Worker::onFirstAttempt});
}

void Worker::onFirstAttempt(const bool& isAcquired)
{
    if (!isAcquired && !m_config.lock.channel.isEmpty()) {
        m_subscriber = std::make_unique<Subscriber>(m_masters, m_config.lock.channel);
        connect(m_subscriber.get(), &Subscriber::notified, &m_lock, &Redlock::retryNow);
    }
    onAcquired(isAcquired);
}

void Worker::onAcquired(const bool& isAcquired)
{
    if (!isAcquired)
        return m_lock.acquire(1h, {this, &Worker::onAcquired});
    m_subscriber.reset();
    m_isUnwinding = false;
    m_watchdog.start();
    scheduleStep(m_config.workDuration, m_config.innerKey.isEmpty() ? &Worker::onWorkDone : &Worker::acquireInnerLock);
    emit acquired();
}

void Worker::acquireInnerLock()
{
    WorkerConfig innerConfig = makeRedissonConfig(m_config.innerKey, m_config.lock.lease, m_config.workDuration);
    innerConfig.owner = m_config.owner;
    // A trace that missed the SUBSCRIBE detects a waiting thread only from two attempts within 250 ms.
    innerConfig.lock.retryDelay = 120ms;
    m_innerWorker = std::make_unique<Worker>(m_masters, innerConfig);
    connect(
        m_innerWorker.get(), &Worker::released, this,
        [this] {
            m_innerWorker.reset();
            onWorkDone();
        },
        Qt::QueuedConnection);
}

void Worker::onWorkDone()
{
    switch (m_config.defect) {
    case WorkerConfig::Defect::NeverUnlocks:
        return;
    case WorkerConfig::Defect::LeaksHolds:
        return m_lock.tryAcquire({this, &Worker::continueWork});
    case WorkerConfig::Defect::Crashes:
        m_watchdog.stop();
        return scheduleStep(m_config.lock.lease * 3 / 2 + m_config.idleDuration, &Worker::onLost);
    case WorkerConfig::Defect::None:
        break;
    }

    m_isUnwinding |= m_lock.holdCount() >= m_config.reentrancyDepth;
    if (!m_isUnwinding)
        return m_lock.tryAcquire({this, &Worker::continueWork});
    if (m_lock.holdCount() > 1)
        return m_lock.release({this, &Worker::continueWork});
    m_watchdog.stop();
    m_lock.release({this, &Worker::onReleased});
}

void Worker::continueWork(const bool&)
{
    if (m_lock.holdCount() > 0) // The watchdog detects a lost lock, so the result is ignored here.
        scheduleStep(m_config.workDuration, &Worker::onWorkDone);
}

void Worker::onReleased(const bool& wasHeld)
{
    ++(wasHeld ? m_completedCycleCount : m_lostLockCount);
    if ((m_config.defect == WorkerConfig::Defect::None && m_config.innerKey.isEmpty())
        || m_config.defect == WorkerConfig::Defect::Crashes)
        scheduleStep(m_config.idleDuration, &Worker::startCycle);
    emit released();
}

void Worker::onLost()
{
    m_timer.stop();
    m_lock.releaseAll({this, &Worker::onReleased});
}

void Worker::onQuorumResult(const QuorumResult& result)
{
    // A master that refused has restarted, or has a competing client's failed attempt that is about to be released.
    if (result.hasMajority() && result.countRefused() > 0)
        QTimer::singleShot(100ms, &m_lock, &Redlock::acquireOnMissingMasters);
}

void Worker::scheduleStep(Millis meanDelay, void (Worker::*step)())
{
    m_nextStep = step;
    m_timer.start(meanDelay * QRandomGenerator::global()->bounded(70, 130) / 100);
}

} // namespace lockscope
