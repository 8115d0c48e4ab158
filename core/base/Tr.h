#pragma once

#include <QCoreApplication>
#include <QLocale>

namespace lockscope {

/// The program's only translation context. All user-visible text goes through `Tr::tr`.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(lockscope::Tr)
};

/// Usage: `formatPlural(n, Tr::tr("%1 lock"), Tr::tr("%1 locks"))`. Unlike `%n`, this selects the correct English form
/// when no translator is loaded, as in the CLI.
inline QString formatPlural(qint64 count, const QString& singularForm, const QString& pluralForm)
{
    return (count == 1 ? singularForm : pluralForm).arg(QLocale(QLocale::English).toString(count));
}

} // namespace lockscope
