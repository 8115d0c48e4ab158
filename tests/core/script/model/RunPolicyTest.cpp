#include "core/script/model/RunPolicy.h"

#include "core/deployment/Deployment.h"
#include "core/script/model/ScriptRunner.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

namespace lockscope::test {

class RunPolicyTest : public QObject {
    Q_OBJECT

    /// Returns the name of the action for `request`, followed by the error message if the request is rejected.
    QString formatDecision(RunRequest request, const ParsedEvalCommand& parsedCommand) const
    {
        const QStringList actionNames{"Proceed", "Ignore", "Reject: ", "ConfirmWrites", "PreviewLibrary"};
        const RunDecision decision = evaluateRunRequest(request, parsedCommand, m_runner);
        return actionNames.at(int(decision.action)) + decision.errorMessage;
    }

    /// Returns the action names for Run, Load, FetchLibrary, DryRun and Debug, separated by spaces.
    QString formatActions(const ParsedEvalCommand& parsedCommand) const
    {
        using enum RunRequest;
        QStringList actions;
        for (const RunRequest request : {Run, Load, FetchLibrary, DryRun, Debug})
            actions.append(formatDecision(request, parsedCommand).section(u':', 0, 0));
        return actions.join(u' ');
    }

    static QString formatFollowUp(const RunReport& report, const ParsedEvalCommand& currentCommand)
    {
        const QStringList followUpNames{"None", "CopyLargeKeys", "LoadLibrary", "ShowLocals", "LoadScript"};
        return followUpNames.at(int(selectFollowUp(report, currentCommand)));
    }

    const ParsedEvalCommand m_script{{"return 1"}};
    const ParsedEvalCommand m_library{
        {"#!lua name=library\nredis.register_function('f', function() end)", {}, {}, "f"}};
    std::unique_ptr<TestServer> m_server;
    std::unique_ptr<Deployment> m_deployment;
    ScriptRunner m_runner;

private slots:
    void initTestCase() { m_server = std::make_unique<TestServer>(); }

    void init()
    {
        m_deployment = std::make_unique<Deployment>(Profile{.endpoints = {m_server->endpoint()}});
        m_deployment->setAccess(Access::ReadWrite);
        m_runner.setDeployment(m_deployment.get());
    }

    void readOnlyConnectionRequiresConfirmationToSendScript()
    {
        QCOMPARE(formatActions(m_script), "Proceed Proceed Proceed Proceed Proceed");
        m_deployment->setAccess(Access::ReadOnly);
        QCOMPARE(formatActions(m_script), "ConfirmWrites ConfirmWrites Proceed Proceed Proceed");
        QCOMPARE(formatDecision(RunRequest::Run, parseEvalCommand("EVAL_RO 'return 1' 0")), "ConfirmWrites");
    }

    void libraryLoadAlwaysRequiresPreview()
    {
        QCOMPARE(formatDecision(RunRequest::Load, m_library), "PreviewLibrary");
        m_deployment->setAccess(Access::ReadOnly);
        QCOMPARE(formatDecision(RunRequest::Load, m_library), "PreviewLibrary");
    }

    void callWithoutSourceIsRejectedWhereSourceIsRequired()
    {
        QCOMPARE(formatActions(parseEvalCommand("EVALSHA " + m_script.call.computeSha() + " 0")),
                 "Proceed Reject Proceed Reject Reject");
        QCOMPARE(formatActions(parseEvalCommand("FCALL f 0")), "Proceed Reject Proceed Proceed Reject");
    }

    void placeholderArgumentIsRejectedOnlyForRealRun()
    {
        QCOMPARE(formatActions({{"return 1", {createPlaceholder("key")}}}), "Reject Proceed Proceed Proceed Proceed");
    }

    void violatedPreconditionIsNamedInRejection()
    {
        for (const RunRequest request : {RunRequest::Run, RunRequest::DryRun, RunRequest::ConfirmedWrite}) {
            QCOMPARE(formatDecision(request, {{QByteArray(maxScriptSize, 'x')}}), "Proceed");
            VERIFY_CONTAINS(formatDecision(request, {{QByteArray(maxScriptSize + 1, 'x')}}), "limit of 1 MiB");
            VERIFY_CONTAINS(formatDecision(request, {{"return 1", {"key"}, QByteArrayList(maxArgumentCount)}}),
                            "limit of 100,000");
            VERIFY_CONTAINS(formatDecision(request, {.call = m_script.call, .database = 3}), "database 3");
        }
        m_deployment.reset();
        VERIFY_CONTAINS(formatDecision(RunRequest::DryRun, m_script), "Reject: There is no connection");
    }

    void requestIsIgnoredForParseErrorOrBusyRunner()
    {
        QCOMPARE(formatActions(parseEvalCommand("EVAL 'return 1' 2 key")), "Ignore Ignore Ignore Ignore Ignore");
        m_runner.runOnServer(m_script, ScriptRun::Purpose::Run);
        QCOMPARE(formatActions(m_script), "Ignore Ignore Ignore Ignore Ignore");
        QTRY_COMPARE_WITH_TIMEOUT(formatDecision(RunRequest::Run, m_script), "Proceed", 30'000);
    }

    void convertToEvalShaLeavesFunctionCallUnchanged()
    {
        QCOMPARE(convertToEvalSha(m_script).buildCommand(), (Command{"EVALSHA", m_script.call.computeSha(), "0"}));
        QCOMPARE(convertToEvalSha(m_library).buildCommand(), (Command{"FCALL", "f", "0"}));
    }

    void followUpDependsOnReportAndCurrentScript()
    {
        const ParsedEvalCommand failingCommand{{"local value\nreturn value.field"}};
        RunReport report{.mode = RunReport::Mode::Dry,
                         .call = failingCommand.call,
                         .reply = m_server->runCommand(failingCommand.buildCommand())};
        QCOMPARE(findFailedLine(report, failingCommand.call.script), 2);
        QCOMPARE(formatFollowUp(report, failingCommand), "ShowLocals");
        QCOMPARE(findFailedLine(report, m_script.call.script), 0);
        QCOMPARE(formatFollowUp(report, m_script), "None");
        report.mode = RunReport::Mode::Real;
        QCOMPARE(formatFollowUp(report, failingCommand), "None");

        const ParsedEvalCommand evalShaCommand = parseEvalCommand("EVALSHA " + QByteArray(40, 'a') + " 0");
        report.reply = m_server->runCommand(evalShaCommand.buildCommand());
        QCOMPARE(formatFollowUp(report, m_script), "LoadScript");
        QCOMPARE(formatFollowUp(report, evalShaCommand), "None");

        QCOMPARE(formatFollowUp({.needsLoad = true}, m_library), "LoadLibrary");
        QCOMPARE(formatFollowUp({.needsLargeKeys = true}, m_script), "CopyLargeKeys");
    }
};

LOCKSCOPE_TEST(RunPolicyTest)

} // namespace lockscope::test

#include "RunPolicyTest.moc"
