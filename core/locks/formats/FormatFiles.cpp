#include "core/locks/formats/FormatFiles.h"

#include "core/base/ApplicationInfo.h"
#include "core/base/Files.h"
#include "core/base/Tr.h"
#include "core/base/Unprintable.h"
#include "core/locks/formats/FormatRegistry.h"

#include <QDir>
#include <QSet>

#include <algorithm>

namespace lockscope {
namespace {

constexpr qsizetype maxFormatFiles = 200;

QStringList commandLineDirectories;

QString getUserFormatDirectory()
{
    return getDataPath("formats");
}

QString formatDuplicateIdError(const QByteArray& id)
{
    return "id: " + Tr::tr("The format id \"%1\" is already in use.").arg(QString::fromLatin1(id));
}

/// Returns the absolute path of each --formats value and LOCKSCOPE_FORMATS entry, followed by the user's format
/// directory.
QStringList getFormatPaths()
{
    QStringList paths = commandLineDirectories
                        + qEnvironmentVariable("LOCKSCOPE_FORMATS").split(QDir::listSeparator(), Qt::SkipEmptyParts);
    for (QString& path : paths)
        path = QDir(path).absolutePath();
    paths += getUserFormatDirectory();
    paths.removeDuplicates();
    return paths;
}

/// Returns `path` if it is a file, or else the *.json entries of that directory. Dangling links are included, so that
/// reading them reports an error.
Result<QFileInfoList> listFormatFiles(const QString& path)
{
    const QFileInfo info(path);
    if (info.isFile())
        return QFileInfoList{info};
    if (path == getUserFormatDirectory() && !info.exists() && !info.isSymLink())
        return QFileInfoList();
    if (!info.isDir() || !QDir(path).isReadable())
        return fail(Tr::tr("%1 is not a readable directory.").arg(path));
    QFileInfoList entries = QDir(path).entryInfoList({"*.json"}, QDir::Files | QDir::System, QDir::Name);
    if (entries.size() > maxFormatFiles)
        return fail(Tr::tr("%1 has more than %2 formats.").arg(path).arg(maxFormatFiles));
    return entries;
}

} // namespace

FormatFiles readFormatFiles(const QStringList& directories)
{
    FormatFiles files;
    QSet<QByteArray> ids;
    QSet<QString> readPaths; // A file may be listed twice: by its own path, and through its directory.
    for (const QString& directory : directories) {
        const Result<QFileInfoList> entries = listFormatFiles(directory);
        if (!entries) {
            files.errors += escapeUnprintable(entries.error().message);
            continue;
        }
        for (const QFileInfo& entry : *entries) {
            if (readPaths.contains(entry.absoluteFilePath()))
                continue;
            readPaths += entry.absoluteFilePath();
            const Result<QByteArray> json = readTextFile(entry.filePath());
            Result<FormatDefinition> definition = json.and_then(parseFormatDefinition);
            if (definition
                && (ids.contains(definition->id)
                    || (!directory.startsWith(u':') && FormatRegistry::isBundled(definition->id))))
                definition = fail(formatDuplicateIdError(definition->id));
            if (!definition) {
                files.errors += escapeUnprintable(entry.filePath() + ": " + definition.error().message);
                continue;
            }
            ids += definition->id;
            files.definitions += *definition;
            files.contents += *json;
        }
    }
    return files;
}

void setFormatDirectories(const QStringList& directories)
{
    commandLineDirectories = directories;
}

QStringList getFormatDirectories()
{
    QStringList directories = getFormatPaths();
    directories.removeIf([](const QString& path) { return QFileInfo(path).isFile(); });
    return directories;
}

QStringList loadFormats()
{
    static QByteArray loadedContents;
    const FormatFiles files = readFormatFiles(getFormatPaths());
    if (std::exchange(loadedContents, files.contents) != files.contents)
        FormatRegistry::replaceCurrent(files.definitions);
    return files.errors;
}

Result<QString> saveFormat(const QByteArray& json, const QString& directory)
{
    const Result<FormatDefinition> definition = parseFormatDefinition(json);
    if (!definition)
        return fail(definition.error());
    const QByteArray& id = definition->id;
    QString path = QDir(directory).filePath(QString::fromLatin1(id) + ".json");
    if (FormatRegistry::isBundled(id) || QFileInfo::exists(path)
        || std::ranges::count(readFormatFiles(getFormatPaths()).definitions, id, &FormatDefinition::id) > 0)
        return fail(formatDuplicateIdError(id));
    return createDirectory(directory).and_then([&] { return writeFile(path, json); }).transform([&path] {
        return path;
    });
}

} // namespace lockscope
