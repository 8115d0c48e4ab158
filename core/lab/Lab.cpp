#include "core/lab/Lab.h"

namespace lockscope::lab {

Lab::Lab(QObject* parent)
    : QObject(parent)
{
    m_debounceTimer.setSingleShot(true);
    m_debounceTimer.callOnTimeout(this, &Lab::replaySchedule);
}

void Lab::openExperiment(const Experiment& experiment)
{
    m_experiment = experiment;
    m_trace = {};
    discardResult();
    setSchedule(experiment.schedule);
}

void Lab::setCode(const QByteArray& code)
{
    if (std::exchange(m_experiment.code, code) == code)
        return;
    m_replayTask.cancel();
    m_debounceTimer.start(700ms);
    discardResult();
}

void Lab::setScenario(const Scenario& scenario)
{
    if (std::exchange(m_experiment.scenario, scenario) == scenario)
        return;
    discardResult();
    Schedule validSchedule = m_experiment.schedule;
    validSchedule.removeIf([&](const ScheduleAction& action) { return action.client >= scenario.clientCount; });
    setSchedule(validSchedule);
}

void Lab::discardResult()
{
    m_searchTask.cancel();
    m_result.reset();
    m_puzzle.reset();
    emit edited();
    emit changed();
}

void Lab::setSchedule(const Schedule& schedule)
{
    m_experiment.schedule = schedule;
    m_hadViolation = false;
    replaySchedule();
}

void Lab::appendAction(const ScheduleAction& action)
{
    setSchedule(getCurrentSchedule() << action);
}

void Lab::undoAction()
{
    const Schedule schedule = getCurrentSchedule();
    setSchedule(schedule.mid(0, schedule.size() - 1));
}

void Lab::showViolation(qsizetype index)
{
    m_puzzle.reset();
    const QList<Counterexample> violations =
        m_result ? m_result->violations + m_result->limitations : QList<Counterexample>();
    if (index >= 0 && index < violations.size())
        setSchedule(violations[index].trace.schedule);
}

void Lab::replaySchedule()
{
    m_debounceTimer.stop();
    m_replayTask.start<ExecutionTrace>(std::bind_front(executeSchedule, m_experiment),
                                       {this, [this](const ExecutionTrace& trace) {
                                            m_trace = trace;
                                            m_hadViolation |= trace.hasViolation();
                                            emit changed();
                                        }});
}

void Lab::startSearch()
{
    runSearch(false);
}

void Lab::startPuzzle()
{
    runSearch(true);
}

void Lab::runSearch(bool isForPuzzle)
{
    const auto runModelCheck = [this, experiment = m_experiment](const std::stop_token& stopToken) {
        return lab::checkModel(experiment.code, experiment.scenario, stopToken,
                               [this](qint64 scheduleCount) { emit progressed(scheduleCount); });
    };
    const auto applyResult = [this, isForPuzzle](const ModelCheckResult& result) {
        m_result = result;
        if (isForPuzzle && !result.violations.isEmpty()) {
            const auto countActions = [](const Counterexample& violation) {
                return violation.trace.findViolationStep(violation.violationKind) + 1;
            };
            const Counterexample longestViolation = std::ranges::max(result.violations, {}, countActions);
            m_puzzle = {longestViolation.violationKind, countActions(longestViolation)};
            setSchedule({});
        } else if (!result.failureTrace.steps.isEmpty()) {
            setSchedule(result.failureTrace.schedule);
        } else {
            showViolation(0);
        }
        emit searched();
        emit changed();
    };
    m_result.reset();
    m_puzzle.reset();
    m_searchTask.start<ModelCheckResult>(runModelCheck, {this, applyResult});
    emit changed();
}

} // namespace lockscope::lab
