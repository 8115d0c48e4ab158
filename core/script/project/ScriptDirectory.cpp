#include "core/script/project/ScriptDirectory.h"

#include "core/base/Tr.h"
#include "core/script/store/ScriptFile.h"

#include <QDir>
#include <QSet>

namespace lockscope {

Result<QStringList> listScripts(const QString& path, const QString& suffix)
{
    constexpr qsizetype maxDirectories = 20'000;
    if (!QFileInfo::exists(path))
        return fail(Tr::tr("There is no file or directory %1.").arg(path));
    if (!QFileInfo(path).isDir())
        return QStringList{path};

    QStringList scripts;
    QStringList directories{path};
    QStringList linkedDirectories; // Symlinked directories are visited last, so that a directory is listed under its
                                   // real path if that is also visited.
    QSet<QString> visitedPaths;
    while (!directories.isEmpty() || !linkedDirectories.isEmpty()) {
        const QDir directory((directories.isEmpty() ? linkedDirectories : directories).takeFirst());
        if (!directory.isReadable())
            return fail(Tr::tr("Cannot read the directory %1.").arg(directory.path()));
        const QString canonicalPath = directory.canonicalPath();
        if (visitedPaths.contains(canonicalPath))
            continue;
        visitedPaths.insert(canonicalPath);
        // QDir::System includes dangling links, which the caller then reports as unreadable.
        for (const QFileInfo& entry : directory.entryInfoList(
                 {u'*' + suffix}, QDir::AllDirs | QDir::Files | QDir::System | QDir::NoDotAndDotDot)) {
            if (!entry.isDir())
                scripts.append(QDir::cleanPath(entry.filePath()));
            else if (entry.fileName() != u"node_modules")
                (entry.isSymLink() ? linkedDirectories : directories).append(entry.filePath());
        }
        if (scripts.size() > maxScriptsInDirectory || visitedPaths.size() + directories.size() > maxDirectories)
            return fail(
                Tr::tr("%1 has more than 2,000 scripts or 20,000 directories. Choose a subdirectory.").arg(path));
    }
    scripts.sort();
    return scripts;
}

Result<QStringList> collectScripts(const QStringList& paths)
{
    QStringList scripts;
    for (const QString& path : paths) {
        Result<QStringList> listedScripts = listScripts(path);
        if (!listedScripts)
            return listedScripts;
        scripts += *listedScripts;
    }
    scripts.removeDuplicates();
    if (scripts.isEmpty())
        return fail(Tr::tr("There is no .lua file in %1.").arg(paths.join(", ")));
    return scripts;
}

LintedFile LintedFile::fromPath(const QString& path)
{
    const Result<QByteArray> script = readScriptFile(path);
    if (!script)
        return {path, {}, {{"unreadable", ScriptFinding::Severity::Error, 1, {}, script.error().message}}};
    const LintOptions options{.hasArguments = false, .fileName = QFileInfo(path).completeBaseName().toUtf8()};
    return {path, *script, analyseScript({*script}, options).findings};
}

int LintedFile::getColumn(const ScriptFinding& finding) const
{
    const QByteArrayView precedingText = QByteArrayView(script).first(finding.span.begin);
    const qsizetype lineStart = std::max(precedingText.lastIndexOf('\n'), precedingText.lastIndexOf('\r')) + 1;
    return int(QString::fromUtf8(precedingText.sliced(lineStart)).size()) + 1;
}

} // namespace lockscope
