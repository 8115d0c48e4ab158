#pragma once

#include "core/script/project/ScriptTestRunner.h"

#include <QDir>
#include <QFrame>

class QLabel;

namespace lockscope {

class ReadOnlyTable;

/// Runs the test cases of scripts, and shows mismatches and uncovered lines. Hidden until the first run.
class TestPanel : public QFrame {
    Q_OBJECT

public:
    explicit TestPanel(QWidget* parent = nullptr);

    /// `paths` are script files or directories. `editedScripts` has the text of each open tab, keyed by path.
    void runTests(const QStringList& paths, const QHash<QString, QByteArray>& editedScripts);

    /// Prepares for results from another runner; call showResults() afterward. Paths are shown relative to `rootPath`.
    void beginRun(const QString& rootPath);
    void showResults(const Result<QList<ScriptTestResult>>& results);

    /// Returns an empty list unless the last run tested exactly the text `script`.
    QList<int> getUncoveredLines(const QString& path, const QByteArray& script) const;
    /// Marks the results as outdated if the last run of `path` tested a text other than `script`.
    void updateOutdatedLabel(const QString& path, const QByteArray& script);

signals:
    /// Emitted when the results are replaced or cleared.
    void resultsChanged();
    /// `line` is 0 unless a coverage row was selected.
    void scriptSelected(const QString& path, int line);

private:
    void addScriptRows(const ScriptTestResult& scriptResult);
    void reset(const QString& summary);

    std::unique_ptr<ScriptTestRunner> m_testRunner;
    QList<ScriptTestResult> m_results;
    QDir m_rootDirectory; ///< Paths are shown relative to this directory.
    QLabel* m_summaryLabel;
    QLabel* m_outdatedLabel;
    ReadOnlyTable* m_resultTable;
};

} // namespace lockscope
