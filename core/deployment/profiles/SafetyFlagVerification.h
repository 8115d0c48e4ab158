#pragma once

#include "core/base/Result.h"
#include "core/deployment/profiles/ServerSafetyFlags.h"

namespace lockscope {

/// Whether `flag` is set in another saved connection but not in `profile`.
bool needsSafetyFlagVerification(const Profile& profile, Profile::SafetyFlag flag);

/// Calls findServerSafetyFlags() before a write or a trace, once `deployment` has settled. If the stored identities do
/// not set `flag`, connects read-only to the saved connections that have `flag`, since their servers may have restarted
/// or never been reached. `callback` is not called if `deployment` is destroyed first.
/// Fails with the kind NotSent if `flag` is not set by address and no node responds, since the server's IDs are then
/// unknown.
void verifyServerSafetyFlags(const Deployment& deployment, Profile::SafetyFlag flag,
                             const Callback<Result<ServerSafetyFlags>>& callback);

/// Repeats verifyServerSafetyFlags() until it succeeds, for a `deployment` that reconnects.
void verifyServerSafetyFlagsWithRetry(const Deployment& deployment, Profile::SafetyFlag flag,
                                      const Callback<ServerSafetyFlags>& callback);

} // namespace lockscope
