#include "tests/support/ReleaseFixture.h"

#include "core/locks/inspect/LockReader.h"
#include "core/script/callparser/CommandTokenizer.h"

namespace lockscope::test {

Reply runCommands(TestServer& server, QByteArray lines)
{
    lines.replace("$A", threadA).replace("$B", threadB);
    Reply reply;
    for (QByteArrayView remainingText = lines; !remainingText.isEmpty();) {
        const Command command = tokenizePromptCommand(remainingText).value();
        if (!command.isEmpty())
            reply = server.runCommand(command);
        if (reply.isError())
            qFatal("%s: %s", command.join(' ').constData(), reply.bytes.constData());
    }
    return reply;
}

ReleaseFixture::ReleaseFixture(const QList<Endpoint>& endpoints, LockRules rules)
    : m_deployment(Profile{.endpoints = endpoints, .isRedlock = endpoints.size() > 1, .rules = std::move(rules)})
{
    m_deployment.setAccess(Access::ReadWrite);
    if (!waitUntil([this] { return m_deployment.isSettled(); }))
        qFatal("The deployment never settled");
}

Lock ReleaseFixture::fetchLock(const QByteArray& key)
{
    const Profile& profile = m_deployment.profile();
    const LockId id{key};
    return awaitCallback<Lock>([&](const auto& callback) { readLock(m_deployment, id, profile.rules, callback); });
}

RemedyPlan ReleaseFixture::makePlan(const QByteArray& key, const Remedy& remedy, const QByteArray& formatId)
{
    const Result<RemedyPlan> plan = planRemedy(m_deployment, fetchLock(key), remedy, formatId);
    if (!plan)
        qFatal("%s", qPrintable(plan.error().message));
    return *plan;
}

ReleaseResult ReleaseFixture::executePlan(const RemedyPlan& plan)
{
    return awaitCallback<ReleaseResult>(
        [&](const auto& callback) { new ReleaseJob(m_deployment, plan, m_deployment.profile().rules, {}, callback); });
}

ChannelListener::ChannelListener(const Endpoint& endpoint, const QByteArray& channel)
    : m_subscriber(endpoint, {.acceptsPushes = true})
    , m_publisher(endpoint, {.access = Access::ReadWrite})
    , m_channel(channel)
{
    connect(&m_subscriber, &Connection::pushed, this, [this](const Replies& pushes) {
        for (const Reply& push : pushes)
            m_messages += push[2].bytes;
    });
    if (!awaitCallback<Result<Reply>>(
            [&](const auto& callback) { m_subscriber.send({"SUBSCRIBE", channel}, callback); }))
        qFatal("Could not subscribe");
}

QByteArrayList ChannelListener::collectMessages()
{
    const QByteArray endMarker = "end of messages";
    m_publisher.send({"PUBLISH", m_channel, endMarker}, {});
    if (!waitUntil([&] { return m_messages.contains(endMarker); }))
        qFatal("Our own message never came");
    m_messages.removeAll(endMarker);
    return m_messages;
}

} // namespace lockscope::test
