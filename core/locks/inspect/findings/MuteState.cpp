#include "core/locks/inspect/findings/MuteState.h"

#include "core/base/Ascii.h"
#include "core/base/Tr.h"
#include "core/keys/Glob.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/findings/FindingRules.h"

namespace lockscope {
namespace {

constexpr Millis acknowledgementDuration = 24h;

QByteArray getFirstOwner(const LockRecord& record)
{
    return record.getState().holders.value(0).owner;
}

bool matchesFinding(const MuteRule& mute, const LockRecord& record, const FindingRule& rule, qint64 epochMs)
{
    return (mute.findingId.isEmpty() || mute.findingId == rule.id)
           && matchesKeyPattern(mute.pattern, record.lock.id.key)
           && (!mute.untilEpochMs || (epochMs < *mute.untilEpochMs && mute.owner == getFirstOwner(record)));
}

} // namespace

void applyMutes(LockRecord& record, const QList<MuteRule>& mutes, qint64 epochMs)
{
    record.acknowledgedCount = record.mutedCount = 0;
    if (record.findings.isEmpty())
        return;
    const auto computeMuteState = [&](const FindingRule* rule) {
        MuteState muteState = MuteState::None;
        for (const MuteRule& mute : mutes) {
            if (matchesFinding(mute, record, *rule, epochMs))
                muteState = std::max(muteState, mute.untilEpochMs ? MuteState::Acknowledged : MuteState::Muted);
        }
        return muteState;
    };
    std::ranges::sort(record.findings, {},
                      [&](const FindingRule* rule) { return std::pair(computeMuteState(rule), rule); });
    record.acknowledgedCount = quint8(std::ranges::count(record.findings, MuteState::Acknowledged, computeMuteState));
    record.mutedCount = quint8(std::ranges::count(record.findings, MuteState::Muted, computeMuteState));
}

MuteState getServerMuteState(const char* findingId, const QString& address, const QList<MuteRule>& mutes)
{
    const auto matchesServerFinding = [&](const MuteRule& mute) {
        return mute.findingId == findingId && matchesGlob(mute.pattern, address.toUtf8());
    };
    return std::ranges::any_of(mutes, matchesServerFinding) ? MuteState::Muted : MuteState::None;
}

QList<MuteRule> addAcknowledgements(QList<MuteRule> mutes, const LockRecord& record, qint64 epochMs)
{
    mutes.removeIf([epochMs](const MuteRule& mute) { return mute.untilEpochMs && *mute.untilEpochMs <= epochMs; });
    for (const FindingRule* rule : record.getActiveFindings())
        mutes += MuteRule{escapeGlob(record.lock.id.key), rule->id, epochMs + acknowledgementDuration.count(),
                          getFirstOwner(record)};
    return mutes;
}

QList<MuteRule> removeMatchingMutes(QList<MuteRule> mutes, const LockRecord& record, qint64 epochMs)
{
    for (const FindingRule* rule : record.findings)
        mutes.removeIf([&](const MuteRule& mute) { return matchesFinding(mute, record, *rule, epochMs); });
    return mutes;
}

Result<MuteRule> parseMute(const QByteArray& text)
{
    const qsizetype separatorIndex = text.indexOf('=');
    const QByteArray id = text.left(separatorIndex).trimmed().toLower();
    const bool hasFindingId = separatorIndex > 0 && std::ranges::all_of(id, [](char byte) {
                                  return ascii::isLower(byte) || byte == '-' || byte == '_';
                              });
    MuteRule mute = hasFindingId ? MuteRule{text.sliced(separatorIndex + 1).trimmed(), id} : MuteRule{text};
    if (hasFindingId && id != evictableId && !findRule(id.constData()))
        return fail(
            Tr::tr("Unknown finding id \"%1\". If the = is a part of the key, write it as [=].").arg(QString(id)));
    if (mute.pattern.isEmpty())
        return fail(Tr::tr("A mute needs a glob for the keys. * is every key."));
    return mute;
}

QByteArray formatMute(const MuteRule& mute)
{
    return mute.findingId.isEmpty()
               ? (parseMute(mute.pattern) == mute ? mute.pattern : QByteArray(mute.pattern).replace('=', "[=]"))
               : mute.findingId + '=' + mute.pattern;
}

QString appendMuteState(const QString& title, MuteState muteState)
{
    if (muteState == MuteState::None)
        return title;
    return (muteState == MuteState::Muted ? Tr::tr("%1 (muted)") : Tr::tr("%1 (acknowledged)")).arg(title);
}

} // namespace lockscope
