#pragma once

#include "core/base/CancellableTask.h"
#include "core/lab/ModelChecker.h"

#include <QTimer>

namespace lockscope::lab {

/// The experiment that the lab window edits. Its schedule is replayed after every change, and a search replaces the
/// schedule.
class Lab : public QObject {
    Q_OBJECT

public:
    /// The goal of causing `violationKind` in at most `maxActions` actions.
    struct Puzzle {
        ViolationKind violationKind = ViolationKind::BothHold;
        qsizetype maxActions = 0;
    };

    explicit Lab(QObject* parent = nullptr);

    const Experiment& experiment() const { return m_experiment; }
    const ExecutionTrace& trace() const { return m_trace; }
    /// Whether trace() corresponds to the current experiment.
    bool isTraceCurrent() const { return !m_replayTask.isRunning() && !m_debounceTimer.isActive(); }
    /// The search result for the current code and scenario. Nullopt until a search has finished.
    const std::optional<ModelCheckResult>& result() const { return m_result; }
    bool isSearching() const { return m_searchTask.isRunning(); }
    const std::optional<Puzzle>& puzzle() const { return m_puzzle; }
    /// Whether the schedule caused a violation with an earlier version of the code, and causes none with the current
    /// version.
    bool isViolationFixed() const { return m_hadViolation && !m_trace.error && !m_trace.hasViolation(); }

    void openExperiment(const Experiment& experiment);
    /// Replaces the code and retains the schedule.
    void setCode(const QByteArray& code);
    void setScenario(const Scenario& scenario);

    void setSchedule(const Schedule& schedule);
    void appendAction(const ScheduleAction& action);
    void undoAction();
    /// `index` refers to the violations of result(), followed by its limitations.
    void showViolation(qsizetype index);

    /// Starts a search. On completion, loads the schedule of the first violation and emits searched().
    void startSearch();
    /// Like startSearch(), but hides the schedule and makes the violation that needs the most actions the puzzle().
    void startPuzzle();
    /// Stops the search and retains the violations found so far.
    void stopSearch() { m_searchTask.requestStop(); }

signals:
    void changed();
    /// Emitted when the code or the scenario changes.
    void edited();
    void progressed(qint64 scheduleCount);
    void searched();

private:
    Schedule getCurrentSchedule() const { return isTraceCurrent() ? m_trace.schedule : m_experiment.schedule; }
    void discardResult();
    void replaySchedule();
    void runSearch(bool isForPuzzle);

    Experiment m_experiment;
    ExecutionTrace m_trace;
    std::optional<ModelCheckResult> m_result;
    std::optional<Puzzle> m_puzzle;
    bool m_hadViolation = false;
    QTimer m_debounceTimer;
    CancellableTask m_replayTask;
    CancellableTask m_searchTask;
};

} // namespace lockscope::lab
