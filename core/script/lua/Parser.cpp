#include "core/script/lua/Lexer.h"

#include <QHash>
#include <QScopedValueRollback>

namespace lockscope::lua {
namespace {

using Kind = SyntaxNode::Kind;

/// A recursive descent parser for Lua 5.1, which also resolves names to their local variables.\n
/// checkSyntax() reports syntax errors. At the first error this parser treats the input as ended, so every node still
/// has the children that its kind requires.
class Parser {
public:
    Parser(QByteArrayView script, SyntaxTree& tree)
        : m_lexer(script)
        , m_tree(tree)
    {
        advanceToken();
        m_tree.root = parseBlock();
        if (m_token.kind != Token::Kind::End)
            abortParsing();
    }

private:
    /// Lua's own nesting limit is 200.
    static constexpr int maxDepth = 220;
    static constexpr int maxLocals = 2000; ///< Lua's own limit is 200 locals per function.
    static constexpr int unaryPriority = 8;

    void advanceToken()
    {
        m_previousEnd = m_token.span.end;
        if (m_tree.isComplete)
            m_token = m_lexer.readToken();
    }

    void abortParsing()
    {
        m_tree.isComplete = false;
        m_token.kind = Token::Kind::End;
    }

    bool acceptSymbol(QByteArrayView symbol)
    {
        const bool isMatch = m_token.isSymbol(symbol);
        if (isMatch)
            advanceToken();
        return isMatch;
    }

    void expectSymbol(QByteArrayView symbol)
    {
        if (!acceptSymbol(symbol))
            abortParsing();
    }

    /// Creates a node that starts at `firstChild`, or at the current token if `firstChild` is null.
    SyntaxNode* beginNode(Kind kind, SyntaxNode* firstChild = nullptr)
    {
        const qsizetype begin = firstChild ? firstChild->span.begin : m_token.span.begin;
        SyntaxNode* node = &m_tree.nodes.emplace_back(SyntaxNode{.kind = kind,
                                                                 .span = {begin, begin},
                                                                 .line = firstChild ? firstChild->line : m_token.line,
                                                                 .scope = getInnermostLocal()});
        if (firstChild)
            addChild(node, firstChild);
        return node;
    }

    static void addChild(SyntaxNode* parent, SyntaxNode* child)
    {
        child->parent = parent;
        parent->children.append(child);
    }

    SyntaxNode* endNode(SyntaxNode* node) const
    {
        node->span.end = std::max(node->span.begin, m_previousEnd);
        return node;
    }

    SyntaxNode* parseLeaf(Kind kind)
    {
        SyntaxNode* node = beginNode(kind);
        node->text = m_token.text;
        advanceToken();
        return endNode(node);
    }

    QByteArray parseName()
    {
        if (m_token.kind != Token::Kind::Name)
            abortParsing();
        QByteArray text = m_token.text;
        advanceToken();
        return text;
    }

    QByteArrayList parseNameList()
    {
        QByteArrayList names{parseName()};
        while (acceptSymbol(","))
            names.append(parseName());
        return names;
    }

    const LocalVariable* getInnermostLocal() const { return m_scope.isEmpty() ? nullptr : m_scope.last(); }

    LocalVariable* declareLocal(const QByteArray& name, const SyntaxNode* value = nullptr)
    {
        if (m_scope.size() > maxLocals)
            abortParsing();
        return m_scope.emplaceBack(&m_tree.locals.emplace_back(LocalVariable{name, value, getInnermostLocal()}));
    }

    LocalVariable* findLocal(const QByteArray& name) const
    {
        const auto it =
            std::find_if(m_scope.crbegin(), m_scope.crend(), [&](auto* local) { return local->name == name; });
        return it == m_scope.crend() ? nullptr : *it;
    }

    bool isAtBlockEnd() const
    {
        return m_token.kind == Token::Kind::End || m_token.isSymbol("end") || m_token.isSymbol("else")
               || m_token.isSymbol("elseif") || m_token.isSymbol("until");
    }

