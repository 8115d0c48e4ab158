#include "core/locks/alert/AlertMonitor.h"

#include "core/deployment/profiles/ProfileJson.h"
#include "core/locks/alert/AlertLog.h"
#include "core/locks/inspect/findings/MuteState.h"
#include "core/redis/Endpoint.h"
#include "tests/support/Assertions.h"
#include "tests/support/Await.h"
#include "tests/support/FakeLockSource.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test {

class AlertMonitorTest : public QObject {
    Q_OBJECT

    struct MonitorFixture {
        MonitorFixture()
        {
            source.finishInitialScan();
            connect(&monitor, &AlertMonitor::alertsRaised,
                    [this](const QList<Alert>& raisedAlerts) { alerts += raisedAlerts; });
        }

        void simulateLeakedLock(const QByteArray& key, const QByteArray& owner)
        {
            source.observeKey(key, owner);
            source.advanceClock(1100ms);
            source.observeKey(key, owner);
        }

        QList<Alert> takeAlerts()
        {
            return waitUntil([this] { return !alerts.isEmpty(); }) ? std::exchange(alerts, {}) : QList<Alert>();
        }

        FakeLockSource source;
        AlertMonitor monitor{source, "prod"};
        QList<Alert> alerts;
    };

private slots:
    void acknowledgementEndsOnOwnerChangeOrAfter24Hours()
    {
        MonitorFixture fixture;
        const auto acknowledgeLock = [&] {
            const QList<MuteRule> mutes = addAcknowledgements({}, *fixture.source.getStore().findRecord({"lock:[a]"}),
                                                              fixture.source.getCurrentTime().epochMs);
            const Profile storedProfile = *profileFromJson(profileToJson(
                {.endpoints = {*parseUrl("redis://cache.example.test")}, .thresholds = {.mutes = mutes}}));
            fixture.source.emitObservation(InspectorSettings{.thresholds = storedProfile.thresholds});
            return fixture.monitor.countActiveIssues() == 0;
        };
        fixture.simulateLeakedLock("lock:[a]", "worker-1");
        QVERIFY(fixture.takeAlerts().first().isUrgent());
        QCOMPARE_EQ(fixture.monitor.countActiveIssues(), 1);
        QVERIFY(acknowledgeLock());

        fixture.simulateLeakedLock("lock:[a]", "worker-2");
        QVERIFY(fixture.takeAlerts().first().isUrgent());
        QCOMPARE_EQ(fixture.monitor.countActiveIssues(), 1);
        QVERIFY(acknowledgeLock());

        fixture.source.simulateSuspend(24h);
        fixture.source.observeKey("lock:[a]", "worker-2");
        QVERIFY(fixture.takeAlerts().first().isUrgent());
        QCOMPARE_EQ(fixture.monitor.countActiveIssues(), 1);
    }

    void pinnedLockAlertsOnceAndNotOnReadError()
    {
        MonitorFixture fixture;
        for (const char* key : {"lock:a", "lock:b"}) {
            fixture.source.observeKey(key, "worker-1", 1h);
            fixture.monitor.setPinned({key}, true);
            fixture.source.emitObservation(KeyObservation{.mainKey = {key, KeyReadError()}});
            fixture.source.observeKey(key, "worker-1", 2h);
            QVERIFY(fixture.monitor.isPinned({key}));
        }
        fixture.source.observeKey("lock:a");
        fixture.source.observeKey("lock:b", "worker-2", 1h);
        fixture.source.observeKey("lock:b");
        const QList<Alert> alerts = fixture.takeAlerts();
        QCOMPARE(alerts.size(), 2);
        QCOMPARE(alerts.first().getTitle(), "A pinned lock is free");
        VERIFY_ENDS_WITH(alerts.last().message, "Now held by worker-2.");

        fixture.source.observeKey("lock:c", "worker-1", 1h);
        fixture.monitor.setPinned({"lock:c"}, true);
        fixture.source.emitObservation(
            KeyObservation{.mainKey = {"lock:c", KeySnapshot{.key = "lock:c", .type = KeyType::Other}}});
        QCOMPARE(fixture.takeAlerts().first().getTitle(), "A pinned lock was overwritten");

        fixture.source.emitObservation(NodeState{.health = NodeState::Health::Ok, .evictionPolicy = "allkeys-lru"});
        QCOMPARE(fixture.takeAlerts().first().findingId, "evictable");
    }

    void alertBurstIsSummarizedAndLogSizeIsBounded()
    {
        MonitorFixture fixture;
        for (int iteration = 0; iteration < 2; ++iteration, fixture.source.advanceClock(2s)) {
            for (int i = 0; i < 500; ++i)
                fixture.source.observeKey("lock:\xff" + QByteArray::number(i), "worker-1");
        }
        const QList<Alert> alerts = fixture.takeAlerts();
        QCOMPARE(alerts.size(), AlertMonitor::maxBatchSize + 1);
        VERIFY_STARTS_WITH(alerts.last().message, "400 more");

        for (int i = 0; i < 200; ++i)
            AlertLog().appendAlerts(alerts);
        QFile file(AlertLog::getPath());
        QVERIFY(file.open(QIODevice::Append));
        QCOMPARE_GT(file.write("{\"version\":2}\n{\"torn"), 0);
        QVERIFY(file.flush());
        AlertLog log;
        log.appendAlerts({{.kind = Event::Kind::NodeDown,
                           .epochMs = fixture.source.getCurrentTime().epochMs + 1,
                           .subject = "cache:6379"}});
        const QList<Alert> loggedAlerts =
            *awaitCallback<Result<QList<Alert>>>([&](const auto& callback) { log.readAlerts(callback); });
        QCOMPARE_GT(loggedAlerts.size(), 5000);
        QCOMPARE_LT(loggedAlerts.size(), 150 * alerts.size());
        QCOMPARE(loggedAlerts.first().getTitle(), "Server lost");
        VERIFY_STARTS_WITH(loggedAlerts.last().subject, "lock:\xff");
        QCOMPARE_EQ(loggedAlerts.last().getTitle(), "No expiry");
    }
};

LOCKSCOPE_TEST(AlertMonitorTest)

} // namespace lockscope::test

#include "AlertMonitorTest.moc"
