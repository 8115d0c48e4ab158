#pragma once

#include "core/locks/inspect/history/Event.h"

namespace lockscope {

/// An event that is reported to the user as a notification or listed in the alert log.
struct Alert {
    /// Finding, NodeDown, NodeUp or Failover; Gone or OwnerChanged for a pinned lock; Gap for a recording error;
    /// Overflow if alerts were dropped.
    Event::Kind kind = Event::Kind::Finding;
    qint64 epochMs = 0;
    QString connectionName;
    QByteArray subject; ///< The lock key or, for a node event, the node's address.
    int database = 0;
    QByteArray findingId; ///< For a pinned lock, the code of how the hold ended.
    QString message;      ///< In the UI language that was active when the alert was raised.
    bool isMuted = false;

    bool isForPinnedLock() const { return kind == Event::Kind::Gone || kind == Event::Kind::OwnerChanged; }
    /// Returns whether the alert warrants a notification.
    bool isUrgent() const { return !isMuted && kind != Event::Kind::NodeUp; }

    /// Returns a short title, such as "No expiry".
    QString getTitle() const;
    QString formatSubject() const;
};

} // namespace lockscope
