#pragma once

#include "core/base/Time.h"

#include <QByteArrayList>

namespace lockscope {

/// The scope and load settings of a search for locks.
struct SearchSettings {
    /// The maximum number of locks tracked at the same time.
    static constexpr qsizetype maxLocks = 100'000;

    QByteArrayList matchPatterns;      ///< Key globs. An empty list matches every key.
    bool isDeep = false;               ///< Reads every key, even if that affects which keys the server evicts.
    bool isLive = true;                ///< Continues tracking changes after the initial scan.
    bool includesAllDatabases = false; ///< Applies even if the URL specifies a database.
    bool isUnthrottled = false;        ///< Disables the throttle that leaves the server half of its idle time.

    /// Returns whether `matchPatterns` excludes any key.
    bool isFiltered() const;

    bool operator==(const SearchSettings&) const = default;
};

} // namespace lockscope
