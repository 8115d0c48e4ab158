#include "core/script/dryrun/Debugger.h"

#include "core/deployment/Deployment.h"
#include "core/script/run/FieldChanges.h"
#include "core/script/run/ReplyFormatting.h"
#include "tests/support/Assertions.h"
#include "tests/support/MonitorLog.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

class DebuggerTest : public QObject {
    Q_OBJECT

    using enum Debugger::StepMode;

    /// Waits for the debugger to pause or finish. Returns the paused line, 0 if the script finished, or -1 on timeout.
    int waitForPause()
    {
        const bool isPausedOrFinished = waitUntil([&] { return m_debugger->isPaused() || m_finalReport; }, 120s);
        return !isPausedOrFinished ? -1 : m_finalReport ? 0 : m_debugger->getCurrentLine();
    }
    int startDebugger(const ScriptCall& call, const Debugger::Breakpoints& breakpoints = {})
    {
        m_finalReport.reset();
        m_debugger = std::make_unique<Debugger>(ParsedEvalCommand{call}, *m_deployment->keyspaces().first(),
                                                DryRunOptions{.timeout = m_timeLimit});
        m_debugger->setBreakpoints(breakpoints);
        connect(m_debugger.get(), &Debugger::finished, this,
                [this](const RunReport& report) { m_finalReport = report; });
        return waitForPause();
    }
    int resumeDebugger(Debugger::StepMode stepKind)
    {
        m_debugger->resumeExecution(stepKind);
        return waitForPause();
    }
    const RunReport& getReport() const { return m_finalReport ? *m_finalReport : m_debugger->report(); }
    bool supportsLdbEval() const { return !getReport().serverVersion.startsWith(u"Valkey"); }
    static QString formatValues(const QList<ValueNode>& values)
    {
        QStringList parts;
        for (const ValueNode& value : values)
            parts.append(value.name + '=' + value.getDisplayText());
        return parts.join(u' ');
    }
    QString formatLocals(int frameIndex = 0) const { return formatValues(getReport().stack.value(frameIndex).locals); }

    std::unique_ptr<TestServer> m_server;
    std::unique_ptr<Deployment> m_deployment;
    std::unique_ptr<Debugger> m_debugger;
    std::optional<RunReport> m_finalReport;
    Millis m_timeLimit;

private slots:
    void init()
    {
        m_timeLimit = 60s;
        m_server = std::make_unique<TestServer>();
        m_deployment = std::make_unique<Deployment>(Profile{.endpoints = {m_server->endpoint()}});
    }

    void cleanup() { m_debugger.reset(); }

    void debuggerWritesOnlyToScratchServer()
    {
        m_server->runCommand({"SET", "k", "old"});
        MonitorLog log(*m_server);
        QCOMPARE(startDebugger(
                     {"local v = redis.call('get', KEYS[1])\nfor i = 1, 6000 do\nlocal x = i end\nredis.call('set', "
                      "KEYS[1], 'new')\nreturn v",
                      {"k"}},
                     {{4, ""}}),
                 1);
        QCOMPARE(resumeDebugger(Over), 2);
        QCOMPARE(getReport().calls.first().arguments, Command({"get", "k"}));
        QCOMPARE(formatLocals(), "v=\"old\"");
        QCOMPARE(resumeDebugger(Continue), 4);
        QCOMPARE(resumeDebugger(Continue), 0);
        QCOMPARE(getReport().reply.value().bytes, "old");
        QCOMPARE(getReport().keyChanges.first().after->value.bytes, "new");
        QVERIFY(std::ranges::all_of(log.takeCommands(), isReadOnlyCommand));
    }

    void stepsOverIntoAndOut()
    {
        QCOMPARE(startDebugger({"local function twice(n)\n local sum = n + n\n return sum\nend\nlocal a = "
                                "twice(1700000000123)\nlocal b = twice(2)\nreturn a + b"}),
                 1);
        QCOMPARE(resumeDebugger(Over), 5);
        QCOMPARE(resumeDebugger(Over), 6);
        QCOMPARE(resumeDebugger(Into), 2);
        QCOMPARE(getReport().stack.size(), 2);
        QCOMPARE(getReport().stack[0].function, "twice");
        QCOMPARE(formatLocals(), "n=2");
        QCOMPARE(getReport().stack[1].line, 6);
        QCOMPARE(formatLocals(1), "a=3400000000246");
        QCOMPARE(resumeDebugger(Out), 7);
        QCOMPARE(resumeDebugger(Out), 0);
        QCOMPARE(getReport().reply.value().integer, 3400000000250);
    }

    void evaluatesBreakpointConditionsAndWatches()
    {
        QCOMPARE(startDebugger(
                     {"local t = {}\nfor i = 1, 9 do\n t[i] = i * i\nend\nreturn #t", {}, {R"({"id":7,"tags":["a"]})"}},
                     {{3, "i == 4"}}),
                 1);
        QCOMPARE(resumeDebugger(Continue), 3);
        QCOMPARE(formatLocals(), "t={1, 4, 9} i=4");
        if (!supportsLdbEval())
            QSKIP("On Valkey, a new watch takes effect at the next start of the debugger.");
        m_debugger->setWatches({"#t", "ARGV[1]", "cmsgpack.pack({a = i})", "nosuch"});
        QCOMPARE(waitForPause(), 3);
        QCOMPARE(
            formatValues(getReport().watches),
            R"(#t=3 ARGV[1]=JSON {id: 7, tags: ["a"]} cmsgpack.pack({a = i})=MessagePack {a: 4} nosuch=(nosuch is not available here))");
        m_debugger->setBreakpoints({{3, "i >"}});
        QCOMPARE(resumeDebugger(Continue), 3);
        VERIFY_CONTAINS(getReport().warnings.first(), "condition failed");
    }

