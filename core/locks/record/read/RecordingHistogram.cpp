#include "core/locks/record/read/RecordingHistogram.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/inspect/findings/FindingRules.h"

namespace lockscope {

RecordingHistogram RecordingHistogram::fromRecording(const RecordingReader& recording)
{
    constexpr qint64 bucketCount = 1000;
    RecordingHistogram histogram{recording.getTimeRange(), QList<Bucket>(bucketCount), {}, recording.bookmarks()};
    for (qsizetype index = 0; const Block& block : recording.blocks()) {
        if (const std::optional<TimeRange> gap = recording.findGapBefore(index++))
            histogram.gaps += *gap;
        for (qint64 i = histogram.getBucketIndex(block.getStartEpochMs());
             i <= histogram.getBucketIndex(block.endTime.epochMs); ++i) {
            Bucket& bucket = histogram.buckets[i];
            bucket = {std::max(bucket.peakHeldCount, block.peakHeldCount),
                      std::max(bucket.peakWaiterCount, block.peakWaiterCount),
                      std::max(bucket.peakFindingCount, block.peakFindingCount),
                      bucket.hasUnreadableMaster || block.hasUnreadableMaster};
        }
    }
    for (const Bookmark& bookmark : std::as_const(histogram.bookmarks)) {
        Bucket& bucket = histogram.buckets[histogram.getBucketIndex(bookmark.epochMs)];
        (bookmark.kind == Event::Kind::Finding ? bucket.hasNewFinding : bucket.hasFailoverOrLoss) = true;
    }
    std::ranges::stable_sort(histogram.bookmarks, {}, &Bookmark::epochMs);
    return histogram;
}

qsizetype RecordingHistogram::getBucketIndex(qint64 epochMs) const
{
    const qint64 bucketIndex =
        (epochMs - timeRange.fromEpochMs) * buckets.size() / std::max(timeRange.getDuration(), 1ms).count();
    return std::clamp<qint64>(bucketIndex, 0, buckets.size() - 1);
}

std::optional<Bookmark> RecordingHistogram::findNextBookmark(qint64 epochMs) const
{
    const auto bookmark = std::ranges::upper_bound(bookmarks, epochMs, {}, &Bookmark::epochMs);
    return bookmark == bookmarks.end() ? std::nullopt : std::optional(*bookmark);
}

std::optional<Bookmark> RecordingHistogram::findPreviousBookmark(qint64 epochMs) const
{
    const auto bookmark = std::ranges::lower_bound(bookmarks, epochMs, {}, &Bookmark::epochMs);
    return bookmark == bookmarks.begin() ? std::nullopt : std::optional(*(bookmark - 1));
}

QString formatBookmark(const Bookmark& bookmark)
{
    const FindingRule* rule = findRule(bookmark.findingId.constData());
    return (rule                                     ? rule->getGenericTitle()
            : bookmark.kind == Event::Kind::Failover ? Tr::tr("Failover")
                                                     : Tr::tr("Server lost"))
           + ": " + toDisplayText(bookmark.subject, 80);
}

} // namespace lockscope
