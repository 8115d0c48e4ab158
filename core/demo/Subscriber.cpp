#include "core/demo/Subscriber.h"

namespace lockscope {

Subscriber::Subscriber(const MasterConnections& masters, const QByteArray& channel)
{
    for (const Connection* master : masters) {
        auto* connection = new Connection(
            master->endpoint(), {.access = Access::ReadWrite, .acceptsPushes = true, .name = master->name()}, this);
        connect(connection, &Connection::pushed, this, &Subscriber::notified);
        connect(connection, &Connection::stateChanged, this, [connection, channel] {
            if (connection->isReady())
                connection->send({"SUBSCRIBE", channel}, {});
        });
    }
}

} // namespace lockscope
