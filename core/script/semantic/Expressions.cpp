#include "core/script/semantic/Expressions.h"

#include "core/script/semantic/SemanticModel.h"

#include <QString>

namespace lockscope {

bool isOneOf(QByteArrayView word, QByteArrayView candidates)
{
    for (const QLatin1StringView candidate : QLatin1StringView(candidates).tokenize(QLatin1Char(' '))) {
        if (candidate == QLatin1StringView(word))
            return true;
    }
    return false;
}

const lua::SyntaxNode* findComparedOperand(const lua::SyntaxNode* node)
{
    using Kind = lua::SyntaxNode::Kind;
    const lua::SyntaxNode* parent = node->parent;
    if (!parent || parent->kind != Kind::Binary || (parent->text != "==" && parent->text != "~="))
        return nullptr;
    return parent->children[parent->children[0] == node ? 1 : 0];
}

bool isTestedForNil(const lua::SyntaxNode* node)
{
    using Kind = lua::SyntaxNode::Kind;
    while (node->parent->kind == Kind::Parentheses)
        node = node->parent;
    const lua::SyntaxNode* parent = node->parent;
    const lua::SyntaxNode* otherOperand = findComparedOperand(node);
    const auto isLogicalOperation = [](const lua::SyntaxNode* operation) {
        return operation->kind == Kind::Binary && isOneOf(operation->text, "and or");
    };
    if (isLogicalOperation(parent))
        return parent->children[0] == node || parent->parent->kind == Kind::If || isLogicalOperation(parent->parent);
    return parent->kind == Kind::If || parent->kind == Kind::While
           || (parent->kind == Kind::Unary && parent->text == "not")
           || (parent->kind == Kind::Call && parent->children[0] != node
               && isOneOf(resolveGlobalPath(parent->children[0]), "type assert"))
           || (otherOperand && otherOperand->kind == Kind::Nil);
}

const lua::SyntaxNode* unwrapTonumber(const lua::SyntaxNode* expression)
{
    using Kind = lua::SyntaxNode::Kind;
    const lua::SyntaxNode* origin = resolveOrigin(expression);
    const bool isConverted = origin->kind == Kind::Call && origin->children.size() == 2
                             && resolveGlobalPath(origin->children[0]) == "tonumber";
    return isConverted ? origin->children[1] : expression;
}

} // namespace lockscope
