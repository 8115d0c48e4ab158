#include "core/base/Tr.h"
#include "core/script/lint/LintRule.h"
#include "core/script/lua/Confusable.h"

#include <algorithm>
#include <numeric>

namespace lockscope {
namespace lint {

void LintContext::reportFinding(const char* id, ScriptFinding::Severity severity, const SyntaxNode* node,
                                const QString& message, const std::optional<ScriptFix>& fix)
{
    if (node && model.directives().isSuppressed(node->line, id))
        return;
    const int count = ++m_findingCountsById[id];
    if (count <= maxFindingsPerId) {
        findings.append({id, severity, node ? node->line : 0, node ? node->span : lua::SourceSpan(), message, fix});
    } else if (count == maxFindingsPerId + 1) {
        const auto last = std::find_if(findings.rbegin(), findings.rend(),
                                       [id](const ScriptFinding& finding) { return finding.id == id; });
        last->message +=
            u' ' + Tr::tr("Further findings with this id are not listed: the limit is %1.").arg(maxFindingsPerId);
    }
}

QList<const SyntaxNode*> LintContext::findNodes(Kind kind) const
{
    QList<const SyntaxNode*> nodes;
    for (const SyntaxNode& node : model.tree().nodes) {
        if (node.kind == kind)
            nodes.append(&node);
    }
    return nodes;
}

QString LintContext::formatSourceExcerpt(const SyntaxNode* node) const
{
    const qsizetype size = std::min<qsizetype>(node->span.end - node->span.begin, 1000);
    return toDisplayText(model.script().sliced(node->span.begin, size).simplified(), 48);
}

std::optional<QByteArray> LintContext::getConstantValue(const SyntaxNode* expression) const
{
    if (const ArgumentReference* reference = model.resolveReference(expression))
        return reference->getBoundValue(call);
    const SyntaxNode* origin = resolveOrigin(expression);
    return origin->kind == Kind::String || origin->kind == Kind::Number ? std::optional(origin->text) : std::nullopt;
}

QByteArray LintContext::getKeySource(const RedisCall& redisCall) const
{
    return redisCall.arguments.size() > 1 ? model.getSourceText(resolveOrigin(redisCall.arguments[1])) : QByteArray();
}

ScriptFix createReplacementFix(const SyntaxNode* node, const QByteArray& text)
{
    return {.label = Tr::tr("Write %1").arg(toDisplayText(text.simplified(), 40)),
            .edit = ScriptEdit{node->span, text}};
}

ScriptFix createArgumentFix(const QString& label, const ScriptCall& call)
{
    return {.label = label, .keys = call.keys, .argv = call.argv};
}

QString quoteValue(const QByteArray& value)
{
    return toQuotedText(value, 40);
}

bool callsSetresp(const LintContext& context)
{
    return std::ranges::any_of(context.findNodes(Kind::Call), [](const SyntaxNode* call) {
        return resolveGlobalPath(call->children[0]) == "redis.setresp";
    });
}

} // namespace lint

namespace {

ScriptFinding createSyntaxFinding(const QByteArray& script, const lua::SyntaxError& error)
{
    ScriptFinding finding{"syntax", error.isCertain ? lint::Error : lint::Warning, error.line, {}, error.message};
    const std::optional<lua::Confusable> confusable = error.isCertain ? lua::findFirstConfusable(script) : std::nullopt;
    if (!confusable || confusable->line > error.line)
        return finding;
    const QString codePoint = QString::asprintf("U+%04X", uint(confusable->character.unicode()));
    finding.line = confusable->line;
    finding.span = confusable->span;
    finding.message =
        confusable->replacement.trimmed().isEmpty()
            ? Tr::tr("Lua cannot parse the invisible character %1, which comes from a web page or a word processor.")
                  .arg(codePoint)
            : Tr::tr("Lua cannot parse %1 (%2), which only looks like %3")
                  .arg(confusable->character, codePoint, QString::fromLatin1(confusable->replacement));
    finding.fix = {Tr::tr("Use plain characters"), ScriptEdit{{0, script.size()}, confusable->correctedScript}};
    return finding;
}

} // namespace

LintOptions LintOptions::fromParsedCommand(const ParsedEvalCommand& parsedCommand)
{
    return {.hasScript = parsedCommand.hasScript(),
            .hasArguments = !parsedCommand.isBareLua,
            .isReadOnly = parsedCommand.isReadOnly,
            .isSplitByComma = parsedCommand.isSplitByComma,
            .isEmbeddedInText = parsedCommand.isEmbeddedInText};
}

ScriptCall ScriptFix::applyTo(ScriptCall call) const
{
    if (!edit)
        return call.withArguments(keys, argv);
    call.script.replace(edit->span.begin, edit->span.end - edit->span.begin, edit->text);
    return call;
}

QString getFirstParseWarning(const ParsedEvalCommand& parsedCommand)
{
    if (!parsedCommand.warnings.isEmpty() || !parsedCommand.isEmbeddedInText)
        return parsedCommand.warnings.value(0).message;
    const QList<ScriptFinding> findings =
        analyseScript(parsedCommand.call, LintOptions::fromParsedCommand(parsedCommand)).findings;
    const auto proseFinding = std::ranges::find(findings, QStringLiteral("maybe-prose"), &ScriptFinding::id);
    return proseFinding == findings.end() ? QString() : proseFinding->message;
}

ScriptAnalysis analyseScript(const ScriptCall& call, const LintOptions& options)
{
    using namespace lint;
    const auto model = std::make_shared<const SemanticModel>(call.script, call.function);
    LintContext context(*model, call, options);

    const std::optional<lua::SyntaxError>& error = model->syntaxError();
    if (error)
        context.findings.append(createSyntaxFinding(call.script, *error));

    QList<LintRule> rules = getArgumentRules();
    if (options.hasScript && model->tree().isComplete && !(error && error->isCertain))
        rules +=
            getBindingRules() + getCommandRules() + getApiRules() + getValueRules() + getReplyRules() + getLockRules();
    for (const LintRule rule : std::as_const(rules))
        rule(context);

    const auto getSortKey = [](const ScriptFinding& finding) {
        return std::tuple(finding.line == 0, finding.line, finding.span.begin, !finding.fix, finding.id);
    };
    QList<qsizetype> sortedIndexes(context.findings.size());
    std::iota(sortedIndexes.begin(), sortedIndexes.end(), 0);
    std::ranges::sort(sortedIndexes, {}, [&](qsizetype i) { return std::pair(getSortKey(context.findings.at(i)), i); });
    QList<ScriptFinding> findings;
    for (const qsizetype i : std::as_const(sortedIndexes))
        findings.append(context.findings.at(i));
    return {call, model, findings};
}

} // namespace lockscope
