#pragma once

#include "core/redis/Reply.h"

#include <QString>

namespace lockscope {

/// A node in the tree view of a value: a one-line summary, and children for the members or elements.
struct ValueNode {
    QString name;
    QString text;
    QList<ValueNode> children;
    QString encoding; ///< "JSON" or "MessagePack" for a string that was decoded. Otherwise empty.

    /// Creates a node for a string, and decodes it if all of `bytes` is a JSON or MessagePack object or array.
    static ValueNode fromBytes(const QString& name, const QByteArray& bytes);
    /// Creates a node for a Lua value that resources/lua/workbench/debugger.lua encoded.
    static ValueNode fromLuaValue(const QString& name, const Reply& encodedValue);

    /// Returns `text`, prefixed with `encoding` if that is not empty.
    QString getDisplayText() const { return encoding.isEmpty() ? text : encoding + u' ' + text; }
};

} // namespace lockscope
