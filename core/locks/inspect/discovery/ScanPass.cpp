#include "core/locks/inspect/discovery/ScanPass.h"

#include "core/base/Bytes.h"
#include "core/keys/Glob.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/PrintedNames.h"
#include "core/locks/formats/Secrets.h"

namespace lockscope {
namespace {

using Lane = ReadQueue::Lane;

constexpr qsizetype maxBacklogSize = 20'000;
/// A non-lock key whose name suggests a lock may become one shortly. Each pass rereads up to this many such keys.
constexpr qint64 maxRereadCount = 500;
/// If a database has more keys than this and the search has one glob, the initial scan passes that glob to MATCH.
constexpr qint64 maxUnfilteredKeyCount = 200'000;

} // namespace

ScanPass::ScanPass(Keyspace& keyspace, int keyspaceIndex, Node& node, const DiscoveryContext& context,
                   ReadQueue& readQueue)
    : m_keyspaceIndex(keyspaceIndex)
    , m_node(node)
    , m_context(context)
    , m_readQueue(readQueue)
    , m_scan(node, nullptr)
    , m_selector(keyspace, m_keyCache)
    , m_throttle(node)
{
    connect(&m_scan, &KeyScanner::pageFound, this, &ScanPass::onPage);
    connect(&m_scan, &KeyScanner::failed, this, &ScanPass::failed);
    connect(&m_selector, &KeySelector::failed, this, &ScanPass::failed);
    connect(&m_selector, &KeySelector::keySelected, this, &ScanPass::onKeySelected);
    connect(&m_selector, &KeySelector::keyDenied, this, &ScanPass::onKeyDenied);
    connect(&m_selector, &KeySelector::batchFinished, this, &ScanPass::continueScan);
    connect(&m_selector, &KeySelector::keyRejected, this, [this](const QByteArray& key) {
        if (usesKeyCache())
            m_keyCache.recordNonLock(key);
    });
    connect(&m_selector, &KeySelector::commandsSent, this, [this](qsizetype count) {
        stopProcessingTimer();
        ++m_roundTripCount;
        m_lookupCount += count;
        emit commandsSent(count);
    });
    connect(&m_selector, &KeySelector::repliesReceived, this, [this] { m_processingTimer.start(); });
    m_delayTimer.setSingleShot(true);
    m_delayTimer.setTimerType(Qt::PreciseTimer);
    m_delayTimer.callOnTimeout(this, &ScanPass::startStep);
}

void ScanPass::start(ScanPassKind passKind, ScanRate rate, bool isInitial)
{
    const SearchSettings& search = m_context.search;
    stop();
    m_result = {.passKind = passKind, .startedAt = Timestamp::now()};
    m_rate = rate;
    m_isInitial = isInitial;
    m_isRunning = true;
    m_remainingRereads = maxRereadCount;
    m_nextProgressAt = {};
    m_readQueue.setSearchThrottled(rate == ScanRate::Background);
    if (isInitial || !usesKeyCache())
        m_keyCache.clear();
    if (usesKeyCache())
        m_keyCache.beginPass(m_result.startedAt, m_keyCount);
    if (isInitial)
        m_selector.resetFamilyCounts(passKind == ScanPassKind::Matches);
    m_selector.beginPass(choosePrefilterMethod());
    m_bareTokenKeys.clear();

    // An exact key name needs no scan.
    QByteArrayList globs;
    for (const QByteArray& glob : passKind == ScanPassKind::Matches ? search.matchPatterns : QByteArrayList()) {
        const std::optional<QByteArray> key = parseLiteralGlob(glob);
        if (!key || containsMaskedSecret(*key)) {
            globs.append(glob);
            continue;
        }
        m_bareTokenKeys += *key;
        m_readQueue.enqueueKey(Lane::LockName, *key);
        // Use the Probe lane, because an ACL that allows the key may deny its serialised forms.
        for (const QByteArray& storedKey : listStoredKeys(*key).mid(1))
            m_readQueue.enqueueKey(Lane::Probe, storedKey);
    }
    m_singleGlob = globs.size() == 1 ? globs.first() : QByteArray();
    m_usesScan = passKind != ScanPassKind::Matches || !globs.isEmpty();
    if (m_usesScan) {
        m_scan.start(rate == ScanRate::Full ? KeyScanner::Mode::Continuous : KeyScanner::Mode::Stepwise);
        startStep();
    }
}

KeyPrefilter::Method ScanPass::choosePrefilterMethod() const
{
    using enum KeyPrefilter::Method;
    const Connection& connection = m_node.connection();
    if (m_context.search.isDeep || connection.isNoTouch() || connection.info().isEvictionIndependentOfReads())
        return Sample;
    return connection.info().evictionPolicy.startsWith("volatile-") ? MetadataIfExpires : Metadata;
}

void ScanPass::stop()
{
    m_isRunning = false;
    m_scan.stop();
    m_delayTimer.stop();
    m_selector.cancel();
    m_readQueue.clear(Lane::LockName);
    m_readQueue.clear(Lane::Speculative);
    m_readQueue.setSearchThrottled(true);
}

bool ScanPass::usesKeyCache() const
{
    return m_context.search.isLive
           && (m_result.passKind == ScanPassKind::AllKeys || m_result.passKind == ScanPassKind::Matches);
}

void ScanPass::recordNonLockRead(const KeyReadRequest& key, const KeyReadResult& readResult)
{
    if (!m_isRunning || !usesKeyCache() || key.isProbe)
        return;
    if (readResult.getSnapshot())
        m_keyCache.recordNonLock(key.key);
    else if (readResult.getError() && readResult.getError()->cause == KeyReadError::Cause::Denied)
        m_keyCache.recordDenied(key.key);
}

void ScanPass::recordBatch(const ObservationBatch& batch)
{
    m_roundTripCount += batch.roundTripCount;
    continueScan();
}

void ScanPass::onKeySelected(const QByteArray& key, bool isRareToken)
{
    if (m_context.isTracked(key)) // The family counter also contains the tracked locks.
        return;
    if (isRareToken)
        m_bareTokenKeys += key;
    m_readQueue.enqueueKey(Lane::Speculative, key);
}

void ScanPass::onKeyDenied(const QByteArray& key, const QByteArray& error)
{
    const KeyReadResult readResult{key, KeyReadError{KeyReadError::Cause::Denied, toDisplayText(error, 200)}};
    m_context.reportObservation(
        {makeObservationSource(m_keyspaceIndex, m_node), Timestamp::now(), KeyObservation{.mainKey = readResult}});
    recordNonLockRead({.key = key}, readResult);
}

void ScanPass::onPage(const Replies& keys)
{
    m_processingTimer.start();
    emit commandsSent(2);
    m_keyCount = m_scan.keyCount().value_or(m_scan.isRunning() ? std::max(m_keyCount, m_scan.visitedCount())
                                                               : m_scan.visitedCount());
    if (!m_singleGlob.isEmpty() && m_isInitial && m_keyCount > maxUnfilteredKeyCount)
        m_scan.setFilter({"MATCH", widenGlobForScan(m_singleGlob)});

    for (const Reply& key : keys)
        processKey(key.bytes);
    if (m_isInitial && now() >= m_nextProgressAt) {
        m_nextProgressAt = now() + 100ms;
        emit progressed({m_result.passKind, m_scan.keyCount() > 0
                                                ? std::min(0.99, double(m_scan.visitedCount()) / double(m_keyCount))
                                                : 0});
    }
    continueScan();
}

void ScanPass::processKey(const QByteArray& key)
{
    const SearchSettings& search = m_context.search;
    const bool isAfterNamePass = m_isInitial && m_result.passKind == ScanPassKind::AllKeys;
    for (const QByteArray& lock : isAfterNamePass ? QByteArrayList() : getParentLockKeys(key)) {
        if (matchesSearch(search.matchPatterns, lock) && (m_isInitial || !m_context.isTracked(lock)))
            m_readQueue.enqueueKey(Lane::LockName, lock);
    }
    if (!matchesSearch(search.matchPatterns, key))
        return;

    const bool hasLockName = nameSuggestsLock(key, m_context.rules);
    if (hasLockName ? isAfterNamePass : m_result.passKind == ScanPassKind::Names)
        return;
    if (m_context.isTracked(key)) {
        if (m_isInitial)
            m_readQueue.enqueueKey(Lane::LockName, key);
        if (!hasLockName)
            m_selector.countTrackedKey(key);
    } else if (!usesKeyCache() || (hasLockName && m_remainingRereads-- > 0) || m_keyCache.isDue(key)) {
        hasLockName ? m_readQueue.enqueueKey(Lane::LockName, key) : m_selector.addKey(key);
    }
}

void ScanPass::continueScan()
{
    if (!m_isRunning || m_delayTimer.isActive())
        return;
    m_selector.processKeys(!m_scan.isRunning());
    stopProcessingTimer();
    const bool isAllRead =
        m_selector.isIdle() && m_readQueue.isDrained(Lane::LockName) && m_readQueue.isDrained(Lane::Speculative);
    if (!m_scan.isRunning()) {
        if (isAllRead)
            finish();
    } else if (m_rate == ScanRate::Full) {
        m_scan.setPaused(m_readQueue.size(Lane::LockName) + m_readQueue.size(Lane::Speculative)
                             + m_selector.getBacklogSize()
                         > maxBacklogSize);
    } else if (m_scan.isPaused() && isAllRead) {
        m_delayTimer.start(m_throttle.computeDelay(
            {duration_cast<std::chrono::microseconds>(Clock::now() - m_stepStartedAt), m_roundTripCount,
             m_scan.visitedCount() - m_visitedBeforeStep, m_lookupCount, m_processingTime},
            m_rate));
    }
}

void ScanPass::startStep()
{
    m_stepStartedAt = Clock::now();
    m_visitedBeforeStep = m_scan.visitedCount();
    m_roundTripCount = 1;
    m_lookupCount = 0;
    m_processingTime = {};
    m_scan.setPaused(false);
}

void ScanPass::stopProcessingTimer()
{
    if (m_processingTimer.isValid())
        m_processingTime += Micros(m_processingTimer.nsecsElapsed() / 1000);
    m_processingTimer.invalidate();
}

void ScanPass::finish()
{
    stop();
    m_result.countMismatch = m_usesScan ? m_scan.findCountMismatch() : std::nullopt;
    if (m_selector.hasSkippedKeys())
        m_result.limitReason = m_node.connection().info().isEvictionEnabled() ? ScanLimitReason::Eviction
                                                                              : ScanLimitReason::UnknownEviction;
    m_result.allExaminedSince = m_result.startedAt;
    if (usesKeyCache()) {
        m_result.hasSkippedKeys = m_keyCache.hasSkippedDenied();
        m_result.allExaminedSince = m_keyCache.endPass();
    }
    emit ended(PassEnded(m_result));
}

} // namespace lockscope
