#pragma once

#include "core/locks/formats/declarative/FormatDefinition.h"

namespace lockscope {

struct FormatFiles {
    QList<FormatDefinition> definitions;
    QStringList errors;  ///< Each message names a skipped file and its invalid field.
    QByteArray contents; ///< The concatenated file contents, used to detect changes.
};

/// Reads the *.json files of each of `directories`, sorted by name.
FormatFiles readFormatFiles(const QStringList& directories);

/// Sets the --formats directories, which precede those of LOCKSCOPE_FORMATS and the user's format directory.
void setFormatDirectories(const QStringList& directories);
/// New format files are saved in the first directory.
QStringList getFormatDirectories();

/// Reads the format files of getFormatDirectories() and activates their formats. Returns FormatFiles::errors.
QStringList loadFormats();

/// Writes `json` to a new file <id>.json in `directory`, and returns its path.
Result<QString> saveFormat(const QByteArray& json, const QString& directory);

} // namespace lockscope
