#pragma once

#include "core/deployment/Keyspace.h"

#include <QSet>

namespace lockscope {

/// Polls the nodes of a keyspace for lock channels that have a subscriber. That identifies the contended locks,
/// regardless of their names and without accessing a key. Channels do not belong to a database, and a client that polls
/// for a lock uses no channel.
class WaiterPoller : public QObject {
    Q_OBJECT

public:
    /// Polls immediately and, if `isPeriodic`, about once per second.
    WaiterPoller(Keyspace& keyspace, bool isPeriodic);

    void pollChannels();
    bool hasResult() const { return m_isAllowed.has_value(); }
    bool isAllowed() const { return m_isAllowed.value_or(false); }
    /// For each channel, the lock keys that it may refer to, the most likely first.
    const QList<QByteArrayList>& candidates() const { return m_candidates; }

signals:
    /// `keys` may have waiters. `changedKeys` were added to or removed from `keys` since the previous poll.
    void polled(const QSet<QByteArray>& keys, const QSet<QByteArray>& changedKeys);

private:
    void onChannels(const QList<Result<Replies>>& responses);

    Keyspace& m_keyspace;
    bool m_isPeriodic;
    QTimer m_pollTimer;
    bool m_isRequestPending = false;
    std::optional<bool> m_isAllowed;
    QList<QByteArrayList> m_candidates;
    QSet<QByteArray> m_keys;
};

} // namespace lockscope
