#include "core/deployment/profiles/ProfileStore.h"

#include "core/base/ApplicationInfo.h"
#include "core/base/Tr.h"
#include "core/deployment/profiles/ProfileJson.h"

#include <QDir>
#include <QJsonArray>
#include <QLockFile>

namespace lockscope {

ProfileStore::ProfileStore(QString path)
    : m_file{std::move(path)}
{
}

ProfileStore ProfileStore::openSaved()
{
    return ProfileStore(getDataPath("connections.json"));
}

ProfileStore ProfileStore::openLastUsed()
{
    return ProfileStore(getDataPath("last-connection.json"));
}

Result<QList<Profile>> ProfileStore::load() const
{
    const Result<QJsonObject> json = m_file.read("connections");
    if (!json)
        return fail(json.error());

    QList<Profile> profiles;
    for (const auto& entry : json->value("connections").toArray()) {
        const auto profile = profileFromJson(entry.toObject());
        if (!profile)
            return m_file.makeCorruptionError(profile.error().message);
        profiles.append(*profile);
    }
    std::ranges::sort(profiles,
                      [](const Profile& a, const Profile& b) { return a.name.localeAwareCompare(b.name) < 0; });
    return profiles;
}

Result<Profile> ProfileStore::find(const QString& name) const
{
    const auto profiles = load();
    if (!profiles)
        return fail(profiles.error());
    QStringList names;
    for (const Profile& profile : *profiles) {
        if (profile.name == name)
            return profile;
        names.append(profile.name);
    }
    return fail(names.isEmpty() ? Tr::tr("No connection is saved yet. Save one in Lockscope's window.")
                                : Tr::tr("No saved connection has that name. There are: %1.").arg(names.join(", ")));
}

bool ProfileStore::hasSafetyFlag(const Profile& profile, Profile::SafetyFlag flag) const
{
    if (profile.name.isEmpty())
        return profile.*flag;
    bool isFlagSet = profile.*flag;
    for (const Profile& storedProfile : load().value_or(QList<Profile>())) {
        if (storedProfile.name == profile.name)
            return storedProfile.*flag;
        isFlagSet |=
            storedProfile.*flag
            && std::ranges::equal(storedProfile.endpoints, profile.endpoints, {}, &Endpoint::toUrl, &Endpoint::toUrl);
    }
    return isFlagSet;
}

Profile ProfileStore::matchSavedProfile(const Profile& profile) const
{
    const auto getRouteKey = [](const Endpoint& endpoint) { return endpoint.toUrl() + endpoint.sshHost; };
    QList<Profile> matchingProfiles = profile.name.isEmpty() ? load().value_or(QList<Profile>()) : QList<Profile>();
    matchingProfiles.removeIf([&](const Profile& storedProfile) {
        return storedProfile.isRedlock != profile.isRedlock
               || !std::ranges::equal(storedProfile.endpoints, profile.endpoints, {}, getRouteKey, getRouteKey);
    });
    if (matchingProfiles.isEmpty())
        return profile;
    Profile matchedProfile = std::ranges::max(matchingProfiles, {}, [](const Profile& candidate) {
        return std::pair(candidate.isProduction, candidate.isTraceForbidden);
    });
    matchedProfile.endpoints = profile.endpoints;
    matchedProfile.isTraceForbidden |= profile.isTraceForbidden;
    if (profile.rules != LockRules())
        matchedProfile.rules = profile.rules;
    return matchedProfile;
}

Result<void> ProfileStore::saveEdits(const Profile& originalProfile, const Profile& editedProfile) const
{
    return find(editedProfile.name).and_then([&](Profile storedProfile) {
        const auto copyChangedFields = [&](auto... setting) {
            ((originalProfile.*setting == editedProfile.*setting
                  ? void()
                  : void(storedProfile.*setting = editedProfile.*setting)),
             ...);
        };
        copyChangedFields(&Profile::search, &Profile::rules, &Profile::thresholds, &Profile::isRecorded,
                          &Profile::retention);
        return save(storedProfile, storedProfile.name);
    });
}

Result<void> ProfileStore::save(const Profile& profile, const QString& previousName) const
{
    if (profile.name.isEmpty())
        return fail(Tr::tr("Give the connection a name to save it."));
    return modifyProfiles([&](QList<Profile>& profiles) -> Result<void> {
        profiles.removeIf([&](const Profile& other) { return other.name == previousName; });
        if (std::ranges::count(profiles, profile.name, &Profile::name) > 0)
            return fail(Tr::tr("Another connection is named \"%1\".").arg(profile.name));
        profiles.append(profile);
        return {};
    });
}

Result<void> ProfileStore::remove(const QString& name) const
{
    return modifyProfiles([&](QList<Profile>& profiles) {
        profiles.removeIf([&](const Profile& other) { return other.name == name; });
        return Result<void>();
    });
}

Result<void> ProfileStore::replaceAll(const QList<Profile>& profiles) const
{
    return modifyProfiles([&](QList<Profile>& storedProfiles) {
        storedProfiles = profiles;
        return Result<void>();
    });
}

Result<void> ProfileStore::modifyProfiles(const std::function<Result<void>(QList<Profile>&)>& editFunction) const
{
    QDir().mkpath(QFileInfo(path()).path());
    QLockFile lock(path() + ".lock");
    if (!lock.tryLock(200ms) && lock.error() == QLockFile::LockFailedError)
        return fail(Tr::tr("Another Lockscope is writing %1. Try again.").arg(path()));
    auto profiles = load();
    if (!profiles)
        return fail(profiles.error());
    if (auto editResult = editFunction(*profiles); !editResult)
        return editResult;

    QJsonArray jsonArray;
    for (const Profile& profile : std::as_const(*profiles))
        jsonArray.append(profileToJson(profile));
    return m_file.write({{"connections", jsonArray}});
}

} // namespace lockscope
