#include "core/locks/trace/TraceAnalyzer.h"
#include "tests/support/TestRunner.h"
#include "tests/support/TestServer.h"

#include <QRandomGenerator>
#include <QSet>

#include <array>
#include <memory>
#include <optional>
#include <utility>

namespace lockscope::test {
namespace {

struct ActualHold {
    QByteArray key;
    QByteArray owner;
    QString address;

    bool operator==(const ActualHold&) const = default;
};

/// The ground truth after one step, derived from the server's replies.
struct ActualStep {
    QMap<QByteArray, ActualHold> holds; ///< Indexed by key.
    std::optional<ActualHold> acquisition;
    QByteArrayList violations; ///< The ID and key of each finding that is valid after this step.
    /// If this step expires a lock, the index of the step that set its lease; otherwise -1. A capture that starts after
    /// that step cannot show the expiry.
    qsizetype leaseStepIndex = -1;
    QByteArrayList monitorLines;
};

/// Clients that acquire, renew and release two locks on a real server, one command at a time. A seed selects the
/// commands, the kind of token, and whether locks expire, are deleted or are overwritten under their holders.
class RandomLockWorkload {
public:
    RandomLockWorkload(TestServer& server, quint32 seed)
        : m_server(server)
        , m_random(seed)
        , m_tokenKind(TokenKind(seed % 3))
        , m_hasFaults(seed % 4 != 0)
        , m_monitor(server.endpoint(), {.acceptsPushes = true, .isMonitorAllowed = true})
    {
        server.runCommand({"FLUSHALL"});
        m_hasIfEqual = !server.runCommand({"SET", "probe", "1", "IFEQ", "1"}).isError();
        m_hasDelex = !server.runCommand({"DELEX", "probe"}).isError();
        for (WorkloadClient& client : m_clients) {
            client.connection = std::make_unique<Connection>(
                server.endpoint(), ConnectionOptions{.access = Access::ReadWrite, .name = "client"});
            client.address = sendCommand(*client.connection, {"CLIENT", "INFO"}).bytes.split(' ').at(1).mid(5);
        }
        QObject::connect(&m_monitor, &Connection::pushed, &m_monitor, [this](const Replies& lines) {
            for (const Reply& line : lines) {
                if (m_monitoredStepCount < m_steps.size())
                    m_steps[m_monitoredStepCount].monitorLines += line.bytes;
                m_monitoredStepCount += line.bytes.endsWith("\"end of step\"") ? 1 : 0;
            }
        });
        sendCommand(m_monitor, {"MONITOR"});
    }

    bool hasSharedTokens() const { return m_tokenKind == TokenKind::Shared; }
    bool hasFaults() const { return m_hasFaults; }

    /// Runs `stepCount` steps and returns their ground truth, or an empty list if MONITOR did not deliver every step.
    QList<ActualStep> runSteps(int stepCount)
    {
        for (int i = 0; i < stepCount; ++i) {
            const ActualStep previous = m_steps.value(m_steps.size() - 1);
            m_steps += ActualStep{.holds = previous.holds, .violations = previous.violations};
            runStep(m_clients.at(m_random.bounded(int(m_clients.size()))));
            m_server.runCommand({"ECHO", "end of step"});
        }
        return waitUntil([&] { return m_monitoredStepCount == stepCount; }) ? m_steps : QList<ActualStep>();
    }

private:
    enum class TokenKind { Random, PerClient, Shared };

    struct WorkloadClient {
        std::unique_ptr<Connection> connection;
        QString address;
        std::optional<ActualHold> assumedHold;
        bool hasExpired = false;
    };

    static Reply sendCommand(Connection& connection, const Command& command)
    {
        return awaitCallback<Result<Reply>>([&](const auto& callback) { connection.send(command, callback); }).value();
    }

    /// Returns an EVAL command that runs `call` only if the key of `hold` contains its owner.
    static Command createGuardedCall(const ActualHold& hold, const QByteArray& call)
    {
        return {"EVAL", "if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call(" + call + ") end return 0",
                "1", hold.key, hold.owner};
    }

    Command pickCommand(const QList<Command>& commands) { return commands.at(m_random.bounded(commands.size())); }

    ActualHold createHold(const WorkloadClient& client)
    {
        const QByteArray key = m_random.bounded(2) == 0 ? "lock:a" : "lock:b";
        const QByteArray randomToken = QByteArray::number(m_random.generate64() | 1ULL << 63, 16);
        const QByteArrayList owners{randomToken, "worker-" + client.address.toUtf8().right(5), "nightly"};
        return {key, owners.at(int(m_tokenKind)), client.address};
    }

    void runStep(WorkloadClient& client)
    {
        const int choice = m_random.bounded(20);
        if (m_hasFaults && choice < 2)
            expireLock(createHold(client).key);
        else if (m_hasFaults && choice == 2 && !client.assumedHold)
            deleteOrOverwriteLock(client);
        else if (!client.assumedHold)
            acquireLock(client);
        else if (choice < 9)
            renewLock(client);
        else
            releaseLock(client);
    }

