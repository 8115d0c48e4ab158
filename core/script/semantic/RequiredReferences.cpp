#include "core/script/semantic/RequiredReferences.h"

#include "core/script/semantic/Expressions.h"

#include <QSet>

#include <algorithm>

namespace lockscope {

QList<ArgumentReference> findRequiredReferences(const SemanticModel& model)
{
    QSet<QString> optionalReferences;
    bool isLengthChecked[2] = {};
    for (const lua::SyntaxNode& node : model.tree().nodes) {
        if (const ArgumentReference* reference = model.resolveReference(unwrapTonumber(&node));
            reference && isTestedForNil(&node))
            optionalReferences.insert(reference->toString());
        if (node.kind == lua::SyntaxNode::Kind::Unary && node.text == "#"
            && node.parent->kind == lua::SyntaxNode::Kind::Binary && isOneOf(node.parent->text, "== ~= < > <= >=")) {
            if (const std::optional<ArgumentTable> table = model.resolveArgumentTable(node.children[0]))
                isLengthChecked[size_t(*table)] = true;
        }
    }
    QList<ArgumentReference> requiredReferences = model.references();
    requiredReferences.removeIf([&](const ArgumentReference& reference) {
        return reference.index == 0 || isLengthChecked[size_t(reference.table)]
               || optionalReferences.contains(reference.toString());
    });
    return requiredReferences;
}

std::optional<qsizetype> findMatchingNumkeys(const SemanticModel& model, const ScriptCall& call)
{
    const qsizetype argumentCount = call.keys.size() + call.argv.size();
    qsizetype minNumkeys = 0;
    qsizetype maxNumkeys = argumentCount;
    for (const ArgumentReference& reference : findRequiredReferences(model)) {
        if (reference.table == ArgumentTable::Keys)
            minNumkeys = std::max<qsizetype>(minNumkeys, reference.index);
        else
            maxNumkeys = std::min<qsizetype>(maxNumkeys, argumentCount - reference.index);
    }
    return minNumkeys <= maxNumkeys ? std::optional(std::clamp(call.keys.size(), minNumkeys, maxNumkeys))
                                    : std::nullopt;
}

} // namespace lockscope
