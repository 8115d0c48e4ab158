#pragma once

#include "core/base/SerialExecutor.h"
#include "core/script/project/ScriptDirectory.h"

#include <QDateTime>
#include <QMap>
#include <QTimer>

namespace lockscope {

/// Watches script files and directories for changes by other programs. It polls on a worker thread, because file system
/// notifications miss a file that an editor replaces, and do not work on network drives.
class ScriptWatcher : public QObject {
    Q_OBJECT

public:
    struct WatchedScript {
        LintedFile file;
        std::pair<QDateTime, qint64> mtimeAndSize;
    };

    explicit ScriptWatcher(QObject* parent = nullptr);

    void setPaths(const QStringList& paths);

    /// The scripts, keyed by path.
    const QMap<QString, WatchedScript>& scripts() const { return m_lastScan.scripts; }
    /// The error from listing a directory. Empty if there was none.
    const QString& errorMessage() const { return m_lastScan.errorMessage; }
    /// Returns the path of the script that `parsedCommand` refers to by SHA1 or function name. Empty if there is none.
    QString findReferencedScriptPath(const ParsedEvalCommand& parsedCommand) const;

signals:
    /// Emitted when a script or the error changes, and once after setPaths() changes the paths.
    void changed();

private:
    struct ScanResult {
        QStringList paths;
        QMap<QString, WatchedScript> scripts;
        QString errorMessage;
        bool hasChanged = false;
    };

    static ScanResult scanPaths(const QStringList& paths, const ScanResult& previousScan);
    void pollFiles();

    QStringList m_paths;
    ScanResult m_lastScan;
    QTimer m_pollTimer;
    bool m_isScanning = false;
    SerialExecutor m_executor;
};

} // namespace lockscope
