#pragma once

#include <QLockFile>
#include <QTemporaryDir>

namespace lockscope {

/// The temporary directory of a private server. It holds a lock file, so that a directory left by a crash can be
/// detected.
class ServerDirectory {
public:
    ServerDirectory();

    QString path() const { return m_directory.path(); }

    /// Removes the current user's server directories that no running process has locked.
    static void removeOrphans();

private:
    QTemporaryDir m_directory;
    QLockFile m_lockFile;
};

} // namespace lockscope
