#include "core/script/semantic/Completion.h"

#include "core/base/Tr.h"
#include "core/script/lua/Lexer.h"
#include "core/script/semantic/CommandTable.h"
#include "core/script/semantic/SemanticModel.h"

#include <QRegularExpression>

namespace lockscope::lua {
namespace {

// clang-format off
constexpr const char* apiSignatures[]{
    "KEYS", "ARGV",
    "redis.call(command, ...)", "redis.pcall(command, ...)", "redis.error_reply(message)", "redis.status_reply(text)",
    "redis.log(level, message)", "redis.sha1hex(text)", "redis.setresp(2 | 3)", "redis.set_repl(mode)",
    "redis.acl_check_cmd(command, ...)", "redis.breakpoint()", "redis.debug(...)", "redis.REDIS_VERSION",
    "redis.LOG_DEBUG", "redis.LOG_VERBOSE", "redis.LOG_NOTICE", "redis.LOG_WARNING",
    "cjson.encode(value)", "cjson.decode(text)", "cjson.null", "cmsgpack.pack(...)", "cmsgpack.unpack(bytes)",
    "struct.pack(format, ...)", "struct.unpack(format, bytes)", "struct.size(format)",
    "bit.band(a, ...)", "bit.bor(a, ...)", "bit.bxor(a, ...)", "bit.bnot(a)", "bit.lshift(a, n)", "bit.rshift(a, n)",
    "math.abs(x)", "math.ceil(x)", "math.floor(x)", "math.max(x, ...)", "math.min(x, ...)", "math.random([m [, n]])",
    "string.byte(text [, i [, j]])", "string.find(text, pattern [, start [, plain]])", "string.format(format, ...)",
    "string.gmatch(text, pattern)", "string.gsub(text, pattern, replacement [, n])", "string.len(text)",
    "string.lower(text)", "string.match(text, pattern [, start])", "string.rep(text, n)", "string.sub(text, i [, j])",
    "string.upper(text)", "table.concat(list [, separator])", "table.insert(list, [position,] value)",
    "table.remove(list [, position])", "table.sort(list [, less])",
    "assert(value [, message])", "error(message)", "ipairs(list)", "pairs(table)", "pcall(f, ...)", "select(n, ...)",
    "tonumber(value [, base])", "tostring(value)", "type(value)", "unpack(list [, i [, j]])",
};

constexpr const char* commandSignatures[]{
    "DEL key ...", "EXISTS key ...", "EXPIRE key seconds", "PEXPIRE key milliseconds", "PTTL key", "TTL key",
    "GET key", "SET key value [NX | XX] [GET] [EX seconds | PX milliseconds | KEEPTTL]", "SETNX key value",
    "INCR key", "INCRBY key increment", "MGET key ...", "MSET key value ...", "PUBLISH channel message",
    "HDEL key field ...", "HEXISTS key field", "HGET key field", "HGETALL key", "HINCRBY key field increment",
    "HSET key field value ...", "LINDEX key index", "LPOP key [count]", "LPUSH key element ...",
    "LRANGE key start stop", "LREM key count element", "RPUSH key element ...", "SADD key member ...",
    "SISMEMBER key member", "SREM key member ...", "ZADD key [NX | XX] score member ...", "ZREM key member ...",
    "ZRANGE key start stop [WITHSCORES]", "ZREMRANGEBYSCORE key min max", "ZSCORE key member",
    "APPEND key value", "DECR key", "DECRBY key decrement", "GETDEL key", "GETSET key value", "INCRBYFLOAT key increment",
    "GETEX key [EX seconds | PX milliseconds | PERSIST]", "SETEX key seconds value", "PSETEX key milliseconds value",
    "MSETNX key value ...", "STRLEN key", "DELEX key [IFEQ value | IFNE value]", "DELIFEQ key value", "UNLINK key ...",
    "EXPIREAT key unix-seconds", "PEXPIREAT key unix-milliseconds", "PERSIST key", "RENAME key new-key", "TYPE key",
    "KEYS pattern", "SCAN cursor [MATCH pattern] [COUNT count] [TYPE type]", "SPUBLISH channel message",
    "HKEYS key", "HLEN key", "HMGET key field ...", "HMSET key field value ...", "HSETNX key field value", "HVALS key",
    "HINCRBYFLOAT key field increment", "HSCAN key cursor [MATCH pattern] [COUNT count]",
    "HEXPIRE key seconds FIELDS count field ...", "HPEXPIRE key milliseconds FIELDS count field ...",
    "LINSERT key BEFORE | AFTER pivot element", "LLEN key", "LMOVE source destination LEFT | RIGHT LEFT | RIGHT",
    "LPOS key element", "LSET key index element", "LTRIM key start stop", "RPOP key [count]", "RPOPLPUSH source destination",
    "SCARD key", "SMEMBERS key", "SMOVE source destination member", "SPOP key [count]", "SSCAN key cursor [MATCH pattern]",
    "ZCARD key", "ZCOUNT key min max", "ZINCRBY key increment member", "ZPOPMAX key [count]", "ZPOPMIN key [count]",
    "ZRANGEBYSCORE key min max [WITHSCORES] [LIMIT offset count]", "ZRANK key member", "ZREMRANGEBYRANK key start stop",
    "ZREVRANGE key start stop [WITHSCORES]", "ZREVRANGEBYSCORE key max min [WITHSCORES] [LIMIT offset count]",
    "XADD key [MAXLEN [~] count] id | * field value ...", "XACK key group id ...", "XDEL key id ...", "XLEN key",
    "XRANGE key start end [COUNT count]", "XTRIM key MAXLEN | MINID [~] threshold",
};
// clang-format on

/// Parsing a longer script on each keystroke would cause a noticeable delay.
constexpr qsizetype maxParsedBytes = 100'000;
constexpr qsizetype maxLookBackBytes = 400;

/// Returns the global path of the name that ends `textBeforeCursor`, resolving aliases: "redis.call" for `rcall` or
/// `r.call`.
QByteArray resolveTrailingPath(const QByteArray& textBeforeCursor)
{
    static const QRegularExpression pathPattern(R"(\b([A-Za-z_]\w*)(\.\w*)?\s*\z)");
    const QRegularExpressionMatch match =
        pathPattern.match(QString::fromLatin1(textBeforeCursor.right(maxLookBackBytes)));
    QByteArray rootName = match.captured(1).toLatin1();
    SyntaxTree tree;
    if (match.hasMatch() && textBeforeCursor.size() < maxParsedBytes)
        parseScript(textBeforeCursor.chopped(match.capturedLength()) + rootName, tree);
    if (tree.trailingName)
        rootName = resolveGlobalPath(tree.trailingName);
    return rootName + match.captured(2).toLatin1();
}

bool isRedisCallPath(const QByteArray& path)
{
    return path == "redis.call" || path == "redis.pcall";
}

QByteArrayList findLocalsInScope(const QByteArray& textBeforeCursor)
{
    SyntaxTree tree;
    if (textBeforeCursor.size() < maxParsedBytes)
        parseScript(textBeforeCursor + '_', tree);
    QByteArrayList names;
    for (const LocalVariable* local : std::as_const(tree.localsAtEnd)) {
        names.removeAll(local->name);
        names.prepend(local->name);
    }
    return names;
}

} // namespace

QString getCommandSignature(const QByteArray& command)
{
    const QByteArray name = command.toUpper();
    for (const QByteArrayView signature : commandSignatures) {
        if (signature.startsWith(QByteArray(name + ' ')))
            return QString::fromLatin1(signature);
    }
    const CommandSpec* spec = findCommandSpec(name);
    if (!spec || spec->effect == CommandSpec::Effect::Forbidden)
        return {};
    const QString argumentCountText =
        formatPlural(std::abs(spec->arity) - 1, Tr::tr("%1 argument"), Tr::tr("%1 arguments"));
    return (spec->arity < 0 ? Tr::tr("%1 takes at least %2") : Tr::tr("%1 takes %2"))
        .arg(QString::fromLatin1(name), argumentCountText);
}

Completions findCompletions(const QByteArray& textBeforeCursor)
{
    static const QRegularExpression commandPattern(R"(\(\s*['"](\w*)\z)");
    static const QRegularExpression namePattern(R"((?:\b[A-Za-z_]\w*(?:\.\w*)?)?\z)");
    const QString text = QString::fromLatin1(textBeforeCursor.right(maxLookBackBytes));
    const QRegularExpressionMatch commandMatch = commandPattern.match(text);
    const bool isCommand =
        commandMatch.hasMatch()
        && isRedisCallPath(resolveTrailingPath(textBeforeCursor.chopped(commandMatch.capturedLength())));
    const QByteArray typedPrefix =
        (isCommand ? commandMatch.captured(1) : namePattern.match(text).captured()).toLatin1();

