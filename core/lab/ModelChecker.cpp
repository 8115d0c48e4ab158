#include "core/lab/ModelChecker.h"

#include "core/base/KeyValuePairs.h"
#include "core/lab/TransitionSystem.h"

#include <QElapsedTimer>

#include <algorithm>
#include <span>
#include <unordered_set>
#include <utility>

namespace lockscope::lab {
namespace {

struct StateHash {
    size_t operator()(const ModelState& state) const { return qHash(state); }
};

class ModelChecker {
public:
    ModelChecker(const QByteArray& code, const Scenario& scenario, const std::stop_token& stopToken)
        : m_server(stopToken)
        , m_transitionSystem(m_server, code, scenario)
        , m_result{scenario}
    {
    }

    ModelCheckResult exploreStates(const std::function<void(qint64)>& reportProgress)
    {
        QElapsedTimer progressTimer;
        progressTimer.start();
        if (!m_server.hasFailed())
            addState(m_transitionSystem.createInitialState(), {});
        size_t nextIndex = 0;
        for (; nextIndex < m_nodes.size() && qsizetype(m_nodes.size()) < maxStates && !m_server.hasFailed();
             ++nextIndex) {
            expandNode(m_nodes[nextIndex]);
            if (reportProgress && progressTimer.hasExpired(100)) {
                progressTimer.restart();
                reportProgress(m_result.scheduleCount);
            }
        }
        m_result.stateCount = qint64(m_nodes.size());
        m_result.isExhaustive = nextIndex == m_nodes.size() && !m_server.error();
        m_result.failureTrace = {.schedule = m_failingSchedule, .error = m_server.error()};
        if (!m_wasEverAcquired && m_schedulesByViolation.contains(ViolationKind::Stuck)) {
            const Schedule stuckSchedule = m_schedulesByViolation.take(ViolationKind::Stuck);
            if (m_result.isExhaustive)
                m_schedulesByViolation.insert(ViolationKind::NeverAcquired, stuckSchedule);
        }
        return m_result;
    }

    const QMap<ViolationKind, Schedule>& schedulesByViolation() const { return m_schedulesByViolation; }

private:
    struct SearchNode {
        const ModelState* state = nullptr;
        const SearchNode* parent = nullptr;
        ScheduleAction action;

        Schedule buildSchedule() const { return parent ? parent->buildSchedule() << action : Schedule(); }
    };

    void expandNode(const SearchNode& node)
    {
        for (const ScheduleAction& action : m_transitionSystem.getEnabledActions(*node.state, true)) {
            ModelState state = *node.state;
            const ScheduleStep step = m_transitionSystem.applyAction(state, action);
            const SearchNode successor{nullptr, &node, action};
            ++m_result.scheduleCount;
            if (m_server.error()) {
                m_failingSchedule = successor.buildSchedule();
                return;
            }
            m_wasEverAcquired |= step.outcome == ScheduleStep::Outcome::Acquired;
            m_result.hasRenew |= action.kind == ScheduleAction::Kind::Renew;
            m_result.hasFencingTokens |= step.outcome == ScheduleStep::Outcome::WriteAccepted;
            for (const ScheduleStep::InvariantViolation& violation : step.violations) {
                if (!m_schedulesByViolation.contains(violation.violationKind))
                    m_schedulesByViolation.insert(violation.violationKind, successor.buildSchedule());
            }
            addState(state, successor);
            if (m_server.error())
                return;
        }
    }

    void addState(const ModelState& state, SearchNode node)
    {
        const auto [it, isNew] = m_states.insert(state);
        if (!isNew)
            return;
        node.state = &*it;
        m_nodes.push_back(node);
        if (const std::optional<Schedule> stuckSuffix = m_schedulesByViolation.contains(ViolationKind::Stuck)
                                                            ? std::nullopt
                                                            : m_transitionSystem.findStuckProof(state))
            (m_server.error() ? m_failingSchedule : m_schedulesByViolation[ViolationKind::Stuck]) =
                node.buildSchedule() + *stuckSuffix;
    }

