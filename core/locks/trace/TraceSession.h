#pragma once

#include "core/locks/trace/TraceError.h"
#include "core/locks/trace/TraceResult.h"

#include <QObject>

namespace lockscope {
struct LockRules;
}

namespace lockscope::trace {

class TraceAnalyzer;
class CaptureReader;

/// Base class of a live trace and of a file trace. The session starts from the event loop, and deleting it stops it.
class TraceSession : public QObject {
    Q_OBJECT

public:
    enum class Stage { Preparing, Running, Ended };

    ~TraceSession() override;

    Stage stage() const { return m_stage; }
    /// Returns the latest published result, which is never null.
    const std::shared_ptr<const TraceResult>& result() const { return m_result; }
    const QList<TraceError>& errors() const { return m_errors; }
    /// Returns whether the session has started to read lines, even if none has arrived.
    bool hasStarted() const { return m_hasStarted; }
    /// The verdict is always incomplete before Stage::Ended.
    SearchVerdict getVerdict() const;
    /// Returns the progress, from 0 to 1.
    virtual double getProgress() const = 0;

    /// Ends the session early, with the result collected so far.
    virtual void stop() = 0;

signals:
    /// Emitted when the stage or the result has changed.
    void updated();
    /// Emitted after the last updated().
    void ended();

protected:
    TraceSession(const LockRules& rules, int lockSetSize);

    /// Valid until endSession().
    TraceAnalyzer& analyzer() { return *m_analyzer; }
    void beginSession();
    void addError(const TraceError& error) { m_errors += error; }
    void publishResult();
    /// Publishes the final result, after passing it to `amendResult`. Frees the analyzer, including every key that was
    /// never classified as a lock.
    void endSession(const std::function<void(TraceResult&)>& amendResult = {});

private:
    std::unique_ptr<TraceAnalyzer> m_analyzer;
    std::shared_ptr<const TraceResult> m_result = std::make_shared<const TraceResult>();
    QList<TraceError> m_errors;
    Stage m_stage = Stage::Preparing;
    bool m_hasStarted = false;
};

} // namespace lockscope::trace
