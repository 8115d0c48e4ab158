#pragma once

#include "core/locks/record/read/RecordingReader.h"

namespace lockscope {

/// A time range of a recording, which can be saved as a separate recording.
struct Clip {
    TimeRange timeRange;
    bool isMasked = false; ///< See Pseudonymizer.

    /// Replaces the file at `path`. Fails if that file is being recorded to, or is `recording` itself.
    Result<void> save(RecordingReader& recording, const QString& path) const;
};

} // namespace lockscope
