#pragma once

#include "core/script/semantic/SemanticModel.h"

/// Instrumentation that is inserted before each statement of a script, on the same line so that line numbers are
/// preserved.
namespace lockscope {

/// Returns the statements in source order, excluding those at the top level of a library, which run at load time.
QList<const lua::SyntaxNode*> findStatements(const SemanticModel& model);

struct InstrumentedScript {
    QByteArray script;        ///< Calls `__debug`, which resources/lua/workbench/debugger.lua defines.
    bool omitsLocals = false; ///< Whether some statement has more locals in scope than its hook can pass.
};

/// Returns nullopt if the instrumented script would exceed a limit of the Lua compiler.
std::optional<InstrumentedScript> instrumentForDebugger(const SemanticModel& model);

/// Returns a call with the same effects as `call`, whose reply lists the indexes in findStatements() of the executed
/// statements.
ScriptCall buildCoverageCall(const SemanticModel& model, const ScriptCall& call);

} // namespace lockscope