    /// Leaves the declared locals in scope, because the condition of `repeat` can use them.
    SyntaxNode* parseStatements()
    {
        const QScopedValueRollback depthGuard(m_depth, m_depth + 1);
        if (m_depth > maxDepth)
            abortParsing();
        SyntaxNode* node = beginNode(Kind::Block);
        while (!isAtBlockEnd()) {
            addChild(node, parseStatement());
            acceptSymbol(";");
        }
        return endNode(node);
    }

    SyntaxNode* parseBlock(const QByteArrayList& variables = {})
    {
        const qsizetype outerScopeSize = m_scope.size();
        for (const QByteArray& variable : variables)
            declareLocal(variable);
        SyntaxNode* node = parseStatements();
        m_scope.resize(outerScopeSize);
        return node;
    }

    SyntaxNode* parseDelimitedBlock(QByteArrayView openingSymbol, const QByteArrayList& variables = {})
    {
        expectSymbol(openingSymbol);
        SyntaxNode* node = parseBlock(variables);
        expectSymbol("end");
        return node;
    }

    SyntaxNode* parseStatement()
    {
        if (m_token.isSymbol("do"))
            return parseDelimitedBlock("do");
        if (m_token.isSymbol("break"))
            return parseLeaf(Kind::Break);

        static const QHash<QByteArray, std::pair<Kind, void (Parser::*)(SyntaxNode*)>> parsersByKeyword{
            {"if", {Kind::If, &Parser::parseIfBranches}},
            {"while", {Kind::While, &Parser::parseWhileLoop}},
            {"repeat", {Kind::Repeat, &Parser::parseRepeatLoop}},
            {"for", {Kind::For, &Parser::parseForLoop}},
            {"local", {Kind::Declare, &Parser::parseLocalDeclaration}},
            {"function", {Kind::Assign, &Parser::parseNamedFunction}},
            {"return", {Kind::Return, &Parser::parseReturnValues}},
        };
        if (m_token.kind != Token::Kind::Symbol || !parsersByKeyword.contains(m_token.text))
            return parseCallOrAssignment();
        const auto [kind, parseRemainder] = parsersByKeyword[m_token.text];
        SyntaxNode* node = beginNode(kind);
        advanceToken();
        (this->*parseRemainder)(node);
        return endNode(node);
    }

    void parseIfBranches(SyntaxNode* node)
    {
        do {
            addChild(node, parseExpression());
            expectSymbol("then");
            addChild(node, parseBlock());
        } while (acceptSymbol("elseif"));
        if (acceptSymbol("else"))
            addChild(node, parseBlock());
        expectSymbol("end");
    }

    void parseWhileLoop(SyntaxNode* node)
    {
        addChild(node, parseExpression());
        addChild(node, parseDelimitedBlock("do"));
    }

    void parseRepeatLoop(SyntaxNode* node)
    {
        const qsizetype outerScopeSize = m_scope.size();
        addChild(node, parseStatements());
        expectSymbol("until");
        addChild(node, parseExpression());
        m_scope.resize(outerScopeSize);
    }

    void parseForLoop(SyntaxNode* node)
    {
        const QByteArrayList variables = parseNameList();
        if (!acceptSymbol("="))
            expectSymbol("in");
        addChild(node, parseExpressionList(beginNode(Kind::List)));
        addChild(node, parseDelimitedBlock("do", variables));
    }

    void parseLocalDeclaration(SyntaxNode* node)
    {
        if (acceptSymbol("function")) {
            LocalVariable* local = declareLocal(parseName());
            addChild(node, parseFunctionBody());
            local->initializer = node->children.first();
            return;
        }
        const QByteArrayList variables = parseNameList();
        if (acceptSymbol("="))
            parseExpressionList(node);
        for (qsizetype i = 0; i < variables.size(); ++i)
            declareLocal(variables[i], node->children.value(i));
    }

    void parseNamedFunction(SyntaxNode* node)
    {
        SyntaxNode* target = parseVariable();
        while (acceptSymbol("."))
            target = parseMemberAccess(target);
        const bool isMethod = acceptSymbol(":");
        addChild(node, endNode(beginNode(Kind::List, markAssigned(isMethod ? parseMemberAccess(target) : target))));
        addChild(node, endNode(beginNode(Kind::List,
                                         parseFunctionBody(isMethod ? QByteArrayList{"self"} : QByteArrayList()))));
    }

