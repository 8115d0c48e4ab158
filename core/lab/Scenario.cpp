#include "core/lab/Scenario.h"

#include "core/base/Tr.h"

#include <utility>

namespace lockscope::lab {
namespace {

template <class Enum>
Result<QList<Enum>> parseEnumIds(const QStringList& inputIds, const QStringList& validIds)
{
    QStringList ids = inputIds.join(u',').toLower().replace(u',', u' ').simplified().split(u' ', Qt::SkipEmptyParts);
    if (ids == QStringList{"none"} || ids == QStringList{"all"})
        ids = ids.first() == u"all" ? validIds : QStringList();
    QList<Enum> values;
    for (qsizetype i = 0; i < validIds.size(); ++i) {
        if (ids.removeAll(validIds[i]) > 0)
            values.append(Enum(i));
    }
    if (!ids.isEmpty())
        return fail(Tr::tr("\"%1\" is none of: %2.").arg(ids.first(), validIds.join(", ")));
    return values;
}

} // namespace

Result<QList<Fault>> parseFaults(const QStringList& ids)
{
    return parseEnumIds<Fault>(ids, faultIds);
}

Result<QList<ViolationKind>> parseViolationKinds(const QStringList& ids)
{
    return parseEnumIds<ViolationKind>(ids, violationKindIds);
}

Scenario createDefaultScenario()
{
    return {.faults = {Fault::Crash, Fault::SlowClient, Fault::LongJob, Fault::Failover},
            .hasFailoverLimitations = true};
}

Scenario getRequiredScenario(Scenario scenario)
{
    if (std::exchange(scenario.hasFailoverLimitations, false))
        scenario.faults.removeAll(Fault::Failover);
    return scenario;
}

} // namespace lockscope::lab
