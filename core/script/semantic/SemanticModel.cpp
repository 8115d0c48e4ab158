#include "core/script/semantic/SemanticModel.h"

namespace lockscope {

QString formatReference(ArgumentTable table, qint64 index)
{
    return (table == ArgumentTable::Keys ? QStringLiteral("KEYS[%1]") : QStringLiteral("ARGV[%1]")).arg(index);
}

std::optional<QByteArray> ArgumentReference::getBoundValue(const ScriptCall& call) const
{
    const QByteArrayList& values = getTableValues(call, table);
    return index >= 1 && index <= values.size() ? std::optional(values[index - 1]) : std::nullopt;
}

QByteArray RedisCall::getConstantArgument(qsizetype index) const
{
    const lua::SyntaxNode* value = index < arguments.size() ? resolveOrigin(arguments[index]) : nullptr;
    return value && (value->kind == lua::SyntaxNode::Kind::String || value->kind == lua::SyntaxNode::Kind::Number)
               ? value->text.toUpper()
               : QByteArray();
}

const lua::SyntaxNode* resolveOrigin(const lua::SyntaxNode* expression)
{
    while (true) {
        if (expression->kind == lua::SyntaxNode::Kind::Parentheses)
            expression = expression->children.first();
        else if (expression->local && expression->local->initializer && !expression->local->isReassigned)
            expression = expression->local->initializer;
        else
            return expression;
    }
}

QByteArray resolveGlobalPath(const lua::SyntaxNode* expression)
{
    const auto resolveGlobalName = [](const lua::SyntaxNode* node) {
        node = resolveOrigin(node);
        if (node->kind != lua::SyntaxNode::Kind::Name || node->local)
            return QByteArray();
        return node->text == "server" ? QByteArray("redis") : node->text; // In Valkey, `server` is an alias of `redis`.
    };
    expression = resolveOrigin(expression);
    if (expression->kind != lua::SyntaxNode::Kind::Index)
        return resolveGlobalName(expression);
    const QByteArray table = resolveGlobalName(expression->children[0]);
    const lua::SyntaxNode* key = expression->children[1];
    return table.isEmpty() || key->kind != lua::SyntaxNode::Kind::String ? QByteArray() : table + '.' + key->text;
}

SemanticModel::SemanticModel(const QByteArray& script, const QByteArray& function)
    : m_script(script)
    , m_directives(script)
    , m_syntaxError(lua::checkSyntax(script))
{
    lua::parseScript(m_script, m_tree);
    for (const lua::SyntaxNode& node : std::as_const(m_tree.nodes)) {
        if (node.kind == lua::SyntaxNode::Kind::Call)
            recordCall(node);
    }
    if (m_directives.isLibrary())
        selectEntryPoints(function);
    for (const lua::SyntaxNode& node : std::as_const(m_tree.nodes)) {
        if (const std::optional<ArgumentTable> table = resolveArgumentTable(&node))
            recordTableUse(node, *table);
    }
}

void SemanticModel::selectEntryPoints(const QByteArray& function)
{
    m_entryPoints.clear();
    for (const LibraryFunction& libraryFunction : std::as_const(m_functions)) {
        if (!libraryFunction.callback
            || (!function.isEmpty() && libraryFunction.name.compare(function, Qt::CaseInsensitive) != 0))
            continue;
        m_entryPoints.append(libraryFunction.callback);
        const QList<const lua::LocalVariable*> parameters = libraryFunction.callback->getParameters();
        for (qsizetype i = 0; i < std::min<qsizetype>(parameters.size(), 2); ++i)
            m_tablesByParameter.insert(parameters[i], ArgumentTable(i));
    }
    if (m_entryPoints.isEmpty())
        std::ranges::fill(m_isAccessedDynamically, true);
}

std::optional<ArgumentTable> SemanticModel::resolveArgumentTable(const lua::SyntaxNode* name) const
{
    if (m_directives.isLibrary())
        return m_tablesByParameter.contains(name->local) ? std::optional(m_tablesByParameter[name->local])
                                                         : std::nullopt;
    if (name->isGlobal("KEYS"))
        return ArgumentTable::Keys;
    return name->isGlobal("ARGV") ? std::optional(ArgumentTable::Argv) : std::nullopt;
}

QByteArray SemanticModel::getSourceText(const lua::SyntaxNode* node) const
{
    return m_script.sliced(node->span.begin, node->span.end - node->span.begin);
}

QList<const lua::SyntaxNode*> SemanticModel::findReturnStatements() const
{
    QList<const lua::SyntaxNode*> statements;
    for (const lua::SyntaxNode& node : m_tree.nodes) {
        if (node.kind == lua::SyntaxNode::Kind::Return && !node.children.isEmpty()
            && m_entryPoints.contains(node.findEnclosingFunction()))
            statements.append(&node);
    }
    return statements;
}

const ArgumentReference* SemanticModel::resolveReference(const lua::SyntaxNode* expression) const
{
    const qsizetype index = m_referenceIndexes.value(resolveOrigin(expression), -1);
    return index < 0 ? nullptr : &m_references[index];
}

const RedisCall* SemanticModel::resolveCall(const lua::SyntaxNode* expression) const
{
    const qsizetype index = m_callIndexes.value(resolveOrigin(expression), -1);
    return index < 0 ? nullptr : &m_calls[index];
}

void SemanticModel::recordTableUse(const lua::SyntaxNode& name, ArgumentTable table)
{
    const lua::SyntaxNode* element = name.parent;
    bool isConstant = element->kind == lua::SyntaxNode::Kind::Index && element->children[0] == &name
                      && !element->isAssignmentTarget() && element->children[1]->kind == lua::SyntaxNode::Kind::Number;
    const qint64 index = isConstant ? element->children[1]->text.toInt(&isConstant) : 0;
    if (!isConstant) {
        m_isAccessedDynamically[size_t(table)] = true;
        return;
    }
    m_maxIndex[size_t(table)] = std::max(getMaxIndex(table), index);
    m_referenceIndexes.insert(element, m_references.size());
    m_references.append({table, index, element});
}

void SemanticModel::recordFunction(const lua::SyntaxNode& registration)
{
    using Kind = lua::SyntaxNode::Kind;
    QHash<QByteArray, const lua::SyntaxNode*> fields;
    if (registration.children.size() == 3) {
        fields = {{"function_name", resolveOrigin(registration.children[1])},
                  {"callback", resolveOrigin(registration.children[2])}};
    } else if (registration.children.size() == 2) {
        for (const lua::SyntaxNode* field : resolveOrigin(registration.children[1])->children) {
            if (field->kind == Kind::Field)
                fields[field->children[0]->text] = resolveOrigin(field->children[1]);
        }
    }
    const auto findField = [&](const char* name, Kind kind) {
        const lua::SyntaxNode* value = fields.value(name);
        return value && value->kind == kind ? value : nullptr;
    };
    const lua::SyntaxNode* name = findField("function_name", Kind::String);
    const lua::SyntaxNode* flags = findField("flags", Kind::Table);
    m_areAllFunctionsKnown &= name != nullptr;
    if (name) {
        m_functions.append(
            {name->text, findField("callback", Kind::Function),
             flags && std::ranges::count(flags->children, QByteArray("no-writes"), &lua::SyntaxNode::text) > 0});
    }
}

void SemanticModel::recordCall(const lua::SyntaxNode& call)
{
    const QByteArray function = resolveGlobalPath(call.children.first());
    if (function == "redis.register_function")
        recordFunction(call);
    if (function != "redis.call" && function != "redis.pcall")
        return;

    RedisCall redisCall{.node = &call, .arguments = call.children.sliced(1)};
    redisCall.name = redisCall.getConstantArgument(0);
    const lua::SyntaxNode* lastArgument = call.children.last();
    static const QByteArrayList singleValueFunctions{"tonumber", "tostring", "redis.call", "cjson.encode",
                                                     "string.format"};
    redisCall.isVariadic = lastArgument->kind == lua::SyntaxNode::Kind::Varargs
                           || (lastArgument->kind == lua::SyntaxNode::Kind::Call
                               && !singleValueFunctions.contains(resolveGlobalPath(lastArgument->children.first())));
    m_callIndexes.insert(&call, m_calls.size());
    m_calls.append(redisCall);
}

} // namespace lockscope
