#include "core/locks/alert/Alert.h"

#include "core/base/Tr.h"
#include "core/locks/inspect/findings/FindingRules.h"
#include "core/locks/inspect/findings/MuteState.h"
#include "core/locks/release/LockName.h"

namespace lockscope {

QString Alert::getTitle() const
{
    if (findingId == HoldEnd::overwritten)
        return Tr::tr("A pinned lock was overwritten");
    switch (kind) {
    case Event::Kind::NodeDown:
        return Tr::tr("Server lost");
    case Event::Kind::NodeUp:
        return Tr::tr("Server reconnected");
    case Event::Kind::Failover:
        return Tr::tr("Failover");
    case Event::Kind::Gone:
        return Tr::tr("A pinned lock is free");
    case Event::Kind::OwnerChanged:
        return Tr::tr("A pinned lock changed owner");
    case Event::Kind::Gap:
        return Tr::tr("Recording");
    case Event::Kind::Overflow:
        return Tr::tr("More findings");
    default:
        break;
    }
    const FindingRule* rule = findRule(findingId.constData());
    const QString name = rule                       ? rule->getGenericTitle()
                         : findingId == evictableId ? Tr::tr("Locks can be evicted")
                                                    : QString(findingId);
    return appendMuteState(name, isMuted ? MuteState::Muted : MuteState::None);
}

QString Alert::formatSubject() const
{
    return kind >= Event::Kind::Gap ? QString() : formatLockName(subject, {database}, 200);
}

} // namespace lockscope
