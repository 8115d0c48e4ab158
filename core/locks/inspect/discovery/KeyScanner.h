#pragma once

#include "core/deployment/Node.h"
#include "core/locks/inspect/discovery/ScanCursors.h"
#include "core/locks/inspect/observation/Observation.h"

namespace lockscope {

/// Runs SCAN over one node on a dedicated connection, in pages that each take the server about 2.5 ms.
class KeyScanner : public QObject {
    Q_OBJECT

public:
    enum class Mode {
        Continuous, ///< Keeps two pages in flight, so that the server does not idle between requests.
        Stepwise,   ///< Pauses after each page.
    };

    KeyScanner(const Node& node, QObject* parent);

    /// `filter` contains the arguments after COUNT, such as `TYPE hash`. Cancels the running scan, if any.
    void start(Mode mode, const Command& filter = {});
    /// Applies to the remaining pages of the running scan.
    void setFilter(const Command& filter) { m_filter = filter; }
    void stop();
    /// While paused, no further page is requested.
    void setPaused(bool isPaused);
    bool isPaused() const { return m_isPaused; }
    bool isRunning() const { return m_requestContext != nullptr; }

    /// The approximate number of keys that the server has iterated over.
    qint64 visitedCount() const { return m_visitedCount; }
    /// The minimum DBSIZE during the scan. nullopt if DBSIZE is denied.
    std::optional<qint64> keyCount() const { return m_keyCount; }
    /// Returns the counts if the finished scan listed significantly fewer keys than expected.
    std::optional<ScanCountMismatch> findCountMismatch() const;

signals:
    /// `keys` are bulk strings. isRunning() is already false when the last page is emitted.
    void pageFound(const lockscope::Replies& keys);
    void failed(const lockscope::Error& error);

private:
    void requestPages();
    void onPage(ScanCursors::Traversal traversal, bool isFiltered, Clock::time_point requestedAt,
                const Result<Replies>& replies);
    void adjustPageSize(std::chrono::microseconds serverTime);

    const Node& m_node;
    Connection* m_connection = nullptr;
    std::unique_ptr<QObject> m_requestContext; ///< The callback context of the running scan's requests.
    Command m_filter;
    Mode m_mode = Mode::Continuous;
    ScanCursors m_cursors;
    qint64 m_pageSize = 1000;
    qint64 m_visitedCount = 0;
    int m_pageCount = 0;
    bool m_isVisitedExact = true;
    std::optional<qint64> m_keyCount;
    bool m_isDbSizeAllowed = true;
    bool m_isPaused = false;
    /// The shortest observed round trip, which estimates the network latency.
    std::chrono::microseconds m_minRoundTrip = 1h;
};

} // namespace lockscope
