#pragma once

#include <QByteArrayList>

namespace lockscope {

/// User-defined rules for which keys are locks, saved with the connection. Patterns are Redis globs.
struct LockRules {
    struct Rule {
        QByteArray pattern;
        QByteArray format; ///< A format id. If empty, the format is detected.

        bool operator==(const Rule&) const = default;
    };

    QList<Rule> locks;
    QByteArrayList excludedPatterns;

    bool operator==(const LockRules&) const = default;
};

} // namespace lockscope
