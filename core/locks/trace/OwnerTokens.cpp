#include "core/locks/trace/OwnerTokens.h"

#include "core/keys/KeyNameHints.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"

namespace lockscope::trace {

bool mayBeToken(const QByteArray& value)
{
    const QByteArray text = unwrapValue(value);
    return !text.isEmpty() && text.size() <= 128 && !QByteArrayView("{[<").contains(text.front())
           && text.count(' ') <= 1;
}

bool mayBeOwner(const QByteArray& key, const QByteArray& value)
{
    constexpr qsizetype maxDocumentSize = 256;
    return mayBeToken(value)
           || (value.size() <= maxDocumentSize && value.startsWith('{') && getNameHint(key) == NameHint::Strong);
}

QByteArray unwrapToken(const QByteArray& value)
{
    for (const QByteArrayView header : {QByteArrayView("\0\0\0\2\x11", 5), QByteArrayView("\xd9", 1)}) {
        const qsizetype start = header.size() + 1; // Skip the length byte.
        if (value.size() > start && value.startsWith(header) && uchar(value.at(start - 1)) == value.size() - start)
            return value.sliced(start);
    }
    const bool isFixedString = value.size() > 1 && value.size() <= 32 && uchar(value.front()) == 0x9f + value.size();
    return isFixedString ? value.sliced(1) : unwrapValue(value);
}

bool differInSerialisation(const QByteArray& first, const QByteArray& second)
{
    return first != second && unwrapToken(first) == unwrapToken(second);
}

bool isConstantToken(const QByteArray& owner)
{
    // A pickle is never deserialised, and usually encodes a constant.
    return token::isConstant(unwrapValue(owner)) || isPickle(owner);
}

bool isUniqueToken(const QByteArray& owner)
{
    const QByteArray text = unwrapToken(stripOwnerRole(owner));
    return token::isRandomToken(text) || token::isBase64(text, 22, "==") || token::isShedLock(text)
           || !token::parseOrigin(text).process.isEmpty();
}

} // namespace lockscope::trace
