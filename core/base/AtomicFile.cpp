#include "core/base/AtomicFile.h"

#include "core/base/Platform.h"
#include "core/base/Tr.h"

#include <QFileInfo>

namespace lockscope {

AtomicFile::AtomicFile(const QString& path, Permissions permissions)
    : m_file(path)
{
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        m_errorCause = Tr::tr("It is not a regular file.");
    else if (!m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)
             || (permissions == Permissions::OwnerOnly && !m_file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)))
        m_errorCause = m_file.errorString();
}

void AtomicFile::write(QByteArrayView bytes)
{
    // After a partial write, QFileDevice reports no error; the cause is only in errno.
    if (!m_errorCause && m_file.write(bytes.data(), bytes.size()) != bytes.size())
        m_errorCause = qt_error_string();
}

Result<void> AtomicFile::getStatus() const
{
    if (m_errorCause)
        return fail(Tr::tr("Could not write %1: %2").arg(m_file.fileName(), *m_errorCause));
    return {};
}

Result<void> AtomicFile::commit()
{
    // NFS and quotas can report a full disk only at fsync.
    if (!m_errorCause && !platform::flushToDisk(m_file.handle()))
        m_errorCause = qt_error_string();
    if (!m_errorCause && !m_file.commit())
        m_errorCause = m_file.errorString();
    return getStatus();
}

} // namespace lockscope