    void parseReturnValues(SyntaxNode* node)
    {
        if (!isAtBlockEnd() && !m_token.isSymbol(";"))
            parseExpressionList(node);
    }

    SyntaxNode* markAssigned(SyntaxNode* target) const
    {
        if (target->local)
            findLocal(target->text)->isReassigned = true;
        return target;
    }

    SyntaxNode* parseCallOrAssignment()
    {
        SyntaxNode* firstExpression = parseSuffixedExpression();
        if (firstExpression->kind == Kind::Call)
            return firstExpression;
        // An incomplete statement, as during typing, does not mark its variable as assigned.
        SyntaxNode* targets =
            beginNode(Kind::List,
                      m_token.isSymbol("=") || m_token.isSymbol(",") ? markAssigned(firstExpression) : firstExpression);
        while (acceptSymbol(","))
            addChild(targets, markAssigned(parseSuffixedExpression()));
        SyntaxNode* node = beginNode(Kind::Assign, endNode(targets));
        expectSymbol("=");
        addChild(node, parseExpressionList(beginNode(Kind::List)));
        return endNode(node);
    }

    SyntaxNode* parseExpressionList(SyntaxNode* parent)
    {
        do
            addChild(parent, parseExpression());
        while (acceptSymbol(","));
        return endNode(parent);
    }

    /// Returns the left and right priorities of the current token, or 0 and 0 if it is not a binary operator.
    std::pair<int, int> getOperatorPriorities() const
    {
        static const QHash<QByteArray, std::pair<int, int>> prioritiesByOperator{
            {"or", {1, 1}}, {"and", {2, 2}}, {"<", {3, 3}},  {">", {3, 3}},  {"<=", {3, 3}},
            {">=", {3, 3}}, {"~=", {3, 3}},  {"==", {3, 3}}, {"..", {5, 4}}, {"+", {6, 6}},
            {"-", {6, 6}},  {"*", {7, 7}},   {"/", {7, 7}},  {"%", {7, 7}},  {"^", {10, 9}},
        };
        return m_token.kind == Token::Kind::Symbol ? prioritiesByOperator.value(m_token.text) : std::pair(0, 0);
    }

    SyntaxNode* parseExpression(int minPriority = 0)
    {
        const QScopedValueRollback depthGuard(m_depth, m_depth + 1);
        if (m_depth > maxDepth)
            abortParsing();
        SyntaxNode* left = parseOperand();
        while (getOperatorPriorities().first > minPriority) {
            const int rightPriority = getOperatorPriorities().second;
            left = beginNode(Kind::Binary, left);
            left->text = m_token.text;
            advanceToken();
            addChild(left, parseExpression(rightPriority));
            endNode(left);
        }
        return left;
    }

    SyntaxNode* parseOperand()
    {
        if (m_token.isSymbol("not") || m_token.isSymbol("-") || m_token.isSymbol("#")) {
            SyntaxNode* node = parseLeaf(Kind::Unary);
            addChild(node, parseExpression(unaryPriority));
            return endNode(node);
        }
        if (m_token.kind == Token::Kind::Number)
            return parseLeaf(Kind::Number);
        if (m_token.kind == Token::Kind::String)
            return parseLeaf(Kind::String);
        if (m_token.isSymbol("nil"))
            return parseLeaf(Kind::Nil);
        if (m_token.isSymbol("true") || m_token.isSymbol("false"))
            return parseLeaf(Kind::Boolean);
        if (m_token.isSymbol("..."))
            return parseLeaf(Kind::Varargs);
        if (m_token.isSymbol("{"))
            return parseTable();
        return acceptSymbol("function") ? parseFunctionBody() : parseSuffixedExpression();
    }

