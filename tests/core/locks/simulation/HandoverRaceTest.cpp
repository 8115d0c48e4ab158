#include "core/base/KeyValuePairs.h"
#include "core/locks/inspect/LockReader.h"
#include "core/locks/release/NodeWrite.h"
#include "tests/core/locks/simulation/KeyLayout.h"
#include "tests/core/locks/simulation/SeededRandom.h"
#include "tests/support/ReleaseFixture.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test::simulation {

/// The state that all RaceWorker instances share.
struct RaceFixture {
    /// One release in this many runs as a ReleaseJob. That waits for two disk writes, so a million would take hours.
    /// The other releases run only its NodeWrite.
    static constexpr int journalInterval = 1000;

    TestServer server;
    ReleaseFixture releaseFixture{{server.endpoint()}};
    Connection competingClient{server.endpoint(), {.access = Access::ReadWrite}};
    SeededRandom random{qEnvironmentVariable("LOCKSCOPE_SIM_SEED", "1").toUInt()};
    qint64 raceCount = qEnvironmentVariable("LOCKSCOPE_SIM_RACES", "2000").toLongLong();
    qint64 startedCount = 0;
    QMap<QString, qint64> outcomeCounts;
};

/// Runs consecutive races on one key. In each race, Lockscope reads the lock and plans its release, and then the
/// release and the holder's handover are sent concurrently. Exactly one of them must remove the holder, and the
/// successor must remain.
class RaceWorker : public QObject {
public:
    /// `callback` receives the error message, or an empty string if all races passed.
    RaceWorker(RaceFixture& fixture, const KeyLayout& layout, int workerIndex, Callback<QString> callback)
        : m_fixture(fixture)
        , m_layout(layout)
        , m_key(layout.keyPrefix + QByteArray::number(workerIndex))
        , m_callback(std::move(callback))
    {
        if (&layout == &getSemaphoreLayout())
            sendTransition({}, layout.createOwner(0), {});
        sendTransition({}, m_successor, {this, &RaceWorker::onHandedOver});
        m_outcome = WriteOutcome::Absent;
    }

private:
    void sendTransition(const QByteArray& oldOwner, const QByteArray& newOwner, const Callback<Result<Reply>>& callback)
    {
        m_fixture.competingClient.send(m_layout.createTransition(m_key, oldOwner, newOwner, 24h), callback,
                                       defaultWaitTimeout);
    }

    void startRace()
    {
        if (m_fixture.startedCount == m_fixture.raceCount)
            return m_callback({});
        m_isJournalled = m_fixture.startedCount++ % RaceFixture::journalInterval == 0;
        m_holder = std::exchange(m_successor, m_layout.createOwner(++m_ownerCount));
        readLock(m_fixture.releaseFixture.deployment(), {m_key, 0}, {}, {this, &RaceWorker::onRead});
    }

    void onRead(const Lock& lock)
    {
        Deployment& deployment = m_fixture.releaseFixture.deployment();
        const Result<RemedyPlan> plan = planRemedy(deployment, lock, {.owner = m_holder});
        if (!plan)
            return reportFailure(plan.error().message);

        // Each command may be delayed by one round trip, so that either can arrive first or both arrive together.
        const auto runWithRandomDelay = [this](const std::function<void()>& action) {
            if (m_fixture.random.isOneIn(3))
                m_fixture.competingClient.send({"PING"}, {this, [action](const Result<Reply>&) { action(); }},
                                               defaultWaitTimeout);
            else
                action();
        };
        runWithRandomDelay([this] { sendTransition(m_holder, m_successor, {this, &RaceWorker::onHandedOver}); });
        runWithRandomDelay([this, &deployment, plan = *plan] {
            const auto onReport = [this](const ReleaseResult& result) { onReleased({.outcome = result.getOutcome()}); };
            if (m_isJournalled)
                new ReleaseJob(deployment, plan, {}, {}, {this, onReport});
            else
                new NodeWrite(*deployment.keyspaces().first(), plan.writes.first(), {this, &RaceWorker::onReleased});
        });
    }

