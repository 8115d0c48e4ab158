#include "core/deployment/profiles/ProfileWatcher.h"

#include "core/deployment/profiles/ProfileStore.h"
#include "core/deployment/profiles/ServerIdentities.h"

#include <QFileInfo>

#include <algorithm>

namespace lockscope {

// Polls instead of using QFileSystemWatcher, which stops tracking a replaced file, misses changes on network drives,
// and can exceed the inotify watch limit.
ProfileWatcher::ProfileWatcher(QObject* parent)
    : QObject(parent)
{
    connect(&m_pollTimer, &QTimer::timeout, this, &ProfileWatcher::pollFile);
    m_pollTimer.start(500ms);
}

void ProfileWatcher::pollFile()
{
    const QFileInfo file(ProfileStore::openSaved().path());
    const QFileInfo identityFile(getIdentityFilePath());
    const std::pair fileSignature(std::max(file.metadataChangeTime(), identityFile.metadataChangeTime()),
                                  file.size() + identityFile.size());
    if (std::exchange(m_fileSignature, fileSignature) != fileSignature)
        emit changed();
}

} // namespace lockscope
