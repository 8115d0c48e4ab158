#pragma once

#include "core/deployment/Node.h"

#include <QHash>

namespace lockscope {

/// Uses client tracking to make a node push the names of the keys that change under a few prefixes. It needs no change
/// to the server's configuration. A push only indicates that the key must be read again.
class ChangeFeed : public QObject {
    Q_OBJECT

public:
    ChangeFeed(const Node& node, QObject* parent);

    /// Requests tracking of `prefix` from the next updateSubscription() on, if the prefix limit allows it.
    void suggestPrefix(const QByteArray& prefix);
    /// Counts a pushed `key` that is unrelated to locks. A prefix with too many such keys is excluded for 10 minutes.
    void reportIrrelevantKey(const QByteArray& key);
    /// Connects, reconnects and changes the tracked prefixes as needed. Call it periodically.
    void updateSubscription();

    bool isActive() const { return m_activeConnection != nullptr; }
    const QByteArrayList& prefixes() const { return m_prefixes; }
    bool isConnecting() const { return m_pendingConnection != nullptr; }
    bool coversKey(const QByteArray& key) const { return findPrefix(key) != nullptr; }
    /// Whether the server denied the last tracking request.
    bool isDenied() const { return m_isDenied; }

signals:
    void keysChanged(const lockscope::Replies& keys);
    /// Emitted when changes may have been missed, because the database was flushed or the connection was lost.
    void changesMissed();
    void stateChanged();

private:
    const QByteArray* findPrefix(const QByteArray& key) const;
    QByteArrayList choosePrefixes();
    void onClientId(const Result<Reply>& reply);
    void onTracking(const Result<Reply>& reply);
    void onSubscribed(const Result<Reply>& reply);
    bool checkSetupReply(const Result<Reply>& reply);
    void onPushed(const Replies& messages);
    void closeActiveConnection();

    const Node& m_node;
    // A subscribed connection cannot add a prefix, so a new connection is opened and then replaces the active one.
    Connection* m_activeConnection = nullptr;
    Connection* m_pendingConnection = nullptr;
    QByteArrayList m_prefixes;
    QByteArrayList m_pendingPrefixes;
    QHash<QByteArray, qint64> m_suggestionCounts;
    QHash<QByteArray, qint64> m_irrelevantKeyCounts;
    QHash<QByteArray, Instant> m_excludedUntil;
    Instant m_countWindowStart = now();
    Instant m_nextAttemptAt;
    bool m_isDenied = false;
};

} // namespace lockscope
