#pragma once

#include "core/base/CancellableTask.h"
#include "core/lessons/grading/Grades.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;

namespace lockscope {

class ReadOnlyTable;

/// Grades a directory of answer files, and shows a row for each learner. Closing the dialog cancels the grading.
class GradesDialog : public QDialog {
    Q_OBJECT

public:
    GradesDialog(const QString& directory, const QList<Lesson>& lessons, QWidget* parent);

signals:
    void progressChanged(qsizetype gradedCount, qsizetype totalCount);

private:
    void showGrades(const Result<Grades>& grades);
    void showDetail(int row, int column);

    Grades m_grades;
    QLabel* m_statusLabel;
    ReadOnlyTable* m_table;
    QPlainTextEdit* m_detailView;
    QPushButton* m_saveButton;
    CancellableTask m_gradingTask;
};

} // namespace lockscope
