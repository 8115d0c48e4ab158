#include "core/locks/report/TraceReport.h"
#include "core/locks/trace/FileTraceSession.h"
#include "tests/support/Assertions.h"
#include "tests/support/Await.h"
#include "tests/support/MonitorCaptureBuilder.h"
#include "tests/support/TestRunner.h"

#include <QTemporaryFile>

namespace lockscope::test {

/// Tests libraries that tests/interop cannot install, by replaying the commands that their source code sends.
class FrameworkTraceTest : public QObject {
    Q_OBJECT

    /// The commands that a client sends directly or, if `script` is not empty, the calls of one script.
    struct ClientOperation {
        QList<Command> commands;
        Command script;
    };

    const QByteArray m_address = "10.1.0.1:4000";
    const QByteArray m_hexId = "0c44e1b7aaaa4aaa8aaaaaaaaaaaaaaa";
    const QByteArray m_uuid = "11111111-1111-4111-8111-111111111111";

    void appendOperation(MonitorCaptureBuilder& capture, const ClientOperation& operation) const
    {
        if (!operation.script.isEmpty())
            capture.sendCommand(m_address, Command{"evalsha", QByteArray(40, 'a')} + operation.script,
                                operation.commands);
        for (const Command& command : operation.script.isEmpty() ? operation.commands : QList<Command>())
            capture.sendCommand(m_address, command);
        capture.advanceClock(200ms);
    }

    void verifyLockCycle(const QByteArray& format, const QByteArray& key, const ClientOperation& acquireOperation,
                         const ClientOperation& releaseOperation, const QByteArrayList& expectedFindings = {}) const
    {
        MonitorCaptureBuilder capture;
        appendOperation(capture, acquireOperation);
        const QList<trace::LockResult> heldLocks = capture.analyzeCapture().locks;
        QVERIFY2(heldLocks.size() == 1 && heldLocks.first().holders.size() == 1, format);
        QCOMPARE(heldLocks.first().key.name, key);
        QCOMPARE(heldLocks.first().format, format);
        QCOMPARE(heldLocks.first().holders.first().participant.clients.first().address, m_address);

        appendOperation(capture, releaseOperation);
        const trace::TraceResult result = capture.analyzeCapture();
        QVERIFY2(getLockResult(result, key).holders.isEmpty(), format);
        QCOMPARE(getLockResult(result, key).contention.acquisitionCount, 1);
        QCOMPARE(result.locks.size(), 1);
        QCOMPARE(getFindingIds(result), expectedFindings);
    }

private slots:
    void tracesStringLocks()
    {
        const auto verifyStringLock = [this](const QByteArray& format, const QByteArray& key, const QByteArray& owner,
                                             bool checksOwner) {
            verifyLockCycle(format, key, {{{"set", key, owner, "NX", "EX", "60"}}},
                            checksOwner ? ClientOperation{{{"get", key}, {"del", key}}, {"1", key, owner}}
                                        : ClientOperation{{{"del", key}}});
        };
        verifyStringLock("gitlab-lease", "gitlab:exclusive_lease:import:7", m_uuid, true);
        verifyStringLock("activejob-uniqueness", "activejob_uniqueness:mail_job:no_arguments", m_uuid, false);
        verifyStringLock("sentry", "l:digests:7", m_hexId, true);
        verifyStringLock("hangfire", "{hangfire}:Mailer.Send", m_uuid, true);
        verifyStringLock("moodle-session", "m_session_" + m_hexId + ".lock", "[pid 88] web-1:/my", false);
        verifyStringLock("laravel", "a_database_framework/command-mail:send", "Zx81KqLm02PbTt7a", false);
    }

    void tracesSidekiqUniqueJobs()
    {
        const QByteArray digest = "uniquejobs:" + m_hexId;
        const QByteArray key = digest + ":LOCKED";
        const QByteArray jobId = m_hexId.first(24);
        const Command script{"5",
                             digest,
                             digest + ":QUEUED",
                             digest + ":PRIMED",
                             key,
                             "uniquejobs:digests",
                             jobId,
                             "0",
                             "until_executed",
                             "1"};
        verifyLockCycle("sidekiq-unique-jobs", key,
                        {{{"HEXISTS", key, jobId},
                          {"HLEN", key},
                          {"ZADD", "uniquejobs:digests", "1700000000.5", digest},
                          {"HSET", key, jobId, "1700000000.5"},
                          {"LREM", digest + ":QUEUED", "-1", jobId},
                          {"LREM", digest + ":PRIMED", "1", jobId}},
                         script},
                        {{{"HLEN", key},
                          {"HEXISTS", key, jobId},
                          {"HDEL", key, jobId},
                          {"UNLINK", digest, digest + ":INFO"},
                          {"ZREM", "uniquejobs:digests", digest},
                          {"LPUSH", digest + ":QUEUED", "1"},
                          {"PEXPIRE", digest + ":QUEUED", "5000"}},
                         script});
    }

    void tracesNextcloudLocks()
    {
        const QByteArray key = "7f/lockfiles/" + m_hexId;
        const QByteArray exclusiveValue = "\"exclusive\"";
        verifyLockCycle("nextcloud", key, {{{"INCR", key}, {"EXPIRE", key, "3600"}}},
                        {{{"get", key}, {"del", key}}, {"1", key, "1"}}, {"non-atomic-take"});
        verifyLockCycle("nextcloud", key, {{{"SET", key, exclusiveValue, "NX", "EX", "3600"}}},
                        {{{"get", key}, {"del", key}}, {"1", key, exclusiveValue}});
    }

    void tracesMagentoLockWithoutSessionData()
    {
        const QByteArray key = "sess_" + m_hexId;
        const ClientOperation acquireOperation{{{"HINCRBY", key, "lock", "1"},
                                                {"HMSET", key, "pid", "web-1|88", "lock", "1", "req", "GET /cart"},
                                                {"EXPIRE", key, "21600"}}};
        const ClientOperation releaseOperation{{{"HMSET", key, "data", "card-number", "lock", "0"},
                                                {"HINCRBY", key, "writes", "1"},
                                                {"EXPIRE", key, "3600"}}};
        verifyLockCycle("magento-session", key, acquireOperation, releaseOperation);

        MonitorCaptureBuilder capture;
        appendOperation(capture, acquireOperation);
        appendOperation(capture, releaseOperation);
        appendOperation(capture, acquireOperation);
        QTemporaryFile file;
        QVERIFY(file.open());
        QCOMPARE_GT(file.write(capture.text()), 0);
        QVERIFY(file.flush());
        trace::FileTraceSession session(file.fileName());
        TRY_COMPARE(session.stage(), trace::TraceSession::Stage::Ended);
        QByteArray json;
        writeTraceJson(session, [&json](const QByteArray& chunk) { json += chunk; }, RedactionMode::Redacted);
        QVERIFY2(json.contains("sess_masked-") && !json.contains(m_hexId) && !json.contains("card-number"), json);
    }
};

LOCKSCOPE_TEST(FrameworkTraceTest)

} // namespace lockscope::test

#include "FrameworkTraceTest.moc"
