#include "tests/support/MonitorCaptureBuilder.h"

#include "core/locks/trace/TraceAnalyzer.h"

namespace lockscope::test {
namespace {

QByteArray makeLockChannel(const QByteArray& key)
{
    return "redisson_lock__channel:{" + key + '}';
}

QByteArray makeSubscriberAddress(const MonitorCaptureBuilder::LockClient& client)
{
    return client.address + '9';
}

Command buildEvalShaCommand(char shaDigit, const QByteArrayList& keys, const QByteArrayList& argv)
{
    return Command{"EVALSHA", QByteArray(40, shaDigit), QByteArray::number(keys.size())} + keys + argv;
}

} // namespace

MonitorCaptureBuilder::LockClient MonitorCaptureBuilder::makeRedissonClient(int threadNumber)
{
    const QByteArray digits = QByteArray::number(threadNumber);
    return {"10.0." + QByteArray::number(threadNumber / 250) + '.' + QByteArray::number(threadNumber % 250) + ":5000",
            digits.rightJustified(8, 'a') + "-1111-4111-8111-111111111111:" + digits};
}

MonitorCaptureBuilder& MonitorCaptureBuilder::advanceClock(Micros duration)
{
    m_time += duration;
    return sendCommand("10.9.9.9:1", {"PING"});
}

MonitorCaptureBuilder& MonitorCaptureBuilder::sendCommand(const QByteArray& address, const Command& command,
                                                          const QList<Command>& scriptCommands)
{
    m_time += 100us;
    appendLine(address, command);
    for (const Command& scriptCommand : scriptCommands)
        appendLine("lua", scriptCommand);
    return *this;
}

MonitorCaptureBuilder& MonitorCaptureBuilder::acquireLock(const LockClient& client, const QByteArray& key, Millis lease)
{
    const QByteArray leaseMs = QByteArray::number(qint64(lease.count()));
    return sendCommand(client.address, buildEvalShaCommand('a', {key}, {leaseMs, client.owner}),
                       {{"exists", key}, {"hincrby", key, client.owner, "1"}, {"pexpire", key, leaseMs}});
}

MonitorCaptureBuilder& MonitorCaptureBuilder::reenterLock(const LockClient& client, const QByteArray& key)
{
    return sendCommand(client.address, buildEvalShaCommand('a', {key}, {"30000", client.owner}),
                       {{"exists", key},
                        {"hexists", key, client.owner},
                        {"hincrby", key, client.owner, "1"},
                        {"pexpire", key, "30000"}});
}

MonitorCaptureBuilder& MonitorCaptureBuilder::failAcquire(const LockClient& client, const QByteArray& key)
{
    return sendCommand(client.address, buildEvalShaCommand('a', {key}, {"30000", client.owner}),
                       {{"exists", key}, {"hexists", key, client.owner}, {"pttl", key}});
}

MonitorCaptureBuilder& MonitorCaptureBuilder::waitForLock(const LockClient& client, const QByteArray& key)
{
    return failAcquire(client, key)
        .sendCommand(makeSubscriberAddress(client), {"SUBSCRIBE", makeLockChannel(key)})
        .failAcquire(client, key);
}

MonitorCaptureBuilder& MonitorCaptureBuilder::unsubscribeWaiter(const LockClient& client, const QByteArray& key)
{
    return sendCommand(makeSubscriberAddress(client), {"UNSUBSCRIBE", makeLockChannel(key)});
}

MonitorCaptureBuilder& MonitorCaptureBuilder::renewLock(const LockClient& client, const QByteArray& key)
{
    return sendCommand(client.address, buildEvalShaCommand('b', {key}, {"30000", client.owner}),
                       {{"hexists", key, client.owner}, {"pexpire", key, "30000"}});
}

MonitorCaptureBuilder& MonitorCaptureBuilder::releaseLock(const LockClient& client, const QByteArray& key, bool isHeld)
{
    const QByteArray latchKey = "redisson_unlock_latch:{" + key + "}:53af4940be3db60b229d7ef07c3ee322";
    QList<Command> scriptCommands{{"get", latchKey}, {"hexists", key, client.owner}};
    if (isHeld)
        scriptCommands += QList<Command>{{"hincrby", key, client.owner, "-1"},
                                         {"del", key},
                                         {"PUBLISH", makeLockChannel(key), "0"},
                                         {"set", latchKey, "1", "px", "85704"}};
    return sendCommand(client.address,
                       buildEvalShaCommand('c', {key, makeLockChannel(key), latchKey},
                                           {"0", "30000", client.owner, "PUBLISH", "85704"}),
                       scriptCommands)
        .sendCommand(client.address, {"DEL", latchKey});
}

MonitorCaptureBuilder& MonitorCaptureBuilder::acquireReadLock(const LockClient& client, const QByteArray& key)
{
    const QByteArray timeoutKey = '{' + key + "}:" + client.owner + ":rwlock_timeout";
    return sendCommand(client.address,
                       buildEvalShaCommand('d', {key, timeoutKey}, {"30000", client.owner, client.owner + ":write"}),
                       {{"hget", key, "mode"},
                        {"hincrby", key, client.owner, "1"},
                        {"set", timeoutKey + ":1", "1"},
                        {"pexpire", timeoutKey + ":1", "30000"},
                        {"pttl", key},
                        {"pexpire", key, "30000"}});
}

MonitorCaptureBuilder& MonitorCaptureBuilder::waitForWriteLock(const LockClient& client, const QByteArray& key)
{
    const auto sendFailedAttempt = [&] {
        sendCommand(client.address, buildEvalShaCommand('e', {key}, {"30000", client.owner + ":write"}),
                    {{"hget", key, "mode"}, {"pttl", key}});
    };
    sendFailedAttempt();
    sendCommand(makeSubscriberAddress(client), {"SUBSCRIBE", "redisson_rwlock:{" + key + '}'});
    sendFailedAttempt();
    return *this;
}

MonitorCaptureBuilder& MonitorCaptureBuilder::setIfAbsent(const LockClient& client, const QByteArray& key, Millis lease)
{
    return sendCommand(client.address,
                       {"SET", key, client.owner, "NX", "PX", QByteArray::number(qint64(lease.count()))});
}

MonitorCaptureBuilder& MonitorCaptureBuilder::compareAndDelete(const LockClient& client, const QByteArray& key,
                                                               bool isHeld)
{
    return sendCommand(client.address, buildEvalShaCommand('f', {key}, {client.owner}),
                       QList<Command>{{"get", key}, {"del", key}}.mid(0, isHeld ? 2 : 1));
}

trace::TraceResult MonitorCaptureBuilder::analyzeCapture(const LockRules& rules) const
{
    trace::TraceAnalyzer analyzer(rules);
    trace::CaptureReader& reader = analyzer.addServer();
    for (const QByteArray& line : m_text.split('\n'))
        reader.readLine(line);
    analyzer.finish();
    return analyzer.buildResult();
}

void MonitorCaptureBuilder::appendLine(const QByteArray& clientAddress, const Command& command)
{
    m_time += 5us;
    m_text += QByteArray::number(qint64(m_time / 1s)) + '.'
              + QByteArray::number(qint64((m_time % 1s).count())).rightJustified(6, '0') + " [0 " + clientAddress + ']';
    for (const QByteArray& argument : command) {
        m_text += " \"";
        for (const char byte : argument) {
            if (byte == '"' || byte == '\\')
                m_text += '\\';
            byte >= ' ' && byte <= '~' ? m_text += byte : m_text += "\\x" + QByteArray(1, byte).toHex();
        }
        m_text += '"';
    }
    m_text += '\n';
}

trace::LockResult getLockResult(const trace::TraceResult& result, const QByteArray& key)
{
    for (const trace::LockResult& lock : result.locks) {
        if (lock.key.name == key)
            return lock;
    }
    qFatal("The trace has no lock %s", key.constData());
}

QByteArrayList getFindingIds(const trace::TraceResult& result)
{
    QByteArrayList ids;
    for (const trace::TraceDiagnostic& diagnostic : result.diagnostics)
        ids += getTraceFindingInfo(diagnostic.finding.kind).id;
    return ids;
}

QByteArrayList getContenderOwners(const QList<trace::Contender>& contenders)
{
    QByteArrayList owners;
    for (const trace::Contender& contender : contenders)
        owners += contender.participant.owner;
    return owners;
}

} // namespace lockscope::test
