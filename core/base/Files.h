#pragma once

#include "core/base/Result.h"

#include <QJsonObject>

namespace lockscope {

/// Replaces the file at `path` atomically. On failure, the file keeps its old contents.
Result<void> writeFile(const QString& path, const QByteArray& contents);

/// Validates the `path` of an output option. Succeeds only for a missing or empty file, or a regular file whose start
/// matches the regular expression `signaturePattern`. `fileTypeName` appears in the error message.
Result<void> checkReplaceable(const QString& path, const QString& signaturePattern, const QString& fileTypeName);

/// Appends `lines` to a log file with mode 0600 and flushes it to disk. Creates the file and its directory if needed.
Result<void> appendLines(const QString& path, QByteArray lines);

/// Creates the directory `path` and any missing parents. Succeeds if the directory exists.
Result<void> createDirectory(const QString& path);

/// Reads a UTF-8 text file of at most 1 MiB, and strips the byte order mark and carriage returns.
Result<QByteArray> readTextFile(const QString& path);

/// A user data file with mode 0600 that contains a JSON object with a "version" field.
struct VersionedJsonFile {
    QString path;
    int version = 1;

    /// Returns an empty object if the file does not exist. Fails if the file has a newer version, is corrupt or lacks
    /// the array `requiredArrayField`; the caller must then not overwrite the file.
    Result<QJsonObject> read(const QString& requiredArrayField) const;
    /// Adds the "version" field to `contents` and replaces the file atomically.
    Result<void> write(QJsonObject contents) const;
    /// Returns the error to report when the caller finds invalid contents.
    std::unexpected<Error> makeCorruptionError(const QString& cause) const;
};

} // namespace lockscope
