#pragma once

#include "core/script/callparser/ParsedEvalCommand.h"

namespace lockscope {

/// Parses `text` by Redis's rules for integers: 64 bits, and no plus sign, leading zero or whitespace. Returns nullopt
/// otherwise.
std::optional<qint64> parseRedisInteger(const QByteArray& text);

/// Splits `arguments` into the keys and argv of `call` as the server would. If the server would reject `numkeys`, binds
/// the most likely split and returns the error.
std::optional<EvalParseError> bindArguments(ScriptCall& call, const QByteArray& numkeys, QByteArrayList arguments);

/// Returns `call` with its first `numkeys` arguments as KEYS and the others as ARGV. `numkeys` is clamped to the
/// argument count.
ScriptCall withNumkeys(const ScriptCall& call, qsizetype numkeys);

/// Formats the arguments of `call` as `redis-cli --eval` takes them, truncated for a message.
QString formatCommaSyntax(const ScriptCall& call);

/// Returns one sentence that describes which arguments of `call` become KEYS and ARGV.
QString describeSplit(const ScriptCall& call);

} // namespace lockscope
