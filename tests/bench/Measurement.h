#pragma once

#include "tests/support/TestServer.h"

namespace lockscope::test {

using Seconds = std::chrono::duration<double>;

/// A server with `keyCount` keys, of which `lockCount` are string locks named "lock:job:<n>" with a long lease.
class PopulatedServer : public TestServer {
public:
    PopulatedServer(qint64 keyCount, qint64 lockCount, const QByteArrayList& configuration = {});

    /// Adds `hashCount` hashes that have two fields and are not locks.
    void addHashes(qint64 hashCount);

    /// Returns the server's total execution time for `commandName` since the last CONFIG RESETSTAT.
    Seconds getCommandTime(const QByteArray& commandName);
    qint64 getProcessId();

private:
    QByteArray readInfoField(const QByteArray& section, const QByteArray& linePattern, const QByteArray& field);
};

/// Runs `program` until it exits, and returns the elapsed time. If `output` is not null, it receives the standard
/// output.
Seconds timeProgram(const QString& program, const QStringList& arguments, QByteArray* output = nullptr);
/// Runs `program` until it exits, and returns its peak resident memory.
double measurePeakMegabytes(const QString& program, const QStringList& arguments);

/// Returns the sum of the user and system CPU time.
Seconds getCpuTime(qint64 processId);
double getResidentMegabytes(qint64 processId);

/// Runs the event loop for `duration` without busy waiting.
void runEventLoopFor(Millis duration);

double computePercentile(QList<double> values, double fraction);

/// Prints one measured value.
void reportMeasurement(const QString& label, double value, const QString& unit);
/// Prints `value` with its `target`. A missed target fails the test function but does not end it.
void reportAtMost(const QString& label, double value, double target, const QString& unit);
void reportAtLeast(const QString& label, double value, double target, const QString& unit);

} // namespace lockscope::test
