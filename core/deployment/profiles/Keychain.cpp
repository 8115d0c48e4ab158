#include "core/deployment/profiles/Keychain.h"

#include "core/base/Bytes.h"

#include <QJsonDocument>

#include <qt6keychain/keychain.h>

namespace lockscope {
namespace {

/// The job deletes itself when it finishes.
template <class Job>
Job* createKeychainJob(const QString& profileName)
{
    auto* job = new Job("Lockscope");
    job->setKey(profileName);
    return job;
}

/// Keyed by profile name.
QHash<QString, QJsonObject>& getSecretCache()
{
    static QHash<QString, QJsonObject> secrets;
    return secrets;
}

QJsonObject collectSecrets(const Profile& profile)
{
    QJsonObject secrets;
    for (const Endpoint& endpoint : profile.endpoints) {
        if (!endpoint.password.isEmpty() || !endpoint.sentinel.password.isEmpty()) {
            secrets.insert(getCredentialKey(endpoint),
                           QJsonObject{{"password", bytesToStoredJson(endpoint.password)},
                                       {"sentinel", bytesToStoredJson(endpoint.sentinel.password)}});
        }
    }
    return secrets;
}

Profile applyPasswords(Profile profile, const QJsonObject& secrets)
{
    for (Endpoint& endpoint : profile.endpoints) {
        const QJsonValue entry = secrets[getCredentialKey(endpoint)];
        if (!endpoint.isPasswordMissing || !entry.isObject())
            continue;
        endpoint.password = bytesFromJson(entry["password"]);
        endpoint.sentinel.password = bytesFromJson(entry["sentinel"]);
        endpoint.isPasswordMissing = false;
    }
    return profile;
}

} // namespace

void storePasswords(const Profile& profile, const Callback<Result<void>>& callback, const QString& previousName)
{
    const QJsonObject secrets = collectSecrets(profile);
    if (!previousName.isEmpty() && std::ranges::none_of(profile.endpoints, &Endpoint::hasPassword))
        deletePasswords(previousName);
    if (secrets.isEmpty())
        return callback.post({});

    getSecretCache().remove(profile.name);
    auto* job = createKeychainJob<QKeychain::WritePasswordJob>(profile.name);
    job->setTextData(QString::fromUtf8(QJsonDocument(secrets).toJson(QJsonDocument::Compact)));
    QObject::connect(job, &QKeychain::Job::finished, job, [job, callback, previousName] {
        if (job->error() == QKeychain::NoError && !previousName.isEmpty() && previousName != job->key())
            deletePasswords(previousName);
        callback(job->error() == QKeychain::NoError ? Result<void>() : fail(job->errorString(), Error::Kind::Rejected));
    });
    job->start();
}

void fetchPasswords(const Profile& profile, const Callback<Profile>& callback)
{
    if (profile.name.isEmpty() || std::ranges::none_of(profile.endpoints, &Endpoint::isPasswordMissing))
        return callback.post(profile);
    auto* job = createKeychainJob<QKeychain::ReadPasswordJob>(profile.name);
    QObject::connect(job, &QKeychain::Job::finished, job, [job, profile, callback] {
        callback(applyPasswords(applyPasswords(profile, getSecretCache().value(profile.name)),
                                QJsonDocument::fromJson(job->textData().toUtf8()).object()));
    });
    job->start();
}

void cachePasswords(const Profile& profile)
{
    if (!profile.name.isEmpty())
        getSecretCache().insert(profile.name, collectSecrets(profile));
}

void deletePasswords(const QString& profileName)
{
    getSecretCache().remove(profileName);
    createKeychainJob<QKeychain::DeletePasswordJob>(profileName)->start();
}

QString getCredentialKey(Endpoint endpoint)
{
    endpoint.database = 0;
    endpoint.isDatabaseZeroExplicit = false;
    return endpoint.toUrl();
}

} // namespace lockscope
