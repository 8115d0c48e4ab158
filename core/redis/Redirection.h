#pragma once

#include "core/base/Tr.h"
#include "core/redis/Reply.h"

#include <QString>

#include <optional>

namespace lockscope {

/// The message for a script call whose `reply` is a MOVED, ASK or TRYAGAIN error. Empty for any other reply.
inline std::optional<QString> describeRedirection(const Reply& reply)
{
    if (!reply.isError("MOVED") && !reply.isError("ASK") && !reply.isError("TRYAGAIN"))
        return std::nullopt;
    return Tr::tr("The keys are moving to another node. The script did not run: try again.");
}

} // namespace lockscope
