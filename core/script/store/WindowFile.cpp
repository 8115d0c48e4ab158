#include "core/script/store/WindowFile.h"

#include <QDir>
#include <QFileInfo>

namespace lockscope {

WindowFile::WindowFile(const std::function<QString(int)>& getPath)
{
    QDir().mkpath(QFileInfo(getPath(1)).path());
    int windowNumber = 0;
    do {
        m_file.path = getPath(++windowNumber);
        m_lock = std::make_unique<QLockFile>(m_file.path + ".lock");
        m_lock->setStaleLockTime(0); // The lock is stale only once its owning process has exited.
    } while (!m_lock->tryLock() && m_lock->error() == QLockFile::LockFailedError);
}

} // namespace lockscope
