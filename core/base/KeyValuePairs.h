#pragma once

#include <type_traits>

namespace lockscope {

/// Returns a range for `for (const auto& [key, value] : getKeyValuePairs(map))` over a QHash or a QMap. The range
/// references `map`. It replaces Qt's own range, which under C++23's deduction rules makes a deep copy of a const map
/// on Qt 6.4, so that a pointer to a value dangles after the loop.
template <class Map>
auto getKeyValuePairs(Map&& map)
{
    struct Range {
        std::remove_reference_t<Map>& map;

        auto begin() const { return map.keyValueBegin(); }
        auto end() const { return map.keyValueEnd(); }
    };
    return Range{map};
}

} // namespace lockscope
