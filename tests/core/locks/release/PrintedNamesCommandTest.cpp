#include "core/base/Bytes.h"
#include "core/base/Files.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Secrets.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/SmallDisk.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace lockscope::test {

/// Tests that a printed key or owner identifies the same lock when it is used as an argument, and contains no secret.
class PrintedNamesCommandTest : public QObject {
    Q_OBJECT

    static constexpr auto uuid = "0f8fad5b-d9cb-469f-a165-70867728950e";

    CliResult runRelease(const QString& key, const QString& owner, const QStringList& options = {}) const
    {
        return runCli(
            QStringList{"release", m_server.getUrl(), "--key", key, "--owner", owner, "--yes", "--verify", "0"}
            + options);
    }

    qint64 countKeys() { return m_server.runCommand({"DBSIZE"}).integer; }

    TestServer m_server;

private slots:
    void init() { runCommands(m_server, "SELECT 0\nFLUSHALL"); }

    void serialisedKeyIsPrintedUnwrapped()
    {
        m_server.runCommand({"SET", wrapJdkString("lock:coupon:7"), wrapJdkString(uuid), "EX", "600"});
        const QByteArray row = runCli({"locks", m_server.getUrl()}).stdoutData.split('\n').value(1).simplified();
        QCOMPARE(row.split(' ').mid(0, 2), QByteArrayList({"lock:coupon:7", uuid}));
        for (const char* glob : {"lock:coupon:7", "lock:*"})
            VERIFY_CONTAINS(runCli({"locks", m_server.getUrl(), "--match", glob}).stdoutData, "\n1 lock;");
        VERIFY_CONTAINS(runCli({"report", m_server.getUrl(), "--key", "lock:coupon:7"}).stdoutData, "0f8fad5b");
        VERIFY_CONTAINS(runRelease("lock:coupon:7", uuid).stdoutData, "Released.");
        QCOMPARE(countKeys(), 0);
    }

    void releaseDoesNotReportDeniedSerialisedKeyAsAbsent_data()
    {
        QTest::addColumn<QByteArray>("aclRules");
        QTest::newRow("command denied") << QByteArray("~* -get");
        QTest::newRow("key denied") << QByteArray("~order:*");
    }

    void releaseDoesNotReportDeniedSerialisedKeyAsAbsent()
    {
        QFETCH(QByteArray, aclRules);
        runCommands(m_server, "ACL SETUSER limited reset on >secret +@all allchannels " + aclRules);
        m_server.runCommand({"SET", wrapJdkString("order:42"), wrapJdkString(uuid), "EX", "600"});
        const QString url = "redis://limited:secret@" + m_server.getAddress();
        const auto releaseKey = [&url](const char* key) {
            return runCli({"release", url, "--key", key, "--owner", uuid, "--yes", "--verify", "0"});
        };
        QCOMPARE(releaseKey("order:42").exitCode, 3);
        QCOMPARE(countKeys(), 1);
        VERIFY_CONTAINS(releaseKey("order:43").stdoutData, "No such key");
    }

