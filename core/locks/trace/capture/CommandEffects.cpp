#include "core/locks/trace/capture/CommandEffects.h"

#include "core/locks/formats/Formats.h"
#include "core/locks/trace/OwnerTokens.h"
#include "core/locks/trace/capture/ValueDigest.h"

#include <algorithm>
#include <utility>

namespace lockscope::trace {
namespace {

class EffectDecoder {
public:
    EffectDecoder(const MonitorLine& line, const LockKeyFilter& keyFilter, int keyspace)
        : m_line(line)
        , m_keyFilter(keyFilter)
        , m_keyspace(keyspace)
    {
    }

    QList<CommandEffect> decode(CommandKind commandKind) &&
    {
        switch (commandKind) {
        case CommandKind::SetIfMatch:
            decodeConditionalSet();
            break;
        case CommandKind::DeleteIfEqual:
            decodeConditionalDelete();
            break;
        case CommandKind::SetMany:
            decodeMultiSet();
            break;
        case CommandKind::Replace:
            if (!m_line[0].equalsKeyword("copy"))
                addInvalidation(1);
            if (m_line[0].equalsKeyword("copy") || m_line[0].equalsKeyword("rename")
                || m_line[0].equalsKeyword("renamenx"))
                addInvalidation(2);
            break;
        default:
            decodeFieldCommand(commandKind);
        }
        return std::move(m_effects);
    }

private:
    using Kind = LockOperation::Kind;
    using OwnerForm = LockOperation::OwnerForm;

    /// Returns null if the effect is irrelevant. The effect's arguments are the command's name and its key.
    CommandEffect* addEffect(Kind kind, qsizetype keyIndex, MonitorArgument field = {})
    {
        const MonitorArgument name = m_line[keyIndex];
        const bool canIdentifyLock = LockOperation::hasOwner(kind);
        if (name.escaped.isEmpty() || (!canIdentifyLock && !m_keyFilter.mayBeTracked(name.escaped)))
            return nullptr;
        const DatabaseKey key{name.unescape(), m_line.database, m_keyspace, field.unescape()};
        if (!canIdentifyLock && !m_keyFilter.isTracked(key))
            return nullptr;
        return &m_effects.emplaceBack(CommandEffect{{.kind = kind, .key = key}, {m_line[0], name}});
    }

    void appendArguments(CommandEffect& effect, qsizetype firstIndex, qsizetype endIndex) const
    {
        for (qsizetype i = firstIndex; i < std::min(endIndex, m_line.size()); ++i)
            effect.arguments.push_back(m_line[i]);
    }

    /// A value that is too long for a token is not unescaped. Its placeholder is not a token, so the filter rejects it.
    QByteArray readValue(qsizetype index) const
    {
        return m_line[index].escaped.size() <= 4 * maxNameSize ? m_line[index].unescape() : QByteArray("[data]");
    }

    void addInvalidation(qsizetype keyIndex)
    {
        if (CommandEffect* effect = addEffect(Kind::Invalidated, keyIndex))
            effect->arguments.push_back({CapturedCommand::placeholder});
    }

    /// Reads the operand of the IFEQ or IFDEQ at `index` as the owner.
    void readCondition(CommandEffect& effect, qsizetype index) const
    {
        const bool isDigest = m_line[index].equalsKeyword("ifdeq");
        effect.operation.owner = isDigest ? readValue(index + 1).toLower() : readValue(index + 1);
        effect.operation.ownerForm = isDigest ? OwnerForm::Digest : OwnerForm::Value;
        appendArguments(effect, 2, m_line.size());
        if (isDigest && index + 1 < m_line.size())
            effect.arguments.at(index + 1) = {CapturedCommand::placeholder};
    }

    /// SET key value [PX ms] (IFEQ | IFDEQ | IFNE | IFDNE) operand
    void decodeConditionalSet()
    {
        const qsizetype index = std::min(findOption(m_line, "ifeq", 3), findOption(m_line, "ifdeq", 3));
        const QByteArray value = readValue(2);
        if (index + 1 >= m_line.size() || !mayBeOwner(m_line[1].unescapeShallow(), value))
            return addInvalidation(1);
        if (!mayBeToken(value) && readValue(index + 1) != value)
            return addInvalidation(1);
        CommandEffect* effect = addEffect(Kind::RenewedIfOwner, 1);
        if (!effect)
            return;
        readCondition(*effect, index);
        LockOperation& operation = effect->operation;
        if (operation.ownerForm == OwnerForm::Digest && operation.owner == computeValueDigest(value)) {
            operation.owner = value;
            operation.ownerForm = OwnerForm::Value;
        }
        operation.newOwner = operation.owner == value ? QByteArray() : value;
        operation.lease = parseLease(m_line);
        operation.expiryMode = parseExpiryMode(m_line, CommandKind::SetIfMatch, operation.lease);
    }

