#pragma once

#include "core/deployment/SearchSettings.h"
#include "core/keys/LockRules.h"
#include "core/locks/inspect/LockRecord.h"

#include <QAction>

namespace lockscope {

class AlertActions;
class IncidentReport;
class LockTable;
class ReleaseActions;
class Session;

/// The actions of the Locks screen. Each is enabled only when it applies to the selection.
class LockActions : public QObject {
    Q_OBJECT

public:
    LockActions(Session& session, LockTable& table, QWidget* screen);

    /// Opens the search settings, with `proposedRule` appended to the rules if it is set.
    void editSearchSettings(const std::optional<LockRules::Rule>& proposedRule = {});
    /// Opens the format editor for the selected lock, or for `typedKey` if no lock is selected.
    void openFormatEditor(const QByteArray& typedKey);

    ReleaseActions* const releaseActions;
    AlertActions* const alertActions;
    QAction* const findHolderAction;
    QAction* const explainAction;
    QAction* const treatAsLockAction;
    QAction* const defineFormatAction;
    QAction* const excludeAction;
    QAction* const copyKeyAction;
    QAction* const copyOwnerAction;
    QAction* const copyReportAction;
    QAction* const saveReportAction;
    QAction* const pauseAction;
    QAction* const exportAction;
    QAction* const cancelSearchAction;
    QAction* const searchAgainAction;
    QAction* const searchAllDatabasesAction;
    QAction* const deepSearchAction;
    QAction* const searchSettingsAction;

signals:
    void traceRequested();

private:
    void openHolderLookup();
    void onSelectionChanged();
    void proposeRule();
    void excludeSelection();
    void enableSearchOption(bool SearchSettings::* option);
    void promptForExport();
    QList<IncidentReport> createSelectedReport() const;

    Session& m_session;
    LockTable& m_table;
    QWidget* m_screen;
    QList<RecordPtr> m_selectedRecords;
};

} // namespace lockscope
