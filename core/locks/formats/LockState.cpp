#include "core/locks/formats/LockState.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"

namespace lockscope {

QString formatLabel(const Holder& holder)
{
    const QByteArray& owner = holder.owner;
    switch (holder.ownerKind) {
    case OwnerKind::Token:
        return token::formatOwnerLabel(stripOwnerRole(owner));
    case OwnerKind::Permit:
        return Tr::tr("permit %1…").arg(toDisplayText((token::isHex32(owner) ? owner : owner.toHex()).left(8)));
    case OwnerKind::Worker:
        return Tr::tr("worker %1…").arg(toDisplayText(unwrapValue(owner).left(8)));
    case OwnerKind::RandomBytes:
        return toDisplayText(unwrapValue(owner).left(6).toHex()) + u'…';
    case OwnerKind::WriteMarker:
        return Tr::tr("write marker");
    case OwnerKind::Job:
        return Tr::tr("job %1").arg(token::formatOwnerLabel(owner));
    case OwnerKind::Pid:
        return Tr::tr("pid %1").arg(toDisplayText(owner, 48));
    case OwnerKind::FieldName:
        return Tr::tr("field %1").arg(toDisplayText(owner, 80));
    case OwnerKind::Anonymous:
        return Tr::tr("no owner stored");
    case OwnerKind::Count:
        return formatPlural(holder.count.value_or(0), Tr::tr("%1 unnamed holder"), Tr::tr("%1 unnamed holders"));
    case OwnerKind::FreePermits:
        return Tr::tr("free permits: %1").arg(toDisplayText(owner));
    case OwnerKind::Latch:
        return Tr::tr("%1 to count down").arg(toDisplayText(owner));
    }
    std::unreachable();
}

QString formatLabel(const Waiter& waiter)
{
    return token::formatOwnerLabel(stripOwnerRole(waiter.owner));
}

} // namespace lockscope
