#include "core/lab/Examples.h"
#include "core/lab/LabFormatting.h"
#include "core/lessons/Course.h"
#include "core/script/run/ReplyFormatting.h"
#include "tests/support/Assertions.h"
#include "tests/support/BruteForceChecker.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QRandomGenerator>

namespace lockscope::test {

class ModelCheckerTest : public QObject {
    Q_OBJECT

    using enum lab::Fault;

    static inline const QByteArray setNxCode = "return redis.call('SET', key, me, 'NX', 'PX', 5000)";
    static inline const QByteArray compareAndDeleteCode =
        "redis.call('EVAL', \"if redis.call('GET', KEYS[1]) == ARGV[1] then "
        "redis.call('DEL', KEYS[1]) end\", 1, key, me)";
    static inline const QByteArray watchAndDeleteCode =
        "redis.call('WATCH', key) if redis.call('GET', key) ~= me then return redis.call('UNWATCH') end "
        "redis.call('MULTI') redis.call('DEL', key) redis.call('EXEC')";

    static QByteArray makeLockCode(const QByteArray& acquireBody, const QByteArray& releaseBody = compareAndDeleteCode,
                                   const QByteArray& renewBody = {})
    {
        return "function acquire(key, me)\n" + acquireBody + "\nend\nfunction release(key, me)\n" + releaseBody
               + "\nend\n" + (renewBody.isEmpty() ? renewBody : "function renew(key, me)\n" + renewBody + "\nend");
    }
    static QByteArray loadExample(const QString& name) { return lab::LockExample{name}.loadCode(); }
    static QString findViolationIds(const QByteArray& code, const lab::Scenario& scenario)
    {
        const lab::ModelCheckResult result = lab::checkModel(code, scenario);
        QStringList ids;
        for (const lab::Counterexample& violation : result.violations)
            ids.append(violation.trace.findViolationStep(violation.violationKind) >= 0
                           ? getId(violation.violationKind)
                           : "not shown: " + getId(violation.violationKind));
        return result.isExhaustive ? ids.join(u' ') : describeFailure(result);
    }

private slots:
    void lessonViolationIsFoundAndFixRemovesIt()
    {
        using enum lab::ViolationKind;
        const QList<lab::ViolationKind> expectedKinds{BothHold,           Stuck,        RemovedForeignLock,
                                                      RemovedForeignLock, SelfDeadlock, Overlap,
                                                      BothHold,           BothHold,     Overlap};
        const QList<Lesson> races = loadBundledCourses().at(1).lessons;
        for (qsizetype lessonNumber = 1; const Lesson& lesson : races) {
            const auto& [fix, brokenRace, fixedRace] = std::get<RaceLesson>(lesson.content);
            const lab::ViolationKind expectedKind = expectedKinds.at(lessonNumber - 1);
            const QList<lab::Counterexample> violations =
                lab::checkModel(brokenRace.experiment->code, brokenRace.experiment->scenario).violations;
            const auto violation = std::ranges::find(violations, expectedKind, &lab::Counterexample::violationKind);
            QVERIFY2(violation != violations.end(), qPrintable(lesson.id));
            if (fixedRace.experiment) { // The Redlock lesson has no experiment, because it uses several servers.
                lab::Experiment fixedExperiment = *fixedRace.experiment;
                fixedExperiment.schedule = violation->trace.schedule;
                QVERIFY2(lab::executeSchedule(fixedExperiment).findViolationStep(expectedKind) < 0,
                         qPrintable(lesson.id));
                // The fix of lesson 3 leaves a race, which is the subject of lesson 4.
                QCOMPARE(findViolationIds(fixedExperiment.code, fixedExperiment.scenario).contains(getId(expectedKind)),
                         lessonNumber == 3);
            }
            ++lessonNumber;
        }
    }

