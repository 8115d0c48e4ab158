#pragma once

#include "core/base/Files.h"
#include "core/deployment/Profile.h"

namespace lockscope {

/// A file of profiles without passwords. Each modification rereads the file and replaces it atomically, so concurrent
/// windows do not overwrite each other's changes. If the file is corrupt or has a newer version, every call fails and
/// the file is left unchanged.
class ProfileStore {
public:
    /// Returns the store of the user's named connections.
    static ProfileStore openSaved();
    /// Returns the store of the connection to reopen at the next start, if any.
    static ProfileStore openLastUsed();

    const QString& path() const { return m_file.path; }

    /// Returns the profiles sorted by name.
    Result<QList<Profile>> load() const;
    Result<Profile> find(const QString& name) const;
    /// Returns the currently saved production flag of `profile`, which another window may have changed. If no saved
    /// profile has its name, the result is true if `profile` or a saved profile with the same URLs has the flag.
    bool isProduction(const Profile& profile) const { return hasSafetyFlag(profile, &Profile::isProduction); }
    /// Like isProduction(), for any `flag` in Profile::safetyFlags.
    bool hasSafetyFlag(const Profile& profile, Profile::SafetyFlag flag) const;
    /// For an unnamed `profile`, returns the saved profile with the same URLs, preferring a production one, with the
    /// endpoints of `profile`. Otherwise returns `profile` unchanged.
    Profile matchSavedProfile(const Profile& profile) const;

    /// Replaces the profile named `previousName`. Fails if another profile has the name of `profile`.
    Result<void> save(const Profile& profile, const QString& previousName = {}) const;
    /// Saves the settings that are editable while connected and differ from `originalProfile`. Other settings keep
    /// their saved values, which another window may have changed.
    Result<void> saveEdits(const Profile& originalProfile, const Profile& editedProfile) const;
    Result<void> remove(const QString& name) const;
    Result<void> replaceAll(const QList<Profile>& profiles) const;

private:
    explicit ProfileStore(QString path);

    Result<void> modifyProfiles(const std::function<Result<void>(QList<Profile>&)>& editFunction) const;

    VersionedJsonFile m_file;
};

} // namespace lockscope
