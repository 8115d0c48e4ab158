#include "core/locks/trace/TraceAnalyzer.h"
#include "tests/support/Assertions.h"
#include "tests/support/Cli.h"
#include "tests/support/MonitorCaptureBuilder.h"
#include "tests/support/TestRunner.h"

#include <QJsonArray>
#include <QRandomGenerator>
#include <QStringEncoder>
#include <QTemporaryFile>

namespace lockscope::test {

/// Tests the tracing of capture files in common variants, and of malformed ones.
class CaptureFileTest : public QObject {
    Q_OBJECT

    const MonitorCaptureBuilder::LockClient m_threadA = MonitorCaptureBuilder::makeRedissonClient(1);
    const MonitorCaptureBuilder::LockClient m_threadB = MonitorCaptureBuilder::makeRedissonClient(2);

    QByteArray createSampleCapture() const
    {
        const MonitorCaptureBuilder::LockClient ipv6Client{"[2001:db8::7]:4000", "\xff\"token\\"};
        return MonitorCaptureBuilder()
            .acquireLock(m_threadA, "주문:1")
            .acquireLock(m_threadB, "y")
            .waitForLock(m_threadA, "y")
            .waitForLock(m_threadB, "주문:1")
            .setIfAbsent(ipv6Client, "lock:6")
            .sendCommand(ipv6Client.address, {"SETNX", "lock:7", "t"})
            .sendCommand(ipv6Client.address, {"EXPIRE", "lock:7", "9"})
            .compareAndDelete(ipv6Client, "lock:6")
            .advanceClock(1s)
            .text();
    }

    static CliResult runTrace(const QByteArray& text, const QStringList& options = {"--json"})
    {
        QTemporaryFile file;
        if (!file.open() || file.write(text) != text.size() || !file.flush())
            qFatal("The capture could not be written");
        return runCli(QStringList{"trace", "--file", file.fileName()} + options);
    }

private slots:
    void jsonOutputMatchesSchema()
    {
        const CliResult run = runTrace(createSampleCapture(), {"--json", "--check"});
        QCOMPARE(run.exitCode, 1);
        QCOMPARE(runTrace(createSampleCapture()).exitCode, 0);
        const QJsonValue json = run.parseJson();
        const QJsonValue lock = json["locks"][0];
        QCOMPARE(lock["key"], "y");
        QCOMPARE(lock["acquisitions"], 1);
        QCOMPARE(lock["failed_attempts"], 2);
        QCOMPARE(lock["wait_ms"]["p50"], 0);
        QVERIFY(lock["hold_ms"]["max"].isNull());
        QCOMPARE(lock["holders"][0]["owner"], QString(m_threadB.owner));
        QCOMPARE(lock["holders"][0]["clients"][0]["address"], "10.0.0.2:5000");
        QVERIFY(lock["holders"][0]["clients"][0]["name"].isNull());
        QCOMPARE(lock["by_client"][0]["acquisitions"], 1);
        QCOMPARE(json["findings"][0]["id"], "deadlock");
        QCOMPARE(json["findings"][0]["keys"], (QJsonArray{"y", "주문:1"}));
        VERIFY_CONTAINS(runTrace(createSampleCapture(), {}).stdoutData,
                        "The smallest release that breaks it: y, held by");
    }

    void resultIsIndependentOfFileEncoding_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("skippedLineCount");
        const auto wrapEachLine = [this](const QByteArray& prefix, const QByteArray& suffix) {
            return prefix + createSampleCapture().chopped(1).replace("\n", suffix + prefix) + suffix;
        };
        QTest::newRow("with its OK") << "OK\n" + createSampleCapture() << 0;
        QTest::newRow("CRLF and BOM") << "\xef\xbb\xbfOK\r\n" + wrapEachLine("", "\r\n") << 0;
        QTest::newRow("blank lines and spaces") << wrapEachLine("  ", " \n\n") << 0;
        QTest::newRow("no last line break") << createSampleCapture().chopped(1) << 0;
        QTest::newRow("raw protocol") << "+OK\r\n" + wrapEachLine("+", "\r\n") << 0;
        QTest::newRow("a logger's time") << wrapEachLine("2026-12-25T03:12:00.123456789Z ", "\n") << 0;
        QTest::newRow("a logger's epoch and tag") << wrapEachLine("1800000000.5 [0 pod] [info] ", "\n") << 0;
        QTest::newRow("cut at both ends")
            << "0:5] \"GET\" \"a\"\n" + createSampleCapture() + "1700000001.1 [0 10.0.0.1:1] \"SET\" \"lo" << 2;
        QTest::newRow("noise between all lines")
            << wrapEachLine("", "\n\x01\xfe noise\n") << int(createSampleCapture().count('\n'));
        QTest::newRow("two lines run together")
            << createSampleCapture() + "1700000001.1 [0 a:1] \"SET\" \"lo1700000001.2 [0 a:1] \"DEL\" \"y\"" << 1;
        QTest::newRow("a wrong digit in a time") << createSampleCapture() + "9700000001.1 [0 a:1] \"PING\"" << 1;
    }

