#include "ui/workbench/project/TestPanel.h"

#include "core/base/Tr.h"
#include "core/script/project/TestReport.h"
#include "ui/common/Banner.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Widgets.h"

#include <QBoxLayout>

namespace lockscope {
namespace {

enum TestRole { ScriptPathRole = Qt::UserRole, UncoveredLineRole };

ReadOnlyTable::Cell createTestResultCell(bool hasPassed, const QString& text)
{
    return {getToneSymbol(hasPassed ? Banner::Tone::Good : Banner::Tone::Danger) + u' ' + text,
            hasPassed ? &Theme::good : &Theme::danger};
}

} // namespace

TestPanel::TestPanel(QWidget* parent)
    : QFrame(parent)
    , m_summaryLabel(createPlainLabel())
    , m_outdatedLabel(createPlainLabel({}, "muted"))
    , m_resultTable(ReadOnlyTable::createCodeTable("testResults", Tr::tr("Tests"), 1))
{
    m_summaryLabel->setObjectName("testSummary");
    m_outdatedLabel->setObjectName("testsOutdated");
    m_outdatedLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_resultTable->setRootIsDecorated(true);
    QPushButton* closeButton = createCloseButton("closeTestsButton", Tr::tr("Close the tests"));
    auto* headerLayout = new QHBoxLayout;
    headerLayout->addWidget(createSectionLabel(Tr::tr("Tests")));
    headerLayout->addWidget(m_summaryLabel);
    headerLayout->addWidget(m_outdatedLabel, 1);
    headerLayout->addWidget(closeButton);
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins(14, 2, 4, 4);
    columnLayout->setSpacing(2);
    columnLayout->addLayout(headerLayout);
    columnLayout->addWidget(m_resultTable, 1);

    const auto selectRow = [this](const QTreeWidgetItem* row) {
        const int line = row->data(0, UncoveredLineRole).toInt();
        while (row->parent())
            row = row->parent();
        emit scriptSelected(row->data(0, ScriptPathRole).toString(), line);
    };
    connect(m_resultTable, &QTreeWidget::itemClicked, this, selectRow);
    connect(m_resultTable, &QTreeWidget::itemActivated, this, selectRow);
    connect(closeButton, &QPushButton::clicked, this, [this] {
        reset({});
        hide();
    });
    hide();
}

void TestPanel::beginRun(const QString& rootPath)
{
    m_rootDirectory = QFileInfo(rootPath).isDir() ? QDir(rootPath) : QFileInfo(rootPath).dir();
    reset(Tr::tr("Running on a private server…"));
    show();
}

void TestPanel::runTests(const QStringList& paths, const QHash<QString, QByteArray>& editedScripts)
{
    beginRun(paths.first());
    const Result<QStringList> scriptPaths = findScriptsToTest(paths);
    if (!scriptPaths)
        return showResults(fail(scriptPaths.error()));
    m_testRunner = std::make_unique<ScriptTestRunner>(*scriptPaths, editedScripts);
    connect(m_testRunner.get(), &ScriptTestRunner::finished, this, &TestPanel::showResults);
}

void TestPanel::reset(const QString& summary)
{
    m_testRunner.reset();
    m_results.clear();
    m_resultTable->clear();
    m_resultTable->setHint({});
    m_outdatedLabel->clear();
    m_summaryLabel->setText(summary);
    setRole(m_summaryLabel, "muted");
    emit resultsChanged();
}

QList<int> TestPanel::getUncoveredLines(const QString& path, const QByteArray& script) const
{
    const auto resultIt = std::ranges::find(m_results, path, &ScriptTestResult::path);
    return resultIt != m_results.end() && resultIt->script == script ? resultIt->uncoveredLines.value_or(QList<int>())
                                                                     : QList<int>();
}

void TestPanel::updateOutdatedLabel(const QString& path, const QByteArray& script)
{
    const auto resultIt = std::ranges::find(m_results, path, &ScriptTestResult::path);
    if (resultIt != m_results.end() && !resultIt->cases.isEmpty() && resultIt->script != script)
        m_outdatedLabel->setText(Tr::tr("from before your last change"));
}

void TestPanel::showResults(const Result<QList<ScriptTestResult>>& results)
{
    if (m_testRunner) { // Deleting the runner stops its private server.
        m_testRunner->setParent(this);
        m_testRunner.release()->deleteLater();
    }
    m_results = results.value_or(QList<ScriptTestResult>());
    m_summaryLabel->setText(results ? formatTestSummary(m_results) : Tr::tr("No test was run."));
    setRole(m_summaryLabel, !results                                                       ? "warning"
                            : std::ranges::all_of(m_results, &ScriptTestResult::hasPassed) ? "good"
                                                                                           : "danger");
    m_resultTable->setHint(results ? QString() : results.error().message);
    QList<ScriptTestResult> sortedResults = m_results;
    std::ranges::stable_sort(sortedResults, {}, &ScriptTestResult::hasPassed);
    for (const ScriptTestResult& scriptResult : std::as_const(sortedResults)) {
        if (!scriptResult.cases.isEmpty() || !scriptResult.errorMessage.isEmpty())
            addScriptRows(scriptResult);
    }
    int rowCount = 0;
    for (const QTreeWidgetItem* row = m_resultTable->topLevelItem(0); row; row = m_resultTable->itemBelow(row))
        ++rowCount;
    setMaximumHeight(minimumSizeHint().height()
                     + std::max(rowCount, 2) * fontMetrics().height() * 5
                           / 4); // Leaves the remaining height to the editor.
    emit resultsChanged();
}

void TestPanel::addScriptRows(const ScriptTestResult& scriptResult)
{
    QTreeWidgetItem* row = m_resultTable->addRow(
        {createTestResultCell(scriptResult.hasPassed(), m_rootDirectory.relativeFilePath(scriptResult.path))});
    row->setData(0, ScriptPathRole, scriptResult.path);
    if (!scriptResult.errorMessage.isEmpty())
        m_resultTable->addRow({{scriptResult.errorMessage}}, row);
    QList<TestCaseResult> sortedResults = scriptResult.cases;
    std::ranges::stable_sort(sortedResults, {},
                             [](const TestCaseResult& caseResult) { return caseResult.mismatches.isEmpty(); });
    for (const TestCaseResult& caseResult : std::as_const(sortedResults)) {
        QTreeWidgetItem* caseRow =
            m_resultTable->addRow({createTestResultCell(caseResult.mismatches.isEmpty(), caseResult.name)}, row);
        for (const QString& mismatch : caseResult.mismatches)
            m_resultTable->addRow({{mismatch}}, caseRow);
        caseRow->setExpanded(true);
    }
    const QString coverage = formatLineCoverage(scriptResult);
    if (!coverage.isEmpty())
        m_resultTable->addRow({{getToneSymbol(Banner::Tone::Warning) + u' ' + coverage, &Theme::warning}}, row)
            ->setData(0, UncoveredLineRole, scriptResult.uncoveredLines.value_or(QList<int>()).value(0));
    row->setExpanded(!scriptResult.hasPassed() || !coverage.isEmpty() || m_results.size() == 1);
}

} // namespace lockscope
