#include "core/config/ParsedConnection.h"

#include "core/base/Tr.h"

namespace lockscope {
namespace {

/// Joins at most 12 of `names`, without the key prefix common to all `usedNames`.
QString formatNameList(QStringList names, const QStringList& usedNames)
{
    constexpr qsizetype maxNames = 12;
    QString commonPrefix = usedNames.value(0).left(usedNames.value(0).lastIndexOf(u'.') + 1);
    while (
        !std::ranges::all_of(usedNames, [&commonPrefix](const QString& name) { return name.startsWith(commonPrefix); }))
        commonPrefix.truncate(commonPrefix.chopped(1).lastIndexOf(u'.') + 1);
    for (QString& name : names)
        name = name.mid(name.startsWith(commonPrefix) ? commonPrefix.size() : 0).simplified().left(80);
    names.removeDuplicates();
    if (names.size() <= maxNames)
        return names.join(", ");
    return Tr::tr("%1 and %2 more")
        .arg(names.first(maxNames - 1).join(", "), QString::number(names.size() - maxNames + 1));
}

} // namespace

QStringList ParsedConnection::getPlaceholderNames(Placeholder::State state) const
{
    QStringList names;
    for (const Placeholder& placeholder : placeholders) {
        if (placeholder.state == state)
            names += placeholder.name;
    }
    names.removeDuplicates();
    return names;
}

QString ParsedConnection::describeUnresolvedPlaceholders(Placeholder::State state) const
{
    QStringList missingNames;
    QStringList sentences;
    for (const QString& name : getPlaceholderNames(state).mid(0, 12)) {
        if (std::ranges::any_of(placeholders, [&](const Placeholder& candidate) {
                return candidate.name == name && candidate.isAmbiguous;
            }))
            sentences += Tr::tr("%1 is ambiguous: the text gives one value, and the environment variable has another.")
                             .arg(name);
        else
            missingNames += name;
    }
    if (!missingNames.isEmpty())
        sentences.prepend(Tr::tr("The text has no value for %1.").arg(missingNames.join(", ")));
    return sentences.join(u' ');
}

QList<Placeholder> ParsedConnection::getPromptPlaceholders() const
{
    QList<Placeholder> promptPlaceholders;
    for (const Placeholder& candidate : placeholders) {
        if ((candidate.state == Placeholder::State::Unresolved || candidate.state == Placeholder::State::UserSupplied)
            && promptPlaceholders.size() < 8
            && std::ranges::count(promptPlaceholders, candidate.name, &Placeholder::name) == 0)
            promptPlaceholders += candidate;
    }
    return promptPlaceholders;
}

QString ParsedConnection::formatUsedSettings() const
{
    return usedNames.isEmpty() ? QString() : Tr::tr("Read: %1.").arg(formatNameList(usedNames, usedNames));
}

QStringList ParsedConnection::getNotices() const
{
    QStringList sentences;
    if (const QStringList names = getPlaceholderNames(Placeholder::State::Defaulted); !names.isEmpty())
        sentences += Tr::tr("Used the default of: %1.").arg(formatNameList(names, {}));
    if (!ignoredSettings.names.isEmpty())
        sentences += Tr::tr("Ignored: %1.").arg(formatNameList(ignoredSettings.names, usedNames));
    if (unrelatedCount > 0) {
        sentences += formatPlural(unrelatedCount, Tr::tr("Skipped %1 unrelated setting."),
                                  Tr::tr("Skipped %1 unrelated settings."));
    }
    if (ignoredSettings.isTlsSkipVerifyIgnored) {
        sentences += Tr::tr("The text disables certificate verification, but Lockscope still verifies it. To disable "
                            "it, clear the checkbox under TLS, or use --insecure.");
    }
    return sentences;
}

} // namespace lockscope
