#pragma once

#include "core/redis/Endpoint.h"

#include <QProcess>

namespace lockscope::test {

/// One process of a real client library, run by a driver that `setup` has built in LOCKSCOPE_INTEROP_DIR.\n
/// A driver reads its server URLs from REDIS_URLS. It reads one request per line, `lock KIND NAME` or `unlock KIND
/// NAME`, and responds with `> locked OWNER`, `> unlocked` or `> failed EXCEPTION`. OWNER is `-` if the library does
/// not expose it. The lease is ten minutes, unless the library has no lease or a fixed one. The Java, `python` and `go`
/// drivers respond to `work - MILLISECONDS` with `> worked`, and set their connection names to CLIENT_NAME. `go` also
/// responds to `watch - NAME` with `> lost` once the library has notified the holder of the loss, and `frameworks`
/// responds to `renew - NAME` with `> renewed`.
class LibraryClient {
public:
    LibraryClient(const QString& driver, const QList<Endpoint>& servers, const QStringList& arguments = {});
    ~LibraryClient();

    void sendLine(const QByteArray& line);
    bool hasResponse();
    /// Waits for the next response and returns it without the "> " prefix. If none arrives, returns the driver's entire
    /// output.
    QByteArray readResponse();
    QByteArray sendRequest(const QByteArray& line);

private:
    QProcess m_process;
    QByteArrayList m_responses;
    QByteArray m_log;
};

} // namespace lockscope::test
