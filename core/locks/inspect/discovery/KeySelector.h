#pragma once

#include "core/locks/inspect/discovery/KeyFamily.h"
#include "core/locks/inspect/discovery/KeyPrefilter.h"
#include "core/locks/inspect/discovery/NonLockKeyCache.h"

#include <memory>

namespace lockscope {

/// Selects the keys that need a full read among those whose names do not suggest a lock. If reads affect eviction, only
/// a bounded number of keys is sampled. That selection, and the selection of bare tokens, is deferred until the scan
/// ends.
class KeySelector : public QObject {
    Q_OBJECT

public:
    /// Sampling this many small keys does not noticeably change which keys a server evicts.
    static constexpr qsizetype defaultSampleLimit = 1000;
    /// The sample limit for keys that the user selected with a glob.
    static constexpr qsizetype matchedSampleLimit = 200'000;

    /// `keyCache` must outlive the selector.
    KeySelector(Keyspace& keyspace, const NonLockKeyCache& keyCache);

    /// Clears the family counts. `isMatched` is true if the user selected the keys with a glob.
    void resetFamilyCounts(bool isMatched);
    void beginPass(KeyPrefilter::Method method);
    void cancel();

    void addKey(const QByteArray& key);
    /// Counts a lock that is already tracked towards the size of its family.
    void countTrackedKey(const QByteArray& key) { m_tokenKeys.addKey(key); }
    /// Sends the next batch unless one is in flight. If `isScanFinished` is true, the deferred keys are sent too.
    void processKeys(bool isScanFinished);

    bool isIdle() const { return !m_requestContext; }
    qsizetype getBacklogSize() const { return m_unclassifiedKeys.size() + m_keysToSample.size(); }
    /// Whether possible locks were not sampled, because reading them would affect eviction.
    bool hasSkippedKeys() const { return m_evictableKeys.hasExcludedKeys(); }

signals:
    void commandsSent(qsizetype count);
    void repliesReceived();
    void keySelected(const QByteArray& key, bool isRareToken);
    /// `key` is selected later only if its family turns out to be rare.
    void keyRejected(const QByteArray& key);
    /// `error` is the error reply.
    void keyDenied(const QByteArray& key, const QByteArray& error);
    void batchFinished();
    void failed(const lockscope::Error& error);

private:
    void sendBatch(QByteArrayList& queue, KeyPrefilter::Method method);
    void onBatch(const Result<QList<KeyPrefilter::Entry>>& entries);

    const NonLockKeyCache& m_keyCache;
    KeyPrefilter m_prefilter;
    KeyPrefilter::Method m_method = KeyPrefilter::Method::Sample;
    QByteArrayList m_unclassifiedKeys;
    QByteArrayList m_keysToSample;
    KeyFamilyCounter m_evictableKeys;
    KeyFamilyCounter m_tokenKeys;
    bool m_hasTakenEvictable = false;
    bool m_hasTakenTokens = false;
    std::unique_ptr<QObject> m_requestContext; ///< The callback context of the batch in flight.
};

} // namespace lockscope
