#pragma once

#include "core/script/lua/Syntax.h"
#include "core/script/semantic/ScriptDirectives.h"

#include <QHash>

namespace lockscope {

/// Formats `table` and `index` as in "KEYS[2]".
QString formatReference(ArgumentTable table, qint64 index);

inline const QByteArrayList& getTableValues(const ScriptCall& call, ArgumentTable table)
{
    return table == ArgumentTable::Keys ? call.keys : call.argv;
}

/// A read of KEYS or ARGV with a constant index, such as `KEYS[2]`.
struct ArgumentReference {
    ArgumentTable table = ArgumentTable::Keys;
    qint64 index = 0;
    const lua::SyntaxNode* node = nullptr;

    QString toString() const { return formatReference(table, index); }
    /// Returns the argument of `call` at `index`, or nullopt if the script would read nil.
    std::optional<QByteArray> getBoundValue(const ScriptCall& call) const;
};

/// A `redis.call` or a `redis.pcall`.
struct RedisCall {
    const lua::SyntaxNode* node = nullptr;
    QList<const lua::SyntaxNode*> arguments; ///< The first argument is the command name.
    QByteArray name;                         ///< The command name in upper case. Empty if it is computed at run time.
    /// Whether the last argument, such as `unpack(ARGV)`, may expand to any number of values.
    bool isVariadic = false;

    /// Returns the argument at `index` in upper case. Empty unless it is a string or number literal.
    QByteArray getConstantArgument(qsizetype index) const;
};

/// A function that a library registers under a constant name.
struct LibraryFunction {
    QByteArray name;
    const lua::SyntaxNode* callback = nullptr; ///< The Function node. Null if the callback is computed at run time.
    bool isReadOnly = false;                   ///< Whether the function has the no-writes flag.
};

/// The syntax tree of a script with its argument references, Redis calls and library functions, independent of argument
/// values. It owns all nodes that it returns.
class SemanticModel {
public:
    /// In a library, the two parameters of `function` are treated as KEYS and ARGV. If `function` is empty, this
    /// applies to every registered function.
    explicit SemanticModel(const QByteArray& script, const QByteArray& function = {});

    const QByteArray& script() const { return m_script; }
    QByteArray getSourceText(const lua::SyntaxNode* node) const;
    const lua::SyntaxTree& tree() const { return m_tree; }
    const ScriptDirectives& directives() const { return m_directives; }
    const std::optional<lua::SyntaxError>& syntaxError() const { return m_syntaxError; }

    /// These lists are in source order.
    const QList<ArgumentReference>& references() const { return m_references; }
    const QList<RedisCall>& calls() const { return m_calls; }
    const QList<LibraryFunction>& functions() const { return m_functions; }
    /// False if any function is registered under a computed name.
    bool areAllFunctionsKnown() const { return m_areAllFunctionsKnown; }
    /// Returns the `return` statements whose values become the reply.
    QList<const lua::SyntaxNode*> findReturnStatements() const;

    std::optional<ArgumentTable> resolveArgumentTable(const lua::SyntaxNode* name) const;
    /// Whether `table` is used as a whole or with a computed index, so that any element may be read.
    bool isAccessedDynamically(ArgumentTable table) const { return m_isAccessedDynamically[size_t(table)]; }
    qint64 getMaxIndex(ArgumentTable table) const { return m_maxIndex[size_t(table)]; }

    /// Return the reference or the call that produces the value of `expression`, directly or through locals, or null if
    /// there is none.
    const ArgumentReference* resolveReference(const lua::SyntaxNode* expression) const;
    const RedisCall* resolveCall(const lua::SyntaxNode* expression) const;

private:
    void recordTableUse(const lua::SyntaxNode& name, ArgumentTable table);
    void recordCall(const lua::SyntaxNode& call);
    void recordFunction(const lua::SyntaxNode& registration);
    void selectEntryPoints(const QByteArray& function);

    QByteArray m_script;
    lua::SyntaxTree m_tree;
    ScriptDirectives m_directives;
    std::optional<lua::SyntaxError> m_syntaxError;
    QList<ArgumentReference> m_references;
    QList<RedisCall> m_calls;
    QList<LibraryFunction> m_functions;
    /// The Function nodes that the call enters. A null element denotes the top level.
    QList<const lua::SyntaxNode*> m_entryPoints{nullptr};
    QHash<const lua::LocalVariable*, ArgumentTable> m_tablesByParameter;
    bool m_areAllFunctionsKnown = true;
    QHash<const lua::SyntaxNode*, qsizetype> m_referenceIndexes;
    QHash<const lua::SyntaxNode*, qsizetype> m_callIndexes;
    bool m_isAccessedDynamically[2] = {};
    qint64 m_maxIndex[2] = {};
};

/// Returns the expression that produces the value of `expression`, resolving parentheses and locals that are never
/// reassigned.
const lua::SyntaxNode* resolveOrigin(const lua::SyntaxNode* expression);

/// Returns a path such as "redis.call", resolving local aliases. Empty unless `expression` is a global or a field of a
/// global.
QByteArray resolveGlobalPath(const lua::SyntaxNode* expression);

} // namespace lockscope
