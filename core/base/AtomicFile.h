#pragma once

#include "core/base/Result.h"

#include <QSaveFile>

#include <optional>

namespace lockscope {

/// Atomically replaces a regular file with the written bytes, or leaves the file unchanged. Wraps QSaveFile, whose
/// commit() alone is not safe: Qt 6.4 ignores a failed flush and a partial write, and renames the truncated file over
/// the old one.
class AtomicFile {
public:
    /// Default keeps the permissions of an existing file and applies the umask to a new file. OwnerOnly sets mode 0600.
    enum class Permissions { Default, OwnerOnly };

    explicit AtomicFile(const QString& path, Permissions permissions = Permissions::Default);

    /// Writes `bytes` unbuffered. Does nothing after the first error, including an error opening the file.
    void write(QByteArrayView bytes);
    /// Returns the first error so far, if any.
    Result<void> getStatus() const;
    /// Flushes to disk and replaces the file, unless an earlier step has failed.
    Result<void> commit();

private:
    QSaveFile m_file;
    std::optional<QString> m_errorCause;
};

} // namespace lockscope
