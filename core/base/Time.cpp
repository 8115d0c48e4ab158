#include "core/base/Time.h"

#include "core/base/Platform.h"
#include "core/base/Tr.h"

namespace lockscope {

Clock::time_point Clock::now()
{
    return time_point(platform::getTimeSinceBoot());
}

QString formatTimeOfDay(qint64 epochMs)
{
    return QDateTime::fromMSecsSinceEpoch(epochMs).toString("HH:mm:ss");
}

QString formatDateTime(qint64 epochMs)
{
    return QDateTime::fromMSecsSinceEpoch(epochMs).toString("yyyy-MM-dd HH:mm:ss");
}

QString formatIsoTime(qint64 epochMs)
{
    return Timestamp{.epochMs = epochMs}.toDateTime().toString(Qt::ISODateWithMs);
}

QString formatDuration(Millis duration)
{
    if (duration < 1s)
        return Tr::tr("%1 ms").arg(duration.count());
    if (duration < 100s)
        return Tr::tr("%1 s").arg(QString::number(duration / 1s) + u'.' + QString::number(duration % 1s / 100ms));
    if (duration < 1h)
        return Tr::tr("%1 min").arg(duration / 1min);
    if (duration < 48h)
        return Tr::tr("%1 h %2 min").arg(QString::number(duration / 1h), QString::number(duration % 1h / 1min));
    return Tr::tr("%1 d").arg(duration / 24h);
}

} // namespace lockscope
