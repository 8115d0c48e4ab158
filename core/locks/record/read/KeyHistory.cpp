#include "core/locks/record/read/KeyHistory.h"

#include "core/keys/Serialised.h"
#include "core/locks/record/read/RecordingPlayer.h"

namespace lockscope {

Result<KeyHistory> KeyHistory::findEvents(RecordingReader& recording, const QString& text)
{
    RecordingPlayer player(recording, [searchText = text.trimmed()](const QByteArray& key) {
        return formatKey(key).contains(searchText, Qt::CaseInsensitive);
    });
    KeyHistory history;
    const auto addEvent = [&](const Event& event) {
        if (!event.isAboutLock() || event.kind == Event::Kind::Renewed || !player.getStore().findRecord(event.lock))
            return;
        history.events.append({event, player.getCurrentTime().epochMs});
        if (history.events.size() > maxEvents) {
            history.events.removeFirst();
            ++history.omittedCount;
        }
    };
    QObject::connect(&player.getStore(), &LockStore::eventAdded, addEvent);
    QObject::connect(&player, &RecordingPlayer::keyframeRestored, [&] {
        for (const RecordPtr& record : player.getStore().records()) {
            if (!record->goneAt)
                addEvent({.epochMs = player.getCurrentTime().epochMs,
                          .lock = record->lock.id,
                          .holders = record->getState().holders});
        }
    });
    return player.playToEnd().transform([&] { return history; });
}

} // namespace lockscope
