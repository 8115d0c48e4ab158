#pragma once

#include "core/base/Result.h"
#include "core/script/lint/Lint.h"

namespace lockscope {

constexpr qsizetype maxScriptsInDirectory = 2000;

/// If `path` is a file, returns only `path`. If it is a directory, returns the sorted paths below it that end in
/// `suffix`. Hidden directories and `node_modules` are skipped. Symbolic links are followed, and each directory is
/// listed once.
Result<QStringList> listScripts(const QString& path, const QString& suffix = ".lua");

/// Returns the listScripts() of all `paths`, without duplicates. Fails if there are none.
Result<QStringList> collectScripts(const QStringList& paths);

/// The lint result for a script file. A file has no arguments, so unbound references are not reported.
struct LintedFile {
    QString path;
    QByteArray script;
    QList<ScriptFinding> findings; ///< An unreadable file has one finding, with the id `unreadable`.

    static LintedFile fromPath(const QString& path);

    /// Returns the 1-based column of `finding` in UTF-16 code units, as editors count.
    int getColumn(const ScriptFinding& finding) const;
};

} // namespace lockscope
