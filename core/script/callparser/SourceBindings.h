#pragma once

#include <QString>

#include <optional>

/// Finds the assignment that gives a variable its value in Java, Python, Go or JavaScript. A wrong result could send a
/// script to the wrong key, so an ambiguous variable has no binding.
namespace lockscope {

/// Returns `source` with its comments, and each string literal except its opening quote, replaced by spaces. Offsets
/// are preserved.
QString maskCommentsAndStrings(QString source);

struct SourceBinding {
    enum class Kind { Assignment, AppendAssignment, ScriptText };

    Kind kind = Kind::Assignment;
    qsizetype nameOffset = 0;
    qsizetype valueOffset = 0;  ///< The offset of the assigned expression.
    bool mayBeMutated = false;  ///< Whether a later method call or element assignment could have modified a list value.
    bool isIncremented = false; ///< Whether the variable is modified anywhere by an operator such as `++` or `+=`.
};

/// Returns the last assignment to `name` before `useOffset`. Returns nullopt if there is none, if it is conditional, or
/// if `name` may have been rebound since.
std::optional<SourceBinding> findBinding(const QString& name, const QString& code, qsizetype useOffset);

} // namespace lockscope
