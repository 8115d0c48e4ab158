#pragma once

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/lint/Lint.h"
#include "core/script/semantic/Expressions.h"

#include <QSet>

/// Shared helpers for lint rules. Each rule is a function in one of the *Checks.cpp files, and is listed at the end of
/// that file.
namespace lockscope::lint {

using lua::SyntaxNode;
using Kind = SyntaxNode::Kind;
using enum ScriptFinding::Severity;

class LintContext {
public:
    LintContext(const SemanticModel& model, const ScriptCall& call, const LintOptions& options)
        : model(model)
        , call(call)
        , options(options)
    {
    }

    /// Adds a finding unless a directive suppresses it. `node` is null for a finding about the arguments.
    void reportFinding(const char* id, ScriptFinding::Severity severity, const SyntaxNode* node, const QString& message,
                       const std::optional<ScriptFix>& fix = {});

    QList<const SyntaxNode*> findNodes(Kind kind) const;
    /// Returns the source text of `node`, truncated for a message.
    QString formatSourceExcerpt(const SyntaxNode* node) const;
    /// Returns the value of a literal or of a bound KEYS or ARGV reference. Otherwise returns nullopt.
    std::optional<QByteArray> getConstantValue(const SyntaxNode* expression) const;
    /// Returns the source text of the key argument of `redisCall`, which is equal for two calls on the same key.
    QByteArray getKeySource(const RedisCall& redisCall) const;

    const SemanticModel& model;
    const ScriptCall& call;
    const LintOptions& options;
    QList<ScriptFinding> findings;

private:
    QHash<QString, int> m_findingCountsById;
};

ScriptFix createReplacementFix(const SyntaxNode* node, const QByteArray& text);
ScriptFix createArgumentFix(const QString& label, const ScriptCall& call);

/// Returns `value` in quotes, truncated for a message.
QString quoteValue(const QByteArray& value);
/// Whether the script calls redis.setresp, so that replies may have RESP3 types.
bool callsSetresp(const LintContext& context);

using LintRule = void (*)(LintContext&);

QList<LintRule> getArgumentRules();
QList<LintRule> getBindingRules();
QList<LintRule> getCommandRules();
QList<LintRule> getApiRules();
QList<LintRule> getValueRules();
QList<LintRule> getReplyRules();
QList<LintRule> getLockRules();

} // namespace lockscope::lint
