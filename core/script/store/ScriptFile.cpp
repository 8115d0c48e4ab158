#include "core/script/store/ScriptFile.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/callparser/ParsedEvalCommand.h"

#include <QFileInfo>

namespace lockscope {

Result<QByteArray> readScriptFile(const QString& path)
{
    QFile file(path);
    if (file.exists() && !QFileInfo(path).isFile())
        return fail(Tr::tr("%1 is not a file.").arg(path));
    if (!file.open(QIODevice::ReadOnly))
        return fail(Tr::tr("Could not read %1: %2").arg(path, file.errorString()));
    if (file.size() > maxScriptSize)
        return fail(Tr::tr("%1 is larger than a script's limit of 1 MiB.").arg(path));

    const QByteArray script = file.readAll();
    if (script.startsWith("\xff\xfe") || script.startsWith("\xfe\xff"))
        return fail(Tr::tr("%1 is saved as UTF-16. Save it as UTF-8.").arg(path));
    return normalizeUtf8(script);
}

} // namespace lockscope
