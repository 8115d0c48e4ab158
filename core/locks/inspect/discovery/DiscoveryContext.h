#pragma once

#include "core/deployment/SearchSettings.h"
#include "core/keys/LockRules.h"
#include "core/locks/inspect/observation/Observation.h"

#include <functional>

namespace lockscope {

/// The inspector's settings and callbacks for the components that observe one master. The referenced objects must
/// outlive those components.
struct DiscoveryContext {
    const SearchSettings& search;
    const LockRules& rules;
    /// Returns whether the observation contains a lock.
    std::function<bool(const Observation&)> reportObservation;
    std::function<bool(const QByteArray&)> isTracked;
    /// See LockStore::getTrackedKeys().
    std::function<QByteArrayList(std::optional<qsizetype> sweepIndex)> getTrackedKeys;
    std::function<QByteArrayList()> getFocusedKeys;
};

} // namespace lockscope
