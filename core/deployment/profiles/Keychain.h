#pragma once

#include "core/base/Callback.h"
#include "core/deployment/Profile.h"

/// Stores a saved profile's passwords as one entry in the system keychain. There is no file fallback: without a
/// keychain, passwords are held in memory until the process exits.
namespace lockscope {

/// Fails if there is no keychain, unless `profile` has no passwords. Deletes the entry of `previousName` when it is no
/// longer needed.
void storePasswords(const Profile& profile, const Callback<Result<void>>& callback, const QString& previousName = {});

/// Returns `profile` with the passwords from the keychain. Endpoints without a stored password keep `isPasswordMissing`
/// set.
void fetchPasswords(const Profile& profile, const Callback<Profile>& callback);

/// Caches the passwords in memory for fetchPasswords(). Call only after a successful login.
void cachePasswords(const Profile& profile);

void deletePasswords(const QString& profileName);

/// Returns the key that binds a password to its user and server, so that it is never sent to another server.
QString getCredentialKey(Endpoint endpoint);

} // namespace lockscope
