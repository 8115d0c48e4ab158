#include "ui/locks/LockActions.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Glob.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/report/Reports.h"
#include "core/session/RecordingController.h"
#include "core/session/Session.h"
#include "ui/alert/AlertActions.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/locks/FormatEditorDialog.h"
#include "ui/locks/LockTable.h"
#include "ui/locks/SearchDialog.h"
#include "ui/release/IncidentReportExport.h"
#include "ui/release/ReleaseActions.h"
#include "ui/trace/HolderLookupDialog.h"

namespace lockscope {
namespace {

QList<Lock> findMatchingLocks(const Session& session, const std::function<bool(const Lock&)>& predicate)
{
    QList<Lock> locks;
    if (!session.inspector())
        return locks;
    for (const RecordPtr& record : session.inspector()->getStore().records()) {
        if (!record->goneAt && predicate(record->lock))
            locks.append(record->lock);
    }
    return locks;
}

} // namespace

LockActions::LockActions(Session& session, LockTable& table, QWidget* screen)
    : QObject(screen)
    , releaseActions(new ReleaseActions(session, std::bind_front(findMatchingLocks, std::cref(session)), screen))
    , alertActions(new AlertActions(session, screen))
    , findHolderAction(createAction("who", Tr::tr("Who holds this?"), this, Qt::CTRL | Qt::Key_I))
    , explainAction(createAction("explain", Tr::tr("Why is this a lock?"), this))
    , treatAsLockAction(createAction("treatAsLock", Tr::tr("Treat keys like this as locks…"), this))
    , defineFormatAction(createAction("teach", Tr::tr("Teach Lockscope this lock…"), this))
    , excludeAction(createAction("notALock", Tr::tr("Not a lock"), this))
    , copyKeyAction(createAction("copyKey", Tr::tr("Copy the key"), this))
    , copyOwnerAction(createAction("copyOwner", Tr::tr("Copy the owner"), this))
    , copyReportAction(createAction("copyReport", Tr::tr("Copy an incident report"), this))
    , saveReportAction(
          createAction("saveReport", Tr::tr("Save an incident report…"), this, Qt::CTRL | Qt::SHIFT | Qt::Key_S))
    , pauseAction(createAction("pause", Tr::tr("Pause"), this, Qt::CTRL | Qt::Key_P))
    , exportAction(createAction("exportTable", Tr::tr("Export…"), this, Qt::CTRL | Qt::Key_S))
    , cancelSearchAction(createAction("cancelSearch", Tr::tr("Cancel the search"), this))
    , searchAgainAction(createAction("searchAgain", Tr::tr("Search again"), this, Qt::Key_F5))
    , searchAllDatabasesAction(createAction("searchEveryDatabase", Tr::tr("Search every database"), this))
    , deepSearchAction(createAction("searchDeep", Tr::tr("Examine every key"), this))
    , searchSettingsAction(createAction("searchSettings", Tr::tr("Search settings…"), this, Qt::CTRL | Qt::Key_Comma))
    , m_session(session)
    , m_table(table)
    , m_screen(screen)
{
    pauseAction->setCheckable(true);
    connect(pauseAction, &QAction::toggled, &table.getLockModel(), &LockModel::setPaused);
    connect(findHolderAction, &QAction::triggered, this, &LockActions::openHolderLookup);
    connect(treatAsLockAction, &QAction::triggered, this, &LockActions::proposeRule);
    connect(excludeAction, &QAction::triggered, this, &LockActions::excludeSelection);
    connect(copyKeyAction, &QAction::triggered, this,
            [this] { copyToClipboard(m_screen, formatCliArgument(m_selectedRecords.first()->lock.id.key)); });
    connect(copyOwnerAction, &QAction::triggered, this, [this] {
        copyToClipboard(m_screen, formatCliArgument(m_selectedRecords.first()->getState().holders.value(0).owner));
    });
    connect(copyReportAction, &QAction::triggered, this, [this] { copyReports(createSelectedReport(), m_screen); });
    connect(saveReportAction, &QAction::triggered, this,
            [this] { promptToSaveReports(createSelectedReport(), m_screen); });
    connect(exportAction, &QAction::triggered, this, &LockActions::promptForExport);
    connect(cancelSearchAction, &QAction::triggered, this, [this] { m_session.inspector()->cancelSearch(); });
    connect(searchAgainAction, &QAction::triggered, this, [this] { m_session.restartSearch(); });
    connect(searchAllDatabasesAction, &QAction::triggered, this,
            [this] { enableSearchOption(&SearchSettings::includesAllDatabases); });
    connect(deepSearchAction, &QAction::triggered, this, [this] { enableSearchOption(&SearchSettings::isDeep); });
    connect(searchSettingsAction, &QAction::triggered, this, [this] { editSearchSettings(); });
    connect(releaseActions, &ReleaseActions::lockWritten, this, [this](const LockId& id, const QString& summary) {
        if (m_session.inspector())
            m_session.inspector()->recordWrite(id, summary);
    });

    connect(&table, &LockTable::selectedRecordsChanged, this, &LockActions::onSelectionChanged);
    connect(&session.recordingController(), &RecordingController::sourceChanged, this,
            &LockActions::onSelectionChanged);
    onSelectionChanged();
}

void LockActions::editSearchSettings(const std::optional<LockRules::Rule>& proposedRule)
{
    Inspector* inspector = m_session.inspector();
    auto* dialog =
        new SearchDialog(inspector->getSearch(), m_session.profile().rules, m_session.profile().thresholds, m_screen);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, inspector, [this, dialog] {
        m_session.setThresholds(dialog->getThresholds());
        m_session.setRules(dialog->getRules());
        m_session.setSearch(dialog->getSearchSettings());
    });
    dialog->open();
    if (proposedRule)
        dialog->proposeRule(*proposedRule);
}

