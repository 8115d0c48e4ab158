#include "tests/support/Paths.h"

#include <QCoreApplication>
#include <QDir>

namespace lockscope::test {

QString getSourcePath(const QString& relativePath)
{
    return QDir(SOURCE_DIR).filePath(relativePath);
}

QString getProgramPath(const QString& name)
{
    return QDir(qEnvironmentVariable("LOCKSCOPE_PROGRAMS", QCoreApplication::applicationDirPath())).filePath(name);
}

} // namespace lockscope::test
