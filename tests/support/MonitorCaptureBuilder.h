#pragma once

#include "core/keys/LockRules.h"
#include "core/locks/trace/TraceResult.h"
#include "core/redis/Reply.h"

namespace lockscope::test {

/// Builds the output of `redis-cli monitor` from the commands that Redisson 4.7 and redis-py 8 were observed to send.
class MonitorCaptureBuilder {
public:
    /// The address of a connection, and the lock owner that uses the connection.
    struct LockClient {
        QByteArray address;
        QByteArray owner;
    };

    /// Returns a Redisson thread whose process id and host are unique to `threadNumber`.
    static LockClient makeRedissonClient(int threadNumber);

    const QByteArray& text() const { return m_text; }
    QByteArray takeText() { return std::exchange(m_text, {}); }
    /// Advances the clock by `duration`, and appends a PING so that a line has the new timestamp.
    MonitorCaptureBuilder& advanceClock(Micros duration);
    MonitorCaptureBuilder& sendCommand(const QByteArray& address, const Command& command,
                                       const QList<Command>& scriptCommands = {});

    MonitorCaptureBuilder& acquireLock(const LockClient& client, const QByteArray& key, Millis lease = 30s);
    MonitorCaptureBuilder& reenterLock(const LockClient& client, const QByteArray& key);
    MonitorCaptureBuilder& failAcquire(const LockClient& client, const QByteArray& key);
    /// Appends a failed attempt, a SUBSCRIBE on another connection, and a second failed attempt.
    MonitorCaptureBuilder& waitForLock(const LockClient& client, const QByteArray& key);
    MonitorCaptureBuilder& unsubscribeWaiter(const LockClient& client, const QByteArray& key);
    MonitorCaptureBuilder& renewLock(const LockClient& client, const QByteArray& key);
    MonitorCaptureBuilder& releaseLock(const LockClient& client, const QByteArray& key, bool isHeld = true);
    MonitorCaptureBuilder& acquireReadLock(const LockClient& client, const QByteArray& key);
    MonitorCaptureBuilder& waitForWriteLock(const LockClient& client, const QByteArray& key);

    MonitorCaptureBuilder& setIfAbsent(const LockClient& client, const QByteArray& key, Millis lease = 10s);
    MonitorCaptureBuilder& compareAndDelete(const LockClient& client, const QByteArray& key, bool isHeld = true);

    trace::TraceResult analyzeCapture(const LockRules& rules = {}) const;

private:
    void appendLine(const QByteArray& clientAddress, const Command& command);

    QByteArray m_text;
    Micros m_time = 1'700'000'000s;
};

/// Aborts the test run if `result` has no lock named `key`.
trace::LockResult getLockResult(const trace::TraceResult& result, const QByteArray& key);
QByteArrayList getFindingIds(const trace::TraceResult& result);
QByteArrayList getContenderOwners(const QList<trace::Contender>& contenders);

} // namespace lockscope::test
