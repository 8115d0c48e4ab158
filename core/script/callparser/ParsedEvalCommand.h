#pragma once

#include "core/redis/ScriptCall.h"

#include <QString>

#include <optional>

namespace lockscope {

constexpr qsizetype maxScriptSize = 1024 * 1024;
constexpr qsizetype maxArgumentCount = 100'000;
constexpr qsizetype maxPasteSize = 64 * 1024 * 1024;

/// The reason why a command cannot be sent unchanged.
struct EvalParseError {
    enum class Kind {
        Quoting,
        Arity,
        NumkeysNotInteger,
        NumkeysNegative,
        NumkeysTooLarge,
        SeveralCommands,
        NotEval,
        TooLarge,
    };

    Kind kind = Kind::NotEval;
    /// The error that Redis or redis-cli would return. Empty if only Lockscope rejects the command.
    QString redisError;
    QString reason;
    /// Describes an automatic fix. If it is not empty, ParsedEvalCommand::call already has the fix applied.
    QString fixLabel;

    /// Returns the id used in JSON output, such as "numkeys-too-large".
    QString getId() const;
    /// Combines `redisError`, `reason` and `fixLabel` into one message.
    QString formatMessage() const;

    bool operator==(const EvalParseError&) const = default;
};

/// An ambiguity in the pasted text, because of which the parsed call may differ from the intended one.
struct EvalParseWarning {
    QString id;
    QString message;

    bool operator==(const EvalParseWarning&) const = default;
};

/// Returns "⟨name⟩", which replaces a value that the pasted text does not contain. A call with a placeholder is never
/// sent in a real run.
QByteArray createPlaceholder(const QByteArray& name);
bool containsPlaceholder(const QByteArray& argument);

/// The result of parsing one pasted command.
struct ParsedEvalCommand {
    ScriptCall call;
    bool isReadOnly = false; ///< Whether the command is EVAL_RO, EVALSHA_RO or FCALL_RO.
    QByteArray sha;          ///< The SHA1 argument of EVALSHA, which does not include the script text.
    /// The path in `--eval file` or `"$(cat file)"`, neither of which includes the script text.
    QString scriptFile;
    std::optional<EvalParseError> error;
    std::optional<int> database; ///< The database given by `-n`, a prompt or a MONITOR line, if any.
    bool isSplitByComma = false; ///< Whether the command uses `--eval`, where a comma replaces numkeys.
    bool isBareLua = false;      ///< Whether the text is only a Lua script, without a command.
    /// Whether the command comes from a log line or a list item, so unrelated text may follow its arguments.
    bool isEmbeddedInText = false;
    /// A sentence that explains why the text lacks the script of its EVAL. Empty if it does not apply.
    QString missingScriptReason;
    QList<EvalParseWarning> warnings;
    /// Whether this is the last parsed call of a text that has more than maxCallsInSource.
    bool precedesUnreadCalls = false;

    /// Parses `arguments`, the command name and its arguments as the server would receive them.
    static ParsedEvalCommand fromCommand(const Command& arguments);
    static ParsedEvalCommand createError(EvalParseError::Kind kind, const QString& reason,
                                         const QString& redisError = {});
    static ParsedEvalCommand createNotEvalError();

    bool hasScript() const;
    /// Whether the command is EVALSHA or FCALL, which can be sent without the script text.
    bool isCalledByName() const { return !sha.isEmpty() || !call.function.isEmpty(); }
    /// Whether any key or argument still contains a placeholder.
    bool hasPlaceholders() const { return std::ranges::any_of(call.keys + call.argv, containsPlaceholder); }
    bool isNotEval() const { return error && error->kind == EvalParseError::Kind::NotEval; }
    /// Whether `call` is the intended call, either as parsed or after an automatic fix.
    bool hasUsableCall() const { return !error || !error->fixLabel.isEmpty(); }
    /// Whether the command identifies `script` by its SHA1 or by one of its function names, without containing it.
    bool refersToScript(const QByteArray& script) const;
    /// Returns the SHA1 of the script, or the argument of EVALSHA if the script text is unknown.
    QByteArray getScriptSha() const;
    Command buildCommand() const;
    /// Returns an error message if `database` is set and differs from `connectedDatabase`. Otherwise returns an empty
    /// string.
    QString describeDatabaseMismatch(int connectedDatabase) const;

    bool operator==(const ParsedEvalCommand&) const = default;
};

/// Whether `name`, in any letter case, is EVAL, EVALSHA or FCALL, with or without _RO.
bool isScriptCommand(const QByteArray& name);

/// Parses every call in `text`, in any format that docs/workbench.md lists. Reads no files.
QList<ParsedEvalCommand> parseEvalCommands(QByteArray text);

/// Returns a warning if parseEvalCommands() did not parse all calls of the text that gave `parsedCommands`. Otherwise
/// returns an empty string.
QString formatUnreadCalls(const QList<ParsedEvalCommand>& parsedCommands);

/// Parses the single command in `text`. The result has `error` set if `text` contains no command or several.
ParsedEvalCommand parseEvalCommand(const QByteArray& text);

} // namespace lockscope
