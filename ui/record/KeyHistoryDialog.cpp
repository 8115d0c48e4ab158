#include "ui/record/KeyHistoryDialog.h"

#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/record/AsyncRecordingPlayer.h"
#include "core/session/RecordingController.h"
#include "ui/common/Theme.h"

#include <QLineEdit>

namespace lockscope {

KeyHistoryDialog::KeyHistoryDialog(RecordingController& controller, QWidget* parent)
    : EventListDialog(Tr::tr("Find a key in the recording"), Tr::tr("A key, or a part of one"), 3, parent)
    , m_controller(controller)
{
    setObjectName("keyHistory");
    m_debounceTimer.setSingleShot(true);
    m_debounceTimer.callOnTimeout(this, &KeyHistoryDialog::search);
    connect(inputEdit(), &QLineEdit::textChanged, this, [this] { m_debounceTimer.start(400ms); });
    connect(&controller, &RecordingController::sourceChanged, this, &QDialog::reject);
    showRows({}, Tr::tr("Lists every event of the key, except renewals."));
}

void KeyHistoryDialog::navigateToRow(int row)
{
    const KeyHistory::TimedEvent& timedEvent = m_history.events.at(row);
    m_controller.seekTo(timedEvent.epochMs);
    emit lockRequested(formatKey(timedEvent.event.lock.key));
}

void KeyHistoryDialog::search()
{
    const QString text = inputEdit()->text().trimmed();
    if (m_isSearching || std::exchange(m_query, text) == text)
        return;
    m_isSearching = !text.isEmpty();
    showRows({}, m_isSearching ? Tr::tr("searching…") : QString());
    if (m_isSearching)
        m_controller.getActivePlayer()->findKeys(text, {this, &KeyHistoryDialog::onSearchFinished});
}

void KeyHistoryDialog::onSearchFinished(const Result<KeyHistory>& history)
{
    m_isSearching = false;
    m_history = history.value_or(KeyHistory());
    QList<ReadOnlyTable::Row> rows;
    for (const auto& [event, epochMs] : std::as_const(m_history.events)) {
        rows.append({{formatDateTime(event.epochMs), getTheme().muted},
                     {fontMetrics().elidedText(formatKey(event.lock.key), Qt::ElideMiddle, width() / 3), {}, true},
                     {describeEvent(event), event.kind == Event::Kind::Finding ? getTheme().warning : QColor()}});
    }
    showRows(rows, !history         ? history.error().message
                   : rows.isEmpty() ? Tr::tr("No such lock was seen. A lock that is held only briefly can be missed.")
                   : history->omittedCount > 0
                       ? Tr::tr("%1 earlier events are omitted. Type more of the key.").arg(history->omittedCount)
                       : QString());
    search(); // Handles text that was typed during the search.
}

} // namespace lockscope
