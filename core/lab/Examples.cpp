#include "core/lab/Examples.h"

#include "core/base/BundledScript.h"
#include "core/base/Files.h"
#include "core/base/Tr.h"

#include <QRegularExpression>

namespace lockscope::lab {

QByteArray LockExample::loadCode() const
{
    static const QRegularExpression scriptReferencePattern(R"('@([\w/-]+)\.lua')");
    static const QRegularExpression commentLinePattern("^--.*\n", QRegularExpression::MultilineOption);
    const QString templateText = QString::fromUtf8(readTextFile(":/locks/" + name + ".lua").value());
    QString text = templateText;
    for (const QRegularExpressionMatch& match : scriptReferencePattern.globalMatch(templateText))
        text.replace(match.captured(),
                     "[[\n" + QString::fromUtf8(loadBundledScript(match.captured(1))).remove(commentLinePattern)
                         + "]]");
    return text.toUtf8();
}

QList<LockExample> getLockExamples()
{
    const Scenario defaultScenario = createDefaultScenario();
    Scenario reentrantScenario = defaultScenario;
    reentrantScenario.allowsReentry = true;
    return {{"mutex", Tr::tr("A mutex in the process"), defaultScenario},
            {"setnx", "SETNX", defaultScenario},
            {"setnx-then-expire", Tr::tr("SETNX, then EXPIRE"), defaultScenario},
            {"no-token", Tr::tr("SET NX EX, and DEL"), defaultScenario},
            {"get-then-del", Tr::tr("A token: GET, then DEL"), defaultScenario},
            {"standard", Tr::tr("A token and a script"), defaultScenario},
            {"reentrant", Tr::tr("A hash with a count"), reentrantScenario},
            {"renewing", Tr::tr("With a watchdog's renewal"), defaultScenario},
            {"replicated", Tr::tr("With WAIT for a replica"), defaultScenario},
            {"fenced", Tr::tr("With a fencing token"), defaultScenario},
            {"engine-plain", Tr::tr("Lockscope's plain lock"), defaultScenario},
            {"engine-reentrant", Tr::tr("Lockscope's reentrant lock"), reentrantScenario}};
}

} // namespace lockscope::lab