    /// DELIFEQ key value; DELEX key (IFEQ | IFDEQ | IFNE | IFDNE) operand
    void decodeConditionalDelete()
    {
        const bool isValkeyForm = m_line.size() == 3;
        if (!isValkeyForm && !m_line[2].equalsKeyword("ifeq") && !m_line[2].equalsKeyword("ifdeq"))
            return addInvalidation(1);
        CommandEffect* effect = addEffect(Kind::ReleasedIfOwner, 1);
        if (effect && isValkeyForm) {
            effect->operation.owner = readValue(2);
            appendArguments(*effect, 2, 3);
        } else if (effect) {
            readCondition(*effect, 2);
        }
    }

    /// MSET key value...; MSETNX key value...; MSETEX numkeys key value... [NX | XX] [PX ms]
    void decodeMultiSet()
    {
        constexpr qsizetype maxMultiSetKeys = 16;
        const bool hasKeyCount = m_line[0].equalsKeyword("msetex");
        const qsizetype firstIndex = hasKeyCount ? 2 : 1;
        const qsizetype maxKeyCount = std::max<qsizetype>((m_line.size() - firstIndex) / 2, 0);
        const qsizetype keyCount =
            hasKeyCount ? std::clamp<qsizetype>(m_line[1].escaped.toInt(), 0, maxKeyCount) : maxKeyCount;
        const qsizetype endIndex = firstIndex + 2 * keyCount;
        const bool isAttempt = m_line[0].equalsKeyword("msetnx") || findOption(m_line, "nx", endIndex) < m_line.size();
        QByteArrayList multiSetKeys;
        for (qsizetype i = 0; isAttempt && keyCount > 1 && i < std::min(keyCount, maxMultiSetKeys); ++i)
            multiSetKeys += m_line[firstIndex + 2 * i].unescape();

        for (qsizetype i = firstIndex; i < endIndex; i += 2) {
            CommandEffect* effect = addEffect(isAttempt ? Kind::Attempted : Kind::Overwritten, i);
            if (!effect)
                continue;
            LockOperation& operation = effect->operation;
            operation.owner = readValue(i + 1);
            operation.lease = parseLeaseOption(m_line, endIndex, m_line.size());
            operation.expiryMode = parseExpiryMode(m_line, CommandKind::SetMany, operation.lease);
            operation.requiresKey = findOption(m_line, "xx", endIndex) < m_line.size();
            operation.multiSetKeys = multiSetKeys;
            appendArguments(*effect, i + 1, i + 2);
            appendArguments(*effect, endIndex, m_line.size());
        }
    }

    /// HSETEX key [FNX] [PX ms] FIELDS count field value..., and the commands on a field that it has made a lock.
    void decodeFieldCommand(CommandKind commandKind)
    {
        const bool hasFieldCount = commandKind == CommandKind::HashSetExpiring || commandKind == CommandKind::HashSetTtl
                                   || m_line[0].equalsKeyword("hgetdel");
        const qsizetype firstIndex = hasFieldCount ? findOption(m_line, "fields", 2) + 2 : 2;
        const bool hasValues = commandKind == CommandKind::HashSet || commandKind == CommandKind::HashSetExpiring;
        // Valkey also has NX, for the whole key.
        const bool isAttempt = commandKind == CommandKind::HashSetExpiring
                               && std::min(findOption(m_line, "fnx", 2), findOption(m_line, "nx", 2)) < firstIndex - 2;
        const Kind kind = isAttempt                                ? Kind::Attempted
                          : hasValues                              ? Kind::Overwritten
                          : commandKind == CommandKind::HashDelete ? Kind::Removed
                          : commandKind == CommandKind::HashSetTtl ? Kind::LeaseSet
                                                                   : Kind::Read;
        // The remaining fields of an attempt are metadata of its holder.
        const qsizetype endIndex = isAttempt ? std::min(firstIndex + 1, m_line.size()) : m_line.size();
        for (qsizetype i = firstIndex; i < endIndex; i += hasValues ? 2 : 1) {
            CommandEffect* effect = m_line[i].escaped.isEmpty() ? nullptr : addEffect(kind, 1, m_line[i]);
            if (!effect)
                continue;
            appendArguments(*effect, 2, firstIndex);
            appendArguments(*effect, i, i + (hasValues ? 2 : 1));
            LockOperation& operation = effect->operation;
            operation.kind = m_line[0].equalsKeyword("hsetnx") ? Kind::Attempted : kind;
            operation.owner = hasValues ? readValue(i + 1) : QByteArray();
            if (isConstantToken(operation.owner) && hasValues && fieldSuggestsLock(operation.key.field))
                operation.owner = operation.key.field;
            operation.lease = hasFieldCount ? parseLease(m_line) : std::nullopt;
            operation.expiryMode = parseExpiryMode(m_line, commandKind, operation.lease);
            operation.requiresKey = hasFieldCount && findOption(m_line, "fxx", 2) < firstIndex;
        }
    }

    const MonitorLine& m_line;
    const LockKeyFilter& m_keyFilter;
    int m_keyspace;
    QList<CommandEffect> m_effects;
};

} // namespace

QList<CommandEffect> decodeEffects(const MonitorLine& line, CommandKind commandKind, const LockKeyFilter& keyFilter,
                                   int keyspace)
{
    return EffectDecoder(line, keyFilter, keyspace).decode(commandKind);
}

} // namespace lockscope::trace
