#pragma once

#include "core/locks/engine/QuorumResult.h"

namespace lockscope {

/// Subscribes to one channel on every master for its lifetime, like a client that waits for a lock.
class Subscriber : public QObject {
    Q_OBJECT

public:
    Subscriber(const MasterConnections& masters, const QByteArray& channel);

signals:
    void notified();
};

} // namespace lockscope
