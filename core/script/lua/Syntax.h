#pragma once

#include <QByteArray>
#include <QList>
#include <QString>

#include <deque>
#include <optional>

/// The syntax tree of a Lua 5.1 script.
namespace lockscope::lua {

/// The half-open byte range [`begin`, `end`) of a script.
struct SourceSpan {
    qsizetype begin = 0;
    qsizetype end = 0;

    bool contains(const SourceSpan& other) const { return begin <= other.begin && other.end <= end; }
    bool operator==(const SourceSpan&) const = default;
};

struct SyntaxNode;

/// A local variable, a parameter or a loop variable.
struct LocalVariable {
    QByteArray name;
    const SyntaxNode* initializer = nullptr; ///< The expression in its declaration. Null if there is none.
    const LocalVariable* previousInScope =
        nullptr; ///< The innermost local before this one was declared. Null for the outermost.
    bool isReassigned = false;
};

struct SyntaxNode {
    /// The comment of each enumerator lists the children of such a node.
    enum class Kind {
        Nil,
        Boolean,
        Number,
        String,
        Varargs,
        Name,
        Index,    ///< Children: table, key. The key of `a.b` is the string "b".
        Call,     ///< Children: function, arguments.
        Function, ///< Child: body.
        Table,    ///< Children: values and Field nodes.
        Field,    ///< Children: key, value.
        Unary,    ///< Child: operand.
        Binary,   ///< Children: both operands.
        Parentheses,
        List,    ///< Children: comma-separated expressions.
        Block,   ///< Children: statements.
        Declare, ///< Children: the initializers of a `local` statement.
        Assign,  ///< Children: List of targets, List of values. Also represents `function name() … end`.
        If,      ///< Children: a condition and a Block for each branch, then the Block of `else` if there is one.
        While,   ///< Children: condition, Block.
        Repeat,  ///< Children: Block, condition.
        For,     ///< Children: List of the expressions after `=` or `in`, Block.
        Return,  ///< Children: return values.
        Break,
    };

    Kind kind = Kind::Nil;
    SourceSpan span;
    int line = 1;
    QByteArray text; ///< A name, an operator, a number as written, or the value of a string.
    QList<const SyntaxNode*> children;
    const SyntaxNode* parent = nullptr;
    const LocalVariable* local = nullptr; ///< The local variable that a Name refers to. Null for a global.
    const LocalVariable* scope = nullptr; ///< The innermost local variable in scope at the start of the node.

    /// Returns the Function node that contains this node, or null at the top level.
    const SyntaxNode* findEnclosingFunction() const;
    /// Returns the parameters of this node, which must be a Function.
    QList<const LocalVariable*> getParameters() const;

    bool isGlobal(QByteArrayView name) const { return kind == Kind::Name && !local && text == name; }
    /// Whether this node is the target of an assignment.
    bool isAssignmentTarget() const
    {
        return parent && parent->parent && parent->parent->kind == Kind::Assign
               && parent->parent->children[0] == parent;
    }
};

/// Owns the nodes of one script.
struct SyntaxTree {
    SyntaxTree() = default;
    Q_DISABLE_COPY_MOVE(SyntaxTree)

    std::deque<SyntaxNode> nodes;
    std::deque<LocalVariable> locals;
    const SyntaxNode* root = nullptr;
    const SyntaxNode* trailingName =
        nullptr; ///< The variable name that ends the script. Null if the script ends otherwise.
    QList<const LocalVariable*> localsAtEnd; ///< The locals in scope at `trailingName`, innermost last.
    /// False if parsing stopped at a syntax error. The tree then covers the code before the error.
    bool isComplete = true;
};

void parseScript(QByteArrayView script, SyntaxTree& tree);

struct SyntaxError {
    int line = 1;
    QString message;
    bool isCertain = true; ///< False if a server may accept the script despite this error.
};

/// Compiles `script` with Lua's compiler, without running it, so that the error message matches the server's. Returns
/// nullopt if it compiles.
std::optional<SyntaxError> checkSyntax(QByteArrayView script);

/// Returns the length of a first line such as `#!lua flags=no-writes`, without its line feed, or 0 if there is no
/// shebang.
qsizetype getShebangLength(QByteArrayView script);

/// Removes the indent that all lines of `script` share, preserving line numbers. A script with a multi-line string is
/// returned unchanged.
QByteArray removeCommonIndent(const QByteArray& script);

/// Returns a Lua 5.1 string literal whose value is `bytes`.
QByteArray formatStringLiteral(QByteArrayView bytes);

} // namespace lockscope::lua
