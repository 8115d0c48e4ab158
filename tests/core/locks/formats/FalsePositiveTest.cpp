#include "tests/support/Cli.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QRandomGenerator>

namespace lockscope::test {

class FalsePositiveTest : public QObject {
    Q_OBJECT

private slots:
    void searchListsNoneOfMillionNonLockKeys()
    {
#ifdef NDEBUG
        constexpr bool isOptimizedBuild = true;
#else
        const bool isOptimizedBuild = qEnvironmentVariableIsSet("LOCKSCOPE_PROGRAMS");
#endif
        const int iterationCount =
            isOptimizedBuild ? 20'000 : 1000; // A debug build would take minutes for the full count.
        TestServer server;
        for (int batchStart = 0; batchStart < iterationCount; batchStart += 1000) {
            QList<Command> commands;
            for (int i = batchStart; i < batchStart + 1000; ++i)
                commands += makeApplicationData(QByteArray::number(i)) + makeFrameworkData(QByteArray::number(i));
            server.runPipeline(commands);
        }
        QCOMPARE(server.runCommand({"DBSIZE"}).integer, 50 * iterationCount);
        runCommands(server, "HSET order:42 $A 1"); // A positive control: the search must find this lock.

        const CliResult run = runCli({"locks", server.getUrl(), "--possible", "--json"});
        QCOMPARE(run.exitCode, 0);
        QCOMPARE(run.parseJson().value("nodes")[0]["coverage"], "all");
        QStringList keys;
        for (const QJsonValue lock : run.parseJson().value("locks").toArray())
            keys += lock["key"].toString();
        QCOMPARE(keys.mid(0, 5).join(' '), "order:42");
    }

private:
    QByteArray generateBytes(int count)
    {
        QByteArray result;
        while (result.size() < count)
            result += char(m_random.bounded(256));
        return result;
    }

    QByteArray generateUuid() { return QUuid::fromRfc4122(generateBytes(16)).toByteArray(QUuid::WithoutBraces); }

    QList<Command> makeApplicationData(const QByteArray& suffix)
    {
        return {
            {"SET", "session:" + generateUuid(), generateUuid(), "EX", "1800"},
            {"SET", "sess:" + generateBytes(24).toBase64(), generateBytes(16).toHex(), "EX", "1800"},
            {"HSET", "spring:session:sessions:" + generateUuid(), "creationTime", "1767323045678",
             "maxInactiveInterval", "1800"},
            {"SET", "idempotency:" + suffix, generateUuid(), "EX", "1800"},
            {"SET", "password-reset:" + suffix, generateBytes(16).toBase64(), "EX", "1800"},
            {"SET", "api:key:" + suffix, generateBytes(18).toBase64()},
            {"SET", "cache:product:" + suffix, R"({"name":"Smart lock","owner":"shop"})", "EX", "1800"},
            {"SET", "cache:page:/door-lock/" + suffix, "<html>A lock for your door</html>", "EX", "1800"},
            {"SET", "app_database_app_cache_:user:" + suffix, R"(s:5:"Alice";)", "EX", "1800"},
            {"SET", "rate:10.0.0." + suffix, "1", "EX", "1800"},
            {"SET", "views:" + suffix, suffix},
            {"SET", "blocklist:" + suffix, "1"},
            {"SADD", "blocked:ips:" + suffix, "10.0.0.1", "10.0.0.2"},
            {"SET", "clock:" + suffix, "1767323045678"},
            {"SET", "연락처:" + suffix, "010-0000-0000"},
            {"RPUSH", "queue:mail:" + suffix, generateUuid(), generateUuid()},
            {"ZADD", "ratelimit:window:" + suffix, "1767323045678", generateUuid()},
            {"HSET", "stats:" + suffix, "views", "3", "clicks", "1"},
            {"HSET", "cart:" + suffix, generateUuid(), "1"},
            {"HSET", "unlocked:levels:" + suffix, "1", "1"},
        };
    }

    /// Returns commands that create the non-lock keys of the frameworks whose lock formats are supported.
    QList<Command> makeFrameworkData(const QByteArray& suffix)
    {
        const QByteArray hexId = generateBytes(16).toHex();
        const QByteArray pickle = "\x80\x04\x95" + generateBytes(20);
        return {
            {"HSET", "sess_" + hexId, "data", "cart|a:0:{}", "lock", "0", "pid", "web-1|" + suffix, "wait", "0"},
            {"SET", "PHPREDIS_SESSION:" + hexId, "user|i:7;", "EX", "1800"},
            {"SET", "mdl_session_" + hexId, R"(s:9:"USER|O:8:";)", "EX", "1800"},
            {"SET", "7f/filecache/" + hexId, R"("exclusive")", "EX", "1800"},
            {"SET", "7f/lockfiles/" + hexId, "0", "EX", "1800"},
            {"SET", "uniquejobs:" + hexId, generateBytes(12).toHex()},
            {"SET", "uniquejobs:" + hexId + ":INFO", R"({"worker":"Mail","type":"until_executed","lock_args":[]})"},
            {"HSET", "web-1:" + suffix + ':' + generateBytes(6).toHex(), "beat", "1767323045.25", "busy", "1"},
            {"SET", "stat:processed:" + suffix, suffix},
            {"SET", "celery-task-meta-" + generateUuid(), R"({"status": "SUCCESS"})", "EX", "1800"},
            {"SADD", "_kombu.binding.q" + suffix, "celery\x06\x16"},
            {"HSET", "redbeat:task" + suffix, "definition", "{}", "meta", "{}"},
            {"SET", ":1:user:" + suffix, pickle, "EX", "1800"},
            {"SET", ":1:visits:" + suffix, suffix},
            {"HSET", "huey.results.app" + suffix, generateUuid(), pickle},
            {"SET", "huey.r.shop." + generateUuid(), pickle, "EX", "1800"},
            {"HSET", "rq:job:" + generateUuid(), "status", "finished", "worker_name", hexId},
            {"HSET", "rq:worker:" + hexId, "hostname", "web-1", "pid", suffix},
            {"ZADD", "rq:wip:q" + suffix, "1767323045", generateUuid()},
            {"HSET", "dramatiq:q" + suffix + ".msgs", generateUuid(), "{}"},
            {"SET", "dramatiq-mutex:" + suffix, "0", "EX", "1800"},
            {"HSET", "asynq:{mail}:t:" + generateUuid(), "state", "pending", "unique_key",
             "asynq:{mail}:unique:a:" + hexId},
            {"ZADD", "asynq:{q" + suffix + "}:lease", "1767323045", generateUuid()},
            {"HSET", "bull:mail:" + suffix, "data", "{}", "processedOn", "1767323045678"},
            {"SET", "bull:q" + suffix + ":stalled-check", "1767323045678", "EX", "1800"},
            {"SET", "bull:q" + suffix + ":id", suffix},
            {"HSET", "{hangfire}:job:" + hexId, "State", "Succeeded", "Type", "Mailer"},
            {"SET", "{hangfire}:stats:succeeded:" + suffix, suffix},
            {"SET", "cache:gitlab:project:" + suffix, generateUuid(), "EX", "1800"},
            {"SET", "redisson-counter:" + suffix, "0"},
        };
    }

    QRandomGenerator m_random{1};
};

LOCKSCOPE_TEST(FalsePositiveTest)

} // namespace lockscope::test

#include "FalsePositiveTest.moc"
