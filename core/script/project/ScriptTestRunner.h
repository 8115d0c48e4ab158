#pragma once

#include "core/script/project/TestCaseFile.h"
#include "core/script/testcase/TestCaseRunner.h"

namespace lockscope {

class SemanticModel;

struct TestCaseResult {
    QString name;
    QStringList mismatches; ///< Empty if the test case passed.

    bool operator==(const TestCaseResult&) const = default;
};

struct ScriptTestResult {
    QString path;
    QByteArray script;    ///< The script text that was tested.
    QString errorMessage; ///< The reason why the test cases could not be run. Otherwise empty.
    QList<TestCaseResult> cases;
    /// The first lines of the statements that no test case executed. Nullopt if line coverage could not be measured.
    std::optional<QList<int>> uncoveredLines;

    qsizetype countFailures() const;
    bool hasPassed() const { return errorMessage.isEmpty() && countFailures() == 0; }

    bool operator==(const ScriptTestResult&) const = default;
};

/// Returns the scripts in `paths`, which may be scripts, test files or directories. A test file whose script is missing
/// still yields the script's path, so that it is reported as an error instead of being skipped.
Result<QStringList> findScriptsToTest(const QStringList& paths);

/// Runs the test cases of each script on a private server, starting on construction. The unmodified script determines
/// the result, and a second, instrumented run measures line coverage.
class ScriptTestRunner : public QObject {
    Q_OBJECT

public:
    static constexpr Millis caseTimeout = 10s;

    /// `editedScripts` maps a path to text that is tested instead of the file's contents.
    explicit ScriptTestRunner(QStringList paths, QHash<QString, QByteArray> editedScripts = {},
                              QObject* parent = nullptr);

signals:
    /// `results` is an error only if the scratch server cannot be started.
    void finished(const lockscope::Result<QList<lockscope::ScriptTestResult>>& results);

private:
    void runNextScript();
    void runNextCase();
    void onServerStarted(const Result<void>& startResult);
    void onCaseFinished(const ExecutionResult<QList<TestCaseRun>>& runs);

    QStringList m_paths;
    QHash<QString, QByteArray> m_editedScripts;
    TestCaseRunner m_runner{caseTimeout};
    QList<ScriptTestResult> m_results;

    // The state for the last element of m_results.
    std::shared_ptr<const SemanticModel> m_model;
    QList<NamedTestCase> m_pendingCases;
    std::optional<QSet<qint64>> m_coveredStatements;
};

} // namespace lockscope
