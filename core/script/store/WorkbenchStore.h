#pragma once

#include "core/script/callparser/ParsedEvalCommand.h"
#include "core/script/store/WindowFile.h"

#include <QDateTime>
#include <QMap>
#include <QThreadPool>
#include <QTimer>

namespace lockscope {

/// The state of one open editor tab.
struct EditorTabState {
    QString title;
    QString path; ///< Empty until the script is saved to a file.
    ScriptCall call;
    bool isModified = false;
    bool isReadOnly = false; ///< Whether the script runs with EVAL_RO.
};

struct RunHistoryEntry {
    QDateTime time;
    ScriptCall call;
    /// The start of the reply. It may contain a secret, so it is never written to disk, but it is read from files of
    /// earlier releases.
    QString replyPreview;
    bool isReadOnly = false;
    bool isDryRun = false; ///< Whether the run used a private server: a dry run or a debugger session.
};

/// The persistent state of the workbench: the open tabs, the arguments of each file and the run history.\n
/// The state is written on a worker thread shortly after each change. Each additional window uses a separate file.
class WorkbenchStore : public QObject {
    Q_OBJECT

public:
    static constexpr qsizetype maxHistorySize = 50;

    explicit WorkbenchStore(const QString& directory, QObject* parent = nullptr);
    ~WorkbenchStore() override;

    /// The error from reading the file. If it is not empty, the file is left unchanged and no state is saved.
    const QString& errorMessage() const { return m_errorMessage; }

    const QList<EditorTabState>& tabStates() const { return m_tabStates; }
    /// Also saves the arguments of each tab that has a path.
    void setTabStates(const QList<EditorTabState>& tabStates);

    /// Returns `script` with the arguments last saved for the file at `path`.
    ScriptCall bindSavedArguments(const QString& path, const QByteArray& script) const;

    /// The directory that is open in the project tree. Empty if there is none.
    const QString& projectDirectory() const { return m_projectDirectory; }
    void setProjectDirectory(const QString& directory);

    /// The most recent run is first.
    const QList<RunHistoryEntry>& history() const { return m_history; }
    void recordRun(const RunHistoryEntry& run);
    void clearHistory();

signals:
    void writeFailed(const QString& errorMessage);

private:
    Result<void> readState();
    void scheduleWrite();
    void writeState();

    WindowFile m_windowFile;
    QString m_errorMessage;
    QString m_projectDirectory;
    QList<EditorTabState> m_tabStates;
    QMap<QString, ScriptCall> m_argumentsByPath;
    QList<RunHistoryEntry> m_history;
    QTimer m_writeTimer;
    QThreadPool m_writerPool;
};

} // namespace lockscope
