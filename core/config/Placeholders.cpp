#include "core/config/Placeholders.h"

#include "core/base/Tr.h"

#include <QHash>
#include <QRegularExpression>

namespace lockscope {
namespace {

/// Returns the environment variable that Spring binds to the property `name`, such as REDIS_PORT for redis.port.
QString toEnvironmentName(const QString& name)
{
    return name.contains(u'.') || name.contains(u'-') ? name.toUpper().replace(u'.', u'_').replace(u'-', u'_') : name;
}

/// Returns whether the environment variable for `name` is set and differs from `value`.
bool conflictsWithEnvironment(const QString& name, const QString& value)
{
    const QString environmentValue = qEnvironmentVariable(qPrintable(toEnvironmentName(name)));
    return !environmentValue.isEmpty() && environmentValue != value;
}

class PlaceholderResolver {
public:
    PlaceholderResolver(const SettingList& settings, const PlaceholderValues& placeholderValues)
        : m_placeholderValues(placeholderValues)
    {
        for (const Setting& setting : settings)
            m_settingsByName.insert(normalizeSettingName(setting.name), &setting);
    }

    Result<Setting> resolveSetting(Setting setting)
    {
        setting.classify();
        m_expansionStack = {normalizeSettingName(setting.name)};
        const bool isPassword = setting.role == SettingName::Role::Password;
        // In Spring, an environment variable overrides the corresponding property even without a placeholder.
        const QString variableName = toEnvironmentName(setting.name);
        const bool isOverridden = isSpringRedis(setting.prefix) && setting.name.contains(u'.')
                                  && !qEnvironmentVariableIsEmpty(qPrintable(variableName));
        setting.value = isOverridden ? resolvePlaceholder(variableName, setting.value, isPassword, setting)
                                     : expandValue(setting, isPassword, setting);
        if (m_remainingCharacters < 0)
            return setting.makeLineError(
                {.message =
                     Tr::tr("Placeholder expansion exceeds the limit of 1,000,000 characters or 16 nesting levels.")});
        setting.classify();
        return setting;
    }

private:
    /// Returns the expanded value of `source`, and records its placeholders in `targetSetting`.
    QString expandValue(const Setting& source, bool isPassword, Setting& targetSetting);
    QString resolvePlaceholder(const QString& name, const std::optional<QString>& defaultValue, bool isPassword,
                               Setting& targetSetting);

