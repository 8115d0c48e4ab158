#include "ui/lessons/grading/GradesDialog.h"

#include "core/base/Tr.h"
#include "ui/common/Dialogs.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QItemSelectionModel>

#include <array>

namespace lockscope {
namespace {

constexpr int firstGradeColumn = 2;

} // namespace

GradesDialog::GradesDialog(const QString& directory, const QList<Lesson>& lessons, QWidget* parent)
    : QDialog(parent)
    , m_statusLabel(createParagraphLabel(Tr::tr("Reading…"), "muted"))
    , m_table(new ReadOnlyTable(firstGradeColumn, std::nullopt))
    , m_detailView(createCodeView("gradeDetail"))
    , m_saveButton(new QPushButton(Tr::tr("Save as CSV…")))
{
    setObjectName("grades");
    setWindowTitle(Tr::tr("Grades"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_table->setAccessibleName(windowTitle());
    m_table->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_detailView->setAccessibleName(Tr::tr("The selected answer"));
    m_detailView->setPlaceholderText(Tr::tr("Select a mark to see the answer, and why it failed."));
    m_saveButton->setEnabled(false);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_saveButton, QDialogButtonBox::ActionRole);
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->addWidget(m_statusLabel);
    columnLayout->addWidget(m_table, 3);
    columnLayout->addWidget(m_detailView, 2);
    columnLayout->addWidget(buttons);
    resize(parent->size() * 0.85);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& current) { showDetail(current.row(), current.column()); });
    connect(m_saveButton, &QPushButton::clicked, this, [this] {
        promptToSaveFile(this, "grades.csv", {"CSV (*.csv)"}, [this](const QString&) { return m_grades.toCsv(); });
    });
    connect(this, &GradesDialog::progressChanged, m_statusLabel, [this](qsizetype gradedCount, qsizetype totalCount) {
        m_statusLabel->setText(Tr::tr("Running the answers again: %1 of %2 files").arg(gradedCount).arg(totalCount));
    });
    const auto gradeAnswers = [this, directory, lessons](const std::stop_token& stopToken) {
        return gradeSubmissions(directory, lessons, stopToken, std::bind_front(&GradesDialog::progressChanged, this));
    };
    m_gradingTask.start<Result<Grades>>(gradeAnswers, {this, &GradesDialog::showGrades});
}

void GradesDialog::showGrades(const Result<Grades>& grades)
{
    m_statusLabel->setText(
        grades ? Tr::tr("Each answer was run again here. \"Assisted\" is self-reported in the learner's file.")
               : grades.error().message);
    m_grades = grades.value_or(Grades());
    m_saveButton->setEnabled(grades.has_value());
    m_table->setColumnCount(firstGradeColumn + int(m_grades.exerciseTitles.size()));
    m_table->setHeaderLabels(QStringList{Tr::tr("Learner"), Tr::tr("Passed")} + m_grades.exerciseTitles);
    m_table->setHeaderHidden(false);
    constexpr std::array colorsByStatus{&Theme::muted, &Theme::good, &Theme::warning, &Theme::danger};
    for (const GradedLearner& learner : std::as_const(m_grades.learners)) {
        ReadOnlyTable::Row cells{
            {(learner.errorMessages.isEmpty() ? "" : "▲ ") + learner.name},
            {Tr::tr("%1 of %2").arg(learner.countGrades(Grade::Status::Passed)).arg(learner.grades.size())}};
        for (const Grade& exerciseGrade : learner.grades)
            cells.append({exerciseGrade.formatStatus(), colorsByStatus.at(size_t(exerciseGrade.status))});
        m_table->addRow(cells);
    }
}

void GradesDialog::showDetail(int row, int column)
{
    const GradedLearner learner = m_grades.learners.value(row);
    const Grade exerciseGrade = learner.grades.value(column - firstGradeColumn);
    const QStringList parts = column < firstGradeColumn
                                  ? QStringList{learner.filePath} + learner.errorMessages
                                  : QStringList{exerciseGrade.failureReason, QString::fromUtf8(exerciseGrade.answer)};
    m_detailView->setPlainText(parts.join("\n\n").trimmed());
}

} // namespace lockscope
