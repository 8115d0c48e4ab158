#include "tests/interop/Libraries.h"

#include "core/base/Bytes.h"
#include "core/keys/Serialised.h"
#include "tests/interop/CliTarget.h"
#include "tests/interop/LibraryClient.h"
#include "tests/support/Assertions.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QJsonArray>

namespace lockscope::test {

class LibrariesTest : public QObject {
    Q_OBJECT

private slots:
    void releaseLetsWaiterAcquireLock_data()
    {
        QTest::addColumn<int>("index");
        for (int index = 0; const LibraryTestCase& library : getLibraryTestCases())
            QTest::addRow("%s %s", qPrintable(library.driver), library.kind.constData()) << index++;
    }

    void releaseLetsWaiterAcquireLock()
    {
        QFETCH(int, index);
        const LibraryTestCase library = getLibraryTestCases().at(index);
        std::vector<TestServer> servers(library.serverCount);
        QList<Endpoint> endpoints;
        CliTarget target;
        for (const TestServer& server : servers) {
            endpoints += server.endpoint();
            target.arguments += server.getUrl();
        }
        if (servers.size() > 1)
            target.arguments += "--redlock";
        if (!library.pattern.isEmpty())
            target.arguments += {"--pattern", library.pattern};

        LibraryClient holder(library.driver, endpoints);
        LibraryClient waiter(library.driver, endpoints);
        const QByteArray response = holder.sendRequest("lock " + library.kind + ' ' + library.lockName);
        QVERIFY2(response.startsWith("locked "), response.constData());

        // No other key of the library is listed, not even as a possible lock.
        const QJsonArray locks = target.listLocks({"--possible"});
        QCOMPARE(locks.size(), 1);
        const QJsonValue lock = locks.first();
        const QByteArray key = bytesFromJson(lock["key"]);
        QCOMPARE(lock["format"].toString(), library.formatId);
        QCOMPARE(lock["confidence"].toString(), "sure");
        QVERIFY2(library.key.isEmpty() || key == library.key, key.constData());
        QVERIFY(library.libraryName.isEmpty() || lock["libraries"].toArray().contains(library.libraryName));
        QCOMPARE(parseHolderOwners(lock).size(), 1);
        const QByteArray owner = parseHolderOwners(lock).first();
        if (response == "locked -")
            QCOMPARE(owner, servers.front().runCommand({"GET", key}).bytes);
        else if (library.kind == "shedlock")
            QVERIFY2(owner.contains('@' + response.sliced(7)), owner.constData());
        else
            QCOMPARE(unwrapValue(owner), response.sliced(7));
        QCOMPARE(lock["holders"][0]["count"], library.holdCount);
        QVERIFY(lock["waiters"].isNull());
        const Millis ttl(lock["ttl_ms"].toInteger());
        QVERIFY(library.lease ? ttl > *library.lease - 2min && ttl <= *library.lease : lock["ttl_ms"].isNull());

        if (library.deletesSuccessor)
            VERIFY_CONTAINS(target.previewRelease(key, owner), "its successor's lock");

        servers.front().runCommand({"CONFIG", "RESETSTAT"});
        waiter.sendLine("lock " + (library.waiterKind.isEmpty() ? library.kind : library.waiterKind) + ' '
                        + library.lockName);
        QVERIFY(waitUntil([&] { return isWaiting(servers.front(), library.waitingCommand); }, 90s));
        QCOMPARE(target.findOwners(key), QByteArrayList{owner}); // The waiter's attempt was refused.

        QCOMPARE(target.releaseLock(key, owner), "released");
        const QByteArray waiterResponse = waiter.readResponse();
        QVERIFY2(waiterResponse.startsWith("locked "), waiterResponse.constData());

        const QByteArray lateUnlockResponse = holder.sendRequest("unlock " + library.kind + ' ' + library.lockName);
        QVERIFY2(lateUnlockResponse.startsWith(library.lateUnlockPrefix), lateUnlockResponse.constData());
        QCOMPARE(target.listLocks().isEmpty(), library.deletesSuccessor);
    }