    void checkReportsExpectedViolations_data()
    {
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<lab::Scenario>("scenario");
        QTest::addColumn<QString>("flaws");
        const auto addRow = [](const char* name, const QByteArray& code, const lab::Scenario& scenario,
                               const char* expectedViolations) {
            QTest::newRow(name) << code << scenario << expectedViolations;
        };
        const lab::Scenario slowScenario{2, {Crash, SlowClient}};
        const QByteArray acquireOrReturnCode =
            "if not redis.call('SET', key, me, 'NX', 'PX', 5000) then return false end ";
        addRow("standard", makeLockCode(setNxCode), {3, {Crash}}, "");
        addRow("standard, slow", makeLockCode(setNxCode), slowScenario, "overlap");
        addRow("standard, failover", makeLockCode(setNxCode), {2, {Failover}}, "both-hold");
        addRow("a lease of 1 ms", makeLockCode("return redis.call('SET', key, me, 'NX', 'PX', 1)"), {2, {Crash}}, "");
        addRow("no NX", makeLockCode("return redis.call('SET', key, 1, 'PX', 5000)", "redis.call('DEL', key)"), {2, {}},
               "both-hold removed-others-lock");
        addRow("test, then set",
               makeLockCode("return redis.call('EXISTS', key) == 0 and redis.call('SET', key, me, 'PX', 5000)"),
               {2, {}}, "both-hold removed-others-lock");
        const auto makeLockWithFailurePath = [](const QByteArray& statement) {
            return makeLockCode("local ok = redis.call('SET', key, me, 'NX', 'PX', 5000) if not ok then " + statement
                                + " end return ok");
        };
        addRow("acquire deletes the lock when refused", makeLockWithFailurePath("redis.call('DEL', key)"), {2, {}},
               "removed-others-lock");
        addRow("acquire renames the lock when refused", makeLockWithFailurePath("redis.pcall('RENAME', key, 'old')"),
               {2, {}}, "removed-others-lock");
        addRow("acquire replaces the token when refused",
               makeLockWithFailurePath("redis.call('SET', key, me, 'XX', 'KEEPTTL')"), {2, {}}, "removed-others-lock");
        addRow("acquire deletes only its own lock when refused", makeLockWithFailurePath(compareAndDeleteCode),
               {3, {Crash}}, "");
        addRow("contenders increment a counter",
               makeLockCode("return redis.call('INCR', key) == 1", "redis.call('DEL', key)"), {3, {}}, "");
        addRow("a contender increments and deletes a counter",
               makeLockCode("if redis.call('INCR', key) == 1 then return true end redis.call('DEL', key)",
                            "redis.call('DEL', key)"),
               {2, {}}, "removed-others-lock");
        addRow("renew deletes the lock of another",
               makeLockCode(setNxCode, compareAndDeleteCode,
                            "if redis.call('GET', key) == me then return true end redis.call('DEL', key) return false"),
               slowScenario, "overlap removed-others-lock renewed-others-lock");
        addRow("0 is a refusal", makeLockCode("return redis.call('SETNX', key, me)"), {2, {}}, "");
        addRow("never", makeLockCode("redis.call('SET', key, me, 'NX', 'PX', 5000)"), slowScenario, "never-acquired");
        addRow("no release", makeLockCode("return redis.call('SETNX', key, me) == 1", ""), {2, {}}, "stuck");
        addRow("no release, but a lease", makeLockCode(setNxCode, ""), {2, {Crash}}, "not-released");
        addRow("a release of another key", makeLockCode(setNxCode, "redis.call('DEL', me)"), {2, {}}, "not-released");
        addRow("a waiter gives the lease",
               makeLockCode("if redis.call('SETNX', key, me) == 1 then redis.call('PEXPIRE', key, 9) return true end "
                            "if redis.call('PTTL', key) == -1 then redis.call('PEXPIRE', key, 9) end return false"),
               {2, {Crash}}, "");
        addRow("bounded retries",
               makeLockCode("for i = 1, 3 do if redis.call('SET', key, me, 'NX', 'PX', 9) then return true end end"),
               {2, {Crash}}, "");
        addRow("WATCH", makeLockCode(setNxCode, watchAndDeleteCode), slowScenario, "overlap");
        addRow("MULTI without WATCH",
               makeLockCode(setNxCode, QByteArray(watchAndDeleteCode).replace("redis.call('WATCH', key)", "")),
               slowScenario, "overlap removed-others-lock");
        addRow("a signal list",
               makeLockCode(setNxCode,
                            compareAndDeleteCode + " redis.call('DEL', 'signal') redis.call('LPUSH', 'signal', 1)"),
               slowScenario, "overlap");
        addRow("fenced", makeLockCode(acquireOrReturnCode + "return true, redis.call('INCR', 'fence')"),
               {3, {Crash, SlowClient}}, "");
        addRow("a token drawn too early",
               makeLockCode("local token = redis.call('INCR', 'fence') " + acquireOrReturnCode + "return true, token"),
               slowScenario, "overlap");
        addRow("a token that is heard late",
               makeLockCode(
                   "local token = redis.call('EVAL', \"return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'EX', 9) and "
                   "redis.call('INCR', 'fence')\", 1, key, me) "
                   "redis.call('WAIT', 1, 9) return token, token"),
               {3, {Crash, SlowClient}}, "");
        addRow("a renewal that gives up", makeLockCode(setNxCode, compareAndDeleteCode, "return false"), {2, {LongJob}},
               "renewal-refused");
        addRow("a constant token", makeLockCode(acquireOrReturnCode + "return true, 7"), slowScenario, "overlap");
        addRow(
            "a token that expires",
            makeLockCode(
                acquireOrReturnCode
                + "local token = redis.call('INCR', 'fence') redis.call('EXPIRE', 'fence', 9999) return true, token"),
            slowScenario, "overlap");
        addRow("a renewal that does nothing", makeLockCode(setNxCode, compareAndDeleteCode, "return true"),
               {2, {LongJob}}, "overlap not-renewed");
        addRow("an unchecked renewal",
               makeLockCode(setNxCode, compareAndDeleteCode, "return redis.call('PEXPIRE', key, 5000)"), slowScenario,
               "overlap renewed-others-lock");
        addRow("re-entry with no count",
               makeLockCode("return redis.call('GET', key) == me or redis.call('SET', key, me, 'NX', 'PX', 9)"),
               {2, {}, true}, "both-hold");
        addRow(
            "globals, pcall and a cached script",
            "TTL = 9\nlocal function acquire(key, me) local ok, reply = pcall(redis.call, 'SET', key, me, 'NX', 'PX', "
            "TTL) return ok and reply end\n"
            "function release(key, me) local sha = redis.call('SCRIPT', 'LOAD', \"return redis.call('DEL', KEYS[1])\") "
            "redis.call('EVALSHA', sha, 1, key) end",
            {2, {Crash}}, "");
        for (const char* name : {"engine-plain", "engine-reentrant"}) {
            const bool isReentrant = QByteArrayView(name).endsWith("reentrant");
            addRow(name, loadExample(name), {3, {Crash, LongJob}, isReentrant}, "");
            addRow(QByteArray(name + QByteArray(", all faults")), loadExample(name),
                   {2, {Crash, SlowClient, Failover}, isReentrant}, "both-hold overlap");
        }
    }

