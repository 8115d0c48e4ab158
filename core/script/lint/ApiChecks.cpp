#include "core/script/lint/LintRule.h"
#include "core/script/semantic/CommandTable.h"

#include <QRegularExpression>

// Lint rules for the Redis scripting API: globals, libraries and shebang flags.
namespace lockscope::lint {
namespace {

/// Returns the members of each Lua library: the union over Redis 6.2 to 8 and Valkey 9.
const QHash<QByteArray, const char*>& getMembersByLibrary()
{
    static const QHash<QByteArray, const char*> members{
        {"redis", "call pcall error_reply status_reply log sha1hex setresp set_repl replicate_commands acl_check_cmd "
                  "breakpoint debug register_function LOG_DEBUG LOG_VERBOSE LOG_NOTICE LOG_WARNING REPL_ALL REPL_AOF "
                  "REPL_NONE REPL_REPLICA REPL_SLAVE REDIS_VERSION REDIS_VERSION_NUM SERVER_NAME VALKEY_VERSION "
                  "VALKEY_VERSION_NUM"},
        {"cjson", "encode decode null new encode_sparse_array encode_max_depth decode_max_depth encode_keep_buffer "
                  "encode_number_precision encode_invalid_numbers decode_invalid_numbers decode_array_with_array_mt "
                  "_NAME _VERSION"},
        {"cmsgpack", "pack unpack unpack_one unpack_limit _NAME _VERSION _COPYRIGHT _DESCRIPTION"},
        {"struct", "pack unpack size"},
        {"bit", "tobit tohex bnot band bor bxor lshift rshift arshift rol ror bswap"},
        {"math",
         "abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp huge ldexp log log10 max min mod modf "
         "pi pow rad random randomseed sin sinh sqrt tan tanh"},
        {"string", "byte char dump find format gfind gmatch gsub len lower match rep reverse sub upper"},
        {"table", "concat foreach foreachi getn insert maxn remove setn sort"},
        {"coroutine", "create resume running status wrap yield"},
        {"os", "clock"},
    };
    return members;
}

/// Whether the script only declares helpers or has an @include. Such a file is concatenated with other code before it
/// is sent.
bool isScriptFragment(const SemanticModel& model)
{
    const QList<const SyntaxNode*>& statements = model.tree().root->children;
    const auto isDeclaration = [](const SyntaxNode* statement) { return statement->kind == Kind::Declare; };
    const auto endsInFunction = [&] {
        return statements.isEmpty()
               || std::ranges::count(statements.last()->children, Kind::Function, &SyntaxNode::kind) > 0;
    };
    return model.directives().includesCode() || (std::ranges::all_of(statements, isDeclaration) && endsInFunction());
}

void checkGlobals(LintContext& context)
{
    constexpr auto builtinGlobals = "server _G _VERSION assert collectgarbage error gcinfo getmetatable ipairs load "
                                    "loadstring next pairs pcall rawequal rawget rawset select setmetatable tonumber "
                                    "tostring type unpack xpcall";
    if (!context.options.hasArguments && isScriptFragment(context.model))
        return;
    const bool isLibrary = context.model.directives().isLibrary();
    QSet<QByteArray> seenNames;
    for (const SyntaxNode* name : context.findNodes(Kind::Name)) {
        if (name->local || seenNames.contains(name->text))
            continue;
        seenNames.insert(name->text);
        const bool isArgumentTable = isOneOf(name->text, "KEYS ARGV");
        if (isOneOf(name->text, builtinGlobals) || getMembersByLibrary().contains(name->text)
            || (isArgumentTable && !isLibrary))
            continue;
        const QString quotedName = context.formatSourceExcerpt(name);
        if (name->isAssignmentTarget()) {
            const SyntaxNode* statement = name->parent->parent;
            const bool isCertain = statement->parent == context.model.tree().root && name->parent->children.size() == 1;
            const ScriptFix fix{Tr::tr("Make it local"),
                                ScriptEdit{{statement->span.begin, statement->span.begin}, "local "}};
            context.reportFinding(
                "global", Error, name,
                Tr::tr("A script may not create the global %1. Declare it with local.").arg(quotedName),
                isCertain ? std::optional(fix) : std::nullopt);
        } else if (isArgumentTable) {
            context.reportFinding(
                "global", Error, name,
                Tr::tr("A function has no %1. It gets its keys and its arguments as two parameters.").arg(quotedName));
        } else if (const QByteArray upperCaseName = name->text.toUpper();
                   !isLibrary && isOneOf(upperCaseName, "KEYS KEY ARGV ARGS ARG")) {
            const QByteArray suggestedName = upperCaseName.startsWith('K') ? "KEYS" : "ARGV";
            context.reportFinding("global", Error, name,
                                  Tr::tr("There is no %1. The table is named %2.").arg(quotedName, suggestedName),
                                  createReplacementFix(name, suggestedName));
        } else {
            context.reportFinding(
                "global", Error, name,
                Tr::tr("%1 is undefined in a Redis script, and reading it is an error.").arg(quotedName));
        }
    }
}

/// Returns the Redis equivalent of a member that is misspelt or comes from another Lua version or language. Empty if
/// there is no unique match.
QByteArray suggestMemberName(const QByteArray& library, const QByteArray& member)
{
    static const QHash<QByteArray, QByteArray> equivalents{{"table.unpack", "unpack"},
                                                           {"cjson.parse", "cjson.decode"},
                                                           {"cjson.stringify", "cjson.encode"},
                                                           {"table.join", "table.concat"}};
    const auto isWithinOneEdit = [&](const QByteArray& knownMember) {
        const QByteArray lowerKnownMember = knownMember.toLower();
        const QByteArray lowerMember = member.toLower();
        const auto [knownPrefixEnd, memberPrefixEnd] = std::ranges::mismatch(lowerKnownMember, lowerMember);
        const auto [knownSuffixStart, memberSuffixStart] =
            std::mismatch(lowerKnownMember.rbegin(), std::reverse_iterator(knownPrefixEnd), lowerMember.rbegin(),
                          std::reverse_iterator(memberPrefixEnd));
        return knownSuffixStart.base() - knownPrefixEnd <= 1 && memberSuffixStart.base() - memberPrefixEnd <= 1;
    };
    QByteArrayList similarMembers = QByteArray(getMembersByLibrary()[library]).split(' ');
    similarMembers.removeIf(std::not_fn(isWithinOneEdit));
    return equivalents.value(library + '.' + member,
                             similarMembers.size() == 1 ? library + '.' + similarMembers.first() : QByteArray());
}

void checkUnknownMembers(LintContext& context)
{
    QSet<QByteArray> guardedPaths; // Paths that are assigned or tested for nil, as in `table.unpack or unpack`.
    QList<std::pair<const SyntaxNode*, QByteArray>> uses;
    for (const SyntaxNode* node : context.findNodes(Kind::Index)) {
        const QByteArray path = resolveGlobalPath(node);
        if (node->isAssignmentTarget() || isTestedForNil(node))
            guardedPaths.insert(path);
        uses.append({node, path});
    }
    for (const auto& [node, path] : std::as_const(uses)) {
        const QByteArray library = path.left(path.indexOf('.'));
        const QByteArray member = path.mid(library.size() + 1);
        if (!getMembersByLibrary().contains(library) || isOneOf(member, getMembersByLibrary()[library])
            || guardedPaths.contains(path))
            continue;
        const QByteArray suggestedName = suggestMemberName(library, member);
        QString message = Tr::tr("There is no %1 in a Redis script.").arg(context.formatSourceExcerpt(node));
        if (library == "os")
            message += u' ' + Tr::tr("For the time, use redis.call('TIME'), or pass it in ARGV.");
        else if (!suggestedName.isEmpty())
            message += u' ' + Tr::tr("Did you mean %1?").arg(suggestedName);
        context.reportFinding("unknown-function", Error, node, message,
                              suggestedName.isEmpty() ? std::nullopt
                                                      : std::optional(createReplacementFix(node, suggestedName)));
    }
}

void checkUnknownFlags(LintContext& context)
{
    constexpr auto knownFlags = "no-writes allow-oom allow-stale no-cluster allow-cross-slot-keys";
    const SyntaxNode shebang{.span = {0, lua::getShebangLength(context.model.script())}};
    for (const QByteArray& flag : context.model.directives().flags()) {
        if (!isOneOf(flag, knownFlags)) {
            context.reportFinding("unknown-flag", Error, &shebang,
                                  Tr::tr("Redis has no flag %1. Valid flags: %2.")
                                      .arg(quoteValue(flag), QString(knownFlags).replace(u' ', ", ")));
        }
    }
}

void checkFunctionRegistration(LintContext& context)
{
    const SemanticModel& model = context.model;
    const QByteArray& calledFunction = context.call.function;
    QByteArrayList names;
    for (const LibraryFunction& function : model.functions())
        names.append(function.name);
    const SyntaxNode shebang{.span = {0, lua::getShebangLength(model.script())}};
    if (!model.directives().isLibrary() && !names.isEmpty()) {
        context.reportFinding(
            "not-a-library", Error, &shebang,
            Tr::tr("Only a library registers functions. Its first line is like this: #!lua name=mylib"));
    } else if (!calledFunction.isEmpty() && model.areAllFunctionsKnown()
               && !names.join(' ').toLower().split(' ').contains(calledFunction.toLower())) {
        context.reportFinding("not-registered", Error, nullptr,
                              Tr::tr("The library registers no function %1.").arg(quoteValue(calledFunction)));
    }
}

void checkLibraryLoadable(LintContext& context)
{
    static const QRegularExpression validNamePattern(R"(^[A-Za-z0-9_]+$)");
    if (!context.model.directives().isLibrary())
        return;
    for (const SyntaxNode* name : context.findNodes(Kind::Name)) {
        const SyntaxNode* usageNode = name->text == "redis" || name->text == "server" ? name->parent : name;
        const QByteArray path = resolveGlobalPath(usageNode);
        const bool isAvailableAtLoad =
            usageNode != name
            && (usageNode->kind != Kind::Index || isOneOf(path, "redis.register_function redis.log redis.setresp")
                || path.sliced(path.indexOf('.') + 1).isUpper());
        if (!name->local && !name->findEnclosingFunction() && !isAvailableAtLoad && !name->isAssignmentTarget())
            context.reportFinding("not-loadable", Error, usageNode,
                                  Tr::tr("%1 is not available while a library loads. Use it inside a function.")
                                      .arg(context.formatSourceExcerpt(usageNode)));
    }
    QSet<QByteArray> seenNames;
    const SyntaxNode shebang{.span = {0, lua::getShebangLength(context.model.script())}};
    for (const LibraryFunction& function : context.model.functions()) {
        const SyntaxNode* node = function.callback ? function.callback : &shebang;
        if (!QString::fromUtf8(function.name).contains(validNamePattern))
            context.reportFinding(
                "not-loadable", Error, node,
                Tr::tr("%1 is not a valid function name: use letters, digits and _.").arg(quoteValue(function.name)));
        else if (seenNames.contains(function.name))
            context.reportFinding("not-loadable", Error, node,
                                  Tr::tr("%1 is registered twice.").arg(quoteValue(function.name)));
        seenNames.insert(function.name);
    }
}

void checkForbiddenWrites(LintContext& context)
{
    const bool hasNoWritesFlag = context.model.directives().flags().contains("no-writes");
    for (const RedisCall& call : context.model.calls()) {
        const auto isReadOnlyCaller = [&](const LibraryFunction& function) {
            return function.isReadOnly && function.callback && function.callback->span.contains(call.node->span);
        };
        const bool isForbidden = hasNoWritesFlag || std::ranges::any_of(context.model.functions(), isReadOnlyCaller);
        if (isWriteCommand(call.name)
            && (isForbidden || (context.options.isReadOnly && !context.model.directives().isLibrary()))) {
            context.reportFinding("no-writes", Error, call.node,
                                  Tr::tr("%1 writes, which %2 forbids.")
                                      .arg(QString::fromLatin1(call.name), isForbidden ? "no-writes" : "EVAL_RO"));
        }
    }
}

} // namespace

QList<LintRule> getApiRules()
{
    return {checkGlobals,         checkUnknownMembers, checkUnknownFlags, checkFunctionRegistration,
            checkLibraryLoadable, checkForbiddenWrites};
}

} // namespace lockscope::lint
