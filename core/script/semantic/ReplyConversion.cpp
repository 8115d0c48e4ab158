#include "core/script/semantic/ReplyConversion.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"

namespace lockscope {

QString ReplyConversion::formatMessage() const
{
    const QString detailText = toDisplayText(detail, 80);
    switch (kind) {
    case Kind::TruncatedFraction:
        return Tr::tr("%1 loses its fraction: Redis turns a Lua number into an integer. Return tostring(…) to keep it.")
            .arg(detailText);
    case Kind::PrecisionLoss:
        return Tr::tr("%1 exceeds 2^53, where Lua's numbers are no longer exact. Keep such a number as a string.")
            .arg(detailText);
    case Kind::NilInArray:
        return Tr::tr("The list ends at the nil at index %1, and what follows is dropped. Use false for a gap.")
            .arg(detailText);
    case Kind::DroppedFields:
        return Tr::tr("Named fields are dropped: %1. Return a list, or cjson.encode(…).").arg(detailText);
    case Kind::FalseToNil:
        return Tr::tr("Lua's false becomes nil.");
    case Kind::TrueToInteger:
        return Tr::tr("Lua's true becomes the integer 1.");
    case Kind::ExtraValues:
        return Tr::tr("Only the first returned value is sent. Return a list for more.");
    case Kind::UnsupportedType:
        return Tr::tr("A Lua %1 cannot be sent, and becomes nil.").arg(detailText);
    }
    return {};
}

} // namespace lockscope
