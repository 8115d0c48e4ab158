#pragma once

#include "core/script/lua/Syntax.h"

#include <QByteArrayView>

namespace lockscope {

/// Whether `word` is one of the space-separated `candidates`.
bool isOneOf(QByteArrayView word, QByteArrayView candidates);
/// Returns the other operand if `node` is an operand of `==` or `~=`, and null otherwise.
const lua::SyntaxNode* findComparedOperand(const lua::SyntaxNode* node);
/// Whether the script tests `node` for nil or false, as in `x or 10`, `if x then` or `x == nil`.
bool isTestedForNil(const lua::SyntaxNode* node);
/// Returns `x` if `expression` is `tonumber(x)`, directly or through a local. Otherwise returns `expression`.
const lua::SyntaxNode* unwrapTonumber(const lua::SyntaxNode* expression);

} // namespace lockscope
