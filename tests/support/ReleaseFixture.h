#pragma once

#include "core/deployment/Deployment.h"
#include "core/locks/release/ReleaseJob.h"
#include "tests/support/TestServer.h"

namespace lockscope::test {

/// The owner tokens of two Redisson threads. runCommands() substitutes them for `$A` and `$B`.
inline const QByteArray threadA = "11111111-1111-4111-8111-111111111111:41";
inline const QByteArray threadB = "22222222-2222-4222-8222-222222222222:7";

/// Runs each of `lines` as a command in redis-cli prompt syntax, and returns the last reply. An error reply aborts the
/// test run.
Reply runCommands(TestServer& server, QByteArray lines);

/// A deployment with write access, driven through the same functions as the GUI and the CLI use.
class ReleaseFixture {
public:
    explicit ReleaseFixture(const QList<Endpoint>& endpoints, LockRules rules = {});

    Deployment& deployment() { return m_deployment; }
    Lock fetchLock(const QByteArray& key);
    /// Aborts the test run if `remedy` does not apply to `key`.
    RemedyPlan makePlan(const QByteArray& key, const Remedy& remedy, const QByteArray& formatId = {});
    ReleaseResult executePlan(const RemedyPlan& plan);
    ReleaseResult applyRemedy(const QByteArray& key, const Remedy& remedy)
    {
        return executePlan(makePlan(key, remedy));
    }
    ReleaseResult releaseLock(const QByteArray& key, const QByteArray& owner)
    {
        return applyRemedy(key, {.owner = owner});
    }

private:
    Deployment m_deployment;
};

/// A client that is subscribed to `channel` when the constructor returns.
class ChannelListener : public QObject {
public:
    ChannelListener(const Endpoint& endpoint, const QByteArray& channel);

    /// Returns all messages that were published before this call.
    QByteArrayList collectMessages();

private:
    Connection m_subscriber;
    Connection m_publisher;
    QByteArray m_channel;
    QByteArrayList m_messages;
};

} // namespace lockscope::test
