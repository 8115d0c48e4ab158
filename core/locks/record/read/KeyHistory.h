#pragma once

#include "core/locks/record/read/RecordingReader.h"

namespace lockscope {

/// The events of selected keys across a whole recording, excluding renewals.
struct KeyHistory {
    static constexpr qsizetype maxEvents = 2000;

    struct TimedEvent {
        Event event;
        qint64 epochMs = 0; ///< The earliest position at which a replay shows the event.
    };

    QList<TimedEvent> events; ///< The last maxEvents events, oldest first.
    qint64 omittedCount = 0;

    /// Collects the events of the keys that contain `text`, case-insensitively.
    static Result<KeyHistory> findEvents(RecordingReader& recording, const QString& text);
};

} // namespace lockscope
