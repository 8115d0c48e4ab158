#pragma once

#include <QByteArray>

#include <span>

namespace lockscope {

/// A named syntax check for a placeholder in a key or value pattern, such as `<uuid>`.
struct TokenMatcher {
    const char* name;
    bool (*matches)(QByteArrayView text);
    qsizetype size = 0; ///< 0 for a variable size.
};

/// Specific matchers precede generic ones.
std::span<const TokenMatcher> getTokenMatchers();

} // namespace lockscope