    void recordAcquisition(WorkloadClient& client, const ActualHold& hold)
    {
        client.assumedHold = m_steps.last().acquisition = m_steps.last().holds[hold.key] = hold;
        m_leaseStepIndexes[hold.key] = m_steps.size() - 1;
    }

    void acquireLock(WorkloadClient& client)
    {
        const ActualHold hold = createHold(client);
        const Command command = pickCommand(
            {{"SET", hold.key, hold.owner, "NX", "PX", "600000"},
             {"SET", hold.key, hold.owner, "EX", "600", "NX"},
             {"MSETNX", hold.key, hold.owner},
             {"EVAL", "return redis.call('set', KEYS[1], ARGV[1], 'nx', 'px', ARGV[2])", "1", hold.key, hold.owner,
              "600000"},
             {"EVAL",
              "if redis.call('exists', KEYS[1]) == 0 then return redis.call('psetex', KEYS[1], ARGV[2], ARGV[1]) end",
              "1", hold.key, hold.owner, "600000"}});
        if (const Reply reply = sendCommand(*client.connection, command); reply.bytes == "OK" || reply.integer == 1)
            recordAcquisition(client, hold);
        if (command.first() == "MSETNX") // MSETNX sets no lease, and expireLock() may set one later.
            m_steps.last().violations += "non-atomic-take " + hold.key;
    }

    void renewLock(WorkloadClient& client)
    {
        const ActualHold hold = *client.assumedHold;
        QList<Command> commands{createGuardedCall(hold, "'pexpire', KEYS[1], 600000"),
                                createGuardedCall(hold, "'getex', KEYS[1], 'px', 600000")};
        if (m_hasIfEqual)
            commands += Command{"SET", hold.key, hold.owner, "PX", "600000", "IFEQ", hold.owner};
        const Reply reply = sendCommand(*client.connection, pickCommand(commands));
        if (reply.integer == 1 || !reply.bytes.isEmpty())
            m_leaseStepIndexes[hold.key] = m_steps.size() - 1;
        else
            client.assumedHold.reset();
        recordUseAfterExpiry(client, hold);
    }

    void releaseLock(WorkloadClient& client)
    {
        const ActualHold hold = *std::exchange(client.assumedHold, std::nullopt);
        QList<Command> commands{createGuardedCall(hold, "'del', KEYS[1]"), {"DEL", hold.key}};
        if (m_hasIfEqual) {
            commands +=
                m_hasDelex ? Command{"DELEX", hold.key, "IFEQ", hold.owner} : Command{"DELIFEQ", hold.key, hold.owner};
        }
        if (sendCommand(*client.connection, pickCommand(commands)).integer == 1)
            recordRemoval(client, hold.key);
        recordUseAfterExpiry(client, hold);
    }

    /// Deletes or overwrites a lock without checking its owner.
    void deleteOrOverwriteLock(WorkloadClient& client)
    {
        const ActualHold hold = createHold(client);
        const bool shouldOverwrite = !hasSharedTokens() && m_random.bounded(2) == 0;
        sendCommand(*client.connection,
                    shouldOverwrite ? Command{"SET", hold.key, hold.owner, "PX", "600000"} : Command{"DEL", hold.key});
        recordRemoval(client, hold.key);
        if (shouldOverwrite)
            recordAcquisition(client, hold);
    }

    void recordRemoval(const WorkloadClient& client, const QByteArray& key)
    {
        if (const ActualHold removedHold = m_steps.last().holds.take(key);
            !removedHold.key.isEmpty() && removedHold.address != client.address)
            m_steps.last().violations += "removed-others-lock " + key;
    }

    void recordUseAfterExpiry(WorkloadClient& client, const ActualHold& hold)
    {
        if (std::exchange(client.hasExpired, false))
            m_steps.last().violations += "outlived-lease " + hold.key;
    }

    /// Shortens the lease of `key` to 1 ms from the holder's connection, so that the expiry does not depend on the
    /// machine's speed.
    void expireLock(const QByteArray& key)
    {
        const auto holder =
            std::ranges::find(m_clients, m_steps.last().holds.take(key).address, &WorkloadClient::address);
        if (holder == m_clients.end())
            return;
        sendCommand(*holder->connection, {"PEXPIRE", key, "1", "LT"});
        QTest::qSleep(10);
        holder->hasExpired = holder->assumedHold.has_value();
        m_steps.last().leaseStepIndex = m_leaseStepIndexes.value(key);
    }

    TestServer& m_server;
    QRandomGenerator m_random;
    TokenKind m_tokenKind;
    bool m_hasFaults;
    bool m_hasIfEqual = false;
    bool m_hasDelex = false;
    std::array<WorkloadClient, 4> m_clients;
    QMap<QByteArray, qsizetype> m_leaseStepIndexes; ///< Indexed by key.
    QList<ActualStep> m_steps;
    qsizetype m_monitoredStepCount = 0;
    Connection m_monitor;
};

} // namespace

/// Tests that every statement that a trace does not mark as inferred is true, for any range of a real server's MONITOR
/// output. LOCKSCOPE_TRACE_SEEDS sets the number of workloads.
class TracePropertyTest : public QObject {
    Q_OBJECT

