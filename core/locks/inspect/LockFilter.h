#pragma once

#include "core/locks/inspect/FilterTerm.h"
#include "core/locks/inspect/LockRecord.h"
#include "core/locks/inspect/history/LockStatistics.h"

namespace lockscope {

/// Selects the records that a list shows.
struct LockFilter {
    enum class Scope { All, NeedAttention, WithWaiters, Possible, Gone };

    struct GroupSelection {
        Grouping grouping;
        QByteArray name;

        bool operator==(const GroupSelection&) const = default;
    };

    Scope scope = Scope::All;
    /// Each term must match the key, an owner or its client, the format or a finding.
    QList<FilterTerm> terms;
    std::optional<GroupSelection> group;

    bool isInScope(const LockRecord& record) const;
    bool matches(const LockRecord& record) const;

    bool operator==(const LockFilter&) const = default;
};

/// Returns a sort rank: lower for a more severe finding, and highest for a lock without active findings.
int computeUrgencyRank(const LockRecord& record);

} // namespace lockscope
