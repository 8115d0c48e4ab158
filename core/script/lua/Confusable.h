#pragma once

#include "core/script/lua/Syntax.h"

namespace lockscope::lua {

/// A Unicode character outside strings and comments that resembles Lua syntax, such as a curly quote or a full-width
/// comma.
struct Confusable {
    SourceSpan span;
    int line = 1;
    QChar character;
    QByteArray replacement;
    QByteArray correctedScript; ///< The script with every confusable character replaced.
};

std::optional<Confusable> findFirstConfusable(const QByteArray& script);

} // namespace lockscope::lua