    void onHandedOver(const Result<Reply>& reply)
    {
        m_handoverReply = reply.value_or(Reply());
        verifyIfBothFinished();
    }

    void onReleased(const NodeOutcome& nodeOutcome)
    {
        m_outcome = nodeOutcome.outcome;
        ++m_fixture.outcomeCounts[getStableId(nodeOutcome.outcome, Remedy::Kind::Release)];
        verifyIfBothFinished();
    }

    void verifyIfBothFinished()
    {
        if (m_handoverReply && m_outcome)
            sendTransition({}, {}, {this, &RaceWorker::onChecked});
    }

    void onChecked(const Result<Reply>& reply)
    {
        const Reply handoverReply = *std::exchange(m_handoverReply, std::nullopt);
        const WriteOutcome outcome = *std::exchange(m_outcome, std::nullopt);
        const QByteArrayList owners = parseOwners(reply.value_or(Reply())[0]);
        if (m_expectedOwners.isEmpty())
            m_expectedOwners = owners;
        else
            m_expectedOwners.replace(m_expectedOwners.indexOf(m_holder), m_successor);

        if (owners != m_expectedOwners || !owners.contains(m_successor))
            return reportFailure("the key has [" + owners.join(' ') + "] instead of [" + m_expectedOwners.join(' ')
                                 + ']');
        const bool wasHolderFirst = m_holder.isEmpty() || parseOwners(handoverReply[0]).contains(m_holder);
        if (wasHolderFirst ? outcome != WriteOutcome::OwnerChanged && outcome != WriteOutcome::Absent
                           : outcome != WriteOutcome::Done)
            return reportFailure(getStableId(outcome, Remedy::Kind::Release) + (wasHolderFirst ? ", after" : ", before")
                                 + " the handover");
        startRace();
    }

    void reportFailure(const QString& message)
    {
        m_callback(QStringLiteral("Releasing %1 from %2: %3").arg(m_holder, m_key, message));
    }

    RaceFixture& m_fixture;
    const KeyLayout& m_layout;
    QByteArray m_key;
    Callback<QString> m_callback;
    qint64 m_ownerCount = 1;
    QByteArray m_holder;
    QByteArray m_successor = m_layout.createOwner(m_ownerCount);
    QByteArrayList m_expectedOwners;
    bool m_isJournalled = false;
    std::optional<Reply> m_handoverReply;
    std::optional<WriteOutcome> m_outcome;
};

/// LOCKSCOPE_SIM_RACES sets the number of races.
class HandoverRaceTest : public QObject {
    Q_OBJECT

private slots:
    void releaseNeverRemovesSuccessor()
    {
        constexpr int workerCount = 48;
        const QList layouts{&getStringLockLayout(), &getRedissonLayout(), &getSemaphoreLayout()};
        RaceFixture fixture;
        std::vector<std::unique_ptr<RaceWorker>> workers;
        auto failures = waitForCallback<QStringList>([&](const auto& callback) {
            for (int workerIndex = 0;
                 const Callback<QString>& workerCallback : gatherResults<QString>(workerCount, callback)) {
                workers.push_back(std::make_unique<RaceWorker>(fixture, *layouts.at(workerIndex % layouts.size()),
                                                               workerIndex, workerCallback));
                ++workerIndex;
            }
        });
        failures.removeAll(QString());
        QVERIFY2(failures.isEmpty(), qPrintable(failures.join(u'\n')));

        QTextStream(stdout) << fixture.startedCount << " releases racing handovers" << Qt::endl;
        for (const auto& [outcome, count] : getKeyValuePairs(fixture.outcomeCounts))
            QTextStream(stdout) << QString::number(count).rightJustified(8) << "  " << outcome << Qt::endl;
        QCOMPARE(fixture.startedCount, fixture.raceCount);
        QCOMPARE(fixture.outcomeCounts.keys(), QStringList({"absent", "owner-changed", "released"}));
    }
};

LOCKSCOPE_TEST(HandoverRaceTest)

} // namespace lockscope::test::simulation

#include "HandoverRaceTest.moc"
