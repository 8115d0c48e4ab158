#include "core/deployment/profiles/ProfileStore.h"

#include "core/deployment/profiles/Keychain.h"
#include "tests/support/Assertions.h"
#include "tests/support/Await.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

class ProfileStoreTest : public QObject {
    Q_OBJECT

    const ProfileStore m_store = ProfileStore::openSaved();

    static Profile makeSampleProfile()
    {
        Endpoint endpoint = parseUrl("rediss+sentinel://ops:hunter2@a:1,b:2/main/3?sentinel_password=hunter2").value();
        endpoint.tls = {true, false, "/ca", "/cert", "/key", "cache.example.test"};
        endpoint.sshHost = "me@jump";
        endpoint.addressMap = {{"10.0.0.5:6379", {"::1", 7001}}};
        endpoint.isThisNodeOnly = true;
        endpoint.replyTimeout = 9s;
        return {.name = "결제 <prod>",
                .endpoints = {endpoint},
                .isRedlock = true,
                .isProduction = true,
                .rules = {.locks = {{"\xff*", "plain"}}, .excludedPatterns = {"cache:*"}},
                .thresholds = {.longHeld = 1min},
                .color = "#d83b3b"};
    }

    QByteArray readStoreFile() const
    {
        QFile file(m_store.path());
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    void overwriteStoreFile(const QByteArray& bytes) const
    {
        QFile file(m_store.path());
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(bytes);
    }

private slots:
    void init()
    {
        QFile::remove(m_store.path());
        QVERIFY(m_store.save(makeSampleProfile()));
    }

    void saveStoresEveryFieldExceptPasswords()
    {
        VERIFY_NOT_CONTAINS(readStoreFile(), "hunter2");
        overwriteStoreFile("\xef\xbb\xbf"
                           + readStoreFile().replace(
                               "\n", "\r\n")); // Adds a byte order mark and CRLF line endings, as a text editor may.
        Profile expected = makeSampleProfile();
        expected.endpoints[0].password = expected.endpoints[0].sentinel.password = {};
        expected.endpoints[0].isPasswordMissing = true;
        const Profile loaded = m_store.find(expected.name).value();
        QCOMPARE_EQ(loaded.endpoints, expected.endpoints);
        QCOMPARE_EQ(loaded.rules, expected.rules);
        QCOMPARE_EQ(loaded.thresholds, expected.thresholds);
        QVERIFY(loaded.isRedlock);
        QVERIFY(loaded.isProduction);
        QCOMPARE(loaded.color, expected.color);
    }

    void saveRejectsDuplicateName()
    {
        Profile otherProfile = makeSampleProfile();
        QVERIFY(!m_store.save(otherProfile));
        otherProfile.name = "renamed";
        QVERIFY(m_store.save(otherProfile, makeSampleProfile().name));
        VERIFY_CONTAINS(m_store.find(makeSampleProfile().name).error().message, "There are: renamed");
        QVERIFY(m_store.remove("renamed"));
        QVERIFY(m_store.load()->isEmpty());
    }

    void corruptOrNewerFileIsNotModified()
    {
        const QByteArray validContents = readStoreFile();
        const QList<std::pair<QByteArray, QString>> files{
            {validContents.left(validContents.size() / 2), "damaged"},
            {"", "damaged"},
            {"[]", "damaged"},
            {QByteArray(validContents).replace("\"production\": true", "\"production\": \"yes\""), "damaged"},
            {QByteArray(validContents).replace("\"version\": 1", "\"version\": 2"), "newer"}};
        for (const auto& [bytes, cause] : files) {
            overwriteStoreFile(bytes);
            VERIFY_CONTAINS(m_store.load().error().message, cause);
            QVERIFY(!m_store.save(makeSampleProfile(), makeSampleProfile().name));
            QVERIFY(!m_store.remove("x"));
            QVERIFY(!m_store.replaceAll({}));
            QCOMPARE(readStoreFile(), bytes);
        }
    }

    void passwordIsOnlyCachedInMemoryWithoutKeychain()
    {
        QVERIFY(
            !awaitCallback<Result<void>>([](const auto& callback) { storePasswords(makeSampleProfile(), callback); }));
        const auto fetchEndpoint = [&] {
            return awaitCallback<Profile>(
                       [&](const auto& callback) { fetchPasswords(*m_store.find(makeSampleProfile().name), callback); })
                .endpoints.first();
        };
        QVERIFY(fetchEndpoint().isPasswordMissing);
        cachePasswords(makeSampleProfile());
        QCOMPARE(fetchEndpoint().password, makeSampleProfile().endpoints.first().password);
        deletePasswords(makeSampleProfile().name);
        QVERIFY(fetchEndpoint().isPasswordMissing);
    }
};

LOCKSCOPE_TEST(ProfileStoreTest)

} // namespace lockscope::test

#include "ProfileStoreTest.moc"
