#pragma once

#include <QDateTime>
#include <QString>

#include <chrono>

namespace lockscope {

using namespace std::chrono_literals;

using Millis = std::chrono::milliseconds;
using Micros = std::chrono::microseconds;

/// A monotonic clock. Unlike std::chrono::steady_clock, it advances during system suspend, as the leases on a server
/// do.
struct Clock {
    using duration = std::chrono::nanoseconds;
    using time_point = std::chrono::time_point<Clock>;

    static time_point now();
};

using Instant = std::chrono::time_point<Clock, Millis>;

inline Instant now()
{
    return std::chrono::time_point_cast<Millis>(Clock::now());
}

/// A point in time on two clocks: the monotonic clock for measuring, and the wall clock for display.
struct Timestamp {
    Instant monotonic;
    qint64 epochMs = 0;

    static Timestamp now() { return {lockscope::now(), QDateTime::currentMSecsSinceEpoch()}; }

    /// Returns the timestamp of a nearby `instant`, using this timestamp's offset between the two clocks.
    Timestamp withInstant(Instant instant) const { return {instant, epochMs + (instant - monotonic).count()}; }
    /// Returns the wall-clock time in UTC.
    QDateTime toDateTime() const { return QDateTime::fromMSecsSinceEpoch(epochMs).toUTC(); }

    bool operator==(const Timestamp&) const = default;
};

/// Formats `epochMs` in local time, as in "03:12:05".
QString formatTimeOfDay(qint64 epochMs);

/// Formats `epochMs` in local time, as in "2026-12-25 03:12:05".
QString formatDateTime(qint64 epochMs);

/// Formats `epochMs` in UTC, as in "2026-12-25T03:12:05.123Z".
QString formatIsoTime(qint64 epochMs);

/// Formats `duration` as in "340 ms", "24.1 s", "41 min", "3 h 5 min" or "12 d". Rounds down, so the result is a lower
/// bound.
QString formatDuration(Millis duration);

} // namespace lockscope