    Completions completions{
        .typedLength = typedPrefix.size(), .isCommand = isCommand, .isMember = typedPrefix.contains('.')};
    if (isCommand) {
        for (const QByteArray& commandName : getScriptCommandNames())
            completions.candidates.append(typedPrefix.isLower() ? commandName.toLower() : commandName);
    } else {
        const QByteArray tablePrefix = typedPrefix.left(typedPrefix.indexOf('.') + 1);
        const QByteArray libraryPrefix =
            completions.isMember
                ? resolveTrailingPath(textBeforeCursor.chopped(typedPrefix.size() - tablePrefix.size()))
                : QByteArray();
        if (!completions.isMember)
            completions.candidates = findLocalsInScope(textBeforeCursor) + Lexer::getKeywords();
        for (const QByteArrayView signature : apiSignatures) {
            if (signature.startsWith(libraryPrefix))
                completions.candidates.append(
                    tablePrefix
                    + signature.first(signature.contains('(') ? signature.indexOf('(') : signature.size())
                          .sliced(libraryPrefix.size())
                          .toByteArray());
        }
    }
    completions.candidates.removeIf([&](const QByteArray& candidate) { return !candidate.startsWith(typedPrefix); });
    return completions;
}

QString getCallTip(const QByteArray& textBeforeCursor)
{
    const qsizetype startOffset = textBeforeCursor.size() < maxParsedBytes ? 0 : textBeforeCursor.lastIndexOf('\n') + 1;
    QList<Token> tokens;
    QList<qsizetype> openParenthesisIndexes;
    for (Lexer lexer(QByteArrayView(textBeforeCursor).sliced(startOffset));
         tokens.emplaceBack(lexer.readToken()).kind != Token::Kind::End;) {
        if (tokens.last().isSymbol("("))
            openParenthesisIndexes.append(tokens.size() - 1);
        else if (tokens.last().isSymbol(")") && !openParenthesisIndexes.isEmpty())
            openParenthesisIndexes.removeLast();
    }
    if (openParenthesisIndexes.isEmpty())
        return {};

    const qsizetype parenthesisIndex = openParenthesisIndexes.last();
    const QByteArray functionPath =
        resolveTrailingPath(textBeforeCursor.first(startOffset + tokens[parenthesisIndex].span.begin));
    if (isRedisCallPath(functionPath) && tokens[parenthesisIndex + 1].kind == Token::Kind::String)
        return getCommandSignature(tokens[parenthesisIndex + 1].text);
    for (const QByteArrayView signature : apiSignatures) {
        if (signature.startsWith(QByteArray(functionPath + '(')))
            return QString::fromLatin1(signature);
    }
    return {};
}

} // namespace lockscope::lua
