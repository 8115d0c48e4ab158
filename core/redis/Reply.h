#pragma once

#include <QByteArray>
#include <QByteArrayList>
#include <QHash>
#include <QList>

#include <algorithm>

namespace lockscope {

using Command = QByteArrayList;

/// One RESP2 value. An error reply is a normal Reply; only a missing reply is reported as an Error.
struct Reply {
    enum class Type { Nil, Status, Error, Integer, Bulk, Array };

    Type type = Type::Nil;
    qint64 integer = 0;
    QByteArray bytes; ///< The payload of a status, an error or a bulk string.
    QList<Reply> elements;

    bool isNil() const { return type == Type::Nil; }
    bool isError() const { return type == Type::Error; }

    /// Returns whether this is an error reply whose first word is `code`, such as "NOPERM".
    bool isError(QByteArrayView code) const
    {
        return isError() && bytes.startsWith(code) && (bytes.size() == code.size() || bytes.at(code.size()) == ' ');
    }

    /// Returns a nil reply if `index` is out of range, because a peer can send any structure.
    const Reply& operator[](qsizetype index) const
    {
        static const Reply nil;
        return index >= 0 && index < elements.size() ? elements.at(index) : nil;
    }

    /// Converts an array of alternating names and values, which is the RESP2 encoding of a map.
    QHash<QByteArray, QByteArray> toFieldMap() const
    {
        QHash<QByteArray, QByteArray> result;
        for (qsizetype i = 0; i + 1 < elements.size(); i += 2)
            result.insert(elements.at(i).bytes, elements.at(i + 1).bytes);
        return result;
    }

    bool operator==(const Reply& other) const
    {
        return type == other.type && integer == other.integer && bytes == other.bytes
               && std::ranges::equal(elements, other.elements);
    }
};

using Replies = QList<Reply>;

} // namespace lockscope