    struct Coverage {
        int certainHolderCount = 0;
        int inferredHolderCount = 0;
        QSet<QByteArray> certainFindings;
    };

    static QByteArrayList selectLines(const QList<ActualStep>& steps, qsizetype firstIndex, qsizetype lastIndex)
    {
        QByteArrayList lines;
        for (qsizetype i = firstIndex; i <= lastIndex; ++i) {
            const ActualStep& step = steps.at(i);
            const bool isExpiryUnobserved = step.leaseStepIndex >= 0 && step.leaseStepIndex < firstIndex;
            lines += isExpiryUnobserved ? QByteArrayList{step.monitorLines.last()} : step.monitorLines;
        }
        return lines;
    }

    static trace::TraceResult traceLines(const QByteArrayList& lines)
    {
        trace::TraceAnalyzer analyzer;
        trace::CaptureReader& reader = analyzer.addServer();
        for (const QByteArray& line : lines)
            reader.readLine(line);
        analyzer.finish();
        return analyzer.buildResult();
    }

    /// Returns the first statement in `result` that is reported as certain and contradicts `steps`, or an empty array
    /// if there is none.
    static QByteArray findFalseStatement(const trace::TraceResult& result, const QList<ActualStep>& steps,
                                         const RandomLockWorkload& workload, Coverage& coverage)
    {
        const ActualStep& lastStep = steps.last();
        for (const trace::LockResult& lock : result.locks) {
            const ActualHold actualHold = lastStep.holds.value(lock.key.name);
            for (const trace::Contender& holder : lock.holders) {
                ++(holder.isInferred ? coverage.inferredHolderCount : coverage.certainHolderCount);
                // A previous holder can renew a shared token, and the trace cannot distinguish that client from the
                // current holder.
                const bool isActualClient =
                    workload.hasSharedTokens()
                    || std::ranges::contains(holder.participant.clients, actualHold.address, &Client::address);
                if (!holder.isInferred && (holder.participant.owner != actualHold.owner || !isActualClient))
                    return holder.participant.owner + " holds " + lock.key.name;
            }
            for (const trace::Contender& waiter : lock.waiters) {
                if (!waiter.isInferred && waiter.actor == actualHold.address.toUtf8()
                    && waiter.participant.owner == actualHold.owner)
                    return waiter.participant.owner + " waits for " + lock.key.name;
            }
        }
        for (const trace::TimelineSpan& span : result.spans) {
            const ActualHold hold{span.key.name, span.request.owner, span.request.attemptClient};
            if (span.request.state == trace::LockRequest::State::Held && !workload.hasSharedTokens()
                && !std::ranges::contains(steps, std::optional(hold), &ActualStep::acquisition))
                return hold.owner + " acquired " + hold.key;
        }
        for (const trace::TraceDiagnostic& diagnostic : result.diagnostics) {
            const QByteArray id = getTraceFindingInfo(diagnostic.finding.kind).id;
            QByteArray finding = id + ' ' + diagnostic.keys.first().name;
            // A hold that is still presumed at the end of the capture can give an inferred lock order.
            const bool hasPresumedHold =
                std::ranges::any_of(result.spans, &trace::LockRequest::isPresumedHeld, &trace::TimelineSpan::request);
            if (diagnostic.finding.isInferred && (workload.hasFaults() || (id == "lock-order" && hasPresumedHold)))
                continue;
            coverage.certainFindings += id;
            if (!lastStep.violations.contains(finding))
                return finding;
        }
        return {};
    }

private slots:
    void certainStatementsMatchClientReplies()
    {
        constexpr int stepCount = 60;
        TestServer server;
        Coverage coverage;
        const quint32 seedCount = qEnvironmentVariable("LOCKSCOPE_TRACE_SEEDS", "12").toUInt();
        for (quint32 seed = 1; seed <= seedCount; ++seed) {
            RandomLockWorkload workload(server, seed);
            const QList<ActualStep> steps = workload.runSteps(stepCount);
            QCOMPARE(steps.size(), stepCount);
            QRandomGenerator random(seed);
            for (qsizetype firstIndex = 0; firstIndex < stepCount; ++firstIndex) {
                const qsizetype lastIndex = std::min<qsizetype>(firstIndex + random.bounded(25), stepCount - 1);
                const QByteArrayList lines = selectLines(steps, firstIndex, lastIndex);
                const QByteArray statement =
                    findFalseStatement(traceLines(lines), steps.first(lastIndex + 1), workload, coverage);
                for (const QByteArray& line : statement.isEmpty() ? QByteArrayList() : lines)
                    qInfo("Seed %u: %s", seed, line.constData());
                QCOMPARE(statement, QByteArray());
            }
        }
        QCOMPARE_GT(coverage.inferredHolderCount, 0);
        QCOMPARE_GT(coverage.certainHolderCount, coverage.inferredHolderCount);
        coverage.certainFindings.remove("non-atomic-take");
        QCOMPARE(coverage.certainFindings, (QSet<QByteArray>{"outlived-lease", "removed-others-lock"}));
    }
};

LOCKSCOPE_TEST(TracePropertyTest)

} // namespace lockscope::test

#include "TracePropertyTest.moc"