    void checkReportsExpectedViolations()
    {
        QFETCH(QByteArray, code);
        QFETCH(lab::Scenario, scenario);
        QTEST(findViolationIds(code, scenario), "flaws");
    }

    void checkAgreesWithBruteForceEnumeration()
    {
        QRandomGenerator random(16);
        const auto pickRandom = [&](const QByteArrayList& choices) { return choices[random.bounded(choices.size())]; };
        const QByteArrayList acquireBodies{
            setNxCode,
            "return redis.call('SETNX', key, 1)",
            "return redis.call('INCR', key) == 1",
            "return redis.call('HSETNX', key, me, 1)",
            "return redis.call('SETNX', key, me) == 1 and redis.call('EXPIRE', key, 9)",
            "return not redis.call('GET', key) and redis.call('SET', key, me, 'EX', 9)",
            "return redis.call('SET', key, me, 'NX', 'EX', 9) and true, redis.call('INCR', 'fence')",
            "return redis.call('SET', key, me, 'XX')"};
        const QByteArrayList releaseBodies{"", "redis.call('DEL', key)",
                                           "if redis.pcall('GET', key) == me then redis.call('DEL', key) end",
                                           "redis.call('PEXPIRE', key, 5)"};
        QSet<lab::ViolationKind> observedKinds;
        for (int iteration = 0; iteration < 40; ++iteration) {
            const QByteArray code = makeLockCode(pickRandom(acquireBodies), pickRandom(releaseBodies));
            const QList<QList<lab::Fault>> faults{{},        {Crash},   {SlowClient}, {Crash, SlowClient},
                                                  {LongJob}, {Failover}};
            const lab::Scenario scenario{2, faults[random.bounded(faults.size())], iteration % 8 == 0};
            QMap<lab::ViolationKind, qsizetype> shortestLengths;
            for (const lab::Counterexample& violation : lab::checkModel(code, scenario).violations) {
                shortestLengths[violation.violationKind] =
                    violation.violationKind == lab::ViolationKind::NeverAcquired
                        ? 0
                        : violation.trace.findViolationStep(violation.violationKind) + 1;
                observedKinds.insert(violation.violationKind);
            }
            QVERIFY2(shortestLengths == BruteForceChecker(code, scenario).shortestLengths,
                     code + describeScenario(scenario).toUtf8());
        }
        QCOMPARE_GE(observedKinds.size(), 5);
    }

