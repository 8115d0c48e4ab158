#include "core/base/Platform.h"

#include <QFileInfo>
#include <QProcess>
#include <QScopeGuard>
#include <QSocketNotifier>

#include <fcntl.h>
#include <pwd.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace lockscope::platform {

void killOnParentExit(QProcess& process)
{
    process.setChildProcessModifier([parentPid = ::getpid()] {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (::getppid() != parentPid) // The parent exited between fork and prctl.
            ::_exit(1);
    });
}

void limitMemory(qint64 processId, qint64 maxBytes)
{
    const rlimit limit{rlim_t(maxBytes), rlim_t(maxBytes)};
    ::prlimit(pid_t(processId), RLIMIT_DATA, &limit, nullptr);
}

qintptr startOnSocket(QProcess& process)
{
    std::array<int, 2> descriptors{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, descriptors.data()) != 0)
        return -1;
    killOnParentExit(process);
    process.setChildProcessModifier(
        [setParentDeathSignal = process.childProcessModifier(), childDescriptor = descriptors[1]] {
            setParentDeathSignal();
            ::dup2(childDescriptor, STDIN_FILENO);
            ::dup2(childDescriptor, STDOUT_FILENO);
        });
    process.start();
    ::close(descriptors[1]);
    return descriptors[0];
}

void closeDescriptor(qintptr descriptor)
{
    ::close(int(descriptor));
}

QByteArray promptForSecret(const QString& prompt)
{
    return isTerminal(STDERR_FILENO) ? QByteArray(::getpass(qPrintable(prompt))) : QByteArray();
}

void installTerminationHandler(QObject* context, std::function<void()> handler)
{
    static const int eventDescriptor = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    auto* notifier = new QSocketNotifier(eventDescriptor, QSocketNotifier::Read, context);
    QObject::connect(notifier, &QSocketNotifier::activated, context, [handler = std::move(handler)] {
        eventfd_t count = 0;
        ::eventfd_read(eventDescriptor, &count);
        handler();
    });
    for (const int signalNumber : {SIGINT, SIGTERM, SIGHUP}) {
        const auto previousHandler = std::signal(signalNumber, [](int) { ::eventfd_write(eventDescriptor, 1); });
        if (signalNumber == SIGHUP && previousHandler == SIG_IGN) // Keeps SIGHUP ignored under nohup.
            std::signal(signalNumber, SIG_IGN);
    }
}

namespace {
int suspendBlockerCount = 0;
}

SuspendBlocker::SuspendBlocker()
{
    if (suspendBlockerCount++ == 0)
        std::signal(SIGTSTP, [](int) { });
}

SuspendBlocker::~SuspendBlocker()
{
    if (--suspendBlockerCount == 0)
        std::signal(SIGTSTP, SIG_DFL);
}

void ignoreFileSizeSignal()
{
    std::signal(SIGXFSZ, [](int) { }); // Not SIG_IGN, which child processes would inherit.
}

bool flushToDisk(int descriptor)
{
    return ::fsync(descriptor) == 0;
}

bool flushToDisk(const QString& path)
{
    const int descriptor = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const auto closeGuard = qScopeGuard([descriptor] { ::close(descriptor); });
    return flushToDisk(descriptor);
}

bool tryLockFile(int descriptor)
{
    const struct flock fileLock{.l_type = F_WRLCK};
    return ::fcntl(descriptor, F_OFD_SETLK, &fileLock) == 0 || (errno != EAGAIN && errno != EACCES);
}

bool isFileLocked(int descriptor)
{
    struct flock fileLock{.l_type = F_RDLCK};
    return ::fcntl(descriptor, F_OFD_GETLK, &fileLock) == 0 && fileLock.l_type != F_UNLCK;
}

bool isSameFile(int descriptor, const QString& path)
{
    struct stat descriptorStat{};
    struct stat pathStat{};
    return ::fstat(descriptor, &descriptorStat) == 0 && ::stat(QFile::encodeName(path).constData(), &pathStat) == 0
           && descriptorStat.st_dev == pathStat.st_dev && descriptorStat.st_ino == pathStat.st_ino;
}

bool isOwnedByCurrentUser(const QString& path)
{
    return QFileInfo(path).ownerId() == ::geteuid();
}

std::chrono::nanoseconds getTimeSinceBoot()
{
    timespec time{};
    ::clock_gettime(CLOCK_BOOTTIME, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

QString getUserName()
{
    const passwd* passwdEntry = ::getpwuid(::getuid());
    return passwdEntry ? QString::fromLocal8Bit(passwdEntry->pw_name) : QString::number(::getuid());
}

bool isTerminal(int fileDescriptor)
{
    return ::isatty(fileDescriptor) != 0;
}

} // namespace lockscope::platform
