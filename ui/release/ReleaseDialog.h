#pragma once

#include "core/locks/release/PlanSet.h"
#include "core/locks/release/ReleaseBatch.h"

#include <QDialog>

class QLineEdit;
class QSpinBox;
class QTreeWidget;
class QTreeWidgetItem;

namespace lockscope {

class Banner;
class Inspector;
class IncidentReport;
class PlanView;

/// Previews a remedy for one or more holders, executes it after confirmation, and shows each result. It sends the
/// previewed plans even if the locks have changed since. Deletes itself when it is closed or the inspector is
/// destroyed.
class ReleaseDialog : public QDialog {
    Q_OBJECT

public:
    ReleaseDialog(Inspector& inspector, const PlanSet& planSet, QWidget* parent);

signals:
    void lockWritten(const lockscope::LockId& id, const QString& summary);

private:
    Remedy::Kind getRemedyKind() const { return m_plans.first().remedy.kind; }
    void populatePlanTree(const QList<bool>& preselected);
    void createLayout(const PlanSet& planSet);
    QLayout* createButtons();
    QList<qsizetype> getCheckedRows() const;

    void showCurrentPlan();
    void showLiveness();
    void updateConfirmButton();
    void setExpiry(int seconds);
    void startBatch();
    void onResultReady(qsizetype index);
    void onLockReappeared(qsizetype index);
    void showResult(qsizetype index);
    QList<IncidentReport> createIncidentReports() const;

    Inspector& m_inspector;
    Deployment& m_deployment;
    QList<RemedyPlan> m_plans;
    SearchVerdict m_proposalVerdict;
    QList<qsizetype> m_startedRows; ///< The row of each plan in `m_batch`.
    ReleaseBatch m_batch;

    QTreeWidget* m_planTree;
    PlanView* m_planView;
    Banner* m_livenessBanner;
    Banner* m_resultBanner;
    QSpinBox* m_expirySpinBox;
    QLineEdit* m_noteEdit;
    QPushButton* m_confirmButton;
    QPushButton* m_closeButton;
    QPushButton* m_copyReportButton;
    QPushButton* m_saveReportButton;
    QTimer m_refreshTimer;
};

} // namespace lockscope
