#pragma once

#include "core/locks/formats/LockTransition.h"

#include <optional>

namespace lockscope {

/// The interface of a Format that interprets the commands in a MONITOR trace.
class FormatTracing {
public:
    /// How the library unlocks, which determines how a trace interprets a plain DEL.
    enum class UnlockMethod {
        MayDelete,      ///< A plain DEL may be the holder's own release.
        ComparesOwner,  ///< The library compares the owner first, and never releases with a plain DEL.
        ByOtherProcess, ///< One process acquires the lock for a job, and the process that runs the job deletes it.
    };

    virtual ~FormatTracing() = default;

    /// Returns nullopt if the access is not to a key of this format, or if the trace's default interpretation applies.
    virtual std::optional<LockTransition> parseTransition(const TracedKeyAccess& /*access*/) const
    {
        return std::nullopt;
    }
};

} // namespace lockscope
