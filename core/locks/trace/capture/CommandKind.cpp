#include "core/locks/trace/capture/CommandKind.h"

#include "core/base/Ascii.h"

#include <array>

namespace lockscope::trace {
namespace {

/// A case-insensitive table of command names. Every line needs a lookup, and this is much faster than a QHash.
class CommandKindTable {
public:
    constexpr CommandKindTable(std::initializer_list<std::pair<std::string_view, CommandKind>> commandKinds)
    {
        for (const auto& [name, commandKind] : commandKinds)
            m_slots.at(findSlot(encodeName(name))) = {encodeName(name), commandKind};
    }

    CommandKind find(std::string_view name) const
    {
        return name.size() > maxNameLength ? CommandKind::Other : m_slots[findSlot(encodeName(name))].second;
    }

private:
    static constexpr size_t maxNameLength = 12; ///< The code has five bits per letter.

    /// Returns 0 if `name` contains a byte that is not a letter.
    static constexpr quint64 encodeName(std::string_view name)
    {
        quint64 code = 0;
        for (const char byte : name) {
            if (!ascii::isLower(char(byte | 0x20)))
                return 0;
            code = code << 5 | (byte & 0x1f);
        }
        return code;
    }

    /// Returns the slot that contains `code`, or else an empty slot.
    constexpr size_t findSlot(quint64 code) const
    {
        size_t slot = code * 0x9e3779b97f4a7c15 >> 56;
        while (m_slots[slot].first != code && m_slots[slot].first != 0)
            slot = (slot + 1) % m_slots.size();
        return slot;
    }

