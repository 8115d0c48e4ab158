#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/script/run/ReplyFormatting.h"
#include "ui/common/Widgets.h"
#include "ui/connections/AllowWrites.h"
#include "ui/workbench/ActionBanner.h"
#include "ui/workbench/ScriptEditorPane.h"
#include "ui/workbench/editor/ScriptEditor.h"
#include "ui/workbench/functions/LibraryDialogs.h"
#include "ui/workbench/results/ReplyView.h"
#include "ui/workbench/results/ScriptTraceView.h"
#include "ui/workbench/results/VariableView.h"

#include <QMetaMethod>

// The ScriptEditorPane methods that start runs and show their progress and results.
namespace lockscope {

void ScriptEditorPane::run()
{
    const RunDecision::Action action = checkRequest(RunRequest::Run);
    dispatchRun(action, m_document.parsedCommand(), ScriptRun::Purpose::Run);
}

void ScriptEditorPane::runBySha()
{
    const RunDecision::Action action = checkRequest(RunRequest::Run);
    dispatchRun(action, convertToEvalSha(m_document.parsedCommand()), ScriptRun::Purpose::Run);
}

void ScriptEditorPane::loadOnServer()
{
    const RunDecision::Action action = checkRequest(RunRequest::Load);
    dispatchRun(action, m_document.parsedCommand(), ScriptRun::Purpose::Load);
}

void ScriptEditorPane::previewLibraryLoad()
{
    previewAndLoadLibrary(
        m_runner, getCall().script, this, [this, name = toDisplayText(getLibraryName(getCall().script), 60)] {
            m_banner->showWithActions(Banner::Tone::Good, Tr::tr("The library %1 is loaded.").arg(name), {},
                                      {{"offerRunButton", Tr::tr("Run"), [this] { run(); }}});
        });
}

void ScriptEditorPane::fetchLibrary()
{
    if (checkRequest(RunRequest::FetchLibrary) != RunDecision::Action::Proceed)
        return;
    fetchLibraryForFunction(getCall().function, m_runner.getNodeForKeys(getCall().keys).connection(),
                            {this, [this, requestedCall = getCall()](const Result<FunctionLibrary>& library) {
                                 if (!library)
                                     m_banner->showWithActions(Banner::Tone::Warning, Tr::tr("Not opened"),
                                                               library.error().message);
                                 else if (getCall() == requestedCall)
                                     m_document.setScript(library->code);
                             }});
}

void ScriptEditorPane::startDryRun()
{
    runOnCopy(RunReport::Mode::Dry, {});
}

void ScriptEditorPane::startDebugging()
{
    runOnCopy(RunReport::Mode::Debug, {});
}

RunDecision::Action ScriptEditorPane::checkRequest(RunRequest request)
{
    commitInput();
    const RunDecision decision = evaluateRunRequest(request, m_document.parsedCommand(), m_runner);
    if (decision.action == RunDecision::Action::Reject)
        m_banner->showWithActions(Banner::Tone::Warning, Tr::tr("Nothing was sent."), decision.errorMessage);
    return decision.action;
}

void ScriptEditorPane::dispatchRun(RunDecision::Action action, const ParsedEvalCommand& parsedCommand,
                                   ScriptRun::Purpose purpose)
{
    if (action == RunDecision::Action::Proceed)
        m_runner.runOnServer(parsedCommand, purpose);
    else if (action == RunDecision::Action::ConfirmWrites)
        offerWriteAccess(parsedCommand, purpose);
    else if (action == RunDecision::Action::PreviewLibrary)
        previewLibraryLoad();
}

void ScriptEditorPane::offerWriteAccess(const ParsedEvalCommand& parsedCommand, ScriptRun::Purpose purpose)
{
    // Capture the script and the deployment now: the confirmation applies to them even if either changes while the
    // dialog is open.
    const auto allowWrites = [pane = QPointer(this), deployment = QPointer(m_runner.deployment()), parsedCommand,
                              purpose] {
        if (!deployment)
            return;
        requireWriteAccess(*deployment, pane, [=] {
            if (pane && pane->m_runner.deployment() == deployment
                && pane->checkRequest(RunRequest::ConfirmedWrite) == RunDecision::Action::Proceed)
                pane->m_runner.runOnServer(parsedCommand, purpose);
        });
    };
    QList<ActionBanner::Action> bannerActions{{"offerDryRunButton", Tr::tr("Dry run"), [this] { startDryRun(); }},
                                              {"offerWritesButton", Tr::tr("Allow writes…"), allowWrites}};
    if (isSignalConnected(QMetaMethod::fromSignal(&ScriptEditorPane::sandboxRequested))) {
        bannerActions.insert(1, {"offerSandboxButton", Tr::tr("Use the sandbox"), [this] {
                                     m_banner->hide();
                                     emit sandboxRequested();
                                 }});
    }
    m_banner->showWithActions(Banner::Tone::Warning, Tr::tr("This connection is read-only."),
                              Tr::tr("No script is sent on it: even one that only reads can block a server."),
                              bannerActions);
}

void ScriptEditorPane::runOnCopy(RunReport::Mode mode, DryRunOptions options)
{
    const RunRequest request = mode == RunReport::Mode::Debug ? RunRequest::Debug : RunRequest::DryRun;
    if (checkRequest(request) != RunDecision::Action::Proceed)
        return;
    if (mode == RunReport::Mode::Dry)
        return m_runner.startDryRun(m_document.parsedCommand(), options);
    m_runner.startDebugger(m_document.parsedCommand(), options);
    m_runner.getDebugger()->setBreakpoints(m_editor->getBreakpoints());
    m_runner.getDebugger()->setWatches(m_variableView->watches());
}

void ScriptEditorPane::debugToFailure()
{
    startDebugging();
    if (const Debugger* debugger = m_runner.getDebugger())
        connect(
            debugger, &Debugger::paused, this, [this] { m_runner.resumeDebugger(Debugger::StepMode::Continue); },
            Qt::SingleShotConnection);
}

void ScriptEditorPane::showVariables(const RunReport& report, bool isPaused)
{
    const bool hasStack = !report.stack.isEmpty();
    if (hasStack)
        m_variableView->showStack(report, isPaused);
    m_variableView->setVisible(hasStack);
    m_commandSection->setVisible(!hasStack);
    m_replyView->setVisible(!isPaused);
}

void ScriptEditorPane::onStateChanged()
{
    const Debugger* debugger = m_runner.getDebugger();
    const ScriptRunner::State state = m_runner.state();
    m_editor->setReadOnly(debugger);
    m_editor->setFailedLine(0);
    m_editor->setPausedLine(state == ScriptRunner::State::Paused ? debugger->getCurrentLine() : 0);
    m_banner->setVisible(getParseError().has_value());
    if (!debugger)
        showVariables({}, false);

    if (state == ScriptRunner::State::Paused) {
        m_traceView->showPausedState(debugger->report());
        showVariables(debugger->report(), true);
    } else if (state == ScriptRunner::State::RunningLong) {
        showKillBanner();
    } else if (state != ScriptRunner::State::Idle) {
        m_replyView->showHint(state == ScriptRunner::State::Running ? Tr::tr("Running…")
                                                                    : Tr::tr("Running on a private copy of the keys…"));
    }
}

void ScriptEditorPane::showKillBanner()
{
    const QString command = getCall().function.isEmpty() ? "SCRIPT KILL" : "FUNCTION KILL";
    const auto sendKill = [this, command] {
        m_banner->showWithActions(Banner::Tone::Warning, Tr::tr("%1 was sent.").arg(command),
                                  Tr::tr("Redis reads it once the script has run for its time limit, 5 s by default."));
        m_runner.killScript({this, &ScriptEditorPane::onKillReply});
    };
    m_banner->showWithActions(Banner::Tone::Warning, Tr::tr("The script is still running."),
                              Tr::tr("Until it ends, this node blocks all other clients."),
                              {{"killButton", command, sendKill}});
}

void ScriptEditorPane::onKillReply(const Result<Reply>& reply)
{
    if (m_runner.state() != ScriptRunner::State::RunningLong || (reply && !reply->isError()))
        return;
    m_banner->showWithActions(Banner::Tone::Danger,
                              reply ? toDisplayText(reply->bytes.split('.').first(), 200) : reply.error().message,
                              reply ? explainReply({.reply = reply}).join(u' ') : QString(),
                              {{"stopWaitingButton", Tr::tr("Stop waiting"), [this] { m_runner.stop(); }}});
}

void ScriptEditorPane::onFinished(const RunReport& report)
{
    m_replyView->showReport(report);
    m_traceView->showReport(report);
    showVariables(report, false);
    const int failedLine = findFailedLine(report, getCall().script);
    m_editor->setFailedLine(failedLine);

    switch (selectFollowUp(report, m_document.parsedCommand())) {
    case RunFollowUp::None:
        break;
    case RunFollowUp::CopyLargeKeys:
        m_banner->showWithActions(Banner::Tone::Warning, Tr::tr("A key was not copied."), {},
                                  {{"copyAnywayButton", Tr::tr("Copy it anyway"),
                                    [this, mode = report.mode] { runOnCopy(mode, {.allowsLargeKeys = true}); }}});
        break;
    case RunFollowUp::LoadLibrary:
        m_banner->showWithActions(Banner::Tone::Info, Tr::tr("FCALL runs the library that the server has."), {},
                                  {{"offerLoadButton", Tr::tr("Load this one…"), [this] { loadOnServer(); }}});
        break;
    case RunFollowUp::ShowLocals:
        m_banner->showWithActions(Banner::Tone::Info, Tr::tr("Line %1 failed.").arg(failedLine), {},
                                  {{"showLocalsButton", Tr::tr("Show its locals"), [this] { debugToFailure(); }}});
        break;
    case RunFollowUp::LoadScript:
        m_banner->showWithActions(Banner::Tone::Info, Tr::tr("The node does not have this script yet."), {},
                                  {{"offerLoadButton", "SCRIPT LOAD", [this] { loadOnServer(); }}});
        break;
    }
    emit replied(report.call, report.reply);
}

} // namespace lockscope
