#pragma once

#include "core/deployment/Profile.h"

namespace lockscope {

/// Omits passwords, and records only which endpoints have one.
QJsonObject profileToJson(const Profile& profile);
Result<Profile> profileFromJson(const QJsonObject& json);

} // namespace lockscope
