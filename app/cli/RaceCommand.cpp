#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "core/lab/LabFormatting.h"
#include "core/script/run/ReplyFormatting.h"
#include "core/script/store/ScriptFile.h"

namespace lockscope::cli {
namespace {

void printSteps(const QList<lab::ScheduleStep>& steps, qsizetype maxSteps = 100)
{
    QList<QList<Cell>> rows;
    for (const lab::ScheduleStep& step : steps.mid(0, maxSteps)) {
        rows.append(
            {{"  " + QString::number(rows.size() + 1), TextStyle::Dim},
             {step.action.client == lab::noClient ? QString() : lab::getClientName(step.action.client),
              TextStyle::Bold},
             {step.line > 0 ? QStringLiteral("line %1").arg(step.line) : QString(), TextStyle::Dim},
             {formatStepLabel(step) + (step.command.isEmpty() ? QString() : " → " + formatBrief(step.reply, 40)),
              step.fault ? TextStyle::Yellow : TextStyle::Plain},
             {formatStepOutcome(step), step.violations.isEmpty() ? TextStyle::Plain : TextStyle::Red},
             {describeKeys(step.keys), TextStyle::Dim}});
    }
    printTable(rows);
    if (steps.size() > maxSteps)
        printLine(QStringLiteral("  and %1 more steps").arg(steps.size() - maxSteps));
}

void printModelCheckResult(const lab::ModelCheckResult& result)
{
    for (const lab::Counterexample& violation : result.violations) {
        printLine(applyStyle(TextStyle::Red, getId(violation.violationKind)) + ": "
                  + describeCounterexample(violation));
        printSteps(violation.trace.steps);
        printLine({});
    }
    for (const lab::Counterexample& limitation : result.limitations) {
        printLine(
            applyStyle(TextStyle::Yellow, getId(limitation.violationKind) + " (a limitation: it needs a failover)")
            + ": " + describeCounterexample(limitation));
        printSteps(limitation.trace.steps);
        printLine({});
    }
    if (result.failureTrace.error) {
        printSteps(result.failureTrace.steps,
                   result.failureTrace.error->kind == lab::LabError::Kind::NonTerminating ? 8 : 100);
        reportError(ExitCode::Unknown, describeError(*result.failureTrace.error));
    }
    if (result.scheduleCount > 0)
        printLine((result.hasPassed() ? applyStyle(result.limitations.isEmpty() ? TextStyle::Green : TextStyle::Yellow,
                                                   describePass(result) + u' ')
                                      : QString())
                  + describeCoverage(result));
}

Result<lab::Scenario> parseScenario(const QCommandLineParser& parser)
{
    const int clientCount = parser.value("clients").toInt();
    if (clientCount < 2 || clientCount > lab::maxClients)
        return fail("--clients must be 2 or 3.");
    const auto faults = lab::parseFaults(parser.values("faults"));
    const auto toleratedViolations = lab::parseViolationKinds(parser.values("tolerate"));
    if (!faults || !toleratedViolations)
        return fail(faults ? "--tolerate: " + toleratedViolations.error().message
                           : "--faults: " + faults.error().message);
    lab::Scenario scenario = parser.isSet("faults") ? lab::Scenario{.faults = *faults} : lab::createDefaultScenario();
    scenario.clientCount = clientCount;
    scenario.allowsReentry = parser.isSet("twice");
    scenario.ignoredViolations = *toleratedViolations;
    return scenario;
}

} // namespace

ExitCode runRaceCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Tries every interleaving of a lock's clients on a private server, and exits with 1 on a violation.");
    parser.addPositionalArgument(
        "FILE", "A Lua file that defines acquire(key, me), release(key, me) and optionally renew(key, me).");
    parser.addOption({"clients", "Number of clients: 2 or 3. The default is 2.", "N", "2"});
    parser.addOption({"faults",
                      "none, all, or some of crash,slow,long,failover. Without this option all are tried, and a "
                      "violation that needs a failover is listed as a limitation.",
                      "LIST"});
    parser.addOption({"twice", "A client that holds the lock may acquire it again."});
    parser.addOption({"tolerate", "Do not check for these violations, such as overlap.", "LIST"});
    if (const auto exitCode = parseArguments(parser, arguments))
        return *exitCode;
    if (parser.positionalArguments().size() != 1)
        return reportError(ExitCode::UsageError, "Name one file, as in: lockscope-cli race lock.lua");
    const Result<lab::Scenario> scenario = parseScenario(parser);
    const Result<QByteArray> sourceCode =
        scenario.and_then([&](const lab::Scenario&) { return readScriptFile(parser.positionalArguments().first()); });
    if (!sourceCode)
        return reportError(ExitCode::UsageError, sourceCode.error().message);

    const lab::ModelCheckResult result = lab::checkModel(*sourceCode, *scenario, {}, [](qint64 scheduleCount) {
        printProgress(QStringLiteral("%1 schedules so far").arg(scheduleCount));
    });
    parser.isSet("json") ? printJson(checkResultToJson(result)) : printModelCheckResult(result);
    if (result.failureTrace.error && result.failureTrace.error->kind == lab::LabError::Kind::Invalid)
        return ExitCode::UsageError;
    return !result.isExhaustive ? ExitCode::Unknown : result.hasPassed() ? ExitCode::Success : ExitCode::Refused;
}

} // namespace lockscope::cli