    const PlaceholderValues& m_placeholderValues;
    QHash<QString, const Setting*> m_settingsByName;
    QStringList m_expansionStack; ///< The names currently being expanded, for cycle detection.
    qsizetype m_remainingCharacters = 1'000'000;
};

QString PlaceholderResolver::expandValue(const Setting& source, bool isPassword, Setting& targetSetting)
{
    // Matches Spring's ${A:x}; the shell's ${A:-x}, ${A-x}, ${A:?why} and $A; Ruby's <%= ENV.fetch("A") { "x" } %>;
    // template {{ A }}; and Symfony's %env(A)%.
    static const QRegularExpression placeholderPattern(
        R"((?|\$\{([A-Z_][A-Z\d_]*+)-((?&nested))\})"
        R"(|\$\{(\w++://[\w./-]++)\})"
        R"(|\$?\{\{-? *+\.?([\w.]++)[^{}]*+\}\}|\$?%env\((?:\w++:)*+(\w++)\)%)"
        R"(|\$\{(?:env:(?=[A-Z_]))?([A-Za-z_][\w./@\[\]-]*+)(?::?\?[^}]*+|:[-=]?+((?&nested)))?\})"
        R"(|\$([A-Z_][A-Z\d_]*+))"
        R"(|<%= *ENV(?:\.fetch\(|\[)["'](\w+)["'](?|[^"'%]*+["']([^"']*+)["']|[^\d%]*+(\d++))?[^%]*+%>))"
        R"((?(DEFINE)(?<nested>(?:[^{}]++|\{(?&nested)\})*+)))");
    static const QRegularExpression passwordPrefixPattern(R"((?:://[^/@]*:|(?<!sentinel_)password=|auth=)\z)",
                                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression encryptedValuePattern(R"(\A(?:ENC\(.*\)|\{cipher\}.*)\z)");
    static const QRegularExpression userInfoEndPattern(R"(\A[^/]*@)");
    const QString& text = source.value;
    m_remainingCharacters -= text.size() + 1;
    if (m_expansionStack.size() > 16)
        m_remainingCharacters = -1;
    if (m_remainingCharacters < 0 || source.syntax == Setting::Syntax::Literal
        || source.syntax == Setting::Syntax::Command)
        return text;
    if (text.count(u'{') > 200) // The value is an embedded document, and matching its braces would take quadratic time.
        return text;
    if (text.contains(encryptedValuePattern))
        return resolvePlaceholder(source.name, {}, isPassword, targetSetting);

    QString result;
    qsizetype offset = 0;
    for (const QRegularExpressionMatch& match : placeholderPattern.globalMatch(text)) {
        const QString name = match.captured(1);
        // A password can also contain a $.
        const bool isVariable = source.syntax == Setting::Syntax::Shell
                                && (match.captured() == text || m_settingsByName.contains(normalizeSettingName(name)));
        if (match.captured() == u'$' + name && !isVariable)
            continue;
        result += text.mid(offset, match.capturedStart() - offset);
        offset = match.capturedEnd();
        const QString precedingText = result.right(300);
        const bool isInPassword =
            precedingText.contains(passwordPrefixPattern)
            && (precedingText.endsWith(u'=') || text.mid(offset, 300).contains(userInfoEndPattern));
        result += resolvePlaceholder(name, match.hasCaptured(2) ? std::optional(match.captured(2)) : std::nullopt,
                                     isPassword || isInPassword, targetSetting);
        if (m_remainingCharacters < 0)
            break;
    }
    return result + text.mid(offset);
}

QString PlaceholderResolver::resolvePlaceholder(const QString& name, const std::optional<QString>& defaultValue,
                                                bool isPassword, Setting& targetSetting)
{
    using enum Placeholder::State;
    static const QRegularExpression secretNamePattern("pass|pwd|secret|token|key|auth|url|uri|dsn|conn",
                                                      QRegularExpression::CaseInsensitiveOption);
    const auto recordPlaceholder = [&](Placeholder::State state) {
        targetSetting.placeholders += Placeholder{name, state, isPassword || name.contains(secretNamePattern)};
    };
    const auto expandNested = [&](const Setting& source, const QString& key) {
        m_expansionStack += key;
        const QString value = expandValue(source, isPassword, targetSetting);
        m_expansionStack.removeLast();
        return value;
    };
    const QString key = normalizeSettingName(name);
    m_remainingCharacters -= name.size();
    if (m_placeholderValues.contains(name)) {
        recordPlaceholder(UserSupplied);
        return m_placeholderValues.value(name);
    }
    const Setting* definingSetting = m_expansionStack.contains(key) ? nullptr : m_settingsByName.value(key);
    if (definingSetting || defaultValue) {
        const bool usesDefault = defaultValue && (!definingSetting || definingSetting->value.isEmpty());
        QString value = usesDefault ? expandNested({.value = *defaultValue}, {}) : expandNested(*definingSetting, key);
        if (!conflictsWithEnvironment(name, value)) {
            if (usesDefault)
                recordPlaceholder(Defaulted);
            return value;
        }
        recordPlaceholder(isPassword ? UnresolvedPassword : Unresolved);
        targetSetting.placeholders.last().isAmbiguous = true;
        if (isPassword)
            return {};
        // Returning the text's value lets Setting::classify() recognize an address. The unresolved placeholder prevents
        // its use.
        return value.isEmpty() ? QString("${" + name + u'}') : value;
    }
    recordPlaceholder(isPassword ? UnresolvedPassword : Unresolved);
    return isPassword ? QString() : "${" + name + u'}';
}

} // namespace

Result<SettingList> resolvePlaceholders(const SettingList& settings, const PlaceholderValues& placeholderValues)
{
    PlaceholderResolver resolver(settings, placeholderValues);
    SettingList result;
    for (const Setting& setting : settings) {
        const auto resolvedSetting = resolver.resolveSetting(setting);
        if (!resolvedSetting)
            return fail(resolvedSetting.error());
        result += *resolvedSetting;
    }
    return result;
}

} // namespace lockscope
