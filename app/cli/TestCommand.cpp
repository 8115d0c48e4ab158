#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "core/deployment/ConnectionDiagnostics.h"
#include "core/deployment/TargetOptions.h"

#include <QJsonArray>

namespace lockscope::cli {

ExitCode runTestCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Tests each connection stage on each node. Read-only.");
    addTargetOptions(parser);
    if (const auto exitCode = parseArguments(parser, arguments))
        return *exitCode;
    const auto profile = resolveTarget(parser);
    if (!profile)
        return reportError(ExitCode::UsageError, profile.error().message);

    std::optional<ConnectionDiagnostics> diagnostics;
    const auto steps =
        waitForCallback<QList<DiagnosticStep>>([&](const auto& callback) { diagnostics.emplace(*profile, callback); });
    if (parser.isSet("json")) {
        constexpr std::array outcomeNames{"passed", "warning", "failed"};
        QJsonArray stepsArray;
        for (const DiagnosticStep& step : steps) {
            stepsArray.append(QJsonObject{{"address", step.node},
                                          {"stage", step.stage},
                                          {"outcome", outcomeNames.at(size_t(step.outcome))},
                                          {"message", step.detail}});
        }
        printJson({{"steps", stepsArray}});
    } else {
        printLine(formatDiagnostics(steps));
    }
    return getWorstOutcome(steps) == DiagnosticStep::Outcome::Failed ? ExitCode::Unknown : ExitCode::Success;
}

} // namespace lockscope::cli