    void releasePreservesLibraryData_data()
    {
        QTest::addColumn<QString>("driver");
        QTest::addColumn<QByteArray>("lock");
        QTest::addColumn<QByteArray>("dataPattern");
        for (const auto& [driver, lock, dataPattern] :
             {std::tuple("frameworks", "huey report", "huey.results.shop"),
              {"frameworks", "huey-expire report", "huey.r.shop.*-*"},
              {"frameworks", "rq default", "rq:scheduler:*"},
              {"frameworks", "celery-singleton shop.sync", "celery"},
              {"php", "phpredis-session k3v9q1m7c2h8t5r0b6n4d1f7sa", "PHPREDIS_SESSION:*sa"},
              {"go", "asynq email:send", "asynq:{default}:t:*"}}) {
            QTest::newRow(lock) << QString(driver) << QByteArray(lock) << QByteArray(dataPattern);
        }
    }

    void releasePreservesLibraryData()
    {
        QFETCH(QString, driver);
        QFETCH(QByteArray, lock);
        QFETCH(QByteArray, dataPattern);
        TestServer server;
        const CliTarget target{{server.getUrl()}};
        LibraryClient holder(driver, {server.endpoint()});
        VERIFY_STARTS_WITH(holder.sendRequest("lock " + lock), "locked ");
        const QJsonValue lockJson = target.listLocks().at(0);
        const QByteArray owner = parseHolderOwners(lockJson).value(0);
        const Reply keys = server.runCommand({"KEYS", dataPattern});
        QCOMPARE(keys.elements.size(), 1);
        const QByteArray key = keys.elements.front().bytes;
        const QMap<QByteArray, QByteArray> contentBefore = readKeyContent(server, key);

        QCOMPARE(target.releaseLock(bytesFromJson(lockJson["key"]), owner), "released");
        VERIFY_EMPTY(target.listLocks());
        QMap<QByteArray, QByteArray> expected = contentBefore;
        expected.remove(owner); // Huey stores its lock as a field of the results hash.
        QVERIFY(!expected.isEmpty());
        QCOMPARE(readKeyContent(server, key), expected);
    }

    void renewalRecreatesReleasedLock_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("expectedWarning");
        QTest::newRow("rq") << QByteArray("default") << QByteArray("takes the lock again");
        QTest::newRow("aioredlock") << QByteArray("lock:report") << QByteArray("brings the lock back");
    }

    void renewalRecreatesReleasedLock()
    {
        QFETCH(QByteArray, name);
        QFETCH(QByteArray, expectedWarning);
        TestServer server;
        const CliTarget target{{server.getUrl()}};
        LibraryClient holder("frameworks", {server.endpoint()});
        const QByteArray owner = holder.sendRequest("lock " + QByteArray(QTest::currentDataTag()) + ' ' + name).mid(7);
        const QJsonValue lockJson = target.listLocks().at(0);
        const QByteArray key = bytesFromJson(lockJson["key"]);
        VERIFY_CONTAINS(target.previewRelease(key, owner), expectedWarning);

        QCOMPARE(target.releaseLock(key, owner), "released");
        QCOMPARE(holder.sendRequest("renew - " + name), "renewed");
        QCOMPARE(parseHolderOwners(target.listLocks().at(0)), QByteArrayList{owner});
    }

    void phpSessionIsOverwrittenOnlyWithoutLease_data()
    {
        QTest::addColumn<bool>("isOverwritten");
        QTest::newRow("phpredis-session") << false;
        QTest::newRow("phpredis-endless") << true;
    }

    void phpSessionIsOverwrittenOnlyWithoutLease()
    {
        QFETCH(bool, isOverwritten);
        const QByteArray sessionId = "k3v9q1m7c2h8t5r0b6n4d1f7sa";
        const QByteArray lock = QByteArray(QTest::currentDataTag()) + ' ' + sessionId;
        const QByteArray sessionKey = "PHPREDIS_SESSION:" + sessionId;
        TestServer server;
        const CliTarget target{{server.getUrl()}};
        LibraryClient holder("php", {server.endpoint()});
        LibraryClient successor("php", {server.endpoint()});
        const QByteArray firstOwner = holder.sendRequest("lock " + lock).mid(7);
        QCOMPARE(target.releaseLock(sessionKey + "_LOCK", firstOwner), "released");
        const QByteArray secondOwner = successor.sendRequest("lock " + lock).mid(7);
        QCOMPARE(successor.sendRequest("unlock " + lock), "unlocked");

        holder.sendRequest("unlock " + lock);
        const QByteArray sessionData = server.runCommand({"GET", sessionKey}).bytes;
        QVERIFY2(sessionData.contains('"' + (isOverwritten ? firstOwner : secondOwner) + '"'), sessionData.constData());
    }