    void watchExpressionHasNoSideEffects()
    {
        QCOMPARE(
            startDebugger(
                {"local n = 0\nlocal function bump() n = n + 1 end\nreturn {redis.call('exists', KEYS[1]), n}", {"k"}}),
            1);
        if (!supportsLdbEval())
            QSKIP("On Valkey, a new watch takes effect at the next start of the debugger.");
        m_debugger->setWatches({"redis.call('set', KEYS[1], 1)", "redis.call('exists', KEYS[1])"});
        QCOMPARE(waitForPause(), 1);
        QCOMPARE(getReport().watches.value(1).text, "0");
        QCOMPARE(resumeDebugger(Continue), 0);
        QCOMPARE(formatBrief(getReport().reply.value()), "[0, 0]");
    }

    void errorPreservesLocalsOfFailedLine()
    {
        for (const char* failingStatement :
             {"return n + held", "return redis.call('incrby', KEYS[1], owner)", "error('no')"}) {
            const ScriptCall call{
                QByteArray("local owner = 'me'\nlocal function add(n)\n local held = redis.call('get', KEYS[1])\n ")
                    + failingStatement + "\nend\nlocal sum = add(5)\nreturn sum",
                {"k"}};
            QCOMPARE(startDebugger(call), 1);
            QCOMPARE(resumeDebugger(Continue), 0);
            QCOMPARE(getReport().stack.value(0).line, 4);
            QCOMPARE(formatLocals(), "owner=\"me\" n=5 held=false");
            QCOMPARE(formatRedisCliReply(getReport().reply.value()),
                     formatRedisCliReply(m_server->runCommand(call.buildCommand())));
        }
    }

    void replyMatchesServerReply()
    {
        for (const char* script :
             {"return", "local a = ... return select('#', ...)", "return {1, 'a', {ok = 'X'}, false, 2.5}",
              "return redis.error_reply('MINE no')", "local ok, e = pcall(function() error('x') end) return ok",
              "for i = 1, 2 do end repeat local z = 1 until z return 3;",
              "local t = {} function t:m(...) return self, ... end return {select(2, t:m(1, 2))}",
              "#!lua flags=no-writes\nreturn redis.call('set', 'k', 1)", "return 1 -- the end",
              "local function f(n) if n == 0 then return 0 end return f(n - 1) end return f(100)",
              "local t = {3, 1, 2} table.sort(t, function(a, b) return a > b end) return t"}) {
            if (startDebugger({script}) > 0)
                QCOMPARE(resumeDebugger(Continue), 0);
            QVERIFY2(getReport().reply, script);
            QCOMPARE(formatRedisCliReply(*getReport().reply),
                     formatRedisCliReply(m_server->runCommand({"EVAL", script, "0"})));
        }
    }

    void showsOutputAndChangedFields()
    {
        m_server->runCommand({"HSET", "job", "state", "new", "same", "1", "data", R"({"tries":1,"to":"a"})"});
        QCOMPARE(startDebugger({"redis.log(redis.LOG_WARNING, 'begun')\nredis.call('hset', KEYS[1], 'data', "
                                "'{\"tries\":2,\"to\":\"a\"}', 'by', 'me')\n"
                                "redis.debug('n', 1, {2})\nredis.call('hdel', KEYS[1], 'state')",
                                {"job"}}),
                 1);
        QCOMPARE(resumeDebugger(Continue), 0);
        QCOMPARE(getReport().output.size(), 2);
        QCOMPARE(getReport().output[0].text, "log warning: begun");
        QCOMPARE(getReport().output[1].text, "debug: n 1 {2}");
        QCOMPARE(getReport().output[1].precedingCallCount, 1);
        QCOMPARE(computeFieldChanges(getReport().keyChanges.first()).changes,
                 QList<FieldChange>({{"by", {}, "\"me\""}, {"data.tries", "1", "2"}, {"state", "\"new\"", {}}}));
    }

    void infiniteLoopPausesAtTimeLimit()
    {
        m_timeLimit = 300ms;
        QCOMPARE(startDebugger({"local n = 0\nwhile true do\n n = n + 1\nend"}), 1);
        if (!supportsLdbEval())
            QSKIP("On Valkey, each of the 500,000 statements takes a round trip.");
        QCOMPARE(resumeDebugger(Continue), 3);
        VERIFY_CONTAINS(getReport().warnings.first(), "infinite loop");
    }

    void debugsLibraryFunction()
    {
        if (m_server->runCommand({"FUNCTION", "LIST"}).isError())
            QSKIP("This server does not support Functions");
        const QByteArray library = "#!lua name=locks\nlocal function lease(args)\n return tonumber(args[1])\nend\n"
                                   "redis.register_function('take', function(keys, args)\n local ms = lease(args)\n "
                                   "return redis.call('set', keys[1], 'me', 'px', ms)\nend)";
        QCOMPARE(startDebugger({library, {"k"}, {"9000"}, "take"}), 6);
        QCOMPARE(formatLocals(), R"(keys={"k"} args={"9000"})");
        QCOMPARE(resumeDebugger(Into), 3);
        QCOMPARE(getReport().stack.value(1).function, "take");
        QCOMPARE(resumeDebugger(Continue), 0);
        QCOMPARE(getReport().reply.value().bytes, "OK");
    }
};

LOCKSCOPE_TEST(DebuggerTest)

} // namespace lockscope::test

#include "DebuggerTest.moc"