    std::array<std::pair<quint64, CommandKind>, 256> m_slots{};
};

/// Options follow the key and the value.
constexpr qsizetype firstOptionIndex = 3;

bool hasLeaseBeforeValue(const MonitorLine& line)
{
    return line[0].equalsKeyword("setex") || line[0].equalsKeyword("psetex");
}

struct LeaseUnit {
    std::string_view name; ///< The name of the option or of the command.
    qint64 unitMs;
    bool isDeadline;
};

std::optional<Millis> convertLease(const MonitorLine& line, const LeaseUnit& unit, MonitorArgument amount)
{
    constexpr qint64 maxLeaseMs = 10'000'000'000'000;
    bool isNumber = false;
    const qint64 number = std::clamp<qint64>(amount.escaped.toLongLong(&isNumber), 0, maxLeaseMs / unit.unitMs);
    const Millis lease = Millis(number * unit.unitMs) - (unit.isDeadline ? floor<Millis>(line.time) : 0ms);
    return isNumber ? std::optional(std::max(lease, 0ms)) : std::nullopt;
}

} // namespace

CommandKind classifyCommand(const MonitorLine& line)
{
    using enum CommandKind;
    // clang-format off
    static constexpr CommandKindTable commandKinds({
        {"eval", Script}, {"evalsha", Script}, {"fcall", Script}, {"script", ScriptLoad},
        {"set", Set}, {"setex", Set}, {"psetex", Set}, {"getset", Set}, {"setnx", SetIfAbsent},
        {"mset", SetMany}, {"msetnx", SetMany}, {"msetex", SetMany}, {"getex", SetTtl}, {"persist", SetTtl},
        {"rename", Replace}, {"renamenx", Replace}, {"copy", Replace}, {"move", Replace}, {"restore", Replace},
        {"setrange", Replace}, {"swapdb", Flush}, {"hgetdel", HashDelete}, {"hgetex", HashSetTtl},
        {"hpersist", HashSetTtl},
        {"hexpire", HashSetTtl}, {"hpexpire", HashSetTtl}, {"hexpireat", HashSetTtl}, {"hpexpireat", HashSetTtl},
        {"get", Get}, {"mget", Get}, {"getrange", Get}, {"exists", Exists}, {"ttl", GetTtl}, {"pttl", GetTtl},
        {"expire", SetTtl}, {"pexpire", SetTtl}, {"expireat", SetTtl}, {"pexpireat", SetTtl},
        {"del", Delete}, {"unlink", Delete}, {"getdel", Delete}, {"delex", DeleteIfEqual}, {"delifeq", DeleteIfEqual},
        {"incr", UpdateInPlace}, {"incrby", UpdateInPlace}, {"decr", UpdateInPlace}, {"decrby", UpdateInPlace},
        {"append", UpdateInPlace},
        {"hset", HashSet}, {"hsetnx", HashSet}, {"hmset", HashSet}, {"hsetex", HashSetExpiring},
        {"hincrby", HashIncrement}, {"hexists", HashExists},
        {"hget", HashGet}, {"hdel", HashDelete}, {"lindex", ListIndex}, {"publish", Publish}, {"spublish", Publish},
        {"subscribe", Subscribe}, {"ssubscribe", Subscribe}, {"unsubscribe", Unsubscribe},
        {"sunsubscribe", Unsubscribe},
        {"blpop", BlockingPop}, {"multi", Multi}, {"watch", Watch}, {"exec", EndTransaction},
        {"discard", EndTransaction},
        {"unwatch", EndTransaction}, {"client", ClientInfo}, {"hello", ClientInfo}, {"flushdb", Flush},
        {"flushall", Flush},
    });
    // clang-format on
    const QByteArrayView name = line[0].escaped;
    const CommandKind commandKind = commandKinds.find({name.data(), size_t(name.size())});
    for (qsizetype i = firstOptionIndex; commandKind == Set && name.size() == 3 && i < line.size(); ++i) {
        if (line[i].equalsKeyword("nx"))
            return SetIfAbsent;
        if (line[i].escaped.size() >= 4
            && (line[i].equalsKeyword("ifeq") || line[i].equalsKeyword("ifne") || line[i].equalsKeyword("ifdeq")
                || line[i].equalsKeyword("ifdne")))
            return SetIfMatch;
    }
    if (commandKind == SetTtl && line.size() == 2 && line[0].equalsKeyword("getex"))
        return Get;
    return commandKind == DeleteIfEqual && line.size() == 2 ? Delete : commandKind;
}

MonitorArgument getValueArgument(const MonitorLine& line)
{
    return line[hasLeaseBeforeValue(line) ? 3 : 2];
}

std::optional<Millis> parseLease(const MonitorLine& line)
{
    if (line[0].equalsKeyword("set"))
        return parseLeaseOption(line, firstOptionIndex, line.size());
    static constexpr auto commands = std::to_array<LeaseUnit>({{"pexpire", 1, false},
                                                               {"expire", 1000, false},
                                                               {"pexpireat", 1, true},
                                                               {"expireat", 1000, true},
                                                               {"psetex", 1, false},
                                                               {"setex", 1000, false},
                                                               {"hpexpire", 1, false},
                                                               {"hexpire", 1000, false},
                                                               {"hpexpireat", 1, true},
                                                               {"hexpireat", 1000, true}});
    for (const LeaseUnit& unit : commands) {
        if (line[0].equalsKeyword(unit.name))
            return convertLease(line, unit, line[2]);
    }
    return parseLeaseOption(line, 2, findOption(line, "fields", 2));
}

std::optional<Millis> parseLeaseOption(const MonitorLine& line, qsizetype firstIndex, qsizetype endIndex)
{
    static constexpr auto options =
        std::to_array<LeaseUnit>({{"px", 1, false}, {"ex", 1000, false}, {"pxat", 1, true}, {"exat", 1000, true}});
    for (qsizetype i = firstIndex; i + 1 < endIndex; ++i) {
        for (const LeaseUnit& unit : options) {
            if (line[i].equalsKeyword(unit.name))
                return convertLease(line, unit, line[i + 1]);
        }
    }
    return std::nullopt;
}

ExpiryMode parseExpiryMode(const MonitorLine& line, CommandKind commandKind, std::optional<Millis> lease)
{
    using enum ExpiryMode;
    if (commandKind != CommandKind::SetTtl && commandKind != CommandKind::HashSetTtl)
        return lease || findOption(line, "keepttl", 2) < line.size() ? Set : Persist;
    if (line[0].equalsKeyword("persist") || line[0].equalsKeyword("hpersist") || line[2].equalsKeyword("persist"))
        return Persist;
    for (const auto& [option, mode] :
         {std::pair{"gt", IfLonger}, {"lt", IfShorter}, {"nx", IfNoTtl}, {"xx", IfHasTtl}}) {
        if (findOption(line, option, firstOptionIndex) < line.size())
            return mode;
    }
    return Set;
}

qsizetype findOption(const MonitorLine& line, std::string_view option, qsizetype firstIndex)
{
    while (firstIndex < line.size() && !line[firstIndex].equalsKeyword(option))
        ++firstIndex;
    return std::min(firstIndex, line.size());
}

} // namespace lockscope::trace
