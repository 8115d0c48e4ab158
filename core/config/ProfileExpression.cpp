#include "core/config/ProfileExpression.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

bool isProfileOperator(const QString& token)
{
    return token.size() == 1 && QStringView(u"()&|!").contains(token.front());
}

QStringList tokenizeProfileExpression(const QString& expression)
{
    static const QRegularExpression tokenPattern(R"([()&|!]|[^()&|!]+)");
    QStringList tokens;
    for (const QRegularExpressionMatch& match : tokenPattern.globalMatch(expression))
        tokens += match.captured().trimmed();
    tokens.removeAll(QString());
    return tokens;
}

class ProfileExpressionEvaluator {
public:
    ProfileExpressionEvaluator(const QString& expression, QStringList activeProfiles)
        : m_tokens(tokenizeProfileExpression(expression))
        , m_activeProfiles(std::move(activeProfiles))
    {
    }

    std::optional<bool> evaluateAll()
    {
        const bool value = evaluateOperands(0);
        return m_isMalformed || !m_tokens.isEmpty() ? std::nullopt : std::optional(value);
    }

private:
    static constexpr int maxDepth = 32;

    bool consumeToken(const QString& expected)
    {
        const bool isNext = m_tokens.startsWith(expected);
        if (isNext)
            m_tokens.removeFirst();
        return isNext;
    }

    /// Evaluates a sequence of operands joined by the same operator.
    bool evaluateOperands(int depth)
    {
        bool value = evaluateOperand(depth);
        const bool isConjunction = m_tokens.startsWith("&");
        while (consumeToken(isConjunction ? "&" : "|")) {
            const bool operand = evaluateOperand(depth);
            value = isConjunction ? value && operand : value || operand;
        }
        return value;
    }

    bool evaluateOperand(int depth)
    {
        m_isMalformed |= m_tokens.isEmpty() || depth > maxDepth;
        if (m_isMalformed)
            return false;
        if (consumeToken("!"))
            return !evaluateOperand(depth + 1);
        if (consumeToken("(")) {
            const bool value = evaluateOperands(depth + 1);
            m_isMalformed |= !consumeToken(")");
            return value;
        }
        const QString name = m_tokens.takeFirst();
        m_isMalformed |= isProfileOperator(name);
        return m_activeProfiles.contains(name);
    }

    QStringList m_tokens;
    QStringList m_activeProfiles;
    bool m_isMalformed = false;
};

} // namespace

std::optional<bool> evaluateProfileExpression(const QString& expression, const QStringList& activeProfiles)
{
    return ProfileExpressionEvaluator(expression, activeProfiles).evaluateAll();
}

QStringList getProfileNames(const QString& expression)
{
    QStringList names = tokenizeProfileExpression(expression);
    names.removeIf(isProfileOperator);
    return names;
}

} // namespace lockscope
