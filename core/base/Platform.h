#pragma once

#include <QtGlobal>

#include <chrono>
#include <functional>

class QByteArray;
class QObject;
class QProcess;
class QString;

/// Operating system functions that Qt does not provide.
namespace lockscope::platform {

/// Makes the kernel kill `process` when the thread that starts it exits, even by SIGKILL. Call before starting
/// `process`.
void killOnParentExit(QProcess& process);

/// Sets RLIMIT_DATA of a running process, so that its allocations fail beyond `maxBytes`.
void limitMemory(qint64 processId, qint64 maxBytes);

/// Starts `process` with one end of a socket pair as its standard input and output, and applies killOnParentExit().
/// Returns the descriptor of the other end, or -1 on failure.
qintptr startOnSocket(QProcess& process);
void closeDescriptor(qintptr descriptor);

/// Blocks while reading a secret from the terminal with echo off. Returns an empty array if there is no terminal.
QByteArray promptForSecret(const QString& prompt);

/// Calls `handler` from the event loop on SIGINT, SIGTERM or SIGHUP, so that destructors can run.
void installTerminationHandler(QObject* context, std::function<void()> handler);

/// While an instance exists, Ctrl-Z (SIGTSTP) does not suspend the process.
class SuspendBlocker {
public:
    SuspendBlocker();
    ~SuspendBlocker();
    SuspendBlocker(const SuspendBlocker&) = delete;
    SuspendBlocker& operator=(const SuspendBlocker&) = delete;
};

/// Makes a write beyond the file size limit return an error instead of killing the process with SIGXFSZ.
void ignoreFileSizeSignal();

/// Calls fsync on a file or a directory. On failure, qt_error_string() returns the cause.
bool flushToDisk(int descriptor);
bool flushToDisk(const QString& path);

/// Locks an open file until it is closed, including by a crash. Returns false if the file is already locked.
bool tryLockFile(int descriptor);
bool isFileLocked(int descriptor);

/// Returns whether `path` still refers to the file open as `descriptor`.
bool isSameFile(int descriptor, const QString& path);

/// Returns whether the effective user owns the file at `path`.
bool isOwnedByCurrentUser(const QString& path);

/// Returns CLOCK_BOOTTIME, which includes time spent in system suspend.
std::chrono::nanoseconds getTimeSinceBoot();

/// Returns the current user's login name, or the numeric user ID if there is no passwd entry.
QString getUserName();

bool isTerminal(int fileDescriptor);

} // namespace lockscope::platform
