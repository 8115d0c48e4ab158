#pragma once

#include "tests/support/Await.h"

#include <QTest>

/// Assertions that print the actual and the expected value. Their arguments may refer into temporaries.
namespace lockscope::test {

template <class T>
QString formatValue(const T& value)
{
    if constexpr (requires(QDebug stream) { stream << value; })
        return QDebug::toString(value);
    else if constexpr (requires { value.size(); })
        return QStringLiteral("a container of size %1").arg(value.size());
    else
        return QStringLiteral("a value with no QDebug operator");
}

/// Returns the failure message, or an empty string if `isSatisfied`.
template <class Actual, class Expected>
QString formatFailure(bool isSatisfied, const Actual& actual, const char* relation, const Expected& expected)
{
    if (isSatisfied)
        return {};
    return QStringLiteral("\n   Actual: %1\n   Expected %2: %3")
        .arg(formatValue(actual), QString::fromLatin1(relation), formatValue(expected));
}

/// Bytes are decoded as UTF-8 where `expected` is a QString or a QRegularExpression.
bool containsValue(const auto& actual, const auto& expected)
{
    if constexpr (requires { actual.contains(expected); })
        return actual.contains(expected);
    else
        return QString::fromUtf8::lockscope::test::containsValue(actual, expected);
}

QString checkContains(const auto& actual, const auto& expected)
{
    return formatFailure(containsValue(actual, expected), actual, "to contain", expected);
}

QString checkNotContains(const auto& actual, const auto& expected)
{
    return formatFailure(!containsValue(actual, expected), actual, "not to contain", expected);
}

QString checkStartsWith(const auto& actual, const auto& expected)
{
    return formatFailure(actual.startsWith(expected), actual, "to start with", expected);
}

QString checkEndsWith(const auto& actual, const auto& expected)
{
    return formatFailure(actual.endsWith(expected), actual, "to end with", expected);
}

QString checkEmpty(const auto& actual)
{
    return formatFailure(actual.isEmpty(), actual, "size", 0);
}

} // namespace lockscope::test

#define VERIFY_NO_FAILURE(message, expression) \
    do { \
        const QString assertionFailure = ::lockscope::test::message; \
        if (!QTest::qVerify(assertionFailure.isEmpty(), expression, qPrintable(assertionFailure), __FILE__, __LINE__)) \
            return; \
    } while (false)

#define VERIFY_CONTAINS(actual, expected) VERIFY_NO_FAILURE(checkContains(actual, expected), #actual)
#define VERIFY_NOT_CONTAINS(actual, expected) VERIFY_NO_FAILURE(checkNotContains(actual, expected), #actual)
#define VERIFY_STARTS_WITH(actual, expected) VERIFY_NO_FAILURE(checkStartsWith(actual, expected), #actual)
#define VERIFY_ENDS_WITH(actual, expected) VERIFY_NO_FAILURE(checkEndsWith(actual, expected), #actual)
#define VERIFY_EMPTY(actual) VERIFY_NO_FAILURE(checkEmpty(actual), #actual)

/// These poll until the condition holds, and print the values after the default timeout.
#define TRY_COMPARE(actual, expected) \
    do { \
        if (!::lockscope::test::eventually([&] { return (actual) == (expected); })) \
            QCOMPARE_EQ(actual, expected); \
    } while (false)

#define TRY_VERIFY_CONTAINS(actual, expected) \
    do { \
        if (!::lockscope::test::eventually([&] { return (actual).contains(expected); })) \
            VERIFY_CONTAINS(actual, expected); \
    } while (false)
