#include "core/locks/alert/Metrics.h"

#include "core/base/KeyValuePairs.h"
#include "core/locks/formats/Format.h"
#include "core/locks/inspect/findings/FindingRules.h"
#include "core/locks/report/Reports.h"
#include "core/locks/report/UndecidedLocks.h"

namespace lockscope {
namespace {

/// Maps a label set to its sample value.
using Series = QMap<QByteArray, double>;

QByteArray formatMetricFamily(const QByteArray& name, const char* help, const Series& series)
{
    const QByteArray metricName = "lockscope_" + name;
    QByteArray output = "# HELP " + metricName + ' ' + help + "\n# TYPE " + metricName
                        + (name.endsWith("_total") ? " counter\n" : " gauge\n");
    for (const auto& [labels, value] : getKeyValuePairs(series))
        output += metricName + (labels.isEmpty() ? labels : '{' + labels + '}') + ' '
                  + QByteArray::number(value, 'g', 15) + '\n';
    return output;
}

QByteArray formatMetricFamily(const QByteArray& name, const char* help, double value)
{
    return formatMetricFamily(name, help, Series{{{}, value}});
}

QByteArray formatMetricLabel(const char* name, const QByteArray& value)
{
    return name + ("=\"" + value) + '"';
}

QByteArray formatFindingLabels(const char* id, bool isMuted)
{
    return formatMetricLabel("finding", id) + ',' + formatMetricLabel("muted", isMuted ? "true" : "false");
}

QByteArray formatLockMetrics(const LockSource& source)
{
    Series lockCounts;
    for (const auto& format : getAllFormats())
        lockCounts[formatMetricLabel("format", format->traits().id)] = 0;
    Series findingCounts;
    for (const bool isMuted : {false, true}) {
        findingCounts[formatFindingLabels(evictableId, isMuted)] = 0;
        for (const FindingRule& rule : getFindingRules())
            findingCounts[formatFindingLabels(rule.id, isMuted)] = 0;
    }
    for (const auto& [address, finding] : listServerFindings(source))
        ++findingCounts[formatFindingLabels(finding.id, finding.muteState != MuteState::None)];

    Millis maxHoldDuration{};
    for (const RecordPtr& record : source.getStore().records()) {
        if (!record->isCertain() && !record->needsAttention())
            continue;
        for (const FindingRule* rule : record->findings)
            ++findingCounts[formatFindingLabels(rule->id, record->getMuteState(rule) != MuteState::None)];
        if (!record->goneAt)
            ++lockCounts[formatMetricLabel("format", record->getState().format)];
        if (record->history.holdPeriod)
            maxHoldDuration = std::max(maxHoldDuration, record->history.holdPeriod->getDuration());
    }
    if (const QByteArray labels = formatFindingLabels("no-expiry", false);
        findingCounts.value(labels) == 0
        && (!findUnclassifiedLocks(source).isEmpty() || !findLocksOfUnknownAge(source).isEmpty()))
        findingCounts.remove(labels);
    // After an incomplete search each value is a lower bound, and a 0 would wrongly imply that there are none.
    const auto formatCounts = [isComplete = source.isComplete()](const QByteArray& name, const char* help,
                                                                 Series series) {
        series.removeIf([isComplete](Series::iterator it) { return !isComplete && *it == 0; });
        return series.isEmpty() ? QByteArray() : formatMetricFamily(name, help, series);
    };
    return formatCounts("locks", "Locks that are held, or were when they could last be read.", lockCounts)
           + formatCounts("waiters", "Clients that are known to wait for a lock.",
                          {{{}, double(source.getStore().counts().waiterCount)}})
           + formatCounts("findings", "Active findings.", findingCounts)
           + formatCounts("longest_hold_seconds", "The longest observed hold time of a current holder.",
                          {{{}, double(maxHoldDuration.count()) / 1000}});
}

} // namespace

Metrics::Metrics(const LockSource& source)
    : m_source(source)
{
    connect(&source.getStore(), &LockStore::eventAdded, this,
            [this](const Event& event) { ++m_eventCounts.at(size_t(event.kind)); });
}

QByteArray Metrics::formatMetrics(bool isWatching, std::optional<bool> isRecording) const
{
    const bool isInitialScanDone = m_source.inspectionState().isReady();
    QByteArray output = formatMetricFamily("watching", "1 while the watch runs.", isWatching)
                        + formatMetricFamily("updated_timestamp_seconds", "The time at which this file was written.",
                                             double(m_source.getCurrentTime().epochMs) / 1000)
                        + formatMetricFamily("complete", "1 if every master was searched and is responding.",
                                             isInitialScanDone && m_source.isComplete());
    if (isRecording)
        output += formatMetricFamily("recording", "1 while the recording can be written.", *isRecording);
    if (!isInitialScanDone)
        return output;

    QHash<QString, bool> isDownByAddress;
    for (const NodeStatus& node : m_source.getNodeStatuses())
        isDownByAddress[node.address] |= node.isDown();
    const auto downCount = double(std::ranges::count(isDownByAddress, true));
    Series eventCounts;
    for (size_t kind = 0; kind < m_eventCounts.size(); ++kind)
        eventCounts[formatMetricLabel("event", getEventName(Event::Kind(kind)))] = double(m_eventCounts.at(kind));
    output += formatMetricFamily("nodes", "Servers, by whether they can be read.",
                                 {{formatMetricLabel("state", "up"), double(isDownByAddress.size()) - downCount},
                                  {formatMetricLabel("state", "down"), downCount}})
              + formatMetricFamily("events_total", "Events since the watch started.", eventCounts);
    return downCount == double(isDownByAddress.size()) ? output : output + formatLockMetrics(m_source);
}

} // namespace lockscope
