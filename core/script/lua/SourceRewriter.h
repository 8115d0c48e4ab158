#pragma once

#include "core/script/lua/Syntax.h"

#include <map>

namespace lockscope::lua {

/// Inserts text before and after spans of a script. Spans may nest, and may be added in any order.
class SourceRewriter {
public:
    void wrapSpan(SourceSpan span, const QByteArray& prefix, const QByteArray& suffix)
    {
        // At the same offset, suffixes precede prefixes. The inner span closes first, and the outer span opens first.
        ++m_spanCount;
        m_insertions[{span.begin, 1, -span.end, m_spanCount}] = prefix;
        m_insertions[{span.end, 0, -span.begin, -m_spanCount}] = suffix;
    }

    QByteArray applyTo(const QByteArray& script) const
    {
        QByteArray result;
        qsizetype copiedLength = 0;
        for (const auto& [sortKey, text] : m_insertions) {
            result += script.sliced(copiedLength, std::get<0>(sortKey) - copiedLength) + text;
            copiedLength = std::get<0>(sortKey);
        }
        return result + script.sliced(copiedLength);
    }

private:
    std::map<std::tuple<qsizetype, int, qsizetype, int>, QByteArray> m_insertions;
    int m_spanCount = 0;
};

/// Returns `script` with `prologue` before its first statement, on the same line, and `epilogue` on a new last line.
inline QByteArray addPrologueAndEpilogue(QByteArray script, const QByteArray& prologue, const QByteArray& epilogue = {})
{
    const qsizetype shebangLength = getShebangLength(script);
    return script.insert(shebangLength > 0 ? shebangLength + 1 : 0, prologue)
           + (epilogue.isEmpty() ? epilogue : '\n' + epilogue);
}

} // namespace lockscope::lua
