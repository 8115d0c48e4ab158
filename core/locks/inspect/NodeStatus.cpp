#include "core/locks/inspect/NodeStatus.h"

namespace lockscope {

SearchVerdict NodeStatus::getVerdict() const
{
    SearchVerdict verdict;
    verdict.gaps.setFlag(SearchVerdict::NodeDown, isDown())
        .setFlag(SearchVerdict::SearchRunning,
                 !isDown() && (isSearching || (coverage == Coverage::None && !isCancelled && !countMismatch)))
        .setFlag(SearchVerdict::SearchCancelled, isCancelled)
        .setFlag(SearchVerdict::ScanEndedEarly, countMismatch.has_value())
        .setFlag(SearchVerdict::KeysNotExamined, !isDown() && !isSearching && coverage == Coverage::Names)
        .setFlag(SearchVerdict::SlotsMoved, haveSlotsMoved)
        .setFlag(SearchVerdict::KeysDenied, !deniedKeyError.isEmpty() || isAwaitedKeyDenied())
        .setFlag(SearchVerdict::LockLimitReached, hasDroppedLocks)
        .setFlag(SearchVerdict::LocksUnreadable, !oversizedKeys.isEmpty())
        .setFlag(SearchVerdict::ServersNotSearched, hasUncoveredSlots);
    return verdict;
}

} // namespace lockscope