    void serverSideMatchFindsSerialisedKeyAndQueue()
    {
        m_server.populateKeys(200'001);
        m_server.runPipeline({{"SET", wrapJdkString("lock:a"), uuid, "EX", "600"},
                              {"RPUSH", "redisson_lock_queue:{lock:job}", threadA},
                              {"ZADD", "redisson_lock_timeout:{lock:job}", "4102444800000", threadA}});
        const CliResult run = runCli({"locks", m_server.getUrl(), "--match", "lock:*", "--json"});
        QCOMPARE(run.parseJson().value("locks").toArray().size(), 2);
    }

    void matchAcceptsKeyWithGlobCharacters()
    {
        runCommands(m_server, R"(MSET lock:[1] tok "lock:\xff" tok)");
        for (const char* printedKey : {"lock:[1]", R"("lock:\xff")", R"(lock:\xff)"})
            VERIFY_CONTAINS(runCli({"locks", m_server.getUrl(), "--match", printedKey}).stdoutData, "\n1 lock");
    }

    void similarKeyIsMasked()
    {
        runCommands(m_server, "SET app:aa11bb22cc33dd44ee55ff6600778899_LOCK web1|124");
        VERIFY_CONTAINS(runRelease("_LOCK", "x").stdoutData, "Similar keys: app:masked-");
    }

    void printedOwnerIsAccepted_data()
    {
        QTest::addColumn<QByteArray>("setupCommands");
        QTest::addColumn<QString>("owner");
        const QByteArray longOwner(150, 'o');
        QTest::newRow("label") << QByteArray("HSET lock:a $A 1") << "11111111… thread 41";
        QTest::newRow("cut") << "SET lock:a " + longOwner << QString(longOwner.first(100)) + "…";
        QTest::newRow("masked by a trace") << QByteArray("SET lock:a ") + uuid << QString(maskSecret(uuid));
        QTest::newRow("escaped") << QByteArray(R"(SET lock:a "a b\xff")") << R"("a b\xff")";
    }

    void printedOwnerIsAccepted()
    {
        QFETCH(QByteArray, setupCommands);
        QFETCH(QString, owner);
        runCommands(m_server, setupCommands);
        VERIFY_CONTAINS(runRelease("lock:a", owner).stdoutData, "Released.");
        QCOMPARE(countKeys(), 0);
    }

    void allOfAcceptsPrintedProcess()
    {
        runCommands(m_server, "HSET order:1 $A 1\nHSET order:2 $B 1");
        QCOMPARE(runCli({"release", m_server.getUrl(), "--all-of", "11111111…", "--yes"}).exitCode, 0);
        QCOMPARE(m_server.runCommand({"RANDOMKEY"}).bytes, "order:2");
        QCOMPARE(countKeys(), 1);
    }

    void ambiguousNameIsRefused()
    {
        runCommands(m_server, "HSET doc mode read $A 1 11111111-2222-4222-8222-222222222222:41 1");
        const CliResult ambiguousOwnerRun = runRelease("doc", "11111111… thread 41");
        QCOMPARE(ambiguousOwnerRun.exitCode, 1);
        VERIFY_CONTAINS(ambiguousOwnerRun.stderrData, "The owner is ambiguous");
        QCOMPARE(m_server.runCommand({"HLEN", "doc"}).integer, 3);

        runCommands(m_server, "SET nightly ADDED:2026-01-05T03:00:00.000Z@billing-2");
        VERIFY_CONTAINS(runRelease("nightly", "billing-2").stderrData, "The owner is ambiguous");

        m_server.runCommand({"MSET", "lock:w", uuid, wrapJdkString("lock:w"), uuid});
        VERIFY_CONTAINS(runRelease("lock:w", uuid).stderrData, "The key is ambiguous");
        VERIFY_CONTAINS(runRelease("lock:w", uuid, {"--quoted-input"}).stdoutData, "Released.");

        runCommands(m_server, "SET lock:a tok\nSELECT 3\nSET lock:a tok");
        const CliResult ambiguousKeyRun = runRelease("lock:a", "tok");
        QCOMPARE(ambiguousKeyRun.exitCode, 1);
        VERIFY_CONTAINS(ambiguousKeyRun.stderrData, "The key is ambiguous");
        QCOMPARE(countKeys(), 1);
    }

    void releaseFindsKeyInAnotherDatabase()
    {
        runCommands(m_server, "SELECT 3\nSET lock:a tok");
        VERIFY_CONTAINS(runRelease("lock:a", "tok").stdoutData, "/3  Released.");
        QCOMPARE(countKeys(), 0);
    }

    void mistypedKeySuggestsSimilarKeys()
    {
        runCommands(m_server, "SET lock:invoice:7 tok\nSET lock:other tok");
        for (const char* key : {"lock:invoce:7", "lock:ivnoice:7", "LOCK:INVOICE:7", "invoice:7"})
            QCOMPARE(runRelease(key, "tok").stdoutData,
                     "No such key holds a lock in database 0. Similar keys: lock:invoice:7.\n");
    }

    void keyNotMatchingFormatIsRefused_data()
    {
        QTest::addColumn<QByteArray>("setupCommands");
        QTest::newRow("redisson") << QByteArray("SET user:42 ada");
        QTest::newRow("shedlock") << QByteArray("SET user:42 ada");
        QTest::newRow("magento-session") << QByteArray("HSET user:42 owner ada");
        QTest::newRow("symfony") << QByteArray("ZADD user:42 1 ada");
    }

    void keyNotMatchingFormatIsRefused()
    {
        QFETCH(QByteArray, setupCommands);
        runCommands(m_server, setupCommands);
        const CliResult run = runRelease("user:42", "ada", {"--format", QTest::currentDataTag()});
        VERIFY_CONTAINS(run.stdoutData, "does not have the layout of the format");
        QCOMPARE(run.exitCode, 1);
        QCOMPARE(countKeys(), 1);
    }

    void sessionIdIsMaskedInEachOutput()
    {
        const QByteArray sessionId = "k3j5h2g9f8d7s6a5q4w3e2r1t0";
        const QByteArray key = "mdl_session_" + sessionId + ".lock";
        const QByteArray owner = "[pid 7] web-1:/course/view.php?sesskey=Zx81LmQp0a&id=2";
        m_server.runCommand({"SET", key, owner});
        const QTemporaryDir directory;
        const QString hookPath = directory.filePath("hook");
        QVERIFY(writeFile(hookPath, "#!/bin/sh\ncat >>\"$0.log\"\n"));
        QVERIFY(QFile::setPermissions(hookPath, QFile::ReadOwner | QFile::ExeOwner));

        const QJsonValue listedLock = runCli({"locks", m_server.getUrl(), "--json"}).parseJson().value("locks")[0];
        const QString maskedKey = listedLock["key"].toString();
        VERIFY_CONTAINS(runCli({"locks", m_server.getUrl(), "--show-secrets"}).stdoutData, key);
        VERIFY_CONTAINS(runCli({"locks", m_server.getUrl(), "--match", maskedKey}).stdoutData, "\n1 lock");
        QByteArrayList outputs;
        for (const QStringList& arguments : {QStringList{"locks", m_server.getUrl()},
                                             {"locks", m_server.getUrl(), "--csv"},
                                             {"watch", m_server.getUrl(), "--for", "2", "--on-finding", hookPath},
                                             {"report", m_server.getUrl(), "--key", maskedKey},
                                             {"release", m_server.getUrl(), "--key", maskedKey, "--owner", owner},
                                             {"release", m_server.getUrl(), "--key", maskedKey, "--owner",
                                              listedLock["holders"][0]["owner"].toString(), "--yes"},
                                             {"journal"},
                                             {"journal", "--json"}}) {
            const CliResult run = runCli(arguments);
            outputs += run.stdoutData + run.stderrData;
        }
        const QByteArray capture =
            "1767323045.000001 [0 10.0.0.1:4000] \"SET\" \"" + key + "\" \"" + owner + "\" \"NX\"\n";
        outputs += runCli({"trace", "--file", "-"}, capture).stdoutData;
        outputs += readFile(hookPath + ".log");
        for (const QByteArray& output : std::as_const(outputs))
            QVERIFY2(!output.isEmpty() && !output.contains(sessionId) && !output.contains("Zx81LmQp0a"), output);
        VERIFY_CONTAINS(outputs.last(), maskedKey);
        QCOMPARE(countKeys(), 0);
    }

    void serialisedSessionIdIsMaskedInEachOutput_data()
    {
        QTest::addColumn<QByteArray>("key");
        const QByteArray name = "mdl_session_k3j5h2g9f8d7s6a5q4w3e2r1t0.lock";
        QTest::newRow("JDK") << wrapJdkString(name);
        QTest::newRow("JSON") << QByteArray('"' + name + '"');
        QTest::newRow("binary prefix") << QByteArray("\xff" + name);
        QTest::newRow("quote in the id") << QByteArray(name).replace("k3j5", "k\"j5");
    }

    void serialisedSessionIdIsMaskedInEachOutput()
    {
        QFETCH(QByteArray, key);
        const QByteArray owner = wrapJdkString("[pid 7] web-1:/course/view.php?sesskey=Zx81LmQp0a&id=2");
        m_server.runCommand({"SET", key, owner});
        const QTemporaryDir directory;
        const QString hookPath = directory.filePath("hook");
        QVERIFY(writeFile(hookPath, "#!/bin/sh\ncat >>\"$0.log\"\n"));
        QVERIFY(QFile::setPermissions(hookPath, QFile::ReadOwner | QFile::ExeOwner));
        const auto appendDecodedBase64 = [](const QByteArray& output) {
            QByteArray text = output;
            for (const auto& match : QRegularExpression("base64.: ?.([A-Za-z0-9+/=]*)").globalMatch(QString(output)))
                text += QByteArray::fromBase64(match.captured(1).toLatin1());
            return text;
        };
        VERIFY_CONTAINS(
            appendDecodedBase64(runCli({"locks", m_server.getUrl(), "--json", "--show-secrets"}).stdoutData),
            "Zx81LmQp0a");

        const QByteArrayList row = runCli({"locks", m_server.getUrl()}).stdoutData.split('\n').value(1).split(' ');
        const QString printedKey = row.first();
        VERIFY_CONTAINS(printedKey, "mdl_session_masked-");
        QByteArrayList outputs;
        for (const QStringList& arguments :
             {QStringList{"locks", m_server.getUrl(), "--json"},
              {"locks", m_server.getUrl(), "--csv"},
              {"watch", m_server.getUrl(), "--json", "--for", "1", "--on-finding", hookPath},
              {"release", m_server.getUrl(), "--all-of", QString(maskSecret(owner)), "--json"},
              {"release", m_server.getUrl(), "--key", printedKey, "--owner", QString(maskSecret(owner)), "--yes",
               "--json"},
              {"journal", "--json"},
              {"journal", "--csv"}}) {
            const CliResult run = runCli(arguments);
            outputs += run.stdoutData + run.stderrData;
        }
        outputs += runCli({"trace", "--file", "-", "--json"}, "1767323045.000001 [0 10.0.0.1:4000] \"SET\" "
                                                                  + toQuotedText(key).toUtf8() + ' '
                                                                  + toQuotedText(owner).toUtf8() + " \"NX\"\n")
                       .stdoutData;
        outputs += readFile(hookPath + ".log");
        for (const QByteArray& output : std::as_const(outputs)) {
            const QByteArray text = appendDecodedBase64(output);
            QVERIFY2(!text.isEmpty() && !text.contains("h2g9f8d7s6a5") && !text.contains("Zx81LmQp0a"), text);
        }
        QCOMPARE(countKeys(), 0);
    }

    void truncatedSessionIdIsMasked()
    {
        const QByteArray sessionId = "k3j5h2g9f8d7s6a5q4w3e2r1t0";
        const QByteArray key = "PHPREDIS_SESSION:" + sessionId + "_LOCK";
        QCOMPARE(SecretMask({}, key)(toDisplayText(key, 40)),
                 QString("PHPREDIS_SESSION:" + maskSecret(sessionId) + "…"));
    }

    void controlCharacterInNoteIsEscaped()
    {
        runCommands(m_server, "SET lock:a tok");
        QCOMPARE(runRelease("lock:a", "tok", {"--note", "red \x1b[31m"}).exitCode, 0);
        for (const QStringList& arguments :
             {QStringList{"journal"}, {"journal", "--csv"}, {"report", m_server.getUrl(), "--key", "lock:a"}}) {
            const QByteArray output = runCli(arguments).stdoutData;
            VERIFY_CONTAINS(output, "\\x1b");
            QCOMPARE(output.count('\x1b'), 0);
        }
    }
};

LOCKSCOPE_TEST(PrintedNamesCommandTest)

} // namespace lockscope::test

#include "PrintedNamesCommandTest.moc"