    void releaseRemovesOneDramatiqHolder()
    {
        TestServer server;
        const CliTarget target{{server.getUrl(), "--pattern", "exports"}};
        LibraryClient firstHolder("frameworks", {server.endpoint()});
        LibraryClient secondHolder("frameworks", {server.endpoint()});
        LibraryClient waiter("frameworks", {server.endpoint()});
        QCOMPARE(firstHolder.sendRequest("lock dramatiq-pair exports"), "locked -");
        QCOMPARE(secondHolder.sendRequest("lock dramatiq-pair exports"), "locked -");
        server.runCommand({"CONFIG", "RESETSTAT"});
        waiter.sendLine("lock dramatiq-pair exports");
        QVERIFY(waitUntil([&] { return server.getCallCount("watch") > 1; }, 90s));
        QVERIFY(!waiter.hasResponse());

        QCOMPARE(target.releaseLock("exports", "2", {"--format", "dramatiq"}), "released");
        QCOMPARE(waiter.readResponse(), "locked -");
        QCOMPARE(server.runCommand({"GET", "exports"}).bytes, "2");
        QCOMPARE_GT(server.runCommand({"PTTL", "exports"}).integer, 0);
    }

    void releaseOfAnyKeyFreesThreeKeyLock_data()
    {
        QTest::addColumn<QByteArray>("kind");
        for (const char* kind : {"rueidislock", "valkeylock"})
            QTest::newRow(kind) << QByteArray(kind);
    }

    void releaseOfAnyKeyFreesThreeKeyLock()
    {
        QFETCH(QByteArray, kind);
        TestServer server;
        const CliTarget target{{server.getUrl()}};
        LibraryClient holder("go", {server.endpoint()});
        LibraryClient waiter("go", {server.endpoint()});
        QCOMPARE(holder.sendRequest("lock " + kind + " report"), "locked -");
        // The library responds as soon as it has acquired two of the three keys.
        QVERIFY(waitUntil([&] { return server.runCommand({"DBSIZE"}).integer == 3; }, 90s));
        const QByteArray owner = server.runCommand({"GET", kind + ":0:report"}).bytes;
        const QJsonArray locks = target.listLocks();
        QCOMPARE(locks.size(), 3);
        for (const QJsonValue lock : locks) {
            QCOMPARE(lock["format"].toString(), kind);
            QCOMPARE(parseHolderOwners(lock), QByteArrayList{owner});
            QCOMPARE_GT(Millis(lock["ttl_ms"].toInteger()), 8min);
        }

        server.runCommand({"CONFIG", "RESETSTAT"});
        waiter.sendLine("lock " + kind + " report");
        QVERIFY(waitUntil([&] { return isWaiting(server, "eval"); }, 90s));
        for (const char* index : {":0:", ":1:", ":2:"}) // The waiter's attempt was refused.
            QCOMPARE(target.findOwners(kind + index + "report"), QByteArrayList{owner});

        QCOMPARE(target.releaseLock(kind + ":1:report", owner), "released");
        QCOMPARE(waiter.readResponse(), "locked -");
        QCOMPARE(holder.sendRequest("watch - report"), "lost");
        QCOMPARE(holder.sendRequest("unlock " + kind + " report"), "unlocked");
        const QJsonArray locksAfterRelease = target.listLocks();
        QCOMPARE_GE(locksAfterRelease.size(), 2);
        for (const QJsonValue lock : locksAfterRelease)
            VERIFY_NOT_CONTAINS(parseHolderOwners(lock), owner);
    }

private:
    static bool isWaiting(TestServer& server, const QByteArray& command)
    {
        const QByteArray info = server.runCommand({"INFO", "all"}).bytes;
        return (command.contains(':') && info.contains(command)) || info.contains("cmdstat_" + command)
               || info.contains("cmdstat_p" + command);
    }

    /// Returns the fields of a hash or, for another type, one entry from `key` to its DUMP. Returns an empty map if
    /// `key` does not exist.
    static QMap<QByteArray, QByteArray> readKeyContent(TestServer& server, const QByteArray& key)
    {
        const QByteArray type = server.runCommand({"TYPE", key}).bytes;
        if (type != "hash" && type != "none")
            return {{key, server.runCommand({"DUMP", key}).bytes}};
        QMap<QByteArray, QByteArray> fields;
        for (const Reply& field : server.runCommand({"HKEYS", key}).elements)
            fields[field.bytes] = server.runCommand({"HGET", key, field.bytes}).bytes;
        return fields;
    }
};

LOCKSCOPE_TEST(LibrariesTest)

} // namespace lockscope::test

#include "LibrariesTest.moc"
