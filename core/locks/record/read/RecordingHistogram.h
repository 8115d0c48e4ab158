#pragma once

#include "core/locks/record/read/RecordingReader.h"

namespace lockscope {

/// A summary of a whole recording over time, for the timeline.
struct RecordingHistogram {
    /// One of the equal intervals of `timeRange`, with the peak counts in that interval.
    struct Bucket {
        int peakHeldCount = 0;
        int peakWaiterCount = 0;
        int peakFindingCount = 0;
        bool hasUnreadableMaster = false;
        /// The kinds of bookmark in the bucket. A day can have too many bookmarks to iterate at each paint.
        bool hasNewFinding = false;
        bool hasFailoverOrLoss = false;
    };

    TimeRange timeRange;
    QList<Bucket> buckets; ///< Empty until the recording has been read.
    QList<TimeRange> gaps;
    QList<Bookmark> bookmarks; ///< Sorted by time.

    static RecordingHistogram fromRecording(const RecordingReader& recording);

    qsizetype getBucketIndex(qint64 epochMs) const;
    /// These return the nearest bookmark after or before `epochMs`, or nullopt.
    std::optional<Bookmark> findNextBookmark(qint64 epochMs) const;
    std::optional<Bookmark> findPreviousBookmark(qint64 epochMs) const;
};

/// Returns a label such as "No expiry: order:42".
QString formatBookmark(const Bookmark& bookmark);

} // namespace lockscope