void LockActions::openFormatEditor(const QByteArray& typedKey)
{
    (new FormatEditorDialog(m_session, m_selectedRecords.isEmpty() ? typedKey : m_selectedRecords.first()->lock.id.key,
                            m_screen))
        ->open();
}

void LockActions::openHolderLookup()
{
    auto* dialog = new HolderLookupDialog(m_session, m_selectedRecords.first()->lock, m_screen);
    connect(dialog, &HolderLookupDialog::traceRequested, this, &LockActions::traceRequested);
    dialog->open();
}

void LockActions::onSelectionChanged()
{
    m_selectedRecords = m_table.getSelectedRecords();
    const bool isLive = m_session.inspector() && !m_session.recordingController().isReplaying();
    alertActions->setSelection(isLive ? m_selectedRecords : QList<RecordPtr>());
    QList<Lock> heldLocks;
    for (const RecordPtr& record : std::as_const(m_selectedRecords)) {
        if (isLive && !record->goneAt)
            heldLocks.append(record->lock);
    }
    releaseActions->setSelection(heldLocks);

    for (QAction* action : {explainAction, copyKeyAction, copyOwnerAction, copyReportAction, saveReportAction})
        action->setEnabled(m_selectedRecords.size() == 1);
    findHolderAction->setEnabled(m_selectedRecords.size() == 1 && heldLocks.size() == 1);
    treatAsLockAction->setEnabled(isLive && m_selectedRecords.size() == 1);
    exportAction->setEnabled(m_session.recordingController().getActiveSource() != nullptr);
    excludeAction->setEnabled(isLive && !m_selectedRecords.isEmpty() && m_selectedRecords.size() <= 100);
    for (QAction* action : {defineFormatAction, pauseAction, cancelSearchAction, searchAgainAction,
                            searchAllDatabasesAction, deepSearchAction, searchSettingsAction})
        action->setEnabled(isLive);
}

void LockActions::proposeRule()
{
    editSearchSettings(LockRules::Rule{inferKeyGlob(m_selectedRecords.first()->lock.id.key)});
}

void LockActions::excludeSelection()
{
    LockRules rules = m_session.profile().rules;
    for (const RecordPtr& record : std::as_const(m_selectedRecords))
        rules.excludedPatterns.append(escapeGlob(record->lock.id.key));
    m_session.setRules(rules);
}

void LockActions::enableSearchOption(bool SearchSettings::* option)
{
    SearchSettings search = m_session.inspector()->getSearch();
    search.*option = true;
    m_session.inspector()->setSearch(
        search); // Not saved to the profile, so that one click does not make all later scans expensive.
}

void LockActions::promptForExport()
{
    const RecordingController& controller = m_session.recordingController();
    const QString recordedAt =
        controller.isReplaying() ? formatIsoTime(controller.getActiveSource()->getCurrentTime().epochMs) : QString();
    // Capture the rows that were listed when the export was requested.
    const auto createContents = [source = QPointer(controller.getActiveSource()), recordedAt,
                                 snapshotTime = m_table.getLockModel().getDisplayTime(),
                                 records = m_table.getLockModel().getRecords()](const QString& path) {
        if (!path.endsWith(".json", Qt::CaseInsensitive) || !source)
            return locksToCsv(records, snapshotTime, recordedAt);
        QByteArray json;
        writeLocksJson(*source, records, [&json](const QByteArray& chunk) { json += chunk; }, RedactionMode::Redacted);
        return json;
    };
    promptToSaveFile(m_screen, "locks", {"CSV (*.csv)", "JSON (*.json)"}, createContents);
}

QList<IncidentReport> LockActions::createSelectedReport() const
{
    return {IncidentReport(*m_session.recordingController().getActiveSource(), *m_selectedRecords.first())};
}

} // namespace lockscope