    void resultIsIndependentOfFileEncoding()
    {
        QFETCH(QByteArray, text);
        QFETCH(int, skippedLineCount);
        static const QJsonObject expectedJson = runTrace(createSampleCapture()).parseJson();
        const CliResult run = runTrace(text);
        QCOMPARE(run.exitCode, 0);
        QCOMPARE(run.parseJson()["skipped_lines"], skippedLineCount);
        QCOMPARE(run.stderrData.contains("skipped"), skippedLineCount > 0);
        for (const char* fieldName : {"locks", "findings", "lines"})
            QCOMPARE(run.parseJson()[fieldName], expectedJson[fieldName]);
    }

    void traceRejectsUtf16CaptureAndNamesEncoding()
    {
        QStringEncoder encoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        const CliResult run = runTrace(encoder(QString(createSampleCapture())));
        QCOMPARE(run.exitCode, 2);
        VERIFY_CONTAINS(run.stderrData, "UTF-16");
    }

    void invalidFileReportsUsageError()
    {
        VERIFY_CONTAINS(runTrace("key,owner\na,b\n").stderrData,
                        "no line is in the output format of redis-cli monitor");
        QCOMPARE(runTrace("key,owner\na,b\n").exitCode, 2);
        QCOMPARE(runCli({"trace", "--file", "/nonexistent"}).exitCode, 2);
        QCOMPARE(runCli({"trace", "--file", QDir::tempPath()}).exitCode, 2);
        QCOMPARE(runCli({"trace", "--file", "-", "--for", "1"}).exitCode, 2);
        QCOMPARE(runCli({"trace"}).exitCode, 2);
        QCOMPARE(runCli({"trace", "--file", "-", "--check"}, createSampleCapture()).exitCode, 1);
    }

