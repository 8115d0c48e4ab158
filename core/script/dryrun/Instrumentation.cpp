#include "core/script/dryrun/Instrumentation.h"

#include "core/script/functions/FunctionLibrary.h"
#include "core/script/lua/SourceRewriter.h"

#include <QSet>

namespace lockscope {
namespace {

using NodeKind = lua::SyntaxNode::Kind;

bool isLoopBody(const lua::SyntaxNode* block)
{
    return block->parent && QList{NodeKind::While, NodeKind::Repeat, NodeKind::For}.contains(block->parent->kind);
}

QByteArray getFunctionName(const SemanticModel& model, const lua::SyntaxNode* function)
{
    if (const auto registeredFunction = std::ranges::find(model.functions(), function, &LibraryFunction::callback);
        registeredFunction != model.functions().end())
        return registeredFunction->name;
    const lua::SyntaxNode* parent = function->parent;
    if (parent->kind == NodeKind::Field)
        return model.getSourceText(parent->children.first());
    if (parent->kind == NodeKind::List && parent->parent->kind == NodeKind::Assign)
        return model.getSourceText(parent->parent->children.first());
    const auto local = std::ranges::find(model.tree().locals, function, &lua::LocalVariable::initializer);
    return local == model.tree().locals.end() ? QByteArray("function") : local->name;
}

/// Returns the names of the locals in scope at `node`, outermost first, excluding functions.
QByteArrayList findVariablesInScope(const lua::SyntaxNode* node)
{
    QSet<QByteArray> seenNames;
    QByteArrayList names;
    for (const lua::LocalVariable* local = node->scope; local; local = local->previousInScope) {
        const bool isFunction =
            local->initializer && local->initializer->kind == NodeKind::Function && !local->isReassigned;
        if (!seenNames.contains(local->name) && !isFunction)
            names.prepend(local->name);
        seenNames.insert(local->name);
    }
    return names;
}

InstrumentedScript insertDebugHooks(const SemanticModel& model, qsizetype maxLocals)
{
    InstrumentedScript instrumentedScript;
    const auto buildHookCall = [&](const lua::SyntaxNode* node, int line, bool startsIteration) -> QByteArray {
        QByteArrayList names = findVariablesInScope(node);
        instrumentedScript.omitsLocals |= names.size() > maxLocals;
        names = names.last(std::min(names.size(), maxLocals));
        return " __debug.at("
               + (QByteArrayList{"__frame", QByteArray::number(line), startsIteration ? "true" : "false",
                                 '\'' + names.join(',') + '\''}
                  + names)
                     .join(", ")
               + "); ";
    };

    lua::SourceRewriter rewriter;
    for (const lua::SyntaxNode& node : model.tree().nodes) {
        const bool isEmpty = node.children.isEmpty();
        if (node.kind != NodeKind::Block || !node.parent
            || (model.directives().isLibrary() && !node.findEnclosingFunction()))
            continue;
        if (isEmpty && isLoopBody(&node)) {
            rewriter.wrapSpan(node.span, buildHookCall(&node, node.parent->line, true), {});
        } else if (!isEmpty && node.parent->kind == NodeKind::Function) {
            rewriter.wrapSpan(node.span,
                              " local __frame = __debug.enter("
                                  + lua::formatStringLiteral(getFunctionName(model, node.parent).left(60)) + "); ",
                              node.children.last()->kind == NodeKind::Return ? "" : " __debug.leave(__frame) ");
        }
    }
    for (const lua::SyntaxNode* statement : findStatements(model)) {
        const bool startsIteration = isLoopBody(statement->parent) && statement->parent->children.first() == statement;
        const bool isReturn = statement->kind == NodeKind::Return;
        const bool hasValues = !statement->children.isEmpty();
        rewriter.wrapSpan(statement->span,
                          buildHookCall(statement, statement->line, startsIteration)
                              + (isReturn && !hasValues ? "__debug.leave(__frame); " : ""),
                          {});
        if (isReturn && hasValues)
            rewriter.wrapSpan({statement->children.first()->span.begin, statement->children.last()->span.end},
                              " __debug.leave(__frame, ", ")");
    }
    instrumentedScript.script = lua::addPrologueAndEpilogue(
        rewriter.applyTo(model.script()), model.directives().isLibrary() ? "" : "local __frame = __debug.enter(''); ");
    return instrumentedScript;
}

} // namespace

QList<const lua::SyntaxNode*> findStatements(const SemanticModel& model)
{
    QList<const lua::SyntaxNode*> statements;
    for (const lua::SyntaxNode& node : model.tree().nodes) {
        if (node.kind != NodeKind::Block && node.parent && node.parent->kind == NodeKind::Block
            && (!model.directives().isLibrary() || node.findEnclosingFunction()))
            statements.append(&node);
    }
    std::ranges::sort(statements, {}, [](const lua::SyntaxNode* statement) { return statement->span.begin; });
    return statements;
}

std::optional<InstrumentedScript> instrumentForDebugger(const SemanticModel& model)
{
    for (const qsizetype maxLocals : {40, 10, 0}) { // A function has at most 60 upvalues and 250 registers.
        InstrumentedScript instrumentedScript = insertDebugHooks(model, maxLocals);
        const std::optional<lua::SyntaxError> error = lua::checkSyntax(lua::addPrologueAndEpilogue(
            instrumentedScript.script, "local __debug, __trace; return function(...) ", "end"));
        if (!error || !error->isCertain)
            return instrumentedScript;
    }
    return {};
}

ScriptCall buildCoverageCall(const SemanticModel& model, const ScriptCall& call)
{
    lua::SourceRewriter rewriter;
    for (int statementIndex = 0; const lua::SyntaxNode* statement : findStatements(model))
        rewriter.wrapSpan(statement->span, " __reached[" + QByteArray::number(statementIndex++) + "] = true; ", {});
    const QByteArray instrumentedScript = rewriter.applyTo(model.script());
    return {
        lua::addPrologueAndEpilogue(
            call.function.isEmpty() ? instrumentedScript : convertToEvalScript(instrumentedScript, call.function, {}),
            "local __reached = {}; pcall(function(...) ",
            "end) local places = {} for place in pairs(__reached) do places[#places + 1] = place end return places"),
        call.keys, call.argv};
}

} // namespace lockscope
