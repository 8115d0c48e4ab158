#pragma once

#include <QStringList>

#include <optional>

namespace lockscope {

/// Evaluates a Spring profile expression, such as `prod & !(eu | us)`, against `activeProfiles`. Returns nullopt if
/// `expression` is malformed, for example if `&` and `|` are mixed without parentheses.
std::optional<bool> evaluateProfileExpression(const QString& expression, const QStringList& activeProfiles);

/// Returns the profile names in `expression`, in order.
QStringList getProfileNames(const QString& expression);

} // namespace lockscope
