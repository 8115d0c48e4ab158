#include "core/base/ApplicationInfo.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>

namespace lockscope {

void setApplicationInfo()
{
    QCoreApplication::setOrganizationName("lockscope");
    QCoreApplication::setApplicationName("lockscope");
    QCoreApplication::setApplicationVersion(LOCKSCOPE_VERSION);
}

QString getDataPath(const QString& name)
{
    return QDir(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)).filePath("lockscope/" + name);
}

} // namespace lockscope
