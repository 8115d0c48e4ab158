#include "core/locks/inspect/discovery/KeySelector.h"

namespace lockscope {

KeySelector::KeySelector(Keyspace& keyspace, const NonLockKeyCache& keyCache)
    : m_keyCache(keyCache)
    , m_prefilter(keyspace)
{
    connect(&m_prefilter, &KeyPrefilter::commandsSent, this, &KeySelector::commandsSent);
    connect(&m_prefilter, &KeyPrefilter::repliesReceived, this, &KeySelector::repliesReceived);
}

void KeySelector::resetFamilyCounts(bool isMatched)
{
    constexpr qsizetype maxMatchedTokenCount = 1000;
    m_evictableKeys = KeyFamilyCounter(isMatched ? matchedSampleLimit : defaultSampleLimit);
    m_tokenKeys = KeyFamilyCounter(isMatched ? maxMatchedTokenCount : 0);
}

void KeySelector::beginPass(KeyPrefilter::Method method)
{
    m_method = method;
    m_hasTakenEvictable = m_hasTakenTokens = false;
}

void KeySelector::cancel()
{
    m_requestContext.reset();
    m_unclassifiedKeys.clear();
    m_keysToSample.clear();
}

void KeySelector::addKey(const QByteArray& key)
{
    (m_method == KeyPrefilter::Method::Sample ? m_keysToSample : m_unclassifiedKeys) += key;
}

void KeySelector::processKeys(bool isScanFinished)
{
    if (m_requestContext)
        return;
    if (!m_unclassifiedKeys.isEmpty())
        return sendBatch(m_unclassifiedKeys, m_method);
    if (isScanFinished && !std::exchange(m_hasTakenEvictable, true))
        m_keysToSample += m_evictableKeys.takeSelection();
    if (!m_keysToSample.isEmpty())
        return sendBatch(m_keysToSample, KeyPrefilter::Method::Sample);
    if (isScanFinished && !std::exchange(m_hasTakenTokens, true)) {
        for (const QByteArray& key : m_tokenKeys.takeSelection())
            emit keySelected(key, true);
    }
}

void KeySelector::sendBatch(QByteArrayList& queue, KeyPrefilter::Method method)
{
    constexpr qsizetype maxBatchSize = 5000;
    const QByteArrayList keys = queue.mid(0, maxBatchSize);
    queue.remove(0, keys.size());
    m_requestContext = std::make_unique<QObject>();
    m_prefilter.classifyKeys(keys, method, {m_requestContext.get(), std::bind_front(&KeySelector::onBatch, this)});
}

void KeySelector::onBatch(const Result<QList<KeyPrefilter::Entry>>& entries)
{
    using enum KeyPrefilter::Outcome;
    m_requestContext.release()
        ->deleteLater(); // Defer the deletion, because this call may have been posted to that object.
    if (!entries)
        return emit failed(entries.error());
    for (const KeyPrefilter::Entry& entry : *entries) {
        const QByteArray& key = entry.key;
        const KeyPrefilter::Outcome outcome = *entry.outcome;
        if (outcome == Candidate) {
            emit keySelected(key, false);
        } else if (outcome == Denied) {
            emit keyDenied(key, entry.deniedError);
        } else if (outcome == SafeToSample) {
            m_keysToSample += key;
        } else {
            if (outcome == BareToken)
                m_tokenKeys.addKey(key);
            else if (outcome == Evictable)
                m_evictableKeys.addKey(key, char('0' + int(entry.type)), m_keyCache.getWeight(key));
            emit keyRejected(key);
        }
    }
    emit batchFinished();
}

} // namespace lockscope
