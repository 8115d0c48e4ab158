#include "core/keys/KeyNameHints.h"

#include "core/base/Ascii.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace lockscope {

namespace {

using Word = std::string_view;

constexpr Word lockWords[] = {"lock",     "locks",  "mutex",    "mutexes", "redlock",   "mylock",  "rlock",
                              "dlock",    "rwlock", "distlock", "joblock", "redislock", "lockkey", "shedlock",
                              "spinlock", "락",     "분산락",   "잠금",    "뮤텍스",    "ロック",  "鎖"};
constexpr Word weakWords[] = {"locked", "locking", "lease", "semaphore", "锁定"};
constexpr Word commonDataWords[] = {"session", "sessions", "sess", "cache", "token",       "tokens",
                                    "csrf",    "auth",     "otp",  "reset", "idempotency", "refresh"};
constexpr Word credentialWords[] = {"secret",      "password", "passwd",   "token", "key",  "apikey", "credential",
                                    "credentials", "session",  "nonce",    "salt",  "id",   "uuid",   "guid",
                                    "hash",        "digest",   "checksum", "md5",   "etag", "version"};
constexpr Word counterWords[] = {"count",    "counter", "attempts", "failures", "fence",   "fencing", "token", "seq",
                                 "sequence", "version", "stats",    "hits",     "metrics", "rate",    "total"};
constexpr Word throttleWords[] = {"throttle", "debounce", "cooldown", "rate", "ratelimit",
                                  "limit",    "dedup",    "dedupe",   "seen"};
constexpr Word settingWords[] = {"config", "settings", "setting", "preferences", "timeout",
                                 "reason", "status",   "enabled", "duration",    "policy"};
/// Chinese has no spaces, so every word that ends in 锁 is a lock word, except these: unlock, chain store, blockade,
/// door lock.
constexpr Word excludedChineseWords[] = {"解锁", "连锁", "封锁", "门锁"};

bool isOneOf(Word word, std::span<const Word> words)
{
    return std::ranges::any_of(words, [word](Word candidate) {
        return candidate.size() == word.size()
               && qstrnicmp(candidate.data(), candidate.size(), word.data(), word.size()) == 0;
    });
}

/// Removes and returns the next word of `remainder`. Returns an empty word at the end.
Word consumeWord(Word& remainder)
{
    const auto isNonAscii = [](char byte) { return (byte & 0x80) != 0; };
    const char* const end = remainder.data() + remainder.size();
    const char* first = remainder.data();
    while (first != end && !ascii::isLower(*first) && !ascii::isUpper(*first) && !isNonAscii(*first))
        ++first;

    const char* last = first;
    if (first != end && isNonAscii(*first)) {
        last = std::find_if_not(first, end, isNonAscii);
    } else {
        while (last != end && ascii::isUpper(*last))
            ++last;
        if (last - first > 1 && last != end && ascii::isLower(*last))
            --last; // The L of "HTTPLock" starts the next word.
        else
            last = std::find_if_not(last, end, ascii::isLower);
    }
    remainder = {last, end};
    return {first, last};
}

/// Whether `word` is part of a random id in `name`. Among a million mixed-case ids, a few contain "Lock" by chance.
bool isInsideRandomId(Word word, Word name)
{
    const char* first = word.data();
    while (first != name.data() && ascii::isAlphanumeric(first[-1]))
        --first;
    const Word alphanumericRun(first, std::find_if_not(first, name.data() + name.size(), ascii::isAlphanumeric));
    return alphanumericRun.size() >= 16 && std::ranges::any_of(alphanumericRun, ascii::isLower)
           && std::ranges::count_if(alphanumericRun, ascii::isUpper) * 10 >= std::ssize(alphanumericRun) * 3;
}

bool containsAnyWord(QByteArrayView name, std::span<const Word> words)
{
    for (Word remainder(name.data(), name.size()); !remainder.empty();) {
        if (isOneOf(consumeWord(remainder), words))
            return true;
    }
    return false;
}

/// For each first byte, a bit mask of the lengths of the lock words. One lookup rejects nearly all other words.
constexpr auto hintLengthMasks = [] {
    std::array<quint32, 256> lengthMasks{};
    for (const std::span<const Word> words : {std::span<const Word>(lockWords), std::span<const Word>(weakWords)}) {
        for (const Word word : words)
            lengthMasks.at(uchar(word.front()) | 0x20U) |= 1U << word.size();
    }
    return lengthMasks;
}();

NameHint getWordHint(Word word)
{
    if (word.empty())
        return NameHint::None;
    const auto first = uchar(word.front());
    if (first < 0x80 && (word.size() > 31 || (hintLengthMasks.at(first | 0x20U) >> word.size() & 1U) == 0))
        return NameHint::None;
    if (isOneOf(word, lockWords))
        return NameHint::Strong;
    if (word.ends_with("锁")
        && std::ranges::none_of(excludedChineseWords, [word](Word suffix) { return word.ends_with(suffix); }))
        return NameHint::Strong;
    return isOneOf(word, weakWords) ? NameHint::Weak : NameHint::None;
}

} // namespace

NameHint getNameHint(QByteArrayView name)
{
    const Word fullName(name.data(), name.size());
    NameHint strongestHint = NameHint::None;
    for (Word remainder = fullName; !remainder.empty() && strongestHint != NameHint::Strong;) {
        const Word word = consumeWord(remainder);
        if (const NameHint hint = getWordHint(word); hint > strongestHint && !isInsideRandomId(word, fullName))
            strongestHint = hint;
    }
    return strongestHint;
}

bool isCommonDataName(QByteArrayView name)
{
    Word remainder(name.data(), name.size());
    return isOneOf(consumeWord(remainder), commonDataWords);
}

bool isCredentialOrIdName(QByteArrayView name)
{
    return containsAnyWord(name, credentialWords);
}

bool isSettingName(QByteArrayView name)
{
    return containsAnyWord(name, settingWords);
}

bool isThrottleName(QByteArrayView name)
{
    return containsAnyWord(name, throttleWords);
}

bool isCounterName(QByteArrayView name)
{
    return containsAnyWord(name, counterWords);
}

} // namespace lockscope
