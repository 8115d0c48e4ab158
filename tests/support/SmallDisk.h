#pragma once

#include <QTemporaryDir>

#include <sys/resource.h>

namespace lockscope::test {

/// A directory in which writes can be made to fail. It serves as the data and configuration directory for the lifetime
/// of this object.
class SmallDisk {
public:
    /// Tmpfs is a real file system, which only root may mount. FileSizeLimit is RLIMIT_FSIZE, which applies to every
    /// file of this process and of its children.
    enum class Kind { Tmpfs, FileSizeLimit };

    /// Adds the column "kind" to a test's data, with a row for each Kind that this process can use.
    static void addKindRows();

    explicit SmallDisk(Kind kind);
    ~SmallDisk();
    Q_DISABLE_COPY_MOVE(SmallDisk)

    QString getPath(const QString& name) const { return m_directory.filePath(name); }
    /// Makes writing a new file of more than `freeBytes` bytes fail. Tmpfs rounds `freeBytes` down to whole pages.
    void fillDisk(qint64 freeBytes = 512);
    void restoreSpace();
    /// Returns the system's error message for a write that fails after fillDisk().
    QString getExpectedError() const;

private:
    Kind m_kind;
    QTemporaryDir m_directory;
    QByteArray m_originalHome = qgetenv("XDG_DATA_HOME");
    rlimit m_originalLimit{};
};

/// Returns an empty array if the file cannot be read.
QByteArray readFile(const QString& path);

} // namespace lockscope::test