    BlockingServer m_server;
    TransitionSystem m_transitionSystem;
    ModelCheckResult m_result;
    std::unordered_set<ModelState, StateHash> m_states;
    std::deque<SearchNode> m_nodes;
    QMap<ViolationKind, Schedule> m_schedulesByViolation;
    Schedule m_failingSchedule;
    bool m_wasEverAcquired = false;
};

ModelCheckResult checkScenario(const QByteArray& code, const Scenario& scenario, const std::stop_token& stopToken,
                               const std::function<void(qint64)>& reportProgress)
{
    ModelChecker checker(code, scenario, stopToken);
    ModelCheckResult result = checker.exploreStates(reportProgress);
    // Each schedule is executed again from the start, so that its trace does not depend on state merging and is
    // available after the search was stopped.
    for (const auto& [violationKind, schedule] : getKeyValuePairs(checker.schedulesByViolation())) {
        ExecutionTrace trace = executeSchedule({code, scenario, schedule});
        if (const qsizetype violationIndex = trace.findViolationStep(violationKind);
            violationKind == ViolationKind::NeverAcquired && violationIndex >= 0)
            trace = executeSchedule({code, scenario, schedule.mid(0, violationIndex + 1)});
        result.violations.append({violationKind, trace});
    }
    const std::optional<LabError> error = result.failureTrace.error;
    if (error && (error->kind == LabError::Kind::Error || error->line > 0))
        result.failureTrace.steps = executeSchedule({code, scenario, result.failureTrace.schedule}, stopToken).steps;
    return result;
}

} // namespace

qsizetype ExecutionTrace::findViolationStep(ViolationKind violationKind) const
{
    const auto it = std::ranges::find_if(steps, [violationKind](const ScheduleStep& step) {
        return std::ranges::count(step.violations, violationKind, &ScheduleStep::InvariantViolation::violationKind) > 0;
    });
    return it == steps.end() ? -1 : it - steps.begin();
}

QList<Fault> Counterexample::getUsedFaults() const
{
    QList<Fault> usedFaults;
    for (const ScheduleStep& step : trace.steps) {
        if (step.fault && !usedFaults.contains(*step.fault))
            usedFaults.append(*step.fault);
    }
    std::ranges::sort(usedFaults);
    return usedFaults;
}

ExecutionTrace executeSchedule(const Experiment& experiment, const std::stop_token& stopToken)
{
    BlockingServer server(stopToken);
    const auto& [code, scenario, schedule] = experiment;
    TransitionSystem transitionSystem(server, code, scenario);
    ExecutionTrace trace;
    ModelState state = transitionSystem.createInitialState();
    int clientCount = scenario.clientCount;
    for (const ScheduleAction& action : schedule)
        clientCount = std::max(clientCount, std::min(action.client, scenario.clientCount) + 1);
    for (const ScheduleAction& action : schedule) {
        if (server.hasFailed())
            break;
        if (!transitionSystem.isEnabled(state, action)) {
            ++trace.skippedActionCount;
            continue;
        }
        ScheduleStep step = transitionSystem.applyAction(state, action);
        if (trace.findViolationStep(ViolationKind::Stuck) < 0
            && trace.findViolationStep(ViolationKind::NeverAcquired) < 0 && transitionSystem.findStuckProof(state)
            && !server.hasFailed())
            step.violations.append({transitionSystem.findStuckProof(transitionSystem.createInitialState())
                                        ? ViolationKind::NeverAcquired
                                        : ViolationKind::Stuck});
        step.keys = *state.keys;
        for (const ClientState& client : std::span(state.clients).first(clientCount))
            step.clients.append(
                {client.isInCriticalSection, client.status == ClientState::Status::Crashed, client.fencingToken});
        trace.schedule.append(action);
        trace.steps.append(step);
    }
    trace.error = server.error();
    if (!trace.error)
        trace.enabledActions = transitionSystem.getEnabledActions(state, false);
    return trace;
}

ModelCheckResult checkModel(const QByteArray& code, const Scenario& scenario, const std::stop_token& stopToken,
                            const std::function<void(qint64)>& reportProgress)
{
    // Two searches are needed, because the shortest schedule for a violation may use a failover although a longer one
    // does not.
    const Scenario requiredScenario = getRequiredScenario(scenario);
    ModelCheckResult requiredResult = checkScenario(code, requiredScenario, stopToken, reportProgress);
    requiredResult.scenario = scenario;
    if (!requiredResult.isExhaustive || requiredScenario.faults == scenario.faults)
        return requiredResult;

    ModelCheckResult result = checkScenario(code, scenario, stopToken, [&](qint64 scheduleCount) {
        if (reportProgress)
            reportProgress(requiredResult.scheduleCount + scheduleCount);
    });
    result.scheduleCount += requiredResult.scheduleCount;
    result.limitations = std::exchange(result.violations, requiredResult.violations);
    result.limitations.removeIf([&](const Counterexample& limitation) {
        return std::ranges::contains(requiredResult.violations, limitation.violationKind,
                                     &Counterexample::violationKind);
    });
    return result;
}

} // namespace lockscope::lab
