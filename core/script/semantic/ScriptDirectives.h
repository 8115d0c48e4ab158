#pragma once

#include "core/redis/ScriptCall.h"

#include <QHash>
#include <QSet>

namespace lockscope {

/// The metadata in a script's comments and shebang: argument names, suppressed findings, includes, flags and the
/// library name.
class ScriptDirectives {
public:
    explicit ScriptDirectives(QByteArrayView script);

    /// Returns the name given by a header comment such as `-- KEYS[1]: lock` or `-- ARGV: token, ttl`. Empty if there
    /// is none.
    QString getArgumentName(ArgumentTable table, qint64 index) const
    {
        return m_argumentNames[size_t(table)].value(index);
    }
    /// Whether `-- lockscope: ignore ID…` names `id` on `line`, or alone on the preceding line.
    bool isSuppressed(int line, const QString& id) const { return m_suppressions.contains({line, id}); }
    /// Whether the script includes external code with a line such as `--- @include "file"`.
    bool includesCode() const { return m_includesCode; }
    /// The values of `flags=` in the shebang.
    const QByteArrayList& flags() const { return m_flags; }
    /// Whether the shebang has `name=`, which marks a library for FUNCTION LOAD.
    bool isLibrary() const { return !m_libraryName.isEmpty(); }
    const QByteArray& libraryName() const { return m_libraryName; }

private:
    void parseArgumentNames(const QString& line);

    QHash<qint64, QString> m_argumentNames[2];
    QSet<std::pair<int, QString>> m_suppressions;
    QByteArrayList m_flags;
    QByteArray m_libraryName;
    bool m_includesCode = false;
};

} // namespace lockscope