    /// The lab restores the keys before each step and emulates transactions. This test restores nothing and gives each
    /// client its own connection.
    void scheduleGivesSameRepliesOnRealConnections()
    {
        QRandomGenerator random(17);
        TestServer server;
        for (int iteration = 0; iteration < 24; ++iteration) {
            lab::Experiment experiment{
                QByteArrayList{makeLockCode(setNxCode, watchAndDeleteCode).replace("5000", "500000"),
                               loadExample("reentrant"), loadExample("fenced")}[iteration % 3],
                {2, {SlowClient}}};
            for (int i = 0; i < 16; ++i)
                experiment.schedule.append(
                    {random.bounded(5) == 0 ? lab::ScheduleAction::Kind::Expire : lab::ScheduleAction::Kind::Step,
                     random.bounded(2)});
            server.runCommand({"FLUSHALL"});
            std::array<Connection, 2> clients{Connection(server.endpoint(), {.access = Access::ReadWrite}),
                                              Connection(server.endpoint(), {.access = Access::ReadWrite})};
            for (const lab::ScheduleStep& step : lab::executeSchedule(experiment).steps) {
                if (!step.expiredKeys.isEmpty())
                    server.runCommand(Command{"DEL"} + step.expiredKeys);
                if (!step.command.isEmpty())
                    QCOMPARE(formatRedisCliReply(awaitCallback<Result<Reply>>([&](const auto& callback) {
                                                     clients.at(step.action.client).send(step.command, callback);
                                                 }).value()),
                             formatRedisCliReply(step.reply));
            }
        }
    }

    void unsupportedCodeReportsCause_data()
    {
        QTest::addColumn<QByteArray>("acquireBody");
        QTest::addColumn<QString>("message");
        const auto addRow = [](const char* acquireBody, const char* message) {
            QTest::newRow(acquireBody) << QByteArray(acquireBody) << message;
        };
        addRow("return (", "Lua syntax error");
        addRow("return redis.call('GET', key) + 1", "Line 2: The lock's code failed: attempt to perform arithmetic");
        addRow("return redis.call('SET', key)", "Line 2: The lock's code failed: ERR wrong number");
        addRow("return redis.call('SET', key, nosuch)", "nonexistent global variable 'nosuch'");
        addRow("return redis.call('SET', key, true)", "argument 3 of redis.call is boolean");
        addRow("return true, 'soon'", "must be a number");
        addRow("while not redis.call('SET', key, me, 'NX') do end return true",
               "Line 2: One call sent over 40 commands");
        addRow("return string.find(string.rep('a', 400), string.rep('.-', 30) .. 'b')", "endless loop");
        addRow("return redis.call('EVAL', 'while true do end', 0)", "endless loop");
        addRow("local s = 'x' while true do s = s .. s end", "memory");
        addRow("return math.random() > 0.5", "not deterministic");
        addRow("return redis.call('SET', key, os.time())", "not deterministic");
        addRow("return redis.call('EVAL', \"return redis.call('TIME')[1]\", 0)", "not deterministic");
        addRow("return io.open('lock.lua')", "io is not available");
        addRow("return loadstring('return redis')", "loadstring is not available");
        addRow("return redis.call('config', 'set', 'dir', '.')", "may not send CONFIG");
        addRow("return redis.call('EVAL', \"redis.call('SHUTDOWN')\", 0)", "not allowed from script");
        addRow("return redis.call('EVAL', \"redis.call('MIG' .. 'RATE')\", 0)", "Unknown");
    }

    void unsupportedCodeReportsCause()
    {
        QFETCH(QByteArray, acquireBody);
        QFETCH(QString, message);
        const lab::ModelCheckResult result = lab::checkModel(makeLockCode(acquireBody), {2, {}});
        QVERIFY(!result.isExhaustive);
        QVERIFY2(describeFailure(result).contains(message), qPrintable(describeFailure(result)));
    }

    void cancelledCheckIsReportedAsIncomplete()
    {
        std::stop_source stopSource;
        const QByteArray code = makeLockCode("for i = 1, 30 do redis.call('INCR', me) end return true");
        const lab::ModelCheckResult result = lab::checkModel(code, {3, {Crash, Failover}}, stopSource.get_token(),
                                                             [&](qint64) { stopSource.request_stop(); });
        QVERIFY(!result.isExhaustive);
        QVERIFY(!result.hasPassed());
        QCOMPARE_GT(result.scheduleCount, 0);
        VERIFY_CONTAINS(describeCoverage(result), "did not finish");
    }
};

LOCKSCOPE_TEST(ModelCheckerTest)

} // namespace lockscope::test

#include "ModelCheckerTest.moc"
