#include "core/locks/inspect/discovery/KeyScanner.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"

#include <cmath>

namespace lockscope {
namespace {

constexpr auto targetPageTime = 2500us;
constexpr qint64 minPageSize = 500;
constexpr qint64 maxPageSize = 5000;

} // namespace

KeyScanner::KeyScanner(const Node& node, QObject* parent)
    : QObject(parent)
    , m_node(node)
{
}

void KeyScanner::start(Mode mode, const Command& filter)
{
    stop();
    if (!m_connection || !m_connection->isReady()) {
        delete m_connection;
        m_connection = m_node.openConnection(this, {.shouldReconnect = false});
        m_isDbSizeAllowed = true;
    }
    m_requestContext = std::make_unique<QObject>();
    m_filter = filter;
    m_mode = mode;
    m_cursors = ScanCursors(mode == Mode::Continuous);
    m_visitedCount = m_pageCount = 0;
    m_isVisitedExact = true;
    m_keyCount.reset();
    setPaused(false);
}

void KeyScanner::stop()
{
    m_requestContext.reset();
}

void KeyScanner::setPaused(bool isPaused)
{
    m_isPaused = isPaused;
    requestPages();
}

std::optional<ScanCountMismatch> KeyScanner::findCountMismatch() const
{
    const ServerInfo& server = m_node.connection().info();
    if (server.isReplica) // A replica counts expired keys until its master deletes them.
        return std::nullopt;
    // Keys are added and deleted between pages, and more so since the latest INFO. With a filter, only the COUNT of
    // each page is known.
    const qint64 keyTotal = m_keyCount.value_or(server.keyCountByDatabase.value(m_node.endpoint().database));
    const auto expectedCount = double(keyTotal);
    const double tolerance = !m_keyCount         ? expectedCount * 0.3 + minPageSize
                             : !m_isVisitedExact ? expectedCount * 0.3
                             : m_pageCount > 1   ? 4 * std::sqrt(expectedCount) + expectedCount / 100
                                                 : 0;
    return double(m_visitedCount) < expectedCount - tolerance
               ? std::optional(ScanCountMismatch{m_visitedCount, keyTotal})
               : std::nullopt;
}

void KeyScanner::requestPages()
{
    if (!m_requestContext || m_isPaused)
        return;
    for (const ScanCursors::Traversal traversal : {ScanCursors::First, ScanCursors::Second}) {
        const std::optional<QByteArray> cursor = m_cursors.takeCursor(traversal);
        if (!cursor)
            continue;
        QList<Command> commands{Command{"SCAN", *cursor, "COUNT", QByteArray::number(m_pageSize)} + m_filter};
        if (m_isDbSizeAllowed) // Pipeline DBSIZE with the page, so that few keys can change between the two.
            commands.append(Command{"DBSIZE"});
        m_connection->sendPipeline(
            commands, {m_requestContext.get(),
                       std::bind_front(&KeyScanner::onPage, this, traversal, !m_filter.isEmpty(), Clock::now())});
    }
}

void KeyScanner::onPage(ScanCursors::Traversal traversal, bool isFiltered, Clock::time_point requestedAt,
                        const Result<Replies>& replies)
{
    if (!replies) {
        stop();
        return emit failed(replies.error());
    }
    const Reply& page = replies->first();
    if (page.elements.size() != 2) {
        stop();
        const bool isDenied = page.isError("NOPERM") || page.bytes.contains("unknown command");
        const QString cause =
            isDenied ? Tr::tr("SCAN is not allowed, so locks cannot be found. It needs the permission +scan.")
                     : Tr::tr("SCAN failed: %1").arg(toDisplayText(page.bytes, 200));
        return emit failed(
            {isDenied ? Error::Kind::Rejected : Error::Kind::NotSent, m_node.formatAddress() + ": " + cause});
    }
    const Reply& dbSizeReply = replies->last();
    m_isDbSizeAllowed = dbSizeReply.type == Reply::Type::Integer;
    if (m_isDbSizeAllowed)
        m_keyCount =
            std::clamp<qint64>(dbSizeReply.integer, 0, m_keyCount.value_or(std::numeric_limits<qint64>::max()));

    const auto elapsed = duration_cast<std::chrono::microseconds>(Clock::now() - requestedAt);
    m_minRoundTrip = std::min({m_minRoundTrip, elapsed, m_node.latency().value_or(elapsed)});
    // Iterating over a key takes less than 3 µs. Any additional time is network or machine load, and not a cost of the
    // scan.
    const auto serverTime = std::min<std::chrono::microseconds>(
        (elapsed - m_minRoundTrip) / m_cursors.countPendingPages(), 3us * m_pageSize);
    ++m_pageCount;
    m_visitedCount += isFiltered ? m_pageSize : page[1].elements.size();
    m_isVisitedExact = m_isVisitedExact && !isFiltered;
    m_cursors.advanceCursor(traversal, page[0].bytes);
    adjustPageSize(serverTime);

    // Request the next page first, so that the server produces it while this page is processed.
    if (m_cursors.isFinished())
        stop();
    setPaused(m_isPaused || m_mode == Mode::Stepwise);
    emit pageFound(page[1].elements);
}

void KeyScanner::adjustPageSize(std::chrono::microseconds serverTime)
{
    const qint64 targetSize = m_pageSize * targetPageTime.count() / std::max(serverTime, 1us).count();
    m_pageSize = std::clamp(std::clamp(targetSize, m_pageSize * 7 / 8, m_pageSize * 2), minPageSize, maxPageSize);
}

} // namespace lockscope
