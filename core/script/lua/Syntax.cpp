#include "core/script/lua/Syntax.h"

#include "core/base/Tr.h"
#include "core/script/lua/Lexer.h"

#include <QRegularExpression>

#include <lua.hpp>

#include <memory>

namespace lockscope::lua {
namespace {

/// Lua's compiler traverses its list of pending jumps for each jump that it adds, which takes quadratic time.
bool hasTooManyJumps(QByteArrayView script)
{
    constexpr int maxJumps = 10'000;
    int jumpCount = 0;
    Lexer lexer(script);
    for (Token token = lexer.readToken(); token.kind != Token::Kind::End && jumpCount <= maxJumps;
         token = lexer.readToken())
        jumpCount +=
            token.isSymbol("and") || token.isSymbol("or") || token.isSymbol("elseif") || token.isSymbol("break");
    return jumpCount > maxJumps;
}

} // namespace

const SyntaxNode* SyntaxNode::findEnclosingFunction() const
{
    const SyntaxNode* ancestor = parent;
    while (ancestor && ancestor->kind != Kind::Function)
        ancestor = ancestor->parent;
    return ancestor;
}

QList<const LocalVariable*> SyntaxNode::getParameters() const
{
    QList<const LocalVariable*> parameters;
    for (const LocalVariable* parameter = children.first()->scope; parameter != scope;
         parameter = parameter->previousInScope)
        parameters.prepend(parameter);
    return parameters;
}

std::optional<SyntaxError> checkSyntax(QByteArrayView script)
{
    if (hasTooManyJumps(script)) {
        return SyntaxError{.message = Tr::tr("The syntax was not checked: the script has over 10,000 of and, or, "
                                             "elseif and break. Compiling it can block a server for seconds."),
                           .isCertain = false};
    }

    // The leading space prevents Lua from loading a script that starts with 0x1B as bytecode, which servers also
    // reject.
    const QByteArray source = ' ' + script.sliced(getShebangLength(script)).toByteArray();
    const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
    if (luaL_loadbuffer(state.get(), source.constData(), source.size(), "@user_script") == 0)
        return std::nullopt;

    static const QRegularExpression linePattern(R"(^user_script:(\d+):)");
    const QString message = QString::fromUtf8(lua_tostring(state.get(), -1));
    const int line = std::max(1, linePattern.match(message).captured(1).toInt());
    if (!message.contains(u"nesting of [[...]] is deprecated"))
        return SyntaxError{line, "ERR Error compiling script (new function): " + message};
    return SyntaxError{
        line, Tr::tr("Redis 7 and later accept [[ inside [[…]], and older Lua does not. [=[…]=] works everywhere."),
        false};
}

qsizetype getShebangLength(QByteArrayView script)
{
    return script.startsWith("#!") ? std::max<qsizetype>(script.indexOf('\n'), 0) : 0;
}

QByteArray removeCommonIndent(const QByteArray& script)
{
    Lexer lexer(script);
    for (Token token = lexer.readToken(); token.kind != Token::Kind::End; token = lexer.readToken()) {
        if (QByteArrayView(script).sliced(token.span.begin, token.span.end - token.span.begin).contains('\n'))
            return script;
    }
    QByteArrayList lines = script.split('\n');
    std::optional<QByteArray> indent;
    for (const QByteArray& line : std::as_const(lines)) {
        const auto firstNonSpace = std::ranges::find_if(line, [](char byte) { return byte != ' ' && byte != '\t'; });
        if (line.trimmed().isEmpty())
            continue;
        indent = indent.value_or(line.first(firstNonSpace - line.begin()));
        indent->truncate(std::ranges::mismatch(*indent, line).in2 - line.begin());
    }
    for (QByteArray& line : lines) {
        if (indent && line.startsWith(*indent))
            line.remove(0, indent->size());
    }
    return lines.join('\n');
}

QByteArray formatStringLiteral(QByteArrayView bytes)
{
    QByteArray text = "'";
    for (const char byte : bytes) {
        if (byte >= ' ' && byte <= '~' && byte != '\'' && byte != '\\')
            text += byte;
        else
            text += '\\' + QByteArray::number(uchar(byte)).rightJustified(3, '0');
    }
    return text + '\'';
}

} // namespace lockscope::lua
