#include "core/deployment/profiles/Keychain.h"

#include "core/base/Platform.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/TestBus.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QStandardPaths>

namespace lockscope::test {

/// Tests password storage against a real GNOME Keyring on a private D-Bus session bus.
class KeychainTest : public QObject {
    Q_OBJECT

    const TestBus m_bus;
    QProcess m_keyring;

    static bool isKeyringOnBus()
    {
        QProcess dbusQuery;
        dbusQuery.start("dbus-send", {"--session", "--print-reply", "--dest=org.freedesktop.DBus", "/",
                                      "org.freedesktop.DBus.NameHasOwner", "string:org.freedesktop.secrets"});
        return dbusQuery.waitForFinished() && dbusQuery.readAll().contains("true");
    }

    static Endpoint fetchEndpoint(const Profile& profile)
    {
        return awaitCallback<Profile>([&](const auto& callback) { fetchPasswords(profile, callback); })
            .endpoints.first();
    }

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable("gnome-keyring-daemon").isEmpty())
            QSKIP("This needs gnome-keyring");
        qunsetenv("GNOME_KEYRING_CONTROL");
        qputenv("XDG_CURRENT_DESKTOP", "GNOME");

        platform::killOnParentExit(m_keyring);

        m_keyring.start("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
        m_keyring.write("test");
        m_keyring.closeWriteChannel();
        QVERIFY(waitUntil(isKeyringOnBus));
    }

    void cleanupTestCase()
    {
        m_keyring.kill();
        m_keyring.waitForFinished();
    }

    void storedPasswordAppliesOnlyToItsServer()
    {
        TestServer server;
        const Profile profile{.name = "staging", .endpoints = {server.endpoint()}};
        QVERIFY(ProfileStore::openSaved().save(profile));
        const auto storeResult =
            awaitCallback<Result<void>>([&](const auto& callback) { storePasswords(profile, callback); });
        QVERIFY2(storeResult, storeResult ? "" : qPrintable(storeResult.error().message));

        const Profile savedProfile = ProfileStore::openSaved().find("staging").value();
        QCOMPARE_EQ(fetchEndpoint(savedProfile), server.endpoint());
        QCOMPARE(runCli({"locks", "--profile", "staging"}).exitCode, 0);

        Profile otherHostProfile = savedProfile;
        otherHostProfile.endpoints[0].host = "elsewhere";
        VERIFY_EMPTY(fetchEndpoint(otherHostProfile).password);

        Profile renamedProfile = profile;
        renamedProfile.name = "preview";
        QVERIFY(awaitCallback<Result<void>>(
            [&](const auto& callback) { storePasswords(renamedProfile, callback, "staging"); }));
        QVERIFY(fetchEndpoint(savedProfile).isPasswordMissing);
        renamedProfile.endpoints = savedProfile.endpoints;
        QCOMPARE_EQ(fetchEndpoint(renamedProfile), server.endpoint());
        deletePasswords("preview");
        QVERIFY(fetchEndpoint(renamedProfile).isPasswordMissing);
    }
};

LOCKSCOPE_TEST(KeychainTest)

} // namespace lockscope::test

#include "KeychainTest.moc"
