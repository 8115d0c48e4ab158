#pragma once

/// Locale-independent ASCII character classes. They are lambdas so that standard algorithms inline them, because they
/// run on every byte of every key.
namespace lockscope::ascii {

inline constexpr auto isDigit = [](char byte) { return byte >= '0' && byte <= '9'; };
inline constexpr auto isLower = [](char byte) { return byte >= 'a' && byte <= 'z'; };
inline constexpr auto isUpper = [](char byte) { return byte >= 'A' && byte <= 'Z'; };
inline constexpr auto isAlphanumeric = [](char byte) { return isDigit(byte) || isLower(byte) || isUpper(byte); };
inline constexpr auto isHexDigit = [](char byte) {
    return isDigit(byte) || (byte >= 'a' && byte <= 'f') || (byte >= 'A' && byte <= 'F');
};

} // namespace lockscope::ascii
