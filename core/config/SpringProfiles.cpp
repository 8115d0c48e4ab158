#include "core/config/SpringProfiles.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/config/ProfileExpression.h"

#include <QMap>
#include <QSet>

#include <algorithm>

namespace lockscope {
namespace {

constexpr qsizetype maxProfileNames = 200;

/// Returns the items of the list property `normalizedName`, written as a YAML list or separated by commas.
QStringList getListProperty(const SettingList& document, const QString& normalizedName)
{
    QStringList items;
    for (const Setting& setting : document) {
        if (setting.name.startsWith("spring", Qt::CaseInsensitive)
            && normalizeSettingName(setting.name) == normalizedName) {
            for (const QString& item : setting.value.split(u','))
                items += item.simplified();
        }
    }
    items.removeAll(QString());
    return items;
}

/// The profile activation rules of all documents in one text.
struct ProfileRules {
    /// A document is active if it has no expression or any of its expressions matches.
    QList<QStringList> expressionsByDocument;
    QStringList activeProfiles;                ///< The value of spring.profiles.active.
    QStringList includedProfiles;              ///< The value of spring.profiles.include.
    QMap<QString, QStringList> membersByGroup; ///< The values of spring.profiles.group.*.

    /// Returns `profiles` plus the included profiles and the members of their groups.
    QStringList expandProfiles(QStringList profiles) const
    {
        profiles += includedProfiles;
        for (qsizetype i = 0; i < profiles.size(); ++i) {
            profiles += membersByGroup.value(profiles[i]);
            profiles.removeDuplicates();
        }
        return profiles;
    }

    /// Returns the values of spring.profiles.active that the user can select.
    QStringList listSelections() const
    {
        QStringList selections{"default"};
        for (const QStringList& expressions : expressionsByDocument) {
            for (const QString& expression : expressions) {
                const QStringList names = getProfileNames(expression);
                selections += names;
                if (expression.contains(u'&') && evaluateProfileExpression(expression, names) == true)
                    selections += names.join(u',');
            }
        }
        if (selections.size() > 1 && activeProfiles.size() > 1)
            selections += activeProfiles.join(u',');
        selections += membersByGroup.keys();
        selections.removeDuplicates();
        return selections;
    }
};

Result<ProfileRules> readProfileRules(const QList<SettingList>& documents)
{
    const QString groupPrefix = "spring.profiles.group.";
    ProfileRules rules;
    qsizetype nameCount = 0;
    for (const SettingList& document : documents) {
        const QStringList expressions = getListProperty(document, "spring config activate on profile")
                                        + getListProperty(document, "spring profiles");
        for (const QString& expression : expressions) {
            if (!evaluateProfileExpression(expression, {}).has_value())
                return fail(
                    Tr::tr("The profile expression %1 is malformed.").arg(toQuotedText(expression.toUtf8(), 60)));
            nameCount += getProfileNames(expression).size();
        }
        rules.expressionsByDocument.append(expressions);
        if (!expressions.isEmpty())
            continue;
        rules.activeProfiles += getListProperty(document, "spring profiles active");
        rules.includedProfiles += getListProperty(document, "spring profiles include");
        for (const Setting& setting : document) {
            if (!setting.name.startsWith(groupPrefix))
                continue;
            const QStringList members = getListProperty({setting}, normalizeSettingName(setting.name));
            rules.membersByGroup[setting.name.sliced(groupPrefix.size())] += members;
            nameCount += 1 + members.size();
        }
    }
    if (nameCount + rules.activeProfiles.size() + rules.includedProfiles.size() > maxProfileNames)
        return fail(Tr::tr("The text has more than the limit of %1 profile names.").arg(maxProfileNames));
    return rules;
}

/// Applies `overrides` to `settings`. A list is replaced as a whole.
void applyOverrides(SettingList& settings, const SettingList& overrides)
{
    QSet<QString> replacedNames;
    for (const Setting& setting : overrides)
        replacedNames += normalizeSettingName(setting.name);
    settings.removeIf([&replacedNames](const Setting& setting) {
        return replacedNames.contains(normalizeSettingName(setting.name));
    });
    settings += overrides;
}

} // namespace

Result<QList<Configuration>> buildConfigurations(const QList<SettingList>& documents)
{
    const auto isSpringSetting = [](const Setting& setting) {
        return setting.name.startsWith("spring", Qt::CaseInsensitive);
    };
    QList<Configuration> configurations;
    if (std::ranges::none_of(
            documents, [&](const SettingList& candidate) { return std::ranges::any_of(candidate, isSpringSetting); })) {
        for (const SettingList& document : documents)
            configurations += Configuration{.settings = document};
        return configurations;
    }

    const Result<ProfileRules> rules = readProfileRules(documents);
    if (!rules)
        return fail(rules.error());
    const QStringList names = rules->listSelections();
    qsizetype settingCount = 0;
    for (const QString& name : names) {
        Configuration& configuration = configurations.emplaceBack(Configuration{names.size() > 1 ? name : QString()});
        const QStringList activeProfiles = rules->expandProfiles(name.split(u','));
        const auto isActive = [&](const QString& expression) {
            return evaluateProfileExpression(expression, activeProfiles) == true;
        };
        for (qsizetype i = 0; i < documents.size(); ++i) {
            const QStringList& expressions = rules->expressionsByDocument.at(i);
            if (expressions.isEmpty() || std::ranges::any_of(expressions, isActive))
                applyOverrides(configuration.settings, documents.at(i));
        }
        settingCount += configuration.settings.size();
        if (settingCount > 20'000)
            return fail(Tr::tr("Together, the profiles have more than the limit of 20,000 settings."));
    }
    return configurations;
}

} // namespace lockscope