    void defectiveCaptureFailsCheck_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expectedId");
        const QByteArray validCapture =
            MonitorCaptureBuilder().acquireLock(m_threadA, "x").releaseLock(m_threadA, "x").advanceClock(1s).text();
        QByteArray wrappedCapture;
        QByteArray captureWithoutLuaCalls;
        for (const QByteArray& line : validCapture.split('\n')) {
            for (qsizetype i = 0; i < line.size(); i += 120)
                wrappedCapture += line.mid(i, 120) + '\n';
            captureWithoutLuaCalls += line.contains("lua]") ? QByteArray() : line + '\n';
        }
        const QByteArray masterAddress = "10.0.0.9:7000";
        const QByteArray replicaCapture =
            MonitorCaptureBuilder()
                .sendCommand(masterAddress, {"SELECT", "0"})
                .sendCommand(masterAddress, {"SET", "lock:a", "t", "PXAT", "1700000005000"})
                .sendCommand(m_threadA.address, {"GET", "product:1"})
                .sendCommand(masterAddress, {"DEL", "lock:a"})
                .text();
        QTest::newRow("no bytes") << QByteArray() << "empty";
        QTest::newRow("only OK") << QByteArray("OK\n") << "empty";
        QTest::newRow("wrapped") << wrappedCapture << "damaged";
        QTest::newRow("no lua lines") << captureWithoutLuaCalls << "no-script-calls";
        QTest::newRow("replica") << replicaCapture << "replica";
        QTest::newRow("idle replica") << MonitorCaptureBuilder().sendCommand("10.0.0.9:6379", {"ping"}).text()
                                      << "replica";
    }

    void defectiveCaptureFailsCheck()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expectedId);
        const CliResult run = runTrace(text, {"--json", "--check"});
        QCOMPARE(run.exitCode, 3);
        const QJsonValue json = run.parseJson();
        QCOMPARE(json["complete"], false);
        QCOMPARE(json["hindrances"].toArray().size(), 1);
        QCOMPARE(json["hindrances"][0]["id"], expectedId);
        VERIFY_CONTAINS(run.stderrData, json["hindrances"][0]["message"].toString());
    }

    void masterCaptureWithDeadlinesAndIdlePeriodIsComplete()
    {
        MonitorCaptureBuilder capture;
        capture.sendCommand(m_threadA.address, {"PEXPIREAT", "session:1", "1700000005000"})
            .sendCommand(m_threadA.address, {"GET", "session:1"})
            .advanceClock(1h)
            .acquireLock(m_threadA, "x");
        const CliResult run = runTrace(capture.text(), {"--json", "--check"});
        QCOMPARE(run.exitCode, 0);
        QCOMPARE(run.parseJson()["lines"], capture.text().count('\n'));
    }

    void truncatedOutputStatesOmittedCount()
    {
        MonitorCaptureBuilder capture;
        for (int i = 0; i < 150; ++i)
            capture.acquireLock(MonitorCaptureBuilder::makeRedissonClient(i), "order:" + QByteArray::number(i));
        const QByteArray output = runTrace(capture.text(), {}).stdoutData;
        QCOMPARE(output.count("held by"), 100);
        VERIFY_CONTAINS(output, "… and 50 more");

        for (int i = 0; i <= trace::LockRequestTable::maxRequests; ++i)
            capture.acquireReadLock(MonitorCaptureBuilder::makeRedissonClient(i), "doc");
        const CliResult truncated = runTrace(capture.text(), {"--check"});
        VERIFY_CONTAINS(truncated.stderrData, "more than 1000 holders or waiters");
        VERIFY_CONTAINS(truncated.stderrData, "first 256 clients");
        VERIFY_CONTAINS(truncated.stdoutData, "no finding, but the trace is not complete");
        QCOMPARE(truncated.exitCode, 3);
    }

    void ownerIsMaskedWhereKeyMayNotBeLock_data()
    {
        QTest::addColumn<QByteArray>("key");
        QTest::addColumn<QByteArray>("value");
        QTest::addColumn<bool>("isShown");
        const QByteArray uuid4 = "0c44e1b7aaaa4aaa8aaaaaaaaaaaaaaa";
        QTest::newRow("a one-time code") << QByteArray("otp:alice") << QByteArray("48291377") << false;
        QTest::newRow("an access token") << QByteArray("oauth:access_token") << uuid4 << false;
        QTest::newRow("a camelCase name") << QByteArray("wx:accessToken") << uuid4 << false;
        QTest::newRow("a business name") << QByteArray("partner:7") << QByteArray("sk_live_Zx81KqLm02") << false;
        QTest::newRow("a lock's name") << QByteArray("token_lock:7") << QByteArray("worker-1") << true;
        QTest::newRow("redis-py") << QByteArray("transcode:7") << uuid4 << true;
        QTest::newRow("redsync") << QByteArray("job") << QByteArray("q1m7c2h8t5r0b6n4d1f7sA==") << true;
    }

    void ownerIsMaskedWhereKeyMayNotBeLock()
    {
        QFETCH(QByteArray, key);
        QFETCH(QByteArray, value);
        QFETCH(bool, isShown);
        const MonitorCaptureBuilder::LockClient owner{m_threadA.address, value};
        MonitorCaptureBuilder capture;
        capture.setIfAbsent(owner, key).compareAndDelete(owner, key).setIfAbsent(owner, key, 1s).advanceClock(2s);
        capture.compareAndDelete(owner, key, false).setIfAbsent(owner, key);
        const QByteArray output = runTrace(capture.text()).stdoutData + runTrace(capture.text(), {}).stdoutData;
        VERIFY_CONTAINS(output, "outlived-lease");
        QCOMPARE(output.contains(value), isShown);
        QCOMPARE(output.contains("masked-"), !isShown);
        QCOMPARE(getLockResult(capture.analyzeCapture(), key).contention.acquisitionCount, 3);
    }

    void outputOmitsNonLockValues()
    {
        MonitorCaptureBuilder capture;
        const QByteArray clientAddress = m_threadA.address;
        capture.sendCommand(clientAddress, {"AUTH", "SECRET"})
            .sendCommand(clientAddress, {"SET", "user:1", "SECRET"})
            .sendCommand(clientAddress, {"SET", "session:1", "SECRET", "NX"});
        capture.sendCommand(clientAddress, {"HELLO", "3", "AUTH", "u", "SECRET", "SETNAME", "web"});
        capture.sendCommand(clientAddress, {"EVAL", "return 'SECRET'", "1", "c"},
                            {{"get", "c"}, {"set", "c", "SECRET"}});
        capture.sendCommand(clientAddress, {"SET", "pwreset:1", "SECRET", "NX", "EX", "300"})
            .sendCommand(clientAddress, {"GET", "pwreset:1"})
            .sendCommand(clientAddress, {"DEL", "pwreset:1"});
        capture.setIfAbsent({clientAddress, "SECRET"}, "cfg")
            .setIfAbsent({m_threadB.address, "SECRET"}, "cfg")
            .sendCommand(clientAddress, {"DEL", "cfg"});
        capture.sendCommand(clientAddress, {"SET", "lock:a", "my-own-token", "NX"});
        capture.sendCommand(clientAddress,
                            {"EVALSHA", "0", "2", "lock:a", "SECRET:1", "my-own-token", "SECRET-channel", "41111111"},
                            {{"get", "lock:a"}, {"set", "SECRET:1", "41111111"}, {"del", "lock:a"}});
        capture.sendCommand(clientAddress, {"SET", "lock:a", "{\"is\":\"SECRET\"}"})
            .sendCommand(clientAddress, {"SETNX", "lock:a", "t"})
            .sendCommand(clientAddress, {"EXPIRE", "lock:a", "1"});

        const QByteArray output = runTrace(capture.text()).stdoutData + runTrace(capture.text(), {}).stdoutData;
        VERIFY_CONTAINS(output, "my-own-token");
        VERIFY_NOT_CONTAINS(output, "SECRET");
        VERIFY_NOT_CONTAINS(output, "41111111");
        for (const trace::TimelineSpan& span : capture.analyzeCapture().spans) {
            for (const trace::CapturedCommandPtr& capturedCommand : span.request.commands)
                VERIFY_NOT_CONTAINS(capturedCommand->text, "SECRET");
        }
    }

    void outputEscapesControlCharacters()
    {
        const MonitorCaptureBuilder::LockClient escapeSequenceClient{m_threadA.address, "\x1b[2J"};
        const QByteArray text =
            MonitorCaptureBuilder()
                .sendCommand(escapeSequenceClient.address, {"CLIENT", "SETNAME", "\x1b[1m"})
                .sendCommand(escapeSequenceClient.address, {"SETNX", "lock:\x1b", escapeSequenceClient.owner})
                .sendCommand(escapeSequenceClient.address, {"EXPIRE", "lock:\x1b", "9"})
                .text();
        const QByteArray output = runTrace(text, {}).stdoutData;
        VERIFY_CONTAINS(output, "non-atomic-take");
        VERIFY_NOT_CONTAINS(output, '\x1b');
    }

    void parsesUnescapedValkeyQuotes()
    {
        MonitorLine line;
        QVERIFY(parseMonitorLine("1700000000.000001 [3 unix:/run/my redis.sock] \"SET\" \"a\" \"{\"b\":\"c\"}\" \"\"",
                                 line));
        QCOMPARE(line.database, 3);
        QCOMPARE(line.size(), 4);
        QCOMPARE(line[2].unescape(), "{\"b\":\"c\"}");
    }

    void arbitraryBytesRoundTrip()
    {
        QRandomGenerator random(1);
        for (int iteration = 0; iteration < 2000; ++iteration) {
            Command command(1 + random.bounded(4));
            for (QByteArray& argument : command) {
                for (int size = random.bounded(8); size > 0; --size)
                    argument += random.bounded(3) == 0 ? char(random.bounded(256)) : "\"\\ ]x0["[random.bounded(7)];
            }
            const QByteArray text = MonitorCaptureBuilder().sendCommand("a:1", command).text().trimmed();
            MonitorLine line;
            QVERIFY2(parseMonitorLine(text, line), text);
            Command parsedCommand;
            std::ranges::transform(line.arguments, std::back_inserter(parsedCommand), &MonitorArgument::unescape);
            QCOMPARE(parsedCommand, command);
        }
    }

    /// Mutates random bytes, tokens and lines of a capture. LOCKSCOPE_FUZZ_ROUNDS sets the number of rounds.
    void mutatedCaptureKeepsInvariants()
    {
        MonitorCaptureBuilder baseCapture;
        const MonitorCaptureBuilder::LockClient poller{"10.0.0.1:7", "1"};
        baseCapture.acquireReadLock(m_threadA, "y")
            .waitForWriteLock(m_threadA, "y")
            .renewLock(m_threadB, "y")
            .reenterLock(m_threadB, "y")
            .releaseLock(m_threadB, "y")
            .unsubscribeWaiter(m_threadA, "y")
            .releaseLock(m_threadA, "y", false);
        for (const char* command :
             {"GET y", "DEL y", "SET y 1 XX PX 5", "BLPOP lock-signal:6 1", "DELEX y IFEQ 1", "MULTI", "PEXPIREAT y 1",
              "SETEX y 1 1", "SET y 2 IFEQ 1", "DELEX y IFDEQ 1", "MSETEX 2 y 1 lock:6 1 NX PX 5",
              "HSETEX lock:7 FNX PX 5 FIELDS 1 y t", "HDEL lock:7 y", "GETEX y PERSIST", "RENAME y lock:6"})
            baseCapture.setIfAbsent(poller, "y", 1ms).sendCommand(poller.address, QByteArray(command).split(' '));
        const QByteArrayList lines = (createSampleCapture() + baseCapture.text()).split('\n');
        const QByteArrayList edgeCaseTokens{
            "\"\"", "\"-1\"", "\"99999999999999999999\"", "\"y\"", "\"mode\"", "\"\\x\"", "\"nan\"", "\"2147483647\""};

        QRandomGenerator random(7);
        const int roundCount = qEnvironmentVariable("LOCKSCOPE_FUZZ_ROUNDS", "300").toInt();
        for (int iteration = 0; iteration < roundCount; ++iteration) {
            trace::TraceAnalyzer analyzer;
            trace::CaptureReader& reader = analyzer.addServer();
            qint64 inputLineCount = 0;
            for (qsizetype lineIndex = 0; inputLineCount < 200;
                 ++inputLineCount, lineIndex = random.bounded(6) == 0 ? random.bounded(lines.size())
                                                                      : (lineIndex + 1) % lines.size()) {
                QByteArrayList tokens = lines.at(lineIndex).split(' ');
                QByteArray& token = tokens[random.bounded(tokens.size())];
                if (const int mutation = random.bounded(16); mutation == 0 && !token.isEmpty())
                    token[random.bounded(token.size())] = char(random.bounded(256));
                else if (mutation <= 2)
                    token = edgeCaseTokens.at(random.bounded(edgeCaseTokens.size()));
                else if (mutation == 3)
                    tokens.resize(random.bounded(tokens.size()));
                reader.readLine(tokens.join(' '));
            }
            analyzer.finish();
            const trace::TraceResult result = analyzer.buildResult();
            QCOMPARE_GT(result.lineCount, 0);
            QCOMPARE_LE(result.lineCount + result.skippedLineCount, inputLineCount);
            for (const trace::LockResult& lock : result.locks) {
                QCOMPARE_GE(lock.contention.acquisitionCount, 0);
                QCOMPARE_GE(lock.contention.failedAttemptCount, 0);
            }
            for (const trace::TraceDiagnostic& diagnostic : result.diagnostics)
                QVERIFY(!diagnostic.finding.buildText().evidence.isEmpty());
            for (const trace::ScriptUsage& script : result.scripts)
                QVERIFY(!script.toScriptCall().script.isEmpty());
        }
    }
};

LOCKSCOPE_TEST(CaptureFileTest)

} // namespace lockscope::test

#include "CaptureFileTest.moc"
