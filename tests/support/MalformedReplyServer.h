#pragma once

#include "core/redis/Endpoint.h"

#include <QTcpServer>

namespace lockscope::test {

/// A TCP server that is not Redis. It replies to a client's first request with `initialBytes`, and then sends
/// `repeatedBytes` for as long as the client reads.
class MalformedReplyServer {
public:
    explicit MalformedReplyServer(const QByteArray& initialBytes = {}, const QByteArray& repeatedBytes = {});

    Endpoint endpoint() const { return {.host = "127.0.0.1", .port = m_listener.serverPort()}; }

private:
    QTcpServer m_listener;
};

} // namespace lockscope::test
