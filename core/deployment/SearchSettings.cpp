#include "core/deployment/SearchSettings.h"

#include <algorithm>

namespace lockscope {

bool SearchSettings::isFiltered() const
{
    const auto matchesAll = [](const QByteArray& glob) { return !glob.isEmpty() && glob.count('*') == glob.size(); };
    return !matchPatterns.isEmpty() && std::ranges::none_of(matchPatterns, matchesAll);
}

} // namespace lockscope
