#include "ui/alert/AlertActions.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Glob.h"
#include "core/locks/alert/AlertMonitor.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/findings/Finding.h"
#include "core/locks/inspect/findings/MuteState.h"
#include "core/session/Session.h"
#include "ui/alert/AlertLogDialog.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QComboBox>
#include <QLineEdit>

namespace lockscope {

AlertActions::AlertActions(Session& session, QWidget* screen)
    : QObject(screen)
    , showLogAction(createAction("showLog", Tr::tr("Findings log"), this, Qt::CTRL | Qt::SHIFT | Qt::Key_L))
    , m_session(session)
    , m_screen(screen)
    , m_pinAction(createAction("pin", Tr::tr("Notify me when it is free, or changes owner"), this))
    , m_acknowledgeAction(createAction("acknowledge", Tr::tr("Acknowledge its findings"), this))
    , m_muteAction(createAction("mute", Tr::tr("Mute keys like this…"), this))
    , m_unmuteAction(createAction("unmute", Tr::tr("Unmute"), this))
{
    m_pinAction->setCheckable(true);
    connect(m_pinAction, &QAction::triggered, this, &AlertActions::setPinned);
    connect(m_acknowledgeAction, &QAction::triggered, this, [this] { editMutes(addAcknowledgements); });
    connect(m_unmuteAction, &QAction::triggered, this, [this] { editMutes(removeMatchingMutes); });
    connect(m_muteAction, &QAction::triggered, this, &AlertActions::promptForMute);
    connect(showLogAction, &QAction::triggered, this, [this] {
        auto* dialog = new AlertLogDialog(m_session, m_screen);
        connect(dialog, &AlertLogDialog::lockRequested, this, &AlertActions::lockRequested);
        dialog->open();
    });
}

void AlertActions::setSelection(const QList<RecordPtr>& records)
{
    constexpr qsizetype maxSelectionSize = 100;
    m_selectedRecords = records.size() <= maxSelectionSize && m_session.alertMonitor() ? records : QList<RecordPtr>();
    const auto hasSelectedRecord = [this](auto predicate) { return std::ranges::any_of(m_selectedRecords, predicate); };
    m_pinAction->setEnabled(
        hasSelectedRecord([](const RecordPtr& record) { return record->history.holdPeriod.has_value(); }));
    m_pinAction->setChecked(hasSelectedRecord(
        [this](const RecordPtr& record) { return m_session.alertMonitor()->isPinned(record->lock.id); }));
    m_acknowledgeAction->setEnabled(
        hasSelectedRecord([](const RecordPtr& record) { return !record->getActiveFindings().empty(); }));
    m_muteAction->setEnabled(m_selectedRecords.size() == 1);
    m_unmuteAction->setVisible(
        hasSelectedRecord([](const RecordPtr& record) { return record->acknowledgedCount + record->mutedCount > 0; }));
}

void AlertActions::setPinned(bool isPinned)
{
    for (const RecordPtr& record : std::as_const(m_selectedRecords))
        m_session.alertMonitor()->setPinned(record->lock.id, isPinned && record->history.holdPeriod);
    if (isPinned)
        showStatusInfo(m_screen, Tr::tr("Pinned. You will be notified once, while this connection is open."));
}

void AlertActions::editMutes(MuteEditFunction editFunction)
{
    QList<MuteRule> mutes = m_session.profile().thresholds.mutes;
    for (const RecordPtr& record : std::as_const(m_selectedRecords))
        mutes = editFunction(mutes, *record, Timestamp::now().epochMs);
    m_session.setMutes(mutes);
}

void AlertActions::promptForMute()
{
    const LockRecord& record = *m_selectedRecords.first();
    auto* patternEdit = new QLineEdit(toDisplayText(inferKeyGlob(record.lock.id.key)));
    patternEdit->setObjectName("pattern");
    patternEdit->setFont(getMonospaceFont());
    auto* findingComboBox = new QComboBox;
    for (const FindingRule* rule : record.getActiveFindings())
        findingComboBox->addItem(rule->getGenericTitle(), QByteArray(rule->id));
    findingComboBox->addItem(Tr::tr("Every finding"), QByteArray());

    const auto addMute = [this, patternEdit, findingComboBox] {
        if (const QByteArray glob = fromDisplayText(patternEdit->text().trimmed()); !glob.isEmpty())
            m_session.setMutes(m_session.profile().thresholds.mutes
                               + QList<MuteRule>{{glob, findingComboBox->currentData().toByteArray()}});
    };
    QDialog* dialog = showFormDialog(
        m_screen, Tr::tr("Mute findings"), {{Tr::tr("Keys"), patternEdit}, {Tr::tr("Finding"), findingComboBox}},
        Tr::tr("They stay in the table and the log, marked, and send no notifications. Search settings lists "
               "what is muted."),
        Tr::tr("Mute"), addMute);
    connect(&m_session, &Session::deploymentChanged, dialog, &QDialog::reject);
}

} // namespace lockscope
