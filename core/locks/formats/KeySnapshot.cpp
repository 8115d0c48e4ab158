#include "core/locks/formats/KeySnapshot.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"

namespace lockscope {

QString formatStoredValue(const KeySnapshot& keySnapshot, qsizetype maxLength)
{
    if (!keySnapshot.exists())
        return Tr::tr("no key");
    if (keySnapshot.isOversized)
        return Tr::tr("too large to read");
    if (keySnapshot.type == KeyType::String)
        return keySnapshot.value.isEmpty() ? QStringLiteral("\"\"") : toDisplayText(keySnapshot.value, maxLength);

    QString text;
    for (qsizetype i = 0; i < keySnapshot.members.size(); ++i) {
        if (text.size() > maxLength)
            return text + u' ' + Tr::tr("and %1 more").arg(keySnapshot.members.size() - i);
        const KeySnapshot::Member& member = keySnapshot.members.at(i);
        text += (i > 0 ? ", " : "") + toDisplayText(member.name, maxLength);
        if (keySnapshot.type == KeyType::Hash || keySnapshot.type == KeyType::SortedSet)
            text += " = " + toDisplayText(member.value, maxLength);
    }
    return text;
}

} // namespace lockscope
