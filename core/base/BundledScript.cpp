#include "core/base/BundledScript.h"

#include <QFile>

namespace lockscope {

QByteArray loadBundledScript(const QString& name)
{
    QFile file(QStringLiteral(":/lua/%1.lua").arg(name));
    if (!file.open(QIODevice::ReadOnly))
        qFatal("No bundled script is named %s", qPrintable(name));
    return file.readAll();
}

} // namespace lockscope
