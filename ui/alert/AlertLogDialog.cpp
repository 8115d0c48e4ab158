#include "ui/alert/AlertLogDialog.h"

#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/alert/AlertLog.h"
#include "core/locks/inspect/findings/FindingRules.h"
#include "core/locks/record/AsyncRecordingPlayer.h"
#include "core/locks/record/Recorder.h"
#include "core/session/RecordingController.h"
#include "core/session/Session.h"
#include "ui/common/Theme.h"

#include <QLineEdit>

namespace lockscope {

AlertLogDialog::AlertLogDialog(Session& session, QWidget* parent)
    : EventListDialog(Tr::tr("Findings log"), Tr::tr("Filter by key, finding or connection"), 5, parent)
    , m_session(session)
{
    setObjectName("alertLog");
    connect(inputEdit(), &QLineEdit::textChanged, this, &AlertLogDialog::applyFilter);
    loadAlerts();
}

bool AlertLogDialog::canNavigateToRow(int row) const
{
    const AsyncRecordingPlayer* player = m_session.recordingController().connectionPlayer();
    const Alert alert = m_filteredAlerts.value(row);
    return player && alert.connectionName == m_session.getTitle()
           && alert.epochMs >= player->histogram().timeRange.fromEpochMs;
}

void AlertLogDialog::navigateToRow(int row)
{
    const Alert& alert = m_filteredAlerts.at(row);
    if (m_session.recordingController().getActivePlayer() != m_session.recordingController().connectionPlayer())
        m_session.recordingController().returnToLive();
    // The key is read shortly after the alert's timestamp. Its bookmark has the time of that read.
    const std::optional<Bookmark> bookmark =
        m_session.recordingController().getActivePlayer()->histogram().findNextBookmark(alert.epochMs - 1);
    const bool isAlertBookmark = bookmark && bookmark->epochMs - alert.epochMs < Recorder::flushInterval.count();
    m_session.recordingController().seekTo(isAlertBookmark ? bookmark->epochMs : alert.epochMs);
    emit lockRequested(findRule(alert.findingId.constData()) || alert.isForPinnedLock() ? formatKey(alert.subject)
                                                                                        : QString());
}

void AlertLogDialog::loadAlerts()
{
    m_session.alertLog().readAlerts({this, [this](const Result<QList<Alert>>& alerts) {
                                         m_allAlerts = alerts.value_or(QList<Alert>());
                                         alerts ? applyFilter() : showRows({}, alerts.error().message);
                                     }});
}

void AlertLogDialog::applyFilter()
{
    constexpr qsizetype maxRows = 500;
    const QString filterText = inputEdit()->text().trimmed();
    m_filteredAlerts = m_allAlerts;
    m_filteredAlerts.removeIf([&filterText](const Alert& alert) {
        return !filterText.isEmpty()
               && !QStringList{alert.formatSubject(), alert.getTitle(), alert.findingId, alert.connectionName,
                               formatDateTime(alert.epochMs)}
                       .join(u'\n')
                       .contains(filterText, Qt::CaseInsensitive);
    });
    QList<ReadOnlyTable::Row> rows;
    for (const Alert& alert : m_filteredAlerts.mid(0, maxRows)) {
        rows.append({{formatDateTime(alert.epochMs), getTheme().muted},
                     {alert.connectionName.left(24), getTheme().muted},
                     {alert.getTitle(), alert.isUrgent() ? getTheme().warning : getTheme().muted},
                     {fontMetrics().elidedText(alert.formatSubject(), Qt::ElideMiddle, width() / 4), {}, true},
                     {alert.message}});
    }
    showRows(rows,
             m_allAlerts.isEmpty() ? Tr::tr("No findings were logged while a window was monitoring.")
             : m_filteredAlerts.size() > maxRows
                 ? Tr::tr("The latest %1 of %2. Filter to see earlier ones.").arg(maxRows).arg(m_filteredAlerts.size())
                 : Tr::tr("With a recording of the connection, you can go back to each."));
}

} // namespace lockscope
