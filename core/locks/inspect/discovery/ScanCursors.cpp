#include "core/locks/inspect/discovery/ScanCursors.h"

#include <utility>

namespace lockscope {
namespace {

constexpr int minOrderedPageCount = 8;

bool isOdd(const QByteArray& cursor)
{
    return cursor.toULongLong() % 2 == 1;
}

/// Whether `next` is greater than `previous` in bit-reversed order: the lowest differing bit is set in `next`.
bool isSuccessorCursor(const QByteArray& previous, const QByteArray& next)
{
    const quint64 difference = previous.toULongLong() ^ next.toULongLong();
    return (difference & (~difference + 1) & next.toULongLong()) != 0;
}

} // namespace

std::optional<QByteArray> ScanCursors::takeCursor(Traversal traversal)
{
    const bool hasWork =
        traversal == First ? !m_isFirstDone && !isFirstPastHalf() : m_secondState == SecondTraversalState::Running;
    if (!hasWork || std::exchange(m_isRequestPending.at(traversal), true))
        return std::nullopt;
    return m_cursors.at(traversal);
}

void ScanCursors::advanceCursor(Traversal traversal, const QByteArray& cursor)
{
    m_isRequestPending.at(traversal) = false;
    const bool isOrdered = isSuccessorCursor(std::exchange(m_cursors.at(traversal), cursor), cursor);
    if (traversal == First)
        m_isFirstDone = cursor == "0";

    if (cursor == "0") {
        if (traversal == Second && m_secondState == SecondTraversalState::Running)
            m_secondState = SecondTraversalState::Done;
    } else if (!isOrdered || (m_secondState == SecondTraversalState::NotStarted && isOdd(cursor))) {
        m_secondState = SecondTraversalState::Unusable;
    } else if (m_secondState == SecondTraversalState::NotStarted && ++m_orderedPageCount == minOrderedPageCount) {
        m_secondState = SecondTraversalState::Running;
    }
}

bool ScanCursors::isFinished() const
{
    return m_isFirstDone || (isFirstPastHalf() && m_secondState == SecondTraversalState::Done);
}

bool ScanCursors::isFirstPastHalf() const
{
    return (m_secondState == SecondTraversalState::Running || m_secondState == SecondTraversalState::Done)
           && isOdd(m_cursors[First]);
}

} // namespace lockscope
