#pragma once

#include "core/base/Callback.h"
#include "core/deployment/Profile.h"

class QDialog;

namespace lockscope {

/// Prompts for the passwords that `profile` lacks, and passes the completed profile to `callback`. `callback` is not
/// called if the user cancels.
QDialog* promptForPasswords(const Profile& profile, QWidget* parent, const Callback<Profile>& callback);

} // namespace lockscope
