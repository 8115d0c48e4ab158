#include "core/locks/trace/TimelineLane.h"

#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"

namespace lockscope::trace {
namespace {

/// Returns the unique id and the display label of the lane of `request`.
std::pair<QString, QString> getLaneIdAndLabel(const LockRequest& request, const TraceResult& result)
{
    const Client client = result.getClient(request.attemptClient);
    const QByteArray process = token::parseOrigin(stripOwnerRole(request.owner)).process;
    if (!client.name.isEmpty() && process.isEmpty())
        return {client.name + '@' + extractHost(client.address), formatClientLabel({client})};
    if (process.isEmpty())
        return {client.address, client.address.isEmpty() ? Tr::tr("an unknown client") : client.address};
    return {process, client.name.isEmpty() ? token::formatProcessLabel(process) : formatClientLabel({client})};
}

} // namespace

QList<TimelineLane> buildTimelineLanes(const TraceResult& result, const QString& filter)
{
    QList<qsizetype> spanIndexes(result.spans.size());
    std::iota(spanIndexes.begin(), spanIndexes.end(), 0);
    const auto getStartTime = [&result](qsizetype index) { return result.spans.at(index).request.startTime; };
    std::ranges::stable_sort(spanIndexes, {}, getStartTime);

    QMap<QString, TimelineLane> lanes;
    for (const qsizetype index : std::as_const(spanIndexes)) {
        const TimelineSpan& span = result.spans.at(index);
        const auto [id, label] = getLaneIdAndLabel(span.request, result);
        if (!filter.isEmpty() && !label.contains(filter, Qt::CaseInsensitive)
            && !formatKey(span.key.name).contains(filter, Qt::CaseInsensitive))
            continue;
        TimelineLane& lane = lanes[id];
        if (lane.label.isEmpty() || !span.request.attemptClient.isEmpty())
            lane.label = label;
        const auto getEndTime = [&result](const QList<qsizetype>& row) { return result.spans.at(row.last()).endTime; };
        auto row = std::ranges::find_if(lane.rows, [&](const QList<qsizetype>& candidateRow) {
            return getEndTime(candidateRow) <= getStartTime(index);
        });
        if (row == lane.rows.end())
            row = lane.rows.size() < TimelineLane::maxRows ? lane.rows.insert(row, QList<qsizetype>())
                                                           : std::ranges::min_element(lane.rows, {}, getEndTime);
        *row += index;
    }
    QList<TimelineLane> sortedLanes = lanes.values();
    std::ranges::stable_sort(sortedLanes, {}, &TimelineLane::label);
    return sortedLanes;
}

} // namespace lockscope::trace