    SyntaxNode* parseFunctionBody(QByteArrayList parameters = {})
    {
        SyntaxNode* node = beginNode(Kind::Function);
        expectSymbol("(");
        if (!m_token.isSymbol(")")) {
            do {
                if (!acceptSymbol("..."))
                    parameters.append(parseName());
            } while (acceptSymbol(","));
        }
        addChild(node, parseDelimitedBlock(")", parameters));
        return endNode(node);
    }

    SyntaxNode* parseTable()
    {
        SyntaxNode* node = beginNode(Kind::Table);
        expectSymbol("{");
        while (!m_token.isSymbol("}")) {
            addChild(node, parseField());
            if (!acceptSymbol(",") && !acceptSymbol(";"))
                break;
        }
        expectSymbol("}");
        return endNode(node);
    }

    SyntaxNode* parseField()
    {
        const bool isNamed = m_token.kind == Token::Kind::Name && Lexer(m_lexer).readToken().isSymbol("=");
        if (!isNamed && !m_token.isSymbol("["))
            return parseExpression();
        SyntaxNode* node = beginNode(Kind::Field);
        addChild(node, isNamed ? parseLeaf(Kind::String) : parseBracketedExpression("[", "]"));
        expectSymbol("=");
        addChild(node, parseExpression());
        return endNode(node);
    }

    SyntaxNode* parseBracketedExpression(QByteArrayView openingSymbol, QByteArrayView closingSymbol)
    {
        expectSymbol(openingSymbol);
        SyntaxNode* node = parseExpression();
        expectSymbol(closingSymbol);
        return node;
    }

    SyntaxNode* parseVariable()
    {
        if (m_token.kind != Token::Kind::Name) {
            abortParsing();
            return beginNode(Kind::Varargs); // A placeholder node whose value is unknown.
        }
        SyntaxNode* node = parseLeaf(Kind::Name);
        node->local = findLocal(node->text);
        if (m_token.kind == Token::Kind::End) {
            m_tree.trailingName = node;
            m_tree.localsAtEnd = {m_scope.begin(), m_scope.end()};
        }
        return node;
    }

    SyntaxNode* parseMemberAccess(SyntaxNode* object)
    {
        SyntaxNode* node = beginNode(Kind::Index, object);
        if (m_token.kind != Token::Kind::Name)
            abortParsing();
        addChild(node, parseLeaf(Kind::String));
        return endNode(node);
    }

    SyntaxNode* parseCall(SyntaxNode* function)
    {
        SyntaxNode* node = beginNode(Kind::Call, function);
        if (m_token.kind == Token::Kind::String) {
            addChild(node, parseLeaf(Kind::String));
        } else if (m_token.isSymbol("{")) {
            addChild(node, parseTable());
        } else {
            expectSymbol("(");
            if (!m_token.isSymbol(")"))
                parseExpressionList(node);
            expectSymbol(")");
        }
        return endNode(node);
    }

    SyntaxNode* parseSuffixedExpression()
    {
        SyntaxNode* node = nullptr;
        if (m_token.isSymbol("(")) {
            node = beginNode(Kind::Parentheses);
            addChild(node, parseBracketedExpression("(", ")"));
            endNode(node);
        } else {
            node = parseVariable();
        }
        while (true) {
            if (acceptSymbol(".")) {
                node = parseMemberAccess(node);
            } else if (acceptSymbol(":")) {
                node = parseCall(parseMemberAccess(node));
            } else if (m_token.isSymbol("[")) {
                node = beginNode(Kind::Index, node);
                addChild(node, parseBracketedExpression("[", "]"));
                endNode(node);
            } else if (m_token.isSymbol("(") || m_token.isSymbol("{") || m_token.kind == Token::Kind::String) {
                node = parseCall(node);
            } else {
                return node;
            }
        }
    }

    Lexer m_lexer;
    SyntaxTree& m_tree;
    Token m_token;
    qsizetype m_previousEnd = 0;
    QList<LocalVariable*> m_scope;
    int m_depth = 0;
};

} // namespace

void parseScript(QByteArrayView script, SyntaxTree& tree)
{
    const Parser parser(script, tree);
}

} // namespace lockscope::lua
