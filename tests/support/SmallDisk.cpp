#include "tests/support/SmallDisk.h"

#include "core/base/Platform.h"

#include <QStorageInfo>
#include <QTest>

#include <sys/mount.h>

namespace lockscope::test {
namespace {

bool mountTmpfs(const QString& path)
{
    return ::mount("lockscope-test", qPrintable(path), "tmpfs", 0, "size=1m") == 0;
}

void unmountTmpfs(const QString& path)
{
    ::umount2(qPrintable(path), MNT_DETACH);
}

void setXdgHome(const QByteArray& path)
{
    qputenv("XDG_DATA_HOME", path);
    qputenv("XDG_CONFIG_HOME", path);
}

} // namespace

void SmallDisk::addKindRows()
{
    QTest::addColumn<Kind>("kind");
    if (const QTemporaryDir probeDirectory; mountTmpfs(probeDirectory.path())) {
        unmountTmpfs(probeDirectory.path());
        QTest::newRow("full file system") << Kind::Tmpfs;
    }
    QTest::newRow("file size limit") << Kind::FileSizeLimit;
}

SmallDisk::SmallDisk(Kind kind)
    : m_kind(kind)
{
    platform::ignoreFileSizeSignal();
    ::getrlimit(RLIMIT_FSIZE, &m_originalLimit);
    if (kind == Kind::Tmpfs && !mountTmpfs(m_directory.path()))
        qFatal("Cannot mount a tmpfs: %s", qPrintable(qt_error_string()));
    setXdgHome(m_directory.path().toUtf8());
}

SmallDisk::~SmallDisk()
{
    restoreSpace();
    setXdgHome(m_originalHome);
    if (m_kind == Kind::Tmpfs)
        unmountTmpfs(m_directory.path());
}

void SmallDisk::fillDisk(qint64 freeBytes)
{
    if (m_kind == Kind::FileSizeLimit) {
        const rlimit limit{rlim_t(freeBytes), m_originalLimit.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &limit);
        return;
    }
    QFile fillerFile(getPath("filler"));
    const qint64 fillerSize = QStorageInfo(m_directory.path()).bytesAvailable() - freeBytes;
    if (!fillerFile.open(QIODevice::WriteOnly) || fillerFile.write(QByteArray(fillerSize, 'x')) != fillerSize)
        qFatal("Cannot fill the tmpfs: %s", qPrintable(fillerFile.errorString()));
}

void SmallDisk::restoreSpace()
{
    ::setrlimit(RLIMIT_FSIZE, &m_originalLimit);
    QFile::remove(getPath("filler"));
}

QString SmallDisk::getExpectedError() const
{
    return qt_error_string(m_kind == Kind::Tmpfs ? ENOSPC : EFBIG);
}

QByteArray readFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace lockscope::test
