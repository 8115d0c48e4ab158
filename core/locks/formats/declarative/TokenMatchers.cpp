#include "core/locks/formats/declarative/TokenMatchers.h"

#include "core/base/Ascii.h"
#include "core/locks/formats/Tokens.h"

#include <algorithm>

namespace lockscope {
namespace {

template <char... extraCharacters>
bool isAlphanumericOr(QByteArrayView text)
{
    return std::ranges::all_of(
        text, [](char byte) { return (ascii::isAlphanumeric(byte) || ... || (byte == extraCharacters)); });
}

constexpr TokenMatcher tokenMatchers[] = {
    {"uuid", token::isUuid, 36},
    {"uuid1", token::isRecentUuid1, 32},
    {"uuid4", token::isUuid4, 32},
    {"id-thread", token::isIdAndThread},
    {"machine-pid", token::isMachineAndPid},
    {"shedlock", token::isShedLock},
    {"time", [](QByteArrayView text) { return token::toEpochMs(text).has_value(); }},
    {"number", token::isNumber},
    {"hex", [](QByteArrayView text) { return std::ranges::all_of(text, ascii::isHexDigit); }},
    {"word", [](QByteArrayView text) { return isAlphanumericOr<>(text) && !token::isNumber(text); }},
    {"base64", isAlphanumericOr<'+', '/'>},
    {"base64url", isAlphanumericOr<'-', '_'>},
    {"session", [](QByteArrayView text) { return text.size() >= 22 && isAlphanumericOr<',', '-'>(text); }},
    {"bytes", [](QByteArrayView) { return true; }},
};

} // namespace

std::span<const TokenMatcher> getTokenMatchers()
{
    return tokenMatchers;
}

} // namespace lockscope
