#pragma once

#include "core/base/Callback.h"
#include "core/deployment/Profile.h"

namespace lockscope {

/// Reduces a `profile` whose endpoints are all seeds of one deployment to the first endpoint that reaches a master, or
/// the first endpoint if none does. A release or a script then has a single target, and a dead seed causes no error.
void selectSeed(const Profile& profile, const Callback<Profile>& callback);

} // namespace lockscope
