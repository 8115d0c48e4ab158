#pragma once

#include "core/script/callparser/ParsedEvalCommand.h"
#include "core/script/semantic/SemanticModel.h"

#include <memory>

namespace lockscope {

struct ScriptEdit {
    lua::SourceSpan span;
    QByteArray text;
};

/// An unambiguous correction for a finding. It applies `edit` to the script if that is set, and otherwise replaces
/// `keys` and `argv`.
struct ScriptFix {
    QString label;
    std::optional<ScriptEdit> edit;
    QByteArrayList keys;
    QByteArrayList argv;

    ScriptCall applyTo(ScriptCall call) const;
};

struct ScriptFinding {
    enum class Severity {
        Error,   ///< The script fails, or cannot behave as written.
        Warning, ///< The script runs, but probably not as intended.
    };

    QString id;
    Severity severity = Severity::Warning;
    int line = 0; ///< 0 for a finding about the arguments.
    lua::SourceSpan span;
    QString message;
    std::optional<ScriptFix> fix;

    /// Returns "error" or "warning", as used in JSON output.
    QString getSeverityName() const { return severity == Severity::Error ? "error" : "warning"; }
};

/// The semantic model of `call` and the findings of all lint rules.
struct ScriptAnalysis {
    ScriptCall call;
    std::shared_ptr<const SemanticModel> model;
    QList<ScriptFinding> findings; ///< Sorted by line, with at most maxFindingsPerId for each id.
};

constexpr int maxFindingsPerId = 50;

/// Information about a call, other than its script and arguments, that affects the lint rules.
struct LintOptions {
    bool hasScript = true;       ///< If false, as for EVALSHA, only the arguments are checked.
    bool hasArguments = true;    ///< If false, as for a script file, only the script is checked.
    bool isReadOnly = false;     ///< Whether the call is sent with EVAL_RO.
    bool isSplitByComma = false; ///< Whether the call was written for `redis-cli --eval`.
    bool isEmbeddedInText = false;
    bool mayBeOnCluster = true;
    QByteArray fileName;

    static LintOptions fromParsedCommand(const ParsedEvalCommand& parsedCommand);

    bool operator==(const LintOptions&) const = default;
};

/// Runs all applicable lint rules on `call`. Needs no server, and is thread-safe.
ScriptAnalysis analyseScript(const ScriptCall& call, const LintOptions& options = {});

/// Returns the first warning that `parsedCommand` may differ from the intended call. Empty if there is none.
QString getFirstParseWarning(const ParsedEvalCommand& parsedCommand);

} // namespace lockscope
