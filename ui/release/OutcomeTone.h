#pragma once

#include "core/locks/release/JournalEntry.h"
#include "ui/common/Banner.h"

namespace lockscope {

inline Banner::Tone getOutcomeTone(WriteOutcome outcome)
{
    using enum Banner::Tone;
    constexpr std::array tones{Warning, Danger, Warning, Good, Info};
    return tones.at(size_t(outcome));
}

inline Banner::Tone getOutcomeTone(const JournalEntry& entry)
{
    const auto hasWakeFailed = [](const NodeOutcome& node) { return node.isWoken == false; };
    const Banner::Tone tone = getOutcomeTone(getOverallOutcome(entry.outcomes));
    const bool hasWarning = entry.hasReappeared || std::ranges::any_of(entry.outcomes, hasWakeFailed);
    return hasWarning ? std::max(tone, Banner::Tone::Warning) : tone;
}

/// Returns the outcome with its symbol, such as "✓ Released".
inline QString formatOutcomeWithSymbol(const JournalEntry& entry)
{
    return getToneSymbol(getOutcomeTone(entry)) + u' ' + entry.formatOutcome();
}

} // namespace lockscope
