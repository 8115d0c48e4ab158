#pragma once

#include "core/base/Result.h"
#include "core/base/Time.h"

#include <QJsonObject>
#include <QProcess>
#include <QQueue>
#include <QTimer>

namespace lockscope {

/// Runs the user's program for each unmuted finding and each node-down event, one at a time, with the event on its
/// standard input. The program runs without arguments, a shell or the Redis password.
class FindingHook : public QObject {
    Q_OBJECT

public:
    static constexpr Millis runTimeout = 30s;
    static constexpr qsizetype maxQueuedEvents = 1000;

    /// Returns the path of the executable `program`, which is either a path or a name to search for on PATH.
    static Result<QString> resolveProgram(const QString& program);

    explicit FindingHook(const QString& path);

    /// Accepts any event of an EventStream, and ignores those that do not trigger the hook.
    void processEvent(const QJsonObject& event);
    bool isIdle() const { return m_queuedEvents.isEmpty() && !m_timeoutTimer.isActive(); }
    /// Whether any event has been dropped because the queue had `maxQueuedEvents` entries.
    bool hasDroppedEvents() const { return m_hasDroppedEvents; }

signals:
    /// `line` is a line of the program's output, or an error message about the program.
    void messageLogged(const QString& line);
    void becameIdle();

private:
    void runNextEvent();
    void onProcessStateChanged();

    QQueue<QJsonObject> m_queuedEvents;
    qsizetype m_droppedCount = 0;
    bool m_hasDroppedEvents = false;
    QTimer m_timeoutTimer;
    QProcess m_process;
};

} // namespace lockscope
