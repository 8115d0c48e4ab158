#pragma once

#include <QByteArray>

#include <array>
#include <optional>

namespace lockscope {

/// The cursors of one SCAN pass. They allow two pages to be in flight, so that the server does not idle between
/// requests.\n
/// Redis increments its cursor with the bits reversed: it visits all even cursors and then, from 1, all odd ones. A
/// second traversal can therefore start at 1. The protocol does not guarantee this order, and proxies use others. So
/// the second traversal starts only after the first has followed that order for several pages, and is trusted only if
/// the order holds to its end. Otherwise, the first traversal continues to the end alone.
class ScanCursors {
public:
    enum Traversal { First, Second };

    explicit ScanCursors(bool maySplit = false)
        : m_secondState(maySplit ? SecondTraversalState::NotStarted : SecondTraversalState::Unusable)
    {
    }

    /// Returns the cursor for the next request, or nullopt if `traversal` has a page in flight or currently has no
    /// work.
    std::optional<QByteArray> takeCursor(Traversal traversal);
    /// Stores the `cursor` that the server returned with a page of `traversal`.
    void advanceCursor(Traversal traversal, const QByteArray& cursor);

    int countPendingPages() const { return int(m_isRequestPending[First]) + int(m_isRequestPending[Second]); }
    bool isFinished() const;

private:
    enum class SecondTraversalState { NotStarted, Running, Done, Unusable };

    bool isFirstPastHalf() const;

    std::array<QByteArray, 2> m_cursors{"0", "1"};
    std::array<bool, 2> m_isRequestPending{};
    int m_orderedPageCount = 0;
    bool m_isFirstDone = false;
    SecondTraversalState m_secondState;
};

} // namespace lockscope
