#pragma once

#include "core/locks/inspect/LockStore.h"

namespace lockscope {

struct RemedyPlan;

/// An estimate of whether a holder's process is alive, based on the observed events. It is never certain.
struct Liveness {
    enum class Estimate { Unknown, Alive, Dead, NoLongerHolds };

    Estimate estimate = Estimate::Unknown;
    QString headline;
    QString qualifier;
};

/// Estimates the liveness of the owner that `plan` targets, as of `currentTime`.
Liveness estimateLiveness(const RemedyPlan& plan, const LockStore& store, Instant currentTime);

} // namespace lockscope
