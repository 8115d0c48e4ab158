#include "core/sandbox/ServerDirectory.h"

#include "core/base/Platform.h"

#include <QDir>

namespace lockscope {
namespace {

constexpr auto lockFileName = "claim";
constexpr auto directoryPrefix = "lockscope-server-";

} // namespace

ServerDirectory::ServerDirectory()
    : m_directory(QDir::temp().filePath(directoryPrefix + QString("XXXXXX")))
    , m_lockFile(m_directory.filePath(lockFileName))
{
    m_lockFile.tryLock();
}

void ServerDirectory::removeOrphans()
{
    for (const QFileInfo& directory :
         QDir::temp().entryInfoList({directoryPrefix + QString("??????")}, QDir::Dirs | QDir::NoSymLinks)) {
        QLockFile lockFile(QDir(directory.filePath()).filePath(lockFileName));
        lockFile.setStaleLockTime(0);
        // A directory without a lock file is still being created.
        if (platform::isOwnedByCurrentUser(directory.filePath()) && QFile::exists(lockFile.fileName())
            && lockFile.tryLock()) {
            lockFile.unlock();
            QDir(directory.filePath()).removeRecursively();
        }
    }
}

} // namespace lockscope
